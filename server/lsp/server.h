// The language server's state, and its handlers. It does no I/O with the client: messages come in
// through server_handle(), and frames gather in `output`.
#ifndef SERVER_LSP_SERVER_H
#define SERVER_LSP_SERVER_H

#include "protocol/rpc.h"
#include "server/lsp/document.h"
#include "server/workspace.h"

#define QUICK_FIX_KIND "quickfix"
#define PORT_FILE_KIND "refactor.rewrite.torchport"
// Not under the file's kind, so that asking for that gives one action.
#define PORT_PART_KIND "refactor.rewrite.port"
#define PORT_RANGE_COMMAND "torchport.portRange"
#define PORT_WORKSPACE_COMMAND "torchport.portWorkspace"

#define MALFORMED_RANGE ((RpcError){RPC_INVALID_PARAMS, "range needs a start and then an end"})

typedef enum { PHASE_STARTING, PHASE_SERVING, PHASE_SHUT_DOWN } Phase;

// A command that is answered once the client has said whether it applied the edit.
typedef struct {
  json_int_t edit_id;
  json_t *command_id;
  Buffer result, summary;
} PendingCommand;

// Zero it and set `default_language`.
typedef struct {
  Language default_language;
  void (*wake)(void *context); // called on another thread when WORK_AWAITED ends; may be NULL
  void *wake_context;
  Client client;
  Phase phase;
  bool exited;
  Arena arena;
  Paths folders;      // as the client spells them
  Paths real_folders; // the same, with links resolved
  Workspace *workspace;
  Configuration *configuration;
  json_t *initial_section; // what a setting that is left out falls back to
  json_t *section;
  const char *manual_uri; // of the folder that explains the codes, or NULL
  bool owes_refresh;      // the client has yet to be told that what it pulled is stale
  bool is_busy;           // a document was opened or changed in this turn
  Vec(Document *) documents;
  Vec(PendingCommand) pending_commands;
  struct Survey *survey;
  struct WorkspacePort *running_port, *previewed_port;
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

// What is left to do between messages. Nobody watches a survey, so it waits for a pause.
// A step that is awaited would block until another thread has finished.
typedef enum { WORK_NONE, WORK_AWAITED, WORK_WHEN_QUIET, WORK_NOW } Work;

// server.c
void server_handle(Server *server, const RpcMessage *message);
Work server_work(const Server *server);
// Does a little of it: about one file's worth.
void server_step(Server *server);
void server_free(Server *server);
// Sends a request and returns its id.
json_int_t server_request(Server *server, const char *method, Str params);
void server_show(Server *server, Severity severity, const char *message);

// sync.c
Handler sync_open, sync_change, sync_close;
// Each is NULL for what is not open.
View *sync_find_view(Server *server, Str uri);
// By its own URI, or a cell's.
Document *sync_find(Server *server, Str uri);
// By any spelling of its folder.
Document *sync_find_path(Server *server, const char *path);
UnsavedText sync_text_at;
// Also fails a call that names no document.
View *sync_view_of(Server *server, Call *call);
void sync_add(Server *server, Document *document, const Call *call);
void sync_note_change(Server *server, Document *document, const Call *call);
// Takes what there is of a message that could not be read, which may have been a change.
void sync_note_loss(Server *server, Str remains);
void sync_remove(Server *server, Document *document);
bool sync_change_view(View *view, json_t *document, json_t *changes);

// sync_notebook.c
Handler notebook_open, notebook_change, notebook_close;

// project.c
Handler project_saved, project_change_folders;
void project_initialize(Server *server, json_t *params);
void project_watch_files(Server *server);
// Forgets what other documents learnt from this one, which was opened, changed or closed.
void project_note_change(Server *server, const char *project_path);
// The same for files that changed on disk.
void project_refresh(Server *server, bool finds_new_files);
// Both are kept until the text changes or document_forget() is called.
Analysis *project_analysis(Server *server, Document *document);
Analysis *project_analysis_in(Server *server, Document *document, Style style);

// settings.c
Handler settings_fetch, settings_change;
void settings_initialize(Server *server, json_t *params);
void settings_receive(Server *server, json_t *result);
// Reads torchport.json and the rule files again, if they have changed.
void settings_refresh(Server *server);
// For NULL, the workspace's.
const Settings *settings_at(Server *server, const char *path);
// Whether the setting `exclude` covers the file or folder.
bool settings_leave_out(Server *server, const char *path);
// The editor's paths and patterns start at the workspace's folders, which have changed.
void settings_follow_folders(Server *server);
void settings_attach(Server *server, Document *document);
Language server_language(Server *server);

// diagnostics.c
Handler diagnostics_pull;
void diagnostics_initialize(Server *server);
// Appends to an open array, unless the settings hide the finding.
void diagnostics_put(Buffer *out, const Server *server, const Settings *settings, const View *view,
                     const Finding *finding);
void diagnostics_put_all(Buffer *out, Server *server, const View *view);
// `version` may be NULL.
void diagnostics_publish(Server *server, const char *uri, const json_int_t *version, Str list);
// Has the document analysed and shown again, though its text is the same.
void diagnostics_outdate(Server *server, Document *document);
// Pushes those of each document that has changed, unless the client pulls them.
void diagnostics_push(Server *server);
void diagnostics_clear(Server *server, const View *view);

// hover.c
Handler hover_show, hover_explain;

// hints.c
Handler hints_list, hints_list_lenses;

// queries.c
Handler queries_status, queries_search;

// actions.c
Handler actions_list, actions_resolve;
const char *actions_file_title(const Document *document, Arena *arena);

// commands.c
Handler commands_execute;
void commands_put_names(Buffer *out);
void commands_free(Server *server);
// Asks the client to apply an edit. Once it has, the command gets `result`, and the user `summary`.
void commands_apply(Server *server, json_t *command_id, const char *label, Str edit, Str result,
                    const char *summary);
// Takes a response, which may be the one that a command is waiting for.
void commands_finish(Server *server, const RpcMessage *response);

#endif
