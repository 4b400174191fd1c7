#include "server/cli/command.h"
#include "server/lsp/loop.h"

#include <errno.h>
#include <signal.h>
#include <stdio.h>
#ifdef __GLIBC__
#include <malloc.h>
#endif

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
#ifdef __GLIBC__
  // Each analysis frees a few megabytes and the next asks for them, which would fault them in anew.
  enum { KEPT_BYTES = 16 * 1024 * 1024, GROWTH_BYTES = 1024 * 1024 };
  mallopt(M_TRIM_THRESHOLD, KEPT_BYTES);
  mallopt(M_MMAP_THRESHOLD, KEPT_BYTES);
  mallopt(M_TOP_PAD, GROWTH_BYTES);
#endif
  source_initialize();
  Command command = {0};
  int status = command_parse(&command, count - 1, arguments + 1) ? run(&command) : STATUS_FAILED;
  if ((fflush(stdout) != 0 || ferror(stdout)) && errno != EPIPE)
    command_fail(&command, SAY(command.language, "standard output", "标准输出"), strerror(errno));
  if (command.configuration)
    configuration_free(command.configuration);
  arena_free(&command.arena);
  return command.failed ? STATUS_FAILED : status;
}
