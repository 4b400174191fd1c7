// Splits the Python-like text of templates and conditions into words.
#ifndef MAPPINGS_LEXER_H
#define MAPPINGS_LEXER_H

#include "base/text.h"

// Whether a byte can be part of a Python name.
static inline bool is_name_byte(char byte) {
  return (byte >= 'a' && byte <= 'z') || (byte >= 'A' && byte <= 'Z') ||
         (byte >= '0' && byte <= '9') || byte == '_' || (byte & 0x80);
}

// Takes the next word from `rest`: a dotted name, $name, @name, a number, a quoted string or an
// operator. Spaces before it are skipped. Empty at the end.
Str lexer_next(Str *rest);

static inline Str lexer_peek(Str rest) {
  return lexer_next(&rest);
}

#endif
