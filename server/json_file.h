// A file of settings or rules.
#ifndef SERVER_JSON_FILE_H
#define SERVER_JSON_FILE_H

#include "server/files.h"

#include <jansson.h>

// Reads a file that holds one object, with jansson's `flags`. Returns NULL, or why it cannot.
const char *json_file_read(Arena *arena, const char *path, size_t flags, Language language,
                           json_t **object);

#endif
