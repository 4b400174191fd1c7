// The sentences that say why a use is not `safe`, when its rule has no note for that.
#ifndef ANALYSIS_REASON_H
#define ANALYSIS_REASON_H

#include "analysis/use.h"

const char *reason_for_obstacle(Context *context, const Call *call, const Attempt *attempt);
const char *reason_undecided(Context *context, const Call *call, const Branch *branch);
const char *reason_unknown_receiver(Context *context, const Use *use, const Plan *plan);
const char *reason_native(Context *context, const Rule *rule);
const char *reason_overloads(const Context *context);
const char *reason_no_overload(const Context *context);
const char *reason_narrow_place(const Context *context);
const char *reason_module_value(Context *context);
const char *reason_lookup_fails(Context *context, Str name);
const char *reason_compared_class(Context *context, const Rule *rule);
const char *reason_clash(Context *context, Str member, const char *owner);
const char *reason_unmapped(Context *context, const char *name);
const char *reason_still_used(Context *context, const Use *blocker);
const char *reason_own_uses(const Context *context);
const char *reason_rebound(const Context *context);
const char *reason_exported(const Context *context);

#endif
