// How the engine reaches the workspace, from any thread. What it is given stays as it is until the
// workspace is told of a change, so only the asking needs the lock.
#include "server/workspace_files.h"

#include <stdlib.h>

static Workspace *locked(void *context) {
  Workspace *workspace = context;
  uv_mutex_lock(&workspace->lock);
  return workspace;
}

static const char *find_module(void *context, const char *importer, Str module) {
  Workspace *workspace = locked(context);
  const char *path = workspace_find(workspace, importer, module);
  uv_mutex_unlock(&workspace->lock);
  return path;
}

static bool read_text(void *context, const char *path, Str *text) {
  Workspace *workspace = locked(context);
  WorkspaceFile *file = workspace_file(workspace, path);
  bool is_read = workspace_unsaved(workspace, file, text);
  if (!is_read && (is_read = workspace_read(workspace, file, &file->text_arena, text)))
    file->text = *text;
  uv_mutex_unlock(&workspace->lock);
  return is_read;
}

static bool find_importers(void *context, const char *path, Importers *importers) {
  Workspace *workspace = locked(context);
  bool is_whole = workspace_importers(workspace, path, importers);
  uv_mutex_unlock(&workspace->lock);
  return is_whole;
}

static bool may_offer(void *context, const char *path, Str name) {
  Workspace *workspace = locked(context);
  bool may = workspace_may_offer(workspace, path, name);
  uv_mutex_unlock(&workspace->lock);
  return may;
}

static bool any_holds(void *context, const char *path, const char *phrase) {
  Workspace *workspace = locked(context);
  bool holds = workspace_any_holds(workspace, path, phrase);
  uv_mutex_unlock(&workspace->lock);
  return holds;
}

static void acquire(void *mutex) {
  uv_mutex_lock(mutex);
}

static void release(void *mutex) {
  uv_mutex_unlock(mutex);
}

Project *workspace_new_project(Workspace *workspace) {
  if (uv_mutex_init(&workspace->lock) != 0 || uv_mutex_init(&workspace->project_lock) != 0)
    abort();
  return project_new(
      (ProjectFiles){workspace, find_module, read_text, find_importers, may_offer, any_holds},
      (Lock){&workspace->project_lock, acquire, release});
}
