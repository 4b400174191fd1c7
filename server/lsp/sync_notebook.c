// Keeps a notebook's cells in step with the client.
#include "server/lsp/server.h"

#include <stdlib.h>

enum { CODE_CELL = 2 };

typedef Vec(View *) Views;

// A cell that moves is deleted and inserted, and keeps its text.
static View *take_or_make(Server *server, Document *notebook, Views *deleted, Str uri) {
  for (size_t i = 0; i < deleted->count; i++) {
    View *view = deleted->items[i];
    if (str_equal(buffer_str(&view->uri), uri)) {
      deleted->items[i] = deleted->items[--deleted->count];
      return view;
    }
  }
  return view_new_cell(&server->client, notebook, uri);
}

static bool splice_cells(Server *server, Document *notebook, size_t start, size_t count,
                         json_t *cells) {
  if (start > notebook->views.count || count > notebook->views.count - start)
    return false;
  for (size_t i = 0; i < json_array_size(cells); i++)
    if (!json_string_length(json_object_get(json_array_get(cells, i), "document")))
      return false;
  Views deleted = {0};
  Views after = {0};
  for (size_t i = start; i < notebook->views.count; i++) {
    Views *list = i < start + count ? &deleted : &after;
    VEC_PUSH(NULL, *list, notebook->views.items[i]);
  }
  notebook->views.count = start;
  for (size_t i = 0; i < json_array_size(cells); i++) {
    json_t *cell = json_array_get(cells, i);
    View *view =
        take_or_make(server, notebook, &deleted, wire_str(json_object_get(cell, "document")));
    view->is_prose |= json_integer_value(json_object_get(cell, "kind")) != CODE_CELL;
    VEC_PUSH(NULL, notebook->views, view);
  }
  for (size_t i = 0; i < after.count; i++)
    VEC_PUSH(NULL, notebook->views, after.items[i]);
  for (size_t i = 0; i < deleted.count; i++) {
    diagnostics_clear(server, deleted.items[i]);
    view_free(deleted.items[i]);
  }
  free(deleted.items);
  free(after.items);
  return true;
}

static View *find_cell(const Document *notebook, json_t *document) {
  Str uri = wire_str(json_object_get(document, "uri"));
  for (size_t i = 0; i < notebook->views.count; i++)
    if (str_equal(uri, buffer_str(&notebook->views.items[i]->uri)))
      return notebook->views.items[i];
  return NULL;
}

static bool open_cells(Document *notebook, json_t *items) {
  bool applied = true;
  for (size_t i = 0; i < json_array_size(items); i++) {
    json_t *item = json_array_get(items, i);
    View *view = find_cell(notebook, item);
    if (!view)
      continue;
    view->version = json_integer_value(json_object_get(item, "version"));
    view->is_prose = !str_is(wire_str(json_object_get(item, "languageId")), "python");
    applied &= view_change(view, item);
  }
  return applied;
}

static void note_outcome(Document *notebook, Call *call, bool applied) {
  notebook->out_of_step |= !applied;
  if (!applied)
    call->error = (RpcError){RPC_INVALID_PARAMS, "the notebook has a malformed cell or change"};
  document_join_cells(notebook);
}

static Document *notebook_of(Server *server, const Call *call) {
  Document *document = sync_find(server, wire_str(wire_get(call->params, "notebookDocument.uri")));
  return document && document->is_notebook ? document : NULL;
}

void notebook_open(Server *server, Call *call) {
  Str uri = wire_str(wire_get(call->params, "notebookDocument.uri"));
  if (!uri.length || str_contains(uri, '\0')) {
    call->error = (RpcError){RPC_INVALID_PARAMS, "notebookDocument.uri must be a string"};
    return;
  }
  Document *notebook = document_new_notebook(uri);
  note_outcome(
      notebook, call,
      splice_cells(server, notebook, 0, 0, wire_get(call->params, "notebookDocument.cells")) &&
          open_cells(notebook, json_object_get(call->params, "cellTextDocuments")));
  sync_add(server, notebook, call);
}

void notebook_change(Server *server, Call *call) {
  Document *notebook = notebook_of(server, call);
  json_t *array = wire_get(call->params, "change.cells.structure.array");
  json_t *texts = wire_get(call->params, "change.cells.textContent");
  // Running a cell changes its metadata, which is nothing to us.
  if (!notebook || (!array && !texts))
    return;
  bool applied =
      !array ||
      (splice_cells(server, notebook, (size_t)json_integer_value(json_object_get(array, "start")),
                    (size_t)json_integer_value(json_object_get(array, "deleteCount")),
                    json_object_get(array, "cells")) &&
       open_cells(notebook, wire_get(call->params, "change.cells.structure.didOpen")));
  for (size_t i = 0; i < json_array_size(texts); i++) {
    json_t *document = json_object_get(json_array_get(texts, i), "document");
    View *view = find_cell(notebook, document);
    applied &= !view || sync_change_view(view, document,
                                         json_object_get(json_array_get(texts, i), "changes"));
  }
  note_outcome(notebook, call, applied);
  sync_note_change(server, notebook, call);
}

void notebook_close(Server *server, Call *call) {
  Document *notebook = notebook_of(server, call);
  if (notebook)
    sync_remove(server, notebook);
}
