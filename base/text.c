#include "base/text.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

int str_compare(Str a, Str b) {
  size_t shorter = a.length < b.length ? a.length : b.length;
  int order = shorter ? memcmp(a.data, b.data, shorter) : 0;
  return order ? order : (a.length > b.length) - (a.length < b.length);
}

int str_order(const void *a, const void *b) {
  return strcmp(*(const char *const *)a, *(const char *const *)b);
}

size_t str_find(Str text, Str part, size_t from) {
  for (; from + part.length <= text.length && from < text.length; from++) {
    const char *at = memchr(text.data + from, part.data[0], text.length - part.length - from + 1);
    if (!at)
      break;
    from = (size_t)(at - text.data);
    if (at[part.length - 1] == part.data[part.length - 1] && !memcmp(at, part.data, part.length))
      return from;
  }
  return text.length;
}

static uint64_t mixed(uint64_t hash, uint64_t word) {
  hash = (hash ^ word) * 0x9E3779B97F4A7C15U;
  return hash ^ hash >> 32;
}

// Four bytes, and eight, as one number, which compilers read in one step.
static uint64_t half_word_at(const char *text) {
  const unsigned char *bytes = (const unsigned char *)text;
  return (uint32_t)bytes[0] | (uint32_t)bytes[1] << 8 | (uint32_t)bytes[2] << 16 |
         (uint32_t)bytes[3] << 24;
}

static uint64_t word_at(const char *text) {
  return half_word_at(text) | half_word_at(text + 4) << 32;
}

// The reads overlap, so that no length needs a loop over bytes.
uint32_t str_hash(Str text) {
  const char *at = text.data;
  size_t left = text.length;
  uint64_t hash = left;
  uint64_t last = 0;
  if (left > 8) {
    last = word_at(at + left - 8);
    // The inner steps do not wait for the hash so far.
    for (; left > 24; left -= 24, at += 24)
      hash = mixed(hash, mixed(mixed(mixed(0, word_at(at)), word_at(at + 8)), word_at(at + 16)));
    for (; left > 8; left -= 8, at += 8)
      hash = mixed(hash, word_at(at));
  } else if (left >= 4) {
    last = half_word_at(at) << 32 | half_word_at(at + left - 4);
  } else if (left) {
    last = (uint8_t)at[0] << 16 | (uint8_t)at[left / 2] << 8 | (uint8_t)at[left - 1];
  }
  return (uint32_t)(mixed(mixed(hash, last), 0));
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
  char *copy = arena_reserve(arena, text.length + 1);
  if (text.length)
    memcpy(copy, text.data, text.length);
  copy[text.length] = '\0';
  return copy;
}

const char *str_keep(Arena *arena, const char *text) {
  return text ? str_copy(arena, str_from(text)) : NULL;
}

Str str_join(Arena *arena, Str a, const char *separator, Str b) {
  Str parts[] = {a, str_from(separator), b};
  char *joined = arena_reserve(arena, a.length + parts[1].length + b.length + 1);
  size_t length = 0;
  for (size_t i = 0; i < COUNT_OF(parts); length += parts[i++].length)
    if (parts[i].length)
      memcpy(joined + length, parts[i].data, parts[i].length);
  joined[length] = '\0';
  return (Str){joined, length};
}

size_t str_ascii_length(Str text) {
  size_t at = 0;
  while (at + sizeof(uint64_t) <= text.length && !(word_at(text.data + at) & 0x8080808080808080U))
    at += sizeof(uint64_t);
  while (at < text.length && !(text.data[at] & 0x80))
    at++;
  return at;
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

void buffer_grow(Buffer *buffer, size_t extra) {
  size_t needed = buffer->length + extra + 1;
  buffer->capacity = needed < 64 ? 256 : needed + needed / 2;
  buffer->data = memory_resize(buffer->data, buffer->capacity);
}

void buffer_repeat(Buffer *buffer, char byte, size_t count) {
  char *end = buffer_reserve(buffer, count);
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
      (size_t)vsnprintf(buffer_reserve(buffer, USUAL_LENGTH), USUAL_LENGTH + 1, format, arguments);
  if (length > USUAL_LENGTH)
    vsnprintf(buffer_reserve(buffer, length), length + 1, format, again);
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
  buffer_reserve(buffer, text.length);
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
