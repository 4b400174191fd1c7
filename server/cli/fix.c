// `torchport fix`.
#include "protocol/lines.h"
#include "server/cli/copy.h"
#include "server/cli/patch.h"
#include "server/cli/report.h"
#include "server/cli/terminal.h"
#include "server/cli/walk.h"
#include "server/diff.h"
#include "server/project_port.h"
#include "server/python_file.h"

typedef struct {
  const char *path;
  PythonFile file;
  PortedFile *ported;
  const char *refusal; // why its port was not delivered, or NULL
} Job;

typedef struct {
  const HelperModule *module;
  const char *refusal;
} Delivery;

typedef struct {
  Command *command;
  Arena *arena;
  Language language;
  Report report;
  ProjectPort *project;
  Vec(Job) jobs;
  Vec(Delivery) helper_modules;
  size_t fixed_count, changed_files;
} Fix;

// A resolved path as seen from the current folder, if it lies under it.
static const char *shown_path(Arena *arena, const char *resolved) {
  const char *here = path_resolve(arena, ".");
  const char *inside = here ? path_inside(resolved, here) : NULL;
  return inside ? inside : resolved;
}

static void print_patch(Arena *arena, const char *path, const PythonFile *file, const Port *port) {
  Buffer hunks = {0};
  diff_put_hunks(&hunks, file->text, port);
  const char *resolved = path_resolve(arena, path);
  const char *name = shown_path(arena, resolved ? resolved : path);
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

// Returns NULL, or why the helpers could not be added.
static const char *deliver_helpers(Fix *fix, const HelperModule *module) {
  for (size_t i = 0; i < fix->helper_modules.count; i++)
    if (fix->helper_modules.items[i].module == module)
      return fix->helper_modules.items[i].refusal;
  int error = fix->command->diff ? 0 : file_replace(module->path, buffer_str(&module->text));
  const char *refusal =
      error
          ? str_format(fix->arena, SAY(fix->language, "cannot write %s: %s", "无法写入 %s：%s"),
                       shown_path(fix->arena, module->path), file_error_text(error, fix->language))
          : NULL;
  VEC_PUSH(fix->arena, fix->helper_modules, (Delivery){module, refusal});
  return refusal;
}

static bool is_unchanged_on_disk(const Job *job) {
  Buffer now = {0};
  bool same = file_read(job->path, &now) == 0 && str_equal(buffer_str(&now), job->file.bytes);
  buffer_free(&now);
  return same;
}

// Writes or prints the port. Returns NULL, or why the file stays as it was.
static const char *deliver(Fix *fix, const Job *job) {
  PortedFile *ported = job->ported;
  Str bytes;
  // Some encodings have two spellings of one character, and the user's must not change.
  if (!python_file_encode(&ported->arena, &job->file, job->file.text, &bytes) ||
      !str_equal(bytes, job->file.bytes) ||
      !python_file_encode(&ported->arena, &job->file, ported->ported, &bytes))
    return str_format(fix->arena,
                      SAY(fix->language, "the port cannot be written in %s; convert it to UTF-8",
                          "迁移结果无法以 %s 编码写入，请先将文件转为 UTF-8"),
                      job->file.encoding);
  const char *cause = ported->helpers ? deliver_helpers(fix, ported->helpers) : NULL;
  if (cause)
    return cause;
  if (fix->command->diff) {
    print_patch(&ported->arena, job->path, &job->file, &ported->port);
    return NULL;
  }
  FileKind kind;
  if (file_target_kind(job->path, &kind) == 0 && kind == FILE_REGULAR && !is_unchanged_on_disk(job))
    return SAY(fix->language, "it changed while it was being ported", "文件在迁移期间被修改");
  int error = file_replace(job->path, bytes);
  return error ? file_error_text(error, fix->language) : NULL;
}

static const char *left_as_it_is(Fix *fix, const char *cause) {
  return str_format(fix->arena, SAY(fix->language, "left as it is: %s", "未作改动：%s"), cause);
}

static void warn_of_syntax_error(Fix *fix, const Job *job) {
  Lines lines = {0};
  lines_index(&lines, job->file.text);
  const char *cause = str_format(
      fix->arena, SAY(fix->language, "line %zu has a syntax error", "第 %zu 行有语法错误"),
      lines_line_at(&lines, job->ported->syntax_error_at) + 1);
  command_warn(job->path, left_as_it_is(fix, cause));
  lines_free(&lines);
}

static void finish(Fix *fix, Job *job) {
  const PortedFile *ported = job->ported;
  if (ported->has_syntax_error)
    warn_of_syntax_error(fix, job);
  if (ported->is_broken)
    job->refusal = SAY(fix->language, "its port would not parse, which is a torchport bug",
                       "迁移结果存在语法错误，这是 torchport 的缺陷");
  else if (ported->port.edit_count)
    job->refusal = deliver(fix, job);
  if (job->refusal) {
    command_fail(fix->command, job->path, left_as_it_is(fix, job->refusal));
  } else if (ported->port.edit_count) {
    fix->fixed_count += ported->port.fixed_count;
    fix->changed_files++;
  }
}

static void report_what_is_left(Fix *fix, const Job *job) {
  if (job->ported->is_settled && !job->refusal)
    return;
  Str text = job->refusal ? job->file.text : job->ported->ported;
  Source *source = source_new(text);
  Analysis *analysis = project_port_analyse(fix->project, job->ported, source);
  report_file(&fix->report, job->path, text, analysis);
  analysis_free(analysis);
  source_free(source);
}

// A copy is analysed where its original stands, so that its imports lead where they did.
static void add_job(Fix *fix, const char *path, const char *original) {
  Job job = {path};
  const char *cause = python_file_read(fix->arena, path, fix->language, &job.file);
  if (cause) {
    command_fail(fix->command, path, cause);
    return;
  }
  const char *folder = path_resolve(fix->arena, path_folder(fix->arena, path));
  job.ported = project_port_add(fix->project, original,
                                folder ? path_join(fix->arena, folder, path_name(path)) : NULL,
                                job.file.text, fix->command->analysis);
  VEC_PUSH(fix->arena, fix->jobs, job);
}

static const char *describe_work(Fix *fix) {
  Arena *arena = fix->arena;
  bool diff = fix->command->diff;
  Buffer out = {0};
  if (fix->language == LANGUAGE_ZH)
    buffer_printf(&out, "%s迁移 %zu 个文件中的 %zu 处。", diff ? "将" : "已", fix->changed_files,
                  fix->fixed_count);
  else
    buffer_printf(&out, "%s %zu finding%s in %zu file%s.", diff ? "Would port" : "Ported",
                  fix->fixed_count, plural(fix->fixed_count), fix->changed_files,
                  plural(fix->changed_files));
  for (size_t i = 0; !diff && i < fix->helper_modules.count; i++) {
    if (fix->helper_modules.items[i].refusal)
      continue;
    buffer_puts(&out, SAY(fix->language, "\nWrote helpers to ", "\n辅助代码已写入 "));
    terminal_put_text(&out, str_from(shown_path(arena, fix->helper_modules.items[i].module->path)));
  }
  return buffer_finish(&out, arena);
}

int fix_run(Command *command) {
  Paths originals = {0};
  Paths paths = command->out ? copy_operands(command, &originals) : walk_python_files(command);
  const char *ceiling = command->out ? path_resolve(&command->arena, command->out) : NULL;
  Fix fix = {command, &command->arena, command->analysis.language,
             report_begin(command, command->diff ? stderr : stdout),
             project_port_new(command->safe_only, ceiling)};
  for (size_t i = 0; i < command->operands.count; i++)
    workspace_add_folder(fix.project->workspace, command->operands.items[i]);
  for (size_t i = 0; i < paths.count; i++)
    add_job(&fix, paths.items[i], command->out ? originals.items[i] : paths.items[i]);
  while (project_port_step(fix.project)) {
  }
  for (int goes_first = 1; goes_first >= 0; goes_first--)
    for (size_t i = 0; i < fix.jobs.count; i++)
      if (fix.jobs.items[i].ported->goes_first == goes_first)
        finish(&fix, &fix.jobs.items[i]);
  for (size_t i = 0; command->diff && i < fix.helper_modules.count; i++)
    print_helper_patch(fix.arena, fix.helper_modules.items[i].module);
  for (size_t i = 0; i < fix.jobs.count; i++)
    report_what_is_left(&fix, &fix.jobs.items[i]);
  const char *work = describe_work(&fix);
  project_port_free(fix.project);
  return report_end(&fix.report, work);
}
