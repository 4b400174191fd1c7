// A port as a WorkspaceEdit.
#ifndef SERVER_LSP_EDITS_H
#define SERVER_LSP_EDITS_H

#include "server/lsp/server.h"
#include "server/placement.h"

// For one request; release it with placement_free().
Placement edits_placement(Server *server);

// Why no edit of this document would land where it should, or NULL.
const char *edits_obstacle(const Server *server, const Document *document);

// Appends the edit that fixes `finding` or, for NULL, ports the file. Returns NULL, or why there
// is no edit.
const char *edits_put(Buffer *out, Server *server, Placement *placement, Document *document,
                      Analysis *analysis, const Finding *finding);

#endif
