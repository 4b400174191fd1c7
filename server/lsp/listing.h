// Finds the Python files under some folders, one folder at a time.
#ifndef SERVER_LSP_LISTING_H
#define SERVER_LSP_LISTING_H

#include "server/lsp/server.h"

// It starts zeroed.
typedef struct {
  Arena arena;
  Paths folders, files, notebooks;
  Paths links; // to Python files
  size_t next;
  Table seen; // by their real paths, since opened folders may hold or lead to one another
} Listing;

void listing_add_folder(Listing *listing, const char *folder);
// Returns false once the listing is complete.
bool listing_step(Server *server, Listing *listing);
void listing_free(Listing *listing);

#endif
