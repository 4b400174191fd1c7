// JSON-RPC 2.0 messages. Parameters and results are passed as JSON text.
#ifndef PROTOCOL_RPC_H
#define PROTOCOL_RPC_H

#include "protocol/framing.h"
#include "protocol/wire.h"

typedef enum {
  RPC_OK = 0,
  RPC_PARSE_ERROR = -32700,
  RPC_INVALID_REQUEST = -32600,
  RPC_METHOD_NOT_FOUND = -32601,
  RPC_INVALID_PARAMS = -32602,
  RPC_NOT_INITIALIZED = -32002,
  RPC_CANCELLED = -32800,
  RPC_CONTENT_MODIFIED = -32801,
  RPC_REQUEST_FAILED = -32803,
} RpcCode;

typedef struct {
  RpcCode code;
  const char *message;
} RpcError;

#define RPC_CANCELLATION ((RpcError){RPC_CANCELLED, "the request was cancelled"})

typedef enum { RPC_REQUEST, RPC_NOTIFICATION, RPC_RESPONSE, RPC_REFUSED, RPC_LOST } RpcKind;

// Everything in it belongs to `root`; release it with json_decref().
typedef struct {
  RpcKind kind;
  json_t *root, *id, *params;
  Str method;
  Str remains;      // of a lost message: what there is of its text
  RpcError refusal; // the answer to a malformed or cancelled message
  bool mended;      // see wire_parse()
} RpcMessage;

typedef Vec(RpcMessage) RpcMessages;

// Appends every complete message to a heap vector. Requests that a later one of them cancels come
// back refused, and text that cannot be read comes back as lost too.
void rpc_receive(Framer *framer, RpcMessages *messages);

// Each appends one frame. An empty result is null, and empty parameters are left out.
void rpc_respond(Buffer *out, const json_t *id, Str result);
void rpc_refuse(Buffer *out, const json_t *id, RpcError error);
void rpc_notify(Buffer *out, const char *method, Str params);
void rpc_request(Buffer *out, json_int_t id, const char *method, Str params);

#endif
