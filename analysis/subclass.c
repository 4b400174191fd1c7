#include "analysis/subclass.h"

#include "analysis/infer.h"
#include "analysis/modules.h"

bool subclass_overrides(Context *context, Str signature) {
  Str name = str_slice(signature, 0, 0);
  while (name.length < signature.length && signature.data[name.length] != '(')
    name.length++;
  const Node *root = context->program->syntax.root;
  bool is_defined = table_get(&context->program->member_names, name) != NULL;
  for (const Node *node = is_defined ? root->first : NULL; node; node = node_walk(node, root)) {
    const Node *owner = node->kind == NODE_FUNCTION ? scope_class_of_method(node) : NULL;
    if (owner && str_equal(text_of(context, node_child(node, FIELD_NAME)), name) &&
        !program_is_helper(context->program, owner) &&
        catalog_member(context->catalog, class_torch_base(context, owner), str_from("forward")))
      return true;
  }
  return name.length < signature.length &&
         modules_any_holds(context, str_format(context->arena, "def %.*s", (int)signature.length,
                                               signature.data));
}

static bool is_in_constructor(const Context *context, const Node *node) {
  while (node && node->kind != NODE_FUNCTION)
    node = node->parent;
  return node && str_is(text_of(context, node_child(node, FIELD_NAME)), "__init__");
}

// The target takes an attribute that has held a tensor for a buffer, and refuses other values.
static bool mixes_tensors_in(Context *context, const Node *owner, Str name) {
  const unsigned plain = KIND_BOOL | KIND_INT | KIND_FLOAT | KIND_STR | KIND_LIST | KIND_DICT;
  Bindings bindings = class_member(context, owner, name);
  bool has_tensor = false;
  bool has_other = false;
  for (size_t i = 0; i < bindings.count; i++) {
    const Node *target = bindings.items[i]->target;
    const Node *value = target->parent->kind == NODE_AUGMENTED ? node_last(target->parent)
                                                               : binding_value(bindings.items[i]);
    unsigned kinds = value ? infer(context, value).kinds : KIND_ANY;
    bool is_later = !is_in_constructor(context, target);
    // The class's own value would hide the buffer.
    if (target->kind != NODE_ATTRIBUTE)
      has_other |= value != NULL;
    else if (kinds && !(kinds & ~plain))
      has_other |= is_later && target->parent->kind != NODE_AUGMENTED;
    else
      has_tensor |= (kinds & ~KIND_NONE) == KIND_TENSOR || (kinds & KIND_TENSOR && is_later);
  }
  return has_tensor && has_other;
}

bool subclass_shadows(Context *context, const Node *site, Str names) {
  if (site->parent->field != FIELD_BASES)
    return false;
  const Node *owner = site->parent->parent;
  const Api *base = class_torch_base(context, owner);
  const char *words = str_copy(context->arena, names);
  for (const Node *node = base ? owner->first : NULL; node; node = node_walk(node, owner)) {
    if (node->kind == NODE_FUNCTION && scope_class_of_method(node) == owner &&
        str_in_words(text_of(context, node_child(node, FIELD_NAME)), words))
      return true;
    if (node->kind != NODE_ATTRIBUTE || !node->is_stored ||
        infer(context, node->first).user_class != owner)
      continue;
    Str name = text_of(context, node_last(node));
    bool clashes = !str_starts_with(name, "_") && !catalog_member(context->catalog, base, name) &&
                   catalog_target_has_member(context->catalog, base, name);
    if (clashes || str_in_words(name, words) || mixes_tensors_in(context, owner, name))
      return true;
  }
  return false;
}
