// A file that a command works on: Python or a notebook, with the settings that hold for it.
#ifndef SERVER_CLI_INPUT_H
#define SERVER_CLI_INPUT_H

#include "server/cli/command.h"
#include "server/notebook_file.h"
#include "server/python_file.h"

typedef struct {
  const char *path;
  const Settings *settings;
  PythonFile file;        // of a notebook, the JSON
  NotebookFile *notebook; // or NULL
  Str code;               // what the engine is given
} Input;

// `original` is the file that `path` is a copy of, or `path` itself. False after command_fail().
bool input_read(Command *command, Arena *arena, const char *path, const char *original,
                Input *input);

// Gives a port of the code as one of `file.text`, and the input after it. False for a notebook
// that cannot take it.
bool input_apply(Arena *arena, const Input *input, const Port *port, Port *of_file, Input *after);

#endif
