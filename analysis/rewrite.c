#include "analysis/rewrite.h"

#include "mappings/libraries.h"

#include "analysis/writer.h"

// Whether reading the expression twice is as cheap and safe as reading it once.
static bool is_repeatable(const Node *node) {
  node = node_bare(node->kind == NODE_KEYWORD ? node_last(node) : node);
  while (node->first && (node->kind == NODE_ATTRIBUTE || node->kind == NODE_UNARY))
    node = node->first;
  return !node->first;
}

// Checks that an operand is written once and after the effects before it, where that can matter.
static void check_operand(Writer *writer, const Node *operand, const char *param, size_t *reached) {
  const Rewrite *rewrite = &writer->attempt.rewrite;
  size_t times = 0;
  size_t position = 0;
  for (size_t i = 0; i < rewrite->pieces.count; i++) {
    const Node *node = rewrite->pieces.items[i].node;
    if (node && node_covers(operand, node)) {
      times++;
      position = i;
    }
  }
  if ((times > 1 && !is_repeatable(operand)) ||
      (operand->has_effects && (!times || position < *reached)))
    writer_obstruct(writer, OBSTACLE_EVALUATION, param);
  if (operand->has_effects)
    *reached = position;
}

static void check_evaluation(Writer *writer) {
  const Call *call = writer->call;
  size_t reached = 0;
  if (call->assigned)
    check_operand(writer, call->assigned, NULL, &reached);
  if (call->receiver)
    check_operand(writer, call->receiver, NULL, &reached);
  for (size_t i = 0; i < call->arguments.count; i++) {
    const Argument *argument = &call->arguments.items[i];
    check_operand(writer, argument->node, argument->param ? argument->param->name : NULL, &reached);
  }
}

static void write_callee_and_arguments(Writer *writer, const Branch *branch) {
  const Call *call = writer->call;
  const Node *site = call->site;
  const Node *callee = site->kind == NODE_CALL ? site->first : site;
  bool stays_member = call->receiver && name_is_member(branch->callee);
  if (stays_member) {
    const Node *member = node_child(node_bare(callee), FIELD_MEMBER);
    writer_operand(writer, call->receiver, PRECEDENCE_PRIMARY, false);
    if (member)
      writer_source(writer, call->receiver->end, member->start, NULL);
    else
      writer_text(writer, ".");
    writer_text(writer, name_last_part(branch->callee));
  } else {
    writer_name(writer, branch->callee);
  }
  bool is_called = site->kind == NODE_CALL || call->arguments.count;
  bool passes_receiver = call->receiver && !stays_member;
  if (passes_receiver && !is_called && (call->api->kind != API_ATTRIBUTE || site->is_stored))
    writer_obstruct(writer, OBSTACLE_PLACE, NULL);
  if (site->kind == NODE_CALL)
    writer_source(writer, callee->end, node_last(site)->start, NULL);
  if (is_called || passes_receiver)
    writer_arguments(writer, branch, passes_receiver ? call->receiver : NULL);
  for (size_t i = 0; !is_called && branch->action == ACTION_MAP && i < branch->rows.count; i++)
    if (row_changes_call(&branch->rows.items[i]))
      writer_obstruct(writer, OBSTACLE_HIDDEN, branch->rows.items[i].name);
}

// An argument that nothing in the branch speaks of would be lost without a word.
static void check_accounted_for(Writer *writer, const Branch *branch) {
  const Call *call = writer->call;
  if (call->hides_arguments)
    writer_obstruct(writer, OBSTACLE_PLACE, NULL);
  for (size_t i = 0; i < call->arguments.count; i++) {
    const Argument *argument = &call->arguments.items[i];
    const char *name = argument->param ? argument->param->name : "";
    const Row *row = branch_row(branch, name);
    if (!template_uses(branch->write, name) && !condition_mentions(branch->condition, name) &&
        !(row && (row->drop || row->wrap.count)) && !argument_is_default(writer->context, argument))
      writer_obstruct(writer, OBSTACLE_ARGUMENT, name);
  }
}

static void wrap(Writer *writer, const Template *template) {
  if (!template)
    return;
  Rewrite inner = writer->attempt.rewrite;
  writer->attempt.rewrite = (Rewrite){.precedence = template->precedence};
  writer_template(writer, template, &inner);
}

Rewrite rewrite_wrapped(Context *context, const Call *call, const Rewrite *inner,
                        const char *template) {
  Writer writer = {context, call, {*inner}};
  wrap(&writer, template_parse(context->arena, template));
  return writer.attempt.rewrite;
}

static void apply_wraps(Writer *writer, const Branch *branch) {
  const Call *call = writer->call;
  const Template *result = branch->action == ACTION_MAP ? call->api->rule->returns_wrap : NULL;
  bool has_result = call->site->kind == NODE_CALL || call->api->kind > API_CLASS;
  if (result && (!has_result || (call->api->kind == API_METHOD && call->site->kind != NODE_CALL)))
    writer_obstruct(writer, OBSTACLE_HIDDEN, NULL);
  else if (!node_is_unused(call->site) && !call->site->is_stored)
    wrap(writer, result);
  for (size_t i = 0; i < call->arguments.count; i++) {
    const Argument *argument = &call->arguments.items[i];
    const Row *row = argument->param ? branch_row(branch, argument->param->name) : NULL;
    if (row && !argument_is_default(writer->context, argument))
      wrap(writer, writer_choose(writer, &row->wrap, row->name));
  }
}

Attempt rewrite_template(Context *context, const Call *call, const Template *template) {
  Writer writer = {context, call, {.rewrite.precedence = template->precedence}};
  writer_template(&writer, template, NULL);
  const Rewrite *rewrite = &writer.attempt.rewrite;
  // What a lone operand is rewritten to may bind less tightly than it does now.
  if (rewrite->pieces.count == 1 && rewrite->pieces.items[0].kind == PIECE_OPERAND)
    writer.attempt.rewrite.precedence = rewrite->pieces.items[0].needs =
        node_place_needs(&context->program->syntax, call->site);
  return writer.attempt;
}

Attempt rewrite_call(Context *context, const Call *call, const Branch *branch) {
  Writer writer = {context, call, {.rewrite.precedence = PRECEDENCE_PRIMARY}};
  // An operator that maps to an operator stays as it is.
  if (branch->action == ACTION_KEEP ||
      (branch->action == ACTION_MAP &&
       (call->is_operand || node_child(call->site, FIELD_OPERATOR)) &&
       str_starts_with(str_from(name_last_part(branch->callee)), "__"))) {
    writer_source(&writer, call->site->start, call->site->end, NULL);
    return writer.attempt;
  }
  if (branch->action == ACTION_MAP || branch->action == ACTION_CALL) {
    write_callee_and_arguments(&writer, branch);
  } else if (branch->write) {
    writer.attempt = rewrite_template(context, call, branch->write);
    if (branch->action == ACTION_WRITE || call->site->kind != NODE_CALL)
      check_accounted_for(&writer, branch);
  } else {
    writer_obstruct(&writer, OBSTACLE_PLACE, NULL);
  }
  if (branch->action == ACTION_MAP || branch->action == ACTION_WRITE)
    apply_wraps(&writer, branch);
  check_evaluation(&writer);
  return writer.attempt;
}

Str rewrite_plain_text(Context *context, const Rewrite *rewrite) {
  Buffer text = {0};
  for (size_t i = 0; i < rewrite->pieces.count; i++) {
    const Piece *piece = &rewrite->pieces.items[i];
    bool parenthesised = piece->kind == PIECE_OPERAND &&
                         node_precedence(&context->program->syntax, piece->node) < piece->needs;
    size_t sigil = piece->kind == PIECE_NAME && piece->text.data[0] == '@';
    buffer_puts(&text, parenthesised ? "(" : "");
    Spelling spelling =
        piece->kind == PIECE_NAME ? catalog_spelling(context->catalog, piece->text) : (Spelling){0};
    buffer_add(&text, spelling.name);
    buffer_add(&text, str_slice(piece->text, sigil + spelling.module.length, piece->text.length));
    buffer_puts(&text, parenthesised ? ")" : "");
  }
  size_t length = text.length;
  return (Str){buffer_finish(&text, context->arena), length};
}

bool rewrite_keeps(const Rewrite *rewrite, Str text) {
  for (size_t i = 0; i < rewrite->pieces.count; i++) {
    const Piece *piece = &rewrite->pieces.items[i];
    if (piece->kind >= PIECE_SOURCE && piece->text.data <= text.data &&
        text.data + text.length <= piece->text.data + piece->text.length)
      return true;
  }
  return false;
}

bool rewrite_equal(const Rewrite *a, const Rewrite *b) {
  if (a->pieces.count != b->pieces.count)
    return false;
  for (size_t i = 0; i < a->pieces.count; i++) {
    Str one = a->pieces.items[i].text;
    Str other = b->pieces.items[i].text;
    if (one.data == other.data ? one.length != other.length : !str_equal(one, other))
      return false;
  }
  return true;
}

bool rewrite_is_identity(const Context *context, const Rewrite *rewrite, const Node *node) {
  Str rest = text_of(context, node);
  for (size_t i = 0; i < rewrite->pieces.count; i++) {
    Str text = rewrite->pieces.items[i].text;
    if (text.length > rest.length ||
        (text.data != rest.data && !str_equal(text, str_slice(rest, 0, text.length))))
      return false;
    rest = str_slice(rest, text.length, rest.length);
  }
  return !rest.length;
}
