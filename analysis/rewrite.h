// Writes one use of torch the way that one branch of its rule says.
#ifndef ANALYSIS_REWRITE_H
#define ANALYSIS_REWRITE_H

#include "analysis/call.h"

typedef enum {
  PIECE_TEXT,
  PIECE_NAME,    // a dotted name or @helper, whose spelling depends on the file's imports
  PIECE_SOURCE,  // the user's text, with the uses inside it rewritten
  PIECE_OPERAND, // the same for one expression, in parentheses if it needs them
} PieceKind;

typedef struct {
  PieceKind kind;
  Str text;
  const Node *node; // the operand, or the argument that the source is
  Precedence needs;
  bool bracketed;
} Piece;

typedef struct {
  Vec(Piece) pieces;
  Precedence precedence;
} Rewrite;

// Why a branch cannot write a call.
typedef enum {
  OBSTACLE_NONE,
  OBSTACLE_UNDECIDED,  // a row's condition is not decided; the rewrite is a guess
  OBSTACLE_HIDDEN,     // rows apply to arguments that may be hidden; the rewrite is a guess
  OBSTACLE_ARGUMENT,   // an argument has no rewrite
  OBSTACLE_EVALUATION, // an argument would run twice, out of order or not at all
  OBSTACLE_PLACE,      // this kind of rewrite cannot stand here
} Obstacle;

typedef struct {
  Rewrite rewrite;
  Obstacle obstacle;
  const char *param; // the one that the obstacle is about, or NULL
} Attempt;

Attempt rewrite_call(Context *context, const Call *call, const Branch *branch);
// A template with no holes, or with those of this call.
Attempt rewrite_template(Context *context, const Call *call, const Template *template);

// `inner` as the $call of a template.
Rewrite rewrite_wrapped(Context *context, const Call *call, const Rewrite *inner,
                        const char *template);

// The text with names spelled in full and nothing inside it rewritten.
Str rewrite_plain_text(Context *context, const Rewrite *rewrite);
// Whether this part of the source text is in what it writes.
bool rewrite_keeps(const Rewrite *rewrite, Str text);
// Whether it can stand for the node, and means there what it does elsewhere.
bool rewrite_fits_place(Context *context, const Rewrite *rewrite, const Node *node);
bool rewrite_equal(const Rewrite *a, const Rewrite *b);
// Whether it would leave the node as it is.
bool rewrite_is_identity(const Context *context, const Rewrite *rewrite, const Node *node);

#endif
