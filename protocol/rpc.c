#include "protocol/rpc.h"

static RpcMessage refused(RpcMessage message, RpcCode code, const char *why) {
  message.kind = RPC_REFUSED;
  message.refusal = (RpcError){code, why};
  return message;
}

static RpcMessage parse_message(Str body) {
  RpcMessage message = {0};
  json_error_t error;
  json_t *root = wire_parse(body, &error, &message.mended);
  if (!root) {
    message.root = json_string_nocheck(error.text);
    return refused(message, RPC_PARSE_ERROR, json_string_value(message.root));
  }
  json_t *id = json_object_get(root, "id");
  json_t *method = json_object_get(root, "method");
  message.root = root;
  message.id = json_is_number(id) || json_is_string(id) ? id : NULL;
  message.method = wire_str(method);
  message.params = json_object_get(root, "params");
  // A response is never answered, however odd, or two peers could answer each other for ever.
  if (!method && (json_object_get(root, "result") || json_object_get(root, "error"))) {
    message.kind = RPC_RESPONSE;
    return message;
  }
  if (!json_is_string(method))
    return refused(message, RPC_INVALID_REQUEST, "a message must be an object with a method");
  if (id && !message.id)
    return refused(message, RPC_INVALID_REQUEST, "an id must be a number or a string");
  message.kind = id ? RPC_REQUEST : RPC_NOTIFICATION;
  return message;
}

static void cancel(RpcMessages *messages, const json_t *id) {
  for (size_t i = messages->count; i--;) {
    RpcMessage *message = &messages->items[i];
    if (message->kind == RPC_REQUEST && json_equal(message->id, id)) {
      message->kind = RPC_REFUSED;
      message->refusal = RPC_CANCELLATION;
      return;
    }
  }
}

static RpcMessage lost(Str text) {
  json_t *remains = json_stringn_nocheck(text.data, text.length);
  return (RpcMessage){RPC_LOST, remains, .remains = wire_str(remains)};
}

void rpc_receive(Framer *framer, RpcMessages *messages) {
  Str body;
  for (FrameStatus status; (status = framer_next(framer, &body)) != FRAME_INCOMPLETE;) {
    RpcMessage message = {0};
    if (status == FRAME_BODY)
      message = parse_message(body);
    else if (status == FRAME_SKIPPED)
      message = lost(body);
    else if (status == FRAME_NO_LENGTH)
      message = refused(message, RPC_PARSE_ERROR, "the header has no valid Content-Length");
    else
      message = refused(message, RPC_INVALID_REQUEST, "the message is larger than 64 MiB");
    if (message.kind == RPC_NOTIFICATION && str_is(message.method, "$/cancelRequest"))
      cancel(messages, json_object_get(message.params, "id"));
    VEC_PUSH(NULL, *messages, message);
    if (status == FRAME_BODY && message.refusal.code == RPC_PARSE_ERROR)
      VEC_PUSH(NULL, *messages, lost(body));
  }
}

static size_t open_message(Buffer *out) {
  size_t start = out->length;
  buffer_puts(out, "{\"jsonrpc\":\"2.0\"");
  return start;
}

static void close_message(Buffer *out, size_t start, const char *key, Str value) {
  if (value.length) {
    buffer_printf(out, ",\"%s\":", key);
    buffer_add(out, value);
  }
  buffer_puts(out, "}");
  frame_close(out, start);
}

static void answer(Buffer *out, const json_t *id, const char *key, Str value) {
  size_t start = open_message(out);
  buffer_puts(out, ",\"id\":");
  wire_put_value(out, id);
  close_message(out, start, key, value);
}

void rpc_respond(Buffer *out, const json_t *id, Str result) {
  answer(out, id, "result", result.length ? result : str_from("null"));
}

void rpc_refuse(Buffer *out, const json_t *id, RpcError error) {
  Buffer value = {0};
  buffer_printf(&value, "{\"code\":%d,\"message\":", (int)error.code);
  wire_put_string(&value, error.message);
  buffer_puts(&value, "}");
  answer(out, id, "error", buffer_str(&value));
  buffer_free(&value);
}

void rpc_notify(Buffer *out, const char *method, Str params) {
  size_t start = open_message(out);
  buffer_printf(out, ",\"method\":\"%s\"", method);
  close_message(out, start, "params", params);
}

void rpc_request(Buffer *out, json_int_t id, const char *method, Str params) {
  size_t start = open_message(out);
  buffer_printf(out, ",\"id\":%" JSON_INTEGER_FORMAT ",\"method\":\"%s\"", id, method);
  close_message(out, start, "params", params);
}
