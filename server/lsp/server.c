// The lifecycle, and the dispatch of messages.
#include "server/lsp/survey.h"
#include "server/lsp/workspace_port.h"

#include <stdlib.h>

static void initialize(Server *server, Call *call) {
  const Client *client = &server->client;
  server->client = shape_read_client(call->params);
  server->phase = PHASE_SERVING;
  project_initialize(server, call->params);
  settings_initialize(server, call->params);
  diagnostics_initialize(server);
  Buffer *out = &call->result;
  buffer_printf(out, "{\"capabilities\":{\"positionEncoding\":\"%s\",",
                client->columns == COLUMNS_UTF8 ? "utf-8" : "utf-16");
  if (client->pulls_diagnostics)
    buffer_printf(out,
                  "\"diagnosticProvider\":{\"identifier\":\"torchport\","
                  "\"interFileDependencies\":true,\"workspaceDiagnostics\":%s},",
                  client->pulls_workspace ? "true" : "false");
  buffer_puts(out, "\"textDocumentSync\":{\"openClose\":true,\"change\":2,\"save\":true},"
                   "\"notebookDocumentSync\":{\"notebookSelector\":"
                   "[{\"cells\":[{\"language\":\"python\"}]}]},"
                   "\"workspace\":{\"workspaceFolders\":"
                   "{\"supported\":true,\"changeNotifications\":true}},"
                   "\"hoverProvider\":true,\"inlayHintProvider\":true,\"codeLensProvider\":{},"
                   "\"codeActionProvider\":{\"resolveProvider\":true,\"codeActionKinds\":"
                   "[\"" QUICK_FIX_KIND "\",\"" PORT_FILE_KIND "\",\"" PORT_PART_KIND "\"]},"
                   "\"executeCommandProvider\":{\"workDoneProgress\":true,\"commands\":[");
  commands_put_names(out);
  buffer_puts(out,
              "]}},\"serverInfo\":{\"name\":\"torchport\",\"version\":\"" TORCHPORT_VERSION "\"}}");
}

static void start_serving(Server *server, Call *call) {
  settings_fetch(server, call);
  project_watch_files(server);
  survey_start(server, false);
  server->is_busy = true; // the first document is on its way
}

static void shut_down(Server *server, Call *call) {
  (void)call;
  server->phase = PHASE_SHUT_DOWN;
  workspace_port_outdate(server);
  survey_cancel(server, NULL);
  progress_end(server, &server->survey->progress);
}

// Requests that had not had their turn were refused on arrival.
static void cancel(Server *server, Call *call) {
  json_t *id = json_object_get(call->params, "id");
  workspace_port_cancel(server, id, json_object_get(call->params, "token"));
  if (id)
    survey_cancel(server, id);
}

static Handler *find_handler(const RpcMessage *message) {
  static const struct {
    RpcKind kind;
    const char *method;
    Handler *handler;
  } routes[] = {
      {RPC_REQUEST, "initialize", initialize},
      {RPC_REQUEST, "shutdown", shut_down},
      {RPC_REQUEST, "textDocument/diagnostic", diagnostics_pull},
      {RPC_REQUEST, "textDocument/hover", hover_show},
      {RPC_REQUEST, "textDocument/codeAction", actions_list},
      {RPC_REQUEST, "codeAction/resolve", actions_resolve},
      {RPC_REQUEST, "workspace/executeCommand", commands_execute},
      {RPC_REQUEST, "textDocument/inlayHint", hints_list},
      {RPC_REQUEST, "textDocument/codeLens", hints_list_lenses},
      {RPC_REQUEST, "workspace/diagnostic", survey_report},
      {RPC_REQUEST, "torchport/findings", survey_list_findings},
      {RPC_REQUEST, "torchport/status", queries_status},
      {RPC_REQUEST, "torchport/search", queries_search},
      {RPC_REQUEST, "torchport/explain", hover_explain},
      {RPC_NOTIFICATION, "initialized", start_serving},
      {RPC_NOTIFICATION, "$/cancelRequest", cancel},
      {RPC_NOTIFICATION, "window/workDoneProgress/cancel", cancel},
      {RPC_NOTIFICATION, "notebookDocument/didOpen", notebook_open},
      {RPC_NOTIFICATION, "notebookDocument/didChange", notebook_change},
      {RPC_NOTIFICATION, "notebookDocument/didClose", notebook_close},
      {RPC_NOTIFICATION, "workspace/didChangeWorkspaceFolders", project_change_folders},
      {RPC_NOTIFICATION, "workspace/didChangeConfiguration", settings_change},
      {RPC_NOTIFICATION, "textDocument/didOpen", sync_open},
      {RPC_NOTIFICATION, "textDocument/didChange", sync_change},
      {RPC_NOTIFICATION, "textDocument/didClose", sync_close},
      {RPC_NOTIFICATION, "textDocument/didSave", project_saved},
      {RPC_NOTIFICATION, "workspace/didChangeWatchedFiles", project_saved},
  };
  for (size_t i = 0; i < COUNT_OF(routes); i++)
    if (routes[i].kind == message->kind && str_is(message->method, routes[i].method))
      return routes[i].handler;
  return NULL;
}

static RpcError admit(const Server *server, Handler *handler) {
  if (server->phase == PHASE_SHUT_DOWN)
    return (RpcError){RPC_INVALID_REQUEST, "the server has shut down"};
  if (server->phase == PHASE_STARTING && handler != initialize)
    return (RpcError){RPC_NOT_INITIALIZED, "initialize must come first"};
  if (server->phase == PHASE_SERVING && handler == initialize)
    return (RpcError){RPC_INVALID_REQUEST, "the server is already initialized"};
  if (!handler)
    return (RpcError){RPC_METHOD_NOT_FOUND, "unknown method"};
  return (RpcError){RPC_OK};
}

static void tell(Server *server, const char *method, Severity severity, const char *message) {
  Buffer params = {0};
  buffer_printf(&params, "{\"type\":%d,\"message\":", (int)severity);
  wire_put_string(&params, message);
  buffer_puts(&params, "}");
  rpc_notify(&server->output, method, buffer_str(&params));
  buffer_free(&params);
}

static void dispatch(Server *server, const RpcMessage *message) {
  Handler *handler = find_handler(message);
  Call call = {.message = message, .params = message->params, .error = admit(server, handler)};
  if (handler && !call.error.code)
    handler(server, &call);
  if (message->kind == RPC_NOTIFICATION) {
    if (call.error.code == RPC_INVALID_PARAMS)
      tell(server, "window/logMessage", SEVERITY_ERROR, call.error.message);
  } else if (call.error.code) {
    rpc_refuse(&server->output, message->id, call.error);
  } else if (!call.deferred) {
    rpc_respond(&server->output, message->id, buffer_str(&call.result));
  }
  buffer_free(&call.result);
}

static void take_response(Server *server, const RpcMessage *message) {
  if (server->configuration_id && json_integer_value(message->id) == server->configuration_id)
    settings_receive(server, json_object_get(message->root, "result"));
  commands_finish(server, message);
  if (server->survey)
    progress_receive(server, &server->survey->progress, message);
  if (server->running_port)
    progress_receive(server, &server->running_port->progress, message);
}

void server_handle(Server *server, const RpcMessage *message) {
  if (message->kind == RPC_REFUSED) {
    rpc_refuse(&server->output, message->id, message->refusal);
  } else if (message->kind == RPC_LOST) {
    sync_note_loss(server, message->remains);
  } else if (message->kind == RPC_RESPONSE) {
    take_response(server, message);
  } else if (message->kind == RPC_NOTIFICATION && str_is(message->method, "exit")) {
    server->exited = true;
  } else {
    // No answer may overtake the diagnostics of a change that came before its request.
    if (message->kind == RPC_REQUEST)
      diagnostics_push(server);
    dispatch(server, message);
  }
}

Work server_work(const Server *server) {
  if (server->phase != PHASE_SERVING)
    return WORK_NONE;
  if (server->running_port || server->owes_refresh)
    return WORK_NOW;
  if (server->survey->stage == SURVEY_IDLE)
    return WORK_NONE;
  return surveyor_is_busy(server->survey->surveyor) ? WORK_AWAITED : WORK_WHEN_QUIET;
}

void server_step(Server *server) {
  if (server->owes_refresh)
    diagnostics_push(server);
  else if (server->running_port)
    workspace_port_step(server);
  else
    survey_step(server);
}

json_int_t server_request(Server *server, const char *method, Str params) {
  rpc_request(&server->output, ++server->last_request_id, method, params);
  return server->last_request_id;
}

void server_show(Server *server, Severity severity, const char *message) {
  tell(server, "window/showMessage", severity, message);
}

void server_free(Server *server) {
  for (size_t i = 0; i < server->documents.count; i++)
    document_free(server->documents.items[i]);
  free(server->documents.items);
  commands_free(server);
  if (server->phase != PHASE_STARTING) {
    workspace_port_outdate(server);
    survey_free(server);
    workspace_free(server->workspace);
    configuration_free(server->configuration);
  }
  json_decref(server->initial_section);
  json_decref(server->section);
  arena_free(&server->arena);
  buffer_free(&server->output);
}
