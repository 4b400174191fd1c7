// Finds the API that a short or mistyped name means.
#include "mappings/internal.h"
#include "mappings/page.h"
#include "mappings/page_content.h"

#include <ctype.h>
#include <stdint.h>

enum { LONGEST_NAME = 128, MOST_TYPOS = 2 };

static size_t edit_distance(const char *a, const char *b) {
  size_t length = strlen(b);
  size_t costs[LONGEST_NAME + 1];
  if (length > LONGEST_NAME)
    return LONGEST_NAME;
  for (size_t k = 0; k <= length; k++)
    costs[k] = k;
  for (; *a; a++) {
    size_t diagonal = costs[0]++;
    for (size_t k = 1; k <= length; k++) {
      size_t best = diagonal + (tolower((unsigned char)*a) != tolower((unsigned char)b[k - 1]));
      diagonal = costs[k];
      best = costs[k] + 1 < best ? costs[k] + 1 : best;
      costs[k] = costs[k - 1] + 1 < best ? costs[k - 1] + 1 : best;
    }
  }
  return costs[length];
}

const Api *page_find_api(Catalog *catalog, Arena *arena, const char *name) {
  const json_t *spellings = json_object_get(catalog->library, "short_names");
  const Api *api = catalog_api(catalog, str_from(name));
  for (size_t i = 0; i < json_array_size(spellings) && !api; i++) {
    const char *typed = json_string_value(json_array_get(json_array_get(spellings, i), 0));
    const char *meant = json_string_value(json_array_get(json_array_get(spellings, i), 1));
    if (str_starts_with(str_from(name), typed))
      api = catalog_api(catalog, str_from(str_format(arena, "%s%s", meant, name + strlen(typed))));
  }
  return api;
}

const char *page_suggest(Catalog *catalog, const char *api) {
  const char *nearest = NULL;
  size_t least = SIZE_MAX;
  for (size_t i = 0; catalog_rule_name(catalog, i); i++) {
    const char *name = catalog_rule_name(catalog, i);
    size_t typos = edit_distance(name_last_part(api), name_last_part(name));
    if (typos > MOST_TYPOS || typos >= strlen(name_last_part(api)))
      continue;
    size_t cost = typos * LONGEST_NAME + edit_distance(api, name);
    if (cost < least) {
      least = cost;
      nearest = name;
    }
  }
  return nearest;
}
