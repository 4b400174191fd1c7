// A session with the server, one message a line. Its files are those of confine.c.
#include "server/lsp/server.h"
#include "tests/fuzz/fuzz.h"

enum { MOST_STEPS = 200 };

// Returns the number of answers in what the server has written.
static size_t take_output(Server *server) {
  Framer framer = {0};
  framer_feed(&framer, buffer_str(&server->output));
  buffer_free(&server->output);
  size_t answers = 0;
  Str body;
  for (FrameStatus status; (status = framer_next(&framer, &body)) != FRAME_INCOMPLETE;) {
    json_t *message = json_loadb(body.data, body.length, JSON_ALLOW_NUL, NULL);
    require(status == FRAME_BODY && json_is_object(message), "the output is frames of JSON");
    answers += !json_object_get(message, "method");
    json_decref(message);
  }
  require(framer.consumed == framer.input.length, "the output ends with a frame");
  framer_free(&framer);
  return answers;
}

// Returns the number of answers that it asks for.
static size_t send_line(Server *server, Str line) {
  Framer framer = {0};
  buffer_add(&framer.input, line);
  frame_close(&framer.input, 0);
  RpcMessages messages = {0};
  rpc_receive(&framer, &messages);
  size_t asked = 0;
  for (size_t i = 0; i < messages.count; i++) {
    asked += messages.items[i].kind == RPC_REQUEST || messages.items[i].kind == RPC_REFUSED;
    server_handle(server, &messages.items[i]);
    json_decref(messages.items[i].root);
  }
  free(messages.items);
  framer_free(&framer);
  return asked;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  Server server = {0};
  size_t asked = 0;
  size_t answered = 0;
  for (Str rest = {(const char *)data, size}; rest.length && !server.exited;) {
    Str line = take_until(&rest, '\n');
    if (line.length)
      asked += send_line(&server, line);
    diagnostics_push(&server);
    // An empty line is a pause, in which the server works on the workspace.
    for (int i = 0; !line.length && i < MOST_STEPS && server_work(&server) != WORK_NONE; i++)
      server_step(&server);
    answered += take_output(&server);
    require(answered <= asked, "no request is answered twice");
  }
  if (!server.exited) {
    asked += send_line(&server, str_from("{\"id\":0,\"method\":\"shutdown\"}"));
    answered += take_output(&server);
    require(answered + server.pending_commands.count == asked,
            "every request is answered, but those that wait for the client");
  }
  server_free(&server);
  return 0;
}
