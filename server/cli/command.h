// One run of the command line: what was asked for, and whether it could be done.
#ifndef SERVER_CLI_COMMAND_H
#define SERVER_CLI_COMMAND_H

#include "server/settings.h"

enum { STATUS_CLEAN, STATUS_FINDINGS, STATUS_FAILED };

typedef enum {
  COMMAND_NONE,
  COMMAND_CHECK,
  COMMAND_FIX,
  COMMAND_EXPLAIN,
  COMMAND_VERIFY,
  COMMAND_SERVER
} Verb;
typedef enum { FORMAT_TEXT, FORMAT_JSON, FORMAT_MARKDOWN, FORMAT_GITHUB, FORMAT_SARIF } Format;

typedef struct {
  Arena arena;
  Verb verb;
  Paths operands;
  Language language;
  const char *target, *style, *language_name; // as flags gave them, or NULL
  Configuration *configuration;
  Format format;
  const char *out;
  const char *against, *tolerance, *time_limit, *value_limit;
  Paths pythons;
  bool diff, safe_only, statistics, progress, help, version;
  bool failed, has_faulty_settings;
} Command;

// Prints one line on stderr, and makes the exit status 2. `subject`, such as a path, may be NULL.
void command_fail(Command *command, const char *subject, const char *cause);
// The same for a libuv error code. Returns whether there was one.
bool command_fail_on(Command *command, const char *path, int error);
// The same line, without failing.
void command_warn(const char *subject, const char *cause);

// False, after command_fail(), for arguments that make no sense.
bool command_parse(Command *command, int count, char **arguments);
const char *command_help(Verb verb, Language language);

// Lays the flags over the settings, and takes the language from those of the first path.
void command_configure(Command *command);
// The settings of a file, or of the folder that holds a folder.
const Settings *command_settings(Command *command, const char *path);
bool command_excludes(Command *command, const char *path);

// Each returns its exit status, which `failed` overrides.
int check_run(Command *command);
int fix_run(Command *command);
int explain_run(Command *command);
int verify_run(Command *command);

#endif
