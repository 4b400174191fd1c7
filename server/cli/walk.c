#include "server/cli/walk.h"

#include "base/table.h"

void walk_folder(Command *command, const char *folder, Visit *visit, void *context) {
  Arena arena = {0};
  Paths names = {0};
  command_fail_on(command, folder, folder_list(&arena, folder, &names));
  for (size_t i = 0; i < names.count; i++) {
    const char *path = path_join(&arena, folder, names.items[i]);
    FileKind kind = file_kind(path);
    if (kind != FILE_FOLDER)
      visit(context, path, kind);
    else if (!folder_is_skipped(&arena, path) && visit(context, path, kind))
      walk_folder(command, path, visit, context);
  }
  arena_free(&arena);
}

typedef struct {
  Command *command;
  Paths files;
  Table seen;
} Search;

static void add_once(Search *search, const char *path) {
  Arena *arena = &search->command->arena;
  char *copy = str_copy(arena, str_from(path));
  const char *resolved = path_resolve(arena, path);
  Str key = str_from(resolved ? resolved : copy);
  if (table_get(&search->seen, key))
    return;
  table_put(arena, &search->seen, key, copy);
  VEC_PUSH(arena, search->files, copy);
}

static bool add_if_python(void *context, const char *path, FileKind kind) {
  Search *search = context;
  if (kind != FILE_FOLDER && path_is_python(path) &&
      !command_fail_on(search->command, path, file_target_kind(path, &kind)) &&
      kind == FILE_REGULAR)
    add_once(search, path);
  return true;
}

Paths walk_python_files(Command *command) {
  Search search = {.command = command};
  for (size_t i = 0; i < command->operands.count; i++) {
    const char *path = command->operands.items[i];
    FileKind kind;
    if (command_fail_on(command, path, file_target_kind(path, &kind)))
      continue;
    if (kind == FILE_FOLDER)
      walk_folder(command, path, add_if_python, &search);
    else if (str_ends_with(str_from(path), ".ipynb")) // it would parse, as a dict with no findings
      command_fail(
          command, path,
          SAY(command->analysis.language, "notebooks are not supported", "不支持 notebook 文件"));
    else
      add_once(&search, path);
  }
  return search.files;
}
