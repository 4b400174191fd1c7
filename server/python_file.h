// A Python file on disk, as UTF-8 text.
#ifndef SERVER_PYTHON_FILE_H
#define SERVER_PYTHON_FILE_H

#include "base/language.h"
#include "base/text.h"

typedef struct {
  Str bytes;
  Str text;             // with the BOM, if the file has one
  const char *encoding; // from the coding line; NULL for UTF-8
} PythonFile;

// Returns NULL, or why the file cannot be read or why Python would refuse it.
const char *python_file_read(Arena *arena, const char *path, Language language, PythonFile *file);

// Whether Python would read `text` in the file's encoding too.
bool python_file_declares_same(Arena *arena, const PythonFile *file, Str text);

// Converts `text` to the file's encoding. False when that encoding cannot hold it.
bool python_file_encode(Arena *arena, const PythonFile *file, Str text, Str *bytes);

#endif
