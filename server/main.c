#include "server/cli/command.h"
#include "server/lsp/loop.h"

#include <errno.h>
#include <signal.h>
#include <stdio.h>

static int run(Command *command) {
  Language language = command->analysis.language;
  if (command->help || command->version) {
    fputs(command->help ? command_help(command->verb, language)
                        : "torchport " TORCHPORT_VERSION "\n",
          stdout);
    return STATUS_CLEAN;
  }
  command->analysis.catalog = catalog_open(command->target);
  if (!command->analysis.catalog) {
    command_refuse_value(command, "--target", command->target, catalog_target_names());
    return STATUS_FAILED;
  }
  switch (command->verb) {
  case COMMAND_CHECK:
    return check_run(command);
  case COMMAND_FIX:
#ifdef SIGPIPE
    // `torchport fix | head` must not stop halfway through a project.
    if (!command->diff)
      signal(SIGPIPE, SIG_IGN);
#endif
    return fix_run(command);
  case COMMAND_EXPLAIN:
    return explain_run(command);
  default:
    return loop_serve(language);
  }
}

int main(int count, char **arguments) {
  Command command = {0};
  int status = command_parse(&command, count - 1, arguments + 1) ? run(&command) : STATUS_FAILED;
  if ((fflush(stdout) != 0 || ferror(stdout)) && errno != EPIPE)
    command_fail(&command, SAY(command.analysis.language, "standard output", "标准输出"),
                 strerror(errno));
  if (command.analysis.catalog)
    catalog_close(command.analysis.catalog);
  arena_free(&command.arena);
  return command.failed ? STATUS_FAILED : status;
}
