// Build step: packs the data files of mappings/ into one C file, behind a sorted name index.
// Usage: embed-mappings OUTPUT FILE..., with each FILE relative to mappings/.
// The keys are described in mappings/embedded.h.
#include "mappings/embedded.h"
#include "mappings/rule_groups.h"

#include <jansson.h>
#include <stdio.h>
#include <stdlib.h>

static Arena arena;
static json_t *entries;
static Vec(const char *) targets;

static _Noreturn void fail(const char *path, const char *cause) {
  fprintf(stderr, "mappings/%s: %s\n", path, cause);
  exit(1);
}

static bool add(const char *section, const char *name, const char *value) {
  const char *key = str_format(&arena, "%s %s", section, name);
  return !json_object_get(entries, key) &&
         json_object_set_new(entries, key, json_string(value)) == 0;
}

static void add_json(const char *path, const char *section, const char *name, const json_t *value) {
  char *text = json_dumps(value, JSON_COMPACT | JSON_ENCODE_ANY);
  if (!add(section, name, text))
    fail(path, str_format(&arena, "%s is defined in another file too", name));
  free(text);
}

static void add_origins(const char *target, const char *api, const json_t *rule) {
  static const char *const fields[] = {"call", "fallback", "to", "type"};
  for (size_t i = 0; i < COUNT_OF(fields); i++) {
    const char *written = json_string_value(json_object_get(rule, fields[i]));
    if (written)
      add(str_format(&arena, "%s/origins", target), written, api);
  }
}

static void add_json_file(const char *path, const char *folder, Str rest) {
  json_error_t error;
  json_t *file = json_load_file(path, JSON_REJECT_DUPLICATES, &error);
  if (!file)
    fail(path, str_format(&arena, "line %d: %s", error.line, error.text));
  // These come after the written rules, and give way to them.
  bool gives_way = str_is(rest, "unproven.json");
  bool rules = gives_way || str_starts_with(rest, "rules/");
  const char *section = rules                             ? "rules"
                        : str_starts_with(rest, "api/")   ? "api"
                        : str_is(rest, "signatures.json") ? "signatures"
                                                          : NULL;
  if (rules) {
    const char *repeated = rule_groups_expand(&arena, file);
    if (repeated)
      fail(path, str_format(&arena, "%s is defined twice", repeated));
  }
  if (section) {
    const char *name = NULL;
    json_t *value = NULL;
    json_object_foreach(file, name, value) {
      if (gives_way && json_object_get(entries, str_format(&arena, "%s/rules %s", folder, name)))
        continue;
      add_json(path, str_format(&arena, "%s/%s", folder, section), name, value);
      if (rules)
        add_origins(folder, name, value);
      if (str_in_words(str_from(json_string_value(json_object_get(value, "kind"))),
                       "method attribute"))
        add("torch/members", str_last_part(str_from(name)).data, "");
    }
  } else if (str_is(rest, "target.json")) {
    add_json(path, "target", folder, file);
    VEC_PUSH(&arena, targets, folder);
  } else {
    add_json(path, "file", path, file);
  }
  json_decref(file);
}

static bool defines_helper(const char *line, char name[128]) {
  char sign = 0;
  return sscanf(line, "def%*[ ]%127[A-Za-z0-9_]", name) == 1 ||
         sscanf(line, "class%*[ ]%127[A-Za-z0-9_]", name) == 1 ||
         (sscanf(line, "%127[A-Za-z0-9_] %c", name, &sign) == 2 && sign == '=');
}

static void add_helper_file(const char *path, const char *target) {
  FILE *file = fopen(path, "r");
  if (!file)
    fail(path, "cannot be read");
  Buffer text = {0};
  char line[1024];
  char name[128];
  while (fgets(line, sizeof line, file)) {
    buffer_puts(&text, line);
    if (strstr(path, "/helpers/") && defines_helper(line, name) &&
        !add(str_format(&arena, "%s/helpers", target), name, path))
      fail(path, str_format(&arena, "the helper %s is defined twice", name));
  }
  fclose(file);
  add("file", path, buffer_finish(&text, &arena));
}

static void add_target_names(void) {
  Buffer names = {0};
  for (size_t i = 0; i < targets.count; i++)
    buffer_printf(&names, "%s%s", i ? ", " : "", targets.items[i]);
  add("targets", "all", buffer_finish(&names, &arena));
}

static size_t write_string(FILE *out, const char *text) {
  size_t size = strlen(text) + 1;
  fputc('"', out);
  for (size_t i = 0; i < size; i++)
    fprintf(out, text[i] >= ' ' && text[i] <= '~' && !strchr("\"\\?", text[i]) ? "%c" : "\\%03o",
            (unsigned char)text[i]);
  fputs("\"\n", out);
  return size;
}

static void write_buckets(FILE *out, const char *const *keys, size_t count) {
  if (count > EMBEDDED_BUCKETS * 3 / 4)
    fail("embedded.h", "there are too many entries for EMBEDDED_BUCKETS");
  size_t *buckets = ARENA_ARRAY(&arena, size_t, EMBEDDED_BUCKETS);
  for (size_t i = 0; i < count; i++) {
    size_t hash = str_hash(str_from(keys[i]));
    size_t at = hash;
    while (buckets[at % EMBEDDED_BUCKETS])
      at++;
    buckets[at % EMBEDDED_BUCKETS] = hash - hash % EMBEDDED_BUCKETS + i + 1;
  }
  fputs("const uint32_t embedded_buckets[] = {\n", out);
  for (size_t i = 0; i < EMBEDDED_BUCKETS; i++)
    fprintf(out, "%zu,\n", buckets[i]);
  fputs("};\n", out);
}

static void write_entries(FILE *out) {
  Vec(const char *) keys = {0};
  const char *key = NULL;
  json_t *value = NULL;
  json_object_foreach(entries, key, value) {
    VEC_PUSH(&arena, keys, key);
  }
  if (keys.items)
    qsort(keys.items, keys.count, sizeof *keys.items, str_order);

  // Offsets in place of pointers, so that loading the program relocates nothing.
  Buffer index = {0};
  size_t offset = 0;
  fputs("#include \"mappings/embedded.h\"\nconst unsigned char embedded_text[] =\n", out);
  for (size_t i = 0; i < keys.count; i++) {
    buffer_printf(&index, "%zu,\n", offset);
    offset += write_string(out, keys.items[i]);
    offset += write_string(out, json_string_value(json_object_get(entries, keys.items[i])));
  }
  fprintf(out, ";\nconst uint32_t embedded_offsets[] = {\n%s};\n", buffer_finish(&index, &arena));
  fprintf(out, "const size_t embedded_count = %zu;\n", keys.count);
  write_buckets(out, keys.items, keys.count);
}

int main(int argc, char **argv) {
  entries = json_object();
  for (int i = 2; i < argc; i++) {
    Str path = str_from(argv[i]);
    size_t slash = strcspn(argv[i], "/");
    const char *folder = str_copy(&arena, str_slice(path, 0, slash));
    if (str_ends_with(path, ".py"))
      add_helper_file(argv[i], folder);
    else
      add_json_file(argv[i], folder, str_from(argv[i] + slash + (slash < path.length)));
  }
  add_target_names();
  FILE *out = argc > 1 ? fopen(argv[1], "w") : NULL;
  if (!out)
    fail("tools/embed.c", "the output file cannot be written");
  write_entries(out);
  json_decref(entries);
  arena_free(&arena);
  return fclose(out) != 0;
}
