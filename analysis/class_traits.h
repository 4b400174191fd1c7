// What the user's subclasses of torch's classes do that a rule may need to know.
#ifndef ANALYSIS_CLASS_TRAITS_H
#define ANALYSIS_CLASS_TRAITS_H

#include "analysis/context.h"

// Whether some subclass in the project defines a method with one of these space-separated names.
bool class_overrides_any(Context *context, Str names);
// Whether the target's class has a member of this name that torch's class `base` lacks.
bool class_member_clashes(Context *context, const Api *base, Str member);
// Whether `base` is a base of a class whose attributes the target's class would not keep apart.
bool class_shadows(Context *context, const Node *base);

#endif
