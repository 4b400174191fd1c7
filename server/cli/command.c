#include "server/cli/command.h"

#include "server/choices.h"
#include "server/cli/terminal.h"

void command_warn(const char *subject, const char *cause) {
  Buffer line = {0};
  buffer_puts(&line, "torchport: ");
  if (subject) {
    terminal_put_text(&line, str_from(subject));
    buffer_puts(&line, ": ");
  }
  terminal_put_text(&line, str_from(cause));
  buffer_puts(&line, "\n");
  terminal_print(stderr, &line);
}

void command_fail(Command *command, const char *subject, const char *cause) {
  command_warn(subject, cause);
  command->failed = true;
}

bool command_fail_on(Command *command, const char *path, int error) {
  if (error)
    command_fail(command, path, file_error_text(error, command->language));
  return error != 0;
}

static void refuse_value(Command *command, const char *flag, const char *value,
                         const char *choices) {
  const char *cause = str_format(
      &command->arena, SAY(command->language, "'%s' is not one of: %s", "“%s”无效，可选值：%s"),
      value, choices);
  command_fail(command, flag, cause);
}

static const char *const verb_names[] = {
    [COMMAND_NONE] = "",           [COMMAND_CHECK] = "check",   [COMMAND_FIX] = "fix",
    [COMMAND_EXPLAIN] = "explain", [COMMAND_VERIFY] = "verify", [COMMAND_SERVER] = "server",
};

typedef struct {
  const char *name;
  const char *verbs;  // the commands that take it; NULL for all
  const char *values; // its choices; "" for any value, NULL for a switch
} Flag;

static const Flag flags[] = {
    {"--help"},
    {"-h"},
    {"--version"},
    {"--lang", NULL, "en zh"},
    {"--target", "check fix explain verify", ""},
    {"--format", "check", "text json github sarif"},
    {"--statistics", "check"},
    {"--format", "explain", "text markdown json"},
    {"--format", "verify", "text json"},
    {"--against", "verify", ""},
    {"--python", "verify", ""},
    {"--tolerance", "verify", ""},
    {"--time-limit", "verify", ""},
    {"--value-limit", "verify", ""},
    {"--progress", "verify"},
    {"--style", "fix verify", "faithful native"},
    {"--out", "fix", ""},
    {"--diff", "fix"},
    {"--safe-only", "fix"},
    // Clients add these two by themselves. The server needs neither: it stops when its input ends.
    {"--stdio", "server"},
    {"--clientProcessId", "server", ""},
};

static const Flag *find_flag(Verb verb, Str name) {
  for (size_t i = 0; i < COUNT_OF(flags); i++)
    if (str_is(name, flags[i].name) &&
        (!flags[i].verbs || str_in_words(str_from(verb_names[verb]), flags[i].verbs)))
      return &flags[i];
  return NULL;
}

static void set_flag(Command *command, Str name, Str value) {
  if (str_in_words(name, "--help -h"))
    command->help = true;
  else if (str_is(name, "--version"))
    command->version = true;
  else if (str_is(name, "--target"))
    command->target = value.data;
  else if (str_is(name, "--format"))
    command->format = str_is(value, "json")       ? FORMAT_JSON
                      : str_is(value, "markdown") ? FORMAT_MARKDOWN
                      : str_is(value, "github")   ? FORMAT_GITHUB
                      : str_is(value, "sarif")    ? FORMAT_SARIF
                                                  : FORMAT_TEXT;
  else if (str_is(name, "--style"))
    command->style = value.data;
  else if (str_is(name, "--lang"))
    command->language_name = value.data;
  else if (str_is(name, "--statistics"))
    command->statistics = true;
  else if (str_is(name, "--out"))
    command->out = value.data;
  else if (str_is(name, "--against"))
    command->against = value.data;
  else if (str_is(name, "--python"))
    VEC_PUSH(&command->arena, command->pythons, value.data);
  else if (str_is(name, "--tolerance"))
    command->tolerance = value.data;
  else if (str_is(name, "--time-limit"))
    command->time_limit = value.data;
  else if (str_is(name, "--value-limit"))
    command->value_limit = value.data;
  else if (str_is(name, "--progress"))
    command->progress = true;
  else if (str_is(name, "--diff"))
    command->diff = true;
  else if (str_is(name, "--safe-only"))
    command->safe_only = true;
}

static bool refuse(Command *command, const char *subject, const char *cause) {
  const char *verb = verb_names[command->verb];
  command_fail(command, subject,
               str_format(&command->arena,
                          SAY(command->language, "%s; see 'torchport %s%s--help'",
                              "%s；参见“torchport %s%s--help”"),
                          cause, verb, *verb ? " " : ""));
  return false;
}

static const char *list_choices(Arena *arena, const char *words) {
  Buffer list = {0};
  for (; *words; words++)
    buffer_add(&list, *words == ' ' ? str_from(", ") : (Str){words, 1});
  return buffer_finish(&list, arena);
}

// Reads the flag at `*index`, and moves on to its value if that is the next argument.
static bool parse_flag(Command *command, int count, char **arguments, int *index) {
  Language language = command->language;
  const char *argument = arguments[*index];
  Str name = {argument, strcspn(argument, "=")};
  const char *value = argument[name.length] ? argument + name.length + 1 : NULL;
  const Flag *flag = find_flag(command->verb, name);
  if (!flag)
    return refuse(command, argument, SAY(language, "unknown flag", "未知选项"));
  if (value && !flag->values)
    return refuse(command, flag->name, SAY(language, "takes no value", "不接受取值"));
  if (flag->values && !value && *index + 1 < count &&
      !str_starts_with(str_from(arguments[*index + 1]), "--"))
    value = arguments[++*index];
  if (flag->values && (!value || !*value))
    return refuse(command, flag->name, SAY(language, "needs a value", "缺少取值"));
  if (flag->values && *flag->values && !str_in_words(str_from(value), flag->values)) {
    refuse_value(command, flag->name, value, list_choices(&command->arena, flag->values));
    return false;
  }
  set_flag(command, name, str_from(value));
  return true;
}

static bool parse_verb(Command *command, const char *name) {
  for (size_t verb = COMMAND_CHECK; verb < COUNT_OF(verb_names); verb++) {
    if (strcmp(name, verb_names[verb]) == 0) {
      command->verb = (Verb)verb;
      return true;
    }
  }
  return refuse(command, name, SAY(command->language, "unknown command", "未知命令"));
}

// Read ahead of the rest, so that a complaint about an earlier argument is in that language too.
static Language chosen_language(int count, char **arguments) {
  Language language = language_from_environment();
  for (int i = 0; i < count && strcmp(arguments[i], "--") != 0; i++) {
    if (str_starts_with(str_from(arguments[i]), "--lang="))
      language_from_name(str_from(arguments[i] + strlen("--lang=")), &language);
    else if (strcmp(arguments[i], "--lang") == 0 && i + 1 < count)
      language_from_name(str_from(arguments[i + 1]), &language);
  }
  return language;
}

static bool target_is_known(const char *name) {
  Catalog *catalog = catalog_open(name);
  bool is_known = catalog != NULL;
  catalog_close(catalog);
  return is_known;
}

static bool check_operands(Command *command) {
  Language language = command->language;
  size_t count = command->operands.count;
  if (command->verb == COMMAND_NONE)
    return refuse(command, NULL,
                  SAY(language, "name a command: check, fix, explain, verify or server",
                      "请指定命令：check、fix、explain、verify 或 server"));
  if (command->verb == COMMAND_EXPLAIN && count != 1)
    return refuse(
        command, NULL,
        SAY(language, "name one API, such as torch.split", "请指定一个 API，例如 torch.split"));
  if (command->pythons.count > 2)
    return refuse(command, "--python",
                  SAY(language, "is given at most twice: for torch, then for the target",
                      "最多指定两次：先是 PyTorch 的，再是目标框架的"));
  if (command->verb == COMMAND_SERVER && count)
    return refuse(command, command->operands.items[0],
                  SAY(language, "unexpected argument", "多余的参数"));
  if (command->diff && command->out)
    return refuse(command, NULL,
                  SAY(language, "--diff writes nothing, so it cannot go with --out",
                      "--diff 不写入文件，不能与 --out 同用"));
  if (command->statistics && command->format > FORMAT_JSON)
    return refuse(
        command, "--statistics",
        SAY(language, "goes only with --format text or json", "只能与 --format text 或 json 同用"));
  if (command->target && !target_is_known(command->target)) {
    refuse_value(command, "--target", command->target, catalog_target_names());
    return false;
  }
  if (command->verb == COMMAND_VERIFY && !count)
    return refuse(command, NULL, SAY(language, "name the script to run", "请指定要运行的脚本"));
  if (!count)
    VEC_PUSH(&command->arena, command->operands, ".");
  return true;
}

bool command_parse(Command *command, int count, char **arguments) {
  command->language = chosen_language(count, arguments);
  bool flags_ended = false;
  for (int i = 0; i < count; i++) {
    const char *argument = arguments[i];
    if (!flags_ended && strcmp(argument, "--") == 0) {
      flags_ended = true;
    } else if (!flags_ended && argument[0] == '-') {
      if (!parse_flag(command, count, arguments, &i))
        return false;
    } else if (command->verb == COMMAND_VERIFY && command->operands.count && !flags_ended) {
      return refuse(
          command, argument,
          SAY(command->language, "the script's arguments go after --", "脚本的参数须写在 -- 之后"));
    } else if (command->verb != COMMAND_NONE) {
      VEC_PUSH(&command->arena, command->operands, argument);
    } else if (!parse_verb(command, argument)) {
      return false;
    }
  }
  return command->help || command->version || check_operands(command);
}
