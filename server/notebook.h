// A notebook's code cells as one Python text, for the CLI and the server alike.
#ifndef SERVER_NOTEBOOK_H
#define SERVER_NOTEBOOK_H

#include "analysis/analysis.h"

typedef struct {
  Str text;
  size_t start; // in the joined text, where byte `i` of the cell is at `start + i`
} Cell;

// Sets each cell's `start`. Magics and shell lines give way to Python of the same length. Lines of
// the joined text need not be the cells' lines, so only offsets carry over.
Str notebook_join(Arena *arena, Cell *cells, size_t count);

// Shares out a port of the joined text, as `count` ports, each of a cell's own text. NULL when an
// edit would write over a magic, or add an unindented line to an indented cell.
const Port *notebook_split_port(Arena *arena, const Cell *cells, size_t count, const Port *port);

#endif
