// `torchport verify`.
#include "server/cli/verify.h"

#include "protocol/lines.h"
#include "server/cli/terminal.h"
#include "server/python_file.h"
#include "server/workspace.h"

#include <stdlib.h>
#include <uv.h>

enum {
  USUAL_SECONDS = 300,
  USUAL_VALUES = 20000,
  SECONDS_TO_WIND_UP = 120, // the frameworks' imports, and the port's last steps
  MOST_REMARKS = 4,
  LONGEST_LOG = 600,
};

#ifdef _WIN32
#define USUAL_PYTHON "python"
#else
#define USUAL_PYTHON "python3"
#endif

// `usual` is for a flag that was not given.
static double read_number(Command *command, const char *flag, const char *text, double usual) {
  char *end = NULL;
  double number = text ? strtod(text, &end) : usual;
  if (text && (*end || !(number > 0 && number < 1e9)))
    command_fail(command, flag,
                 str_format(&command->arena,
                            SAY(command->language, "'%s' is not a positive number", "“%s”不是正数"),
                            text));
  return number;
}

// A folder stands for the file in it that has the script's name.
static const char *find_script(Command *command, const char *path, const char *name) {
  FileKind kind;
  if (name && file_target_kind(path, &kind) == 0 && kind == FILE_FOLDER)
    path = path_join(&command->arena, path, name);
  if (command_fail_on(command, path, file_target_kind(path, &kind)))
    return NULL;
  if (kind == FILE_REGULAR && !path_is_notebook(path))
    return path_resolve(&command->arena, path);
  command_fail(command, path, SAY(command->language, "is not a Python script", "不是 Python 脚本"));
  return NULL;
}

static json_t *make_job(Command *command, const char *script, const char *against) {
  const Settings *settings = command_settings(command, script);
  json_t *arguments = json_array();
  for (size_t i = 1; i < command->operands.count; i++)
    json_array_append_new(arguments, json_string(command->operands.items[i]));
  double tolerance = read_number(command, "--tolerance", command->tolerance, 0);
  json_t *job = json_pack(
      "{ss ss? so ss ss ss ss so sI sf}", "script", script, "against", against, "arguments",
      arguments, "folder", path_resolve(&command->arena, "."), "target", settings->target, "title",
      catalog_target_title(settings->analysis.catalog), "language",
      SAY(command->language, "en", "zh"), "tolerance",
      command->tolerance && !command->failed ? json_real(tolerance) : json_null(), "most_values",
      (json_int_t)read_number(command, "--value-limit", command->value_limit, USUAL_VALUES),
      "seconds", read_number(command, "--time-limit", command->time_limit, USUAL_SECONDS));
  if (!command->failed &&
      (!job || json_array_size(json_object_get(job, "arguments")) + 1 != command->operands.count))
    command_fail(
        command, NULL,
        SAY(command->language, "paths and arguments must be UTF-8", "路径和参数须为 UTF-8 编码"));
  return job;
}

// For a run that left no result.
static json_t *describe_crash(Command *command, const char *scratch, int side, Ending ending) {
  Buffer log = {0};
  file_read(str_format(&command->arena, "%s/%s.log", scratch, verify_side_name(side)), &log);
  Str text = str_trim(buffer_str(&log));
  size_t start = text.length > LONGEST_LOG ? text.length - LONGEST_LOG : 0;
  Buffer message = {0};
  buffer_printf(&message,
                SAY(command->language, "The process ended with status %d and signal %d. %.*s",
                    "进程已退出，状态 %d，信号 %d。%.*s"),
                ending.status, ending.signal, STR_ARG(str_slice(text, start, text.length)));
  Buffer quoted = {0};
  wire_put_str(&quoted, str_trim(buffer_str(&message)));
  json_t *result =
      json_pack("{ss so}", "verdict", side == SIDE_TORCH ? "torch-failed" : "target-failed",
                "message", json_loads(quoted.data, JSON_DECODE_ANY | JSON_ALLOW_NUL, NULL));
  buffer_free(&quoted);
  buffer_free(&message);
  buffer_free(&log);
  return result;
}

static json_t *read_result(Command *command, const char *scratch, const Ending *endings) {
  json_t *result = NULL;
  for (int side = 0; side < SIDE_COUNT && !result; side++)
    result =
        json_load_file(str_format(&command->arena, "%s/%s.json", scratch, verify_side_name(side)),
                       JSON_ALLOW_NUL, NULL);
  if (!result)
    return describe_crash(command, scratch, SIDE_PORT, endings[SIDE_PORT]);
  if (str_is(wire_str(json_object_get(result, "verdict")), "torch-failed") &&
      !json_object_get(result, "path") &&
      (endings[SIDE_TORCH].status || endings[SIDE_TORCH].signal)) {
    json_decref(result);
    return describe_crash(command, scratch, SIDE_TORCH, endings[SIDE_TORCH]);
  }
  return result;
}

// Adds what the mapping table says of the uses on the lines that the result names under `prefix`.
static void add_remarks(Command *command, json_t *result, const char *prefix) {
  Arena *arena = &command->arena;
  const char *key = str_format(arena, "%spath", prefix);
  const char *path = json_string_value(json_object_get(result, key));
  PythonFile file;
  if (!path || python_file_read(arena, path, command->language, &file))
    return;
  Workspace *workspace = workspace_new(NULL, NULL);
  AnalysisOptions options = command_settings(command, path)->analysis;
  options.project = workspace_project(workspace);
  options.path = workspace_path(workspace, path);
  Source *source = source_new(file.text);
  Analysis *analysis = analysis_run(source, &options);
  Lines lines = {0};
  lines_index(&lines, file.text);
  size_t first =
      (size_t)json_integer_value(json_object_get(result, str_format(arena, "%sline", prefix)));
  size_t last =
      (size_t)json_integer_value(json_object_get(result, str_format(arena, "%send_line", prefix)));
  json_t *remarks = json_object_get(result, "remarks");
  for (size_t i = 0;
       i < analysis_finding_count(analysis) && json_array_size(remarks) < MOST_REMARKS; i++) {
    const Finding *finding = analysis_finding(analysis, i);
    size_t line = lines_line_at(&lines, finding->start) + 1;
    if (first <= line && line <= last)
      json_array_append_new(
          remarks, json_pack("{ss? ss}", "api", finding->api, "message", finding->message));
  }
  json_object_set_new(result, key, json_string(path_from_here(arena, path)));
  lines_free(&lines);
  analysis_free(analysis);
  source_free(source);
  workspace_free(workspace);
}

static void print_text(json_t *result) {
  Buffer out = {0};
  Str verdict = wire_str(json_object_get(result, "verdict"));
  if (json_is_string(json_object_get(result, "path"))) {
    terminal_put_text(&out, wire_str(json_object_get(result, "path")));
    buffer_printf(&out, ":%d: ", (int)json_integer_value(json_object_get(result, "line")));
  }
  terminal_put_coloured(&out,
                        !terminal_wants_colour(stdout) ? NULL
                        : str_is(verdict, "aligned")   ? COLOUR_GREEN
                                                       : COLOUR_RED,
                        verdict);
  buffer_puts(&out, ": ");
  terminal_put_text(&out, wire_str(json_object_get(result, "message")));
  json_t *remarks = json_object_get(result, "remarks");
  for (size_t i = 0; i < json_array_size(remarks); i++) {
    buffer_puts(&out, "\n  ");
    terminal_put_text(&out, wire_str(json_object_get(json_array_get(remarks, i), "message")));
  }
  buffer_puts(&out, "\n");
  terminal_print(stdout, &out);
}

static int report(Command *command, json_t *result) {
  Str verdict = wire_str(json_object_get(result, "verdict"));
  json_t *empty = json_pack("{sn sn s[]}", "path", "line", "remarks");
  json_object_update_missing(result, empty);
  json_decref(empty);
  add_remarks(command, result, "built_");
  add_remarks(command, result, "");
  const char *port = json_string_value(json_object_get(result, "port_path"));
  if (port)
    json_object_set_new(result, "port_path", json_string(path_from_here(&command->arena, port)));
  if (!verdict.data)
    command_fail(command, NULL, json_string_value(json_object_get(result, "message")));
  if (command->format == FORMAT_JSON) {
    json_dumpf(result, stdout, 0);
    fputs("\n", stdout);
  } else if (verdict.data) {
    print_text(result);
  }
  return str_is(verdict, "aligned")        ? STATUS_CLEAN
         : str_is(verdict, "torch-failed") ? STATUS_FAILED
                                           : STATUS_FINDINGS;
}

// The recorder's first act is to leave a mark, so an old Python or another program leaves none.
static const char *why_unusable(Command *command, const char *scratch, int side, Ending ending) {
  if (ending.start_error)
    return file_error_text(ending.start_error, command->language);
  const char *mark = str_format(&command->arena, "%s/%s.started", scratch, verify_side_name(side));
  return ending.signal || file_kind(mark) == FILE_REGULAR
             ? NULL
             : SAY(command->language, "is too old, or is no Python", "版本过旧，或不是 Python");
}

static int run_job(Command *command, json_t *job, const char *scratch) {
  const Paths *given = &command->pythons;
  const char *first = given->count ? given->items[0] : USUAL_PYTHON;
  const char *pythons[SIDE_COUNT] = {first, given->count > 1 ? given->items[1] : first};
  const char *path = path_join(&command->arena, scratch, "job.json");
  if (command_fail_on(command, path, json_dump_file(job, path, 0) ? UV_EIO : 0))
    return STATUS_FAILED;
  Ending endings[SIDE_COUNT] = {0};
  double seconds = json_real_value(json_object_get(job, "seconds")) + SECONDS_TO_WIND_UP;
  if (verify_run_sides(command, pythons, scratch, seconds, endings))
    command_fail(command, NULL, SAY(command->language, "cancelled", "已取消"));
  for (int side = 0; side < SIDE_COUNT && !command->failed; side++) {
    const char *cause = why_unusable(command, scratch, side, endings[side]);
    if (cause)
      command_fail(
          command, pythons[side],
          str_format(
              &command->arena,
              SAY(command->language,
                  "%s. Install Python 3.10 or later with torch and %s, or name it with --python",
                  "%s。请安装 Python 3.10 及以上版本以及 PyTorch 和 %s，或用 --python 指定解释器"),
              cause, json_string_value(json_object_get(job, "title"))));
  }
  if (command->failed)
    return STATUS_FAILED;
  json_t *result = read_result(command, scratch, endings);
  int status = report(command, result);
  json_decref(result);
  return status;
}

int verify_run(Command *command) {
  const char *script = find_script(command, command->operands.items[0], NULL);
  const char *against =
      script && command->against ? find_script(command, command->against, path_name(script)) : NULL;
  json_t *job = script && !command->failed ? make_job(command, script, against) : NULL;
  const char *scratch = job && !command->failed ? verify_make_scratch(command) : NULL;
  const char *project =
      scratch && !command->failed ? verify_write_ports(command, script, scratch) : NULL;
  int status = STATUS_FAILED;
  if (project) {
    json_object_set_new(job, "project", json_string(project));
    json_object_set_new(job, "scratch", json_string(scratch));
    status = run_job(command, job, scratch);
  }
  if (scratch)
    verify_remove_tree(scratch);
  json_decref(job);
  return status;
}
