// The two Python processes of `torchport verify`. The original's writes to the port's.
#include "server/cli/verify.h"

#include "server/cli/terminal.h"

#include <signal.h>
#include <uv.h>

enum { PRIVATE_FILE_MODE = 0600, STREAMS = 4, PROGRESS_MILLISECONDS = 500 };

typedef struct {
  uv_process_t process;
  uv_pipe_t lifeline; // its standard input, whose end tells it that we are gone
  bool has_started, is_running;
  Ending *ending;
} Side;

typedef struct {
  uv_loop_t loop;
  Side sides[SIDE_COUNT];
  Command *command;
  const char *progress_path;
  json_int_t shown_count;
  uv_timer_t timer, progress_timer;
  uv_signal_t signals[3];
  int cancelled_by;
} Runner;

// Each side leads a process group, which holds whatever its script has started.
static void kill_sides(Runner *runner) {
  for (int i = 0; i < SIDE_COUNT; i++) {
    Side *side = &runner->sides[i];
    if (side->has_started && uv_kill(-side->process.pid, SIGKILL) != 0 && side->is_running)
      uv_process_kill(&side->process, SIGKILL);
  }
}

static void on_end(uv_process_t *process, int64_t status, int signal) {
  Runner *runner = process->loop->data;
  Side *side = (Side *)process;
  *side->ending = (Ending){0, (int)status, signal};
  side->is_running = false;
  if (side == &runner->sides[SIDE_PORT])
    kill_sides(runner);
}

static void on_timeout(uv_timer_t *timer) {
  kill_sides(timer->loop->data);
}

// The port's run keeps its count in a file, which may be half written.
static void on_progress(uv_timer_t *timer) {
  Runner *runner = timer->loop->data;
  json_t *progress = json_load_file(runner->progress_path, 0, NULL);
  json_int_t count = json_integer_value(json_object_get(progress, "compared"));
  if (count > runner->shown_count) {
    runner->shown_count = count;
    Buffer line = {0};
    buffer_printf(&line,
                  SAY(runner->command->language, "Values compared: %lld", "已比较 %lld 个值"),
                  (long long)count);
    if (runner->command->progress)
      fprintf(stderr, "%s\n", line.data);
    else
      terminal_show_progress(line.data,
                             (unsigned)json_integer_value(json_object_get(progress, "percent")));
    buffer_free(&line);
  }
  json_decref(progress);
}

static void on_signal(uv_signal_t *handle, int signal) {
  Runner *runner = handle->loop->data;
  runner->cancelled_by = signal;
  kill_sides(runner);
}

static void close_file(uv_file file) {
  uv_fs_t request;
  uv_fs_close(NULL, &request, file, NULL);
  uv_fs_req_cleanup(&request);
}

static void start_side(Runner *runner, Arena *arena, int number, const char *python,
                       const char *scratch, uv_file pipe) {
  Side *side = &runner->sides[number];
  const char *name = verify_side_name(number);
  uv_fs_t request;
  uv_file log = uv_fs_open(NULL, &request, str_format(arena, "%s/%s.log", scratch, name),
                           UV_FS_O_WRONLY | UV_FS_O_CREAT, PRIVATE_FILE_MODE, NULL);
  uv_fs_req_cleanup(&request);
  uv_pipe_init(&runner->loop, &side->lifeline, 0);
  uv_stdio_container_t streams[STREAMS] = {
      {UV_CREATE_PIPE | UV_READABLE_PIPE, .data.stream = (uv_stream_t *)&side->lifeline},
      {UV_IGNORE},
      {log < 0 ? UV_IGNORE : UV_INHERIT_FD, .data.fd = log},
      {UV_INHERIT_FD, .data.fd = pipe},
  };
  // The recorder's folder takes the place that the script's will have.
  const char *arguments[] = {
      python,
      "-B",
      "-c",
      "import sys; sys.path[0] = sys.argv.pop(); import torchport_recorder.__main__",
      path_join(arena, scratch, "job.json"),
      name,
      path_join(arena, scratch, "program"),
      NULL};
  uv_process_options_t options = {on_end,
                                  python,
                                  (char **)arguments,
                                  .flags = UV_PROCESS_DETACHED,
                                  .stdio_count = STREAMS,
                                  .stdio = streams};
  side->ending->start_error = uv_spawn(&runner->loop, &side->process, &options);
  side->has_started = side->is_running = !side->ending->start_error;
  if (log >= 0)
    close_file(log);
  close_file(pipe);
}

static void close_handle(uv_handle_t *handle, void *unused) {
  (void)unused;
  uv_close(handle, NULL);
}

int verify_run_sides(Command *command, const char *const *pythons, const char *scratch,
                     double seconds, Ending *endings) {
  static const int signals[] = {SIGINT, SIGTERM, SIGHUP};
  Runner runner = {.command = command,
                   .progress_path = path_join(&command->arena, scratch, "progress.json")};
  uv_file pipe[2];
  if (command_fail_on(command, NULL, uv_pipe(pipe, 0, 0)) ||
      command_fail_on(command, NULL, uv_loop_init(&runner.loop)))
    return 0;
  runner.loop.data = &runner;
  for (size_t i = 0; i < COUNT_OF(signals); i++) {
    uv_signal_init(&runner.loop, &runner.signals[i]);
    uv_signal_start(&runner.signals[i], on_signal, signals[i]);
  }
  uv_timer_init(&runner.loop, &runner.timer);
  uv_timer_start(&runner.timer, on_timeout, (uint64_t)(seconds * 1000), 0);
  uv_timer_init(&runner.loop, &runner.progress_timer);
  uv_timer_start(&runner.progress_timer, on_progress, 0, PROGRESS_MILLISECONDS);
  for (int i = 0; i < SIDE_COUNT; i++) {
    runner.sides[i].ending = &endings[i];
    start_side(&runner, &command->arena, i, pythons[i], scratch, pipe[i == SIDE_TORCH]);
  }
  if (endings[SIDE_TORCH].start_error || endings[SIDE_PORT].start_error)
    kill_sides(&runner);
  while (runner.sides[SIDE_TORCH].is_running || runner.sides[SIDE_PORT].is_running)
    uv_run(&runner.loop, UV_RUN_ONCE);
  uv_walk(&runner.loop, close_handle, NULL);
  uv_run(&runner.loop, UV_RUN_DEFAULT);
  uv_loop_close(&runner.loop);
  terminal_print(stderr, &(Buffer){0}); // takes the progress off the screen
  return runner.cancelled_by;
}
