// The conditions of rules, and the Python literals that they compare with.
#ifndef MAPPINGS_CONDITION_H
#define MAPPINGS_CONDITION_H

#include "base/text.h"

typedef struct {
  unsigned kind; // one KIND_ (KIND_OBJECT for one of torch's names), or 0 for no literal
  double number;
  Str text; // a string's contents, or the name
} Literal;

// Reads None, True, False, a number, or a string that has no prefix and no escape.
Literal literal_parse(Str text);
bool literal_equal(Literal a, Literal b);

typedef enum {
  CONDITION_AND,
  CONDITION_OR,
  CONDITION_NOT,
  CONDITION_KNOWN,
  CONDITION_HAS,
  CONDITION_IS,
  CONDITION_HOLDS,
  CONDITION_COMPARE,
  CONDITION_LENGTH,
  CONDITION_UNUSED,
  CONDITION_CONSUMED,
  CONDITION_TESTED,
  CONDITION_STORED,
  CONDITION_DECORATES,
  CONDITION_ANY,
  CONDITION_LITERAL,
  CONDITION_EMPTY,
  CONDITION_HAS_AXES,
  CONDITION_SLICED,
  CONDITION_ALIASED,
  CONDITION_THROUGH,
  CONDITION_DERIVED,
  CONDITION_LOCAL,
  CONDITION_IMAGINARY,
  CONDITION_HANDED_ON,
  CONDITION_KEYWORD,
  CONDITION_COMPARED,
  CONDITION_INSIDE,
  CONDITION_FOLLOWED_BY,
  CONDITION_MIXED,
  CONDITION_SEEMS_BYTES,
  CONDITION_SEEMS_INTEGERS,
  CONDITION_WINDOW,
  CONDITION_SEEMS_TENSOR,
  CONDITION_SCALAR,
  CONDITION_RANK,
  CONDITION_STRIDED,
  CONDITION_SHARED,
  CONDITION_PARTED,
  CONDITION_SUBSCRIPT,
  CONDITION_MEMBER,
  CONDITION_PICKS,
  CONDITION_CHAINED,
  CONDITION_UPDATES,
  CONDITION_REREADS,
  CONDITION_AS_TUPLE,
  CONDITION_SHOWN,
  CONDITION_SEARCHED,
  CONDITION_OVERRIDDEN,
  CONDITION_SHADOWS,
  CONDITION_STATEMENT,
  CONDITION_PURE,
  CONDITION_REENTERS,
  CONDITION_FLOAT_DTYPE,
  CONDITION_RANGE,
} ConditionKind;

// A comparison holds when the argument stands to the literal in one of its orders.
enum { ORDER_LESS = 1, ORDER_EQUAL = 2, ORDER_GREATER = 4, ORDER_UNRELATED = 8 };

typedef struct Condition {
  ConditionKind kind;
  const struct Condition *left, *right;
  const char *param;
  const char *other; // the parameter that `param` is compared with, in place of `literal`
  unsigned kinds, orders;
  Literal literal;
} Condition;

// NULL for malformed text. `text` must outlive the condition.
const Condition *condition_parse(Arena *arena, const char *text);
bool condition_mentions(const Condition *condition, const char *param);

#endif
