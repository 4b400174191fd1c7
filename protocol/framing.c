#include "protocol/framing.h"

#include <ctype.h>
#include <stdint.h>
#include <stdio.h>

enum { HEADER_SIZE_LIMIT = 8 * 1024, END_SIZE = 4 * 1024 };

#define LENGTH_NAME "content-length:"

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

// Where the header's last Content-Length starts, or its length if it has none. The name need not
// start a line: after a broken frame, the rest of its body comes first.
static size_t find_length(Str header) {
  for (size_t at = header.length; at--;)
    if (has_name_at(header, at, str_from(LENGTH_NAME)))
      return at;
  return header.length;
}

static bool read_length(const char *value, size_t *length) {
  Str digits = str_trim((Str){value, strcspn(value, "\n")});
  *length = 0;
  for (size_t i = 0; i < digits.length; i++) {
    if (!isdigit((unsigned char)digits.data[i]) || *length > UINT32_MAX / 10 - 1)
      return false;
    *length = *length * 10 + (size_t)(digits.data[i] - '0');
  }
  return digits.length > 0;
}

static Str unread(const Framer *framer) {
  return str_slice(buffer_str(&framer->input), framer->consumed, framer->input.length);
}

// A message's method and document are named near one of its ends.
static void skip(Framer *framer, size_t count) {
  Buffer *ends = &framer->ends;
  buffer_add(ends, str_slice(unread(framer), 0, count));
  if (ends->length > (size_t)2 * END_SIZE)
    buffer_splice(ends, END_SIZE, ends->length - END_SIZE, (Str){0});
  framer->consumed += count;
}

static FrameStatus give_ends(Framer *framer, Str *body) {
  *body = buffer_str(&framer->ends);
  framer->gave_ends = true;
  return FRAME_SKIPPED;
}

FrameStatus framer_next(Framer *framer, Str *body) {
  if (framer->gave_ends)
    buffer_free(&framer->ends);
  framer->gave_ends = false;
  if (framer->to_skip) {
    size_t count =
        framer->to_skip < unread(framer).length ? framer->to_skip : unread(framer).length;
    skip(framer, count);
    framer->to_skip -= count;
    return framer->to_skip ? FRAME_INCOMPLETE : give_ends(framer, body);
  }
  Str rest = unread(framer);
  size_t header = header_length(rest);
  if (!header) {
    if (rest.length > HEADER_SIZE_LIMIT)
      skip(framer, rest.length - HEADER_SIZE_LIMIT);
    return FRAME_INCOMPLETE;
  }
  size_t name = find_length(str_slice(rest, 0, header));
  size_t length;
  if (name == header || header - name > HEADER_SIZE_LIMIT ||
      !read_length(rest.data + name + strlen(LENGTH_NAME), &length)) {
    skip(framer, header);
    return FRAME_NO_LENGTH;
  }
  skip(framer, name);
  if (framer->ends.length)
    return give_ends(framer, body);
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
  buffer_free(&framer->ends);
}

void frame_close(Buffer *out, size_t start) {
  char header[64];
  snprintf(header, sizeof header, "Content-Length: %zu\r\n\r\n", out->length - start);
  buffer_splice(out, start, start, str_from(header));
}
