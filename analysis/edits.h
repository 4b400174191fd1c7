// Collects the edits of a port.
#ifndef ANALYSIS_EDITS_H
#define ANALYSIS_EDITS_H

#include "analysis/context.h"

// The order of insertions at one place.
typedef enum {
  RANK_STEP_END,
  RANK_IMPORT,
  RANK_HELPER,
  RANK_STEP_START,
  RANK_MOVED_COMMENT,
  RANK_MARKER,
  RANK_CODE
} Rank;

typedef struct {
  Edit edit;
  Rank rank;
  size_t serial;
} RankedEdit;

typedef struct {
  Context *context;
  const char *newline;
  Vec(RankedEdit) all;
  Nodes deleted;
} Edits;

void edits_add(Edits *edits, size_t start, size_t end, Str text, Rank rank);
// Puts a comment on a line of its own above the node's statement: one that is moved from the text,
// or a marker, which is written once.
void edits_comment_above(Edits *edits, const Node *node, Str comment, bool is_moved);
// Moves the comments in [start, end), which is about to go, above the node's statement.
void edits_save_comments(Edits *edits, const Node *node, size_t start, size_t end);
// Deletes a statement or decorator. A block that would be left empty gets `pass`, and a `try`
// goes with the last of its statements.
void edits_delete_statement(Edits *edits, const Node *statement);

// Fills in the port's edits: sorted, merged where they touch, and no wider than what changes.
void edits_finish(Edits *edits, Port *port);

#endif
