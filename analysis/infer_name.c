// The types of names: from what is bound to them, how they are used, and what is tested of them.
#include "analysis/infer.h"

#include "analysis/resolve.h"

static Type target_type(Context *context, const Node *target);

static Type unpacked_type(Context *context, const Node *target) {
  size_t index = 0;
  bool in_place = true;
  for (const Node *part = target->parent->first; part != target; part = part->next, index++)
    in_place &= part->kind != NODE_STAR;
  Type whole = target_type(context, target->parent);
  if (in_place && index < whole.part_count &&
      !(whole.kinds & ~(KIND_LIST | KIND_OBJECT | KIND_NONE)))
    return whole.parts[index];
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
  if (infer_has_type_tests(context, binding->variable))
    return type_join(context, type, TYPE_UNKNOWN);
  return infer_filled(context, binding, type);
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
  // What a cycle through the binding sees.
  Type *kept =
      keep_for(context, binding,
               (Type){type.kinds, .api_class = type.api_class, .user_class = type.user_class,
                      .definition = type.definition, .elements = type.elements});
  *kept = node_child(binding->target->parent, FIELD_TYPE) && type.item
              ? type
              : infer_filled(context, binding, type);
  if ((type.kinds & KIND_TENSOR) && type.kinds != KIND_TENSOR &&
      infer_is_used_as_tensor(context, binding))
    *kept = (Type){.kinds = KIND_TENSOR, .elements = type.elements};
  if (kept->kinds == KIND_ANY && parameter_of(binding))
    *kept = passed_type(context, binding);
  return *kept;
}

Type infer_name(Context *context, const Node *read) {
  const Type *known = context_notes(context, read)->type;
  if (known)
    return *known;
  Bindings reaching = scope_reaching(context->program, read);
  infer_keep(context, read, TYPE_UNKNOWN);
  if (!reaching.count)
    return TYPE_UNKNOWN;
  // Earlier bindings come first, so a value that goes round a loop starts from what they give.
  Type type = {0};
  for (size_t i = 0; i < reaching.count && type.kinds != KIND_ANY; i++) {
    if (type.kinds && reaching.items[i]->from > read->start)
      infer_keep(context, read, type);
    type = type_join(context, type, infer_binding(context, reaching.items[i]));
  }
  if (infer_has_type_tests(context, reaching.items[0]->variable))
    type = infer_narrowed(context, read, reaching, type);
  return infer_keep(context, read, type);
}
