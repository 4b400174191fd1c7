// What the libFuzzer targets share.
#ifndef TESTS_FUZZ_FUZZ_H
#define TESTS_FUZZ_FUZZ_H

#include "base/text.h"

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static inline void require(bool holds, const char *promise) {
  if (holds)
    return;
  fprintf(stderr, "broken promise: %s\n", promise);
  abort();
}

// Takes what comes before the first `separator`, or else all, off the text.
static inline Str take_until(Str *text, char separator) {
  const char *found = text->length ? memchr(text->data, separator, text->length) : NULL;
  Str taken = str_slice(*text, 0, found ? (size_t)(found - text->data) : text->length);
  *text = str_slice(*text, taken.length + (found != NULL), text->length);
  return taken;
}

#endif
