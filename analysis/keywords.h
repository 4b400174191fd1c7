// Which keywords `**options` passes.
#ifndef ANALYSIS_KEYWORDS_H
#define ANALYSIS_KEYWORDS_H

#include "analysis/context.h"

typedef Vec(Str) Keys;

// Every key that the dict may have; none when the code does not show them all.
Keys keywords_of(Context *context, const Node *options);

#endif
