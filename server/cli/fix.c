// `torchport fix`.
#include "protocol/lines.h"
#include "server/cli/copy.h"
#include "server/cli/diff.h"
#include "server/cli/report.h"
#include "server/cli/terminal.h"
#include "server/cli/walk.h"
#include "server/placement.h"
#include "server/python_file.h"

// A helper module that has gained helpers. Under --diff it exists only here.
typedef struct {
  const char *path;
  size_t original_length;
  Buffer text;
} HelperModule;

typedef struct {
  Command *command;
  Language language;
  Report report;
  Placement placement;
  Vec(HelperModule) helper_modules;
  size_t fixed_count, changed_files;
} Fix;

// One file on its way through.
typedef struct {
  Arena arena;
  const char *path;
  PythonFile file;
  PlacedPort placed;
  Buffer ported;
} Job;

static HelperModule *find_helper_module(Fix *fix, const char *path) {
  for (size_t i = 0; i < fix->helper_modules.count; i++)
    if (strcmp(fix->helper_modules.items[i].path, path) == 0)
      return &fix->helper_modules.items[i];
  return NULL;
}

static bool unwritten_text(void *context, const char *path, Str *text) {
  Fix *fix = context;
  HelperModule *module = fix->command->diff ? find_helper_module(fix, path) : NULL;
  if (module)
    *text = buffer_str(&module->text);
  return module != NULL;
}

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
    diff_print(name + (name[0] == '/'), !resolved, bytes);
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
static const char *add_helpers(Fix *fix, Job *job) {
  const PlacedPort *placed = &job->placed;
  Buffer text = {0};
  buffer_add(&text, placed->helper_text);
  buffer_add(&text, placed->port.helper_module_addition);
  int error = fix->command->diff ? 0 : file_replace(placed->helper_path, buffer_str(&text));
  if (error) {
    buffer_free(&text);
    return str_format(&job->arena, SAY(fix->language, "cannot write %s: %s", "无法写入 %s：%s"),
                      shown_path(&job->arena, placed->helper_path),
                      file_error_text(error, fix->language));
  }
  HelperModule *module = find_helper_module(fix, placed->helper_path);
  if (module) {
    buffer_free(&module->text);
    module->text = text;
  } else {
    Arena *arena = &fix->command->arena;
    const char *path = str_copy(arena, str_from(placed->helper_path));
    VEC_PUSH(arena, fix->helper_modules, (HelperModule){path, placed->helper_text.length, text});
  }
  return NULL;
}

static bool is_unchanged_on_disk(const Job *job) {
  Buffer now = {0};
  bool same = file_read(job->path, &now) == 0 && str_equal(buffer_str(&now), job->file.bytes);
  buffer_free(&now);
  return same;
}

// Writes or prints the port. Returns NULL, or why the file stays as it was.
static const char *deliver(Fix *fix, Job *job) {
  Str bytes;
  // Some encodings have two spellings of one character, and the user's must not change.
  if (!python_file_encode(&job->arena, &job->file, job->file.text, &bytes) ||
      !str_equal(bytes, job->file.bytes) ||
      !python_file_encode(&job->arena, &job->file, buffer_str(&job->ported), &bytes))
    return str_format(&job->arena,
                      SAY(fix->language, "the port cannot be written in %s; convert it to UTF-8",
                          "迁移结果无法以 %s 编码写入，请先将文件转为 UTF-8"),
                      job->file.encoding);
  const char *cause = job->placed.helper_path ? add_helpers(fix, job) : NULL;
  if (cause)
    return cause;
  if (fix->command->diff) {
    print_patch(&job->arena, job->path, &job->file, &job->placed.port);
    return NULL;
  }
  FileKind kind;
  if (file_target_kind(job->path, &kind) == 0 && kind == FILE_REGULAR && !is_unchanged_on_disk(job))
    return SAY(fix->language, "it changed while it was being ported", "文件在迁移期间被修改");
  int error = file_replace(job->path, bytes);
  return error ? file_error_text(error, fix->language) : NULL;
}

static const char *left_as_it_is(Fix *fix, Job *job, const char *cause) {
  return str_format(&job->arena, SAY(fix->language, "left as it is: %s", "未作改动：%s"), cause);
}

static void warn_of_syntax_error(Fix *fix, Job *job, const Finding *error) {
  Lines lines = {0};
  lines_index(&lines, job->file.text);
  const char *cause = str_format(
      &job->arena, SAY(fix->language, "line %zu has a syntax error", "第 %zu 行有语法错误"),
      lines_line_at(&lines, error->start) + 1);
  command_warn(job->path, left_as_it_is(fix, job, cause));
  lines_free(&lines);
}

// Ports the file and reports what is left. False when the file stays as it was.
static bool port_file(Fix *fix, Job *job, Analysis *analysis) {
  Command *command = fix->command;
  if (!analysis_finding_count(analysis))
    return false;
  if (analysis_syntax_error(analysis)) {
    warn_of_syntax_error(fix, job, analysis_syntax_error(analysis));
    return false;
  }
  const char *folder = path_resolve(&job->arena, path_folder(&job->arena, job->path));
  const char *path = folder ? path_join(&job->arena, folder, path_name(job->path)) : NULL;
  job->placed = placement_port(&fix->placement, &job->arena, analysis, path,
                               (PortRequest){.safe_only = command->safe_only});
  if (!job->placed.port.edit_count)
    return false;
  port_apply(&job->placed.port, job->file.text, &job->ported);

  Source *source = source_new(buffer_str(&job->ported));
  Analysis *result = analysis_run(source, &command->analysis);
  const char *cause = analysis_syntax_error(result)
                          ? SAY(fix->language, "its port would not parse, which is a torchport bug",
                                "迁移结果存在语法错误，这是 torchport 的缺陷")
                          : deliver(fix, job);
  if (cause) {
    command_fail(command, job->path, left_as_it_is(fix, job, cause));
  } else {
    fix->fixed_count += job->placed.port.fixed_count;
    fix->changed_files++;
    report_file(&fix->report, job->path, buffer_str(&job->ported), result);
  }
  analysis_free(result);
  source_free(source);
  return !cause;
}

static void fix_file(Fix *fix, const char *path) {
  Job job = {.path = path};
  const char *cause = python_file_read(&job.arena, path, fix->language, &job.file);
  if (cause) {
    command_fail(fix->command, path, cause);
  } else {
    Source *source = source_new(job.file.text);
    Analysis *analysis = analysis_run(source, &fix->command->analysis);
    if (!port_file(fix, &job, analysis))
      report_file(&fix->report, path, job.file.text, analysis);
    analysis_free(analysis);
    source_free(source);
  }
  buffer_free(&job.ported);
  arena_free(&job.arena);
}

static const char *describe_work(Fix *fix) {
  Arena *arena = &fix->command->arena;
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
    buffer_puts(&out, SAY(fix->language, "\nWrote helpers to ", "\n辅助代码已写入 "));
    terminal_put_text(&out, str_from(shown_path(arena, fix->helper_modules.items[i].path)));
  }
  return buffer_finish(&out, arena);
}

int fix_run(Command *command) {
  Paths paths = command->out ? copy_operands(command) : walk_python_files(command);
  Fix fix = {.command = command,
             .language = command->analysis.language,
             .report = report_begin(command, command->diff ? stderr : stdout)};
  fix.placement = (Placement){
      .catalog = command->analysis.catalog,
      .ceiling = command->out ? path_resolve(&command->arena, command->out) : NULL,
      .unsaved_text = unwritten_text,
      .context = &fix,
  };
  for (size_t i = 0; i < paths.count; i++)
    fix_file(&fix, paths.items[i]);
  for (size_t i = 0; i < fix.helper_modules.count; i++) {
    if (command->diff)
      print_helper_patch(&command->arena, &fix.helper_modules.items[i]);
    buffer_free(&fix.helper_modules.items[i].text);
  }
  placement_free(&fix.placement);
  return report_end(&fix.report, describe_work(&fix));
}
