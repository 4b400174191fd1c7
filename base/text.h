// Borrowed strings and a string builder.
#ifndef BASE_TEXT_H
#define BASE_TEXT_H

#include "base/memory.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#ifdef __GNUC__
#define PRINTF_LIKE(at) __attribute__((format(printf, (at), (at) + 1)))
#else
#define PRINTF_LIKE(at)
#endif

// Borrowed bytes, which may hold NULs and need not end in one.
typedef struct {
  const char *data;
  size_t length;
} Str;

// For "%.*s".
#define STR_ARG(text) (int)(text).length, (text).data ? (text).data : ""

static inline Str str_from(const char *text) {
  return (Str){text, text ? strlen(text) : 0};
}

static inline Str str_slice(Str text, size_t start, size_t end) {
  return text.data ? (Str){text.data + start, end - start} : (Str){"", 0};
}

static inline bool str_equal(Str a, Str b) {
  return a.length == b.length && (!a.data || !b.data || memcmp(a.data, b.data, a.length) == 0);
}

static inline bool str_is(Str a, const char *b) {
  return str_equal(a, str_from(b));
}

static inline bool str_starts_with(Str text, const char *prefix) {
  size_t length = strlen(prefix);
  return text.length >= length && str_is(str_slice(text, 0, length), prefix);
}

static inline bool str_ends_with(Str text, const char *suffix) {
  size_t length = strlen(suffix);
  return text.length >= length &&
         str_is(str_slice(text, text.length - length, text.length), suffix);
}

// In byte order, as strcmp().
int str_compare(Str a, Str b);
// The same for qsort(), whose items are or start with a `const char *`.
int str_order(const void *a, const void *b);
// Where `part`, which is not empty, is next found; `text.length` when it is not.
size_t str_find(Str text, Str part, size_t from);
uint32_t str_hash(Str text);
bool str_contains(Str text, char byte);
// The text before the first dot, and after the last.
Str str_first_part(Str dotted);
Str str_last_part(Str dotted);
Str str_trim(Str text);
// Whether `word` is one of the space-separated `words`.
bool str_in_words(Str word, const char *words);
// A NUL-terminated copy.
char *str_copy(Arena *arena, Str text);
// A copy of a C string, or NULL for NULL.
const char *str_keep(Arena *arena, const char *text);
Str str_join(Arena *arena, Str a, const char *separator, Str b);
char *str_format(Arena *arena, const char *format, ...) PRINTF_LIKE(2);

// How many bytes come before the first that is not ASCII.
size_t str_ascii_length(Str text);
// Terminal cells that UTF-8 text takes: two for CJK and emoji, none for combining marks.
size_t str_display_width(Str text);

// Heap text that is NUL-terminated once anything was added. A zeroed Buffer is empty and ready.
typedef struct {
  char *data;
  size_t length, capacity;
} Buffer;

// What buffer_reserve() does once the buffer is full.
void buffer_grow(Buffer *buffer, size_t extra);

// Makes room for `extra` more bytes and the NUL, and returns where they go.
static inline char *buffer_reserve(Buffer *buffer, size_t extra) {
  if (buffer->length + extra >= buffer->capacity || !buffer->data)
    buffer_grow(buffer, extra);
  return buffer->data + buffer->length;
}

static inline void buffer_add(Buffer *buffer, Str text) {
  char *end = buffer_reserve(buffer, text.length);
  if (text.length)
    memcpy(end, text.data, text.length);
  end[text.length] = '\0';
  buffer->length += text.length;
}

static inline void buffer_puts(Buffer *buffer, const char *text) {
  buffer_add(buffer, str_from(text));
}

void buffer_repeat(Buffer *buffer, char byte, size_t count);
void buffer_printf(Buffer *buffer, const char *format, ...) PRINTF_LIKE(2);
// Replaces bytes [start, end). `text` must not point into the buffer.
void buffer_splice(Buffer *buffer, size_t start, size_t end, Str text);
Str buffer_str(const Buffer *buffer);
// Moves the text into the arena and frees the buffer.
char *buffer_finish(Buffer *buffer, Arena *arena);
void buffer_free(Buffer *buffer);

#endif
