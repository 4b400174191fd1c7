// The commands, and the edits that they ask the client to apply.
#include "protocol/uri.h"
#include "server/lsp/edits.h"
#include "server/lsp/workspace_port.h"

#include <stdlib.h>

static json_t *argument(const Call *call, size_t index) {
  return json_array_get(json_object_get(call->params, "arguments"), index);
}

void commands_apply(Server *server, json_t *command_id, const char *label, Str edit, Str result,
                    const char *summary) {
  Buffer params = {0};
  buffer_puts(&params, "{\"label\":");
  wire_put_string(&params, label);
  buffer_puts(&params, ",\"edit\":");
  buffer_add(&params, edit);
  buffer_puts(&params, "}");
  PendingCommand command = {server_request(server, "workspace/applyEdit", buffer_str(&params)),
                            json_incref(command_id)};
  buffer_add(&command.result, result);
  buffer_add(&command.summary, str_from(summary));
  VEC_PUSH(NULL, server->pending_commands, command);
  buffer_free(&params);
}

static void release(PendingCommand *command) {
  json_decref(command->command_id);
  buffer_free(&command->result);
  buffer_free(&command->summary);
}

static void refuse(Server *server, const PendingCommand *command, const char *reason) {
  Buffer message = {0};
  buffer_printf(&message,
                SAY(server_language(server), "The editor did not apply the port.%s%s",
                    "编辑器未应用此次迁移。%s%s"),
                reason ? " " : "", reason ? reason : "");
  rpc_refuse(&server->output, command->command_id, (RpcError){RPC_REQUEST_FAILED, message.data});
  buffer_free(&message);
}

void commands_finish(Server *server, const RpcMessage *response) {
  for (size_t i = 0; i < server->pending_commands.count; i++) {
    PendingCommand *command = &server->pending_commands.items[i];
    if (command->edit_id != json_integer_value(response->id))
      continue;
    bool is_applied = json_is_true(wire_get(response->root, "result.applied"));
    if (is_applied && command->summary.length)
      server_show(server, SEVERITY_INFORMATION, command->summary.data);
    if (is_applied)
      rpc_respond(&server->output, command->command_id, buffer_str(&command->result));
    else
      refuse(server, command, json_string_value(wire_get(response->root, "result.failureReason")));
    release(command);
    *command = server->pending_commands.items[--server->pending_commands.count];
    return;
  }
}

void commands_free(Server *server) {
  for (size_t i = 0; i < server->pending_commands.count; i++)
    release(&server->pending_commands.items[i]);
  free(server->pending_commands.items);
}

static Document *document_of(Server *server, Call *call) {
  Arena arena = {0};
  Str uri = wire_str(argument(call, 0));
  Document *document = sync_find(server, uri);
  if (!document)
    document = sync_find_path(server, uri_to_path(&arena, uri));
  if (!document)
    call->error =
        (RpcError){RPC_INVALID_PARAMS,
                   SAY(server_language(server), "This command takes the URI of an open document.",
                       "此命令的参数须为已打开文档的 URI。")};
  arena_free(&arena);
  return document;
}

static void port(Server *server, Call *call, Document *document, Intent intent) {
  project_refresh(server, false);
  Placement placement = edits_placement(server);
  Buffer edit = {0};
  intent.style = document->settings->analysis.style;
  const char *refusal = edits_put(&edit, server, &placement, document, &intent);
  const char *label =
      intent.scope == SCOPE_FILE ? actions_file_title(document, &placement.arena) : "torchport";
  if (refusal)
    server_show(server, SEVERITY_INFORMATION, refusal);
  else
    commands_apply(server, call->message->id, label, buffer_str(&edit), (Str){0}, NULL);
  call->deferred = !refusal;
  buffer_free(&edit);
  placement_free(&placement);
}

static void port_file(Server *server, Call *call) {
  Document *document = document_of(server, call);
  if (document)
    port(server, call, document, (Intent){SCOPE_FILE});
}

static void port_range(Server *server, Call *call) {
  Document *document = document_of(server, call);
  if (!document)
    return;
  const View *view = document->is_notebook ? sync_find_view(server, wire_str(argument(call, 0)))
                                           : document->views.items[0];
  Intent intent = {SCOPE_RANGE};
  if (!view || !view_read_range(view, argument(call, 1), &intent.start, &intent.end))
    call->error = MALFORMED_RANGE;
  else
    port(server, call, document, view->is_prose ? (Intent){SCOPE_RANGE} : intent);
}

static void port_workspace(Server *server, Call *call) {
  workspace_port_start(server, call, argument(call, 0), false);
}

static void preview_workspace(Server *server, Call *call) {
  workspace_port_start(server, call, argument(call, 0), true);
}

static void apply_preview(Server *server, Call *call) {
  workspace_port_apply_preview(server, call, argument(call, 0));
}

static const struct {
  const char *name;
  Handler *handler;
} commands[] = {
    {"torchport.portFile", port_file},         {PORT_RANGE_COMMAND, port_range},
    {PORT_WORKSPACE_COMMAND, port_workspace},  {"torchport.previewWorkspace", preview_workspace},
    {"torchport.applyPreview", apply_preview},
};

void commands_put_names(Buffer *out) {
  for (size_t i = 0; i < COUNT_OF(commands); i++) {
    wire_put_separator(out);
    wire_put_string(out, commands[i].name);
  }
}

void commands_execute(Server *server, Call *call) {
  Handler *handler = NULL;
  for (size_t i = 0; i < COUNT_OF(commands); i++)
    if (str_is(wire_str(json_object_get(call->params, "command")), commands[i].name))
      handler = commands[i].handler;
  if (!handler)
    call->error = (RpcError){RPC_INVALID_PARAMS, "there is no such command"};
  else if (!server->client.applies_edits && handler != preview_workspace)
    call->error = (RpcError){RPC_REQUEST_FAILED,
                             SAY(server_language(server),
                                 "This editor lacks workspace/applyEdit. Use the code action.",
                                 "此编辑器不支持 workspace/applyEdit，请改用代码操作。")};
  else
    handler(server, call);
}
