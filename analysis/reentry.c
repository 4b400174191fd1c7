#include "analysis/reentry.h"

#include "analysis/infer.h"

enum { MOST_FUNCTIONS = 48 };

static void add_once(Context *context, Nodes *functions, const Node *function) {
  for (size_t i = 0; i < functions->count; i++)
    if (functions->items[i] == function)
      return;
  VEC_PUSH(context->arena, *functions, (Node *)function);
}

// Adds what a name or an attribute may run: its definition, and the file's methods of that name.
static void add_named(Context *context, Nodes *functions, const Node *node) {
  const Node *definition = infer(context, node).definition;
  if (definition)
    add_once(context, functions, definition);
  const Program *program = program_of(context->program, node);
  Str name = text_of(context, node_last(node));
  if (definition || node->kind != NODE_ATTRIBUTE || !table_get(&program->member_names, name))
    return;
  for (const Node *top = program->syntax.root->first; top; top = top->next) {
    const Node *owner = top->kind == NODE_DECORATED ? node_last(top) : top;
    const Scope *scope = owner->kind == NODE_CLASS ? scope_inside(owner) : NULL;
    const Variable *method = scope ? table_get(&scope->variables, name) : NULL;
    for (size_t i = 0; method && i < method->bindings.count; i++)
      add_once(context, functions, method->bindings.items[i]->target->parent);
  }
}

bool reentry_is_possible(Context *context, const Node *decorator) {
  const Node *function = node_last(decorator->parent);
  const Scope *scope = function->kind == NODE_FUNCTION ? scope_inside(function) : NULL;
  Str name = text_of(context, node_child(function, FIELD_NAME));
  // A layer's own method and the special ones are called without being named.
  if (!scope || scope->yields || str_starts_with(name, "__") ||
      str_is(name, catalog_call_method(context->catalog)))
    return true;
  Nodes functions = {0};
  add_once(context, &functions, function);
  for (size_t i = 0; i < functions.count && i < MOST_FUNCTIONS; i++) {
    const Node *body = node_child(functions.items[i], FIELD_BODY);
    for (const Node *node = body ? body->first : NULL; node; node = node_walk(node, body)) {
      if (node->kind == NODE_ATTRIBUTE || (node->kind == NODE_IDENTIFIER && scope_is_read(node))) {
        const Node *word = node->kind == NODE_ATTRIBUTE ? node_last(node) : node;
        if (str_equal(text_of(context, word), name) || infer(context, node).definition == function)
          return true;
        add_named(context, &functions, node);
      }
    }
  }
  return functions.count > MOST_FUNCTIONS;
}
