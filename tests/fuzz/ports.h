// What must hold of the findings and ports of any text.
#ifndef TESTS_FUZZ_PORTS_H
#define TESTS_FUZZ_PORTS_H

#include "analysis/analysis.h"

// Applies the port of `text` to `source`, having checked its edits. Frees the analysis.
void apply_checked(Source *source, Analysis *analysis, Port port);

// Asks for all that an editor shows of each finding.
void check_findings(Analysis *analysis, Str text);

#endif
