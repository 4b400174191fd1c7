// The part of a Source that only the engine sees.
#ifndef ANALYSIS_PARSE_H
#define ANALYSIS_PARSE_H

#include "analysis/lines.h"
#include "analysis/source.h"

#include <tree_sitter/api.h>

// Parses the text with its broken statements blanked out, at the same offsets, so that a
// half-typed line cannot disturb the rest. The tree is borrowed until the next parse.
const TSTree *source_parse(Source *source, const Problems *problems);

#endif
