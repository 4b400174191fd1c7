// What the workspace's source files share.
#ifndef SERVER_WORKSPACE_FILES_H
#define SERVER_WORKSPACE_FILES_H

#include "base/table.h"
#include "server/files.h"
#include "server/workspace.h"

#include <uv.h>

typedef struct {
  const char *path;
  FileStamp stamp; // when it was first looked at, or last refreshed
  Arena text_arena, import_arena, offer_arena;
  Str text; // from the disk; kept only once the engine has asked for it
  ScannedImports imports;
  ScannedOffer offer;
  bool has_imports, has_offer;
  uint64_t changed_at;
} WorkspaceFile;

// The files that may import one another.
typedef struct {
  const char *folder;
  bool is_deep; // its folders belong to it even when they are no packages
  bool is_met;  // see workspace_meet()
  bool is_listed, is_whole;
  Arena arena;
  Vec(WorkspaceFile *) files;
  Arena graph_arena;
  Table importers; // by the path that is imported; empty until it is asked for
  Table phrases;
} Root;

struct Workspace {
  Project *project;
  uv_mutex_t lock;         // held while it answers the project
  uv_mutex_t project_lock; // lent to the project
  UnsavedText *unsaved_text;
  void *context;
  Arena arena;
  Paths folders;
  Table files, roots, roots_by_folder;
  Arena reach_arena;
  Table reaches; // what `import *` takes from a file and through it, by its path
  uint64_t clock, graph_changed_at;
};

// For an absolute path.
WorkspaceFile *workspace_file(Workspace *workspace, const char *path);
bool workspace_unsaved(const Workspace *workspace, const WorkspaceFile *file, Str *text);
// Reads into `arena`, unless the text is in memory already.
bool workspace_read(Workspace *workspace, const WorkspaceFile *file, Arena *arena, Str *text);
Root *workspace_root(Workspace *workspace, const char *path);
bool workspace_is_package(Workspace *workspace, const char *folder);
// The root's files, listed at first use.
void workspace_list(Workspace *workspace, Root *root);

// Makes the locks too.
Project *workspace_new_project(Workspace *workspace);

// These four are as ProjectFiles describes them, without the lock.
bool workspace_any_holds(Workspace *workspace, const char *path, const char *phrase);
const char *workspace_find(Workspace *workspace, const char *importer, Str module);
bool workspace_importers(Workspace *workspace, const char *path, Importers *importers);
bool workspace_may_offer(Workspace *workspace, const char *path, Str name);
const ScannedImports *workspace_imports(Workspace *workspace, WorkspaceFile *file);
// Each scans the file again, if it had been scanned, and returns whether the result differs.
bool workspace_rescan_imports(Workspace *workspace, WorkspaceFile *file);
bool workspace_rescan_offer(Workspace *workspace, WorkspaceFile *file);

#endif
