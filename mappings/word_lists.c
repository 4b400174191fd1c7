#include "mappings/word_lists.h"

#include "mappings/internal.h"

bool word_is_listed(const Catalog *catalog, const char *group, const char *list, Str word) {
  return str_in_words(word, json_text(json_object_get(catalog->library, group), list));
}

const char *target_text(const Catalog *catalog, const char *group, const char *key) {
  return json_text(json_object_get(catalog->target, group), key);
}

bool target_word_is_listed(const Catalog *catalog, const char *group, const char *list, Str word) {
  return str_in_words(word, target_text(catalog, group, list));
}
