#include "protocol/uri.h"

#include <ctype.h>
#include <stdlib.h>

static char *percent_decode(Arena *arena, Str text) {
  char *decoded = arena_alloc(arena, text.length + 1);
  size_t length = 0;
  for (size_t at = 0; at < text.length; at++) {
    char byte = text.data[at];
    if (byte == '%' && at + 2 < text.length && isxdigit((unsigned char)text.data[at + 1]) &&
        isxdigit((unsigned char)text.data[at + 2])) {
      byte = (char)strtol((char[]){text.data[at + 1], text.data[at + 2], '\0'}, NULL, 16);
      at += 2;
    }
    if (!byte)
      return NULL;
    decoded[length++] = byte;
  }
  return decoded;
}

const char *uri_to_path(Arena *arena, Str uri) {
  const char *prefix = str_starts_with(uri, "file://localhost/") ? "file://localhost"
                       : str_starts_with(uri, "file://")         ? "file://"
                                                                 : "file:";
  if (!str_starts_with(uri, prefix))
    return NULL;
  char *path = percent_decode(arena, str_slice(uri, strlen(prefix), uri.length));
  if (!path || path[0] != '/')
    return NULL;
  if (isalpha((unsigned char)path[1]) && path[2] == ':') {
    path[1] = (char)tolower((unsigned char)path[1]);
#ifdef _WIN32
    path++;
#endif
  }
  return path;
}

const char *uri_from_path(Arena *arena, const char *path) {
  Buffer uri = {0};
  buffer_puts(&uri, path[0] == '/' ? "file://" : "file:///");
  for (; *path; path++) {
    unsigned char byte = (unsigned char)*path;
    buffer_printf(&uri, isalnum(byte) || strchr("/-._~", byte) ? "%c" : "%%%02X", byte);
  }
  return buffer_finish(&uri, arena);
}
