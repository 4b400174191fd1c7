#include "server/lsp/progress.h"

static void send(Server *server, const Progress *progress, const char *kind) {
  Buffer params = {0};
  buffer_puts(&params, "{\"token\":");
  wire_put_value(&params, progress->token);
  buffer_printf(&params, ",\"value\":{\"kind\":\"%s\"", kind);
  if (!progress->has_begun) {
    buffer_printf(&params,
                  ",\"cancellable\":%s,\"title\":", progress->is_cancellable ? "true" : "false");
    wire_put_string(&params, progress->title);
  }
  if (strcmp(kind, "end") != 0)
    buffer_printf(&params, ",\"percentage\":%u", progress->percent);
  buffer_puts(&params, "}}");
  rpc_notify(&server->output, "$/progress", buffer_str(&params));
  buffer_free(&params);
}

static void begin(Server *server, Progress *progress) {
  send(server, progress, "begin");
  progress->has_begun = true;
}

void progress_start(Server *server, Progress *progress, json_t *token, const char *title,
                    bool is_cancellable) {
  *progress = (Progress){.title = title, .is_cancellable = is_cancellable};
  if (json_is_string(token) || json_is_integer(token)) {
    progress->token = json_incref(token);
    begin(server, progress);
  } else if (server->client.shows_progress) {
    progress->token = json_sprintf("torchport/%" JSON_INTEGER_FORMAT, ++server->last_revision);
    Buffer params = {0};
    buffer_printf(&params, "{\"token\":\"%s\"}", json_string_value(progress->token));
    progress->creation_id =
        server_request(server, "window/workDoneProgress/create", buffer_str(&params));
    buffer_free(&params);
  }
}

void progress_receive(Server *server, Progress *progress, const RpcMessage *response) {
  if (!progress->creation_id || json_integer_value(response->id) != progress->creation_id)
    return;
  progress->creation_id = 0;
  if (!json_object_get(response->root, "error"))
    begin(server, progress);
}

void progress_report(Server *server, Progress *progress, unsigned percent) {
  if (percent <= progress->percent)
    return;
  progress->percent = percent;
  if (progress->has_begun)
    send(server, progress, "report");
}

void progress_end(Server *server, Progress *progress) {
  if (progress->has_begun)
    send(server, progress, "end");
  json_decref(progress->token);
  *progress = (Progress){0};
}
