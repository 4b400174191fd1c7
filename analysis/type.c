#include "analysis/type.h"

#include "analysis/resolve.h"

enum { MOST_BASES = 16 };

static const Api *common_base(const Api *a, const Api *b) {
  for (; a; a = a->base)
    for (const Api *other = b; other; other = other->base)
      if (a == other)
        return a;
  return NULL;
}

// Types are trees that share their branches, so one that nests without end would not fit a join.
static bool is_deeper(const Type *type, int levels) {
  if (!type || levels < 0)
    return type != NULL;
  for (size_t i = 0; i < type->part_count; i++)
    if (is_deeper(&type->parts[i], levels - 1))
      return true;
  return is_deeper(type->item, levels - 1);
}

bool type_can_be_held(Type type) {
  enum { DEEPEST_NESTING = 2 };
  return !is_deeper(&type, DEEPEST_NESTING);
}

Type type_container(Context *context, unsigned kind, Type item) {
  if ((item.kinds == KIND_ANY && !item.elements) || !item.kinds || !type_can_be_held(item))
    return (Type){kind};
  Type *kept = ARENA_NEW(context->arena, Type);
  *kept = item;
  return (Type){.kinds = kind, .item = kept};
}

static bool is_or_shows_tensor(Type type) {
  return type.kinds == KIND_TENSOR || type.shows_tensor;
}

static const Type *joined_parts(Context *context, Type a, Type b) {
  if (!a.parts || a.part_count != b.part_count)
    return NULL;
  Type *parts = ARENA_ARRAY(context->arena, Type, a.part_count);
  for (size_t i = 0; i < a.part_count; i++)
    parts[i] = type_join(context, a.parts[i], b.parts[i]);
  return parts;
}

Type type_join(Context *context, Type a, Type b) {
  const unsigned containers = KIND_LIST | KIND_DICT | KIND_OBJECT;
  Type joined = a.kinds & containers ? a : b;
  if (a.kinds & b.kinds & KIND_OBJECT) {
    joined.api_class = common_base(a.api_class, b.api_class);
    joined.user_class = a.user_class == b.user_class ? a.user_class : NULL;
    joined.definition = a.definition == b.definition ? a.definition : NULL;
  } else if (b.kinds & KIND_OBJECT) {
    joined.api_class = b.api_class;
    joined.user_class = b.user_class;
    joined.definition = b.definition;
  }
  if ((a.kinds & containers) && (b.kinds & containers)) {
    joined.item =
        a.item == b.item ? a.item
        : a.item && b.item
            ? type_container(context, KIND_LIST, type_join(context, *a.item, *b.item)).item
            : NULL;
    joined.parts = a.parts == b.parts ? a.parts : joined_parts(context, a, b);
    joined.part_count = joined.parts ? a.part_count : 0;
  }
  joined.kinds = a.kinds | b.kinds;
  joined.elements = !(a.kinds & KIND_TENSOR)                               ? b.elements
                    : !(b.kinds & KIND_TENSOR) || a.elements == b.elements ? a.elements
                                                                           : 0;
  joined.may_be_empty = a.may_be_empty || b.may_be_empty;
  joined.shows_tensor = is_or_shows_tensor(a) || is_or_shows_tensor(b);
  return joined;
}

Type type_from_spec(Context *context, const TypeSpec *spec) {
  Type type = spec->item ? type_container(context, spec->kinds, type_from_spec(context, spec->item))
                         : (Type){spec->kinds};
  if (spec->class_name)
    type.api_class = catalog_api(context->catalog, str_from(spec->class_name));
  return type;
}

Type type_item(Context *context, Type container) {
  unsigned kinds = container.kinds & ~KIND_NONE;
  if (kinds == KIND_OBJECT && container.item)
    return *container.item;
  const unsigned keeps_kind = KIND_TENSOR | KIND_STR | KIND_FOREIGN;
  Type item = {.kinds = kinds & keeps_kind, .elements = container.elements};
  if (kinds & (KIND_LIST | KIND_DICT))
    item = type_join(context, item, container.item ? *container.item : TYPE_UNKNOWN);
  return !kinds || (kinds & ~(keeps_kind | KIND_LIST | KIND_DICT)) ? TYPE_UNKNOWN : item;
}

// The class of the project that a name or an attribute refers to, or NULL.
static const Node *class_named(Context *context, const Node *name) {
  name = node_is(name, NODE_SUBSCRIPT) ? name->first : name; // Base[T]
  const Variable *variable = resolve(context, name)->origin;
  if (!variable && node_is(name, NODE_IDENTIFIER) && name->scope)
    variable = scope_lookup(name->scope, text_of(context, name));
  if (!variable || variable->bindings.count != 1 || variable->bindings.items[0]->helper.length)
    return NULL;
  const Node *definition = variable->bindings.items[0]->target->parent;
  return definition->kind == NODE_CLASS && scope_inside(definition) ? definition : NULL;
}

typedef struct {
  const Node *classes[MOST_BASES];
  size_t count;
  const Api *torch_base;
} Lineage;

static Lineage lineage_of(Context *context, const Node *class_definition) {
  Lineage lineage = {{class_definition}, 1};
  for (size_t i = 0; i < lineage.count; i++) {
    const Node *bases = node_child(lineage.classes[i], FIELD_BASES);
    for (const Node *base = bases ? bases->first : NULL; base; base = base->next) {
      const Api *api = resolve(context, base->kind == NODE_SUBSCRIPT ? base->first : base)->api;
      if (api && api->kind == API_CLASS && !lineage.torch_base)
        lineage.torch_base = api;
      if (class_named(context, base) && lineage.count < MOST_BASES)
        lineage.classes[lineage.count++] = class_named(context, base);
    }
  }
  return lineage;
}

const Api *class_torch_base(Context *context, const Node *class_definition) {
  return lineage_of(context, class_definition).torch_base;
}

bool class_extends(Context *context, const Node *class_definition, const Node *base) {
  Lineage lineage = lineage_of(context, class_definition);
  for (size_t i = 0; i < lineage.count; i++)
    if (lineage.classes[i] == base)
      return true;
  return false;
}

static void add_own_members(Context *context, const Node *class_definition, Str name,
                            Bindings *found) {
  const Scope *scope = scope_inside(class_definition);
  const Variable *variables[] = {table_get(&scope->variables, name),
                                 table_get(&scope->attributes, name)};
  for (size_t i = 0; i < COUNT_OF(variables); i++)
    for (size_t k = 0; variables[i] && k < variables[i]->bindings.count; k++)
      VEC_PUSH(context->arena, *found, variables[i]->bindings.items[k]);
}

Bindings class_member(Context *context, const Node *class_definition, Str name) {
  Lineage lineage = lineage_of(context, class_definition);
  Bindings found = {0};
  for (size_t i = 0; i < lineage.count && !found.count; i++)
    add_own_members(context, lineage.classes[i], name, &found);
  // The object may be of a subclass, which has its own idea of the member.
  Lineage heirs = {{class_definition}, 1};
  for (size_t i = 0; i < heirs.count && found.count; i++) {
    const Nodes *subclasses = &scope_inside(heirs.classes[i])->subclasses;
    for (size_t k = 0; k < subclasses->count; k++) {
      add_own_members(context, subclasses->items[k], name, &found);
      if (heirs.count < MOST_BASES)
        heirs.classes[heirs.count++] = subclasses->items[k];
    }
  }
  return found;
}

Type type_instance(Context *context, const Node *class_definition) {
  return (Type){KIND_OBJECT, .api_class = class_torch_base(context, class_definition),
                .user_class = class_definition};
}

static Type joined_annotations(Context *context, const Node *first) {
  Type type = {0};
  for (const Node *part = first; part; part = part->next)
    if (part->kind != NODE_OPERATOR && !str_is(text_of(context, part), "..."))
      type = type_join(context, type, type_from_annotation(context, part));
  return type.kinds ? type : TYPE_UNKNOWN;
}

static Type generic_annotation(Context *context, const Node *generic) {
  const Node *arguments = generic->first->next;
  arguments = node_is(arguments, NODE_TYPE_ARGUMENTS) ? arguments->first : arguments;
  Str name = str_last_part(text_of(context, generic->first));
  if (str_is(name, "Optional"))
    return type_join(context, joined_annotations(context, arguments), (Type){KIND_NONE});
  if (str_is(name, "Union"))
    return joined_annotations(context, arguments);
  if (str_in_words(name, "Final ClassVar Annotated"))
    return type_from_annotation(context, arguments);
  Type base = type_from_annotation(context, generic->first);
  if (base.kinds == KIND_DICT && arguments)
    arguments = arguments->next;
  return base.kinds == KIND_LIST || base.kinds == KIND_DICT
             ? type_container(context, base.kinds, joined_annotations(context, arguments))
             : base;
}

static Type named_annotation(Context *context, const Node *name) {
  const Meaning *meaning = resolve(context, name);
  if (meaning->api)
    return meaning->api->kind == API_CLASS ? type_from_spec(context, &meaning->api->type)
                                           : TYPE_UNKNOWN;
  if (class_named(context, name))
    return type_instance(context, class_named(context, name));
  if (meaning->kind == MEANS_OTHER_IMPORT && meaning->origin)
    return TYPE_UNKNOWN;
  if (meaning->kind == MEANS_OTHER_IMPORT &&
      catalog_is_foreign_module(context->catalog, str_first_part(meaning->path)))
    return (Type){KIND_FOREIGN};
  const TypeSpec *spec = catalog_python_type(context->catalog, str_last_part(meaning->path));
  Type type = spec ? type_from_spec(context, spec) : TYPE_UNKNOWN;
  // An int passes for a float.
  type.kinds |= type.kinds & KIND_FLOAT ? KIND_INT : 0;
  return type;
}

Type type_from_annotation(Context *context, const Node *annotation) {
  if (!annotation || annotation->has_error)
    return TYPE_UNKNOWN;
  const Node *inner = annotation->first;
  switch (annotation->kind) {
  case NODE_ANNOTATION:
  case NODE_PARENTHESES:
  case NODE_BINARY:
  case NODE_TUPLE:
    return joined_annotations(context, inner);
  case NODE_STRING:
    // Only the names in it were read, which is all there is to `A` or `A | B`.
    return str_contains(text_of(context, annotation), '[') ? TYPE_UNKNOWN
                                                           : joined_annotations(context, inner);
  case NODE_SUBSCRIPT:
    return inner ? generic_annotation(context, annotation) : TYPE_UNKNOWN;
  default:
    return str_is(text_of(context, annotation), "None") ? (Type){KIND_NONE}
                                                        : named_annotation(context, annotation);
  }
}
