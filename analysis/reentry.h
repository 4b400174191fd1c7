// Whether a decorated function can start again before it has ended.
#ifndef ANALYSIS_REENTRY_H
#define ANALYSIS_REENTRY_H

#include "analysis/context.h"

// False for a plain function whose name occurs neither in it nor in the functions that it names.
bool reentry_is_possible(Context *context, const Node *decorator);

#endif
