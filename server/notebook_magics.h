// Finds what IPython reads in a cell and Python does not, and hides it from the engine.
#ifndef SERVER_NOTEBOOK_MAGICS_H
#define SERVER_NOTEBOOK_MAGICS_H

#include "base/text.h"

typedef struct {
  size_t start, end; // what was hidden
  size_t line_end;   // past `end` where Python follows, as it does after %time
  bool opens_cell;   // nothing may be written above it
} Magic;

typedef struct {
  Str text;   // as long as the cell
  Str indent; // of its first statement, which IPython takes off every line
  Vec(Magic) magics;
  bool leaves_bracket_open;
} MaskedCell;

// What is unfinished at the cell's end stays a syntax error, and cannot reach into the next cell.
// `follows_open_bracket` says whether an earlier cell left one, which this must not close.
MaskedCell notebook_mask_cell(Arena *arena, Str cell, bool follows_open_bracket);

#endif
