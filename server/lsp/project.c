// Keeps what documents know of one another, and of the files on disk, up to date.
#include "protocol/uri.h"
#include "server/lsp/server.h"

static bool open_text(void *context, const char *path, Str *text) {
  const Server *server = context;
  for (size_t i = 0; i < server->documents.count; i++) {
    if (server->documents.items[i]->project_path == path) {
      *text = source_text(server->documents.items[i]->source);
      return true;
    }
  }
  return false;
}

void project_initialize(Server *server, json_t *params) {
  server->workspace = workspace_new(open_text, server);
  server->options.project = workspace_project(server->workspace);
  Arena arena = {0};
  json_t *folders = json_object_get(params, "workspaceFolders");
  for (size_t i = 0; i < json_array_size(folders) || !i; i++) {
    Str uri = wire_str(json_array_size(folders) ? json_object_get(json_array_get(folders, i), "uri")
                                                : json_object_get(params, "rootUri"));
    workspace_add_folder(server->workspace, uri.data ? uri_to_path(&arena, uri) : NULL);
  }
  arena_free(&arena);
}

// `path` is NULL when any document may be affected. An action that was offered names its finding by
// number, so it is outdated too.
static void outdate_readers(Server *server, const char *path, const char *except) {
  for (size_t i = 0; i < server->documents.count; i++) {
    Document *document = server->documents.items[i];
    bool is_stale = false;
    for (size_t k = 0; k < COUNT_OF(document->analyses); k++)
      is_stale |=
          document->analyses[k] && (!path || analysis_depends_on(document->analyses[k], path));
    if (is_stale && document->project_path && document->project_path != except) {
      diagnostics_outdate(server, document);
      document->revision = ++server->last_revision;
    }
  }
}

void project_note_change(Server *server, const char *project_path) {
  if (project_path)
    outdate_readers(server, workspace_change(server->workspace, project_path) ? NULL : project_path,
                    project_path);
}

void project_refresh(Server *server, bool finds_new_files) {
  if (workspace_refresh(server->workspace, finds_new_files))
    outdate_readers(server, NULL, NULL);
}

void project_saved(Server *server, Call *call) {
  (void)call;
  project_refresh(server, true);
}
