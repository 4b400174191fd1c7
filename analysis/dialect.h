// Which framework a file speaks, since `x.split(2)` is valid in both and means two things.
#ifndef ANALYSIS_DIALECT_H
#define ANALYSIS_DIALECT_H

#include "analysis/use.h"

// Gives each import of a name that another file has from torch its path under torch.
void dialect_link_imports(Context *context);
// Whether an import of torch is among the uses.
bool dialect_is_declared(const Uses *uses);
// Whether a file with no torch import may speak torch all the same.
bool dialect_may_be_borrowed(Context *context);
// Whether the uses found in such a file show that it does.
bool dialect_is_shown(Context *context, const Uses *uses);

// A file beside this one that has something to port and no torch import of its own, so that its
// findings would be lost with this file's. NULL when there is none, apart from `ported_too`.
const char *dialect_dependent(Context *context, const Table *ported_too);

#endif
