#include "analysis/lineage.h"

#include "analysis/contents.h"
#include "analysis/infer.h"
#include "analysis/operation.h"
#include "analysis/resolve.h"

enum { MOST_STEPS = 24 };

static bool has_member(Context *context, const Node *value, const char *members, int *steps);

// Seen through wrappers such as `enumerate` and `zip`.
static bool loops_over_member(Context *context, const Node *target, const char *members,
                              int *steps) {
  while (target->parent->kind == NODE_BARE_TUPLE || target->parent->kind == NODE_TUPLE)
    target = target->parent;
  const Node *items = target->parent->kind == NODE_FOR ? target->next : NULL;
  for (const Node *node = items; node; node = node_walk(node, items))
    if (has_member(context, node, members, steps))
      return true;
  return false;
}

static bool has_member(Context *context, const Node *value, const char *members, int *steps) {
  value = node_bare(value);
  if (!value || (*steps)-- <= 0)
    return false;
  if (value->kind == NODE_SUBSCRIPT)
    return node_is(value->first->next, NODE_SLICE) &&
           has_member(context, value->first, members, steps);
  const Node *named = value->kind == NODE_CALL ? value->first : value;
  if (named->kind == NODE_ATTRIBUTE) {
    bool takes_part =
        named != value && node_first_argument(value) && infer(context, value).kinds != KIND_LIST;
    Str word = str_join(context->arena, text_of(context, node_last(named)),
                        named == value ? "" : "()", str_from(""));
    if (!takes_part && str_in_words(word, members))
      return true;
  }
  Bindings sources = operation_sources(context, value);
  for (size_t i = 0; i < sources.count; i++)
    if (has_member(context, operation_value(sources.items[i]), members, steps) ||
        loops_over_member(context, sources.items[i]->target, members, steps))
      return true;
  return false;
}

bool lineage_has_member(Context *context, const Node *value, const char *members) {
  int steps = MOST_STEPS;
  return has_member(context, value, members, &steps);
}

bool lineage_is_local(const Context *context, const Node *name) {
  const Variable *variable =
      node_is(name, NODE_IDENTIFIER) ? scope_lookup(name->scope, text_of(context, name)) : NULL;
  return variable && variable->scope == name->scope;
}

bool lineage_is_handed_on(Context *context, const Node *value) {
  const Node *list = value->parent;
  if (list->kind != NODE_ARGUMENTS || list->first != value || value->next ||
      list->parent->kind != NODE_CALL)
    return false;
  const Node *callee = node_bare(list->parent->first);
  if (resolve(context, callee)->kind)
    return false;
  if (callee->kind != NODE_IDENTIFIER && callee->kind != NODE_ATTRIBUTE)
    return true;
  Bindings sources = operation_sources(context, callee);
  for (size_t i = 0; i < sources.count; i++) {
    NodeKind definer = sources.items[i]->target->parent->kind;
    if (definer != NODE_FUNCTION && definer != NODE_CLASS)
      return true;
  }
  return false;
}

static bool is_imaginary_literal(const Context *context, const Node *node) {
  node = node_is(node, NODE_UNARY) ? node->first : node;
  return node_is(node, NODE_NUMBER) &&
         (str_ends_with(text_of(context, node), "j") || str_ends_with(text_of(context, node), "J"));
}

bool lineage_is_imaginary(Context *context, const Node *value) {
  value = node_bare(value);
  // The literal leads in `2j * math.pi`, and ends in `0.5 + 1j`.
  for (int steps = MOST_STEPS; steps && node_is(value, NODE_BINARY); steps--) {
    const Node *right = node_bare(node_last(value));
    if (contents_of(context, right).seems_tensor)
      return false;
    value = is_imaginary_literal(context, right) ? right : node_bare(value->first);
  }
  return is_imaginary_literal(context, value);
}
