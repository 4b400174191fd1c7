// Prints findings, and counts them for the summary.
#ifndef SERVER_CLI_REPORT_H
#define SERVER_CLI_REPORT_H

#include "server/cli/report_ci.h"
#include "server/cli/statistics.h"

#include <stdio.h>

typedef struct {
  const Command *command;
  FILE *stream;
  Format format;
  Language language;
  bool colour;
  size_t counts[FIX_NONE + 1];
  size_t total, files_read, files_with_findings;
  Statistics statistics;
  Sarif sarif;
} Report;

Report report_begin(const Command *command, FILE *stream);
// Leaves out the findings whose severity is off.
void report_file(Report *report, const Input *input, FindingList findings);
// Ends with the summary and returns the exit status. `fixed` is a sentence on what `fix` did, or
// NULL.
int report_end(Report *report, const char *fixed);

// What the brackets at the start of its message hold.
static inline Str finding_title(const Finding *finding) {
  return (Str){finding->message + 1, strcspn(finding->message + 1, "]")};
}

// The English ending for `count` things.
static inline const char *plural(size_t count) {
  return count == 1 ? "" : "s";
}

#endif
