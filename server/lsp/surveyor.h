// Analyses the survey's files on a thread of its own, one at a time, so that no request waits for
// one. It has its own workspace and its own copies of the open documents, which are brought up to
// date between files, so it shares nothing that changes with the server.
#ifndef SERVER_LSP_SURVEYOR_H
#define SERVER_LSP_SURVEYOR_H

#include "server/lsp/server.h"

typedef struct Surveyor Surveyor;

// What an analysis rested on.
typedef struct {
  uint64_t time; // by the clock of the surveyor's workspace; 0 for never
  Paths files;   // on the heap
} Basis;

Surveyor *surveyor_new(Server *server);
void surveyor_free(Surveyor *surveyor);

// Whether its thread is at work. Nothing below surveyor_rest() may be called until it is not.
bool surveyor_is_busy(Surveyor *surveyor);
// Has the next surveyor_catch_up() look for changes on disk.
void surveyor_doubt_disk(Surveyor *surveyor);
void surveyor_wait(Surveyor *surveyor);
// Waits, then ends its thread, frees the files that it parsed, and lets go of the settings.
void surveyor_rest(Surveyor *surveyor);

// Takes in what the server has heard of since. Returns whether that has set it to work.
bool surveyor_catch_up(Surveyor *surveyor);
bool surveyor_is_current(Surveyor *surveyor, const Basis *basis);
// Sets it to work on a file. It fills in `basis`, and appends diagnostics to the open array `list`.
void surveyor_begin(Surveyor *surveyor, const char *path, const Settings *settings, Basis *basis,
                    Buffer *list);

#endif
