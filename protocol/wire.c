#include "protocol/wire.h"

#include "protocol/utf8.h"

#include <ctype.h>
#include <stdlib.h>

enum { ESCAPE_LENGTH = 6, HIGH_SURROGATE = 0xD800, LOW_SURROGATE = 0xDC00 };

// The \uXXXX escape at `at`, rounded down to the first of its block of surrogates; else 0.
static long escaped_block(Str text, size_t at) {
  if (at + ESCAPE_LENGTH > text.length || text.data[at] != '\\' || text.data[at + 1] != 'u')
    return 0;
  char digits[5] = {0};
  for (size_t i = 0; i < 4; i++) {
    digits[i] = text.data[at + 2 + i];
    if (!isxdigit((unsigned char)digits[i]))
      return 0;
  }
  return strtol(digits, NULL, 16) & ~0x3FFL;
}

// Neovim sends malformed UTF-8 as it is, and VS Code escapes lone surrogates. jansson refuses both,
// and one lost edit would put every later position out of step.
static void mend(Str text, Buffer *out) {
  for (size_t at = 0; at < text.length;) {
    long block = escaped_block(text, at);
    size_t length = utf8_character_length(text, at);
    if (block == HIGH_SURROGATE && escaped_block(text, at + ESCAPE_LENGTH) == LOW_SURROGATE) {
      length = (size_t)2 * ESCAPE_LENGTH;
    } else if (block == HIGH_SURROGATE || block == LOW_SURROGATE) {
      buffer_puts(out, UTF8_REPLACEMENT);
      at += ESCAPE_LENGTH;
      continue;
    } else if (!length) {
      buffer_printf(out, "\\u%04x", WIRE_SUBSTITUTE);
      at++;
      continue;
    } else if (str_starts_with(str_slice(text, at, text.length), "\\\\")) {
      length = 2;
    }
    buffer_add(out, str_slice(text, at, at + length));
    at += length;
  }
}

json_t *wire_parse(Str text, json_error_t *error, bool *mended) {
  size_t flags = JSON_ALLOW_NUL | JSON_DECODE_ANY;
  json_t *value = json_loadb(text.data, text.length, flags, error);
  *mended = !value;
  if (value)
    return value;
  Buffer copy = {0};
  mend(text, &copy);
  value = json_loadb(buffer_str(&copy).data, copy.length, flags, error);
  buffer_free(&copy);
  return value;
}

json_t *wire_get(json_t *value, const char *path) {
  while (value && *path) {
    size_t length = strcspn(path, ".");
    value = json_object_getn(value, path, length);
    path += length + (path[length] == '.');
  }
  return value;
}

Str wire_str(const json_t *value) {
  return (Str){json_string_value(value), json_string_length(value)};
}

bool wire_list_has(const json_t *list, const char *item) {
  for (size_t i = 0; i < json_array_size(list); i++)
    if (str_is(wire_str(json_array_get(list, i)), item))
      return true;
  return false;
}

static bool needs_care(char byte) {
  return ((signed char)byte < ' ') | (byte == '"') | (byte == '\\');
}

// Compilers test a whole block in one step, as its loop has no exit.
static size_t skip_plain(Str text, size_t at) {
  enum { BLOCK = 16 };
  for (; at + BLOCK <= text.length; at += BLOCK) {
    unsigned char found = 0;
    for (size_t i = 0; i < BLOCK; i++)
      found |= needs_care(text.data[at + i]);
    if (found)
      break;
  }
  while (at < text.length && !needs_care(text.data[at]))
    at++;
  return at;
}

void wire_put_str(Buffer *out, Str text) {
  buffer_puts(out, "\"");
  size_t written = 0;
  for (size_t at = 0; (at = skip_plain(text, at)) < text.length;) {
    unsigned char byte = (unsigned char)text.data[at];
    size_t character = byte >= 0x80 ? utf8_character_length(text, at) : 0;
    if (character) {
      at += character;
      continue;
    }
    buffer_add(out, str_slice(text, written, at));
    if (byte >= 0x80)
      buffer_puts(out, UTF8_REPLACEMENT);
    else if (byte >= ' ' || byte == '\n')
      buffer_add(out, (Str){(char[]){'\\', (char)(byte == '\n' ? 'n' : byte)}, 2});
    else
      buffer_printf(out, "\\u%04x", byte);
    written = ++at;
  }
  buffer_add(out, str_slice(text, written, text.length));
  buffer_puts(out, "\"");
}

void wire_put_string(Buffer *out, const char *text) {
  if (text)
    wire_put_str(out, str_from(text));
  else
    buffer_puts(out, "null");
}

static int add_dumped(const char *text, size_t length, void *out) {
  buffer_add(out, (Str){text, length});
  return 0;
}

void wire_put_value(Buffer *out, const json_t *value) {
  json_dump_callback(value ? value : json_null(), add_dumped, out, JSON_COMPACT | JSON_ENCODE_ANY);
}

void wire_put_size(Buffer *out, size_t number) {
  char digits[3 * sizeof number];
  size_t start = sizeof digits;
  do {
    digits[--start] = (char)('0' + number % 10);
    number /= 10;
  } while (number);
  buffer_add(out, (Str){digits + start, sizeof digits - start});
}

void wire_put_separator(Buffer *out) {
  if (!str_ends_with(buffer_str(out), "["))
    buffer_puts(out, ",");
}
