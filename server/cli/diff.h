// Unified diffs, as `patch -p1` and `git apply` read them.
#ifndef SERVER_CLI_DIFF_H
#define SERVER_CLI_DIFF_H

#include "analysis/analysis.h"

// The hunks come from the edits themselves, so nothing has to be compared.
void diff_put_hunks(Buffer *out, Str text, const Port *port);

// Prints hunks on stdout under a header for `path`, which is relative.
void diff_print(const char *path, bool is_new, Str hunks);

#endif
