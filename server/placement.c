#include "server/placement.h"

#include "analysis/import_scan.h"
#include "server/files.h"
#include "server/python_file.h"

static bool is_file(const char *path) {
  FileKind kind;
  return file_target_kind(path, &kind) == 0 && kind == FILE_REGULAR;
}

static bool has_module(Arena *arena, const char *folder, Str name) {
  return is_file(path_join(arena, folder, str_format(arena, "%.*s.py", STR_ARG(name))));
}

static bool is_package(Arena *arena, const char *folder) {
  return has_module(arena, folder, str_from("__init__"));
}

static bool read_text(Placement *placement, Arena *arena, const char *path, Str *text) {
  if (placement->unsaved_text(placement->context, path, text))
    return true;
  PythonFile file;
  if (!is_file(path) || python_file_read(arena, path, LANGUAGE_EN, &file))
    return false;
  *text = file.text;
  return true;
}

static Str module_name(const char *path) {
  Str name = str_from(path_name(path));
  return str_ends_with(name, ".py") ? str_slice(name, 0, name.length - strlen(".py")) : name;
}

// The first part of each absolute import of the folder's files, other than of the file itself.
static const Table *imported_in(Placement *placement, const char *folder) {
  Table *names = table_get(&placement->folders, str_from(folder));
  if (names)
    return names;
  Arena *arena = &placement->arena;
  names = ARENA_NEW(arena, Table);
  table_put(arena, &placement->folders, str_from(str_copy(arena, str_from(folder))), names);
  Paths entries = {0};
  folder_list(arena, folder, &entries);
  for (size_t i = 0; i < entries.count; i++) {
    Arena scratch = {0};
    Str text = {0};
    if (path_is_python(entries.items[i]))
      read_text(placement, &scratch, path_join(&scratch, folder, entries.items[i]), &text);
    ScannedImports imports = import_scan(&scratch, text);
    for (size_t k = 0; k < imports.count; k++) {
      Str name = str_first_part(imports.items[k].module);
      if (!table_get(names, name) && !str_equal(name, module_name(entries.items[i])))
        table_put(arena, names, str_from(str_copy(arena, name)), names);
    }
    arena_free(&scratch);
  }
  return names;
}

static bool is_imported_in(Placement *placement, const char *folder, Str module) {
  return table_get(imported_in(placement, folder), module) != NULL;
}

// In `pkg/`, an import of `pkg` means the package and one of `typing` Python's own module, even if
// there is a `pkg/pkg.py` or a `pkg/typing.py`.
static bool passes_neighbours(Arena *arena, const char *folder, Str module) {
  bool is_standard = str_in_words(module, "abc collections copy enum functools io json logging "
                                          "math operator random re string types typing warnings");
  return (is_standard || str_is(module, path_name(folder))) && is_package(arena, folder);
}

static bool is_linked_to_neighbour(Placement *placement, Arena *arena, const char *path,
                                   ImportSummary imports) {
  const char *folder = path_folder(arena, path);
  for (size_t i = 0; i < imports.module_count; i++)
    if (!str_equal(imports.modules[i], module_name(path)) &&
        has_module(arena, folder, imports.modules[i]) &&
        !passes_neighbours(arena, folder, imports.modules[i]))
      return true;
  return is_imported_in(placement, folder, module_name(path)) &&
         !passes_neighbours(arena, folder, module_name(path));
}

// Projects often have a stray __init__.py at their root. A folder that the files beside it import
// by its absolute name is the top all the same, and a relative import could not pass it.
static bool is_subpackage(Placement *placement, Arena *arena, const char *folder) {
  const char *parent = path_folder(arena, folder);
  return strcmp(parent, folder) != 0 &&
         (!placement->ceiling || path_inside(parent, placement->ceiling)) &&
         is_package(arena, folder) && is_package(arena, parent) &&
         !is_imported_in(placement, parent, str_from(path_name(folder)));
}

// The folder of the helper module, or NULL for none. The request is told how to import it.
static const char *choose_folder(Placement *placement, Arena *arena, const char *path,
                                 ImportSummary imports, PortRequest *request) {
  const char *folder = path_folder(arena, path);
  const char **module = &request->helper_module;
  *module = HELPER_MODULE_NAME;
  if (!imports.has_relative_import) {
    if (!is_package(arena, folder))
      return is_linked_to_neighbour(placement, arena, path, imports) ? folder : NULL;
    // It may be loaded outside its package, where a relative import fails.
    if (is_linked_to_neighbour(placement, arena, path, imports) ||
        (imports.has_main_guard && is_subpackage(placement, arena, folder)))
      return NULL;
    request->may_be_script = imports.has_main_guard;
  }
  *module = "." HELPER_MODULE_NAME;
  while (is_subpackage(placement, arena, folder)) {
    folder = path_folder(arena, folder);
    *module = str_format(arena, ".%s", *module);
  }
  return folder;
}

// False when the module at `path` must not be added to.
static bool read_helper_module(Placement *placement, Arena *arena, const char *path, Str *text) {
  PythonFile saved = {0};
  if (file_kind(path) != FILE_MISSING &&
      (!is_file(path) || python_file_read(arena, path, LANGUAGE_EN, &saved) || saved.encoding))
    return false;
  if (!placement->unsaved_text(placement->context, path, text))
    *text = saved.text;
  // An editor may send an empty buffer as one line ending.
  if (!saved.text.length && (str_is(*text, "\n") || str_is(*text, "\r\n")))
    text->length = 0;
  // A buffer that lacks the end of the file is stale: saving it would drop helpers in use.
  if (text->length < saved.text.length && str_equal(*text, str_slice(saved.text, 0, text->length)))
    return false;
  return (!text->length || helper_module_is_ours(*text)) &&
         (!saved.text.length || helper_module_is_ours(saved.text));
}

PlacedPort placement_port(Placement *placement, Arena *arena, Analysis *analysis, const char *path,
                          PortRequest request) {
  PlacedPort placed = {0};
  request.parsed = &placement->parsed;
  request.helper_module = NULL;
  request.helper_module_text = (Str){0};
  // A link may be loaded from either of its two folders.
  if (path && file_kind(path) != FILE_LINK) {
    PortRequest shared = request;
    const char *folder = choose_folder(placement, arena, path, analysis_imports(analysis), &shared);
    placed.helper_path = folder ? path_join(arena, folder, HELPER_MODULE_NAME ".py") : NULL;
    if (folder && strcmp(placed.helper_path, path) != 0 &&
        read_helper_module(placement, arena, placed.helper_path, &shared.helper_module_text) &&
        !helper_module_is_for_another(analysis, shared.helper_module_text))
      request = shared;
  }
  placed.port = analysis_port(analysis, &request);
  if (!placed.port.helper_module_addition.length)
    return (PlacedPort){.port = placed.port,
                        .shared_path = request.helper_module ? placed.helper_path : NULL};
  placed.helper_text = request.helper_module_text;
  return placed;
}

void placement_free(Placement *placement) {
  parsed_helpers_free(&placement->parsed);
  arena_free(&placement->arena);
}
