// Reads a file's imports without parsing it, which is what makes a whole project affordable.
#ifndef ANALYSIS_IMPORT_SCAN_H
#define ANALYSIS_IMPORT_SCAN_H

#include "base/text.h"

typedef struct {
  Str module; // with its leading dots
  Str name;   // what `from` takes, which may be "*"; empty for `import module`
  Str alias;  // the last name by which the file reaches it
} ScannedImport;

typedef Vec(ScannedImport) ScannedImports;

// The strings are copied into the arena.
ScannedImports import_scan(Arena *arena, Str text);

// False for a text that surely has no star import.
bool import_scan_may_star(Str text);

// At least the names that `import *` takes from a file.
typedef struct {
  Vec(Str) names;
  bool is_listed; // they are its `__all__`, so its own star imports add none
  bool is_open;   // it may be any name
} ScannedOffer;

// A file without `__all__` is open, unless it has star imports. Then it is usually a package's
// short __init__.py, and all its words are given.
ScannedOffer import_scan_offer(Arena *arena, Str text);

#endif
