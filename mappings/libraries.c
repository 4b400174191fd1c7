#include "mappings/libraries.h"

#include "mappings/internal.h"

static bool lies_in(Str path, Str module) {
  return module.length && path.length >= module.length &&
         str_equal(str_slice(path, 0, module.length), module) &&
         (path.length == module.length || path.data[module.length] == '.');
}

// In the pattern, `*` stands for any text.
static bool matches(Str name, Str pattern) {
  if (!pattern.length || pattern.data[0] != '*')
    return !pattern.length || !name.length
               ? pattern.length == name.length
               : name.data[0] == pattern.data[0] && matches(str_slice(name, 1, name.length),
                                                            str_slice(pattern, 1, pattern.length));
  for (size_t skipped = 0; skipped <= name.length; skipped++)
    if (matches(str_slice(name, skipped, name.length), str_slice(pattern, 1, pattern.length)))
      return true;
  return false;
}

static bool holds_for_a_word(bool (*test)(Str, Str), Str name, const char *words) {
  while (words && *words)
    if (test(name, next_word(&words)))
      return true;
  return false;
}

bool catalog_is_torch_library(const Catalog *catalog, Str path) {
  return holds_for_a_word(lies_in, path, catalog->torch_roots);
}

bool catalog_is_own_path(const Catalog *catalog, Str path) {
  for (size_t end = json_object_size(catalog->own.roots) ? path.length : 0; end; end--)
    if ((end == path.length || path.data[end] == '.') &&
        json_object_getn(catalog->own.roots, path.data, end))
      return true;
  return false;
}

bool catalog_is_torch_path(const Catalog *catalog, Str path) {
  return catalog_is_torch_library(catalog, path) || catalog_is_own_path(catalog, path);
}

bool catalog_is_shared_name(Catalog *catalog, Str path) {
  return holds_for_a_word(lies_in, path, json_text(catalog->library, "shared_roots")) &&
         !catalog_is_torch_path(catalog, path) && catalog_api(catalog, path);
}

bool catalog_follows_argument(const Catalog *catalog, Str path) {
  return holds_for_a_word(lies_in, path, json_text(catalog->library, "follow_argument"));
}

Twins catalog_twins(const Catalog *catalog, Str path) {
  const char *module = NULL;
  json_t *twin = NULL;
  json_object_foreach(json_object_get(catalog->neighbours, "twins"), module, twin) {
    Twins twins = {str_from(module), str_from(json_string_value(twin))};
    if (lies_in(path, twins.torch) || lies_in(path, twins.target))
      return twins;
  }
  return (Twins){0};
}

bool catalog_is_ported_path(const Catalog *catalog, Str path) {
  return lies_in(path, catalog_twins(catalog, path).target) ||
         (path.length && json_object_getn(catalog->own.written, path.data, path.length));
}

Spelling catalog_spelling(const Catalog *catalog, Str path) {
  const char *module = NULL;
  json_t *name = NULL;
  json_object_foreach(json_object_get(catalog->target, "spellings"), module, name) {
    if (lies_in(path, str_from(module)))
      return (Spelling){str_from(module), str_from(json_string_value(name))};
  }
  Str root = str_from(catalog->root);
  return lies_in(path, root) ? (Spelling){root, root} : (Spelling){0};
}

bool catalog_has_torch_only_part(const Catalog *catalog, Str path) {
  return table_get(&catalog->torch_only, str_first_part(path)) != NULL;
}

const char *catalog_torch_only_note(const Catalog *catalog, Arena *arena, Str path,
                                    Language language) {
  const json_t *entry = table_get(&catalog->torch_only, str_first_part(path));
  const char *names = json_text(entry, "names");
  Str name = str_last_part(path);
  if (!entry || catalog_is_own_path(catalog, path) ||
      (names && !holds_for_a_word(matches, name, names)) ||
      holds_for_a_word(matches, name, json_text(entry, "except")))
    return NULL;
  const char *advice = json_string_value(json_array_get(json_object_get(entry, "note"), language));
  return str_format(
      arena, SAY(language, "It works only with PyTorch. %s", "它只适用于 PyTorch。%s"), advice);
}
