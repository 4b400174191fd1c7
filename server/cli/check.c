// `torchport check`.
#include "server/cli/report.h"
#include "server/cli/walk.h"
#include "server/python_file.h"

int check_run(Command *command) {
  Report report = report_begin(command, stdout);
  Paths paths = walk_python_files(command);
  for (size_t i = 0; i < paths.count; i++) {
    Arena arena = {0};
    PythonFile file;
    const char *cause = python_file_read(&arena, paths.items[i], report.language, &file);
    if (cause) {
      command_fail(command, paths.items[i], cause);
    } else {
      Source *source = source_new(file.text);
      Analysis *analysis = analysis_run(source, &command->analysis);
      report_file(&report, paths.items[i], file.text, analysis);
      analysis_free(analysis);
      source_free(source);
    }
    arena_free(&arena);
  }
  return report_end(&report, NULL);
}
