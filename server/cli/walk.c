#include "server/cli/walk.h"

static void walk(Command *command, const char *folder, Visit *visit, void *context,
                 bool complains) {
  Arena arena = {0};
  Paths names = {0};
  int error = folder_list(&arena, folder, &names);
  command_fail_on(command, folder, complains ? error : 0);
  for (size_t i = 0; i < names.count; i++) {
    const char *path = path_join(&arena, folder, names.items[i]);
    FileKind kind = file_kind(path);
    if (kind != FILE_FOLDER)
      visit(context, path, kind);
    else if (!folder_is_skipped(&arena, path) && visit(context, path, kind))
      walk(command, path, visit, context, complains);
  }
  arena_free(&arena);
}

void walk_folder(Command *command, const char *folder, Visit *visit, void *context) {
  walk(command, folder, visit, context, true);
}

void walk_folder_quietly(Command *command, const char *folder, Visit *visit, void *context) {
  walk(command, folder, visit, context, false);
}

typedef struct {
  Command *command;
  Table *linked;
  Paths files;
  Table seen; // the place in `files` of each resolved path
} Search;

static void add_once(Search *search, const char *path) {
  Arena *arena = &search->command->arena;
  char *copy = str_copy(arena, str_from(path));
  const char *resolved = path_resolve(arena, path);
  Str key = str_from(resolved ? resolved : copy);
  size_t *place = table_get(&search->seen, key);
  if (place && *place < search->files.count) {
    const char **name = &search->files.items[*place];
    bool was_link = file_kind(*name) == FILE_LINK;
    if (was_link != (file_kind(path) == FILE_LINK)) {
      *name = was_link ? copy : *name;
      table_put(arena, search->linked, str_from(*name), copy);
    }
    return;
  }
  place = ARENA_NEW(arena, size_t);
  *place = search->files.count;
  table_put(arena, &search->seen, key, place);
  VEC_PUSH(arena, search->files, copy);
}

static bool add_if_source(void *context, const char *path, FileKind kind) {
  Search *search = context;
  if ((kind != FILE_FOLDER && !path_is_source(path)) || command_excludes(search->command, path))
    return false;
  if (kind != FILE_FOLDER &&
      !command_fail_on(search->command, path, file_target_kind(path, &kind)) &&
      kind == FILE_REGULAR)
    add_once(search, path);
  return true;
}

Paths walk_inputs(Command *command, Table *linked) {
  Search search = {command, linked};
  const char *excluded = NULL;
  for (size_t i = 0; i < command->operands.count; i++) {
    const char *path = command->operands.items[i];
    FileKind kind;
    if (command_fail_on(command, path, file_target_kind(path, &kind)))
      continue;
    // A folder that is named answers to its own settings, if it has any.
    if (command_excludes(command,
                         kind == FILE_FOLDER ? path_join(&command->arena, path, "") : path))
      excluded = path;
    else if (kind == FILE_FOLDER)
      walk_folder(command, path, add_if_source, &search);
    else
      add_once(&search, path);
  }
  if (excluded && !search.files.count)
    command_warn(excluded, SAY(command->language, "the setting exclude leaves it out",
                               "已被设置 exclude 排除"));
  return search.files;
}

// An earlier copy in the --out folder is not read, and nor are its settings.
static bool read_settings(void *context, const char *path, FileKind kind) {
  Command *command = context;
  if (kind != FILE_FOLDER && !path_is_source(path))
    return false;
  Arena arena = {0};
  const char *out = path_resolve(&arena, command->out);
  bool is_out = out && str_is(str_from(path_resolve(&arena, path)), out);
  arena_free(&arena);
  return !is_out && !command_excludes(command, path);
}

void walk_settings(Command *command) {
  for (size_t i = 0; i < command->operands.count; i++) {
    FileKind kind;
    const char *path = command->operands.items[i];
    if (file_target_kind(path, &kind) == 0 && kind == FILE_FOLDER)
      walk_folder_quietly(command, path, read_settings, command);
    else
      command_settings(command, path);
  }
}
