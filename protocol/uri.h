// File URIs. Clients spell one file in several ways, so compare paths and echo URIs.
#ifndef PROTOCOL_URI_H
#define PROTOCOL_URI_H

#include "base/text.h"

// The absolute path, or NULL for a URI that names no local file.
const char *uri_to_path(Arena *arena, Str uri);
const char *uri_from_path(Arena *arena, const char *path);

#endif
