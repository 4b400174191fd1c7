#include "analysis/word_filter.h"

#include "mappings/lexer.h"

#include <limits.h>

// A bit for each hash of a name. Code has a new name every 50 bytes or so, which sets 1 bit in 25.
enum { TEXT_BYTES_PER_BIT = 2 };

struct WordFilter {
  size_t mask;
  unsigned char bits[];
};

WordFilter *word_filter_new(Str text) {
  size_t bit_count = CHAR_BIT;
  while (bit_count < text.length / TEXT_BYTES_PER_BIT)
    bit_count *= 2;
  WordFilter *filter = memory_new(sizeof *filter + bit_count / CHAR_BIT);
  filter->mask = bit_count - 1;
  for (size_t at = 0; at < text.length; at++) {
    size_t start = at;
    while (at < text.length && is_name_byte(text.data[at]))
      at++;
    if (at == start)
      continue;
    size_t bit = str_hash(str_slice(text, start, at)) & filter->mask;
    filter->bits[bit / CHAR_BIT] |= (unsigned char)(1U << bit % CHAR_BIT);
  }
  return filter;
}

bool word_filter_may_hold(const WordFilter *filter, Str name) {
  size_t bit = str_hash(name) & filter->mask;
  return filter->bits[bit / CHAR_BIT] >> bit % CHAR_BIT & 1;
}
