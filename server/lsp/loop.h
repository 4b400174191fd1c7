// The language server's event loop, on standard input and output.
#ifndef SERVER_LSP_LOOP_H
#define SERVER_LSP_LOOP_H

#include "base/language.h"

// Serves one client and returns the exit status. `defaults` hold until the client says otherwise.
int loop_serve(Language language);

#endif
