#include "server/cli/delivery.h"

#include "server/cli/patch.h"
#include "server/diff.h"

#include <limits.h>
#include <uv.h>

typedef struct {
  const HelperModule *module;
  const char *refusal;
} HelperOutcome;

typedef struct {
  Command *command;
  Vec(HelperOutcome) outcomes;
} Delivery;

static const char *cannot_write(Command *command, const HelperModule *module, const char *cause) {
  return str_format(&command->arena,
                    SAY(command->language, "cannot write %s: %s", "无法写入 %s：%s"),
                    path_from_here(&command->arena, module->path), cause);
}

const char *delivery_prepare(Command *command, Job *job) {
  Language language = command->language;
  PortedFile *ported = job->ported;
  const PythonFile *file = &job->input.file;
  if (!input_apply(&ported->arena, &job->input, &ported->port, &job->port, &job->result))
    return SAY(
        language,
        "its port does not fit a magic's line or an indented cell; put that code in a plain cell",
        "迁移结果无法写入魔法命令所在的行或整体缩进的单元格，请将该代码移到普通单元格中");
  if (!python_file_declares_same(&ported->arena, file, job->result.file.text))
    return SAY(language,
               "its port would leave a comment with `coding:` where Python takes it for a coding "
               "line; move that comment down",
               "迁移后，含 `coding:` 的注释会位于文件开头，被 Python 当作编码声明，请将该注释下移");
  // Some encodings have two spellings of one character, and the user's must not change.
  if (!python_file_encode(&ported->arena, file, file->text, &job->bytes) ||
      !str_equal(job->bytes, file->bytes) ||
      !python_file_encode(&ported->arena, file, job->result.file.text, &job->bytes))
    return str_format(&command->arena,
                      SAY(language, "the port cannot be written in %s; convert it to UTF-8",
                          "迁移结果无法以 %s 编码写入，请先将文件转为 UTF-8"),
                      file->encoding);
  if (command->diff)
    return NULL;
  int error = file_check_replaceable(job->input.path);
  if (error)
    return file_error_text(error, language);
  error = ported->helpers ? file_check_replaceable(ported->helpers->path) : 0;
  return error ? cannot_write(command, ported->helpers, file_error_text(error, language)) : NULL;
}

static void print_patch(Arena *arena, const char *path, const PythonFile *file, const Port *port) {
  Buffer hunks = {0};
  diff_put_hunks(&hunks, file->text, port);
  const char *resolved = path_resolve(arena, path);
  const char *name = path_from_here(arena, resolved ? resolved : path);
  Str bytes;
  if (hunks.length && python_file_encode(arena, file, buffer_str(&hunks), &bytes))
    patch_print(name + (name[0] == '/'), !resolved, bytes);
  buffer_free(&hunks);
}

static void print_helper_patch(Arena *arena, const HelperModule *module) {
  Str text = buffer_str(&module->text);
  size_t end = module->original_length;
  Edit addition = {end, end, str_slice(text, end, text.length)};
  print_patch(arena, module->path, &(PythonFile){.text = str_slice(text, 0, end)},
              &(Port){.edits = &addition, .edit_count = 1});
}

// A file that is missing counts as empty. Returns NULL, or why the file stays as it is.
static const char *replace_if_unchanged(const char *path, Str read, Str bytes,
                                        Durability durability, Language language) {
  Buffer now = {0};
  int error = file_read(path, &now);
  bool is_same = (!error || error == UV_ENOENT) && str_equal(buffer_str(&now), read);
  buffer_free(&now);
  if (!is_same)
    return SAY(language, "it changed while it was being ported", "文件在迁移期间被修改");
  error = file_replace(path, bytes, durability);
  return error ? file_error_text(error, language) : NULL;
}

static const char *deliver_helpers(Delivery *delivery, const HelperModule *module) {
  for (size_t i = 0; i < delivery->outcomes.count; i++)
    if (delivery->outcomes.items[i].module == module)
      return delivery->outcomes.items[i].refusal;
  Command *command = delivery->command;
  Str text = buffer_str(&module->text);
  const char *cause =
      command->diff
          ? NULL
          : replace_if_unchanged(module->path, str_slice(text, 0, module->original_length), text,
                                 WRITE_SYNCED, command->language);
  const char *refusal = cause ? cannot_write(command, module, cause) : NULL;
  VEC_PUSH(&command->arena, delivery->outcomes, (HelperOutcome){module, refusal});
  return refusal;
}

static const char *deliver(Delivery *delivery, const Job *job) {
  const char *cause = job->ported->helpers ? deliver_helpers(delivery, job->ported->helpers) : NULL;
  if (cause)
    return cause;
  if (!delivery->command->diff)
    return replace_if_unchanged(job->input.path, job->input.file.bytes, job->bytes,
                                delivery->command->out ? WRITE_CACHED : WRITE_SYNCED,
                                delivery->command->language);
  print_patch(&job->ported->arena, job->input.path, &job->input.file, &job->port);
  return NULL;
}

// A file's port may rest on those of earlier stages: it drops an import that they took from it, or
// the one that made them torch's. INT_MAX for a job with nothing to deliver.
static int stage_of(const Job *job) {
  if (job->is_left_out || !job->ported->port.edit_count)
    return INT_MAX;
  return job->ported->goes_first ? 0 : 1 + job->ported->last_round;
}

Paths delivery_run(Command *command, Jobs jobs) {
  Delivery delivery = {command};
  Arena *arena = &command->arena;
  const char *held_up = NULL;
  for (int stage = 0, next; stage < INT_MAX; stage = next) {
    const char *failed = NULL;
    next = INT_MAX;
    for (size_t i = 0; i < jobs.count; i++) {
      Job *job = &jobs.items[i];
      if (stage_of(job) == stage && (job->refusal = held_up ? held_up : deliver(&delivery, job)))
        failed = job->input.path;
      next = stage < stage_of(job) && stage_of(job) < next ? stage_of(job) : next;
    }
    if (failed && !held_up)
      held_up = str_format(arena,
                           SAY(command->language, "%s must be written before it; run fix again",
                               "须先写入 %s，请重新运行 fix"),
                           failed);
  }
  Paths written = {0};
  for (size_t i = 0; i < delivery.outcomes.count; i++) {
    const HelperOutcome *outcome = &delivery.outcomes.items[i];
    if (command->diff)
      print_helper_patch(arena, outcome->module);
    else if (!outcome->refusal)
      VEC_PUSH(arena, written, path_from_here(arena, outcome->module->path));
  }
  return written;
}
