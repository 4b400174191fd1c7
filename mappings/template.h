// A Python expression with holes, as rules write it: "paddle.assign($call, $out)".
#ifndef MAPPINGS_TEMPLATE_H
#define MAPPINGS_TEMPLATE_H

#include "base/text.h"

// How tightly a Python expression binds.
typedef enum {
  PRECEDENCE_TUPLE, // also yield and :=
  PRECEDENCE_CONDITIONAL,
  PRECEDENCE_OR,
  PRECEDENCE_AND,
  PRECEDENCE_NOT,
  PRECEDENCE_COMPARISON,
  PRECEDENCE_BIT_OR,
  PRECEDENCE_BIT_XOR,
  PRECEDENCE_BIT_AND,
  PRECEDENCE_SHIFT,
  PRECEDENCE_SUM,
  PRECEDENCE_PRODUCT,
  PRECEDENCE_UNARY,
  PRECEDENCE_POWER,
  PRECEDENCE_NUMBER, // `1.abs()` does not parse
  PRECEDENCE_PRIMARY,
} Precedence;

// PRECEDENCE_PRIMARY for a word that is no binary operator.
Precedence operator_precedence(Str word);

typedef enum {
  TOKEN_TEXT,
  TOKEN_STRING, // the text between the quotes
  TOKEN_HOLE,   // $name
  TOKEN_NAME,   // a dotted name whose root needs importing, or @helper
} TokenKind;

typedef struct {
  TokenKind kind;
  Str text;
  Precedence needs; // for a hole: what fits it without parentheses
  bool bracketed;   // for a hole: it is inside brackets, where a line may break
} Token;

typedef struct {
  Vec(Token) tokens;
  Precedence precedence;
  const char *text;
} Template;

// `text` must outlive the template.
const Template *template_parse(Arena *arena, const char *text);
bool template_uses(const Template *template, const char *hole);

#endif
