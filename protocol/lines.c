#include "protocol/lines.h"

#include "protocol/utf8.h"

#include <stdlib.h>

static size_t find_byte(Str text, size_t from, char byte) {
  const char *found =
      from < text.length ? memchr(text.data + from, byte, text.length - from) : NULL;
  return found ? (size_t)(found - text.data) : text.length;
}

static size_t find_lone_return(Str text, size_t from) {
  size_t at = find_byte(text, from, '\r');
  while (at + 1 < text.length && text.data[at + 1] == '\n')
    at = find_byte(text, at + 2, '\r');
  return at;
}

void lines_index(Lines *lines, Str text) {
  size_t newline = find_byte(text, 0, '\n');
  size_t lone_return = find_lone_return(text, 0);
  lines->text = text;
  lines->has_lone_return = lone_return < text.length;
  if (lines->return_is_text && newline < text.length)
    lone_return = text.length;
  lines->starts.count = 0;
  VEC_PUSH(NULL, lines->starts, 0);
  while (newline < text.length || lone_return < text.length) {
    size_t start = (newline < lone_return ? newline : lone_return) + 1;
    VEC_PUSH(NULL, lines->starts, start);
    if (newline < start)
      newline = find_byte(text, start, '\n');
    else
      lone_return = find_lone_return(text, start);
  }
}

void lines_free(Lines *lines) {
  free(lines->starts.items);
  *lines = (Lines){0};
}

size_t lines_line_at(const Lines *lines, size_t offset) {
  size_t low = 0;
  size_t high = lines->starts.count;
  while (high - low > 1) {
    size_t middle = low + (high - low) / 2;
    if (lines->starts.items[middle] <= offset)
      low = middle;
    else
      high = middle;
  }
  return low;
}

size_t lines_start(const Lines *lines, size_t line) {
  return line < lines->starts.count ? lines->starts.items[line] : lines->text.length;
}

size_t lines_end(const Lines *lines, size_t line) {
  if (line + 1 >= lines->starts.count)
    return lines->text.length;
  size_t start = lines->starts.items[line];
  size_t end = lines->starts.items[line + 1] - 1;
  return !lines->return_is_text && end > start && lines->text.data[end - 1] == '\r' ? end - 1 : end;
}

// The columns that one byte accounts for; a character's first byte carries them all.
static size_t columns_of(ColumnUnit unit, char byte) {
  if (unit == COLUMNS_UTF8)
    return 1;
  if (utf8_is_continuation(byte))
    return 0;
  return unit == COLUMNS_UTF16 && (unsigned char)byte >= 0xF0 ? 2 : 1;
}

Position lines_position(const Lines *lines, size_t offset) {
  Position position = {lines_line_at(lines, offset), 0};
  size_t start = lines->starts.items[position.line];
  position.column = str_ascii_length(str_slice(lines->text, start, offset));
  for (size_t at = start + position.column; at < offset; at++)
    position.column += columns_of(lines->unit, lines->text.data[at]);
  return position;
}

size_t lines_offset(const Lines *lines, Position position) {
  size_t start = lines_start(lines, position.line);
  size_t end = lines_end(lines, position.line);
  size_t at = start;
  for (size_t column = 0; at < end; at++) {
    column += columns_of(lines->unit, lines->text.data[at]);
    if (column > position.column)
      break;
  }
  while (at > start && at < end && utf8_is_continuation(lines->text.data[at]))
    at--;
  return at;
}
