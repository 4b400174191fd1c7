// The lifecycle, and the dispatch of messages.
#include "server/lsp/server.h"

#include <stdlib.h>

static void initialize(Server *server, Call *call) {
  server->client = shape_read_client(call->params);
  server->phase = PHASE_SERVING;
  project_initialize(server, call->params);
  settings_initialize(server, call->params);
  buffer_printf(&call->result,
                "{\"capabilities\":{\"positionEncoding\":\"%s\",%s"
                "\"textDocumentSync\":{\"openClose\":true,\"change\":2,\"save\":true},"
                "\"hoverProvider\":true,"
                "\"codeActionProvider\":{\"resolveProvider\":true,"
                "\"codeActionKinds\":[\"" QUICK_FIX_KIND "\",\"" PORT_FILE_KIND "\"]},"
                "\"executeCommandProvider\":{\"commands\":[\"" PORT_FILE_COMMAND "\"]}},"
                "\"serverInfo\":{\"name\":\"torchport\",\"version\":\"" TORCHPORT_VERSION "\"}}",
                server->client.columns == COLUMNS_UTF8 ? "utf-8" : "utf-16",
                server->client.pulls_diagnostics
                    ? "\"diagnosticProvider\":{\"identifier\":\"torchport\","
                      "\"interFileDependencies\":true,\"workspaceDiagnostics\":false},"
                    : "");
}

static void shut_down(Server *server, Call *call) {
  (void)call;
  server->phase = PHASE_SHUT_DOWN;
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
      {RPC_REQUEST, "workspace/executeCommand", actions_execute},
      {RPC_NOTIFICATION, "initialized", settings_fetch},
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

void server_handle(Server *server, const RpcMessage *message) {
  if (message->kind == RPC_REFUSED) {
    rpc_refuse(&server->output, message->id, message->refusal);
  } else if (message->kind == RPC_RESPONSE) {
    if (server->configuration_id && json_integer_value(message->id) == server->configuration_id)
      settings_receive(server, json_object_get(message->root, "result"));
    else
      actions_finish_command(server, message);
  } else if (message->kind == RPC_NOTIFICATION && str_is(message->method, "exit")) {
    server->exited = true;
  } else {
    // No answer may overtake the diagnostics of a change that came before its request.
    if (message->kind == RPC_REQUEST)
      diagnostics_push(server);
    dispatch(server, message);
  }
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
  for (size_t i = 0; i < server->pending_commands.count; i++)
    json_decref(server->pending_commands.items[i].command_id);
  if (server->workspace)
    workspace_free(server->workspace);
  free(server->documents.items);
  free(server->pending_commands.items);
  buffer_free(&server->output);
}
