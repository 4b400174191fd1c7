// `torchport fix`.
#include "server/cli/copy.h"
#include "server/cli/patch.h"
#include "server/cli/report.h"
#include "server/cli/terminal.h"
#include "server/cli/walk.h"
#include "server/diff.h"
#include "server/project_port.h"

typedef struct {
  Input input, result;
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

// Returns NULL, or why the helpers could not be added.
static const char *deliver_helpers(Fix *fix, const HelperModule *module) {
  for (size_t i = 0; i < fix->helper_modules.count; i++)
    if (fix->helper_modules.items[i].module == module)
      return fix->helper_modules.items[i].refusal;
  int error = fix->command->diff ? 0 : file_replace(module->path, buffer_str(&module->text));
  const char *refusal =
      error ? str_format(fix->arena, SAY(fix->language, "cannot write %s: %s", "无法写入 %s：%s"),
                         path_from_here(fix->arena, module->path),
                         file_error_text(error, fix->language))
            : NULL;
  VEC_PUSH(fix->arena, fix->helper_modules, (Delivery){module, refusal});
  return refusal;
}

static bool is_unchanged_on_disk(const Job *job) {
  Buffer now = {0};
  bool same =
      file_read(job->input.path, &now) == 0 && str_equal(buffer_str(&now), job->input.file.bytes);
  buffer_free(&now);
  return same;
}

// Writes or prints the port. Returns NULL, or why the file stays as it was.
static const char *deliver(Fix *fix, Job *job) {
  PortedFile *ported = job->ported;
  Port port;
  if (!input_apply(&ported->arena, &job->input, &ported->port, &port, &job->result))
    return SAY(
        fix->language,
        "its port does not fit a magic's line or an indented cell; put that code in a plain cell",
        "迁移结果无法写入魔法命令所在的行或整体缩进的单元格，请将该代码移到普通单元格中");
  Str bytes;
  // Some encodings have two spellings of one character, and the user's must not change.
  if (!python_file_encode(&ported->arena, &job->input.file, job->input.file.text, &bytes) ||
      !str_equal(bytes, job->input.file.bytes) ||
      !python_file_encode(&ported->arena, &job->input.file, job->result.file.text, &bytes))
    return str_format(fix->arena,
                      SAY(fix->language, "the port cannot be written in %s; convert it to UTF-8",
                          "迁移结果无法以 %s 编码写入，请先将文件转为 UTF-8"),
                      job->input.file.encoding);
  const char *cause = ported->helpers ? deliver_helpers(fix, ported->helpers) : NULL;
  if (cause)
    return cause;
  if (fix->command->diff) {
    print_patch(&ported->arena, job->input.path, &job->input.file, &port);
    return NULL;
  }
  FileKind kind;
  if (file_target_kind(job->input.path, &kind) == 0 && kind == FILE_REGULAR &&
      !is_unchanged_on_disk(job))
    return SAY(fix->language, "it changed while it was being ported", "文件在迁移期间被修改");
  int error = file_replace(job->input.path, bytes);
  return error ? file_error_text(error, fix->language) : NULL;
}

static const char *left_as_it_is(Fix *fix, const char *cause) {
  return str_format(fix->arena, SAY(fix->language, "left as it is: %s", "未作改动：%s"), cause);
}

static void warn_of_syntax_error(Fix *fix, const Job *job) {
  Place place = {&job->input};
  place_move(&place, job->ported->syntax_error_at, job->ported->syntax_error_at);
  const char *cause = str_format(
      fix->arena, SAY(fix->language, "line %zu has a syntax error", "第 %zu 行有语法错误"),
      place_in_code(&place).start.line);
  if (place.cell)
    cause = str_format(fix->arena, SAY(fix->language, "in cell %zu, %s", "第 %zu 个单元格的%s"),
                       place.cell, cause);
  command_warn(job->input.path, left_as_it_is(fix, cause));
  place_free(&place);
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
    command_fail(fix->command, job->input.path, left_as_it_is(fix, job->refusal));
  } else if (ported->port.edit_count) {
    fix->fixed_count += ported->port.fixed_count;
    fix->changed_files++;
  }
}

static void report_what_is_left(Fix *fix, const Job *job) {
  if (job->ported->is_settled && !job->refusal)
    return;
  const Input *left = job->refusal || !job->ported->port.edit_count ? &job->input : &job->result;
  Source *source = source_new(left->code);
  Analysis *analysis = project_port_analyse(fix->project, job->ported, source);
  Arena arena = {0};
  report_file(&fix->report, left, analysis_copy_findings(analysis, &arena));
  arena_free(&arena);
  analysis_free(analysis);
  source_free(source);
}

// A copy is analysed where its original stands, so that its imports lead where they did.
static void add_job(Fix *fix, const char *path, const char *original) {
  Job job = {0};
  if (!input_read(fix->command, fix->arena, path, original, &job.input))
    return;
  // A notebook has no destination, which keeps its helpers inside it.
  const char *destination = path_absolute(fix->arena, path);
  job.ported =
      project_port_add(fix->project, original,
                       job.input.notebook || !path_is_absolute(destination) ? NULL : destination,
                       job.input.code, job.input.settings->analysis);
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
    terminal_put_text(&out,
                      str_from(path_from_here(arena, fix->helper_modules.items[i].module->path)));
  }
  return buffer_finish(&out, arena);
}

static void show_progress(void *context, unsigned percent) {
  const Fix *fix = context;
  terminal_show_progress(SAY(fix->language, "Porting", "正在迁移"), percent);
}

int fix_run(Command *command) {
  Paths originals = {0};
  Paths paths = command->out ? (Paths){0} : walk_inputs(command);
  if (command->out)
    walk_settings(command);
  // Wrong settings could have it port what was to be left alone.
  if (command->has_faulty_settings) {
    command_warn(NULL, SAY(command->language, "nothing was ported; correct the settings first",
                           "未迁移任何文件，请先改正设置"));
    return STATUS_FAILED;
  }
  if (command->out)
    paths = copy_operands(command, &originals);
  const char *ceiling = command->out ? path_resolve(&command->arena, command->out) : NULL;
  Fix fix = {command, &command->arena, command->language,
             report_begin(command, command->diff ? stderr : stdout),
             project_port_new(command->safe_only, ceiling)};
  for (size_t i = 0; i < command->operands.count; i++)
    workspace_add_folder(fix.project->workspace, command->operands.items[i]);
  for (size_t i = 0; i < paths.count; i++) {
    terminal_show_progress(SAY(fix.language, "Reading", "正在读取"),
                           (unsigned)(100 * i / paths.count));
    add_job(&fix, paths.items[i], i < originals.count ? originals.items[i] : paths.items[i]);
  }
  project_port_run(fix.project, show_progress, &fix);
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
