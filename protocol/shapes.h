// The LSP structures that torchport reads and writes.
#ifndef PROTOCOL_SHAPES_H
#define PROTOCOL_SHAPES_H

#include "protocol/lines.h"
#include "protocol/wire.h"

typedef enum {
  SEVERITY_OFF,
  SEVERITY_ERROR,
  SEVERITY_WARNING,
  SEVERITY_INFORMATION,
  SEVERITY_HINT
} Severity;

// What a client can do, by its `initialize` request.
typedef struct {
  ColumnUnit columns;
  bool return_is_text;     // see Lines
  bool ends_appended_line; // it adds a line ending to text that is inserted past the last line
  bool reads_markdown, draws_tables;
  bool pulls_diagnostics, pulls_workspace, links_codes;
  bool refreshes_diagnostics, refreshes_hints, refreshes_lenses;
  bool serves_configuration, watches_files, shows_progress, shows_disabled_actions;
  bool reports_ports, follows_findings; // as our own plugins do
  bool resolves_edits, applies_edits, takes_document_changes, creates_files;
} Client;

Client shape_read_client(json_t *params);

// Both give byte offsets, and false for a value of another shape.
bool shape_read_position(const Lines *lines, json_t *position, size_t *offset);
bool shape_read_range(const Lines *lines, json_t *range, size_t *start, size_t *end);

void shape_put_range(Buffer *out, const Lines *lines, size_t start, size_t end);
// Appends a TextEdit to an open array.
void shape_put_edit(Buffer *out, Position start, Position end, Str text);

// Whether a code action request's `only` lets `kind` through.
bool shape_kind_is_wanted(const json_t *only, const char *kind);

#endif
