// The types of parameters, from the calls that the project makes.
#include "analysis/infer.h"

#include "analysis/modules.h"
#include "analysis/references.h"
#include "analysis/resolve.h"

enum { MOST_CALLS = 48, MOST_HEIRS = 16 };

typedef struct {
  Context *context;
  const Node *function, *parameter;
  Type type; // of what the calls so far pass
  size_t calls;
} Search;

static void add_type(Search *search, Type type) {
  search->type = type_join(search->context, search->type, type);
}

static const Node *parameter_name(const Node *parameter) {
  return parameter->kind == NODE_PARAMETER ? parameter->first : parameter;
}

// SIZE_MAX for one that is only passed by keyword.
static size_t position_of(const Search *search) {
  size_t position = 0;
  for (const Node *at = search->parameter->parent->first; at != search->parameter; at = at->next) {
    if (str_starts_with(text_of(search->context, at), "*"))
      return SIZE_MAX;
    position += !str_is(text_of(search->context, at), "/");
  }
  return position;
}

// `bound` is how many parameters are filled before the call's own arguments.
static void add_call(Search *search, const Node *call, size_t bound) {
  Context *context = search->context;
  if (!call || ++search->calls > MOST_CALLS) {
    add_type(search, TYPE_UNKNOWN);
    return;
  }
  Str name = text_of(context, parameter_name(search->parameter));
  size_t position = position_of(search);
  bool is_hidden = false;
  for (const Node *at = node_first_argument(call); at; at = at->next, bound++) {
    is_hidden |= at->kind == NODE_STAR || at->kind == NODE_DOUBLE_STAR;
    if (at->kind == NODE_KEYWORD ? str_equal(text_of(context, at->first), name)
                                 : !is_hidden && bound == position) {
      add_type(search, infer(context, at->kind == NODE_KEYWORD ? node_last(at) : at));
      return;
    }
  }
  if (is_hidden)
    add_type(search, TYPE_UNKNOWN);
}

static bool is_import_item(const Node *node) {
  return node->parent->kind == NODE_IMPORT_FROM;
}

static Nodes references_to(Search *search, const Node *definition) {
  Context *context = search->context;
  const Variable *variable =
      scope_lookup(definition->scope, text_of(context, node_child(definition, FIELD_NAME)));
  Nodes found = {0};
  if (!variable || !references_find(context, variable, &found))
    add_type(search, TYPE_UNKNOWN);
  return found;
}

static void add_function_calls(Search *search) {
  Nodes references = references_to(search, search->function);
  for (size_t i = 0; i < references.count; i++)
    if (!is_import_item(references.items[i]))
      add_call(search, node_call_of(references.items[i]), 0);
}

// The reads of what an object is stored in: a name, or an attribute of `self`.
static Nodes reads_of_holder(Context *context, const Node *object) {
  const Node *target = object->parent->first;
  Nodes reads = {0};
  if (object->parent->kind != NODE_ASSIGNMENT)
    return reads;
  if (target->kind == NODE_IDENTIFIER)
    return scope_lookup(target->scope, text_of(context, target))->reads;
  const Node *owner = scope_class_of_method(target->scope->owner);
  const Nodes *all =
      target->kind == NODE_ATTRIBUTE && owner
          ? table_get(&owner->scope->program->attributes, text_of(context, node_last(target)))
          : NULL;
  for (size_t i = 0; all && i < all->count; i++)
    if (node_covers(owner, all->items[i]) && !all->items[i]->is_stored)
      VEC_PUSH(context->arena, reads, all->items[i]);
  return reads;
}

// `Net().to(device)` is still the object.
static const Node *whole_object(Context *context, const Node *object) {
  while (object->parent->kind == NODE_ATTRIBUTE && node_call_of(object->parent) &&
         infer(context, node_call_of(object->parent)).user_class)
    object = node_call_of(object->parent);
  return object;
}

static void add_object_calls(Search *search, const Node *built) {
  const Node *object = whole_object(search->context, built);
  Nodes reads = reads_of_holder(search->context, object);
  size_t before = search->calls;
  VEC_PUSH(search->context->arena, reads, (Node *)object);
  for (size_t i = 0; i < reads.count; i++)
    if (node_call_of(reads.items[i]))
      add_call(search, node_call_of(reads.items[i]), 1);
  // It is called somewhere that the code does not show, such as inside a container.
  if (search->calls == before)
    add_type(search, TYPE_UNKNOWN);
}

// Calls of the class reach its constructor, and calls of its objects the method that they run.
static void add_class_calls(Search *search, const Node *owner, bool builds) {
  const Node *heirs[MOST_HEIRS] = {owner};
  for (size_t next = 0, count = 1; next < count; next++) {
    Nodes references = references_to(search, heirs[next]);
    for (size_t i = 0; i < references.count; i++) {
      const Node *name = references.items[i];
      const Node *call = node_call_of(name);
      if (call && builds)
        add_call(search, call, 1);
      else if (call)
        add_object_calls(search, call);
      else if (name->parent->field == FIELD_BASES && count < MOST_HEIRS)
        heirs[count++] = name->parent->parent;
      else if (!is_import_item(name) && name->parent->kind != NODE_ATTRIBUTE &&
               name->parent->kind != NODE_ANNOTATION &&
               !resolve_is_builtin(search->context, name->parent->parent->first,
                                   "super isinstance issubclass"))
        add_type(search, TYPE_UNKNOWN);
    }
  }
}

static void add_member_call(Search *search, const Node *owner, const Node *attribute) {
  Context *context = search->context;
  Type receiver = infer(context, attribute->first);
  bool is_class = node_is(receiver.definition, NODE_CLASS);
  const Node *of_class = is_class ? receiver.definition : receiver.user_class;
  if (node_is(attribute->first, NODE_CALL) &&
      resolve_is_builtin(context, attribute->first->first, "super")) {
    of_class = scope_class_of_method(attribute->scope->owner);
    if (of_class == owner)
      return;
  }
  if (!(receiver.kinds & KIND_OBJECT) || (of_class && !class_extends(context, of_class, owner) &&
                                          !class_extends(context, owner, of_class)))
    return;
  bool is_static = scope_is_decorated(context->program, search->function, "staticmethod");
  bool binds = !is_class || scope_is_decorated(context->program, search->function, "classmethod");
  add_call(search, node_call_of(attribute), binds && !is_static);
}

static void add_method_calls(Search *search, const Node *owner) {
  Context *context = search->context;
  Str name = text_of(context, node_child(search->function, FIELD_NAME));
  const Program *home = owner->scope->program;
  Programs users = {0};
  VEC_PUSH(context->arena, users, home);
  if (!modules_using(context, home, text_of(context, node_child(owner, FIELD_NAME)), name, &users))
    add_type(search, TYPE_UNKNOWN);
  for (size_t i = 0; i < users.count; i++) {
    const Nodes *attributes = table_get(&users.items[i]->attributes, name);
    for (size_t k = 0; attributes && k < attributes->count; k++)
      add_member_call(search, owner, attributes->items[k]);
  }
  bool builds = str_is(name, "__init__");
  if (builds || str_is(name, "__call__") ||
      (str_is(name, catalog_call_method(context->catalog)) && class_torch_base(context, owner)))
    add_class_calls(search, owner, builds);
}

Type infer_parameter(Context *context, const Node *parameter) {
  Search search = {context, parameter->parent->parent, parameter};
  const Node *owner = scope_class_of_method(search.function);
  if (search.function->kind != NODE_FUNCTION || !infer_keeps_signature(context, search.function))
    return TYPE_UNKNOWN;
  if (owner)
    add_method_calls(&search, owner);
  else
    add_function_calls(&search);
  // One that no call passes is for callers outside the project.
  if (!(search.type.kinds & ~KIND_NONE))
    return TYPE_UNKNOWN;
  const Node *fallback = node_child(parameter, FIELD_VALUE);
  if (fallback)
    add_type(&search, infer(context, fallback));
  return search.type;
}
