#include "server/lsp/document.h"

#include "protocol/uri.h"

#include <stdlib.h>

Document *document_new(const Client *client, Str uri, Str text) {
  Document *document = memory_new(sizeof *document);
  document->uri = str_copy(&document->arena, uri);
  document->path = uri_to_path(&document->arena, uri);
  document->source = source_new(text);
  document->lines = (Lines){.unit = client->columns, .return_is_text = client->return_is_text};
  lines_index(&document->lines, source_text(document->source));
  return document;
}

void document_free(Document *document) {
  document_forget(document);
  source_free(document->source);
  lines_free(&document->lines);
  arena_free(&document->arena);
  free(document);
}

bool document_change(Document *document, json_t *change) {
  Str text = wire_str(json_object_get(change, "text"));
  json_t *range = json_object_get(change, "range");
  bool whole = !range || json_is_null(range);
  size_t start = 0;
  size_t end = document->lines.text.length;
  if (!text.data || (!whole && !shape_read_range(&document->lines, range, &start, &end)))
    return false;
  document->out_of_step &= !whole;
  document_forget(document);
  source_edit(document->source, start, end, text);
  lines_index(&document->lines, source_text(document->source));
  return true;
}

Analysis *document_analysis(Document *document, AnalysisOptions options) {
  options.path = document->project_path;
  if (!document->analyses[options.style])
    document->analyses[options.style] = analysis_run(document->source, &options);
  return document->analyses[options.style];
}

void document_forget(Document *document) {
  for (size_t i = 0; i < COUNT_OF(document->analyses); i++) {
    if (document->analyses[i])
      analysis_free(document->analyses[i]);
    document->analyses[i] = NULL;
  }
}
