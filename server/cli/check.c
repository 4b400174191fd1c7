// `torchport check`.
#include "server/cli/report.h"
#include "server/cli/walk.h"
#include "server/python_file.h"
#include "server/workspace.h"

int check_run(Command *command) {
  Report report = report_begin(command, stdout);
  Paths paths = walk_python_files(command);
  Workspace *workspace = workspace_new(NULL, NULL);
  for (size_t i = 0; i < command->operands.count; i++)
    workspace_add_folder(workspace, command->operands.items[i]);
  AnalysisOptions options = command->analysis;
  options.project = workspace_project(workspace);
  for (size_t i = 0; i < paths.count; i++) {
    Arena arena = {0};
    PythonFile file;
    const char *cause = python_file_read(&arena, paths.items[i], report.language, &file);
    if (cause) {
      command_fail(command, paths.items[i], cause);
    } else {
      Source *source = source_new(file.text);
      options.path = workspace_path(workspace, paths.items[i]);
      Analysis *analysis = analysis_run(source, &options);
      report_file(&report, paths.items[i], file.text, analysis);
      analysis_free(analysis);
      source_free(source);
    }
    arena_free(&arena);
  }
  workspace_free(workspace);
  return report_end(&report, NULL);
}
