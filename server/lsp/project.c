// Keeps what documents know of one another, and of the files on disk, up to date.
#include "protocol/uri.h"
#include "server/lsp/survey.h"

static void add_folder(Server *server, json_t *uri) {
  const char *folder = uri_to_path(&server->arena, wire_str(uri));
  if (!folder)
    return;
  Str name = str_from(folder);
  name.length -= name.length > 1 && str_ends_with(name, "/");
  workspace_add_folder(server->workspace, folder);
  folder = str_copy(&server->arena, name);
  const char *real = path_resolve(&server->arena, folder);
  VEC_PUSH(&server->arena, server->folders, folder);
  VEC_PUSH(&server->arena, server->real_folders, real ? real : folder);
}

// The others keep their order, since the first has the workspace's settings.
static void remove_folder(Server *server, const char *gone) {
  size_t kept = 0;
  for (size_t i = 0; i < server->folders.count; i++) {
    const char *rest = gone ? path_inside(gone, server->folders.items[i]) : NULL;
    server->folders.items[kept] = server->folders.items[i];
    server->real_folders.items[kept] = server->real_folders.items[i];
    kept += !rest || *rest;
  }
  server->folders.count = server->real_folders.count = kept;
}

static void add_folders(Server *server, json_t *folders) {
  for (size_t i = 0; i < json_array_size(folders); i++)
    add_folder(server, json_object_get(json_array_get(folders, i), "uri"));
}

void project_initialize(Server *server, json_t *params) {
  server->workspace = workspace_new(sync_text_at, server);
  survey_initialize(server);
  add_folders(server, json_object_get(params, "workspaceFolders"));
  if (!server->folders.count)
    add_folder(server, json_object_get(params, "rootUri"));
}

void project_watch_files(Server *server) {
  if (server->client.watches_files)
    server_request(server, "client/registerCapability",
                   str_from("{\"registrations\":[{\"id\":\"torchport\","
                            "\"method\":\"workspace/didChangeWatchedFiles\",\"registerOptions\":"
                            "{\"watchers\":[{\"globPattern\":\"**/*.{py,json}\"},"
                            // A folder that comes or goes is reported without its files.
                            "{\"globPattern\":\"**\",\"kind\":5}]}}]}"));
}

// `path` is NULL when any document may be affected.
static void outdate_readers(Server *server, const char *path, const char *except) {
  for (size_t i = 0; i < server->documents.count; i++) {
    Document *document = server->documents.items[i];
    bool is_stale = false;
    for (size_t k = 0; k < COUNT_OF(document->analyses); k++)
      is_stale |= document->analyses[k] &&
                  (!path || table_get(analysis_files_read(document->analyses[k]), str_from(path)));
    if (is_stale && document->project_path && document->project_path != except)
      diagnostics_outdate(server, document);
  }
}

void project_change_folders(Server *server, Call *call) {
  Arena arena = {0};
  json_t *removed = wire_get(call->params, "event.removed");
  for (size_t i = 0; i < json_array_size(removed); i++)
    remove_folder(
        server, uri_to_path(&arena, wire_str(json_object_get(json_array_get(removed, i), "uri"))));
  arena_free(&arena);
  add_folders(server, wire_get(call->params, "event.added"));
  settings_follow_folders(server);
}

void project_note_change(Server *server, const char *project_path) {
  if (project_path)
    outdate_readers(server, workspace_change(server->workspace, project_path) ? NULL : project_path,
                    project_path);
}

void project_refresh(Server *server, bool finds_new_files) {
  bool differs = workspace_refresh(server->workspace, finds_new_files);
  if (differs || finds_new_files)
    surveyor_doubt_disk(server->survey->surveyor);
  if (differs) {
    outdate_readers(server, NULL, NULL);
    survey_start(server, false);
  }
}

void project_saved(Server *server, Call *call) {
  (void)call;
  settings_refresh(server);
  project_refresh(server, true);
  survey_start(server, false);
}

Analysis *project_analysis_in(Server *server, Document *document, Style style) {
  AnalysisOptions options = document->settings->analysis;
  options.project = workspace_project(server->workspace);
  options.path = document->project_path;
  options.style = style;
  if (!document->analyses[style])
    document->analyses[style] = analysis_run(document->source, &options);
  return document->analyses[style];
}

Analysis *project_analysis(Server *server, Document *document) {
  return project_analysis_in(server, document, document->settings->analysis.style);
}
