// The types of names: from what is bound to them, how they are used, and what is tested of them.
#include "analysis/infer.h"

#include "analysis/resolve.h"

// The call that has this node as its first argument, or NULL.
static const Node *call_taking(const Node *node) {
  const Node *list = node->parent;
  return list->kind == NODE_ARGUMENTS && list->first == node && list->parent->kind == NODE_CALL
             ? list->parent
             : NULL;
}

static bool is_tensor_test(Context *context, const Node *call) {
  return catalog_is_tensor_test(context->catalog, resolve(context, call->first)->api);
}

static bool has_type_tests(Context *context, const Variable *variable) {
  static const bool answers[] = {false, true};
  const Node *home = variable->scope->owner;
  const bool *known = context_recall(context, home, &variable->type_tests);
  if (known)
    return *known;
  bool found = false;
  for (size_t i = 0; i < variable->reads.count && !found; i++) {
    const Node *call = call_taking(variable->reads.items[i]);
    found = call && (resolve_is_builtin(context, call->first, "isinstance type hasattr") ||
                     is_tensor_test(context, call));
  }
  context_remember(context, home, &variable->type_tests, &answers[found]);
  return found;
}

static bool takes_only_tensors(const Api *api) {
  for (size_t i = 0; i < api->overloads.count; i++) {
    const Signature *overload = &api->overloads.items[i];
    if (!overload->params.count || overload->params.items[0].type.kinds != KIND_TENSOR)
      return false;
  }
  return api->kind == API_FUNCTION && api->overloads.count;
}

static bool use_shows_tensor(Context *context, const Node *read) {
  if (read->parent->kind == NODE_ATTRIBUTE)
    return infer_is_tensor_sign(context, read->parent);
  const Node *call = call_taking(read);
  if (!call)
    return false;
  const Meaning *meaning = resolve(context, call->first);
  if (meaning->kind)
    return meaning->api && takes_only_tensors(meaning->api);
  Type callee = infer(context, call->first);
  return callee.kinds == KIND_OBJECT && !callee.user_class && callee.api_class &&
         callee.api_class->result.kinds == KIND_TENSOR;
}

static bool always_runs_in(const Node *read, const Node *region) {
  for (const Node *at = read->parent; at && at != region; at = at->parent) {
    bool own_body = at->parent == region && at->field == FIELD_BODY;
    if (at->kind == NODE_CONDITIONAL || at->kind == NODE_BOOLEAN || at->kind == NODE_LAMBDA ||
        (at->kind == NODE_BLOCK && !own_body && at->parent->kind != NODE_WITH))
      return false;
  }
  return true;
}

bool infer_always_reads(const Context *context, const Node *read, const Binding *binding) {
  if (read->start < binding->from || !node_covers(binding->region, read) ||
      !always_runs_in(read, binding->region))
    return false;
  Bindings reaching = scope_reaching(context->program, read);
  return reaching.count == 1 && reaching.items[0] == binding;
}

// Whether code that runs whenever the binding does would fail on anything but a tensor.
static bool is_used_as_tensor(Context *context, const Binding *binding) {
  enum { MOST_READS = 64 };
  Variable *variable = binding->variable;
  if (!binding->region || has_type_tests(context, variable))
    return false;
  for (size_t i = 0; i < variable->reads.count && i < MOST_READS; i++) {
    const Node *read = variable->reads.items[i];
    if (infer_always_reads(context, read, binding) && use_shows_tensor(context, read))
      return true;
  }
  return false;
}

static Type target_type(Context *context, const Node *target);

static const Node *child_at(const Node *node, size_t index) {
  const Node *child = node->first;
  for (; child && index && child->kind != NODE_STAR; index--)
    child = child->next;
  return node_is(child, NODE_STAR) ? NULL : child;
}

static Type unpacked_type(Context *context, const Node *target) {
  const Node *pattern = target->parent;
  size_t index = 0;
  for (const Node *part = pattern->first; part != target; part = part->next)
    index++;
  bool in_place = child_at(pattern, index) == target;
  const Node *loop = pattern->parent;
  const Node *source =
      loop->kind == NODE_FOR || loop->kind == NODE_FOR_CLAUSE ? pattern->next : NULL;
  if (in_place && node_is(source, NODE_CALL) && node_first_argument(source)) {
    if (resolve_is_builtin(context, source->first, "enumerate"))
      return index ? infer_item(context, node_first_argument(source)) : (Type){KIND_INT};
    if (resolve_is_builtin(context, source->first, "zip"))
      return infer_item(context, child_at(node_last(source), index));
  }
  Type whole = target_type(context, pattern);
  if (in_place && whole.kinds == KIND_LIST && whole.display && child_at(whole.display, index))
    return infer(context, child_at(whole.display, index));
  return whole.kinds & KIND_DICT ? TYPE_UNKNOWN : type_item(context, whole);
}

static Type assigned_type(Context *context, const Node *assignment) {
  Type declared = type_from_annotation(context, node_child(assignment, FIELD_TYPE));
  const Node *value = node_child(assignment, FIELD_RIGHT);
  while (node_is(value, NODE_ASSIGNMENT))
    value = node_child(value, FIELD_RIGHT);
  return declared.kinds != KIND_ANY ? declared : infer(context, value);
}

static Type target_type(Context *context, const Node *target) {
  const Node *above = target->parent;
  switch (above->kind) {
  case NODE_ASSIGNMENT:
    return assigned_type(context, above);
  case NODE_AUGMENTED:
    return infer_operation(context, above);
  case NODE_WALRUS:
    return infer(context, node_last(above));
  case NODE_FOR:
  case NODE_FOR_CLAUSE:
    return infer_item(context, target->next);
  case NODE_TUPLE:
  case NODE_BARE_TUPLE:
  case NODE_LIST:
    return unpacked_type(context, target);
  case NODE_STAR:
    return (Type){KIND_LIST};
  case NODE_DOUBLE_STAR:
    return (Type){KIND_DICT};
  case NODE_PARAMETER:
    return type_from_annotation(context, node_child(above, FIELD_TYPE));
  case NODE_FUNCTION:
  case NODE_CLASS:
    return (Type){.kinds = KIND_OBJECT, .definition = above};
  case NODE_AS_TARGET:
    return infer(context, above->parent->first).kinds == KIND_FOREIGN ? (Type){KIND_FOREIGN}
                                                                      : TYPE_UNKNOWN;
  default:
    return TYPE_UNKNOWN;
  }
}

// Whether items are put into the container after it is built.
static bool is_refilled(const Context *context, const Variable *variable) {
  for (size_t i = 0; i < variable->reads.count; i++) {
    const Node *above = variable->reads.items[i]->parent;
    if (above->first == variable->reads.items[i] &&
        (above->kind == NODE_SUBSCRIPT
             ? above->is_stored
             : above->kind == NODE_ATTRIBUTE &&
                   str_in_words(text_of(context, node_last(above)), "append extend insert update")))
      return true;
  }
  return false;
}

static Type *keep_for(Context *context, const Binding *binding, Type type) {
  Type *kept = ARENA_NEW(context->arena, Type);
  *kept = type;
  context_remember(context, binding->target, &binding->type, kept);
  return kept;
}

// The parameter that a binding is, or NULL.
static const Node *parameter_of(const Binding *binding) {
  const Node *above = binding->target->parent;
  return above->kind == NODE_PARAMETER    ? above
         : above->kind == NODE_PARAMETERS ? binding->target
                                          : NULL;
}

static Type passed_type(Context *context, const Binding *binding) {
  Type type = infer_parameter(context, parameter_of(binding));
  // Code that tests its argument's type expects more than this project passes.
  if (has_type_tests(context, binding->variable))
    return type_join(context, type, TYPE_UNKNOWN);
  type.item = is_refilled(context, binding->variable) ? NULL : type.item;
  return type;
}

Type infer_binding(Context *context, const Binding *binding) {
  const Type *known = context_recall(context, binding->target, &binding->type);
  if (known)
    return *known;
  const Variable *variable = binding->variable;
  const Node *owner = binding == variable->bindings.items[0]
                          ? scope_class_of_self(context->program, variable)
                          : NULL;
  Type type = owner ? type_instance(context, owner) : target_type(context, binding->target);
  if (type.item && is_refilled(context, variable) &&
      !node_child(binding->target->parent, FIELD_TYPE))
    type.item = NULL;
  Type *kept = keep_for(context, binding, type);
  if ((type.kinds & KIND_TENSOR) && type.kinds != KIND_TENSOR &&
      is_used_as_tensor(context, binding))
    *kept = (Type){.kinds = KIND_TENSOR, .elements = type.elements};
  if (kept->kinds == KIND_ANY && parameter_of(binding))
    *kept = passed_type(context, binding);
  return *kept;
}

// What a true condition says of the variable's type; no kinds when it says nothing.
static Type tested_type(Context *context, const Node *condition, Str name) {
  condition = node_bare(condition);
  if (node_is(condition, NODE_BOOLEAN) &&
      str_is(text_of(context, node_child(condition, FIELD_OPERATOR)), "and")) {
    Type left = tested_type(context, condition->first, name);
    return left.kinds ? left : tested_type(context, node_last(condition), name);
  }
  const Node *subject = node_is(condition, NODE_CALL) ? node_first_argument(condition) : NULL;
  if (!subject || !str_equal(text_of(context, subject), name))
    return (Type){0};
  if (is_tensor_test(context, condition))
    return (Type){KIND_TENSOR};
  return resolve_is_builtin(context, condition->first, "isinstance")
             ? type_from_annotation(context, subject->next)
             : (Type){0};
}

static Type narrowed_type(Context *context, const Node *read, uint32_t bound_at) {
  for (const Node *at = read; at->parent && at->scope == read->scope; at = at->parent) {
    const Node *above = at->parent;
    const Node *condition = above->kind == NODE_IF && at->field == FIELD_BODY       ? above->first
                            : above->kind == NODE_CONDITIONAL && at == above->first ? at->next
                                                                                    : NULL;
    Type type = condition && bound_at <= above->start
                    ? tested_type(context, condition, text_of(context, read))
                    : (Type){0};
    if (type.kinds && type.kinds != KIND_ANY)
      return type;
  }
  return (Type){0};
}

Type infer_name(Context *context, const Node *read) {
  const Type *known = context_recall(context, read, &read->type);
  if (known)
    return *known;
  Bindings reaching = scope_reaching(context->program, read);
  infer_keep(context, read, TYPE_UNKNOWN);
  if (!reaching.count)
    return TYPE_UNKNOWN;
  if (has_type_tests(context, reaching.items[0]->variable)) {
    uint32_t bound_at = 0;
    for (size_t i = 0; i < reaching.count; i++)
      if (reaching.items[i]->from <= read->start && reaching.items[i]->from > bound_at)
        bound_at = reaching.items[i]->from;
    Type narrowed = narrowed_type(context, read, bound_at);
    if (narrowed.kinds)
      return infer_keep(context, read, narrowed);
  }
  // Earlier bindings come first, so a value that goes round a loop starts from what they give.
  Type type = {0};
  for (size_t i = 0; i < reaching.count && type.kinds != KIND_ANY; i++) {
    if (type.kinds && reaching.items[i]->from > read->start)
      infer_keep(context, read, type);
    type = type_join(context, type, infer_binding(context, reaching.items[i]));
  }
  return infer_keep(context, read, type);
}
