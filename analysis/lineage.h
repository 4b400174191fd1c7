// Where a value came from, and where it goes.
#ifndef ANALYSIS_LINEAGE_H
#define ANALYSIS_LINEAGE_H

#include "analysis/context.h"

// Whether one of these attributes gave the value, or what it is a slice or a loop's item of.
// A method is listed as `name()`.
bool lineage_has_member(Context *context, const Node *value, const char *members);
// Whether it is a name that its own scope binds, so that assigning to it changes no other meaning.
bool lineage_is_local(const Context *context, const Node *name);
// Whether it is the only argument of a callee that is held as a value, and so may be any class.
bool lineage_is_handed_on(Context *context, const Node *value);
// Whether it is arithmetic on Python numbers, one of which is written as `2j` is.
bool lineage_is_imaginary(Context *context, const Node *value);

#endif
