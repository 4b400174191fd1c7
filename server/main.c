#include "server/cli/command.h"
#include "server/lsp/loop.h"

#include <errno.h>
#include <signal.h>
#include <stdio.h>

static int run(Command *command) {
  Language language = command->language;
  if (command->help || command->version) {
    fputs(command->help ? command_help(command->verb, language)
                        : "torchport " TORCHPORT_VERSION "\n",
          stdout);
    return STATUS_CLEAN;
  }
  if (command->verb != COMMAND_SERVER)
    command_configure(command);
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
  case COMMAND_VERIFY:
    return verify_run(command);
  default:
    return loop_serve(language);
  }
}

int main(int count, char **arguments) {
  Command command = {0};
  int status = command_parse(&command, count - 1, arguments + 1) ? run(&command) : STATUS_FAILED;
  if ((fflush(stdout) != 0 || ferror(stdout)) && errno != EPIPE)
    command_fail(&command, SAY(command.language, "standard output", "标准输出"), strerror(errno));
  if (command.configuration)
    configuration_free(command.configuration);
  arena_free(&command.arena);
  return command.failed ? STATUS_FAILED : status;
}
