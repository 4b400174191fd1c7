// Finds the files that a command works on.
#ifndef SERVER_CLI_WALK_H
#define SERVER_CLI_WALK_H

#include "base/table.h"
#include "server/cli/command.h"

// Calls `visit` for each entry under `folder` in sorted order, and for a folder before its entries.
// Links to folders are visited and not entered, so no loop can form. `visit` returns whether to
// enter a folder. Hidden folders, virtual environments and caches are left out.
typedef bool Visit(void *context, const char *path, FileKind kind);
void walk_folder(Command *command, const char *folder, Visit *visit, void *context);
// The same, with no word about a folder that cannot be listed.
void walk_folder_quietly(Command *command, const char *folder, Visit *visit, void *context);

// The Python files and notebooks that the operands name or hold, each once, but for those that the
// settings exclude. It reads the settings of each. A file that is also met through a link keeps its
// own name, and is put in `linked`.
Paths walk_inputs(Command *command, Table *linked);
// Only reads those settings, so that a fault in them is known before anything is copied.
void walk_settings(Command *command);

#endif
