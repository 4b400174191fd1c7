// Writes a project's port, or prints it as a patch, so that the project is sound wherever it stops.
#ifndef SERVER_CLI_DELIVERY_H
#define SERVER_CLI_DELIVERY_H

#include "server/cli/input.h"
#include "server/project_port.h"

typedef struct {
  const char *original; // the file that the input is a copy of, or its own path
  Input input, result;
  bool is_left_out, was_warned_of;
  PortedFile *ported;  // unless it is left out
  Port port;           // of the file's text
  Str bytes;           // of the result
  const char *refusal; // why its port is not delivered, or NULL
} Job;

typedef Vec(Job) Jobs;

// Makes `result`, `port` and `bytes`. Returns NULL, or why they could not be delivered.
const char *delivery_prepare(Command *command, Job *job);

// Delivers each prepared job or sets its refusal, and returns the helper modules that it wrote.
Paths delivery_run(Command *command, Jobs jobs);

#endif
