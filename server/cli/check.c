// `torchport check`.
#include "server/cli/report.h"
#include "server/cli/terminal.h"
#include "server/cli/walk.h"
#include "server/workspace.h"

int check_run(Command *command) {
  Report report = report_begin(command, stdout);
  Paths paths = walk_inputs(command);
  Workspace *workspace = workspace_new(NULL, NULL);
  for (size_t i = 0; i < command->operands.count; i++)
    workspace_add_folder(workspace, command->operands.items[i]);
  for (size_t i = 0; i < paths.count; i++) {
    terminal_show_progress(SAY(command->language, "Checking", "正在检查"),
                           (unsigned)(100 * i / paths.count));
    Arena arena = {0};
    Input input;
    if (input_read(command, &arena, paths.items[i], paths.items[i], &input)) {
      Source *source = source_new(input.code);
      AnalysisOptions options = input.settings->analysis;
      options.project = workspace_project(workspace);
      options.path = workspace_path(workspace, input.path);
      Analysis *analysis = analysis_run(source, &options);
      report_file(&report, &input, analysis);
      analysis_free(analysis);
      source_free(source);
    }
    arena_free(&arena);
  }
  workspace_free(workspace);
  return report_end(&report, NULL);
}
