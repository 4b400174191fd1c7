// One rule written for several names: "torch.{sin cos}_", with {} for the word in its strings.
#ifndef MAPPINGS_RULE_GROUPS_H
#define MAPPINGS_RULE_GROUPS_H

#include "base/text.h"

#include <jansson.h>

// Replaces each group by its rules. Returns a name that has two rules, or NULL.
const char *rule_groups_expand(Arena *arena, json_t *rules);

#endif
