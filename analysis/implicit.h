// Uses of torch that no name spells: a special method that Python calls on an operand, and a
// module's member that is named by a string.
#ifndef ANALYSIS_IMPLICIT_H
#define ANALYSIS_IMPLICIT_H

#include "analysis/resolve.h"

// The special method that Python calls on this expression where it stands, or NULL.
const char *implicit_method(Context *context, const Node *operand);

// `getattr(module, "name")` or `hasattr(module, "name")` on one of torch's modules.
typedef struct {
  Meaning member; // MEANS_NOTHING when the call is neither
  bool is_test, is_ported;
  const Node *fallback; // getattr's default, or NULL
} Lookup;

Lookup implicit_lookup(Context *context, const Node *call);
// What such a call gives, where that is one of torch's names and has a port.
Meaning implicit_looked_up(Context *context, const Node *call);
// Whether members of this module are looked up by names that are computed.
bool implicit_is_searched(Context *context, const Node *module);

#endif
