// The scratch folder of `torchport verify`.
#include "server/cli/verify.h"

#include "mappings/embedded.h"
#include "server/cli/input.h"
#include "server/project_port.h"
#include "server/workspace_files.h"

#include <uv.h>

#define RECORDER "../recorder/"

enum { LONGEST_PATH = 4096 };

static bool write_file(Command *command, const char *path, Str bytes) {
  int error = folder_create(path_folder(&command->arena, path));
  return !command_fail_on(command, path, error ? error : file_replace(path, bytes, WRITE_CACHED));
}

const char *verify_make_scratch(Command *command) {
  Arena *arena = &command->arena;
  char folder[LONGEST_PATH];
  size_t size = sizeof folder;
  if (command_fail_on(command, "TMPDIR", uv_os_tmpdir(folder, &size)))
    return NULL;
  uv_fs_t request;
  int error = uv_fs_mkdtemp(NULL, &request, path_join(arena, folder, "torchport-XXXXXX"), NULL);
  const char *scratch = error ? NULL : path_resolve(arena, request.path);
  uv_fs_req_cleanup(&request);
  if (command_fail_on(command, folder, error) || !scratch)
    return NULL;
  const char *name = NULL;
  for (size_t i = 0; (name = embedded_name_from("file", RECORDER, i)); i++)
    write_file(
        command,
        str_format(arena, "%s/program/torchport_recorder/%s", scratch, name + strlen(RECORDER)),
        str_from(embedded_find("file", str_from(name))));
  return scratch;
}

void verify_remove_tree(const char *path) {
  Arena arena = {0};
  Paths names = {0};
  bool is_folder = file_kind(path) == FILE_FOLDER;
  if (is_folder)
    folder_list(&arena, path, &names);
  for (size_t i = 0; i < names.count; i++)
    verify_remove_tree(path_join(&arena, path, names.items[i]));
  uv_fs_t request;
  (is_folder ? uv_fs_rmdir : uv_fs_unlink)(NULL, &request, path, NULL);
  uv_fs_req_cleanup(&request);
  arena_free(&arena);
}

typedef struct {
  Command *command;
  ProjectPort *project;
  Paths paths;
  Vec(Input) inputs;
} Search;

static void add_path(Search *search, const char *path) {
  for (size_t i = 0; path && i < search->paths.count; i++)
    if (strcmp(search->paths.items[i], path) == 0)
      return;
  if (path)
    VEC_PUSH(&search->command->arena, search->paths, path);
}

// `import a.b.c` runs a and a.b too, and `from a import b` may load a module.
static void add_imports(Search *search, const char *path, Str code) {
  Arena *arena = &search->command->arena;
  ScannedImports imports = import_scan(arena, code);
  for (size_t i = 0; i < imports.count; i++) {
    const ScannedImport *import = &imports.items[i];
    Str name = str_join(arena, import->module, str_ends_with(import->module, ".") ? "" : ".",
                        import->name);
    size_t dots = strspn(name.data, ".");
    for (size_t end = dots; end <= name.length; end++)
      if (end && (end == dots || end == name.length || name.data[end] == '.'))
        add_path(search, workspace_find(search->project->workspace, path, str_slice(name, 0, end)));
  }
}

// Each run has the user's folders under a folder of its own; both read the ports from a third.
static void write_port(Command *command, const char *scratch, const char *path, Str bytes) {
  const char *relative = path + strcspn(path, "/\\") + 1;
  if (write_file(command, str_format(&command->arena, "%s/ported/%s", scratch, relative), bytes))
    write_file(command, str_format(&command->arena, "%s/port/%s", scratch, relative), bytes);
}

const char *verify_write_ports(Command *command, const char *script, const char *scratch) {
  Arena *arena = &command->arena;
  Search search = {command, project_port_new(false, NULL)};
  ProjectPort *project = search.project;
  const char *folder =
      str_copy(arena, str_from(workspace_root(project->workspace, script)->folder));
  if (workspace_is_package(project->workspace, folder))
    folder = path_folder(arena, folder);
  if (!command->against)
    add_path(&search, script);
  for (size_t i = 0; i < search.paths.count; i++) {
    const char *path = search.paths.items[i];
    Input input = {0};
    if (!input_read(command, arena, path, path, &input))
      break;
    VEC_PUSH(arena, search.inputs, input);
    project_port_add(project, path, path, input.code, input.settings->analysis);
    add_imports(&search, path, input.code);
  }
  while (!command->failed && project_port_step(project)) {
  }
  for (size_t i = 0; i < search.inputs.count && !command->failed; i++) {
    const Input *input = &search.inputs.items[i];
    Str bytes;
    if (python_file_encode(arena, &input->file, project->files.items[i]->ported, &bytes))
      write_port(command, scratch, input->path, bytes);
    else
      command_fail(command, input->path,
                   SAY(command->language,
                       "its port cannot be written in its encoding; convert it to UTF-8",
                       "迁移结果无法以原编码写入，请先将文件转为 UTF-8"));
  }
  for (size_t i = 0; i < project->helper_modules.count && !command->failed; i++)
    write_port(command, scratch, project->helper_modules.items[i]->path,
               buffer_str(&project->helper_modules.items[i]->text));
  project_port_free(project);
  return command->failed ? NULL : folder;
}
