// Applies a rule's parameter rows to an argument list, and keeps the rest of its text as it is.
#include "analysis/writer.h"

typedef struct {
  Writer *writer;
  const Branch *branch;
  const char *separator; // for what is added: a comma and the list's own spacing
  const Argument *last;  // the last argument written, if it is one of the call's own
  bool started, needs_keywords;
} List;

static const Row *row_for(const List *list, const Argument *argument) {
  return argument->param && list->branch->action == ACTION_MAP
             ? branch_row(list->branch, argument->param->name)
             : NULL;
}

static bool is_taken_out(const Row *row) {
  return row && (row->drop || row->into || row->unsupported || row->wrap.count);
}

static const char *separator_of(Context *context, const Call *call) {
  Str text = context->program->syntax.text;
  const Node *last =
      call->arguments.count ? call->arguments.items[call->arguments.count - 1].node : NULL;
  if (!last || !line_starts_at(text, last->start))
    return ", ";
  return str_format(context->arena, ",%s%.*s", line_ending_of(text),
                    STR_ARG(line_indent(text, last->start)));
}

static void start_item(List *list, bool is_own) {
  if (is_own && list->last)
    writer_source(list->writer, list->last->node->end, list->last[1].node->start, NULL);
  else if (list->started)
    writer_text(list->writer, list->separator);
  list->started = true;
  list->last = NULL;
}

// The keyword that an argument must be written with, or NULL when it is right as it stands.
static const char *new_keyword(List *list, const Argument *argument, const Row *row) {
  const Param *param = argument->param;
  bool positional = !argument->keyword.length;
  list->needs_keywords |= positional && row && row->by_keyword;
  if (!param || param->kind >= PARAM_STAR) {
    if (list->needs_keywords && positional && argument->node->kind != NODE_DOUBLE_STAR)
      writer_obstruct(list->writer, OBSTACLE_ARGUMENT, param ? param->name : NULL);
    return NULL;
  }
  const char *name = row && row->to ? row->to : param->name;
  if (positional)
    return list->needs_keywords ? name : NULL;
  if (str_is(argument->keyword, name))
    return NULL;
  // A NumPy-style keyword stays where the callee knows it, or may be an array's own method.
  const Branch *branch = list->branch;
  bool is_known = branch->action == ACTION_MAP
                      ? !(row && row->to) && catalog_target_takes(list->writer->context->catalog,
                                                                  branch->callee, argument->keyword)
                      : list->writer->call->receiver && branch->callee[0] == '@';
  return is_known ? NULL : name;
}

static void write_argument(List *list, const Argument *argument, const Row *row) {
  Writer *writer = list->writer;
  const Template *value = row ? writer_choose(writer, &row->value, row->name) : NULL;
  const char *keyword = new_keyword(list, argument, row);
  const Node *node = argument->node;
  start_item(list, true);
  writer_text(writer, keyword);
  if (argument->keyword.length)
    writer_source(writer, keyword ? node->first->end : node->start, argument->value->start, NULL);
  else if (keyword)
    writer_text(writer, "=");
  if (value)
    writer_template(writer, value, NULL);
  else
    writer_operand(writer, argument->value, keyword ? PRECEDENCE_CONDITIONAL : PRECEDENCE_TUPLE,
                   true);
  list->last = argument;
}

static void write_added(List *list, const Row *row) {
  Writer *writer = list->writer;
  const Call *call = writer->call;
  const Param *param =
      call->signature ? signature_param(call->signature, str_from(row->name)) : NULL;
  if (!row->added && (!param || call_argument(call, row->name) || is_taken_out(row)))
    return;
  bool conditional = row->value.count && row->value.items[0].condition;
  const Template *value = row->added || row->writes_default || conditional
                              ? writer_choose(writer, &row->value, row->name)
                              : NULL;
  if (!value && row->writes_default)
    value = template_parse(writer->context->arena,
                           str_format(writer->context->arena, "$%s", row->name));
  if (!value)
    return;
  start_item(list, false);
  writer_text(writer, row->to ? row->to : row->name);
  writer_text(writer, "=");
  writer_template(writer, value, NULL);
}

static void write_items(List *list) {
  Writer *writer = list->writer;
  const Call *call = writer->call;
  for (size_t i = 0; i < call->arguments.count; i++) {
    const Argument *argument = &call->arguments.items[i];
    const Row *row = row_for(list, argument);
    if (is_taken_out(row)) {
      list->needs_keywords |= !argument->keyword.length;
      if (row->unsupported && !argument_is_default(writer->context, argument))
        writer_obstruct(writer, OBSTACLE_ARGUMENT, row->name);
    } else if (row && i && argument[-1].param == argument->param &&
               writer_choose(writer, &row->value, row->name)) {
      list->last = argument; // The first argument for `*name` wrote them all.
    } else {
      write_argument(list, argument, row);
    }
  }
  for (size_t i = 0; list->branch->action == ACTION_MAP && i < list->branch->rows.count; i++) {
    const Row *row = &list->branch->rows.items[i];
    if (call_may_hide(call, row->name) && !row->added && row_changes_call(row) &&
        !call_argument(call, row->name))
      writer_obstruct(writer, OBSTACLE_HIDDEN, row->name);
    else
      write_added(list, row);
  }
}

// Hidden keywords may be NumPy-style ones, which a method's helper takes and the target may not.
static void check_hidden_keywords(Writer *writer, const Branch *branch) {
  const Call *call = writer->call;
  if (branch->action == ACTION_MAP && call->hides_arguments && !call->hidden_keys.length &&
      call->receiver && call->api->numpy_names && call->api->rule->fallback)
    writer_obstruct(writer, OBSTACLE_HIDDEN, NULL);
}

void writer_arguments(Writer *writer, const Branch *branch, const Node *receiver) {
  const Call *call = writer->call;
  List list = {writer, branch, separator_of(writer->context, call)};
  const Node *brackets = call->site->kind == NODE_CALL ? node_last(call->site) : NULL;
  size_t count = call->arguments.count;
  bool keeps_layout = node_is(brackets, NODE_ARGUMENTS) && count;
  size_t before = writer->attempt.rewrite.pieces.count;
  if (keeps_layout)
    writer_source(writer, brackets->start, call->arguments.items[0].node->start, NULL);
  else
    writer_text(writer, "(");
  if (receiver) {
    start_item(&list, false);
    writer_operand(writer, receiver, PRECEDENCE_CONDITIONAL, true);
  }
  write_items(&list);
  check_hidden_keywords(writer, branch);

  // What had no change keeps its text: a lone generator's brackets, or a comment in empty ones.
  size_t written = writer->attempt.rewrite.pieces.count - before;
  bool untouched = brackets && !keeps_layout && !receiver && written == 1 + count &&
                   (!count || list.last) && (!count || !row_for(&list, call->arguments.items));
  if (untouched || !list.started)
    writer->attempt.rewrite.pieces.count = before;
  if (untouched)
    writer_source(writer, brackets->start, brackets->end, count ? brackets : NULL);
  else if (!list.started)
    writer_text(writer, "()");
  else if (keeps_layout)
    writer_source(writer, call->arguments.items[count - 1].node->end, brackets->end, NULL);
  else
    writer_text(writer, ")");
}
