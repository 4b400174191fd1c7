// The syntax tree that the engine walks: tree-sitter's named nodes, copied once, since the engine
// keeps facts on nodes and often asks for a parent, which tree-sitter must search for.
#ifndef ANALYSIS_SYNTAX_H
#define ANALYSIS_SYNTAX_H

#include "analysis/chunk_store.h"
#include "analysis/lines.h"
#include "analysis/source.h"
#include "mappings/template.h"

#include <stdint.h>

// Each kind, with the grammar's names for it.
#define NODE_KINDS(X)                                                                              \
  X(MODULE, "module")                                                                              \
  X(BLOCK, "block")                                                                                \
  X(IDENTIFIER, "identifier")                                                                      \
  X(ATTRIBUTE, "attribute")                                                                        \
  X(SUBSCRIPT, "subscript generic_type")                                                           \
  X(SLICE, "slice")                                                                                \
  X(CALL, "call")                                                                                  \
  X(ARGUMENTS, "argument_list")                                                                    \
  X(KEYWORD, "keyword_argument keyword_pattern")                                                   \
  X(STAR, "list_splat list_splat_pattern splat_pattern")                                           \
  X(DOUBLE_STAR, "dictionary_splat dictionary_splat_pattern")                                      \
  X(STRING, "string concatenated_string")                                                          \
  X(INTERPOLATION, "interpolation format_expression")                                              \
  X(NUMBER, "integer float")                                                                       \
  X(CONSTANT, "true false none")                                                                   \
  X(LIST, "list set list_pattern")                                                                 \
  X(TUPLE, "tuple tuple_pattern")                                                                  \
  X(BARE_TUPLE, "expression_list pattern_list")                                                    \
  X(DICT, "dictionary")                                                                            \
  X(COMPREHENSION, "list_comprehension set_comprehension dictionary_comprehension")                \
  X(GENERATOR, "generator_expression")                                                             \
  X(PAIR, "pair")                                                                                  \
  X(FOR_CLAUSE, "for_in_clause")                                                                   \
  X(PARENTHESES, "parenthesized_expression")                                                       \
  X(BINARY, "binary_operator union_type")                                                          \
  X(BOOLEAN, "boolean_operator")                                                                   \
  X(COMPARISON, "comparison_operator")                                                             \
  X(UNARY, "unary_operator")                                                                       \
  X(NOT, "not_operator")                                                                           \
  X(CONDITIONAL, "conditional_expression")                                                         \
  X(AWAIT, "await")                                                                                \
  X(YIELD, "yield")                                                                                \
  X(WALRUS, "named_expression")                                                                    \
  X(LAMBDA, "lambda")                                                                              \
  X(EXPRESSION_STATEMENT, "expression_statement")                                                  \
  X(ASSIGNMENT, "assignment")                                                                      \
  X(AUGMENTED, "augmented_assignment")                                                             \
  X(RETURN, "return_statement")                                                                    \
  X(DELETE, "delete_statement")                                                                    \
  X(GLOBAL, "global_statement")                                                                    \
  X(NONLOCAL, "nonlocal_statement")                                                                \
  X(IMPORT, "import_statement")                                                                    \
  X(IMPORT_FROM, "import_from_statement future_import_statement")                                  \
  X(DOTTED_NAME, "dotted_name member_type")                                                        \
  X(ALIASED_IMPORT, "aliased_import")                                                              \
  X(WILDCARD, "wildcard_import")                                                                   \
  X(IF, "if_statement elif_clause")                                                                \
  X(FOR, "for_statement")                                                                          \
  X(WHILE, "while_statement")                                                                      \
  X(TRY, "try_statement")                                                                          \
  X(EXCEPT, "except_clause")                                                                       \
  X(WITH, "with_statement")                                                                        \
  X(AS, "as_pattern")                                                                              \
  X(AS_TARGET, "as_pattern_target")                                                                \
  X(CASE_PATTERN, "case_pattern")                                                                  \
  X(CLASS_PATTERN, "class_pattern")                                                                \
  X(FUNCTION, "function_definition")                                                               \
  X(CLASS, "class_definition")                                                                     \
  X(DECORATED, "decorated_definition")                                                             \
  X(DECORATOR, "decorator")                                                                        \
  X(PARAMETERS, "parameters lambda_parameters")                                                    \
  X(PARAMETER, "typed_parameter default_parameter typed_default_parameter")                        \
  X(ANNOTATION, "type")                                                                            \
  X(TYPE_ARGUMENTS, "type_parameter")                                                              \
  X(BOUND, "constrained_type")                                                                     \
  X(OLD_STATEMENT, "print_statement exec_statement")                                               \
  X(COMMENT, "comment")                                                                            \
  X(SKIPPED, "string_start string_content string_end line_continuation")

#define NODE_ENUMERATOR(name, grammar) NODE_##name,
typedef enum { NODE_OTHER, NODE_OPERATOR, NODE_ERROR, NODE_KINDS(NODE_ENUMERATOR) } NodeKind;

typedef enum {
  FIELD_NONE,
  FIELD_NAME,
  FIELD_ALIAS,
  FIELD_VALUE,
  FIELD_TYPE,
  FIELD_LEFT,
  FIELD_RIGHT,
  FIELD_OPERATOR,
  FIELD_MEMBER,
  FIELD_BODY,
  FIELD_CONDITION,
  FIELD_PARAMETERS,
  FIELD_BASES,
  FIELD_MODULE,
} Field;

typedef struct Node {
  uint8_t kind;  // NodeKind
  uint8_t field; // Field: its part in its parent
  bool has_error : 1;
  bool has_effects : 1; // evaluating it may run arbitrary code
  bool is_stored : 1;   // it is assigned to, not read
  bool is_in_loop : 1;  // or is one
  uint32_t start, end;
  uint32_t notes; // where what was worked out about it is, or 0: see context_notes()
  struct Node *parent, *first, *next;
  struct Scope *scope;       // where its names are looked up
  struct Variable *variable; // that a read refers to
} Node;

typedef Vec(Node *) Nodes;

typedef struct {
  Str text;
  Node *root;
  Nodes comments;
  Problems problems;
} Syntax;

// `store` may be NULL.
Syntax syntax_read(Arena *arena, Source *source, ChunkStore *store);

// Mends where the grammar's tree is not Python's. Part of chunk_read().
void syntax_mend(Arena *arena, const Syntax *syntax, const Nodes *suspects);

static inline Str node_text(const Syntax *syntax, const Node *node) {
  return node ? str_slice(syntax->text, node->start, node->end) : (Str){"", 0};
}

static inline bool node_is(const Node *node, NodeKind kind) {
  return node && node->kind == kind;
}

static inline bool node_covers(const Node *outer, const Node *inner) {
  return outer->start <= inner->start && inner->end <= outer->end;
}

Node *node_child(const Node *node, Field field);
Node *node_last(const Node *node);
size_t node_child_count(const Node *node);
// The next node of `within` in source order, with or without going into `node`; NULL at the end.
Node *node_walk(const Node *node, const Node *within);
Node *node_skip(const Node *node, const Node *within);
// The expression without its parentheses, and with all of them.
Node *node_bare(const Node *node);
Node *node_wrapped(const Node *node);
Node *node_statement(const Node *node);
// The call whose callee is `node`, or NULL.
Node *node_call_of(const Node *node);
// Whether the expression's result is dropped.
bool node_is_unused(const Node *node);
// A call's first argument; a lone generator is one too.
Node *node_first_argument(const Node *call);

Precedence node_precedence(const Syntax *syntax, const Node *node);
// What may stand in the node's place without parentheses.
Precedence node_place_needs(const Syntax *syntax, const Node *node);

#endif
