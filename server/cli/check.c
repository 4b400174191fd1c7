// `torchport check`. This thread reads the files and prints their findings in order, and a crew
// analyses them in between.
#include "server/cli/report.h"
#include "server/cli/terminal.h"
#include "server/cli/walk.h"
#include "server/crew.h"
#include "server/workspace.h"

#include <stdlib.h>

// Enough that no thread runs dry while one long file holds up the report.
enum { FILES_AHEAD = 128 };

typedef struct {
  Task task;
  Arena arena;
  Input input;
  AnalysisOptions options;
  bool is_read;
  FindingList findings;
} Check;

static void analyse(Task *task, Worker *worker) {
  Check *check = (Check *)task;
  Source *source = source_new(check->input.code);
  Analysis *analysis = worker_analyse(worker, source, check->options);
  check->findings = analysis_copy_findings(analysis, &check->arena);
  analysis_free(analysis);
  source_free(source);
}

static void begin(Command *command, Workspace *workspace, Crew *crew, const char *path,
                  Check *check) {
  *check = (Check){{analyse}};
  check->is_read = input_read(command, &check->arena, path, path, &check->input);
  if (!check->is_read)
    return;
  check->options = check->input.settings->analysis;
  check->options.path = workspace_path(workspace, path);
  crew_add(crew, &check->task);
}

static void finish(Report *report, Crew *crew, Check *check) {
  if (check->is_read) {
    crew_wait(crew, &check->task);
    report_file(report, &check->input, check->findings);
  }
  arena_free(&check->arena);
}

int check_run(Command *command) {
  Report report = report_begin(command, stdout);
  Paths paths = walk_inputs(command, &(Table){0});
  Workspace *workspace = workspace_new(NULL, NULL);
  for (size_t i = 0; i < command->operands.count; i++)
    workspace_add_folder(workspace, command->operands.items[i]);
  project_keep_parses(workspace_project(workspace));
  Crew *crew = crew_new(workspace_project(workspace));
  Check *checks = memory_new(FILES_AHEAD * sizeof *checks);
  const char *activity = SAY(command->language, "Checking", "正在检查");
  terminal_show_progress(activity, 0);
  for (size_t i = 0, begun = 0; i < paths.count; i++) {
    for (; begun < paths.count && begun < i + FILES_AHEAD; begun++)
      begin(command, workspace, crew, paths.items[begun], &checks[begun % FILES_AHEAD]);
    finish(&report, crew, &checks[i % FILES_AHEAD]);
    terminal_show_progress(activity, (unsigned)(100 * (i + 1) / paths.count));
  }
  free(checks);
  crew_free(crew);
  workspace_free(workspace);
  return report_end(&report, NULL);
}
