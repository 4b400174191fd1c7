// Where a project refers to a name.
#ifndef ANALYSIS_REFERENCES_H
#define ANALYSIS_REFERENCES_H

#include "analysis/context.h"

// Adds the names and attributes that read the variable, in its own file and in others, and the
// items of other files' imports of it. False when there may be more than those.
bool references_find(Context *context, const Variable *variable, Nodes *found);
// The path of another file that takes this top-level name from the file analysed, or NULL.
const char *references_taker(Context *context, const Variable *variable);
// Whether a new top-level name would reach, by `import *`, a file where it means something else.
bool references_would_capture(Context *context, Str name, Str helper);

#endif
