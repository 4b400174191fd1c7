#include "mappings/lexer.h"

#include <ctype.h>

static size_t word_length(Str text) {
  char first = text.data[0];
  size_t at = 1;
  if (first == '\'') {
    while (at < text.length && text.data[at++] != '\'')
      continue;
    return at;
  }
  bool sigil = first == '$' || first == '@';
  if (!sigil && !is_name_byte(first))
    return text.length > 1 && str_in_words(str_slice(text, 0, 2), "** // << >> <= >= == !=") ? 2
                                                                                             : 1;
  bool number = isdigit((unsigned char)first);
  while (at < text.length &&
         (is_name_byte(text.data[at]) || (first != '$' && text.data[at] == '.') ||
          (number && text.data[at] == '-' && text.data[at - 1] == 'e')))
    at++;
  return at;
}

Str lexer_next(Str *rest) {
  Str text = str_trim(*rest);
  size_t length = text.length ? word_length(text) : 0;
  *rest = str_slice(text, length, text.length);
  return str_slice(text, 0, length);
}
