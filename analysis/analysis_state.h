// What an Analysis holds, for the files that answer questions about one.
#ifndef ANALYSIS_ANALYSIS_STATE_H
#define ANALYSIS_ANALYSIS_STATE_H

#include "analysis/ignore.h"
#include "analysis/use.h"

struct Analysis {
  Arena arena;
  Context context;
  ParsedHelpers parsed;
  Ignores ignores;
  Uses uses;
  Vec(Finding *) findings;
  const Finding *syntax_error;
};

// The use that a finding is about, or NULL.
Use *analysis_use_of(const Analysis *analysis, const Finding *finding);
// The file's first torch import, or NULL.
Use *analysis_first_import(const Analysis *analysis);

#endif
