#include "protocol/framing.h"

#include <ctype.h>
#include <stdint.h>
#include <stdio.h>

enum { HEADER_SIZE_LIMIT = 8 * 1024 };

void framer_feed(Framer *framer, Str bytes) {
  if (framer->consumed)
    buffer_splice(&framer->input, 0, framer->consumed, (Str){0});
  framer->consumed = 0;
  buffer_add(&framer->input, bytes);
}

// The length of the header with the blank line that ends it, or 0 while that has not come.
static size_t header_length(Str text) {
  for (size_t at = 1; at < text.length; at++) {
    size_t before = at - 1 - (at > 1 && text.data[at - 1] == '\r');
    if (text.data[at] == '\n' && text.data[before] == '\n')
      return at + 1;
  }
  return 0;
}

static bool has_name_at(Str header, size_t at, Str name) {
  for (size_t i = 0; i < name.length; i++)
    if (at + i >= header.length || tolower((unsigned char)header.data[at + i]) != name.data[i])
      return false;
  return !at || header.data[at - 1] != '-';
}

// The name need not start a line: after a broken frame, the rest of its body comes first.
static bool content_length(Str header, size_t *length) {
  Str name = str_from("content-length:");
  size_t at = header.length;
  while (at && !has_name_at(header, at - 1, name))
    at--;
  if (!at)
    return false;
  const char *value = header.data + at - 1 + name.length;
  Str digits = str_trim((Str){value, strcspn(value, "\n")});
  *length = 0;
  for (size_t i = 0; i < digits.length; i++) {
    if (!isdigit((unsigned char)digits.data[i]) || *length > UINT32_MAX / 10 - 1)
      return false;
    *length = *length * 10 + (size_t)(digits.data[i] - '0');
  }
  return digits.length > 0;
}

FrameStatus framer_next(Framer *framer, Str *body) {
  size_t available = framer->input.length - framer->consumed;
  size_t skipped = framer->to_skip < available ? framer->to_skip : available;
  framer->to_skip -= skipped;
  framer->consumed += skipped;
  Str rest = str_slice(buffer_str(&framer->input), framer->consumed, framer->input.length);
  size_t header = header_length(rest);
  if (!header) {
    if (rest.length > HEADER_SIZE_LIMIT)
      framer->consumed += rest.length - HEADER_SIZE_LIMIT;
    return FRAME_INCOMPLETE;
  }
  size_t length;
  if (!content_length(str_slice(rest, 0, header), &length)) {
    framer->consumed += header;
    return FRAME_NO_LENGTH;
  }
  if (length > FRAME_SIZE_LIMIT) {
    framer->consumed += header;
    framer->to_skip = length;
    return FRAME_TOO_LARGE;
  }
  if (rest.length - header < length)
    return FRAME_INCOMPLETE;
  *body = str_slice(rest, header, header + length);
  framer->consumed += header + length;
  return FRAME_BODY;
}

void framer_free(Framer *framer) {
  buffer_free(&framer->input);
}

void frame_close(Buffer *out, size_t start) {
  char header[64];
  snprintf(header, sizeof header, "Content-Length: %zu\r\n\r\n", out->length - start);
  buffer_splice(out, start, start, str_from(header));
}
