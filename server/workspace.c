#include "server/workspace_files.h"

#include "analysis/analysis.h"
#include "server/python_file.h"

#include <stdlib.h>

enum { MOST_ENTRIES = 20000, MOST_LEVELS_TO_MARKER = 4, FILES_OF_LARGE_PROJECT = 100 };

WorkspaceFile *workspace_file(Workspace *workspace, const char *path) {
  WorkspaceFile *file = table_get(&workspace->files, str_from(path));
  if (!file) {
    file = ARENA_NEW(&workspace->arena, WorkspaceFile);
    file->path = str_copy(&workspace->arena, str_from(path));
    file->stamp = file_stamp(path);
    table_put(&workspace->arena, &workspace->files, str_from(file->path), file);
  }
  return file;
}

const char *workspace_path(Workspace *workspace, const char *path) {
  if (!path)
    return NULL;
  Arena arena = {0};
  const char *folder = path_resolve(&arena, path_folder(&arena, path));
  uv_mutex_lock(&workspace->lock);
  path =
      workspace_file(workspace, folder ? path_join(&arena, folder, path_name(path)) : path)->path;
  uv_mutex_unlock(&workspace->lock);
  arena_free(&arena);
  return path;
}

bool workspace_unsaved(const Workspace *workspace, const WorkspaceFile *file, Str *text) {
  return workspace->unsaved_text && workspace->unsaved_text(workspace->context, file->path, text);
}

// A file that cannot be decoded will need what it imports once it is mended.
static Str ascii_of(Arena *arena, Str bytes) {
  char *text = bytes.data ? str_copy(arena, bytes) : NULL;
  for (size_t i = 0; text && i < bytes.length; i++)
    if ((signed char)text[i] <= 0)
      text[i] = '_';
  return (Str){text, bytes.length};
}

bool workspace_read(Workspace *workspace, const WorkspaceFile *file, Arena *arena, Str *text) {
  if (workspace_unsaved(workspace, file, text))
    return true;
  PythonFile saved = {.text = file->text};
  if (!saved.text.data && file->stamp.is_file &&
      python_file_read(arena, file->path, LANGUAGE_EN, &saved))
    saved.text = ascii_of(arena, saved.bytes);
  *text = saved.text;
  return text->data != NULL;
}

bool workspace_is_package(Workspace *workspace, const char *folder) {
  Arena arena = {0};
  bool is_package =
      workspace_file(workspace, path_join(&arena, folder, "__init__.py"))->stamp.is_file;
  arena_free(&arena);
  return is_package;
}

static bool has_marker(Arena *arena, const char *folder) {
  static const char *const markers[] = {".git", "pyproject.toml", "setup.py", "torchport.json"};
  for (size_t i = 0; i < COUNT_OF(markers); i++)
    if (file_kind(path_join(arena, folder, markers[i])) != FILE_MISSING)
      return true;
  return false;
}

// The opened folder or the nearest repository around a folder, whichever is wider; or NULL.
static const char *project_folder(Workspace *workspace, Arena *arena, const char *folder) {
  const char *found = NULL;
  const char *at = folder;
  for (int level = 0; level <= MOST_LEVELS_TO_MARKER && !found; level++) {
    if (str_in_words(str_from(path_name(at)), "site-packages dist-packages"))
      return NULL;
    found = has_marker(arena, at) ? at : NULL;
    at = path_folder(arena, at);
  }
  for (size_t i = 0; i < workspace->folders.count; i++)
    if (path_inside(found ? found : folder, workspace->folders.items[i]))
      found = workspace->folders.items[i];
  return found;
}

static Root *root_at(Workspace *workspace, const char *folder, bool is_deep) {
  Root *root = table_get(&workspace->roots, str_from(folder));
  if (!root) {
    root = ARENA_NEW(&workspace->arena, Root);
    *root = (Root){str_copy(&workspace->arena, str_from(folder)), is_deep};
    table_put(&workspace->arena, &workspace->roots, str_from(root->folder), root);
  }
  return root;
}

Root *workspace_root(Workspace *workspace, const char *path) {
  Arena arena = {0};
  const char *folder = path_folder(&arena, path);
  Root *root = table_get(&workspace->roots_by_folder, str_from(folder));
  if (!root) {
    const char *top = folder;
    while (workspace_is_package(workspace, top) &&
           workspace_is_package(workspace, path_folder(&arena, top)) &&
           strcmp(top, path_folder(&arena, top)) != 0)
      top = path_folder(&arena, top);
    const char *project = project_folder(workspace, &arena, top);
    root = root_at(workspace, project ? project : top,
                   project || workspace_is_package(workspace, top));
    table_put(&workspace->arena, &workspace->roots_by_folder,
              str_from(str_copy(&workspace->arena, str_from(folder))), root);
  }
  arena_free(&arena);
  return root;
}

// Level by level, so that what is cut off in a huge tree is the deepest.
static void list(Workspace *workspace, Root *root, size_t most_files) {
  Arena arena = {0};
  Paths folders = {0};
  VEC_PUSH(&arena, folders, root->folder);
  // The scripts beside a package are its first callers.
  if (workspace_is_package(workspace, root->folder) &&
      strcmp(path_folder(&arena, root->folder), root->folder) != 0 &&
      !folder_is_skipped(&arena, path_folder(&arena, root->folder)))
    VEC_PUSH(&arena, folders, path_folder(&arena, root->folder));
  size_t next = 0;
  for (size_t seen = 0;
       next < folders.count && seen < MOST_ENTRIES && root->files.count < most_files; next++) {
    Paths names = {0};
    const char *folder = folders.items[next];
    folder_list(&arena, folder, &names);
    seen += names.count;
    for (size_t i = 0; i < names.count && root->files.count < most_files; i++) {
      const char *path = path_join(&arena, folder, names.items[i]);
      if (path_is_python(path))
        VEC_PUSH(&root->arena, root->files, workspace_file(workspace, path));
      else if (path_inside(folder, root->folder) && file_kind(path) == FILE_FOLDER &&
               (root->is_deep || workspace_is_package(workspace, path)) &&
               !folder_is_skipped(&arena, path))
        VEC_PUSH(&arena, folders, path);
    }
  }
  root->is_listed = true;
  root->is_whole = next == folders.count;
  arena_free(&arena);
}

void workspace_list(Workspace *workspace, Root *root) {
  if (!root->is_listed)
    list(workspace, root, SIZE_MAX);
}

bool workspace_meet(Workspace *workspace, const char *path) {
  Root *root = workspace_root(workspace, path);
  if (root->is_met)
    return false;
  root->is_met = true;
  Root start = {root->folder, root->is_deep};
  list(workspace, &start, FILES_OF_LARGE_PROJECT);
  arena_free(&start.arena);
  return start.files.count == FILES_OF_LARGE_PROJECT;
}

bool workspace_any_holds(Workspace *workspace, const char *path, const char *phrase) {
  static bool answers[] = {false, true};
  Root *root = workspace_root(workspace, path);
  const bool *known = table_get(&root->phrases, str_from(phrase));
  if (known)
    return *known;
  workspace_list(workspace, root);
  bool holds = false;
  for (size_t i = 0; i < root->files.count && !holds; i++) {
    Arena arena = {0};
    Str text;
    holds = workspace_read(workspace, root->files.items[i], &arena, &text) &&
            !helper_module_is_ours(text) && str_find(text, str_from(phrase), 0) < text.length;
    arena_free(&arena);
  }
  table_put(&root->graph_arena, &root->phrases,
            str_from(str_copy(&root->graph_arena, str_from(phrase))), &answers[holds]);
  return holds;
}

Workspace *workspace_new(UnsavedText *unsaved_text, void *context) {
  Workspace *workspace = memory_new(sizeof *workspace);
  workspace->unsaved_text = unsaved_text;
  workspace->context = context;
  workspace->clock = 1;
  workspace->project = workspace_new_project(workspace);
  return workspace;
}

Project *workspace_project(Workspace *workspace) {
  return workspace->project;
}

void workspace_add_folder(Workspace *workspace, const char *folder) {
  const char *resolved = folder ? path_resolve(&workspace->arena, folder) : NULL;
  if (resolved && file_kind(resolved) == FILE_FOLDER)
    VEC_PUSH(&workspace->arena, workspace->folders, resolved);
  workspace->roots_by_folder = (Table){0};
  project_forget_users(workspace->project);
}

static void forget_graphs(Workspace *workspace, bool forgets_lists) {
  project_forget_users(workspace->project);
  arena_free(&workspace->reach_arena);
  workspace->reaches = (Table){0};
  for (size_t i = 0; i < workspace->roots.capacity; i++) {
    Root *root = workspace->roots.slots[i].value;
    if (!root)
      continue;
    arena_free(&root->graph_arena);
    root->importers = root->phrases = (Table){0};
    if (forgets_lists) {
      arena_free(&root->arena);
      *root = (Root){root->folder, root->is_deep, root->is_met};
    }
  }
}

bool workspace_change(Workspace *workspace, const char *path) {
  WorkspaceFile *file = workspace_file(workspace, path);
  project_forget(workspace->project, file->path);
  bool differs = workspace_rescan_imports(workspace, file);
  differs |= workspace_rescan_offer(workspace, file);
  file->changed_at = ++workspace->clock;
  if (differs) {
    forget_graphs(workspace, false);
    workspace->graph_changed_at = workspace->clock;
  }
  return differs;
}

uint64_t workspace_clock(const Workspace *workspace) {
  return workspace->clock;
}

bool workspace_changed_since(Workspace *workspace, const char *path, uint64_t time) {
  return workspace->graph_changed_at > time || workspace_file(workspace, path)->changed_at > time;
}

// Whether listing the root again gives other files.
static bool relist(Workspace *workspace, Root *root) {
  Root fresh = {root->folder, root->is_deep};
  workspace_list(workspace, &fresh);
  bool differs = fresh.files.count != root->files.count;
  for (size_t i = 0; i < fresh.files.count && !differs; i++)
    differs = fresh.files.items[i] != root->files.items[i];
  arena_free(&fresh.arena);
  return differs;
}

bool workspace_refresh(Workspace *workspace, bool finds_new_files) {
  bool differs = false;
  for (size_t i = 0; i < workspace->files.capacity; i++) {
    WorkspaceFile *file = workspace->files.slots[i].value;
    if (!file || !(finds_new_files || file->text.data))
      continue;
    FileStamp stamp = file_stamp(file->path);
    if (file_stamps_equal(stamp, file->stamp))
      continue;
    differs = true;
    if (stamp.is_file != file->stamp.is_file)
      workspace->graph_changed_at = ++workspace->clock;
    file->stamp = stamp;
    file->text = (Str){0};
    arena_free(&file->text_arena);
    workspace_change(workspace, file->path);
  }
  for (size_t i = 0; finds_new_files && i < workspace->roots.capacity; i++) {
    Root *root = workspace->roots.slots[i].value;
    if (root && root->is_listed && relist(workspace, root)) {
      differs = true;
      workspace->graph_changed_at = ++workspace->clock;
    }
  }
  if (differs) {
    forget_graphs(workspace, finds_new_files);
    workspace->roots_by_folder = (Table){0};
  }
  return differs;
}

void workspace_free(Workspace *workspace) {
  forget_graphs(workspace, true);
  project_free(workspace->project);
  uv_mutex_destroy(&workspace->project_lock);
  uv_mutex_destroy(&workspace->lock);
  for (size_t i = 0; i < workspace->files.capacity; i++) {
    WorkspaceFile *file = workspace->files.slots[i].value;
    if (file) {
      arena_free(&file->text_arena);
      arena_free(&file->import_arena);
      arena_free(&file->offer_arena);
    }
  }
  arena_free(&workspace->arena);
  free(workspace);
}
