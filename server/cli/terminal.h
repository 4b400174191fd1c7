// Text for a terminal.
#ifndef SERVER_CLI_TERMINAL_H
#define SERVER_CLI_TERMINAL_H

#include "base/text.h"

#include <stdio.h>

#define COLOUR_BOLD "1"
#define COLOUR_DIM "2"
#define COLOUR_RED "31"
#define COLOUR_GREEN "32"
#define COLOUR_YELLOW "33"
#define COLOUR_CYAN "36"

// `stream` is stdout or stderr.
bool terminal_is_attached(FILE *stream);
bool terminal_wants_colour(FILE *stream);

// Appends a user's text, with tabs as spaces and whatever a terminal would act on made visible.
void terminal_put_text(Buffer *out, Str text);
// The same in one of the colours above, or in none for NULL.
void terminal_put_coloured(Buffer *out, const char *colour, Str text);

// Shows how far the work is on the last line of stderr, if that is a terminal and the first call
// was a while ago. Whatever is printed next takes its place.
void terminal_show_progress(const char *activity, unsigned percent);

// Writes the buffer and frees it.
void terminal_print(FILE *stream, Buffer *text);

#endif
