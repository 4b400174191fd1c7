// Keeps the open documents in step with the client.
#include "server/lsp/server.h"

Document *sync_find(Server *server, Str uri) {
  for (size_t i = 0; uri.data && i < server->documents.count; i++)
    if (str_is(uri, server->documents.items[i]->uri))
      return server->documents.items[i];
  return NULL;
}

Document *sync_find_path(Server *server, const char *path) {
  for (size_t i = 0; path && i < server->documents.count; i++)
    if (str_is(str_from(server->documents.items[i]->path), path))
      return server->documents.items[i];
  return NULL;
}

Document *sync_document_of(Server *server, Call *call) {
  Str uri = wire_str(wire_get(call->params, "textDocument.uri"));
  if (!uri.data)
    call->error = (RpcError){RPC_INVALID_PARAMS, "textDocument.uri must be a string"};
  return sync_find(server, uri);
}

static void note_new_version(Server *server, Document *document, const Call *call) {
  document->version = json_integer_value(wire_get(call->params, "textDocument.version"));
  document->revision = ++server->last_revision;
  document->unpublished = true;
  document->mended |= call->message->mended;
}

static void remove_document(Server *server, Document *document) {
  size_t index = 0;
  while (server->documents.items[index] != document)
    index++;
  server->documents.items[index] = server->documents.items[--server->documents.count];
  document_free(document);
}

void sync_open(Server *server, Call *call) {
  Str uri = wire_str(wire_get(call->params, "textDocument.uri"));
  Str text = wire_str(wire_get(call->params, "textDocument.text"));
  if (!uri.data || str_contains(uri, '\0') || !text.data) {
    call->error = (RpcError){RPC_INVALID_PARAMS, "didOpen needs a uri and a text"};
    return;
  }
  Document *document = sync_find(server, uri);
  if (document)
    remove_document(server, document);
  document = document_new(&server->client, uri, text);
  note_new_version(server, document, call);
  document->project_path = workspace_path(server->workspace, document->path);
  VEC_PUSH(NULL, server->documents, document);
  project_refresh(server, true);
  project_note_change(server, document->project_path);
}

void sync_change(Server *server, Call *call) {
  Document *document = sync_document_of(server, call);
  if (!document)
    return;
  json_t *changes = json_object_get(call->params, "contentChanges");
  bool applied = json_is_array(changes);
  for (size_t i = 0; applied && i < json_array_size(changes); i++)
    applied = document_change(document, json_array_get(changes, i));
  if (!applied) {
    document->out_of_step = true;
    call->error = (RpcError){RPC_INVALID_PARAMS, "didChange has a malformed change"};
  }
  note_new_version(server, document, call);
  project_note_change(server, document->project_path);
}

void sync_close(Server *server, Call *call) {
  Document *document = sync_document_of(server, call);
  if (!document)
    return;
  const char *project_path = document->project_path;
  diagnostics_clear(server, document);
  remove_document(server, document);
  project_note_change(server, project_path);
}
