// The lists of words in torch/library.json, and in the target's target.json.
#ifndef MAPPINGS_WORD_LISTS_H
#define MAPPINGS_WORD_LISTS_H

#include "mappings/catalog.h"

// `group` is "" for a list at the top.
bool word_is_listed(const Catalog *catalog, const char *group, const char *list, Str word);
bool target_word_is_listed(const Catalog *catalog, const char *group, const char *list, Str word);
// NULL when the target has no such entry.
const char *target_text(const Catalog *catalog, const char *group, const char *key);

#endif
