// `check --statistics`: how much of a project ports by itself, and what blocks the rest.
#ifndef SERVER_CLI_STATISTICS_H
#define SERVER_CLI_STATISTICS_H

#include "analysis/analysis.h"

typedef struct {
  const char *code, *name; // a code's title, or a blocking API
  Category category;
  size_t counts[FIX_NONE + 1];
  size_t files, last_file;
} Tally;

typedef Vec(Tally *) Tallies;

// A zeroed one is ready.
typedef struct {
  Arena arena;
  size_t files, files_with_findings, files_unblocked;
  Tally uses;
  Tallies categories, blocking, others;
  Table by_key;
} Statistics;

void statistics_add_file(Statistics *statistics, FindingList findings);
// Writes them, and frees them.
void statistics_finish(Statistics *statistics, Buffer *out, bool as_json, Language language);

#endif
