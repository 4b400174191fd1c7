// Questions about the scopes that scope.c built.
#include "analysis/scope.h"

#include "mappings/condition.h"

Variable *scope_lookup(const Scope *scope, Str name) {
  // A class's names are not visible from the functions inside it.
  for (const Scope *at = scope; at; at = at->parent) {
    Variable *variable =
        at == scope || at->owner->kind != NODE_CLASS ? table_get(&at->variables, name) : NULL;
    if (variable)
      return variable;
  }
  return NULL;
}

Scope *scope_inside(const Node *definition) {
  const Node *body = node_child(definition, FIELD_BODY);
  return body ? body->scope : NULL;
}

Node *scope_class_of_method(const Node *function) {
  return node_is(function, NODE_FUNCTION) && function->scope->owner->kind == NODE_CLASS
             ? function->scope->owner
             : NULL;
}

Node *scope_class_of_self(const Program *program, const Variable *variable) {
  const Node *function = variable && variable->bindings.count ? variable->scope->owner : NULL;
  Node *owner = scope_class_of_method(function);
  const Node *parameters = owner ? node_child(function, FIELD_PARAMETERS) : NULL;
  if (!parameters || !parameters->first)
    return NULL;
  const Node *self = parameters->first;
  if (variable->bindings.items[0]->target != (self->kind == NODE_PARAMETER ? self->first : self))
    return NULL;
  return scope_is_decorated(program, function, "staticmethod classmethod") ? NULL : owner;
}

bool scope_is_decorated(const Program *program, const Node *definition, const char *words) {
  for (const Node *above = definition->parent->first; node_is(above, NODE_DECORATOR);
       above = above->next)
    if (str_in_words(program_text(program, above->first), words))
      return true;
  return false;
}

static bool holds_string(const Program *program, const Node *statement, Str text) {
  for (const Node *node = statement; node; node = node_walk(node, statement))
    if (node->kind == NODE_STRING &&
        str_equal(literal_parse(program_text(program, node)).text, text))
      return true;
  return false;
}

bool program_lists_export(const Program *program, Str name) {
  const Variable *all = program->exports;
  for (size_t i = 0; all && i < all->bindings.count; i++)
    if (holds_string(program, all->bindings.items[i]->target->parent, name))
      return true;
  for (size_t i = 0; all && i < all->reads.count; i++)
    if (holds_string(program, node_statement(all->reads.items[i]), name))
      return true;
  return false;
}

bool scope_is_read(const Node *identifier) {
  const Node *parent = identifier->parent;
  return !identifier->is_stored && identifier->field != FIELD_MEMBER &&
         !(parent->kind == NODE_KEYWORD && parent->first == identifier);
}

bool program_is_helper(const Program *program, const Node *statement) {
  for (size_t i = 0; i < program->helpers.count; i++)
    if (node_statement(program->helpers.items[i]->target) == statement)
      return true;
  return false;
}

// Class bodies and comprehensions run in their place, and functions at some other time.
static bool runs_in_place(const Scope *scope, const Scope *outer) {
  for (; scope && scope != outer; scope = scope->parent)
    if (scope->owner->kind == NODE_FUNCTION || scope->owner->kind == NODE_LAMBDA)
      return false;
  return true;
}

static size_t count_before(const Bindings *bindings, uint32_t offset) {
  size_t low = 0;
  size_t high = bindings->count;
  while (low < high) {
    size_t middle = low + (high - low) / 2;
    if (bindings->items[middle]->from <= offset)
      low = middle + 1;
    else
      high = middle;
  }
  return low;
}

// The end of the outermost loop that can run the read again without passing `from`.
static uint32_t repeat_end(const Node *read, const Scope *scope, uint32_t from) {
  uint32_t end = 0;
  for (const Node *at = read; at && at->is_in_loop && at != scope->owner && at->start >= from;
       at = at->parent)
    if (at->kind == NODE_FOR || at->kind == NODE_WHILE)
      end = at->end;
  return end;
}

// A function runs after it is defined, so it misses an import that a definition has replaced by
// then, as `class Dataset(Dataset)` does.
static Bindings not_replaced_before(const Bindings *all, const Node *read) {
  for (size_t i = all->count; i > 1 && all->items[0]->path.length; i--) {
    const Binding *binding = all->items[i - 1];
    const Node *definition = binding->target->parent;
    if (binding->from <= read->start
            ? binding->region && node_covers(binding->region, read)
            : definition->kind == NODE_CLASS && node_covers(definition, read))
      return (Bindings){.items = all->items + i - 1, .count = all->count - i + 1};
  }
  return *all;
}

static Bindings reaching_in(const Program *program, const Variable *variable, const Node *read) {
  Bindings found = {0};
  if (!variable)
    return found;
  const Bindings *all = &variable->bindings;
  if (all->count == 1 && variable->scope->owner->kind != NODE_CLASS &&
      (all->items[0]->path.length || all->items[0]->from <= read->start))
    return *all;
  if (variable->is_bound_from_inside)
    return *all;
  if (!runs_in_place(read->scope, variable->scope))
    return not_replaced_before(all, read);
  size_t before = count_before(all, read->start);
  const Binding *last = before ? all->items[before - 1] : NULL;
  if (last && last->region && node_covers(last->region, read) && !read->is_in_loop)
    return (Bindings){.items = all->items + before - 1, .count = 1};
  const Binding *certain = NULL;
  for (size_t i = before; i && !certain; i--) {
    VEC_PUSH(program->arena, found, all->items[i - 1]);
    if (all->items[i - 1]->region && node_covers(all->items[i - 1]->region, read))
      certain = all->items[i - 1];
  }
  uint32_t end =
      before < all->count ? repeat_end(read, variable->scope, certain ? certain->from : 0) : 0;
  for (size_t i = before; i < all->count && all->items[i]->from <= end; i++)
    VEC_PUSH(program->arena, found, all->items[i]);
  // A class body reads the outer name until it has bound its own.
  if (!found.count && variable->scope->owner->kind == NODE_CLASS)
    return reaching_in(program, scope_lookup(variable->scope->parent, variable->name), read);
  return found;
}

Bindings scope_reaching(const Program *program, const Node *read) {
  const Variable *variable =
      read->variable ? read->variable : scope_lookup(read->scope, program_text(program, read));
  return reaching_in(program, variable, read);
}

Node *binding_value(const Binding *binding) {
  const Node *above = binding->target->parent;
  if (above->first != binding->target)
    return NULL;
  if (above->kind == NODE_WALRUS)
    return node_bare(node_child(above, FIELD_VALUE));
  Node *value = above->kind == NODE_ASSIGNMENT ? node_child(above, FIELD_RIGHT) : NULL;
  while (node_is(value, NODE_ASSIGNMENT))
    value = node_child(value, FIELD_RIGHT);
  return node_bare(value);
}
