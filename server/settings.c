#include "server/settings_reader.h"

#include "server/choices.h"
#include "server/ignored_names.h"
#include "server/json_file.h"
#include "server/path_pattern.h"
#include "server/user_rules.h"

#include <stdlib.h>

typedef struct {
  const char *path;
  FileStamp stamp;
} Watched;

struct Configuration {
  Language language;
  SettingsComplaint *complain;
  void *context;
  json_t *overrides;
  // Until it is forgotten:
  Arena arena;
  json_t *merged; // keeps what the settings borrow
  Table by_folder, catalogs, doubts;
  Vec(Watched) watched;
};

Severity settings_severity(const Settings *settings, const Finding *finding) {
  static const Severity usual[] = {[FIX_SAFE] = SEVERITY_INFORMATION,
                                   [FIX_REVIEW] = SEVERITY_WARNING,
                                   [FIX_NONE] = SEVERITY_ERROR};
  static const char *const levels[] = {"off", "error", "warning", "information", "hint"};
  if (!settings->severities)
    return usual[finding->fix];
  json_t *level = json_object_get(settings->severities, finding->code);
  level = level ? level : json_object_get(settings->severities, fix_class_name(finding->fix));
  for (size_t i = 0; i < COUNT_OF(levels); i++)
    if (str_is(wire_str(level), levels[i]))
      return (Severity)i;
  return usual[finding->fix];
}

bool settings_exclude(const Settings *settings, const char *path) {
  Arena arena = {0};
  bool is_excluded = false;
  for (size_t i = 0; path && i < json_array_size(settings->excluded) && !is_excluded; i++) {
    json_t *pair = json_array_get(settings->excluded, i);
    const char *relative = path_inside(path, json_string_value(json_array_get(pair, 0)));
    is_excluded =
        relative && *relative && path_matches(&arena, wire_str(json_array_get(pair, 1)), relative);
  }
  arena_free(&arena);
  return is_excluded;
}

Configuration *configuration_new(Language language, SettingsComplaint *complain, void *context) {
  Configuration *configuration = memory_new(sizeof *configuration);
  *configuration =
      (Configuration){language, complain, context, json_object(), .merged = json_array()};
  return configuration;
}

void configuration_forget(Configuration *configuration) {
  for (size_t i = 0; i < configuration->catalogs.capacity; i++) {
    const Settings *first_user = configuration->catalogs.slots[i].value;
    if (first_user)
      catalog_close(first_user->analysis.catalog);
  }
  json_array_clear(configuration->merged);
  arena_free(&configuration->arena);
  *configuration =
      (Configuration){configuration->language, configuration->complain, configuration->context,
                      configuration->overrides, .merged = configuration->merged};
}

void configuration_free(Configuration *configuration) {
  configuration_forget(configuration);
  json_decref(configuration->overrides);
  json_decref(configuration->merged);
  free(configuration);
}

static Language language_of(const Configuration *configuration, json_t *section) {
  Language language = configuration->language;
  language_from_name(wire_str(json_object_get(section, "language")), &language);
  return language;
}

static json_t *read_layer(Configuration *configuration, SettingsReader *reader, const char *path,
                          json_t *section) {
  json_t *valid = settings_read(reader, section);
  for (size_t i = 0; i < reader->faults.count; i++)
    configuration->complain(configuration->context, path, reader->faults.items[i], false);
  return valid;
}

bool configuration_override(Configuration *configuration, json_t *section, Paths folders,
                            const char *prefix) {
  Arena arena = {0};
  SettingsReader reader = {&arena, configuration->language, folders, prefix};
  json_t *overrides = read_layer(configuration, &reader, NULL, section);
  arena_free(&arena);
  bool differs = !json_equal(overrides, configuration->overrides);
  json_decref(configuration->overrides);
  configuration->overrides = overrides;
  return differs;
}

static bool watch(Configuration *configuration, const char *path) {
  Watched watched = {str_copy(&configuration->arena, str_from(path)), file_stamp(path)};
  VEC_PUSH(&configuration->arena, configuration->watched, watched);
  return watched.stamp.is_file;
}

bool configuration_is_stale(const Configuration *configuration) {
  for (size_t i = 0; i < configuration->watched.count; i++)
    if (!file_stamps_equal(configuration->watched.items[i].stamp,
                           file_stamp(configuration->watched.items[i].path)))
      return true;
  return false;
}

static void find_fault(Configuration *configuration, Settings *settings, const char *path,
                       const char *cause) {
  if (cause)
    configuration->complain(configuration->context, path, cause, false);
  settings->is_faulty |= cause != NULL;
}

static json_t *read_file(Configuration *configuration, Settings *settings, const char *path) {
  Arena *arena = &configuration->arena;
  Language language = language_of(configuration, configuration->overrides);
  json_t *section = NULL;
  find_fault(configuration, settings, path,
             json_file_read(arena, path, JSON_REJECT_DUPLICATES, language, &section));
  const char *folder = path_folder(arena, path);
  SettingsReader reader = {arena, language, {&folder, 1}, ""};
  json_t *valid = read_layer(configuration, &reader, path, section);
  settings->is_faulty |= reader.faults.count > 0;
  json_decref(section);
  return valid;
}

// Settings with the same target and rule files share a catalog.
static void open_catalog(Configuration *configuration, Settings *settings, json_t *merged) {
  Arena *arena = &configuration->arena;
  json_t *rules = json_object_get(merged, "rules");
  // An api_mapping.json vouches for no other target.
  const char *mapping = strcmp(settings->target, "paddle") == 0
                            ? json_string_value(json_object_get(merged, "apiMapping"))
                            : NULL;
  Str key = str_join(arena, str_from(settings->target), "\n", str_from(mapping));
  for (size_t i = 0; i < json_array_size(rules); i++)
    key = str_join(arena, key, "\n", wire_str(json_array_get(rules, i)));
  const Settings *first_user = table_get(&configuration->catalogs, key);
  if (first_user) {
    settings->analysis.catalog = first_user->analysis.catalog;
    settings->is_faulty |= first_user->is_faulty;
    return;
  }
  Catalog *catalog = catalog_open(settings->target);
  Language language = settings->analysis.language;
  Settings *owner = ARENA_NEW(arena, Settings);
  owner->analysis.catalog = settings->analysis.catalog = catalog;
  table_put(arena, &configuration->catalogs, key, owner);
  // The mapping goes first, so that the user's own rules win over it.
  for (size_t i = !mapping; i <= json_array_size(rules); i++) {
    const char *path = i ? json_string_value(json_array_get(rules, i - 1)) : mapping;
    watch(configuration, path);
    find_fault(configuration, owner, path,
               (i ? user_rules_load : user_rules_load_api_mapping)(arena, catalog, path, language));
  }
  settings->is_faulty |= owner->is_faulty;
}

// Names are looked up last, since the user's rules can add to them.
static void read_ignored(Configuration *configuration, Settings *settings, json_t *names) {
  Arena *arena = &configuration->arena;
  const char *path = json_object_get(configuration->overrides, "ignore") ? NULL : settings->file;
  Buffer all = {0};
  for (size_t i = 0; i < json_array_size(names); i++) {
    Str name = wire_str(json_array_get(names, i));
    buffer_printf(&all, " %.*s", STR_ARG(name));
    const char *doubt =
        ignored_name_doubt(arena, settings->analysis.catalog, name, settings->analysis.language);
    Str key = str_join(arena, str_from(path), "\n", name);
    if (!doubt || table_get(&configuration->doubts, key))
      continue;
    table_put(arena, &configuration->doubts, key, settings);
    configuration->complain(configuration->context, path, doubt, true);
  }
  settings->analysis.ignored = all.length ? buffer_finish(&all, arena) : NULL;
}

// `path` is NULL where there is no settings file.
static const Settings *settle(Configuration *configuration, const char *path) {
  Arena *arena = &configuration->arena;
  Settings *settings = ARENA_NEW(arena, Settings);
  json_t *merged = path ? read_file(configuration, settings, path) : json_object();
  json_object_update_recursive(merged, configuration->overrides);
  json_array_append_new(configuration->merged, merged);
  const char *target = json_string_value(json_object_get(merged, "target"));
  settings->target = target ? target : DEFAULT_TARGET;
  settings->file = path;
  settings->analysis.language = language_of(configuration, merged);
  style_from_name(wire_str(json_object_get(merged, "style")), &settings->analysis.style);
  settings->severities = json_object_get(merged, "severity");
  settings->excluded = json_object_get(merged, "exclude");
  settings->inlay_hints = !json_is_false(json_object_get(merged, "inlayHints"));
  settings->code_lens = !json_is_false(json_object_get(merged, "codeLens"));
  settings->workspace_diagnostics = !json_is_false(json_object_get(merged, "workspaceDiagnostics"));
  open_catalog(configuration, settings, merged);
  read_ignored(configuration, settings, json_object_get(merged, "ignore"));
  return settings;
}

// The empty name stands for what lies above every folder.
static const Settings *settings_in(Configuration *configuration, const char *folder) {
  const Settings *settings = table_get(&configuration->by_folder, str_from(folder));
  if (settings)
    return settings;
  Arena *arena = &configuration->arena;
  const char *path = path_join(arena, folder, SETTINGS_FILE_NAME);
  const char *parent = path_folder(arena, folder);
  settings = !*folder ? settle(configuration, NULL)
             : watch(configuration, path)
                 ? settle(configuration, path)
                 : settings_in(configuration, strcmp(parent, folder) != 0 ? parent : "");
  table_put(arena, &configuration->by_folder, str_from(str_copy(arena, str_from(folder))),
            (void *)settings);
  return settings;
}

const Settings *configuration_for(Configuration *configuration, const char *path) {
  Arena arena = {0};
  const Settings *settings = settings_in(configuration, path ? path_folder(&arena, path) : "");
  arena_free(&arena);
  return settings;
}
