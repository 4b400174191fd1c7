#include "mappings/word_lists.h"

#include "mappings/internal.h"

// One of the lists that a word is in.
typedef struct Listing {
  const char *group, *list;
  const struct Listing *next;
} Listing;

static void index_list(Catalog *catalog, const char *group, const char *list, const json_t *text) {
  for (const char *words = json_string_value(text); words && *words;) {
    Str word = next_word(&words);
    Listing *listing = ARENA_NEW(&catalog->arena, Listing);
    *listing = (Listing){group, list, table_get(&catalog->listings, word)};
    table_put(&catalog->arena, &catalog->listings, word, listing);
  }
}

void word_lists_index(Catalog *catalog) {
  const char *group = NULL;
  json_t *lists = NULL;
  json_object_foreach(catalog->library, group, lists) {
    index_list(catalog, "", group, lists);
    const char *list = NULL;
    json_t *text = NULL;
    json_object_foreach(lists, list, text) {
      index_list(catalog, group, list, text);
    }
  }
}

bool word_is_listed(const Catalog *catalog, const char *group, const char *list, Str word) {
  const Listing *listing = word.length ? table_get(&catalog->listings, word) : NULL;
  while (listing && (strcmp(listing->list, list) != 0 || strcmp(listing->group, group) != 0))
    listing = listing->next;
  return listing != NULL;
}

const char *target_text(const Catalog *catalog, const char *group, const char *key) {
  return json_text(json_object_get(catalog->target, group), key);
}

bool target_word_is_listed(const Catalog *catalog, const char *group, const char *list, Str word) {
  return str_in_words(word, target_text(catalog, group, list));
}
