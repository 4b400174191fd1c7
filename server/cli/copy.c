#include "server/cli/copy.h"

#include "base/table.h"
#include "server/cli/walk.h"

#include <uv.h>

// Left in an --out folder inside the input, to tell it from a folder of the user's own.
#define OUT_MARK ".torchport-out"

typedef struct {
  Command *command;
  const char *out;         // resolved
  const char *from;        // the resolved folder that is being copied
  const char *destination; // where it goes
  const char *excluded;    // the last excluded folder that was entered, or NULL
  Paths python_files, *originals;
  bool is_refused;
} Copy;

// A link left by an earlier copy must be replaced, not written through.
static int clear(const char *path) {
  if (file_kind(path) == FILE_MISSING)
    return 0;
  uv_fs_t request;
  int error = uv_fs_unlink(NULL, &request, path, NULL);
  uv_fs_req_cleanup(&request);
  return error;
}

// What the settings exclude is copied, and not ported.
static bool is_excluded(Copy *copy, const char *path) {
  return (copy->excluded && path_inside(path, copy->excluded)) ||
         command_excludes(copy->command, path);
}

static bool make_folder(Copy *copy, const char *path) {
  int error = file_kind(path) == FILE_LINK ? clear(path) : 0;
  return !command_fail_on(copy->command, path, error ? error : folder_create(path));
}

// Whether one helper module has all the text of another. One that cannot be read has none.
static bool continues(const char *path, const char *other_path) {
  Buffer text = {0};
  Buffer other = {0};
  file_read(path, &text);
  file_read(other_path, &other);
  bool has_all = other.length <= text.length &&
                 str_equal(str_slice(buffer_str(&text), 0, other.length), buffer_str(&other));
  buffer_free(&text);
  buffer_free(&other);
  return has_all;
}

static bool is_helper_module(const char *path) {
  return strcmp(path_name(path), HELPER_MODULE_NAME ".py") == 0 && file_kind(path) == FILE_REGULAR;
}

// The copy is made under another name, so that a failure leaves what was there.
static void copy_file(Copy *copy, const char *from, const char *to, bool is_python) {
  Arena *arena = &copy->command->arena;
  if (is_helper_module(to) && continues(to, from))
    return;
  const char *scratch = path_join(arena, path_folder(arena, to),
                                  str_format(arena, ".torchport-%ld.tmp", (long)uv_os_getpid()));
  uv_fs_t request;
  int error = uv_fs_copyfile(NULL, &request, from, scratch, UV_FS_COPYFILE_FICLONE, NULL);
  uv_fs_req_cleanup(&request);
  if (command_fail_on(copy->command, from, error))
    return;
  if (is_python) {
    // A read-only original must not stop its copy from being ported.
    enum { OWNER_WRITES = 0200 };
    if (uv_fs_stat(NULL, &request, scratch, NULL) == 0) {
      int mode = (int)request.statbuf.st_mode | OWNER_WRITES;
      uv_fs_req_cleanup(&request);
      uv_fs_chmod(NULL, &request, scratch, mode, NULL);
    }
    uv_fs_req_cleanup(&request);
  }
  error = uv_fs_rename(NULL, &request, scratch, to, NULL);
  uv_fs_req_cleanup(&request);
  if (command_fail_on(copy->command, to, error))
    clear(scratch);
  if (!error && is_python) {
    VEC_PUSH(arena, copy->python_files, to);
    VEC_PUSH(arena, *copy->originals, str_copy(arena, str_from(from)));
  }
}

// A link within the tree leads to the same place in the copy. One that leaves the tree still leads
// to its original, such as a data set, unless that is Python code, which is copied and ported.
static void copy_link(Copy *copy, const char *from, const char *to) {
  Arena *arena = &copy->command->arena;
  const char *target = path_resolve(arena, from);
  const char *inside = target ? path_inside(target, copy->from) : NULL;
  if (target && file_kind(target) == FILE_REGULAR && path_is_source(from) &&
      !(inside && path_is_source(target)) && !is_excluded(copy, from)) {
    copy_file(copy, from, to, true);
    return;
  }
  uv_fs_t request;
  int error = 0;
  if (inside) {
    target = *inside ? inside : ".";
    for (const char *folder = path_folder(arena, from); strcmp(folder, copy->from) != 0;
         folder = path_folder(arena, folder))
      target = path_join(arena, "..", target);
  } else if (!target) {
    error = uv_fs_readlink(NULL, &request, from, NULL);
    target = str_copy(arena, str_from(error ? "" : request.ptr));
    uv_fs_req_cleanup(&request);
  }
  if (!error)
    error = clear(to);
  if (!error) {
    error = uv_fs_symlink(NULL, &request, target, to, 0, NULL);
    uv_fs_req_cleanup(&request);
  }
  command_fail_on(copy->command, to, error);
}

static const char *place_of(Copy *copy, const char *path) {
  return path_join(&copy->command->arena, copy->destination, path_inside(path, copy->from));
}

static bool copy_entry(void *context, const char *path, FileKind kind) {
  Copy *copy = context;
  if (strcmp(path, copy->out) == 0)
    return false;
  const char *to = place_of(copy, path);
  if (kind == FILE_FOLDER && !(copy->excluded && path_inside(path, copy->excluded)) &&
      command_excludes(copy->command, path))
    copy->excluded = str_copy(&copy->command->arena, str_from(path));
  if (kind == FILE_FOLDER)
    return make_folder(copy, to);
  if (kind == FILE_LINK)
    copy_link(copy, path, to);
  else if (kind != FILE_SPECIAL)
    copy_file(copy, path, to, path_is_source(path) && !is_excluded(copy, path));
  return false;
}

// Fails each operand that its own copy, or another's, could overwrite in part.
static bool overlaps_out(Copy *copy) {
  Command *command = copy->command;
  Arena *arena = &command->arena;
  Paths taken = {0}; // what is already where the copies go
  for (size_t i = 0; i < command->operands.count; i++) {
    const char *path = command->operands.items[i];
    const char *resolved = path_resolve(arena, path);
    const char *name = path_name(resolved && file_kind(resolved) == FILE_FOLDER ? resolved : path);
    const char *to = path_resolve(arena, path_join(arena, copy->out, name));
    if (to)
      VEC_PUSH(arena, taken, to);
  }
  bool any = false;
  for (size_t i = 0; i < command->operands.count; i++) {
    const char *resolved = path_resolve(arena, command->operands.items[i]);
    bool is_folder = resolved && file_kind(resolved) == FILE_FOLDER;
    bool overlaps = is_folder && path_inside(resolved, copy->out);
    for (size_t k = 0; resolved && !is_folder && !overlaps && k < taken.count; k++)
      overlaps = path_inside(resolved, taken.items[k]) != NULL;
    if (overlaps)
      command_fail(command, command->operands.items[i],
                   SAY(command->language,
                       "is inside the --out folder, so the copy could overwrite it",
                       "位于 --out 目录之内，副本可能会覆盖它"));
    any |= overlaps;
  }
  return any;
}

// A folder that is copied may hold the --out folder, but not with files of the user's in it.
static bool takes_part_of_input(Copy *copy) {
  Command *command = copy->command;
  Arena *arena = &command->arena;
  bool is_inside = false;
  for (size_t i = 0; i < command->operands.count; i++) {
    const char *resolved = path_resolve(arena, command->operands.items[i]);
    is_inside |= resolved && path_inside(copy->out, resolved);
  }
  const char *mark = path_join(arena, copy->out, OUT_MARK);
  Paths entries = {0};
  if (!is_inside || file_kind(mark) != FILE_MISSING)
    return false;
  int error = folder_list(arena, copy->out, &entries);
  if (!entries.count)
    return command_fail_on(command, command->out,
                           error ? error : file_replace(mark, str_from(""), WRITE_CACHED));
  command_fail(command, command->out,
               SAY(command->language,
                   "is a part of the input that the copy could overwrite; name a new folder",
                   "是输入的一部分，副本可能会覆盖它，请指定一个新目录"));
  return true;
}

static void guard_helper_module(Copy *copy, const char *from, const char *to) {
  if (!is_helper_module(to) || continues(to, from) || continues(from, to))
    return;
  copy->is_refused = true;
  command_fail(copy->command, to,
               SAY(copy->command->language,
                   "has text that the input's helper module lacks; move it away first",
                   "含有输入中的辅助模块所没有的内容，请先将其移走"));
}

static bool guard_entry(void *context, const char *path, FileKind kind) {
  Copy *copy = context;
  if (kind != FILE_FOLDER && strcmp(path_name(path), HELPER_MODULE_NAME ".py") == 0)
    guard_helper_module(copy, path, place_of(copy, path));
  return strcmp(path, copy->out) != 0;
}

// Where an operand goes. For a folder, that is also set as the one being copied.
static const char *aim_at(Copy *copy, const char *path, const char *resolved) {
  Command *command = copy->command;
  bool is_folder = file_kind(resolved) == FILE_FOLDER;
  const char *to = path_join(&command->arena, command->out, path_name(is_folder ? resolved : path));
  copy->excluded = NULL;
  copy->from = is_folder ? resolved : NULL;
  copy->destination = command->operands.count == 1 ? command->out : to;
  return to;
}

static bool loses_helpers(Copy *copy) {
  Command *command = copy->command;
  for (size_t i = 0; i < command->operands.count; i++) {
    const char *resolved = path_resolve(&command->arena, command->operands.items[i]);
    const char *to = resolved ? aim_at(copy, command->operands.items[i], resolved) : NULL;
    if (to && copy->from)
      walk_folder_quietly(command, resolved, guard_entry, copy);
    else if (to)
      guard_helper_module(copy, resolved, to);
  }
  return copy->is_refused;
}

static void copy_operand(Copy *copy, const char *path, Table *names) {
  Command *command = copy->command;
  Arena *arena = &command->arena;
  Language language = command->language;
  FileKind kind;
  if (command_fail_on(command, path, file_target_kind(path, &kind)))
    return;
  const char *resolved = path_resolve(arena, path);
  if (!resolved || kind == FILE_SPECIAL) {
    command_fail_on(command, path, UV_EFTYPE);
    return;
  }
  const char *to = aim_at(copy, path, resolved);
  const char *name = path_name(to);
  if (table_get(names, str_from(name))) {
    command_fail(command, path,
                 SAY(language, "an earlier path has the same name in the --out folder",
                     "与前面的某个路径在 --out 目录中重名"));
    return;
  }
  table_put(arena, names, str_from(name), copy);
  if (kind != FILE_FOLDER)
    copy_file(copy, path, to, !command_excludes(command, path));
  else if (command->operands.count == 1 || make_folder(copy, to))
    walk_folder(command, resolved, copy_entry, copy);
}

Paths copy_operands(Command *command, Paths *originals) {
  Copy copy = {.command = command, .originals = originals};
  if (command_fail_on(command, command->out, folder_create(command->out)))
    return copy.python_files;
  copy.out = path_resolve(&command->arena, command->out);
  if (!copy.out) {
    command_fail_on(command, command->out, UV_EACCES);
    return copy.python_files;
  }
  if (overlaps_out(&copy) || takes_part_of_input(&copy) || loses_helpers(&copy))
    return copy.python_files;
  Table names = {0};
  for (size_t i = 0; i < command->operands.count; i++)
    copy_operand(&copy, command->operands.items[i], &names);
  return copy.python_files;
}
