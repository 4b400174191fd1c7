// Where a finding is, as reports show it.
#ifndef SERVER_CLI_PLACE_H
#define SERVER_CLI_PLACE_H

#include "protocol/lines.h"
#include "server/cli/input.h"

// Set `input`, zero the rest, and use it for each of that input's findings.
typedef struct {
  const Input *input;
  size_t cell; // the number of the notebook's cell, or 0
  Lines lines; // of that cell, or of the file
  size_t start, end;
  Lines json; // of the whole notebook, once it is needed
  size_t cell_index;
} Place;

typedef struct {
  Position start, end;
} Stretch;

// The offsets are of the input's code.
void place_move(Place *place, size_t start, size_t end);
// Counted from 1, within the cell if there is one.
Stretch place_in_code(const Place *place);
// The same within the file, for tools that show a notebook as its JSON.
Stretch place_in_file(Place *place);
void place_free(Place *place);

#endif
