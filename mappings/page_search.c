// Searches the mapping table.
#include "mappings/internal.h"
#include "mappings/page.h"

#include <ctype.h>
#include <stdlib.h>

// From the best to the worst.
typedef enum { MATCH_WHOLE, MATCH_TAIL, MATCH_PART_START, MATCH_INSIDE, MATCH_NONE } Match;

typedef struct {
  const char *name;
  Match own_name; // of the whole query in the name's last part
  size_t cost;
} Hit;

static const char *lower(Arena *arena, const char *text) {
  char *copy = str_copy(arena, str_from(text));
  for (char *at = copy; *at; at++)
    *at = (char)tolower((unsigned char)*at);
  return copy;
}

static Match match(const char *name, const char *word) {
  Match best = MATCH_NONE;
  for (const char *at = name; *at && (at = strstr(at, word)); at++) {
    Match found = at > name && at[-1] != '.' ? MATCH_INSIDE
                  : at[strlen(word)]         ? MATCH_PART_START
                  : at > name                ? MATCH_TAIL
                                             : MATCH_WHOLE;
    best = found < best ? found : best;
  }
  return best;
}

static Match match_torch_name(const Catalog *catalog, Arena *arena, const char *name,
                              const char *word) {
  const json_t *spellings = json_object_get(catalog->library, "short_names");
  Match best = match(lower(arena, name), word);
  for (size_t i = 0; i < json_array_size(spellings); i++) {
    const char *typed = json_string_value(json_array_get(json_array_get(spellings, i), 0));
    const char *meant = json_string_value(json_array_get(json_array_get(spellings, i), 1));
    if (!*typed || !str_starts_with(str_from(name), meant))
      continue;
    Match found = match(lower(arena, str_format(arena, "%s%s", typed, name + strlen(meant))), word);
    best = found < best && strchr(word, '.') ? found : best;
  }
  return best;
}

// False when some word is in neither name. A match in torch's name beats its like in the target's.
static bool cost_of(Catalog *catalog, const char *name, const char *words, size_t *cost) {
  Arena arena = {0};
  const Api *api = catalog_api(catalog, str_from(name));
  const char *target = lower(&arena, api && api->rule ? api->rule->to : NULL);
  bool is_hit = api != NULL;
  while (is_hit && *(words += strspn(words, " "))) {
    const char *word = str_copy(&arena, next_word(&words));
    Match own = match_torch_name(catalog, &arena, name, word);
    Match other = match(target, word);
    is_hit = own != MATCH_NONE || other != MATCH_NONE;
    *cost += own <= other ? 2 * own : 2 * other + 1;
  }
  arena_free(&arena);
  return is_hit;
}

static const char *squashed(Arena *arena, const char *text) {
  char *copy = str_copy(arena, str_from(text));
  char *end = copy;
  for (; *text; text++)
    if (*text != ' ' && (*text != '_' || !text[1]))
      *end++ = (char)tolower((unsigned char)*text);
  *end = '\0';
  return copy;
}

// Of two that match alike, the one with the shorter last part is nearer to what was typed.
static int compare_hits(const void *a, const void *b) {
  const Hit *hits[] = {a, b};
  size_t keys[2][5];
  for (size_t i = 0; i < 2; i++) {
    keys[i][0] = hits[i]->own_name;
    keys[i][1] = hits[i]->cost;
    keys[i][2] = name_is_member(hits[i]->name);
    keys[i][3] = strlen(name_last_part(hits[i]->name));
    keys[i][4] = strlen(hits[i]->name);
  }
  for (size_t k = 0; k < COUNT_OF(keys[0]); k++)
    if (keys[0][k] != keys[1][k])
      return keys[0][k] < keys[1][k] ? -1 : 1;
  return strcmp(hits[0]->name, hits[1]->name);
}

size_t page_search(Catalog *catalog, const char *query, const char **names, size_t limit) {
  Arena arena = {0};
  const char *words = lower(&arena, str_copy(&arena, str_trim(str_from(query))));
  const char *phrase = squashed(&arena, words);
  Vec(Hit) hits = {0};
  for (size_t i = 0; catalog_rule_name(catalog, i) && (*words || hits.count < limit); i++) {
    Hit hit = {catalog_rule_name(catalog, i)};
    // "layer norm" and "layernorm" both name LayerNorm and layer_norm.
    hit.own_name = match(squashed(&arena, name_last_part(hit.name)), phrase);
    if (hit.own_name == MATCH_WHOLE || cost_of(catalog, hit.name, words, &hit.cost))
      VEC_PUSH(&arena, hits, hit);
  }
  if (*words && hits.count)
    qsort(hits.items, hits.count, sizeof *hits.items, compare_hits);
  size_t count = hits.count < limit ? hits.count : limit;
  for (size_t i = 0; i < count; i++)
    names[i] = hits.items[i].name;
  arena_free(&arena);
  return count;
}
