// Builds a Rewrite piece by piece. Shared by rewrite.c and rewrite_arguments.c.
#ifndef ANALYSIS_WRITER_H
#define ANALYSIS_WRITER_H

#include "analysis/rewrite.h"

typedef struct {
  Context *context;
  const Call *call;
  Attempt attempt;
} Writer;

// Keeps the gravest obstacle.
void writer_obstruct(Writer *writer, Obstacle obstacle, const char *param);
void writer_text(Writer *writer, const char *text);
void writer_name(Writer *writer, const char *name);
void writer_source(Writer *writer, size_t start, size_t end, const Node *argument);
void writer_operand(Writer *writer, const Node *node, Precedence needs, bool bracketed);
// `inner` fills $call.
void writer_template(Writer *writer, const Template *template, const Rewrite *inner);
// The first template whose condition holds, or NULL.
const Template *writer_choose(Writer *writer, const Choices *choices, const char *param);

// Writes the bracketed arguments with the branch's rows applied, after the receiver if there is
// one.
void writer_arguments(Writer *writer, const Branch *branch, const Node *receiver);

#endif
