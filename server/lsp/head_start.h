// The first parse of a long document, which is most of the wait for its diagnostics, on all cores.
#ifndef SERVER_LSP_HEAD_START_H
#define SERVER_LSP_HEAD_START_H

#include "analysis/source.h"

// Does nothing for a short text.
void head_start_parse(Source *source);

#endif
