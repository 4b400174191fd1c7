// Each turn reads all that has arrived, handles it in order, and only then pushes diagnostics. A
// burst of changes thus costs one analysis, and a single change waits for no timer. Work on the
// whole workspace is done a step at a time between turns.
#include "server/lsp/loop.h"

#include "server/lsp/server.h"

#include <signal.h>
#include <stdlib.h>
#include <uv.h>

enum { INPUT = 0, OUTPUT = 1, QUIET_MILLISECONDS = 200 };
enum { MOST_UNREAD_BYTES = 1024 * 1024, PARTING_MILLISECONDS = 5000 };

// libuv cannot poll a file, and would leave a terminal non-blocking, so those two are used
// directly.
typedef struct {
  bool is_stream;
  uv_pipe_t pipe;
} Channel;

typedef struct {
  uv_loop_t events;
  Channel input, output;
  uv_timer_t pause; // runs until the user has been quiet for a while
  uv_async_t wake;
  bool input_ended, output_broken;
  Framer framer;
  Server server;
  char chunk[64 * 1024];
} Loop;

typedef struct {
  uv_write_t request;
  Buffer bytes;
} Write;

static void open_channel(Loop *loop, Channel *channel, uv_file file) {
  uv_handle_type type = uv_guess_handle(file);
  if (type != UV_NAMED_PIPE && type != UV_TCP)
    return;
  uv_pipe_init(&loop->events, &channel->pipe, 0);
  channel->pipe.data = loop;
  channel->is_stream = uv_pipe_open(&channel->pipe, file) == 0;
}

static void on_written(uv_write_t *request, int status) {
  Write *write = (Write *)request;
  Loop *loop = request->data;
  loop->output_broken |= status < 0;
  buffer_free(&write->bytes);
  free(write);
}

static void write_to_file(Loop *loop, Str bytes) {
  while (bytes.length && !loop->output_broken) {
    uv_fs_t request;
    uv_buf_t rest = uv_buf_init((char *)bytes.data, (unsigned)bytes.length);
    int count = uv_fs_write(NULL, &request, OUTPUT, &rest, 1, -1, NULL);
    uv_fs_req_cleanup(&request);
    loop->output_broken = count < 0;
    if (count > 0)
      bytes = str_slice(bytes, (size_t)count, bytes.length);
  }
}

static void flush(Loop *loop) {
  Buffer *output = &loop->server.output;
  if (!output->length)
    return;
  if (!loop->output.is_stream) {
    write_to_file(loop, buffer_str(output));
    buffer_free(output);
    return;
  }
  Write *write = memory_new(sizeof *write);
  write->request.data = loop;
  write->bytes = *output;
  *output = (Buffer){0};
  uv_buf_t bytes = uv_buf_init(write->bytes.data, (unsigned)write->bytes.length);
  int error = uv_write(&write->request, (uv_stream_t *)&loop->output.pipe, &bytes, 1, on_written);
  if (error)
    on_written(&write->request, error);
}

static bool is_over(const Loop *loop) {
  return loop->input_ended || loop->output_broken || loop->server.exited;
}

static size_t unread_bytes(const Loop *loop) {
  return loop->output.is_stream
             ? uv_stream_get_write_queue_size((const uv_stream_t *)&loop->output.pipe)
             : 0;
}

// A client that has stopped reading gets its answers, and later the newest diagnostics alone.
static bool is_backed_up(const Loop *loop) {
  return unread_bytes(loop) > MOST_UNREAD_BYTES;
}

static void take_turn(Loop *loop) {
  RpcMessages messages = {0};
  rpc_receive(&loop->framer, &messages);
  for (size_t i = 0; i < messages.count; i++) {
    if (!loop->server.exited)
      server_handle(&loop->server, &messages.items[i]);
    flush(loop);
    json_decref(messages.items[i].root);
  }
  free(messages.items);
  if (!is_backed_up(loop))
    diagnostics_push(&loop->server);
  flush(loop);
}

static void take_input(Loop *loop, ssize_t count) {
  if (count < 0)
    loop->input_ended = true;
  else
    framer_feed(&loop->framer, (Str){loop->chunk, (size_t)count});
}

static void lend_chunk(uv_handle_t *handle, size_t suggested, uv_buf_t *space) {
  Loop *loop = handle->data;
  (void)suggested;
  *space = uv_buf_init(loop->chunk, sizeof loop->chunk);
}

static void on_read(uv_stream_t *stream, ssize_t count, const uv_buf_t *space) {
  (void)space;
  take_input(stream->data, count);
}

static void end_pause(uv_timer_t *timer) {
  uv_stop(timer->loop);
}

static bool may_step(const Loop *loop) {
  Work work = is_over(loop) || is_backed_up(loop) ? WORK_NONE : server_work(&loop->server);
  return work == WORK_NOW ||
         (work == WORK_WHEN_QUIET && !uv_is_active((const uv_handle_t *)&loop->pause));
}

static void serve_stream(Loop *loop) {
  uv_stream_t *input = (uv_stream_t *)&loop->input.pipe;
  loop->input_ended = uv_read_start(input, lend_chunk, on_read) != 0;
  while (!is_over(loop)) {
    uv_run(&loop->events, may_step(loop) ? UV_RUN_NOWAIT : UV_RUN_ONCE);
    take_turn(loop);
    if (loop->server.is_busy) {
      uv_update_time(&loop->events);
      uv_timer_start(&loop->pause, end_pause, QUIET_MILLISECONDS, 0);
    }
    loop->server.is_busy = false;
    if (may_step(loop))
      server_step(&loop->server);
    flush(loop);
  }
  uv_timer_stop(&loop->pause);
  uv_read_stop(input);
}

static void serve_file(Loop *loop) {
  while (!is_over(loop)) {
    uv_fs_t request;
    uv_buf_t space = uv_buf_init(loop->chunk, sizeof loop->chunk);
    int count = uv_fs_read(NULL, &request, INPUT, &space, 1, -1, NULL);
    uv_fs_req_cleanup(&request);
    take_input(loop, count ? count : UV_EOF);
    take_turn(loop);
    loop->server.is_busy = false;
    while (!is_over(loop) && server_work(&loop->server) != WORK_NONE)
      server_step(&loop->server);
    flush(loop);
    uv_run(&loop->events, UV_RUN_DEFAULT);
  }
}

static void wake(void *handle) {
  uv_async_send(handle);
}

// Gives up on a client that takes nothing for a while.
static void finish_writes(Loop *loop) {
  for (size_t unread = SIZE_MAX; unread_bytes(loop);) {
    uv_update_time(&loop->events);
    if (unread_bytes(loop) < unread)
      uv_timer_start(&loop->pause, end_pause, PARTING_MILLISECONDS, 0);
    else if (!uv_is_active((const uv_handle_t *)&loop->pause))
      return;
    unread = unread_bytes(loop);
    uv_run(&loop->events, UV_RUN_ONCE);
  }
}

static void close_handle(uv_handle_t *handle, void *unused) {
  (void)unused;
  uv_close(handle, NULL);
}

int loop_serve(Language language) {
#ifdef SIGPIPE
  signal(SIGPIPE, SIG_IGN);
#endif
  Loop *loop = memory_new(sizeof *loop);
  loop->server.default_language = language;
  if (uv_loop_init(&loop->events) != 0) {
    free(loop);
    return EXIT_FAILURE;
  }
  uv_timer_init(&loop->events, &loop->pause);
  uv_async_init(&loop->events, &loop->wake, NULL);
  uv_unref((uv_handle_t *)&loop->wake);
  loop->server.wake = wake;
  loop->server.wake_context = &loop->wake;
  open_channel(loop, &loop->input, INPUT);
  open_channel(loop, &loop->output, OUTPUT);
  if (loop->input.is_stream)
    serve_stream(loop);
  else
    serve_file(loop);

  finish_writes(loop);
  int status = loop->server.phase == PHASE_SHUT_DOWN ? EXIT_SUCCESS : EXIT_FAILURE;
  server_free(&loop->server);
  uv_walk(&loop->events, close_handle, NULL);
  uv_run(&loop->events, UV_RUN_DEFAULT);
  uv_loop_close(&loop->events);
  framer_free(&loop->framer);
  free(loop);
  return status;
}
