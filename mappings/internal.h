// What the files of mappings/ share, and no other layer sees.
#ifndef MAPPINGS_INTERNAL_H
#define MAPPINGS_INTERNAL_H

#include "base/table.h"
#include "mappings/api.h"

#include <jansson.h>

struct Catalog {
  Arena arena;
  json_t *target, *library, *neighbours, *added_rules;
  const char *rules_section, *signatures_section, *origins_section, *helpers_section;
  const char *title, *root, *torch_roots;
  Vec(const Api *) receivers;
  Table apis, python_types, member_kinds[2], foreign_modules, torch_only, elements;
};

// The string under `key`, or NULL.
const char *json_text(const json_t *object, const char *key);

// Takes the next of some space-separated words.
Str next_word(const char **words);

// Sets the API's `rule`, or else its `rule_error`.
void rule_read(Catalog *catalog, Api *api, const json_t *json);

typedef struct {
  const char *page; // NULL when the target's API is not listed
  bool callable;
  Signature signature;
} TargetApi;

TargetApi catalog_target_api(const Catalog *catalog, Arena *arena, const char *name);

#endif
