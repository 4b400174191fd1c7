#include "analysis/class_traits.h"

#include "analysis/infer.h"
#include "analysis/modules.h"
#include "analysis/operation.h"
#include "analysis/resolve.h"
#include "mappings/word_lists.h"

static bool is_overridden_here(Context *context, Str name) {
  const Node *root = context->program->syntax.root;
  if (!table_get(&context->program->member_names, name))
    return false;
  for (const Node *node = root; node; node = node_walk(node, root)) {
    // What an earlier port wrote must not change the next one.
    while (node && node->parent == root && program_is_helper(context->program, node))
      node = node->next;
    if (!node)
      break;
    const Node *owner = scope_class_of_method(node);
    if (owner && str_equal(text_of(context, node_child(node, FIELD_NAME)), name) &&
        catalog_member(context->catalog, class_torch_base(context, owner), name))
      return true;
  }
  return false;
}

// Other files are only searched, for a definition that starts with torch's first parameter.
static bool is_overridden_elsewhere(Context *context, Str name) {
  const Api *method = NULL;
  const Api *owner = NULL;
  for (size_t i = 1; !method && (owner = catalog_receiver_class(context->catalog, i)); i++)
    method = catalog_member(context->catalog, owner, name);
  const Signature *signature = method && method->overloads.count ? method->overloads.items : NULL;
  const Param *first = signature && signature->params.count ? signature->params.items : NULL;
  const char *rest = !first                      ? ")"
                     : first->kind == PARAM_STAR ? ", "
                                                 : str_format(context->arena, ", %s", first->name);
  return method && modules_any_holds(
                       context, str_format(context->arena, "def %.*s(self%s", STR_ARG(name), rest));
}

bool class_overrides_any(Context *context, Str names) {
  bool *known = table_get(&context->overrides, names);
  if (known)
    return *known;
  known = ARENA_NEW(context->arena, bool);
  *known = false;
  for (size_t start = 0, end = 0; start < names.length && !*known; start = end + 1) {
    for (end = start; end < names.length && names.data[end] != ' ';)
      end++;
    Str name = str_slice(names, start, end);
    *known = is_overridden_here(context, name) || is_overridden_elsewhere(context, name);
  }
  table_put(context->arena, &context->overrides, names, known);
  return *known;
}

bool class_member_clashes(Context *context, const Api *base, Str member) {
  if (!base || str_starts_with(member, "_") || catalog_member(context->catalog, base, member))
    return false;
  while (base->base)
    base = base->base;
  return base->rule && base->rule->main.action == ACTION_MAP &&
         catalog_target_has_member(context->catalog, base, member);
}

// Whether an attribute is a tensor at one time, and a plain value or the class's own at another.
static bool changes_kind(Context *context, const Variable *attribute, bool is_on_class) {
  bool plain = is_on_class;
  bool tensor = false;
  for (size_t i = 0; i < attribute->bindings.count; i++) {
    const Binding *binding = attribute->bindings.items[i];
    const Node *above = binding->target->parent;
    const Node *value = above->kind == NODE_AUGMENTED ? node_last(above) : binding_value(binding);
    Operation operation = node_is(value, NODE_CALL) ? operation_of(context, value) : (Operation){0};
    if (operation.api && operation_is(context, &operation, "attributes", "registered"))
      return true;
    if (attribute->bindings.count + is_on_class < 2)
      return false;
    Type type = infer(context, value);
    bool is_later =
        !str_is(text_of(context, node_child(above->scope->owner, FIELD_NAME)), "__init__");
    // Only the way back from a tensor raises, so a first value does no harm.
    plain |= is_later && above->kind != NODE_AUGMENTED &&
             !(type.kinds & ~(KIND_NUMBER | KIND_STR | KIND_LIST | KIND_DICT));
    // What a constructor is handed is a setting, unless the code shows a tensor.
    tensor |=
        type.kinds == KIND_TENSOR || type.shows_tensor || ((type.kinds & KIND_TENSOR) && is_later);
  }
  return plain && tensor;
}

static bool has_value(const Variable *variable) {
  for (size_t i = 0; variable && i < variable->bindings.count; i++)
    if (binding_value(variable->bindings.items[i]))
      return true;
  return false;
}

static bool is_taken(Context *context, const Api *base, Str name) {
  return word_is_listed(context->catalog, "attributes", "taken", name) ||
         class_member_clashes(context, base, name);
}

bool class_shadows(Context *context, const Node *base) {
  const Node *owner = base->parent->field == FIELD_BASES ? base->parent->parent : NULL;
  const Scope *scope = owner ? scope_inside(owner) : NULL;
  const Api *api = resolve(context, base)->api;
  for (size_t i = 0; scope && i < scope->attributes.capacity; i++) {
    const Variable *attribute = scope->attributes.slots[i].value;
    if (attribute && (is_taken(context, api, attribute->name) ||
                      changes_kind(context, attribute,
                                   has_value(table_get(&scope->variables, attribute->name)))))
      return true;
  }
  for (size_t i = 0; scope && i < scope->variables.capacity; i++) {
    const Variable *member = scope->variables.slots[i].value;
    if (member && is_taken(context, api, member->name))
      return true;
  }
  return false;
}
