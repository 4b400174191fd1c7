// Python's scopes: which assignments, definitions and imports a name may refer to.
#ifndef ANALYSIS_SCOPE_H
#define ANALYSIS_SCOPE_H

#include "analysis/syntax.h"
#include "base/table.h"

#define HELPER_MARKER "# torchport helper: "

typedef struct Binding {
  struct Variable *variable; // NULL for a star import
  Node *target;              // the name or `self.name` that is bound, or an import's item
  Node *region;              // from `from` to this node's end, the binding has certainly run
  uint32_t from;
  Str path;         // for an import, the dotted name that the variable stands for
  Str helper;       // for a helper that an earlier port wrote, its name
  bool is_relayed;  // it imports a name of torch's from another file, and `path` is torch's
  const void *type; // kept by infer_name.c: see context_recall()
  struct Use *use;  // the use of torch that is imported or assigned
} Binding;

typedef Vec(Binding *) Bindings;

typedef struct Variable {
  Str name;
  struct Scope *scope;
  Bindings bindings;
  Nodes reads;
  const void *type_tests;    // kept by infer_name.c: see context_recall()
  bool is_bound_from_inside; // by `global` or `nonlocal`, so at a time that is not known
} Variable;

typedef struct Scope {
  struct Scope *parent;
  const struct Program *program;
  Node *owner;
  Table variables;
  Table attributes;  // of a class: the Variables that its methods set on `self`
  Table named_calls; // of a class: the Nodes `"name"` in its methods' `self.f("name", value)`
  Nodes subclasses;  // of a class: those that name it as a base
  Nodes returns;
  bool yields;
} Scope;

typedef struct Program {
  Arena *arena;
  const char *path; // in the project, or NULL
  Syntax syntax;
  Bindings imports, star_imports, helpers;
  const Variable *exports; // __all__, or NULL
  Table
      unbound; // the Nodes that read a name which is never bound: a built-in, or from a star import
  Table attributes;       // the Nodes that reach a member, by its name
  Table member_names;     // of everything that the file's classes define
  Table set_from_outside; // attributes that are assigned on something other than `self`
} Program;

// `store` may be NULL.
Program *program_read(Arena *arena, Source *source, ChunkStore *store);

// The file that a node is in, which may be another than `usual`.
static inline const Program *program_of(const Program *usual, const Node *node) {
  while (node && !node->scope)
    node = node->parent;
  return node ? node->scope->program : usual;
}

static inline Str program_text(const Program *program, const Node *node) {
  return node_text(&program_of(program, node)->syntax, node);
}

// NULL for a built-in or unbound name.
Variable *scope_lookup(const Scope *scope, Str name);
// The scope that a function, lambda or class opens.
Scope *scope_inside(const Node *definition);
// The class whose method this function is, or NULL.
Node *scope_class_of_method(const Node *function);
// The class of which this variable is the `self`, or NULL.
Node *scope_class_of_self(const Program *program, const Variable *variable);
// Whether a definition has a decorator that is written as one of these words.
bool scope_is_decorated(const Program *program, const Node *definition, const char *words);
// Whether the file's __all__ lists the name.
bool program_lists_export(const Program *program, Str name);
bool scope_is_read(const Node *identifier);
// Whether the node is in a helper that an earlier port wrote.
bool program_is_helper(const Program *program, const Node *statement);

// The bindings whose value a read of a name may see. Empty for a built-in or unbound name.
Bindings scope_reaching(const Program *program, const Node *read);
// The expression that a plain `name = value` gives the target, or NULL.
Node *binding_value(const Binding *binding);

#endif
