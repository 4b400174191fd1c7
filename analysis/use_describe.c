// Words a use's finding.
#include "analysis/use.h"

#include "mappings/comparison.h"

static bool line_applies(Context *context, const Plan *plan, const Line *line) {
  if (line->category <= CATEGORY_IDENTICAL)
    return false;
  if (line->matters)
    return call_satisfies(context, &plan->call, line->matters) != TRUTH_NO;
  if (line->kind != LINE_PARAMETER)
    return true;
  const Row *row = line->row;
  const Argument *argument = line->torch ? call_argument(&plan->call, line->torch) : NULL;
  bool applies_rows = plan->branch && plan->branch->action == ACTION_MAP;
  if (!argument || !row)
    return row && (row->added || row->writes_default) && applies_rows;
  if (row->to && !row->differs && !row->value.count && !row->writes_default)
    return applies_rows &&
           (argument->keyword.length ? !str_is(argument->keyword, row->to) : row->by_keyword);
  return line->category != CATEGORY_DEFAULTS_DIFFER && !argument_is_default(context, argument);
}

static void write_remarks(Context *context, const Use *use, Buffer *out) {
  const Comparison *lines = use->api->comparison;
  if (use->api->rule->note.in[0])
    buffer_printf(out, "%s%s", SAY(context->language, " ", ""),
                  use->api->rule->note.in[context->language]);
  for (size_t i = 0; i < lines->count; i++) {
    const Line *line = &lines->items[i];
    const char *note = line->note.in[context->language];
    if (!line_applies(context, &use->plan, line) ||
        (note && use->plan.fix != FIX_SAFE && strstr(use->plan.reason, note)))
      continue;
    buffer_puts(out, SAY(context->language, " ", ""));
    if (line->kind == LINE_PARAMETER) {
      buffer_puts(out, "`");
      buffer_puts(out, line->torch ? line->torch : line->target);
      if (line->torch && line->row && line->row->to && strcmp(line->row->to, line->torch) != 0)
        buffer_printf(out, "` → `%s", line->target);
      buffer_puts(out, SAY(context->language, "`: ", "`："));
    }
    comparison_write_remark(out, context->catalog, use->api, line, context->language);
  }
}

// The first of the target's names, or the first helper, that the rewrite writes.
static Str name_written(const Context *context, const Plan *plan, bool helper) {
  const char *root = catalog_target_root(context->catalog);
  for (size_t i = 0; plan->changes && i < plan->rewrite.pieces.count; i++) {
    const Piece *piece = &plan->rewrite.pieces.items[i];
    if (piece->kind == PIECE_NAME &&
        (piece->text.data[0] == '@' ? helper
                                    : !helper && str_is(str_first_part(piece->text), root)))
      return helper ? str_first_part(str_slice(piece->text, 1, piece->text.length)) : piece->text;
  }
  return (Str){0};
}

static void write_message(Context *context, const Use *use, Buffer *out) {
  Language language = context->language;
  const Plan *plan = &use->plan;
  const char *to = use->api && use->api->rule ? use->api->rule->to : NULL;
  Str counterpart = to ? str_from(to) : name_written(context, plan, false);
  buffer_puts(out, "[");
  category_write_title(out, context->catalog, use->finding.category, language);
  buffer_puts(out, "] ");
  buffer_puts(out, use->finding.api);
  if (counterpart.length) {
    buffer_puts(out, " → ");
    buffer_add(out, counterpart);
  }
  buffer_puts(out, SAY(language, ".", "。"));
  // The category is the imported name's, and would seem to deny that anything is in the way.
  if (use->kind == USE_IMPORT && plan->fix == FIX_NONE && counterpart.length)
    buffer_puts(out, SAY(language, " The name has a counterpart, but this import cannot go yet.",
                         "该名称有对应，但这条导入暂时还不能去掉。"));
  if (plan->fix != FIX_SAFE) {
    buffer_puts(out, SAY(language, " ", ""));
    buffer_puts(out, plan->reason);
  }
  if (to && (use->kind == USE_CALL || use->kind == USE_VALUE || use->kind == USE_OPERAND) &&
      plan->fix != FIX_NONE)
    write_remarks(context, use, out);
  if ((use->kind == USE_ANNOTATION || use->kind == USE_TYPE_TEST) && plan->fix == FIX_SAFE &&
      use->finding.category > CATEGORY_NAME_DIFFERS)
    buffer_puts(out, SAY(language, " Only its type is used here.", "此处只用到其类型。"));
  if (name_written(context, plan, true).length)
    buffer_printf(out,
                  SAY(language, " Ported with the helper `%.*s`.", "使用辅助代码 `%.*s` 转写。"),
                  STR_ARG(name_written(context, plan, true)));
}

static const char *action_title(Context *context, const Use *use) {
  Language language = context->language;
  const Plan *plan = &use->plan;
  const char *api = use->finding.api;
  const char *title = catalog_target_title(context->catalog);
  if (use->kind == USE_IMPORT)
    return str_format(
        context->arena,
        SAY(language, "Port the import of %s, and its uses", "迁移 %s 的导入及其用法"), api);
  if (!plan->changes || plan->removes)
    return str_format(context->arena,
                      plan->removes ? SAY(language, "Delete %s", "删除 %s")
                                    : SAY(language, "Mark %s for review", "将 %s 标记为待确认"),
                      api);
  if (str_is(str_from(plan->label), "native"))
    return str_format(context->arena,
                      SAY(language, "Port %s to plain %s, whose results can differ",
                          "将 %s 迁移为 %s 原生写法（结果可能不同）"),
                      api, title);
  return str_format(context->arena, SAY(language, "Port %s to %s", "将 %s 迁移到 %s"), api, title);
}

void use_describe(Context *context, Use *use) {
  Finding *finding = &use->finding;
  finding->category = use->api ? use->api->category : CATEGORY_NONE;
  finding->code = category_code(finding->category);
  finding->fix = use->plan.fix;
  Buffer message = {0};
  write_message(context, use, &message);
  finding->message = buffer_finish(&message, context->arena);
  if (use->plan.fix == FIX_NONE)
    return;
  finding->action = action_title(context, use);
  Plan other = {0};
  finding->has_native = use->kind == USE_CALL && use->api && use->api->rule->native &&
                        use_plan(context, use, STYLE_NATIVE, &other) &&
                        str_is(str_from(other.label), "native");
}

const char *use_verdict(Context *context, const Use *use) {
  Language language = context->language;
  const Plan *plan = &use->plan;
  if (plan->fix == FIX_NONE)
    return str_format(context->arena, SAY(language, "No rewrite here. %s", "此处无法转写。%s"),
                      plan->reason);
  if (plan->fix == FIX_REVIEW)
    return str_format(context->arena, SAY(language, "Needs review here. %s", "此处需人工确认。%s"),
                      plan->reason);
  if (use->kind == USE_IMPORT)
    return SAY(language, "This import goes once its uses are ported.",
               "其用法迁移完后，此导入即被去掉。");
  if (plan->removes)
    return SAY(language, "Safe to delete here.", "此处可安全删除。");
  return use->reported ? SAY(language, "Safe to rewrite here as:", "此处可安全转写为：")
                       : SAY(language, "No edit is needed here.", "此处无需修改。");
}
