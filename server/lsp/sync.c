// Keeps the open documents in step with the client.
#include "server/lsp/edits.h"
#include "server/lsp/survey.h"

View *sync_find_view(Server *server, Str uri) {
  for (size_t i = 0; uri.data && i < server->documents.count; i++) {
    const Document *document = server->documents.items[i];
    for (size_t k = 0; k < document->views.count; k++)
      if (str_equal(uri, buffer_str(&document->views.items[k]->uri)))
        return document->views.items[k];
  }
  return NULL;
}

Document *sync_find(Server *server, Str uri) {
  for (size_t i = 0; uri.data && i < server->documents.count; i++)
    if (server->documents.items[i]->is_notebook && str_is(uri, server->documents.items[i]->uri))
      return server->documents.items[i];
  View *view = sync_find_view(server, uri);
  return view ? view->document : NULL;
}

static Document *find_spelled(Server *server, const char *path, bool *has_namesake) {
  const char *name = path_name(path);
  for (size_t i = 0; i < server->documents.count; i++) {
    Document *document = server->documents.items[i];
    if (!document->path || strcmp(path_name(document->path), name) != 0)
      continue;
    if (strcmp(document->path, path) == 0 || strcmp(document->project_path, path) == 0)
      return document;
    *has_namesake = true;
  }
  return NULL;
}

Document *sync_find_path(Server *server, const char *path) {
  bool has_namesake = false;
  Document *document = path ? find_spelled(server, path, &has_namesake) : NULL;
  if (document || !has_namesake)
    return document;
  Arena arena = {0};
  document = find_spelled(server, path_absolute(&arena, path), &has_namesake);
  arena_free(&arena);
  return document;
}

bool sync_text_at(void *server, const char *path, Str *text) {
  const Document *document = sync_find_path(server, path);
  // Some editors open a .py file as a notebook, whose joined cells are not the file's text.
  if (!document || document->is_notebook)
    return false;
  *text = source_text(document->source);
  return true;
}

View *sync_view_of(Server *server, Call *call) {
  Str uri = wire_str(wire_get(call->params, "textDocument.uri"));
  if (!uri.data)
    call->error = (RpcError){RPC_INVALID_PARAMS, "textDocument.uri must be a string"};
  return sync_find_view(server, uri);
}

void sync_note_change(Server *server, Document *document, const Call *call) {
  document->edit_revision = document->revision = ++server->last_revision;
  document->unpublished = true;
  document->mended |= call->message->mended;
  server->is_busy = true;
  project_note_change(server, document->project_path);
}

static bool mentions(Str text, Str word) {
  for (size_t at = 0; at + word.length <= text.length; at++)
    if (text.data[at] == word.data[0] && str_equal(str_slice(text, at, at + word.length), word))
      return true;
  return false;
}

static void fall_out_of_step(Server *server, Document *document) {
  if (document->out_of_step)
    return;
  document->out_of_step = true;
  Arena arena = {0};
  server_show(server, SEVERITY_WARNING,
              str_format(&arena, "%s: %s", document->path ? document->path : document->uri,
                         edits_obstacle(document)));
  arena_free(&arena);
}

void sync_note_loss(Server *server, Str remains) {
  if (!mentions(remains, str_from("contentChanges")) &&
      !mentions(remains, str_from("/didChange\"")))
    return;
  bool is_named = false;
  for (size_t i = 0; i < server->documents.count; i++) {
    Document *document = server->documents.items[i];
    if (mentions(remains, str_from(document->uri))) {
      is_named = true;
      fall_out_of_step(server, document);
    }
  }
  for (size_t i = 0; !is_named && i < server->documents.count; i++)
    fall_out_of_step(server, server->documents.items[i]);
}

static void drop(Server *server, Document *document) {
  size_t index = 0;
  while (server->documents.items[index] != document)
    index++;
  server->documents.items[index] = server->documents.items[--server->documents.count];
  document_free(document);
}

void sync_add(Server *server, Document *document, const Call *call) {
  Document *earlier = sync_find(server, str_from(document->uri));
  if (earlier && earlier->is_notebook == document->is_notebook)
    drop(server, earlier);
  // A workspace port opens hundreds at once, and the disk need not be read again for each.
  if (!server->is_busy) {
    settings_refresh(server);
    project_refresh(server, true);
  }
  document->project_path = workspace_path(server->workspace, document->path);
  settings_attach(server, document);
  VEC_PUSH(NULL, server->documents, document);
  survey_hand_over(server, document);
  sync_note_change(server, document, call);
}

void sync_remove(Server *server, Document *document) {
  const char *project_path = document->project_path;
  for (size_t i = 0; i < document->views.count; i++)
    diagnostics_clear(server, document->views.items[i]);
  drop(server, document);
  project_note_change(server, project_path);
  survey_start(server, false);
}

void sync_open(Server *server, Call *call) {
  Str uri = wire_str(wire_get(call->params, "textDocument.uri"));
  Str text = wire_str(wire_get(call->params, "textDocument.text"));
  if (!uri.length || str_contains(uri, '\0') || !text.data) {
    call->error = (RpcError){RPC_INVALID_PARAMS, "didOpen needs a uri and a text"};
    return;
  }
  Document *document = document_new_file(&server->client, uri, text);
  document->views.items[0]->version =
      json_integer_value(wire_get(call->params, "textDocument.version"));
  sync_add(server, document, call);
}

bool sync_change_view(View *view, json_t *document, json_t *changes) {
  bool applied = json_is_array(changes);
  for (size_t i = 0; applied && i < json_array_size(changes); i++)
    applied = view_change(view, json_array_get(changes, i));
  view->document->out_of_step |= !applied;
  view->version = json_integer_value(json_object_get(document, "version"));
  return applied;
}

void sync_change(Server *server, Call *call) {
  View *view = sync_view_of(server, call);
  if (!view)
    return;
  if (!sync_change_view(view, json_object_get(call->params, "textDocument"),
                        json_object_get(call->params, "contentChanges")))
    call->error =
        (RpcError){RPC_INVALID_PARAMS,
                   "didChange has a malformed change, or makes the text larger than 64 MiB"};
  if (view->document->is_notebook)
    document_join_cells(view->document);
  sync_note_change(server, view->document, call);
}

void sync_close(Server *server, Call *call) {
  View *view = sync_view_of(server, call);
  if (view && !view->document->is_notebook)
    sync_remove(server, view->document);
}
