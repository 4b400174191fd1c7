// The output of `fix --diff`.
#ifndef SERVER_CLI_PATCH_H
#define SERVER_CLI_PATCH_H

#include "base/text.h"

// Prints hunks on stdout under a header for `path`, which is relative.
void patch_print(const char *path, bool is_new, Str hunks);

#endif
