// What a dotted name stands for, through imports and local aliases.
#ifndef ANALYSIS_RESOLVE_H
#define ANALYSIS_RESOLVE_H

#include "analysis/context.h"

typedef enum {
  MEANS_NOTHING, // it is not a name that an import explains
  MEANS_TORCH,
  MEANS_PORTED, // the target's, or a helper
  MEANS_OTHER_IMPORT,
  MEANS_BUILTIN,
} MeaningKind;

typedef struct Meaning {
  MeaningKind kind;
  Str path;
  const Api *api;   // torch's API, or the one that ported code stands for; NULL when not listed
  Binding *through; // the import or alias that its first name refers to
  const Variable *origin; // the top-level name of another file that it is, or that hands it on
  const Program *home;    // the file whose import `path` is written in
} Meaning;

const Meaning *resolve(Context *context, const Node *node);

// What an import or an alias stands for.
Meaning resolve_binding(Context *context, Binding *binding);
// What a top-level name of a file is to other files; MEANS_NOTHING when it has no such name.
Meaning resolve_top_level(Context *context, const Program *module, Str name);
// An import's path without its last name: "a.b" of "a.b.c", and "." of ".c".
Str resolve_module_part(Str path);
// Whether a path is the target's, or a helper's.
bool resolve_names_port(const Context *context, Str path);

bool resolve_is_builtin(Context *context, const Node *node, const char *names);
bool resolve_imports_torch(Context *context, const Binding *binding);
// The `from torch... import *` that provides this name, or NULL.
Binding *resolve_star_import(Context *context, Str name);
// Whether a binding only stands in for an import that failed, as in `torch = None`.
bool resolve_is_stand_in(const Context *context, const Binding *binding);

#endif
