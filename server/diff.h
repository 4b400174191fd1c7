// Unified diffs, as `patch -p1` and `git apply` read them.
#ifndef SERVER_DIFF_H
#define SERVER_DIFF_H

#include "analysis/analysis.h"

// `path` is relative.
void diff_put_header(Buffer *out, const char *path, bool is_new);
// The hunks come from the edits themselves, so nothing has to be compared.
void diff_put_hunks(Buffer *out, Str text, const Port *port);

#endif
