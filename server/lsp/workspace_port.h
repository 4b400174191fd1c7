// A port of every Python file in the workspace, made between messages.
#ifndef SERVER_LSP_WORKSPACE_PORT_H
#define SERVER_LSP_WORKSPACE_PORT_H

#include "server/lsp/listing.h"
#include "server/lsp/progress.h"
#include "server/project_port.h"

typedef struct {
  const char *path;
  PortedFile *ported; // NULL for a file that is left out
  const char *reason; // why it stays as it is, if the user would want to know
} WorkspaceFilePort;

typedef struct WorkspacePort {
  json_int_t id;
  json_t *command_id; // until the command is answered
  bool is_preview;
  Progress progress;
  Listing listing;
  Arena arena;
  Vec(WorkspaceFilePort) files; // one for each listed file that has been read
  ProjectPort *project;
} WorkspacePort;

// workspace_port.c
void workspace_port_start(Server *server, Call *call, json_t *folder_uri, bool is_preview);
void workspace_port_step(Server *server);
void workspace_port_apply_preview(Server *server, Call *call, json_t *id);
// Stops the running port if it has this request id or progress token.
void workspace_port_cancel(Server *server, const json_t *id, const json_t *token);
// Drops every port, since the settings that they borrow are going.
void workspace_port_outdate(Server *server);

// workspace_port_result.c
// A preview's has the diff and the new texts too.
void workspace_port_put_result(Buffer *out, Server *server, WorkspacePort *port, bool as_preview);
void workspace_port_put_edit(Buffer *out, Server *server, WorkspacePort *port);
const char *workspace_port_summary(Server *server, WorkspacePort *port);

static inline bool file_port_changes(const WorkspaceFilePort *file) {
  return file->ported && file->ported->port.edit_count;
}

#endif
