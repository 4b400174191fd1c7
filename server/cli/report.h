// Prints findings, and counts them for the summary.
#ifndef SERVER_CLI_REPORT_H
#define SERVER_CLI_REPORT_H

#include "server/cli/command.h"

#include <stdio.h>

typedef struct {
  FILE *stream;
  Format format;
  Language language;
  bool colour;
  size_t counts[FIX_NONE + 1];
  size_t total, files_read, files_with_findings;
} Report;

Report report_begin(const Command *command, FILE *stream);
// `text` has the offsets of the analysed source.
void report_file(Report *report, const char *path, Str text, const Analysis *analysis);
// Ends with the summary and returns the exit status. `fixed` is a sentence on what `fix` did, or
// NULL.
int report_end(Report *report, const char *fixed);

// The English ending for `count` things.
static inline const char *plural(size_t count) {
  return count == 1 ? "" : "s";
}

#endif
