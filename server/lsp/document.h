// An open file or notebook: the client's text, and what is known of this version of it.
#ifndef SERVER_LSP_DOCUMENT_H
#define SERVER_LSP_DOCUMENT_H

#include "server/notebook.h"
#include "server/settings.h"

// What the client knows by one URI: a whole file, or one cell of a notebook.
typedef struct {
  struct Document *document;
  Buffer uri; // as the client spells it
  json_int_t version;
  Buffer cell_text; // a file's text is in the source alone
  bool is_prose;    // a cell that holds no Python
  size_t start;     // of its text in the source
  Lines lines;
} View;

typedef struct Document {
  Arena arena;
  const char *uri;
  const char *path;         // NULL when it has none
  const char *project_path; // as the workspace knows it, or NULL
  const char *real_path;    // with every link resolved, or NULL
  bool is_notebook;
  Vec(View *) views;
  json_int_t revision; // unlike a version, never used twice, even after reopening
  json_int_t
      edit_revision; // the last at which its text or settings changed, and not only its neighbours
  Source *source;
  const Settings *settings;
  bool is_excluded;
  bool is_parsed;                       // at least once
  Analysis *analyses[STYLE_NATIVE + 1]; // each made at first use
  bool unpublished;                     // its diagnostics have yet to be pushed
  bool mended;                          // it may hold stand-ins; see wire_parse()
  bool out_of_step;                     // a change could not be applied
} Document;

// A file has one view, and a notebook none yet.
Document *document_new_file(const Client *client, Str uri, Str text);
Document *document_new_notebook(Str uri);
void document_free(Document *document);
void document_forget(Document *document);

// Lines as the client counts them, yet to be indexed.
Lines lines_of_client(const Client *client);

// The caller puts it among the notebook's views.
View *view_new_cell(const Client *client, Document *notebook, Str uri);
void view_free(View *view);
// Applies one TextDocumentContentChangeEvent. False when it is malformed, or the text too large.
bool view_change(View *view, json_t *change);
// Makes a notebook's source anew, after its cells have changed.
void document_join_cells(Document *notebook);
Cell *document_cells(const Document *notebook, Arena *arena);

// These take and give offsets in the source.
bool view_holds(const View *view, size_t offset);
bool view_read_range(const View *view, json_t *range, size_t *start, size_t *end);
void view_put_range(Buffer *out, const View *view, size_t start, size_t end);

#endif
