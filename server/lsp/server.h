// The language server's state, and its handlers. It does no I/O with the client: messages come in
// through server_handle(), and frames gather in `output`.
#ifndef SERVER_LSP_SERVER_H
#define SERVER_LSP_SERVER_H

#include "protocol/rpc.h"
#include "server/lsp/document.h"
#include "server/workspace.h"

#define QUICK_FIX_KIND "quickfix"
#define PORT_FILE_KIND "refactor.rewrite.torchport"
#define PORT_FILE_COMMAND "torchport.portFile"

typedef enum { PHASE_STARTING, PHASE_SERVING, PHASE_SHUT_DOWN } Phase;

// A command that is answered once the client has said whether it applied the edit.
typedef struct {
  json_int_t edit_id;
  json_t *command_id;
} PendingCommand;

// Zero it and set `options`.
typedef struct {
  AnalysisOptions options;
  AnalysisOptions initial_options; // what a setting that is left out falls back to
  Language automatic_language;
  Client client;
  Phase phase;
  bool exited;
  Workspace *workspace;
  bool owes_refresh; // the client has yet to be told that what it pulled is stale
  Vec(Document *) documents;
  Vec(PendingCommand) pending_commands;
  json_int_t last_revision, last_request_id, configuration_id;
  Buffer output;
} Server;

typedef struct {
  const RpcMessage *message;
  json_t *params;
  Buffer result; // JSON; empty for null
  RpcError error;
  bool deferred; // it will be answered later
} Call;

// Only the dispatcher answers, so that each request is answered once.
typedef void Handler(Server *server, Call *call);

// server.c
void server_handle(Server *server, const RpcMessage *message);
void server_free(Server *server);
// Sends a request and returns its id.
json_int_t server_request(Server *server, const char *method, Str params);
void server_show(Server *server, Severity severity, const char *message);

// sync.c
Handler sync_open, sync_change, sync_close;
// Each is NULL for a document that is not open.
Document *sync_find(Server *server, Str uri);
Document *sync_find_path(Server *server, const char *path);
// Also fails a call that names no document.
Document *sync_document_of(Server *server, Call *call);

// project.c
Handler project_saved;
void project_initialize(Server *server, json_t *params);
// Forgets what other documents learnt from this one, which was opened, changed or closed.
void project_note_change(Server *server, const char *project_path);
// The same for files that changed on disk.
void project_refresh(Server *server, bool finds_new_files);

// settings.c
Handler settings_fetch, settings_change;
void settings_initialize(Server *server, json_t *params);
void settings_receive(Server *server, json_t *result);

// diagnostics.c
Handler diagnostics_pull;
void diagnostics_put(Buffer *out, const Document *document, const Finding *finding);
// Has the document analysed and shown again, though its text is the same.
void diagnostics_outdate(Server *server, Document *document);
// Pushes those of each document that has changed, unless the client pulls them.
void diagnostics_push(Server *server);
void diagnostics_clear(Server *server, const Document *document);

// hover.c
Handler hover_show;

// actions.c
Handler actions_list, actions_resolve, actions_execute;
// Takes a response, which may be the one that a command is waiting for.
void actions_finish_command(Server *server, const RpcMessage *response);

#endif
