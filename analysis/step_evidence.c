// What the code plainly shows of a model's part in a value, without following any name.
#include "analysis/step.h"

#include "analysis/infer.h"
#include "analysis/resolve.h"
#include "mappings/word_lists.h"

bool step_is_listed(Context *context, const char *list, const Node *callee) {
  Str name = text_of(context, callee->kind == NODE_ATTRIBUTE ? node_last(callee) : callee);
  return target_word_is_listed(context->catalog, "step", list, name);
}

bool step_is_model(Context *context, Type type) {
  const Api *api = type.kinds == KIND_OBJECT && !type.definition ? type.api_class : NULL;
  while (api && api != catalog_receiver_class(context->catalog, 1))
    api = api->base;
  return api != NULL;
}

bool step_records_no_graph(Context *context, const Node *node) {
  for (; node; node = node->parent) {
    bool has_heading = node->kind == NODE_WITH || node->kind == NODE_DECORATED;
    for (const Node *at = has_heading ? node->first : NULL; at && at != node_last(node);
         at = node_walk(at, node))
      if (at->kind == NODE_IDENTIFIER && step_is_listed(context, "quiet", at))
        return true;
  }
  return false;
}

// `data` and `sample` mean other things on other objects.
bool step_stops_gradient(Context *context, const Node *name) {
  if (infer(context, name).definition)
    return false;
  return step_is_listed(context, "stops", name) ||
         (name->kind == NODE_ATTRIBUTE && step_is_listed(context, "stops_if_known", name) &&
          (infer(context, name->first).kinds == KIND_TENSOR ||
           (node_call_of(name) && infer_attribute_member(context, name, 0).certain)));
}

static bool runs_model(Context *context, const Node *call) {
  const Node *argument = node_first_argument(call);
  return step_is_model(context, infer(context, call->first)) ||
         (argument && resolve_is_builtin(context, call->first, "map") &&
          step_is_model(context, infer(context, argument)));
}

static bool yields_from_model(Context *context, const Node *callee) {
  const Node *function = infer(context, callee).definition;
  if (!node_is(function, NODE_FUNCTION) || !scope_inside(function)->yields)
    return false;
  for (const Node *at = function; at; at = node_walk(at, function))
    if (at->kind == NODE_CALL && runs_model(context, at) && !step_records_no_graph(context, at))
      return true;
  return false;
}

static bool is_stopped_within(Context *context, const Node *node, const Node *value) {
  while (node != value) {
    node = node->parent;
    if (node->kind == NODE_COMPARISON ||
        ((node->kind == NODE_CALL || node->kind == NODE_ATTRIBUTE) &&
         step_stops_gradient(context, node->kind == NODE_CALL ? node->first : node)))
      return true;
  }
  return false;
}

// A weight on its own, or as an item of a list, is still the parameter.
static bool is_computed_with(Context *context, const Node *attribute) {
  NodeKind above = attribute->parent->kind;
  return (above == NODE_ATTRIBUTE || above == NODE_SUBSCRIPT || above == NODE_BINARY ||
          above == NODE_ARGUMENTS) &&
         (infer(context, attribute).kinds & ~KIND_NONE) == KIND_TENSOR &&
         step_is_model(context, infer(context, attribute->first));
}

bool step_shows_model(Context *context, const Node *value) {
  for (const Node *at = value; at; at = node_walk(at, value))
    if (((at->kind == NODE_CALL &&
          (runs_model(context, at) || yields_from_model(context, at->first))) ||
         (at->kind == NODE_ATTRIBUTE && is_computed_with(context, at))) &&
        !is_stopped_within(context, at, value))
      return true;
  return false;
}

// Whether something that is no layer's usual member is read off the callee, as in `net.aux_loss`.
static bool is_asked_later(Context *context, const Node *call, const Node *backward) {
  const Node *block = backward->parent;
  for (const Node *at = node_statement(call)->next; at && at->start < backward->end;
       at = node_walk(at, block))
    if (at->kind == NODE_ATTRIBUTE &&
        str_equal(text_of(context, at->first), text_of(context, call->first)) &&
        !catalog_is_member_name(text_of(context, node_last(at))))
      return true;
  return false;
}

static bool has_hooks(Context *context) {
  const char *hooks = target_text(context->catalog, "step", "hooks");
  return hooks && table_get(&context->program->attributes, str_from(hooks));
}

static bool calls_backward(Context *context, const Node *statement) {
  Str name = str_last_part(str_from(target_text(context->catalog, "step", "backward")));
  for (const Node *at = statement; at; at = node_walk(at, statement))
    if (at->kind == NODE_ATTRIBUTE && str_equal(text_of(context, node_last(at)), name))
      return true;
  return false;
}

Nodes step_runs_for_effect(Context *context, const Node *backward) {
  Nodes runs = {0};
  const Node *fresh = backward->parent->first;
  for (const Node *at = fresh; at != backward; at = at->next)
    fresh = calls_backward(context, at) ? at->next : fresh;
  for (const Node *at = backward->parent->first; at != backward; at = at->next) {
    const Node *part = at->kind == NODE_EXPRESSION_STATEMENT ? at->first : NULL;
    const Node *call = node_is(part, NODE_ASSIGNMENT) ? node_child(part, FIELD_RIGHT) : part;
    if (!node_is(call, NODE_CALL))
      continue;
    bool is_run = runs_model(context, call) || step_is_listed(context, "runs", call->first);
    if ((is_run && call == part) ||
        (at->start >= fresh->start &&
         ((is_run && has_hooks(context)) || is_asked_later(context, call, backward))))
      VEC_PUSH(context->arena, runs, (Node *)call);
  }
  return runs;
}
