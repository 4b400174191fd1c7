#include "server/cli/patch.h"

#include "server/cli/terminal.h"
#include "server/diff.h"

// On a terminal the patch is for reading, not for applying.
static void put_for_terminal(Buffer *out, Str patch) {
  bool colour = terminal_wants_colour(stdout);
  for (size_t at = 0, number = 0; at < patch.length; number++) {
    const char *end = memchr(patch.data + at, '\n', patch.length - at);
    Str line = str_slice(patch, at, end ? (size_t)(end - patch.data) : patch.length);
    at += line.length + 1;
    line.length -= str_ends_with(line, "\r");
    const char *code = number < 2            ? COLOUR_BOLD
                       : line.data[0] == '@' ? COLOUR_CYAN
                       : line.data[0] == '-' ? COLOUR_RED
                       : line.data[0] == '+' ? COLOUR_GREEN
                                             : NULL;
    terminal_put_coloured(out, colour ? code : NULL, line);
    buffer_puts(out, "\n");
  }
}

void patch_print(const char *path, bool is_new, Str hunks) {
  Buffer patch = {0};
  diff_put_header(&patch, path, is_new);
  buffer_add(&patch, hunks);
  if (terminal_is_attached(stdout)) {
    Buffer shown = {0};
    put_for_terminal(&shown, buffer_str(&patch));
    buffer_free(&patch);
    patch = shown;
  }
  terminal_print(stdout, &patch);
}
