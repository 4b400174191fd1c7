// The settings, as the command line sees them.
#include "server/cli/command.h"

static void complain(void *context, const char *path, const char *cause, bool is_doubt) {
  Command *command = context;
  command_warn(path ? path_from_here(&command->arena, path) : NULL, cause);
  command->failed |= !is_doubt;
  command->has_faulty_settings |= !is_doubt;
}

void command_configure(Command *command) {
  command->configuration = configuration_new(command->language, complain, command);
  json_t *flags = json_pack("{ss? ss? ss?}", "target", command->target, "style", command->style,
                            "language", command->language_name);
  configuration_override(command->configuration, flags, (Paths){&(const char *){"."}, 1}, "--");
  json_decref(flags);
  const char *first = command->verb == COMMAND_EXPLAIN ? "." : command->operands.items[0];
  FileKind kind;
  if (file_target_kind(first, &kind) == 0 && kind == FILE_FOLDER)
    first = path_join(&command->arena, first, SETTINGS_FILE_NAME);
  command->language = command_settings(command, first)->analysis.language;
}

const Settings *command_settings(Command *command, const char *path) {
  Arena arena = {0};
  path = path_absolute(&arena, path);
  const Settings *settings =
      configuration_for(command->configuration, path_is_absolute(path) ? path : NULL);
  arena_free(&arena);
  return settings;
}

bool command_excludes(Command *command, const char *path) {
  Arena arena = {0};
  bool is_excluded = settings_exclude(command_settings(command, path), path_absolute(&arena, path));
  arena_free(&arena);
  return is_excluded;
}
