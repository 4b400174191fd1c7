// The names that a port brings into a file, chosen so that they capture nothing.
#ifndef ANALYSIS_NAMES_H
#define ANALYSIS_NAMES_H

#include "analysis/context.h"

typedef enum { NEED_MODULE, NEED_MEMBER, NEED_BUILTIN, NEED_HELPER } NeedKind;

typedef struct Need {
  NeedKind kind;
  Str path;             // "numpy", "typing.Any", "builtins.len", or the helper's name
  Str name;             // what the code calls it: the usual name until names_choose()
  Nodes sites;          // where it is written
  bool is_needed_first; // helpers use it, so it is needed where they go
  struct Unit *unit;    // for a helper that is written into this file
} Need;

typedef struct {
  Context *context; // of the file that gets the names
  Vec(Need *) needs;
  size_t place; // where imports and helpers are added
} Names;

// `site` is NULL for a helper's own needs.
// The need for the target's module around `path`, whose rest is given back in it. NULL for a path
// outside the target. Only with `may_shorten` is that module any but the root.
Need *names_need_target(Names *names, Str *path, bool may_shorten, const Node *site);
Need *names_need(Names *names, NeedKind kind, Str path, Str usual_name, const Node *site);
void names_choose(Names *names);

// An import or helper of the file that is the needed thing, or NULL.
const Binding *names_existing(const Names *names, const Need *need);
// Whether the file already gives the chosen name at a site, or for NULL, at `place`.
bool names_is_available(const Names *names, const Need *need, const Node *site);
bool names_is_missing(const Names *names, const Need *need);
// "numpy as np", "Any", as it stands in an import statement.
const char *names_import_item(Arena *arena, Str imported, Str name);
// Appends, in order, the import statements that the file lacks, other than for helpers and
// `except`.
void names_write_imports(const Names *names, const Need *except, Buffer *out);
// Whether the statement is `if __package__:`, under which a script imports its helpers.
bool names_tests_package(const Program *program, const Node *statement);

#endif
