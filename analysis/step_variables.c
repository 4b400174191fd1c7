// Keeps each name meaning what it did, once the statements that assign it are in a function.
#include "analysis/step.h"

const Scope *step_frame(const Scope *scope) {
  while (scope &&
         (scope->owner->kind == NODE_COMPREHENSION || scope->owner->kind == NODE_GENERATOR))
    scope = scope->parent;
  return scope;
}

static bool always_assigns(const Variable *variable, const Node *statement);

static bool block_assigns(const Variable *variable, const Node *block) {
  for (const Node *at = block->first; at; at = at->next)
    if (always_assigns(variable, at))
      return true;
  return false;
}

static bool every_branch_assigns(const Variable *variable, const Node *statement) {
  bool has_else = false;
  for (const Node *part = statement->first->next; part; part = part->next) {
    has_else = part->kind != NODE_BLOCK && part->kind != NODE_IF;
    if (!block_assigns(variable, part->kind == NODE_BLOCK ? part : node_last(part)))
      return false;
  }
  return has_else;
}

static bool always_assigns(const Variable *variable, const Node *statement) {
  if (statement->kind == NODE_IF)
    return every_branch_assigns(variable, statement);
  if (statement->kind == NODE_WITH && block_assigns(variable, node_last(statement)))
    return true;
  for (size_t i = 0; i < variable->bindings.count; i++) {
    const Binding *binding = variable->bindings.items[i];
    if (node_covers(statement, binding->target) && binding->region &&
        node_covers(binding->region, statement->parent))
      return true;
  }
  return false;
}

bool step_is_assigned_before(const Variable *variable, const Node *read, const Node *first) {
  for (size_t i = 0; i < variable->bindings.count; i++) {
    const Binding *binding = variable->bindings.items[i];
    if (binding->target->start >= first->start && binding->from <= read->start && binding->region &&
        node_covers(binding->region, read))
      return true;
  }
  for (const Node *at = read; at->parent && at->start >= first->start; at = at->parent)
    for (const Node *earlier = at->parent->first; earlier != at; earlier = earlier->next)
      if ((at->parent->kind == NODE_BLOCK || at->parent->kind == NODE_MODULE) &&
          earlier->start >= first->start && always_assigns(variable, earlier))
        return true;
  return false;
}

static bool holds(const Variables *variables, const Variable *variable) {
  for (size_t i = 0; i < variables->count; i++)
    if (variables->items[i] == variable)
      return true;
  return false;
}

static void take_out(Variables *variables, const Variable *variable) {
  size_t kept = 0;
  for (size_t i = 0; i < variables->count; i++)
    if (variables->items[i] != variable)
      variables->items[kept++] = variables->items[i];
  variables->count = kept;
}

void step_share(Context *context, Step *step, Variable *variable) {
  take_out(&step->taken, variable);
  take_out(&step->returned, variable);
  if (!holds(&step->shared, variable))
    VEC_PUSH(context->arena, step->shared, variable);
}

static bool may_see_moved_binding(Context *context, const Step *step, const Node *read) {
  Bindings reaching = scope_reaching(context->program, read);
  for (size_t i = 0; i < reaching.count; i++)
    if (step_covers(step, reaching.items[i]->target))
      return true;
  return false;
}

// `x += 1` reads x too.
static Nodes all_reads(Context *context, const Variable *variable) {
  Nodes reads = {0};
  for (size_t i = 0; i < variable->reads.count; i++)
    VEC_PUSH(context->arena, reads, variable->reads.items[i]);
  for (size_t i = 0; i < variable->bindings.count; i++)
    if (variable->bindings.items[i]->target->parent->kind == NODE_AUGMENTED)
      VEC_PUSH(context->arena, reads, variable->bindings.items[i]->target);
  return reads;
}

static void sort_variable(Context *context, Step *step, Variable *variable) {
  const Scope *frame = step_frame(step->statement->scope);
  bool is_taken = false;
  bool is_returned = false;
  bool is_shared = variable->scope != frame || variable->is_bound_from_inside;
  Nodes reads = all_reads(context, variable);
  for (size_t i = 0; i < reads.count; i++) {
    const Node *read = reads.items[i];
    bool is_moved = step_covers(step, read);
    if (is_moved && step_is_assigned_before(variable, read, step->first))
      continue;
    is_taken |= is_moved;
    is_returned |=
        may_see_moved_binding(context, step, read) && (is_moved || !node_covers(step->loss, read));
    // A function that the moved statements call must see the new value.
    is_shared |= !is_moved && step_frame(read->scope) != frame;
  }
  bool is_certain = false;
  for (const Node *at = step->first; at != step->last->next; at = at->next)
    is_certain |= always_assigns(variable, at);
  is_taken |= is_returned && !is_certain;
  if (is_shared || (is_taken && !step_is_assigned_before(variable, step->first, frame->owner))) {
    step_share(context, step, variable);
    return;
  }
  if (is_taken)
    VEC_PUSH(context->arena, step->taken, variable);
  if (is_returned)
    VEC_PUSH(context->arena, step->returned, variable);
}

void step_sort_variables(Context *context, Step *step) {
  const Scope *frame = step_frame(step->statement->scope);
  Variables seen = {0};
  for (const Node *node = step->first; node && node->start < step->last->end;
       node = node_walk(node, step->first->parent)) {
    if (node->kind != NODE_IDENTIFIER)
      continue;
    Variable *variable = scope_lookup(frame, text_of(context, node));
    bool is_bound_here = false;
    for (size_t i = 0; variable && i < variable->bindings.count; i++)
      is_bound_here |= node_covers(variable->bindings.items[i]->target, node);
    if (is_bound_here && !holds(&seen, variable)) {
      VEC_PUSH(context->arena, seen, variable);
      sort_variable(context, step, variable);
    }
    // Its port assigns the name, since only a parameter is given a gradient.
    if (variable && variable->scope == frame && step_frame(node->scope) == frame &&
        node->parent->kind == NODE_ATTRIBUTE && node->parent->first == node &&
        step_is_listed(context, "parameters", node->parent) && !holds(&seen, variable) &&
        (node->parent->is_stored ||
         (node_call_of(node->parent) && node_is_unused(node_call_of(node->parent))))) {
      VEC_PUSH(context->arena, seen, variable);
      step_share(context, step, variable);
    }
  }
}

const Node *step_storing_site(const Node *target) {
  const Node *site = target->parent;
  while (site->kind == NODE_TUPLE || site->kind == NODE_BARE_TUPLE || site->kind == NODE_LIST ||
         site->kind == NODE_STAR || site->kind == NODE_PARENTHESES || site->kind == NODE_AS_TARGET)
    site = site->parent;
  return site;
}

const Node *step_stored_value(const Node *site) {
  if (site->kind == NODE_AUGMENTED)
    return site;
  if (site->kind == NODE_AS)
    return site->first;
  if (site->kind == NODE_WALRUS)
    return node_child(site, FIELD_VALUE);
  const Node *value = node_child(site, FIELD_RIGHT);
  while (node_is(value, NODE_ASSIGNMENT))
    value = node_child(value, FIELD_RIGHT);
  return value;
}
