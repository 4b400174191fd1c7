// `torchport fix`.
#include "server/cli/copy.h"
#include "server/cli/delivery.h"
#include "server/cli/report.h"
#include "server/cli/terminal.h"
#include "server/cli/walk.h"

typedef struct {
  Command *command;
  Arena *arena;
  Language language;
  Report report;
  const Table *linked;
  ProjectPort *project;
  Jobs jobs;
  size_t fixed_count, changed_files;
} Fix;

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

static void show_progress(void *context, unsigned percent) {
  const Fix *fix = context;
  terminal_show_progress(SAY(fix->language, "Porting", "正在迁移"), percent);
}

// A copy is analysed where its original stands, so that its imports lead where they did.
static void port_jobs(Fix *fix) {
  Command *command = fix->command;
  fix->project = project_port_new(command->safe_only,
                                  command->out ? path_resolve(fix->arena, command->out) : NULL);
  for (size_t i = 0; i < command->operands.count; i++)
    workspace_add_folder(fix->project->workspace, command->operands.items[i]);
  for (size_t i = 0; i < fix->jobs.count; i++) {
    Job *job = &fix->jobs.items[i];
    if (job->is_left_out)
      continue;
    // With no destination, helpers stay inside the file, where a link to it finds them too.
    bool is_alone = job->input.notebook || table_get(fix->linked, str_from(job->input.path));
    const char *destination = path_absolute(fix->arena, job->input.path);
    job->ported = project_port_add(fix->project, job->original,
                                   is_alone || !path_is_absolute(destination) ? NULL : destination,
                                   job->input.code, job->input.settings->analysis);
  }
  project_port_run(fix->project, show_progress, fix);
}

// The other files' ports count on this one's, so without it they must be made anew. Returns whether
// any job was left out.
static bool leave_out_undeliverable(Fix *fix) {
  bool any = false;
  for (size_t i = 0; i < fix->jobs.count; i++) {
    Job *job = &fix->jobs.items[i];
    const PortedFile *ported = job->ported;
    if (job->is_left_out)
      continue;
    if (ported->has_syntax_error && !job->was_warned_of)
      warn_of_syntax_error(fix, job);
    job->was_warned_of |= ported->has_syntax_error;
    if (ported->broken_by)
      job->refusal =
          str_format(fix->arena,
                     SAY(fix->language, "its port would not parse: %s", "迁移结果存在语法错误：%s"),
                     ported->broken_by);
    else if (ported->port.edit_count)
      job->refusal = delivery_prepare(fix->command, job);
    job->is_left_out = job->refusal || (ported->has_syntax_error && ported->goes_first);
    any |= job->is_left_out;
  }
  return any;
}

static void count(Fix *fix, const Job *job) {
  if (job->refusal) {
    command_fail(fix->command, job->input.path, left_as_it_is(fix, job->refusal));
  } else if (!job->is_left_out && job->ported->port.edit_count) {
    fix->fixed_count += job->ported->port.fixed_count;
    fix->changed_files++;
  }
}

static void report_what_is_left(Fix *fix, const Job *job) {
  bool stays = job->is_left_out || job->refusal;
  if (!stays && job->ported->is_settled)
    return;
  const Input *left = stays || !job->ported->port.edit_count ? &job->input : &job->result;
  Source *source = source_new(left->code);
  PortedFile file = {.path = workspace_path(fix->project->workspace, job->original),
                     .options = left->settings->analysis};
  Analysis *analysis = project_port_analyse(fix->project, &file, source);
  Arena arena = {0};
  report_file(&fix->report, left, analysis_copy_findings(analysis, &arena));
  arena_free(&arena);
  analysis_free(analysis);
  source_free(source);
}

static const char *describe_work(Fix *fix, Paths helper_modules) {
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
  for (size_t i = 0; i < helper_modules.count; i++) {
    buffer_puts(&out, SAY(fix->language, "\nWrote helpers to ", "\n辅助代码已写入 "));
    terminal_put_text(&out, str_from(helper_modules.items[i]));
  }
  return buffer_finish(&out, arena);
}

int fix_run(Command *command) {
  Paths originals = {0};
  Table linked = {0};
  Paths paths = command->out ? (Paths){0} : walk_inputs(command, &linked);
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
  Fix fix = {command, &command->arena, command->language,
             report_begin(command, command->diff ? stderr : stdout), &linked};
  for (size_t i = 0; i < paths.count; i++) {
    terminal_show_progress(SAY(fix.language, "Reading", "正在读取"),
                           (unsigned)(100 * i / paths.count));
    Job job = {.original = i < originals.count ? originals.items[i] : paths.items[i]};
    if (input_read(command, fix.arena, paths.items[i], job.original, &job.input))
      VEC_PUSH(fix.arena, fix.jobs, job);
  }
  for (port_jobs(&fix); leave_out_undeliverable(&fix); port_jobs(&fix))
    project_port_free(fix.project);
  Paths helper_modules = delivery_run(command, fix.jobs);
  for (size_t i = 0; i < fix.jobs.count; i++)
    count(&fix, &fix.jobs.items[i]);
  for (size_t i = 0; i < fix.jobs.count; i++)
    report_what_is_left(&fix, &fix.jobs.items[i]);
  const char *work = describe_work(&fix, helper_modules);
  project_port_free(fix.project);
  return report_end(&fix.report, work);
}
