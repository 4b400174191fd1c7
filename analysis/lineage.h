// Where the value of a name came from.
#ifndef ANALYSIS_LINEAGE_H
#define ANALYSIS_LINEAGE_H

#include "analysis/context.h"

// Whether one of these attributes gave the value, or what it is a slice or a loop's item of.
bool lineage_has_member(Context *context, const Node *value, const char *members);
// Whether it is a name that its own scope binds, so that assigning to it changes no other meaning.
bool lineage_is_local(const Context *context, const Node *name);

#endif
