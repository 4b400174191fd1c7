// Writes the function around a step's statements, and the lines that differentiate it.
#include "analysis/step.h"

#include "mappings/word_lists.h"

// Where indenting begins and ends. No UTF-8 text holds these bytes.
#define OPEN "\xFE"
#define CLOSE "\xFF"

static void add(Context *context, Rewrite *rewrite, PieceKind kind, const char *text) {
  VEC_PUSH(context->arena, rewrite->pieces, (Piece){kind, str_from(text)});
  rewrite->precedence = PRECEDENCE_PRIMARY;
}

// The step's own among the names that start so and that nothing in sight has.
static const char *free_name(Context *context, const Step *step, const char *usual, size_t number) {
  for (size_t tries = 1;; tries++) {
    const char *name = tries == 1 ? usual : str_format(context->arena, "%s_%zu", usual, tries);
    if (!scope_lookup(step->statement->scope, str_from(name)) &&
        !table_get(&context->program->unbound, str_from(name)) && !--number)
      return name;
  }
}

static void add_application(Context *context, Rewrite *rewrite, const Step *step,
                            const char *rest) {
  add(context, rewrite, PIECE_NAME, target_text(context->catalog, "step", "apply"));
  add(context, rewrite, PIECE_TEXT,
      str_format(context->arena, "(%s%s", free_name(context, step, "grads", step->number), rest));
}

Rewrite step_application(Context *context, const Step *step) {
  Rewrite rewrite = {0};
  add_application(context, &rewrite, step, ")");
  return rewrite;
}

// Each name after a comma.
static const char *list_names(Context *context, const Variables *variables, Str except) {
  Buffer list = {0};
  for (size_t i = 0; i < variables->count; i++)
    if (!str_equal(variables->items[i]->name, except))
      buffer_printf(&list, ", %.*s", STR_ARG(variables->items[i]->name));
  return buffer_finish(&list, context->arena);
}

static bool is_bound_elsewhere(const Step *step, const Variable *variable) {
  for (size_t i = 0; i < variable->bindings.count; i++)
    if (!step_covers(step, variable->bindings.items[i]->target))
      return true;
  return variable->scope != step_frame(step->statement->scope);
}

static bool wants_blank_line(Str text, const Node *first) {
  size_t start = line_start(text, first->start);
  Str before = str_slice(text, 0, start);
  before.length -= str_ends_with(before, "\r\n") ? 2 : before.length > 0;
  Str line = str_trim(str_slice(before, line_start(before, before.length), before.length));
  return first != first->parent->first && line.length && line.data[0] != '#';
}

static const char *write_heading(Context *context, const Step *step, const char *function) {
  Str text = context->program->syntax.text;
  Str indent = line_indent(text, step->first->start);
  const char *newline = line_ending_of(text);
  Buffer out = {0};
  // `nonlocal` needs a name that the outer function has.
  for (size_t i = 0; i < step->shared.count; i++)
    if (step->shared.items[i]->scope->parent && !is_bound_elsewhere(step, step->shared.items[i]))
      buffer_printf(&out, "%.*s%.*s: object%s", STR_ARG(indent),
                    STR_ARG(step->shared.items[i]->name), newline);
  const char *taken = list_names(context, &step->taken, (Str){0});
  buffer_printf(&out, "%s%.*sdef %s(%s):%s" OPEN,
                out.length || wants_blank_line(text, step->first) ? newline : "", STR_ARG(indent),
                function, *taken ? taken + 2 : "", newline);
  for (int is_global = 0; is_global < 2; is_global++) {
    Variables declared = {0};
    for (size_t i = 0; i < step->shared.count; i++)
      if ((step->shared.items[i]->scope->parent == NULL) == is_global)
        VEC_PUSH(context->arena, declared, step->shared.items[i]);
    if (declared.count)
      buffer_printf(&out, "%.*s%s %s%s", STR_ARG(indent), is_global ? "global" : "nonlocal",
                    list_names(context, &declared, (Str){0}) + 2, newline);
  }
  return buffer_finish(&out, context->arena);
}

// A value that nothing reads is `_`, unless that name is in use.
static const char *idle_name(Context *context, const Step *step) {
  const Variable *usual = scope_lookup(step->statement->scope, str_from("_"));
  return (usual ? !usual->reads.count : !table_get(&context->program->unbound, str_from("_")))
             ? "_"
             : free_name(context, step, "objective", 1);
}

static void add_edit(Context *context, StepEdits *edits, size_t start, size_t end, Rank rank,
                     const char *text) {
  StepEdit edit = {start, end, rank};
  add(context, &edit.rewrite, PIECE_TEXT, text);
  VEC_PUSH(context->arena, *edits, edit);
}

static void replace_call(Context *context, StepEdits *edits, const Step *step, const Step *call) {
  const Node *statement = call->statement;
  StepEdit edit = {statement->start, call->scaled ? statement->start : statement->end, RANK_CODE};
  add_application(
      context, &edit.rewrite, step,
      call->scaled
          ? str_format(context->arena, ", lambda %.*s: ", STR_ARG(text_of(context, call->loss)))
          : ")");
  VEC_PUSH(context->arena, *edits, edit);
  if (call->scaled)
    add_edit(context, edits, node_wrapped(call->scaled)->end, statement->end, RANK_CODE, ")");
}

StepEdits step_edits(Context *context, const Step *step) {
  Arena *arena = context->arena;
  Str text = context->program->syntax.text;
  const char *indent = str_copy(arena, line_indent(text, step->first->start));
  const char *newline = line_ending_of(text);
  const char *function = free_name(context, step, "forward_fn", step->number);
  bool moves_loss = step->last == step->statement;
  Str loss = moves_loss ? str_from(idle_name(context, step)) : text_of(context, step->loss);
  const char *others = list_names(context, &step->returned, moves_loss ? (Str){0} : loss);
  StepEdits edits = {0};
  size_t top = line_start(text, step->first->start);
  add_edit(context, &edits, top, top, RANK_STEP_START, write_heading(context, step, function));
  if (moves_loss)
    add_edit(context, &edits, step->loss->start, step->loss->start, RANK_CODE, "return ");

  size_t bottom = moves_loss ? step->loss->end : line_after(text, step->last->end);
  const char *opening = moves_loss ? "" : str_format(arena, "%sreturn %.*s", indent, STR_ARG(loss));
  add_edit(context, &edits, bottom, moves_loss ? step->statement->end : bottom, RANK_STEP_END,
           str_format(arena, "%s%s%s" CLOSE "%s%s%s%.*s%s%s, %s = ", opening, others, newline,
                      newline, indent, *others ? "(" : "", STR_ARG(loss), others,
                      *others ? ")" : "", free_name(context, step, "grads", step->number)));
  Rewrite *rewrite = &edits.items[edits.count - 1].rewrite;
  add(context, rewrite, PIECE_NAME, target_text(context->catalog, "step", "differentiate"));
  add(context, rewrite, PIECE_TEXT,
      str_format(arena, "(%s%s)%s%s", function, list_names(context, &step->taken, (Str){0}),
                 newline, moves_loss ? indent : ""));
  if (moves_loss)
    add_application(context, rewrite, step, ")");
  for (const Step *call = moves_loss ? NULL : step; call; call = call->twin)
    replace_call(context, &edits, step, call);
  return edits;
}

static Str indent_unit(const Syntax *syntax) {
  for (const Node *node = syntax->root; node; node = node_walk(node, syntax->root))
    if (node->kind == NODE_BLOCK && line_starts_at(syntax->text, node->start))
      return line_indent(syntax->text, node->start);
  return str_from("    ");
}

void steps_indent(Context *context, Port *port) {
  Arena *arena = context->arena;
  Buffer marked = {0};
  port_apply(port, context->program->syntax.text, &marked);
  Str text = buffer_str(&marked);
  Str unit = indent_unit(&context->program->syntax);
  Vec(Edit) edits = {0};
  size_t depth = 0;
  for (size_t start = 0; start < text.length; start = line_after(text, start)) {
    size_t end = start;
    for (; end < text.length && (text.data[end] == *OPEN || text.data[end] == *CLOSE); end++)
      depth = text.data[end] == *OPEN ? depth + 1 : depth - 1;
    Buffer more = {0};
    for (size_t i = 0; i < depth && str_trim(str_slice(text, end, line_end(text, end))).length; i++)
      buffer_add(&more, unit);
    Str added = str_from(buffer_finish(&more, arena));
    if (end > start || added.length)
      VEC_PUSH(arena, edits, (Edit){start, end, added});
  }
  Port indents = {edits.items, edits.count};
  Buffer result = {0};
  port_apply(&indents, text, &result);
  *port = ports_compose(arena, port, &indents, buffer_str(&result));
  buffer_free(&result);
  buffer_free(&marked);
}
