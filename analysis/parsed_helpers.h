// The helper files and the helper module, read no further than a port needs.
#ifndef ANALYSIS_PARSED_HELPERS_H
#define ANALYSIS_PARSED_HELPERS_H

#include "analysis/analysis.h"
#include "analysis/scope.h"

// One helper of an embedded file, with the file's imports and the names of its other helpers.
const Program *parsed_helper(ParsedHelpers *parsed, const char *file, Str helper);

// A text that binds and reads the same top-level names as the helper module's. It is borrowed until
// the next call.
Source *parsed_module(ParsedHelpers *parsed, Str text);
// Says what stands for an addition to the text that parsed_module() was last given.
void parsed_module_extend(ParsedHelpers *parsed, Str addition, Str stand_in);

#endif
