#include "analysis/keywords.h"

#include "analysis/resolve.h"
#include "mappings/condition.h"

// False for anything but `{"a": ...}` and `dict(a=...)`.
static bool add_keys(Context *context, const Node *value, Keys *keys) {
  bool is_built = node_is(value, NODE_CALL) && resolve_is_builtin(context, value->first, "dict");
  if (!is_built && !node_is(value, NODE_DICT))
    return false;
  for (const Node *item = is_built ? node_first_argument(value) : value->first; item;
       item = item->next) {
    Str text = text_of(context, item->first);
    Literal key = item->kind == NODE_KEYWORD ? (Literal){KIND_STR, 0, text}
                  : item->kind == NODE_PAIR  ? literal_parse(text)
                                             : (Literal){0};
    if (key.kind != KIND_STR)
      return false;
    VEC_PUSH(context->arena, *keys, key.text);
  }
  return true;
}

static bool leaves_keys(const Node *read) {
  const Node *above = read->parent;
  return above->kind == NODE_DOUBLE_STAR ||
         (above->kind == NODE_SUBSCRIPT && above->first == read && !above->is_stored);
}

Keys keywords_of(Context *context, const Node *options) {
  enum { MOST_MENTIONS = 64 };
  Keys keys = {0};
  if (!node_is(options, NODE_IDENTIFIER))
    return add_keys(context, options, &keys) ? keys : (Keys){0};
  // Other files can reach a name that is not a function's own.
  const Variable *variable = scope_lookup(options->scope, text_of(context, options));
  if (!variable || variable->scope->owner->kind != NODE_FUNCTION ||
      variable->reads.count + variable->bindings.count > MOST_MENTIONS)
    return keys;
  for (size_t i = 0; i < variable->reads.count; i++)
    if (!leaves_keys(variable->reads.items[i]))
      return keys;
  for (size_t i = 0; i < variable->bindings.count; i++) {
    const Node *assignment = variable->bindings.items[i]->target->parent;
    if (assignment->kind != NODE_ASSIGNMENT ||
        assignment->parent->kind != NODE_EXPRESSION_STATEMENT ||
        !add_keys(context, node_child(assignment, FIELD_RIGHT), &keys))
      return (Keys){0};
  }
  return keys;
}
