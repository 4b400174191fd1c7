// Decides where a file's helpers live, and ports it accordingly, for the CLI and the server alike.
// Helpers written into the file itself always work, so every doubt ends there.
#ifndef SERVER_PLACEMENT_H
#define SERVER_PLACEMENT_H

#include "analysis/analysis.h"
#include "base/table.h"

// Set the first three fields and zero the rest. It remembers who imports whom, so it should last
// for one command or one request.
typedef struct {
  const char *ceiling; // a folder above which nothing is placed, or NULL
  // Gives the text that a file has in memory, if any, which wins over the disk.
  bool (*unsaved_text)(void *context, const char *path, Str *text);
  void *context;
  Arena arena;
  Table folders;
  ParsedHelpers parsed;
} Placement;

typedef struct {
  Port port;
  const char *helper_path; // the module that must first gain the port's addition, or NULL
  Str helper_text;         // what it holds now
  const char *shared_path; // the module that the file imports helpers from, if it does
} PlacedPort;

// `path` is absolute, or NULL to keep helpers in the file. The request's helper fields are ignored.
// The result lives as long as both the analysis and `arena`.
PlacedPort placement_port(Placement *placement, Arena *arena, Analysis *analysis, const char *path,
                          PortRequest request);

void placement_free(Placement *placement);

#endif
