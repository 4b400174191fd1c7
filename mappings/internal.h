// What the files of mappings/ share, and no other layer sees.
#ifndef MAPPINGS_INTERNAL_H
#define MAPPINGS_INTERNAL_H

#include "base/table.h"
#include "mappings/api.h"
#include "mappings/own_rules.h"

#include <jansson.h>

// What was added to the embedded data. Each is an object, keyed by dotted names.
typedef struct {
  json_t *rules, *apis; // a rule, and what it says of torch's side
  json_t *files;        // the name of the file that the rule is from
  json_t *roots;        // the names outside torch
  json_t *written;      // other libraries' names that rules write
  json_t *swaps;        // the target's names that an api_mapping.json vouches for
} OwnRules;

struct Catalog {
  Arena arena;
  json_t *target, *library, *neighbours;
  OwnRules own;
  const RuleFile *checked_file; // while it is being added
  Vec(const char *) rule_names; // empty until rules are added
  const char *rules_section, *signatures_section, *origins_section, *helpers_section;
  const char *folder, *title, *root, *torch_root, *torch_roots, *builtins;
  Vec(const Api *) receivers;
  Table apis, python_types, member_kinds[2], foreign_modules, torch_only, elements;
  size_t kept_members;
  Table listings; // kept by word_lists.c
};

// The string under `key`, or NULL.
const char *json_text(const json_t *object, const char *key);

// Takes the next of some space-separated words.
Str next_word(const char **words);

// Notes which of the library's lists each word is in.
void word_lists_index(Catalog *catalog);

// Makes each object that is missing.
OwnRules own_rules_copy(OwnRules own);
void own_rules_free(OwnRules own);
// These return NULL, or what is wrong. The last takes note of a name that must be imported.
const char *own_check_text(const RuleFile *file, const char *text);
const char *own_check_template(Catalog *catalog, const RuleFile *file, const char *text);
const char *own_check_written(Catalog *catalog, const RuleFile *file, const char *name);

// Whether it is one Python name, or several with dots between.
bool name_is_dotted(const char *name);
// As catalog_is_torch_path(), but for the names of users' rules.
bool catalog_is_torch_library(const Catalog *catalog, Str path);

// Sets the API's `rule`, or else its `rule_error`.
void rule_read(Catalog *catalog, Api *api, const json_t *json);

typedef struct {
  const char *page; // NULL when the target's API is not listed
  bool callable;
  Signature signature;
  Vec(Signature) other_overloads;
} TargetApi;

TargetApi catalog_target_api(const Catalog *catalog, Arena *arena, const char *name);

#endif
