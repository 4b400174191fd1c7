// Builds the scopes of a file.
#include "analysis/scope.h"

#include "mappings/condition.h"
#include "mappings/lexer.h"

typedef struct {
  Program *program;
  Arena scratch; // for the two lists
  Nodes reads, attribute_targets;
  size_t next_comment;
} Builder;

static Scope *new_scope(Arena *arena, Scope *parent, Node *owner) {
  Scope *scope = ARENA_NEW(arena, Scope);
  scope->parent = parent;
  scope->program = parent ? parent->program : NULL;
  scope->owner = owner;
  return scope;
}

static bool is_comprehension(const Node *node) {
  return node->kind == NODE_COMPREHENSION || node->kind == NODE_GENERATOR;
}

static Variable *variable_in(Arena *arena, Scope *scope, Table *table, Str name) {
  Variable *variable = table_get(table, name);
  if (!variable) {
    variable = ARENA_NEW(arena, Variable);
    variable->name = name;
    variable->scope = scope;
    table_put(arena, table, name, variable);
  }
  return variable;
}

// The body of a `with` always runs, so what it binds holds after it.
static Node *region_after(const Node *node) {
  Node *region = node_statement(node)->parent;
  while (region && node_is(region->parent, NODE_WITH))
    region = node_statement(region->parent)->parent;
  return region;
}

static Binding *add_binding(Arena *arena, Variable *variable, Node *target, Node *region,
                            uint32_t from) {
  Binding *binding = ARENA_NEW(arena, Binding);
  *binding = (Binding){variable, target, region, from};
  if (variable)
    VEC_PUSH(arena, variable->bindings, binding);
  return binding;
}

static Binding *bind_name(Builder *builder, Scope *scope, Str name, Node *target, Node *region,
                          uint32_t from) {
  Program *program = builder->program;
  Variable *variable = variable_in(program->arena, scope, &scope->variables, name);
  variable->is_bound_from_inside |= variable->scope != scope;
  if (scope->owner->kind == NODE_CLASS)
    table_put(program->arena, &program->member_names, name, variable);
  target->is_stored = true;
  return add_binding(program->arena, variable, target, region, from);
}

static void bind_targets(Builder *builder, Scope *scope, Node *target, Node *region,
                         uint32_t from) {
  if (!target)
    return;
  if (target->kind == NODE_IDENTIFIER) {
    bind_name(builder, scope, program_text(builder->program, target), target, region, from);
  } else if (target->kind == NODE_ATTRIBUTE || target->kind == NODE_SUBSCRIPT) {
    target->is_stored = true;
    if (target->kind == NODE_ATTRIBUTE)
      VEC_PUSH(&builder->scratch, builder->attribute_targets, target);
  } else if (target->kind == NODE_PARAMETER) {
    bind_targets(builder, scope, target->first, region, from);
  } else {
    for (Node *part = target->first; part; part = part->next)
      bind_targets(builder, scope, part, region, from);
  }
}

static Str dotted_text(const Program *program, const Node *name) {
  Str text = program_text(program, name);
  char *packed = arena_alloc(program->arena, text.length + 1);
  size_t length = 0;
  for (size_t i = 0; i < text.length; i++)
    if (is_name_byte(text.data[i]) || !strchr(" \t\f\r\n\\", text.data[i]))
      packed[length++] = text.data[i];
  return (Str){packed, length};
}

static void bind_imports(Builder *builder, Node *statement) {
  Program *program = builder->program;
  Node *from = node_child(statement, FIELD_MODULE);
  Str module = from ? dotted_text(program, from) : str_from("__future__");
  Node *region = region_after(statement);
  for (Node *item = statement->first; item && !statement->has_error; item = item->next) {
    if (item == from)
      continue;
    Binding *binding = NULL;
    if (item->kind == NODE_WILDCARD) {
      binding = add_binding(program->arena, NULL, item, region, statement->end);
      binding->path = module;
      VEC_PUSH(program->arena, program->star_imports, binding);
    } else {
      Node *alias = node_child(item, FIELD_ALIAS);
      Str path = dotted_text(program, alias ? item->first : item);
      Str name = alias ? program_text(program, alias) : str_first_part(path);
      binding = bind_name(builder, statement->scope, name, item, region, statement->end);
      binding->path =
          statement->kind == NODE_IMPORT
              ? (alias ? path : name)
              : str_join(program->arena, module, str_ends_with(module, ".") ? "" : ".", path);
    }
    VEC_PUSH(program->arena, program->imports, binding);
  }
}

static Str helper_marked(Builder *builder, const Node *statement) {
  const Syntax *syntax = &builder->program->syntax;
  const Nodes *comments = &syntax->comments;
  while (builder->next_comment < comments->count &&
         comments->items[builder->next_comment]->start < statement->start)
    builder->next_comment++;
  const Node *comment = builder->next_comment ? comments->items[builder->next_comment - 1] : NULL;
  Str text = node_text(syntax, comment);
  if (!comment || !str_starts_with(text, HELPER_MARKER) ||
      str_trim(str_slice(syntax->text, comment->end, statement->start)).length)
    return (Str){0};
  return str_trim(str_slice(text, strlen(HELPER_MARKER), text.length));
}

static void mark_helper(Builder *builder, Binding *binding) {
  binding->helper = helper_marked(builder, node_statement(binding->target));
  if (binding->helper.length)
    VEC_PUSH(builder->program->arena, builder->program->helpers, binding);
}

static void bind_assigned(Builder *builder, Node *assignment) {
  Node *target = assignment->first;
  if (assignment->scope->parent || !node_is(target, NODE_IDENTIFIER) ||
      !helper_marked(builder, node_statement(assignment)).length) {
    bind_targets(builder, assignment->scope, target, region_after(assignment), assignment->end);
    return;
  }
  mark_helper(builder, bind_name(builder, assignment->scope, program_text(builder->program, target),
                                 target, region_after(assignment), assignment->end));
}

static void open_definition(Builder *builder, Node *definition) {
  Program *program = builder->program;
  Node *body = node_child(definition, FIELD_BODY);
  Node *name = node_child(definition, FIELD_NAME);
  if (name) {
    Binding *binding = bind_name(builder, definition->scope, program_text(program, name), name,
                                 region_after(definition), definition->end);
    if (!definition->scope->parent)
      mark_helper(builder, binding);
  }
  if (!body)
    return;
  body->scope = new_scope(program->arena, definition->scope, definition);
  const Node *bases = node_child(definition, FIELD_BASES);
  for (const Node *base = bases ? bases->first : NULL; base; base = base->next) {
    const Variable *variable = scope_lookup(definition->scope, program_text(program, base));
    const Node *above =
        variable && variable->bindings.count ? variable->bindings.items[0]->target->parent : NULL;
    Scope *extended =
        above != definition && node_is(above, NODE_CLASS) ? scope_inside(above) : NULL;
    if (extended)
      VEC_PUSH(program->arena, extended->subclasses, definition);
  }
  bind_targets(builder, body->scope, node_child(definition, FIELD_PARAMETERS), body, body->start);
}

static void open_comprehension(Builder *builder, Node *comprehension) {
  Scope *inner = new_scope(builder->program->arena, comprehension->scope, comprehension);
  bool first_clause = true;
  for (Node *part = comprehension->first; part; part = part->next) {
    part->scope = inner;
    if (part->kind != NODE_FOR_CLAUSE)
      continue;
    bind_targets(builder, inner, node_child(part, FIELD_LEFT), comprehension, comprehension->start);
    Node *iterable = node_child(part, FIELD_RIGHT);
    if (first_clause && iterable)
      iterable->scope = comprehension->scope;
    first_clause = false;
  }
}

static void declare_outer(Builder *builder, Node *statement) {
  Arena *arena = builder->program->arena;
  for (Node *name = statement->first; name && statement->scope->parent; name = name->next) {
    Str text = program_text(builder->program, name);
    Scope *outer = statement->scope->parent;
    Variable *variable = statement->kind == NODE_NONLOCAL ? scope_lookup(outer, text) : NULL;
    while (statement->kind == NODE_GLOBAL && outer->parent)
      outer = outer->parent;
    if (!variable || !variable->scope->parent)
      variable = variable_in(arena, outer, &outer->variables, text);
    table_put(arena, &statement->scope->variables, text, variable);
  }
}

static void bind_captures(Builder *builder, Node *pattern) {
  for (Node *part = pattern; part; part = node_walk(part, pattern)) {
    NodeKind above = part->parent->kind;
    bool names_something =
        above == NODE_ATTRIBUTE ||
        (part == part->parent->first && (above == NODE_CLASS_PATTERN || above == NODE_KEYWORD));
    if (part->kind == NODE_IDENTIFIER && !part->is_stored && !names_something)
      bind_targets(builder, pattern->scope, part, pattern->parent, pattern->end);
  }
}

static void mark_deleted(Node *target) {
  for (; target; target = target->next)
    if (target->kind == NODE_ATTRIBUTE || target->kind == NODE_SUBSCRIPT)
      target->is_stored = true;
    else
      mark_deleted(target->first);
}

static void file_under(Program *program, Table *table, Str name, Node *node) {
  Nodes *nodes = table_get(table, name);
  if (!nodes) {
    nodes = ARENA_NEW(program->arena, Nodes);
    table_put(program->arena, table, name, nodes);
  }
  VEC_PUSH(program->arena, *nodes, node);
}

static void file_named_call(Program *program, const Node *call) {
  Node *name = node_first_argument(call);
  const Node *object = node_is(call->first, NODE_ATTRIBUTE) ? call->first->first : NULL;
  if (!node_is(name, NODE_STRING) || !name->next || !node_is(object, NODE_IDENTIFIER))
    return;
  const Node *owner =
      scope_class_of_self(program, scope_lookup(call->scope, program_text(program, object)));
  if (owner)
    file_under(program, &scope_inside(owner)->named_calls,
               literal_parse(program_text(program, name)).text, name);
}

// Returns whether the node's children need a visit.
static bool visit(Builder *builder, Node *node) {
  Arena *arena = builder->program->arena;
  Scope *scope = node->scope;
  switch (node->kind) {
  case NODE_IDENTIFIER:
    if (scope_is_read(node))
      VEC_PUSH(&builder->scratch, builder->reads, node);
    break;
  case NODE_ATTRIBUTE:
    file_under(builder->program, &builder->program->attributes,
               program_text(builder->program, node_last(node)), node);
    break;
  case NODE_CALL:
    file_named_call(builder->program, node);
    break;
  case NODE_IMPORT:
  case NODE_IMPORT_FROM:
    bind_imports(builder, node);
    return false;
  case NODE_GLOBAL:
  case NODE_NONLOCAL:
    declare_outer(builder, node);
    return false;
  case NODE_FUNCTION:
  case NODE_CLASS:
  case NODE_LAMBDA:
    open_definition(builder, node);
    break;
  case NODE_COMPREHENSION:
  case NODE_GENERATOR:
    open_comprehension(builder, node);
    break;
  case NODE_ASSIGNMENT:
  case NODE_AUGMENTED:
    bind_assigned(builder, node);
    break;
  case NODE_WALRUS:
    while (is_comprehension(scope->owner))
      scope = scope->parent;
    bind_targets(builder, scope, node->first, node_statement(node), node->end);
    break;
  case NODE_FOR:
    if (node->first && node->first->next)
      bind_targets(builder, scope, node->first, node, node->first->next->end);
    break;
  case NODE_AS_TARGET:
    // The grammar names the target's own node so, and leaves its children in place.
    if (node->first)
      bind_targets(builder, scope, node,
                   node_is(node_statement(node), NODE_WITH) ? region_after(node)
                                                            : node->parent->parent,
                   node->end);
    break;
  case NODE_CASE_PATTERN:
    bind_captures(builder, node);
    break;
  case NODE_DELETE:
    mark_deleted(node->first);
    break;
  case NODE_RETURN:
    VEC_PUSH(arena, scope->returns, node);
    break;
  case NODE_YIELD:
    scope->yields = true;
    break;
  default:
    break;
  }
  return true;
}

static void bind_attribute(Program *program, Node *target) {
  Node *object = target->first;
  Node *owner =
      node_is(object, NODE_IDENTIFIER)
          ? scope_class_of_self(program, scope_lookup(object->scope, program_text(program, object)))
          : NULL;
  Str name = program_text(program, node_child(target, FIELD_MEMBER));
  if (!owner) {
    table_put(program->arena, &program->set_from_outside, name, target);
    return;
  }
  Scope *scope = scope_inside(owner);
  Variable *variable = variable_in(program->arena, scope, &scope->attributes, name);
  add_binding(program->arena, variable, target, owner, target->end);
  table_put(program->arena, &program->member_names, name, variable);
}

Program *program_read(Arena *arena, Source *source, ChunkStore *store) {
  Program *program = ARENA_NEW(arena, Program);
  program->arena = arena;
  program->syntax = syntax_read(arena, source, store);
  Builder builder = {program};
  Node *root = program->syntax.root;
  root->scope = new_scope(arena, NULL, root);
  root->scope->program = program;
  for (Node *node = root->first; node;) {
    if (!node->scope)
      node->scope = node->parent->scope;
    node = visit(&builder, node) ? node_walk(node, root) : node_skip(node, root);
  }
  for (size_t i = 0; i < builder.reads.count; i++) {
    Node *read = builder.reads.items[i];
    Variable *variable = read->variable = scope_lookup(read->scope, program_text(program, read));
    if (variable)
      VEC_PUSH(arena, variable->reads, read);
    else
      file_under(program, &program->unbound, program_text(program, read), read);
  }
  for (size_t i = 0; i < builder.attribute_targets.count; i++)
    bind_attribute(program, builder.attribute_targets.items[i]);
  arena_free(&builder.scratch);
  program->exports = table_get(&root->scope->variables, str_from("__all__"));
  return program;
}
