#include "analysis/flow.h"

#include "analysis/contents.h"
#include "analysis/infer.h"
#include "analysis/resolve.h"
#include "mappings/word_lists.h"

enum { MOST_STEPS = 32 };

typedef struct {
  Context *context;
  int steps;     // left
  bool is_asked; // a member of it is read, which a tuple may lack
} Flow;

static const Node *call_passed_to(const Node *node) {
  return node->parent->kind == NODE_ARGUMENTS && node->parent->parent->kind == NODE_CALL
             ? node->parent->parent
             : NULL;
}

// The variable that the value is assigned to, or NULL.
static const Variable *assigned_variable(const Context *context, const Node *value) {
  const Node *target = value->parent->first;
  return value->parent->kind == NODE_ASSIGNMENT && value->field == FIELD_RIGHT &&
                 target->kind == NODE_IDENTIFIER
             ? scope_lookup(target->scope, text_of(context, target))
             : NULL;
}

// The parameter of a plain function that a positional argument is passed for, or NULL.
static const Variable *parameter_for(Context *context, const Node *call, const Node *argument) {
  const Node *function =
      call->first->kind == NODE_IDENTIFIER ? infer(context, call->first).definition : NULL;
  const Node *list =
      node_is(function, NODE_FUNCTION) ? node_child(function, FIELD_PARAMETERS) : NULL;
  const Node *parameter = list ? list->first : NULL;
  for (const Node *at = argument->parent->first; parameter && at != argument; at = at->next)
    parameter = parameter->next;
  if (parameter && parameter->kind == NODE_PARAMETER)
    parameter = parameter->first;
  return node_is(parameter, NODE_IDENTIFIER) && scope_inside(function)
             ? scope_lookup(scope_inside(function), text_of(context, parameter))
             : NULL;
}

static bool names_builtin(Context *context, const Node *within, const char *names) {
  for (const Node *node = within; node; node = node_walk(node, within))
    if (resolve_is_builtin(context, node, names))
      return true;
  return false;
}

static bool is_keyed(Context *context, const Node *container) {
  unsigned kinds = infer(context, container).kinds;
  return (kinds & KIND_DICT) && !contents_of(context, container).seems_tensor;
}

static bool needs_tuple(Flow *flow, const Node *node, bool is_inside);

static bool reads_need_tuple(Flow *flow, const Variable *variable, bool is_inside) {
  bool needs = false;
  for (size_t i = 0; variable && i < variable->reads.count && flow->steps > 0; i++)
    needs |= needs_tuple(flow, variable->reads.items[i], is_inside);
  return needs;
}

static bool call_needs_tuple(Flow *flow, const Node *call, const Node *node, bool is_inside) {
  Context *context = flow->context;
  const Node *callee = call->first;
  bool is_first = node->parent->first == node;
  if (resolve_is_builtin(context, callee, "isinstance"))
    return !is_inside && is_first &&
           names_builtin(context, node->next, "tuple") !=
               names_builtin(context, node->next, "list");
  if (callee->kind == NODE_ATTRIBUTE && !resolve(context, callee)->kind)
    return is_first && !node_is(node->next, NODE_KEYWORD) &&
           str_in_words(text_of(context, node_last(callee)), "get setdefault add discard") &&
           !contents_of(context, callee->first).seems_tensor;
  return resolve_is_builtin(context, callee, "hash") ||
         reads_need_tuple(flow, parameter_for(context, call, node), is_inside);
}

static bool comparison_needs_tuple(Context *context, const Node *node, bool is_inside) {
  const Node *above = node->parent;
  Str sign = text_of(context, node_child(above, FIELD_OPERATOR));
  const Node *other = above->first == node ? node_last(above) : above->first;
  if (str_ends_with(sign, "in"))
    return above->first == node && other->kind != NODE_TUPLE &&
           !str_starts_with(text_of(context, other), "[");
  return !is_inside && (str_in_words(sign, "< <= > >=") ||
                        (str_in_words(sign, "== !=") && other->kind == NODE_LIST));
}

// `is_inside` when the sequence is an item of the tuple `node`.
static bool needs_tuple(Flow *flow, const Node *node, bool is_inside) {
  Context *context = flow->context;
  node = node_wrapped(node);
  const Node *above = node->parent;
  if (flow->steps-- <= 0)
    return false;
  switch (above->kind) {
  case NODE_SUBSCRIPT:
    if (above->first != node)
      return is_keyed(context, above->first);
    return node_is(node->next, NODE_SLICE) && needs_tuple(flow, above, is_inside);
  case NODE_BINARY:
    if (str_is(text_of(context, node_child(above, FIELD_OPERATOR)), "%"))
      return !is_inside && above->first != node;
    return needs_tuple(flow, above, is_inside);
  case NODE_TUPLE:
  case NODE_BARE_TUPLE:
    return needs_tuple(flow, above, true);
  case NODE_PAIR:
    return above->first == node;
  case NODE_LIST:
    return str_starts_with(text_of(context, above), "{");
  case NODE_COMPREHENSION:
    return above->first == node && str_starts_with(text_of(context, above), "{");
  case NODE_GENERATOR: {
    const Node *call = above->parent->kind == NODE_CALL ? above->parent : call_passed_to(above);
    return call && resolve_is_builtin(context, call->first, "set frozenset");
  }
  case NODE_COMPARISON:
    return comparison_needs_tuple(context, node, is_inside);
  case NODE_ATTRIBUTE:
    flow->is_asked |= !is_inside;
    return false;
  case NODE_ARGUMENTS:
    return call_passed_to(node) && call_needs_tuple(flow, call_passed_to(node), node, is_inside);
  default:
    return reads_need_tuple(flow, assigned_variable(context, node), is_inside);
  }
}

bool flow_needs_tuple(Context *context, const Node *sequence) {
  Flow flow = {context, MOST_STEPS};
  return needs_tuple(&flow, sequence, false) && !flow.is_asked;
}

static bool is_only_shown(Flow *flow, const Node *node) {
  Context *context = flow->context;
  node = node_wrapped(node);
  const Node *above = node->parent;
  if (flow->steps-- <= 0)
    return false;
  if (above->kind == NODE_INTERPOLATION || (above->kind == NODE_PAIR && above->first != node))
    return true;
  if (above->kind == NODE_BINARY || above->kind == NODE_TUPLE || above->kind == NODE_KEYWORD)
    return is_only_shown(flow, above);
  const Node *call = call_passed_to(node);
  if (call)
    return resolve_is_builtin(context, call->first, "str repr")
               ? is_only_shown(flow, call)
               : word_is_listed(context->catalog, "python", "shows",
                                str_last_part(text_of(context, call->first)));
  const Variable *variable = assigned_variable(context, node);
  bool all = variable && variable->reads.count;
  for (size_t i = 0; all && i < variable->reads.count; i++)
    all = is_only_shown(flow, variable->reads.items[i]);
  return all;
}

bool flow_is_only_shown(Context *context, const Node *string) {
  return is_only_shown(&(Flow){context, MOST_STEPS}, string);
}
