// Tidies the conditions around calls that are ported to True or False.
#ifndef ANALYSIS_FOLDING_H
#define ANALYSIS_FOLDING_H

#include "analysis/use.h"

// Widens such plans, so that `a and not False` is written `a`.
void folding_apply(Context *context, const Uses *uses);

#endif
