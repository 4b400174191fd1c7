// Ports as WorkspaceEdits.
#ifndef SERVER_LSP_EDITS_H
#define SERVER_LSP_EDITS_H

#include "server/lsp/server.h"
#include "server/placement.h"

// The numbers travel in an action's data.
typedef enum {
  SCOPE_FILE,
  SCOPE_FINDING,
  SCOPE_API,
  SCOPE_RANGE,
  SCOPE_SILENCE,
  SCOPE_SILENCE_API
} Scope;

// What is to be done in a document.
typedef struct {
  Scope scope;
  Style style;
  size_t start, end; // of the range, or of the finding
  const char *api;   // of the finding
} Intent;

static inline bool scope_has_finding(Scope scope) {
  return scope != SCOPE_FILE && scope != SCOPE_RANGE;
}

// For one request; release it with placement_free().
Placement edits_placement(Server *server);

// Why no edit of this text would land where it should, or NULL.
const char *edits_obstacle_in_lines(const Lines *lines, Language language);
const char *edits_obstacle(const Document *document);
const char *edits_obstacle_in_port(const Document *document, const Port *port);

// Appends a whole WorkspaceEdit. Returns NULL, or why there is none.
const char *edits_put(Buffer *out, Server *server, Placement *placement, Document *document,
                      const Intent *intent);

// The parts of one that spans several files. Helpers come before the files that need them.
void edits_open(Buffer *out, const Client *client);
void edits_put_helpers(Buffer *out, Server *server, const char *path, bool is_new, Str addition);
// `version` is NULL for a file that is not open.
void edits_put_port(Buffer *out, const Client *client, const char *uri, const json_int_t *version,
                    const Lines *lines, const Port *port);
void edits_close(Buffer *out, const Client *client);

#endif
