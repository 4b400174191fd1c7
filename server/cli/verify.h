// The parts of `torchport verify`.
#ifndef SERVER_CLI_VERIFY_H
#define SERVER_CLI_VERIFY_H

#include "server/cli/command.h"

enum { SIDE_TORCH, SIDE_PORT, SIDE_COUNT };

// verify_files.c
// Makes a private folder that holds the recorder. NULL after command_fail().
const char *verify_make_scratch(Command *command);
// Writes the ports of the script and of the project's files that it imports. Gives the project's
// folder, or NULL after command_fail().
const char *verify_write_ports(Command *command, const char *script, const char *scratch);
// Follows no link.
void verify_remove_tree(const char *path);

// verify_processes.c
typedef struct {
  int start_error; // from libuv
  int status, signal;
} Ending;

// Runs both sides on the job file, until the port's has ended or the time is up. Returns the signal
// that cancelled them, or 0.
int verify_run_sides(Command *command, const char *const *pythons, const char *scratch,
                     double seconds, Ending *endings);

static inline const char *verify_side_name(int side) {
  return side == SIDE_TORCH ? "torch" : "port";
}

#endif
