// Patterns for paths, as in .gitignore.
#ifndef SERVER_PATH_PATTERN_H
#define SERVER_PATH_PATTERN_H

#include "base/text.h"

// Whether the pattern matches a relative path, or a folder that it lies in. One with no slash but
// a last matches at any depth. `*`, `?` and `[a-z]` stay within a name, and `**` spans folders.
bool path_matches(Arena *arena, Str pattern, const char *relative);

#endif
