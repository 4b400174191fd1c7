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
  Str path;                // for an import, the dotted name that the variable stands for
  Str helper;              // for a helper that an earlier port wrote, its name
  const struct Type *type; // kept by infer_name.c
  struct Use *use;         // the use of torch that is imported or assigned
} Binding;

typedef Vec(Binding *) Bindings;

typedef struct Variable {
  Str name;
  struct Scope *scope;
  Bindings bindings;
  Nodes reads;
  enum { TESTS_UNSEEN, TESTS_NONE, TESTS_FOUND } type_tests; // kept by infer_name.c
  bool is_bound_from_inside; // by `global` or `nonlocal`, so at a time that is not known
} Variable;

typedef struct Scope {
  struct Scope *parent;
  Node *owner;
  Table variables;
  Table attributes; // of a class: the Variables that its methods set on `self`
  Nodes subclasses; // of a class: those that name it as a base
  Nodes returns;
  bool yields;
} Scope;

typedef struct {
  Arena *arena;
  Syntax syntax;
  Bindings imports, star_imports, helpers;
  Table unbound;          // names that are read and never bound: built-ins, or from a star import
  Table member_names;     // of everything that the file's classes define
  Table set_from_outside; // attributes that are assigned on something other than `self`
} Program;

Program *program_read(Arena *arena, Source *source);

static inline Str program_text(const Program *program, const Node *node) {
  return node_text(&program->syntax, node);
}

// NULL for a built-in or unbound name.
Variable *scope_lookup(const Scope *scope, Str name);
// The scope that a function, lambda or class opens.
Scope *scope_inside(const Node *definition);
// The class whose method this function is, or NULL.
Node *scope_class_of_method(const Node *function);
// The class of which this variable is the `self`, or NULL.
Node *scope_class_of_self(const Program *program, const Variable *variable);
bool scope_is_read(const Node *identifier);
// Whether the node is in a helper that an earlier port wrote.
bool program_is_helper(const Program *program, const Node *statement);

// The bindings whose value a read of a name may see. Empty for a built-in or unbound name.
Bindings scope_reaching(const Program *program, const Node *read);
// The expression that a plain `name = value` gives the target, or NULL.
Node *binding_value(const Binding *binding);

#endif
