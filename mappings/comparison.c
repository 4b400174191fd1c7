#include "mappings/comparison.h"

#include "mappings/internal.h"

static bool same(const char *a, const char *b) {
  return a && b && strcmp(a, b) == 0;
}

static bool target_lacks(const Row *row) {
  return row && (row->drop || row->unsupported || row->into || row->wrap.count);
}

static const char *target_name(const Catalog *catalog, const Signature *target, const char *name,
                               const Row *row) {
  if (row && (row->to || row->alias))
    return row->to ? row->to : row->alias;
  if (target_lacks(row))
    return NULL;
  const char *alias = json_text(json_object_get(catalog->target, "aliases"), name);
  return !signature_param(target, str_from(name)) && signature_param(target, str_from(alias))
             ? alias
             : name;
}

static Category row_category(const Row *row) {
  if (!row)
    return CATEGORY_IDENTICAL;
  bool renamed = row->to && !same(row->to, row->name);
  bool converted = row->value.count && !row->value.items[0].condition;
  Category category = row->added                    ? CATEGORY_TARGET_HAS_MORE
                      : target_lacks(row)           ? CATEGORY_TORCH_HAS_MORE
                      : converted && !row->differs  ? CATEGORY_USAGE_DIFFERS
                      : row->by_keyword && !renamed ? CATEGORY_USAGE_DIFFERS
                      : row->writes_default         ? CATEGORY_DEFAULTS_DIFFER
                      : renamed                     ? CATEGORY_PARAMETER_NAMES
                                                    : CATEGORY_IDENTICAL;
  return row->differs > category ? row->differs : category;
}

static bool is_listed(const Comparison *lines, const char *torch, const char *target) {
  for (size_t i = 0; i < lines->count; i++)
    if (same(lines->items[i].torch, torch) || same(lines->items[i].target, target))
      return true;
  return false;
}

static void add_parameter(Arena *arena, Comparison *lines, const char *torch, const char *target,
                          const Row *row) {
  Category category = torch || row ? row_category(row) : CATEGORY_TARGET_HAS_MORE;
  Line line = {
      LINE_PARAMETER,           torch, target, category, row, row ? row->note : (Note){{NULL}},
      row ? row->matters : NULL};
  VEC_PUSH(arena, *lines, line);
}

static void add_target_only(const Catalog *catalog, Arena *arena, Comparison *lines, const Api *api,
                            const Signature *target) {
  const Branch *main = &api->rule->main;
  for (size_t i = 0; i < main->rows.count; i++)
    if (main->rows.items[i].added)
      add_parameter(arena, lines, NULL, main->rows.items[i].name, &main->rows.items[i]);
  bool takes_receiver = api->kind == API_METHOD && !name_is_member(api->rule->to);
  for (size_t i = takes_receiver; i < target->params.count; i++) {
    const Param *param = &target->params.items[i];
    if (param->kind <= PARAM_KEYWORD_ONLY && !is_listed(lines, NULL, param->name) &&
        !str_in_words(str_from(param->name), json_text(catalog->target, "ignored")))
      add_parameter(arena, lines, NULL, param->name, NULL);
  }
}

Comparison comparison_lines(Catalog *catalog, const Api *api) {
  Arena *arena = &catalog->arena;
  Comparison lines = {0};
  const Rule *rule = api->rule;
  if (!rule->to)
    return lines;
  Signature target = catalog_target_api(catalog, arena, rule->to).signature;
  // Keyword-only parameters go last, whichever overload they come from.
  for (int keywords = 0; keywords < 2; keywords++) {
    for (size_t i = 0; i < api->overloads.count; i++) {
      for (size_t k = 0; k < api->overloads.items[i].params.count; k++) {
        const Param *param = &api->overloads.items[i].params.items[k];
        const Row *row = branch_row(&rule->main, param->name);
        bool keyword = param->kind == PARAM_KEYWORD_ONLY || param->kind == PARAM_DOUBLE_STAR;
        if (keyword == keywords && !is_listed(&lines, param->name, NULL))
          add_parameter(arena, &lines, param->name, target_name(catalog, &target, param->name, row),
                        row);
      }
    }
  }
  if (api->overloads.count)
    add_target_only(catalog, arena, &lines, api, &target);
  if (rule->returns.in[0])
    VEC_PUSH(
        arena, lines,
        (Line){.kind = LINE_RETURN, .category = CATEGORY_RETURN_DIFFERS, .note = rule->returns});
  for (size_t i = 0; i < rule->behaviours.count; i++) {
    const Behaviour *behaviour = &rule->behaviours.items[i];
    VEC_PUSH(arena, lines,
             (Line){.kind = LINE_BEHAVIOUR,
                    .category = behaviour->differs,
                    .note = behaviour->note,
                    .matters = behaviour->matters});
  }
  return lines;
}

Category comparison_category(Catalog *catalog, const Api *api) {
  const Rule *rule = api->rule;
  if (rule->main.action == ACTION_REMOVE ||
      (!rule->to && rule->assign && rule->assign->action == ACTION_REMOVE))
    return CATEGORY_REMOVABLE;
  if (!rule->to)
    return rule->main.action == ACTION_NONE ? CATEGORY_MISSING : CATEGORY_COMPOSITE;
  Category category = same(rule->to, catalog_swap_prefix(catalog, &catalog->arena, api->name))
                          ? CATEGORY_IDENTICAL
                          : CATEGORY_NAME_DIFFERS;
  Comparison lines = *api->comparison;
  for (size_t i = 0; i < lines.count; i++)
    if (lines.items[i].category > category)
      category = lines.items[i].category;
  return category;
}

static void write_target_only(Buffer *out, const char *title, const Rule *rule, const Row *row,
                              Language language) {
  const Choice *choice = row && row->value.count == 1 ? &row->value.items[0] : NULL;
  // Only a plain rewrite has proven that the default is right.
  if ((!row || !row->value.count) && rule->main.action != ACTION_MAP)
    buffer_puts(out, SAY(language, "Not in torch.", "PyTorch 无此参数。"));
  else if (!row || !row->value.count)
    buffer_printf(out,
                  SAY(language, "Not in torch; %s's default is right.",
                      "PyTorch 无此参数，%s 保持默认即可。"),
                  title);
  else if (choice && !choice->condition && !strchr(choice->template->text, '$'))
    buffer_printf(
        out, SAY(language, "Not in torch; %s needs `%s`.", "PyTorch 无此参数，%s 需设置为 `%s`。"),
        title, choice->template->text);
  else
    buffer_printf(out,
                  SAY(language, "Not in torch; %s needs it set from the other arguments.",
                      "PyTorch 无此参数，%s 需根据其他参数设置。"),
                  title);
}

static void write_torch_only(Buffer *out, const char *title, const Rule *rule, const Row *row,
                             Language language) {
  buffer_printf(out, SAY(language, "Not in %s; ", "%s 无此参数，"), title);
  if (row->drop && rule->main.action != ACTION_CALL)
    buffer_puts(out, SAY(language, "it seldom affects training, and can be deleted.",
                         "一般对网络训练结果影响不大，可直接删除。"));
  else if (row->unsupported && !rule->fallback && !rule->main.write)
    buffer_puts(out, SAY(language, "there is no rewrite for it yet.", "暂无转写方式。"));
  else
    buffer_puts(out, SAY(language, "it needs a rewrite.", "需要转写。"));
}

static void write_parameter(Buffer *out, const char *title, const Api *api, const Line *line,
                            Language language) {
  const Row *row = line->row;
  if (!line->torch)
    write_target_only(out, title, api->rule, row, language);
  else if (target_lacks(row))
    write_torch_only(out, title, api->rule, row, language);
  else if (line->category == CATEGORY_DEFAULTS_DIFFER && row && row->writes_default)
    buffer_printf(out,
                  SAY(language, "The default differs; %s needs `%s`.",
                      "参数默认值不一致，%s 需设置为 `%s`。"),
                  title, api_param(api, line->torch)->default_text);
  else if (line->category == CATEGORY_PARAMETER_NAMES)
    buffer_puts(out, SAY(language, "Only the name differs.", "仅参数名不一致。"));
  else if (line->note.in[0])
    return;
  else if (line->category > CATEGORY_IDENTICAL && row && row->by_keyword && !row->value.count)
    buffer_puts(out, SAY(language, "Its position differs, so it is passed by keyword.",
                         "参数位置不一致，需要转写为关键字参数。"));
  else if (line->category > CATEGORY_IDENTICAL)
    buffer_puts(out, SAY(language, "It is used differently, and needs a rewrite.",
                         "用法不一致，需要转写。"));
  else if (!same(line->torch, line->target))
    buffer_printf(out, SAY(language, "%s takes torch's name too.", "%s 也接受 PyTorch 的参数名。"),
                  title);
  else
    buffer_puts(out, SAY(language, "The same.", "一致。"));
}

void comparison_write_remark(Buffer *out, const Catalog *catalog, const Api *api, const Line *line,
                             Language language) {
  size_t start = out->length;
  if (line->kind == LINE_PARAMETER)
    write_parameter(out, catalog->title, api, line, language);
  if (!line->note.in[0])
    return;
  if (out->length > start)
    buffer_puts(out, SAY(language, " ", ""));
  buffer_puts(out, line->note.in[language]);
}
