// One run of work, as the client shows it.
#ifndef SERVER_LSP_PROGRESS_H
#define SERVER_LSP_PROGRESS_H

#include "server/lsp/server.h"

// A zeroed one shows nothing.
typedef struct {
  json_t *token;
  json_int_t creation_id; // of the request that asks for the token, until it is answered
  const char *title;
  bool is_cancellable, has_begun;
  unsigned percent;
} Progress;

// `token` is the one that came with the request, or NULL. `title` is borrowed.
void progress_start(Server *server, Progress *progress, json_t *token, const char *title,
                    bool is_cancellable);
// Takes a response, which may be the one that grants the token.
void progress_receive(Server *server, Progress *progress, const RpcMessage *response);
void progress_report(Server *server, Progress *progress, unsigned percent);
void progress_end(Server *server, Progress *progress);

#endif
