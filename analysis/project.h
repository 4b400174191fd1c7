// The other files of a project, parsed once for all the analyses that read them.
#ifndef ANALYSIS_PROJECT_H
#define ANALYSIS_PROJECT_H

#include "analysis/chunk_store.h"

typedef struct {
  const char *path;
  Str name;  // what it takes, which may be "*"; empty when it imports the module itself
  Str alias; // what it then calls the module
} Importer;

typedef Vec(Importer) Importers;

// How the engine reaches files. Each file has one path, which lasts as long as the project does.
typedef struct {
  void *context;
  // The file that a dotted name in an import of `importer` loads, or NULL. It may open with dots.
  const char *(*find)(void *context, const char *importer, Str module);
  // The text is borrowed until the next call.
  bool (*read)(void *context, const char *path, Str *text);
  // The imports of this file, borrowed until a file changes. False when there may be more.
  bool (*importers)(void *context, const char *path, Importers *importers);
  // False when `import *` from this file is known not to bring the name.
  bool (*may_offer)(void *context, const char *path, Str name);
  // Whether any file of the project that `path` is in holds this text.
  bool (*any_holds)(void *context, const char *path, const char *text);
} ProjectFiles;

typedef struct Project Project;

// Analyses on several threads may share it, if `files` allows that too.
Project *project_new(ProjectFiles files, Lock lock);
// For a run that ends: from now on it keeps what is parsed. See chunk_store.h.
void project_keep_parses(Project *project);
// Free its analyses first.
void project_free(Project *project);
// Has the file read again. An analysis that is alive keeps the version that it saw.
void project_forget(Project *project, const char *path);
// For when files came or went.
void project_forget_users(Project *project);
void project_forget_all(Project *project);

#endif
