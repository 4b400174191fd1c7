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

#endif
