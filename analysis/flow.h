// Where a value goes, through names and the project's own functions.
#ifndef ANALYSIS_FLOW_H
#define ANALYSIS_FLOW_H

#include "analysis/context.h"

// Whether a sequence comes to a place where a list does not act as a tuple does.
bool flow_needs_tuple(Context *context, const Node *sequence);
// Whether a string is only ever shown or recorded.
bool flow_is_only_shown(Context *context, const Node *string);

#endif
