#include "server/placement.h"

#include "server/files.h"
#include "server/python_file.h"

#include <ctype.h>

// The files of one folder that mention a name in what looks like an import. Parsing them is left
// until someone asks about that name.
typedef struct {
  Paths files;
  bool settled, imported;
} Mentions;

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

static bool is_name_byte(char byte) {
  return isalnum((unsigned char)byte) || byte == '_' || (unsigned char)byte >= 0x80;
}

static void add_mention(Arena *arena, Table *names, Str name, const char *path) {
  Mentions *mentions = table_get(names, name);
  if (!mentions) {
    mentions = ARENA_NEW(arena, Mentions);
    table_put(arena, names, str_from(str_copy(arena, name)), mentions);
  }
  if (!mentions->files.count || mentions->files.items[mentions->files.count - 1] != path)
    VEC_PUSH(arena, mentions->files, path);
}

// Records each word that follows "import" or "from" on its line, except after a dot.
static void add_mentions(Arena *arena, Table *names, Str text, const char *path) {
  bool in_import = false;
  for (size_t at = 0; at < text.length; at++) {
    size_t start = at;
    while (at < text.length && is_name_byte(text.data[at]))
      at++;
    Str word = str_slice(text, start, at);
    if (str_is(word, "import") || str_is(word, "from"))
      in_import = true;
    else if (in_import && word.length && text.data[start - 1] != '.')
      add_mention(arena, names, word, path);
    if (at + 1 < text.length && text.data[at] == '\\')
      at += text.data[at + 1] == '\r' ? 2 : 1;
    else if (at < text.length && text.data[at] == '\n')
      in_import = false;
  }
}

static Table *mentions_in(Placement *placement, const char *folder) {
  Table *names = table_get(&placement->folders, str_from(folder));
  if (names)
    return names;
  Arena *arena = &placement->arena;
  names = ARENA_NEW(arena, Table);
  table_put(arena, &placement->folders, str_from(str_copy(arena, str_from(folder))), names);
  Paths entries = {0};
  folder_list(arena, folder, &entries);
  for (size_t i = 0; i < entries.count; i++) {
    if (!str_ends_with(str_from(entries.items[i]), ".py"))
      continue;
    const char *path = path_join(arena, folder, entries.items[i]);
    Arena scratch = {0};
    Str text;
    if (read_text(placement, &scratch, path, &text))
      add_mentions(arena, names, text, path);
    arena_free(&scratch);
  }
  return names;
}

static bool file_imports(Placement *placement, const char *path, Str module) {
  Arena scratch = {0};
  Str text;
  bool found = false;
  if (read_text(placement, &scratch, path, &text)) {
    Source *source = source_new(text);
    Analysis *analysis = analysis_run(source, &(AnalysisOptions){.catalog = placement->catalog});
    ImportSummary imports = analysis_imports(analysis);
    for (size_t i = 0; i < imports.module_count && !found; i++)
      found = str_equal(imports.modules[i], module);
    analysis_free(analysis);
    source_free(source);
  }
  arena_free(&scratch);
  return found;
}

static Str module_name(const char *path) {
  Str name = str_from(path_name(path));
  return str_ends_with(name, ".py") ? str_slice(name, 0, name.length - strlen(".py")) : name;
}

// Whether another file in `folder` imports `module` by its absolute name.
static bool is_imported_in(Placement *placement, const char *folder, Str module) {
  Mentions *mentions = table_get(mentions_in(placement, folder), module);
  if (!mentions)
    return false;
  for (size_t i = 0; !mentions->settled && !mentions->imported && i < mentions->files.count; i++) {
    const char *path = mentions->files.items[i];
    mentions->imported =
        !str_equal(module_name(path), module) && file_imports(placement, path, module);
  }
  mentions->settled = true;
  return mentions->imported;
}

static bool is_linked_to_neighbour(Placement *placement, Arena *arena, const char *path,
                                   ImportSummary imports) {
  const char *folder = path_folder(arena, path);
  for (size_t i = 0; i < imports.module_count; i++)
    if (!str_equal(imports.modules[i], module_name(path)) &&
        has_module(arena, folder, imports.modules[i]))
      return true;
  return is_imported_in(placement, folder, module_name(path));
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

// The folder of the helper module and the name to import it by, or NULL for no module.
static const char *choose_folder(Placement *placement, Arena *arena, const char *path,
                                 ImportSummary imports, const char **module) {
  const char *folder = path_folder(arena, path);
  *module = HELPER_MODULE_NAME;
  if (!imports.has_relative_import) {
    if (!is_package(arena, folder))
      return is_linked_to_neighbour(placement, arena, path, imports) ? folder : NULL;
    // It may be loaded outside its package, where a relative import fails.
    if (imports.has_main_guard || is_linked_to_neighbour(placement, arena, path, imports))
      return NULL;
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
    const char *folder =
        choose_folder(placement, arena, path, analysis_imports(analysis), &shared.helper_module);
    placed.helper_path = folder ? path_join(arena, folder, HELPER_MODULE_NAME ".py") : NULL;
    if (folder && strcmp(placed.helper_path, path) != 0 &&
        read_helper_module(placement, arena, placed.helper_path, &shared.helper_module_text))
      request = shared;
  }
  placed.port = analysis_port(analysis, &request);
  if (!placed.port.helper_module_addition.length)
    return (PlacedPort){.port = placed.port};
  placed.helper_text = request.helper_module_text;
  return placed;
}

void placement_free(Placement *placement) {
  parsed_helpers_free(&placement->parsed);
  arena_free(&placement->arena);
}
