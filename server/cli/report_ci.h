// Findings as GitHub's workflow commands, and as SARIF 2.1.0.
#ifndef SERVER_CLI_REPORT_CI_H
#define SERVER_CLI_REPORT_CI_H

#include "server/cli/place.h"

void github_put_finding(Buffer *out, Place *place, const Finding *finding, Severity severity);

// The rules that the results have named. A zeroed one is ready.
typedef struct {
  Buffer rules;
  Vec(const char *) codes;
} Sarif;

void sarif_put_start(Buffer *out);
void sarif_put_finding(Sarif *sarif, Buffer *out, Place *place, const Finding *finding,
                       Severity severity);
// Frees what `sarif` holds.
void sarif_put_end(Sarif *sarif, Buffer *out, bool succeeded);

#endif
