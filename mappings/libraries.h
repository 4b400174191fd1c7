// What the data knows of the libraries next to torch. A path is a dotted name.
#ifndef MAPPINGS_LIBRARIES_H
#define MAPPINGS_LIBRARIES_H

#include "base/language.h"
#include "mappings/catalog.h"

// Whether the path lies in torch, or in a part of another library that is written for torch.
bool catalog_is_torch_path(const Catalog *catalog, Str path);
// Whether it is such a path because a user's rule names it, or what it lies in.
bool catalog_is_own_path(const Catalog *catalog, Str path);
// Whether it is a function of a library that serves many frameworks, and needs porting all the
// same.
bool catalog_is_shared_name(Catalog *catalog, Str path);
// Whether such a library's function gives the same kind of array as its first argument.
bool catalog_follows_argument(const Catalog *catalog, Str path);

// A library's module for torch, and its module for the target.
typedef struct {
  Str torch, target;
} Twins;

// Those that hold the path on either side; both are empty when there are none.
Twins catalog_twins(const Catalog *catalog, Str path);
// Whether the path lies in the target's side of some twins, or is another library's name that a
// user's rule writes.
bool catalog_is_ported_path(const Catalog *catalog, Str path);

// One of the target's modules, and the name that its programmers import it by.
typedef struct {
  Str module, name;
} Spelling;

// The closest around a path, or just the root. Both are empty for a path outside the target.
Spelling catalog_spelling(const Catalog *catalog, Str path);

// Whether the path lies in a library that works only with torch, in whole or in part.
bool catalog_has_torch_only_part(const Catalog *catalog, Str path);
// For a path that works only with torch and has no rules, what to use instead; else NULL.
const char *catalog_torch_only_note(const Catalog *catalog, Arena *arena, Str path,
                                    Language language);

#endif
