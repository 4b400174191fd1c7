#include "server/lsp/document.h"

#include "protocol/uri.h"

#include <stdlib.h>

Lines lines_of_client(const Client *client) {
  return (Lines){.unit = client->columns, .return_is_text = client->return_is_text};
}

static Document *document_new(Str uri, Str text) {
  Document *document = memory_new(sizeof *document);
  document->uri = str_copy(&document->arena, uri);
  document->path = uri_to_path(&document->arena, uri);
  document->real_path = document->path ? path_resolve(&document->arena, document->path) : NULL;
  document->source = source_new(text);
  return document;
}

static View *view_new(const Client *client, Document *document, Str uri, Str text) {
  View *view = memory_new(sizeof *view);
  view->document = document;
  buffer_add(&view->uri, uri);
  view->lines = lines_of_client(client);
  lines_index(&view->lines, text);
  return view;
}

Document *document_new_file(const Client *client, Str uri, Str text) {
  Document *document = document_new(uri, text);
  VEC_PUSH(NULL, document->views, view_new(client, document, uri, source_text(document->source)));
  return document;
}

Document *document_new_notebook(Str uri) {
  Document *document = document_new(uri, str_from(""));
  document->is_notebook = true;
  return document;
}

View *view_new_cell(const Client *client, Document *notebook, Str uri) {
  return view_new(client, notebook, uri, str_from(""));
}

void view_free(View *view) {
  lines_free(&view->lines);
  buffer_free(&view->uri);
  buffer_free(&view->cell_text);
  free(view);
}

void document_free(Document *document) {
  document_forget(document);
  for (size_t i = 0; i < document->views.count; i++)
    view_free(document->views.items[i]);
  free(document->views.items);
  source_free(document->source);
  arena_free(&document->arena);
  free(document);
}

void document_forget(Document *document) {
  for (size_t i = 0; i < COUNT_OF(document->analyses); i++) {
    analysis_free(document->analyses[i]);
    document->analyses[i] = NULL;
  }
}

bool view_change(View *view, json_t *change) {
  Document *document = view->document;
  Str text = wire_str(json_object_get(change, "text"));
  json_t *range = json_object_get(change, "range");
  bool whole = !range || json_is_null(range);
  size_t start = 0;
  size_t end = view->lines.text.length;
  if (!text.data || (!whole && !shape_read_range(&view->lines, range, &start, &end)))
    return false;
  if (view->lines.text.length - (end - start) + text.length > FILE_SIZE_LIMIT)
    return false;
  if (document->is_notebook) {
    buffer_splice(&view->cell_text, start, end, text);
    lines_index(&view->lines, buffer_str(&view->cell_text));
    return true;
  }
  document->out_of_step &= !whole;
  document_forget(document);
  source_edit(document->source, start, end, text);
  lines_index(&view->lines, source_text(document->source));
  return true;
}

Cell *document_cells(const Document *notebook, Arena *arena) {
  Cell *cells = ARENA_ARRAY(arena, Cell, notebook->views.count);
  for (size_t i = 0; i < notebook->views.count; i++) {
    const View *view = notebook->views.items[i];
    cells[i] = (Cell){view->is_prose ? str_from("") : view->lines.text, view->start};
  }
  return cells;
}

void document_join_cells(Document *notebook) {
  Arena arena = {0};
  Cell *cells = document_cells(notebook, &arena);
  Str text = notebook_join(&arena, cells, notebook->views.count);
  for (size_t i = 0; i < notebook->views.count; i++)
    notebook->views.items[i]->start = cells[i].start;
  document_forget(notebook);
  source_edit(notebook->source, 0, source_text(notebook->source).length, text);
  arena_free(&arena);
}

bool view_holds(const View *view, size_t offset) {
  return !view->is_prose && view->start <= offset &&
         offset <= view->start + view->lines.text.length;
}

bool view_read_range(const View *view, json_t *range, size_t *start, size_t *end) {
  if (!shape_read_range(&view->lines, range, start, end))
    return false;
  *start += view->start;
  *end += view->start;
  return true;
}

void view_put_range(Buffer *out, const View *view, size_t start, size_t end) {
  size_t length = view->lines.text.length;
  shape_put_range(out, &view->lines, start - view->start,
                  end - view->start < length ? end - view->start : length);
}
