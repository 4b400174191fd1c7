// Pages in the layout of MindSpore's own comparisons with torch.
#include "mappings/comparison.h"
#include "mappings/internal.h"
#include "mappings/page_content.h"

#define COMMON_PAGE "common"

static json_t *common_differences(const Catalog *catalog) {
  return json_object_get(catalog->target, "common_differences");
}

static bool is_proven(const Branch *branch) {
  return branch && branch->action != ACTION_NONE && !branch->review.in[0];
}

static const char *proof_of(const Catalog *catalog, Arena *arena, const Rule *rule,
                            Language language) {
  bool has_proof = is_proven(&rule->main) || is_proven(rule->assign);
  for (size_t i = 0; i < rule->cases.count; i++)
    has_proof |= is_proven(&rule->cases.items[i]);
  if (!has_proof || rule->gpu)
    return NULL;
  return str_format(arena,
                    SAY(language, "Proven on %s %s, on the CPU, in PyNative mode.",
                        "已在 %s %s 的 CPU 上以动态图模式验证。"),
                    catalog->title, json_text(catalog->target, "version"));
}

static void number_row(const Catalog *catalog, Arena *arena, PageRow *row, const Line *line,
                       size_t number, Language language) {
  if (line->kind != LINE_PARAMETER) {
    *row = (PageRow){{NULL, NULL, row->cells[2]},
                     line->kind == LINE_RETURN ? SAY(language, "Result", "返回值")
                                               : SAY(language, "Behaviour", "行为"),
                     ""};
    return;
  }
  row->kind = number == 1 ? SAY(language, "Parameter", "参数") : "";
  row->number = str_format(arena, SAY(language, "%zu", "参数%zu"), number);
  if (line->note.in[0])
    return;
  if (!line->target && json_object_get(common_differences(catalog), line->torch))
    row->cells[2] = SAY(language, "A common difference: see `" COMMON_PAGE "`.",
                        "通用差异，详见 `" COMMON_PAGE "`。");
  else if (line->category == CATEGORY_IDENTICAL && str_is(str_from(line->torch), line->target))
    row->cells[2] = "-";
}

// Where a behaviour alone decides the category, the page's sentence says which.
static const char *deciding_behaviour(const Api *api, Language language) {
  const char *sentence = NULL;
  for (size_t i = 0; api->comparison && i < api->comparison->count; i++) {
    const Line *line = &api->comparison->items[i];
    if (line->category == api->category && line->kind != LINE_BEHAVIOUR)
      return NULL;
    if (line->category == api->category && !sentence)
      sentence = line->note.in[language];
  }
  return sentence;
}

void page_follow_target_layout(const Catalog *catalog, Arena *arena, PageContent *page,
                               Language language) {
  if (!common_differences(catalog))
    return;
  page->is_numbered = true;
  const char *behaviour = deciding_behaviour(page->api, language);
  page->summary = behaviour ? behaviour : page->summary;
  page->header = (PageRow){{"PyTorch", catalog->title, SAY(language, "Difference", "差异")},
                           SAY(language, "Kind", "分类"),
                           SAY(language, "No.", "子类")};
  bool has_common = false;
  for (size_t i = 0; i < page->rows.count; i++) {
    number_row(catalog, arena, &page->rows.items[i], &page->api->comparison->items[i], i + 1,
               language);
    has_common |= strstr(page->rows.items[i].cells[2], "`" COMMON_PAGE "`") != NULL;
  }
  if (has_common)
    VEC_PUSH(arena, page->notes,
             str_format(arena,
                        SAY(language,
                            "`torchport explain " COMMON_PAGE
                            " --target %s` explains the common differences.",
                            "通用差异的说明见 `torchport explain " COMMON_PAGE " --target %s`。"),
                        catalog->root));
  const char *proof = page->api->rule && !page->api->rule_file
                          ? proof_of(catalog, arena, page->api->rule, language)
                          : NULL;
  if (proof)
    VEC_PUSH(arena, page->notes, proof);
}

PageContent page_of_common_differences(const Catalog *catalog, const char *name, Arena *arena,
                                       Language language) {
  PageContent page = {.title = SAY(language, "Common differences", "通用差异参数"),
                      .header = {{"PyTorch", catalog->title, SAY(language, "Difference", "差异")}}};
  const char *parameter = NULL;
  json_t *note = NULL;
  json_object_foreach(strcmp(name, COMMON_PAGE) == 0 ? common_differences(catalog) : NULL,
                      parameter, note) {
    VEC_PUSH(arena, page.rows,
             (PageRow){{parameter, NULL, json_string_value(json_array_get(note, language))}});
  }
  return page;
}
