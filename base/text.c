#include "base/text.h"

#include <stdarg.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

int str_compare(Str a, Str b) {
  size_t shorter = a.length < b.length ? a.length : b.length;
  int order = shorter ? memcmp(a.data, b.data, shorter) : 0;
  return order ? order : (a.length > b.length) - (a.length < b.length);
}

bool str_starts_with(Str text, const char *prefix) {
  size_t length = strlen(prefix);
  return text.length >= length && str_is(str_slice(text, 0, length), prefix);
}

bool str_ends_with(Str text, const char *suffix) {
  size_t length = strlen(suffix);
  return text.length >= length &&
         str_is(str_slice(text, text.length - length, text.length), suffix);
}

bool str_contains(Str text, char byte) {
  return text.length && memchr(text.data, byte, text.length);
}

Str str_first_part(Str dotted) {
  size_t end = 0;
  while (end < dotted.length && dotted.data[end] != '.')
    end++;
  return str_slice(dotted, 0, end);
}

Str str_last_part(Str dotted) {
  size_t start = dotted.length;
  while (start && dotted.data[start - 1] != '.')
    start--;
  return str_slice(dotted, start, dotted.length);
}

static bool is_space(char byte) {
  return byte == ' ' || (byte >= '\t' && byte <= '\r');
}

Str str_trim(Str text) {
  size_t start = 0;
  size_t end = text.length;
  while (start < end && is_space(text.data[start]))
    start++;
  while (end > start && is_space(text.data[end - 1]))
    end--;
  return str_slice(text, start, end);
}

bool str_in_words(Str word, const char *words) {
  if (!words || !word.length)
    return false;
  for (const char *at = words; (at = strchr(at, word.data[0])) && *at; at++)
    if ((at == words || at[-1] == ' ') && strncmp(at, word.data, word.length) == 0 &&
        !str_contains(word, '\0') && !str_contains(word, ' ') &&
        (at[word.length] == ' ' || !at[word.length]))
      return true;
  return false;
}

char *str_copy(Arena *arena, Str text) {
  char *copy = arena_alloc(arena, text.length + 1);
  if (text.length)
    memcpy(copy, text.data, text.length);
  return copy;
}

Str str_join(Arena *arena, Str a, const char *separator, Str b) {
  Str parts[] = {a, str_from(separator), b};
  char *joined = arena_alloc(arena, a.length + parts[1].length + b.length + 1);
  size_t length = 0;
  for (size_t i = 0; i < COUNT_OF(parts); length += parts[i++].length)
    if (parts[i].length)
      memcpy(joined + length, parts[i].data, parts[i].length);
  return (Str){joined, length};
}

static size_t cells_of(uint32_t point) {
  static const struct {
    uint32_t first, last;
    size_t cells;
  } ranges[] = {
      {0x0300, 0x036F, 0},   {0x1100, 0x115F, 2}, {0x200B, 0x200F, 0}, {0x2E80, 0xA4CF, 2},
      {0xAC00, 0xD7A3, 2},   {0xF900, 0xFAFF, 2}, {0xFE00, 0xFE0F, 0}, {0xFE30, 0xFE6F, 2},
      {0xFEFF, 0xFEFF, 0},   {0xFF00, 0xFF60, 2}, {0xFFE0, 0xFFE6, 2}, {0x1F300, 0x1FAFF, 2},
      {0x20000, 0x3FFFD, 2},
  };
  for (size_t i = 0; i < COUNT_OF(ranges) && point >= ranges[i].first; i++)
    if (point <= ranges[i].last)
      return ranges[i].cells;
  return 1;
}

size_t str_display_width(Str text) {
  size_t cells = 0;
  for (size_t at = 0; at < text.length;) {
    uint32_t point = (unsigned char)text.data[at++];
    if (point >= 0xC0) {
      point &= point >= 0xF0 ? 0x07 : point >= 0xE0 ? 0x0F : 0x1F;
      while (at < text.length && (text.data[at] & 0xC0) == 0x80)
        point = point << 6 | (text.data[at++] & 0x3F);
    }
    cells += cells_of(point);
  }
  return cells;
}

// Makes room for `extra` more bytes and the NUL, and returns where they go.
static char *reserve(Buffer *buffer, size_t extra) {
  size_t needed = buffer->length + extra + 1;
  if (needed > buffer->capacity || !buffer->data) {
    buffer->capacity = needed < 64 ? 128 : needed + needed / 2;
    buffer->data = memory_resize(buffer->data, buffer->capacity);
  }
  return buffer->data + buffer->length;
}

void buffer_add(Buffer *buffer, Str text) {
  char *end = reserve(buffer, text.length);
  if (text.length)
    memcpy(end, text.data, text.length);
  end[text.length] = '\0';
  buffer->length += text.length;
}

void buffer_puts(Buffer *buffer, const char *text) {
  buffer_add(buffer, str_from(text));
}

void buffer_repeat(Buffer *buffer, char byte, size_t count) {
  char *end = reserve(buffer, count);
  memset(end, byte, count);
  end[count] = '\0';
  buffer->length += count;
}

static void add_formatted(Buffer *buffer, const char *format, va_list arguments) {
  enum { USUAL_LENGTH = 200 };
  va_list again;
  va_copy(again, arguments);
  // NOLINTBEGIN(clang-analyzer-valist.Uninitialized): both callers start the list.
  size_t length =
      (size_t)vsnprintf(reserve(buffer, USUAL_LENGTH), USUAL_LENGTH + 1, format, arguments);
  if (length > USUAL_LENGTH)
    vsnprintf(reserve(buffer, length), length + 1, format, again);
  // NOLINTEND(clang-analyzer-valist.Uninitialized)
  va_end(again);
  buffer->length += length;
}

void buffer_printf(Buffer *buffer, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  add_formatted(buffer, format, arguments);
  va_end(arguments);
}

char *str_format(Arena *arena, const char *format, ...) {
  Buffer buffer = {0};
  va_list arguments;
  va_start(arguments, format);
  add_formatted(&buffer, format, arguments);
  va_end(arguments);
  return buffer_finish(&buffer, arena);
}

void buffer_splice(Buffer *buffer, size_t start, size_t end, Str text) {
  reserve(buffer, text.length);
  memmove(buffer->data + start + text.length, buffer->data + end, buffer->length - end);
  if (text.length)
    memcpy(buffer->data + start, text.data, text.length);
  buffer->length = buffer->length - (end - start) + text.length;
  buffer->data[buffer->length] = '\0';
}

Str buffer_str(const Buffer *buffer) {
  return (Str){buffer->data ? buffer->data : "", buffer->length};
}

char *buffer_finish(Buffer *buffer, Arena *arena) {
  char *text = str_copy(arena, buffer_str(buffer));
  buffer_free(buffer);
  return text;
}

void buffer_free(Buffer *buffer) {
  free(buffer->data);
  *buffer = (Buffer){0};
}
