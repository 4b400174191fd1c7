// An open document: the client's text, and what is known of this version of it.
#ifndef SERVER_LSP_DOCUMENT_H
#define SERVER_LSP_DOCUMENT_H

#include "analysis/analysis.h"
#include "protocol/shapes.h"

typedef struct {
  Arena arena;
  const char *uri;          // as the client spells it
  const char *path;         // NULL when it has none
  const char *project_path; // as the workspace knows it, or NULL
  json_int_t version;
  json_int_t revision; // unlike a version, never used twice, even after reopening
  Source *source;
  Lines lines;
  Analysis *analyses[STYLE_NATIVE + 1]; // each made at first use
  bool unpublished;                     // its diagnostics have yet to be pushed
  bool mended;                          // it may hold stand-ins; see wire_parse()
  bool out_of_step;                     // a change could not be applied
} Document;

Document *document_new(const Client *client, Str uri, Str text);
void document_free(Document *document);

// Applies one TextDocumentContentChangeEvent. False when it is malformed.
bool document_change(Document *document, json_t *change);

// Kept until the text changes or document_forget() is called.
Analysis *document_analysis(Document *document, AnalysisOptions options);
void document_forget(Document *document);

#endif
