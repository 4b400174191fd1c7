// Loads the rule files that the settings name.
#ifndef SERVER_USER_RULES_H
#define SERVER_USER_RULES_H

#include "base/language.h"
#include "mappings/catalog.h"

// Both add to a catalog before its first lookup, and return NULL or why the file was refused.
// The caller names the file.
const char *user_rules_load(Arena *arena, Catalog *catalog, const char *path, Language language);
const char *user_rules_load_api_mapping(Arena *arena, Catalog *catalog, const char *path,
                                        Language language);

#endif
