// Python signatures, and the small vocabulary of types that they use.
#ifndef MAPPINGS_SIGNATURE_H
#define MAPPINGS_SIGNATURE_H

#include "base/text.h"

enum {
  KIND_TENSOR = 1 << 0,
  KIND_INT = 1 << 1,
  KIND_FLOAT = 1 << 2,
  KIND_BOOL = 1 << 3,
  KIND_STR = 1 << 4,
  KIND_NONE = 1 << 5,
  KIND_LIST = 1 << 6, // any sequence or iterator
  KIND_DICT = 1 << 7,
  KIND_DTYPE = 1 << 8,
  KIND_DEVICE = 1 << 9,
  KIND_OBJECT = 1 << 10,  // an instance of one of torch's other classes, or of the user's
  KIND_FOREIGN = 1 << 11, // a value from a library that knows no tensors
  KIND_NUMBER = KIND_INT | KIND_FLOAT | KIND_BOOL,
  KIND_ANY = (1 << 12) - 1,
};

// The kinds that a word such as "int" or "tensor" stands for, or 0.
unsigned kinds_named(Str word);

typedef struct TypeSpec {
  unsigned kinds;
  const char *class_name;      // for KIND_OBJECT, or NULL
  const struct TypeSpec *item; // for KIND_LIST, or NULL
  unsigned usual;              // the kind that is listed first
} TypeSpec;

// Empty text means any type.
TypeSpec type_spec_parse(Arena *arena, Str text);

typedef enum { PARAM_PLAIN, PARAM_KEYWORD_ONLY, PARAM_STAR, PARAM_DOUBLE_STAR } ParamKind;

typedef struct {
  const char *name;
  ParamKind kind;
  TypeSpec type;
  const char *default_text; // NULL when it is required, "..." when the default is no literal
} Param;

typedef struct {
  Vec(Param) params;
  TypeSpec result;
  const char *shown; // the parameter list without its types
} Signature;

Signature signature_parse(Arena *arena, const char *text);
const Param *signature_param(const Signature *signature, Str name);

#endif
