// Converts between byte offsets and lines and columns, both counted from 0.
#ifndef PROTOCOL_LINES_H
#define PROTOCOL_LINES_H

#include "base/text.h"

typedef enum { COLUMNS_UTF16, COLUMNS_UTF8, COLUMNS_CHARACTERS } ColumnUnit;

typedef struct {
  size_t line, column;
} Position;

// Zero it, set the first two fields, and call lines_index().
typedef struct {
  ColumnUnit unit;
  bool return_is_text; // in a text that has any "\n", only "\n" ends a line
  Str text;
  bool has_lone_return; // a "\r" with no "\n" after it
  Vec(size_t) starts;
} Lines;

// Borrows `text`, which is UTF-8. Call it again whenever the text changes.
void lines_index(Lines *lines, Str text);
void lines_free(Lines *lines);

size_t lines_line_at(const Lines *lines, size_t offset);
// Where a line starts. Past the last line, the end of the text.
size_t lines_start(const Lines *lines, size_t line);
// Where a line's content ends, before its line ending.
size_t lines_end(const Lines *lines, size_t line);

Position lines_position(const Lines *lines, size_t offset);
// Clamps to the end of the line or of the text, and never lands inside a character.
size_t lines_offset(const Lines *lines, Position position);

#endif
