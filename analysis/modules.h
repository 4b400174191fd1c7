// The other files of the project, as one analysis sees them. Each is NULL or empty without one.
#ifndef ANALYSIS_MODULES_H
#define ANALYSIS_MODULES_H

#include "analysis/context.h"

typedef Vec(const Program *) Programs;

// The file that a dotted name in one of `importer`'s imports loads.
const Program *modules_find(Context *context, const Program *importer, Str module);
// The same, or NULL for one whose text shows that it cannot offer the name.
const Program *modules_find_offering(Context *context, const Program *importer, Str module,
                                     Str name);
// The same, for a name that `import *` is to bring.
const Program *modules_find_starred(Context *context, const Program *importer, Str module,
                                    Str name);
// Whether there is such a file, which is cheaper to tell.
bool modules_exist(Context *context, const Program *importer, Str module);
// Some of the files that import `module`.
Programs modules_importing(Context *context, const Program *module);
// The files that may use a top-level name of `module`, also through re-exports, and that hold
// `word` unless that is empty. False when there may be more than those.
bool modules_using(Context *context, const Program *module, Str name, Str word, Programs *users);
// Whether any file of the project holds this text.
bool modules_any_holds(Context *context, const char *text);

// NULL when there is no project, or it keeps no parses.
ChunkStore *modules_chunk_store(const Project *project);

// A path as a message names it.
const char *modules_file_name(const char *path);

void modules_release(Context *context);

#endif
