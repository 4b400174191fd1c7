// Mapping pages, with examples that the engine has ported.
#ifndef ANALYSIS_EXPLAIN_H
#define ANALYSIS_EXPLAIN_H

#include "mappings/page.h"

// Appends the page of an API, or the list of a category. Takes full names and the usual short ones
// ("nn.Linear", "F.relu", "abs"), and a category's code, number or title. False, with nothing
// written, for any other name.
bool explain_write(Buffer *out, Catalog *catalog, const char *name, const PageOptions *options);

#endif
