// Which file an import loads, and which files import a given one.
#include "server/workspace_files.h"

static const char *existing(Workspace *workspace, const char *path) {
  const WorkspaceFile *file = workspace_file(workspace, path);
  Str text;
  return file->stamp.is_file || workspace_unsaved(workspace, file, &text) ? file->path : NULL;
}

// `name` has slashes for dots, and is empty for the folder's own package.
static const char *module_in(Workspace *workspace, Arena *arena, const char *folder,
                             const char *name) {
  const char *stem = *name ? path_join(arena, folder, name) : folder;
  const char *package = existing(workspace, path_join(arena, stem, "__init__.py"));
  return package || !*name
             ? package
             : existing(workspace, str_join(arena, str_from(stem), ".", str_from("py")).data);
}

// Python looks where the script that was started is, which may be any folder up to the project's.
// A package's own folder comes last, since only a module that is run as a script sees it.
static const char *find_absolute(Workspace *workspace, Arena *arena, const char *importer,
                                 const char *name) {
  const char *top = workspace_root(workspace, importer)->folder;
  if (workspace_is_package(workspace, top))
    top = path_folder(arena, top);
  const char *found = NULL;
  for (int in_packages = 0; in_packages < 2 && !found; in_packages++) {
    for (const char *at = importer; !found && strcmp(at, top) != 0 && path_inside(at, top);) {
      at = path_folder(arena, at);
      if (workspace_is_package(workspace, at) == in_packages)
        found = module_in(workspace, arena, at, name);
      found = found == importer ? NULL : found;
    }
  }
  return found ? found : module_in(workspace, arena, path_join(arena, top, "src"), name);
}

const char *workspace_find(Workspace *workspace, const char *importer, Str module) {
  Arena arena = {0};
  char *name = str_copy(&arena, module);
  const char *folder = importer;
  for (; *name == '.'; name++)
    folder = path_folder(&arena, folder);
  for (char *dot = name; (dot = strchr(dot, '.'));)
    *dot = '/';
  const char *found = folder != importer ? module_in(workspace, &arena, folder, name)
                      : *name            ? find_absolute(workspace, &arena, importer, name)
                                         : NULL;
  arena_free(&arena);
  return found;
}

static ScannedImports scan(Workspace *workspace, const WorkspaceFile *file, Arena *arena) {
  Arena scratch = {0};
  Str text;
  ScannedImports imports = {0};
  if (workspace_read(workspace, file, &scratch, &text))
    imports = import_scan(arena, text);
  arena_free(&scratch);
  return imports;
}

const ScannedImports *workspace_imports(Workspace *workspace, WorkspaceFile *file) {
  if (!file->has_imports)
    file->imports = scan(workspace, file, &file->import_arena);
  file->has_imports = true;
  return &file->imports;
}

bool workspace_rescan_imports(Workspace *workspace, WorkspaceFile *file) {
  if (!file->has_imports)
    return false;
  Arena arena = {0};
  ScannedImports now = scan(workspace, file, &arena);
  bool differs = now.count != file->imports.count;
  for (size_t i = 0; i < now.count && !differs; i++) {
    const ScannedImport *old = &file->imports.items[i];
    differs = !str_equal(old->module, now.items[i].module) ||
              !str_equal(old->name, now.items[i].name) ||
              !str_equal(old->alias, now.items[i].alias);
  }
  arena_free(differs ? &file->import_arena : &arena);
  if (differs) {
    file->import_arena = arena;
    file->imports = now;
  }
  return differs;
}

static void add_edge(Root *root, const char *imported, Importer importer) {
  if (!imported)
    return;
  Importers *importers = table_get(&root->importers, str_from(imported));
  if (!importers) {
    importers = ARENA_NEW(&root->graph_arena, Importers);
    table_put(&root->graph_arena, &root->importers, str_from(imported), importers);
  }
  VEC_PUSH(&root->graph_arena, *importers, importer);
}

static void add_edges(Workspace *workspace, Root *root, WorkspaceFile *file) {
  const ScannedImports *imports = workspace_imports(workspace, file);
  const char *imported = NULL;
  for (size_t i = 0; i < imports->count; i++) {
    const ScannedImport *import = &imports->items[i];
    if (!i || !str_equal(import->module, import[-1].module))
      imported = workspace_find(workspace, file->path, import->module);
    add_edge(root, imported, (Importer){file->path, import->name, import->alias});
    // `from package import module`, where the package may have no file of its own.
    if (import->name.length && (!imported || strcmp(path_name(imported), "__init__.py") == 0)) {
      Str inner = str_join(&root->graph_arena, import->module,
                           str_ends_with(import->module, ".") ? "" : ".", import->name);
      add_edge(root, workspace_find(workspace, file->path, inner),
               (Importer){file->path, .alias = import->alias});
    }
  }
}

bool workspace_importers(Workspace *workspace, const char *path, Importers *importers) {
  Root *root = workspace_root(workspace, path);
  if (!root->importers.count) {
    workspace_list(workspace, root);
    add_edge(root, root->folder, (Importer){0}); // so that a graph with no edges counts as built
    for (size_t i = 0; i < root->files.count; i++)
      add_edges(workspace, root, root->files.items[i]);
  }
  const Importers *found = table_get(&root->importers, str_from(path));
  *importers = found ? *found : (Importers){0};
  return root->is_whole;
}
