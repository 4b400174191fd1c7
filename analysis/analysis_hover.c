// What an editor shows of a use: its page, and what it becomes.
#include "analysis/analysis_state.h"

#include "analysis/explain.h"

Str analysis_shown_rewrite(Analysis *analysis, const Use *use) {
  Context *context = &analysis->context;
  if (!use->reported || !use->plan.changes || use->plan.removes)
    return (Str){0};
  Str text = rewrite_plain_text(context, &use->plan.rewrite);
  size_t indent = line_indent(context->program->syntax.text, use->plan.replaced->start).length;
  Buffer shown = {0};
  for (size_t at = 0; at < text.length; at = line_after(text, at)) {
    size_t skipped = at && line_indent(text, at).length >= indent ? indent : 0;
    buffer_puts(&shown, at ? "\n" : "");
    buffer_add(&shown, str_slice(text, at + skipped, line_end(text, at)));
  }
  return str_from(buffer_finish(&shown, context->arena));
}

Str analysis_target_name(Analysis *analysis, const Finding *finding, size_t *name_end) {
  const Use *use = finding->action ? analysis_use_of(analysis, finding) : NULL;
  // An operator has no name to stand beside, and hints on annotations would swamp a signature.
  if (!use || !use->plan.changes || use->plan.removes || use->kind == USE_OPERAND ||
      use->kind == USE_ANNOTATION ||
      !(node_is(use->name, NODE_IDENTIFIER) || node_is(use->name, NODE_ATTRIBUTE)))
    return (Str){0};
  *name_end = use->name->end;
  Str written = {0};
  for (size_t i = use->plan.rewrite.pieces.count; i--;)
    if (use->plan.rewrite.pieces.items[i].kind == PIECE_NAME)
      written = use->plan.rewrite.pieces.items[i].text;
  Str nearest = str_from(use->api && use->api->rule ? use->api->rule->to : NULL);
  if (!str_starts_with(written, "@"))
    return written.length && !use->receiver ? written : nearest;
  return str_join(&analysis->arena,
                  nearest.length ? nearest : str_slice(written, 1, written.length), " ",
                  str_from(SAY(analysis->context.language, "(helper)", "（辅助代码）")));
}

// The argument whose keyword is at the offset, or NULL.
static const Argument *keyword_at(const Use *use, size_t offset) {
  for (size_t i = 0; i < use->plan.call.arguments.count; i++) {
    const Argument *argument = &use->plan.call.arguments.items[i];
    if (argument->keyword.length && argument->param && argument->node->start <= offset &&
        offset < argument->node->first->end)
      return argument;
  }
  return NULL;
}

static const char *hover_verdict(Context *context, const Use *use) {
  const char *verdict = use_verdict(context, use);
  if (!use->receiver)
    return verdict;
  return str_format(context->arena, SAY(context->language, "Receiver: %s. %s", "调用对象：%s。%s"),
                    type_describe(context, infer(context, use->receiver)), verdict);
}

bool analysis_hover(Analysis *analysis, size_t offset, PageFormat format, Buffer *out,
                    size_t *start, size_t *end) {
  Context *context = &analysis->context;
  const Use *innermost = NULL;
  for (size_t i = 0; i < analysis->uses.count; i++) {
    const Use *use = analysis->uses.items[i];
    if (use->api &&
        ((use->finding.start <= offset && offset < use->finding.end) || keyword_at(use, offset)) &&
        (!innermost || use->finding.start >= innermost->finding.start))
      innermost = use;
  }
  if (!innermost)
    return false;
  const Argument *keyword = keyword_at(innermost, offset);
  *start = keyword ? keyword->node->start : innermost->finding.start;
  *end = keyword ? keyword->node->first->end : innermost->finding.end;
  PageOptions options = {format, context->language, analysis_shown_rewrite(analysis, innermost),
                         hover_verdict(context, innermost), keyword ? keyword->param->name : NULL};
  return explain_write(out, context->catalog, innermost->api->name, &options);
}
