// What modules.c takes from the project that its analyses share.
#ifndef ANALYSIS_PROJECT_STATE_H
#define ANALYSIS_PROJECT_STATE_H

#include "analysis/project.h"
#include "analysis/scope.h"

#include <stdatomic.h>

typedef Vec(const char *) ModulePaths;

// One version of a file. Analyses only read it.
typedef struct {
  Arena arena;
  Source *source;
  const Program *program;
  atomic_size_t holders;
} Module;

// The outcome of looking for the files that use a name.
typedef struct {
  ModulePaths found, searched;
  bool is_whole;
} Users;

struct Project {
  ProjectFiles files;
  ChunkStore *chunks; // or NULL
  Lock lock;          // of what follows
  Arena arena;
  Table slots;
  Vec(struct Slot *) filled; // those that have a module
  size_t kept_bytes, clock;
  Arena users_arena;
  Table users;
};

// The parsed file, or NULL if it cannot be read. Release it after use.
Module *project_hold(Project *project, const char *path);
void module_release(Module *module);

// False when the file is sure to lack the name.
bool project_may_hold(Project *project, const char *path, Str name);

// What was kept under this key since a file last changed, or NULL.
const Users *project_recall_users(Project *project, Str key);
void project_keep_users(Project *project, Str key, const Users *users);

#endif
