#include "server/user_rules.h"

#include "analysis/python_check.h"
#include "mappings/own_rules.h"
#include "server/json_file.h"

typedef const char *Adder(Catalog *catalog, json_t *entries, const RuleFile *file);

static const char *load(Arena *arena, Catalog *catalog, const char *path, Language language,
                        Adder *add) {
  json_t *entries = NULL;
  // An api_mapping.json is not the user's to mend, and its reader takes the last of two entries.
  const char *cause = json_file_read(
      arena, path, add == catalog_add_own_rules ? JSON_REJECT_DUPLICATES : 0, language, &entries);
  if (!cause)
    cause = add(catalog, entries, &(RuleFile){path_name(path), language, text_is_python});
  json_decref(entries);
  return cause;
}

const char *user_rules_load(Arena *arena, Catalog *catalog, const char *path, Language language) {
  return load(arena, catalog, path, language, catalog_add_own_rules);
}

const char *user_rules_load_api_mapping(Arena *arena, Catalog *catalog, const char *path,
                                        Language language) {
  return load(arena, catalog, path, language, catalog_add_prefix_swaps);
}
