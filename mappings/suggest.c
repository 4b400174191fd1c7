// Finds the mapped name that a mistyped one most likely means.
#include "mappings/api.h"
#include "mappings/page.h"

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
