// Rules that a user adds to a catalog, before its first lookup. docs/own-rules.md describes them.
#ifndef MAPPINGS_OWN_RULES_H
#define MAPPINGS_OWN_RULES_H

#include "base/language.h"
#include "mappings/catalog.h"

#include <jansson.h>

typedef struct {
  const char *name; // of the file, as pages show it
  Language language;
  bool (*is_python)(const char *statement);
} RuleFile;

// Both return NULL, or the entry at fault and the cause. A file that is refused adds nothing, and
// a later one wins over an earlier.
const char *catalog_add_own_rules(Catalog *catalog, json_t *rules, const RuleFile *file);
// Takes the entries of an api_mapping.json.
const char *catalog_add_prefix_swaps(Catalog *catalog, json_t *entries, const RuleFile *file);

#endif
