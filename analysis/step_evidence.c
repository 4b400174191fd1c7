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
static bool is_asked_later(Context *context, const Node *call, const Node *backward,
                           const Node *block) {
  for (const Node *at = node_skip(call, block); at && at->start < backward->end;
       at = node_walk(at, block))
    if (at->kind == NODE_ATTRIBUTE &&
        str_equal(text_of(context, at->first), text_of(context, call->first)) &&
        !catalog_is_member_name(text_of(context, node_last(at))))
      return true;
  return false;
}

// Whether the object is called for a result later on, as only a model is.
static bool is_run_later(Context *context, const Node *object, const Node *backward,
                         const Node *block) {
  if (resolve(context, object)->kind || infer(context, object).definition)
    return false;
  for (const Node *at = node_skip(object, block); at && at->start < backward->end;
       at = node_walk(at, block))
    if (at->kind == NODE_CALL && !node_is_unused(at) &&
        str_equal(text_of(context, at->first), text_of(context, object)))
      return true;
  return false;
}

static bool has_hooks(Context *context) {
  const char *hooks = target_text(context->catalog, "step", "hooks");
  return hooks && table_get(&context->program->attributes, str_from(hooks));
}

// Whether the model's forward pass stores an attribute, which its next run may read.
static bool keeps_state(Context *context, const Node *model) {
  const Node *class = infer(context, model).user_class;
  for (const Node *at = class; at; at = node_walk(at, class))
    if (at->kind == NODE_ATTRIBUTE && at->is_stored && at->scope->owner->kind == NODE_FUNCTION &&
        step_is_listed(context, "runs", node_child(at->scope->owner, FIELD_NAME)))
      return true;
  return false;
}

static bool is_of_model(Context *context, const Node *member, const Node *backward,
                        const Node *block) {
  return member->kind == NODE_ATTRIBUTE &&
         !catalog_is_member_name(text_of(context, node_last(member))) &&
         (step_is_model(context, infer(context, member->first)) ||
          is_run_later(context, member->first, backward, block));
}

// `model(x)` or `model.refresh()`, with its result dropped.
static bool prepares_model(Context *context, const Node *call, const Node *backward,
                           const Node *block) {
  return is_run_later(context, call->first, backward, block) ||
         is_of_model(context, call->first, backward, block);
}

// The body of the loop or function, or else the statement's own block.
static const Node *pass_around(const Node *statement) {
  for (const Node *at = statement; at->parent; at = at->parent)
    if (at->kind == NODE_BLOCK && (at->parent->kind == NODE_FOR || at->parent->kind == NODE_WHILE ||
                                   at->parent->kind == NODE_FUNCTION))
      return at;
  return statement->parent;
}

Nodes step_runs_for_effect(Context *context, const Node *backward) {
  Str name = str_last_part(str_from(target_text(context->catalog, "step", "backward")));
  const Node *block = pass_around(backward);
  size_t fresh = 0;
  for (const Node *at = block; at != backward; at = node_walk(at, block))
    if (at->kind == NODE_ATTRIBUTE && str_equal(text_of(context, node_last(at)), name) &&
        !step_are_exclusive(at, backward))
      fresh = at->end;
  Nodes runs = {0};
  for (const Node *at = block; at != backward; at = node_walk(at, block)) {
    const Node *part = at->kind == NODE_EXPRESSION_STATEMENT ? at->first : NULL;
    const Node *call = node_is(part, NODE_ASSIGNMENT) ? node_child(part, FIELD_RIGHT) : part;
    if (!call || call->scope != backward->scope || step_are_exclusive(call, backward) ||
        step_records_no_graph(context, call))
      continue;
    bool is_fresh = at->start >= fresh;
    // `model.mask = ...` may be read by the forward pass.
    if (is_fresh && call != part && call->has_effects &&
        (infer(context, call).kinds & KIND_TENSOR) &&
        is_of_model(context, part->first, backward, block))
      VEC_PUSH(context->arena, runs, (Node *)part);
    if (call->kind != NODE_CALL)
      continue;
    bool is_run = runs_model(context, call) || step_is_listed(context, "runs", call->first);
    if ((is_run && call == part && (is_fresh || at->parent == backward->parent)) ||
        (is_fresh && ((is_run && (has_hooks(context) || keeps_state(context, call->first))) ||
                      (call == part && prepares_model(context, call, backward, block)) ||
                      is_asked_later(context, call, backward, block))))
      VEC_PUSH(context->arena, runs, (Node *)call);
  }
  return runs;
}

const Nodes *step_mentions(Context *context, const Node *function) {
  Str title = text_of(context, node_child(function, FIELD_NAME));
  if (scope_class_of_method(function))
    return table_get(&function->scope->program->attributes, title);
  const Variable *variable = scope_lookup(function->scope, title);
  return variable ? &variable->reads : NULL;
}

bool step_are_exclusive(const Node *earlier, const Node *later) {
  while (earlier->parent && !node_covers(earlier->parent, later))
    earlier = earlier->parent;
  return node_is(earlier->parent, NODE_IF) && earlier->field != FIELD_CONDITION;
}

const Node *step_unscaled(Context *context, const Node *value) {
  value = node_bare(value);
  if (value->kind == NODE_IDENTIFIER)
    return value;
  if (value->kind == NODE_CALL) {
    const Node *argument = node_first_argument(value);
    return value->first->kind == NODE_ATTRIBUTE && argument && !argument->next &&
                   !infer(context, value->first).definition &&
                   step_is_listed(context, "scales", value->first)
               ? step_unscaled(context, argument)
               : NULL;
  }
  Str sign = text_of(context, node_child(value, FIELD_OPERATOR));
  if (value->kind == NODE_UNARY && str_is(sign, "-"))
    return step_unscaled(context, node_last(value));
  if (value->kind != NODE_BINARY || !str_in_words(sign, "* /"))
    return NULL;
  const Node *right = node_last(value);
  Type factor = infer(context, right);
  // A setting, such as `args.accumulate`, has no type that the code shows.
  if (!(factor.kinds & KIND_TENSOR) || (str_is(sign, "/") && factor.kinds != KIND_TENSOR &&
                                        !factor.shows_tensor && !right->has_effects))
    return step_unscaled(context, value->first);
  return str_is(sign, "*") && !(infer(context, value->first).kinds & KIND_TENSOR)
             ? step_unscaled(context, right)
             : NULL;
}

const Node *step_argument_for(Context *context, const Node *call, const Node *parameter, Str name,
                              size_t bound) {
  size_t position = 0;
  for (const Node *at = parameter->parent->first; at != parameter; at = at->next)
    position++;
  for (const Node *at = node_first_argument(call); at; at = at->next, bound++)
    if (at->kind == NODE_KEYWORD ? str_equal(text_of(context, at->first), name) : bound == position)
      return at;
  return NULL;
}

static bool starts_empty(const Variable *variable) {
  for (size_t i = 0; variable && i < variable->bindings.count; i++) {
    const Node *value = step_stored_value(step_storing_site(variable->bindings.items[i]->target));
    if ((node_is(value, NODE_LIST) || node_is(value, NODE_DICT)) && !value->first)
      return true;
  }
  return false;
}

static bool is_filled(Context *context, const Variable *variable) {
  for (size_t i = 0; i < variable->reads.count; i++) {
    const Node *part = variable->reads.items[i];
    while (part->parent->kind == NODE_SUBSCRIPT && part->parent->first == part)
      part = part->parent;
    if (part->is_stored ||
        (part->parent->kind == NODE_ATTRIBUTE && step_is_listed(context, "fills", part->parent)))
      return true;
  }
  return false;
}

static bool fills_argument(Context *context, const Node *function, const Node *argument) {
  for (const Node *at = node_child(function, FIELD_PARAMETERS)->first; at; at = at->next) {
    Str name = text_of(context, at->kind == NODE_PARAMETER ? at->first : at);
    const Variable *variable = scope_lookup(scope_inside(function), name);
    if (variable && is_filled(context, variable) &&
        step_argument_for(context, argument->parent->parent, at, name,
                          scope_class_of_method(function) != NULL) == argument)
      return true;
  }
  return false;
}

const Node *step_filling_call(Context *context, const Node *holder) {
  const Node *argument = holder->parent->kind == NODE_KEYWORD ? holder->parent : holder;
  const Node *call = argument->parent->parent;
  if (argument->parent->kind != NODE_ARGUMENTS || call->kind != NODE_CALL)
    return NULL;
  const Node *function = infer(context, call->first).definition;
  if (node_is(function, NODE_FUNCTION) && fills_argument(context, function, argument))
    return call;
  const Meaning *callee = resolve(context, call->first);
  if (callee->kind && (callee->kind != MEANS_OTHER_IMPORT ||
                       catalog_is_foreign_module(context->catalog, str_first_part(callee->path))))
    return NULL;
  unsigned kinds = infer(context, holder).kinds;
  return (kinds & (KIND_LIST | KIND_DICT)) && !(kinds & KIND_TENSOR) &&
                 (node_is_unused(call) || starts_empty(holder->variable))
             ? call
             : NULL;
}
