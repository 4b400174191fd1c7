#include "analysis/census.h"

#include "analysis/analysis_state.h"

bool analysis_is_import(const Analysis *analysis, const Finding *finding) {
  const Use *use = analysis_use_of(analysis, finding);
  return use && use->kind == USE_IMPORT;
}
