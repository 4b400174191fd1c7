// What the project's own subclasses of torch's classes do that the target's base would not follow.
#ifndef ANALYSIS_SUBCLASS_H
#define ANALYSIS_SUBCLASS_H

#include "analysis/context.h"

// Whether a subclass in this file defines the method. Given as the start of a signature, as in
// `train(self, mode`, it is also looked for in the project's other files, by its text.
bool subclass_overrides(Context *context, Str signature);
// Whether `site` is a base of a class whose attributes the target's base would mishandle: it sets
// one that only the target has, defines one of `names`, or keeps tensors and other values in one.
bool subclass_shadows(Context *context, const Node *site, Str names);

#endif
