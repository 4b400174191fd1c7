#include "mappings/page_content.h"

#include "mappings/comparison.h"
#include "mappings/internal.h"

static PageSide torch_side(const Catalog *catalog, Arena *arena, const Api *api) {
  PageSide side = {api->name, api->doc};
  const char *root = str_copy(arena, (Str){api->name, strcspn(api->name, ".")});
  const char *docs = json_text(json_object_get(catalog->library, "docs"), root);
  if (!api->is_listed)
    side.link = NULL;
  else if (!api->doc)
    side.link = str_format(arena, "%sgenerated/%s.html", docs, api->name);
  else if (!strstr(api->doc, "://"))
    side.link = str_format(arena, "%s%s", docs, api->doc);
  for (size_t i = 0; i < api->overloads.count; i++)
    VEC_PUSH(arena, side.signatures,
             str_format(arena, "%s(%s)", api->name, api->overloads.items[i].shown));
  return side;
}

static PageSide target_side(const Catalog *catalog, Arena *arena, const char *name,
                            Language language) {
  PageSide side = {name};
  TargetApi api = catalog_target_api(catalog, arena, name);
  const char *pattern =
      json_string_value(json_array_get(json_object_get(catalog->target, "docs"), language));
  const char *hole = pattern ? strstr(pattern, "$page") : NULL;
  if (hole && api.page)
    side.link = str_format(arena, "%.*s%s%s", (int)(hole - pattern), pattern, api.page,
                           hole + strlen("$page"));
  if (api.callable)
    VEC_PUSH(arena, side.signatures, str_format(arena, "%s(%s)", name, api.signature.shown));
  for (size_t i = 0; i < api.other_overloads.count; i++)
    VEC_PUSH(arena, side.signatures,
             str_format(arena, "%s(%s)", name, api.other_overloads.items[i].shown));
  return side;
}

// The parameters whose difference decides the category, as "`a`, `b`".
static const char *deciding_names(Arena *arena, const Comparison *lines, Category category,
                                  Language language) {
  Buffer names = {0};
  for (size_t i = 0; i < lines->count; i++) {
    const Line *line = &lines->items[i];
    if (line->kind == LINE_PARAMETER && line->category == category)
      buffer_printf(&names, "%s`%s`", names.length ? SAY(language, ", ", "、") : "",
                    line->torch ? line->torch : line->target);
  }
  return buffer_finish(&names, arena);
}

static const char *summary_of(const Catalog *catalog, Arena *arena, const Api *api,
                              const Comparison *lines, Language language) {
  // Each takes the deciding parameters, or where there are none, the target's title.
  static const char *const sentences[][2] = {
      [CATEGORY_NONE] = {"torchport has no %s rule for this API yet.",
                         "torchport 暂无此 API 的 %s 转写规则。"},
      [CATEGORY_IDENTICAL] = {"%s has it under the same name, and it is used the same way.",
                              "%s 中的名称与用法均一致。"},
      [CATEGORY_NAME_DIFFERS] = {"%s has it under another name, and it is used the same way.",
                                 "%s 中的名称不同，用法一致。"},
      [CATEGORY_PARAMETER_NAMES] = {"Both do the same, under other names for %s.",
                                    "两者功能一致，仅 %s 的参数名不一致。"},
      [CATEGORY_TARGET_HAS_MORE] = {"Both do the same, but torch has no %s.",
                                    "两者功能一致，但 PyTorch 没有 %s 参数。"},
      [CATEGORY_DEFAULTS_DIFFER] = {"The two differ in the default for %s.", "%s 的默认值不一致。"},
      [CATEGORY_TORCH_HAS_MORE] = {"Only torch has %s.", "PyTorch 多出 %s 参数。"},
      [CATEGORY_USAGE_DIFFERS] = {"The two differ in how they use %s.", "%s 的用法不一致。"},
      [CATEGORY_TYPE_DIFFERS] = {"The two differ in the types that they take for %s.",
                                 "%s 支持的类型不一致。"},
      [CATEGORY_RETURN_DIFFERS] = {"%s returns another type.", "%s 的返回类型不一致。"},
      [CATEGORY_COMPOSITE] = {"%s has no such API, so it is built from others.",
                              "%s 无此 API，需要组合实现。"},
      [CATEGORY_REMOVABLE] = {"It makes no difference to results on %s, and can be deleted.",
                              "对 %s 的运行结果没有影响，可直接删除。"},
      [CATEGORY_MISSING] = {"%s has no counterpart.", "%s 暂无对应功能。"},
  };
  if (api->rule && api->rule->main.action == ACTION_NONE &&
      (api->category == CATEGORY_IDENTICAL || api->category == CATEGORY_NAME_DIFFERS))
    return str_format(arena,
                      SAY(language, "%s has a counterpart, which may not be used the same way.",
                          "%s 中有对应的 API，但用法未必一致。"),
                      catalog->title);
  const char *names = deciding_names(arena, lines, api->category, language);
  bool by_parameter =
      api->category >= CATEGORY_PARAMETER_NAMES && api->category <= CATEGORY_TYPE_DIFFERS;
  if (by_parameter && !names[0])
    return SAY(language, "The same arguments do not give the same behaviour.",
               "相同的参数下，两者行为不一致。");
  return str_format(arena, sentences[api->category][language],
                    by_parameter ? names : catalog->title);
}

static PageRow row_of(const Catalog *catalog, Arena *arena, const Api *api, const Line *line,
                      Language language) {
  Buffer remark = {0};
  comparison_write_remark(&remark, catalog, api, line, language);
  const char *label = line->kind == LINE_RETURN      ? SAY(language, "(result)", "返回值")
                      : line->kind == LINE_BEHAVIOUR ? SAY(language, "(behaviour)", "行为")
                                                     : NULL;
  return (PageRow){
      {label ? label : line->torch, label ? NULL : line->target, buffer_finish(&remark, arena)}};
}

bool page_row_is_of(const PageRow *row, const char *parameter) {
  const char *name = row->cells[0];
  return name && parameter && strcmp(name + strspn(name, "*"), parameter) == 0;
}

static const char *assumptions_of(Arena *arena, const Rule *rule, Language language) {
  static const char *const assumptions[][3] = {
      {"non-empty", "not empty", "非空"},
      {"finite", "finite", "不含 inf 或 NaN"},
      {"magnitude", "of ordinary magnitude", "数值量级正常"},
      {"dtype", "of this API's usual dtype", "数据类型为此 API 的常用类型"},
  };
  Buffer text = {0};
  for (size_t i = 0; i < COUNT_OF(assumptions); i++)
    if (str_in_words(str_from(assumptions[i][0]), rule->assumes))
      buffer_printf(&text, "%s%s",
                    text.length ? SAY(language, ", and ", "、")
                                : SAY(language, "Assumes that tensors are ", "假定张量"),
                    assumptions[i][1 + language]);
  buffer_puts(&text, SAY(language, ".", "。"));
  return buffer_finish(&text, arena);
}

// A template as a reader would write it.
static const char *without_sigils(Arena *arena, const char *template) {
  Buffer text = {0};
  for (; *template; template ++)
    if (*template != '$' && (*template != '@' || template[1] == ' '))
      buffer_add(&text, (Str){template, 1});
  return buffer_finish(&text, arena);
}

static void add_notes(Arena *arena, PageContent *page, const Rule *rule, Language language) {
  const Branch *main = &rule->main;
  const char *written = main->action == ACTION_WRITE  ? main->write->text
                        : main->action == ACTION_CALL ? main->callee
                                                      : NULL;
  if (written && main->action == ACTION_CALL && written[0] == '@')
    VEC_PUSH(arena, page->notes,
             str_format(arena,
                        SAY(language, "Where needed, the helper `%s` keeps torch's behaviour.",
                            "需要时会用辅助代码 `%s` 保持 PyTorch 的行为。"),
                        written + 1));
  else if (main->action == ACTION_KEEP)
    VEC_PUSH(arena, page->notes,
             SAY(language, "It can stay as it is: the helper class has this member.",
                 "可保持原样：辅助类提供了此成员。"));
  else if (written && !str_is(str_from(rule->to), written))
    VEC_PUSH(arena, page->notes,
             str_format(arena, SAY(language, "Written as `%s`.", "转写为 `%s`。"),
                        without_sigils(arena, written)));
  if (rule->note.in[0])
    VEC_PUSH(arena, page->notes, rule->note.in[language]);
  if (main->none.in[0] || main->review.in[0])
    VEC_PUSH(arena, page->notes, (main->none.in[0] ? main->none : main->review).in[language]);
  for (size_t i = 0; i < rule->doubts.count; i++)
    VEC_PUSH(arena, page->notes, rule->doubts.items[i].note.in[language]);
  if (rule->assumes[0])
    VEC_PUSH(arena, page->notes, assumptions_of(arena, rule, language));
  if (rule->gpu)
    VEC_PUSH(arena, page->notes,
             SAY(language, "Checked against the signature, and not run on a GPU.",
                 "仅核对了函数签名，未在 GPU 上运行验证。"));
}

// In a sentence they would mark code.
static const char *without_backticks(Arena *arena, const char *text) {
  char *copy = str_copy(arena, str_from(text));
  for (char *at = copy; (at = strchr(at, '`'));)
    *at = '\'';
  return copy;
}

PageContent page_content(const Catalog *catalog, Arena *arena, const Api *api, Language language) {
  Buffer title = {0};
  category_write_title(&title, catalog, api->category, language);
  Comparison lines = api->comparison ? *api->comparison : (Comparison){0};
  PageContent page = {
      .api = api,
      .title = buffer_finish(&title, arena),
      .torch = torch_side(catalog, arena, api),
      .summary = summary_of(catalog, arena, api, &lines, language),
      .header = {{SAY(language, "torch", "PyTorch"), catalog->title,
                  SAY(language, "Remark", "备注")}},
  };
  for (size_t i = 0; i < lines.count; i++)
    VEC_PUSH(arena, page.rows, row_of(catalog, arena, api, &lines.items[i], language));
  if (api->rule && api->rule->to)
    page.target = target_side(catalog, arena, api->rule->to, language);
  if (api->rule_file)
    page.provenance = str_format(
        arena,
        SAY(language, "This rule is not torchport's and is not proven by its tests. It is from %s.",
            "此规则并非 torchport 自带，未经其测试验证。它来自 %s。"),
        without_backticks(arena, api->rule_file));
  if (api->rule)
    add_notes(arena, &page, api->rule, language);
  page_follow_target_layout(catalog, arena, &page, language);
  page_add_examples(arena, &page, language);
  return page;
}
