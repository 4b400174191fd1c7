// What lists, dicts, tuples and containers of layers hold.
#include "analysis/infer.h"

#include "analysis/resolve.h"

enum { MOST_PARTS = 8, MOST_OCCURRENCES = 256 };

static Type tuple_of(Context *context, const Type *parts, size_t count) {
  Type item = {0};
  Type *kept = ARENA_ARRAY(context->arena, Type, count);
  for (size_t i = 0; i < count; i++)
    item = type_join(context, item,
                     kept[i] = type_can_be_held(parts[i]) ? parts[i] : (Type){parts[i].kinds});
  Type tuple = type_container(context, KIND_LIST, item);
  tuple.parts = kept;
  tuple.part_count = (unsigned)count;
  return tuple;
}

Type infer_display(Context *context, const Node *display, bool keeps_order) {
  Type parts[MOST_PARTS];
  Type item = {0};
  size_t count = 0;
  for (const Node *part = display->first; part && (keeps_order || item.kinds != KIND_ANY);
       part = part->next, count++) {
    keeps_order &= count < MOST_PARTS && part->kind != NODE_STAR;
    Type type = part->kind == NODE_STAR   ? infer_item(context, part->first)
                : part->kind == NODE_PAIR ? infer(context, node_last(part))
                                          : infer(context, part);
    item = type_join(context, item, type);
    if (keeps_order)
      parts[count] = type;
  }
  return keeps_order && count
             ? tuple_of(context, parts, count)
             : type_container(context, display->kind == NODE_DICT ? KIND_DICT : KIND_LIST, item);
}

Type infer_builtin_container(Context *context, const Node *call, Str name) {
  const Node *argument = node_first_argument(call);
  Type parts[MOST_PARTS] = {{KIND_INT}};
  size_t count = str_is(name, "enumerate");
  if (!argument || (!count && !str_is(name, "zip")))
    return (Type){0};
  for (bool is_zip = !count; argument && argument->kind != NODE_KEYWORD && (is_zip || count < 2);
       argument = argument->next) {
    if (count == MOST_PARTS || argument->kind == NODE_STAR)
      return (Type){0};
    parts[count++] = infer_item(context, argument);
  }
  return type_container(context, KIND_LIST, tuple_of(context, parts, count));
}

Type infer_container_method(Context *context, Type container, const Node *call) {
  Str name = text_of(context, node_last(node_bare(call->first)));
  const Node *key = node_first_argument(call);
  if (!container.item)
    return (Type){0};
  if (str_is(name, "values"))
    return type_container(context, KIND_LIST, *container.item);
  if (str_is(name, "items"))
    return type_container(context, KIND_LIST,
                          tuple_of(context, (Type[]){TYPE_UNKNOWN, *container.item}, 2));
  if (str_in_words(name, "get pop"))
    return type_join(context, *container.item,
                     key && key->next ? infer(context, key->next) : (Type){KIND_NONE});
  return (Type){0};
}

Type infer_layer_container(Context *context, Type built, const Node *call) {
  const Node *argument = node_first_argument(call);
  if (!built.api_class || !argument || argument->next ||
      !catalog_is_in_group(context->catalog, "holds",
                           str_last_part(str_from(built.api_class->name))))
    return built;
  Type given = argument->kind == NODE_LIST ? infer_display(context, argument, true)
                                           : infer(context, argument);
  built.item = given.item;
  built.parts = given.parts;
  built.part_count = given.part_count;
  return built;
}

// What this mention of a container puts into it; no kinds when it only reads.
static Type put_by(Context *context, const Node *mention) {
  const Node *above = mention->parent;
  if (above->first != mention)
    return (Type){0};
  if (above->kind == NODE_SUBSCRIPT && above->is_stored)
    return above->parent->kind == NODE_ASSIGNMENT && !node_is(mention->next, NODE_SLICE)
               ? infer(context, node_last(above->parent))
               : TYPE_UNKNOWN;
  const Node *call = above->kind == NODE_ATTRIBUTE ? node_call_of(above) : NULL;
  Str name = call ? text_of(context, node_last(above)) : (Str){0};
  const Node *last = call && node_first_argument(call) ? node_last(node_last(call)) : NULL;
  if (last && str_in_words(name, "append appendleft insert add setdefault add_module"))
    return infer(context, last);
  if (last && str_is(name, "extend") && node_last(call)->kind == NODE_ARGUMENTS)
    return infer_item(context, last);
  return last && str_in_words(name, "extend update") ? TYPE_UNKNOWN : (Type){0};
}

static bool starts_empty(Context *context, const Node *value) {
  if (node_is(value, NODE_LIST) || node_is(value, NODE_DICT))
    return !value->first;
  const Node *argument = node_is(value, NODE_CALL) ? node_first_argument(value) : NULL;
  if (!node_is(value, NODE_CALL) ||
      (argument && (argument->next || !starts_empty(context, argument))))
    return false;
  const Meaning *callee = resolve(context, value->first);
  return callee->api ? catalog_is_in_group(context->catalog, "holds",
                                           str_last_part(str_from(callee->api->name)))
                     : str_in_words(str_last_part(callee->path), "list dict OrderedDict deque");
}

// Also the one that stands opposite in `a, b = [], []`.
static const Node *written_value(const Binding *binding) {
  const Node *targets = binding->target->parent;
  const Node *values = targets->kind == NODE_BARE_TUPLE && targets->parent->kind == NODE_ASSIGNMENT
                           ? node_child(targets->parent, FIELD_RIGHT)
                           : NULL;
  if (!node_is(values, NODE_BARE_TUPLE) || node_child_count(values) != node_child_count(targets))
    return binding_value(binding);
  const Node *value = values->first;
  for (const Node *target = targets->first; target != binding->target; target = target->next)
    value = value->next;
  return value;
}

Type infer_filled(Context *context, const Binding *binding, Type type) {
  const Variable *variable = binding->variable;
  const Nodes *mentions = binding->target->kind == NODE_ATTRIBUTE
                              ? table_get(&variable->scope->program->attributes, variable->name)
                              : &variable->reads;
  if (!type.item && !type.parts && !starts_empty(context, written_value(binding)))
    return type;
  Type item = type.item ? *type.item : type.parts ? TYPE_UNKNOWN : (Type){0};
  bool is_filled = false;
  for (size_t i = 0; i < mentions->count && !(is_filled && item.kinds == KIND_ANY); i++) {
    Type put = i >= MOST_OCCURRENCES ? TYPE_UNKNOWN
               : node_covers(variable->scope->owner, mentions->items[i])
                   ? put_by(context, mentions->items[i])
                   : (Type){0};
    is_filled |= put.kinds != 0;
    item = type_join(context, item, put);
  }
  if (is_filled) {
    type.item = type_container(context, KIND_LIST, item).item;
    type.parts = NULL;
    type.part_count = 0;
  }
  return type;
}
