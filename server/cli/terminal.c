#include "server/cli/terminal.h"

#include "protocol/utf8.h"

#include <stdlib.h>
#include <uv.h>

enum { TAB_WIDTH = 4, BAR_WIDTH = 20, QUIET_MILLISECONDS = 500, REDRAW_MILLISECONDS = 100 };

#define ERASE_LINE "\r\033[K"

// There is one terminal, and every write to it must know whether a bar is in the way.
static struct {
  uint64_t due; // when it is next drawn, in milliseconds
  bool is_shown;
} progress;

bool terminal_is_attached(FILE *stream) {
  return uv_guess_handle(stream == stderr ? 2 : 1) == UV_TTY;
}

bool terminal_wants_colour(FILE *stream) {
  return terminal_is_attached(stream) && !str_from(getenv("NO_COLOR")).length &&
         !str_is(str_from(getenv("TERM")), "dumb");
}

// C0 and C1 controls, and the separators and marks that reorder a line.
static bool is_control(Str character) {
  const unsigned char *bytes = (const unsigned char *)character.data;
  if (character.length == 1)
    return bytes[0] < ' ' || bytes[0] == 0x7F;
  if (character.length == 2)
    return bytes[0] == 0xC2 && bytes[1] < 0xA0;
  return bytes[0] == 0xE2 && ((bytes[1] == 0x80 && bytes[2] >= 0xA8 && bytes[2] <= 0xAE) ||
                              (bytes[1] == 0x81 && bytes[2] >= 0xA6 && bytes[2] <= 0xA9));
}

void terminal_put_text(Buffer *out, Str text) {
  size_t written = 0;
  for (size_t at = 0; at < text.length;) {
    size_t length = utf8_character_length(text, at);
    if (length && !is_control(str_slice(text, at, at + length))) {
      at += length;
      continue;
    }
    buffer_add(out, str_slice(text, written, at));
    if (text.data[at] == '\t')
      buffer_repeat(out, ' ', TAB_WIDTH);
    else
      buffer_puts(out, UTF8_REPLACEMENT);
    at += length ? length : 1;
    written = at;
  }
  buffer_add(out, str_slice(text, written, text.length));
}

void terminal_put_coloured(Buffer *out, const char *colour, Str text) {
  if (colour)
    buffer_printf(out, "\033[%sm", colour);
  terminal_put_text(out, text);
  if (colour)
    buffer_puts(out, "\033[0m");
}

void terminal_show_progress(const char *activity, unsigned percent) {
  uint64_t now = uv_hrtime() / 1000000;
  progress.due = progress.due ? progress.due : now + QUIET_MILLISECONDS;
  if (now < progress.due)
    return;
  progress.due = now + REDRAW_MILLISECONDS;
  if (!terminal_is_attached(stderr) || str_is(str_from(getenv("TERM")), "dumb"))
    return;
  Buffer line = {0};
  size_t done = percent * BAR_WIDTH / 100;
  buffer_printf(&line, "%s [", activity);
  buffer_repeat(&line, '=', done);
  buffer_repeat(&line, ' ', BAR_WIDTH - done);
  buffer_printf(&line, "] %u%%", percent);
  terminal_print(stderr, &line);
  progress.is_shown = true;
}

void terminal_print(FILE *stream, Buffer *text) {
  if (progress.is_shown)
    fputs(ERASE_LINE, stderr);
  progress.is_shown = false;
  if (stream == stderr)
    fflush(stdout); // keeps the order when both go to one place
  fwrite(buffer_str(text).data, 1, text->length, stream);
  buffer_free(text);
}
