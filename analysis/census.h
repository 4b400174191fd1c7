// Tells the work of a port from the findings that only follow from it.
#ifndef ANALYSIS_CENSUS_H
#define ANALYSIS_CENSUS_H

#include "analysis/analysis.h"

// Whether it is about an import of torch, which is blocked whenever one of its uses is.
bool analysis_is_import(const Analysis *analysis, const Finding *finding);

#endif
