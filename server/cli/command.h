// One run of the command line: what was asked for, and whether it could be done.
#ifndef SERVER_CLI_COMMAND_H
#define SERVER_CLI_COMMAND_H

#include "analysis/analysis.h"
#include "server/files.h"

enum { STATUS_CLEAN, STATUS_FINDINGS, STATUS_FAILED };

typedef enum { COMMAND_NONE, COMMAND_CHECK, COMMAND_FIX, COMMAND_EXPLAIN, COMMAND_SERVER } Verb;
typedef enum { FORMAT_TEXT, FORMAT_JSON, FORMAT_MARKDOWN } Format;

typedef struct {
  Arena arena;
  Verb verb;
  Paths operands;
  const char *target;
  AnalysisOptions analysis;
  Format format;
  const char *out;
  bool diff, safe_only, help, version;
  bool failed;
} Command;

// Prints one line on stderr, and makes the exit status 2. `subject`, such as a path, may be NULL.
void command_fail(Command *command, const char *subject, const char *cause);
// The same for a libuv error code. Returns whether there was one.
bool command_fail_on(Command *command, const char *path, int error);
void command_refuse_value(Command *command, const char *flag, const char *value,
                          const char *choices);
// The same line, without failing.
void command_warn(const char *subject, const char *cause);

// False, after command_fail(), for arguments that make no sense.
bool command_parse(Command *command, int count, char **arguments);
const char *command_help(Verb verb, Language language);

// Each returns its exit status, which `failed` overrides.
int check_run(Command *command);
int fix_run(Command *command);
int explain_run(Command *command);

#endif
