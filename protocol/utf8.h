// Reading UTF-8 that may be malformed.
#ifndef PROTOCOL_UTF8_H
#define PROTOCOL_UTF8_H

#include "base/text.h"

#define UTF8_BOM "\xEF\xBB\xBF"
#define UTF8_REPLACEMENT "\xEF\xBF\xBD"

// The bytes in the character at `offset`, or 0 when no well-formed one starts there.
size_t utf8_character_length(Str text, size_t offset);

// The offset of the first malformed byte, or the text's length.
size_t utf8_valid_length(Str text);

static inline bool utf8_is_continuation(char byte) {
  return (byte & 0xC0) == 0x80;
}

static inline size_t utf8_bom_length(Str text) {
  return str_starts_with(text, UTF8_BOM) ? strlen(UTF8_BOM) : 0;
}

#endif
