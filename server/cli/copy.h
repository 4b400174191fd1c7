// The copy that `fix --out` then ports in place.
#ifndef SERVER_CLI_COPY_H
#define SERVER_CLI_COPY_H

#include "server/cli/command.h"

// Copies the operands into the --out folder, and returns the files of the copy to port. None of
// them is a link, so porting them cannot reach the originals, which are listed in the same order.
Paths copy_operands(Command *command, Paths *originals);

#endif
