// The editor's settings, by any of the three ways in which they arrive, laid over torchport.json.
#include "server/choices.h"
#include "server/lsp/survey.h"
#include "server/lsp/workspace_port.h"

#define SECTION "torchport"

static void complain(void *server, const char *path, const char *cause, bool is_doubt) {
  (void)is_doubt;
  Buffer message = {0};
  buffer_printf(&message, "%s%s%s", path ? path : "", path ? ": " : "", cause);
  server_show(server, SEVERITY_WARNING, message.data);
  buffer_free(&message);
}

// Spelled as the command line spells it, so that both find the same settings. A folder that is
// linked into the workspace keeps the workspace's.
static const char *settings_path(const Server *server, Arena *arena, const char *path) {
  for (size_t i = 0; path && i < server->folders.count; i++) {
    const char *rest = path_inside(path, server->folders.items[i]);
    if (rest)
      return path_join(arena, server->real_folders.items[i], rest);
  }
  return path ? path_absolute(arena, path) : NULL;
}

const Settings *settings_at(Server *server, const char *path) {
  Arena arena = {0};
  if (!path && server->folders.count)
    path = path_join(&arena, server->folders.items[0], SETTINGS_FILE_NAME);
  const Settings *settings =
      configuration_for(server->configuration, settings_path(server, &arena, path));
  arena_free(&arena);
  return settings;
}

bool settings_leave_out(Server *server, const char *path) {
  Arena arena = {0};
  path = settings_path(server, &arena, path);
  bool is_excluded = settings_exclude(configuration_for(server->configuration, path), path);
  arena_free(&arena);
  return is_excluded;
}

Language server_language(Server *server) {
  return settings_at(server, NULL)->analysis.language;
}

void settings_attach(Server *server, Document *document) {
  document->settings = settings_at(server, document->path);
  document->is_excluded = settings_leave_out(server, document->path);
  document->edit_revision = document->revision;
}

static void start_afresh(Server *server) {
  workspace_port_outdate(server);
  for (size_t i = 0; i < server->documents.count; i++)
    diagnostics_outdate(server, server->documents.items[i]);
  survey_forget_results(server);
  configuration_forget(server->configuration);
  for (size_t i = 0; i < server->documents.count; i++)
    settings_attach(server, server->documents.items[i]);
  survey_start(server, false);
}

void settings_refresh(Server *server) {
  if (configuration_is_stale(server->configuration))
    start_afresh(server);
}

static bool override(Server *server) {
  Arena arena = {0};
  const char *here = path_resolve(&arena, ".");
  here = here ? here : "/";
  bool differs = configuration_override(
      server->configuration, server->section,
      server->folders.count ? server->real_folders : (Paths){&here, 1}, SECTION ".");
  arena_free(&arena);
  return differs;
}

void settings_follow_folders(Server *server) {
  override(server);
  start_afresh(server);
}

// Returns whether the settings differ now. A section that comes twice is complained of once.
static bool lay_over(Server *server, json_t *section) {
  json_t *merged = json_object();
  json_object_update(merged, server->initial_section);
  const char *key = NULL;
  json_t *value = NULL;
  json_object_foreach(section, key, value) {
    if (!json_is_null(value))
      json_object_set(merged, key, value);
  }
  bool is_new = !json_equal(merged, server->section);
  json_decref(server->section);
  server->section = merged;
  return is_new && override(server);
}

void settings_initialize(Server *server, json_t *params) {
  Str locale = wire_str(json_object_get(params, "locale"));
  server->configuration = configuration_new(locale.length ? language_from_locale(locale.data)
                                                          : server->default_language,
                                            complain, server);
  json_t *given = json_object_get(params, "initializationOptions");
  json_t *section = json_object_get(given, SECTION);
  server->initial_section = json_incref(section ? section : given);
  lay_over(server, NULL);
}

void settings_fetch(Server *server, Call *call) {
  (void)call;
  if (server->client.serves_configuration)
    server->configuration_id = server_request(
        server, "workspace/configuration", str_from("{\"items\":[{\"section\":\"" SECTION "\"}]}"));
}

void settings_change(Server *server, Call *call) {
  json_t *section = wire_get(call->params, "settings." SECTION);
  if (!json_is_object(section)) {
    settings_fetch(server, call);
    return;
  }
  server->configuration_id = 0; // an answer still on its way is older than this
  if (lay_over(server, section))
    start_afresh(server);
}

void settings_receive(Server *server, json_t *result) {
  json_t *section = json_array_get(result, 0);
  server->configuration_id = 0;
  // A client answers null once the last of the settings has been taken out.
  if ((json_is_object(section) || json_is_null(section)) && server->phase == PHASE_SERVING &&
      lay_over(server, section))
    start_afresh(server);
}
