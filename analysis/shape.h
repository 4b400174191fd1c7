// Code with its names, numbers and strings cut down to the shortest of their kind: `x = f(y, 12)`
// has the shape `a = a(a,0)`. Most lines have the shape of an earlier one, and so its tree too.
#ifndef ANALYSIS_SHAPE_H
#define ANALYSIS_SHAPE_H

#include "analysis/chunk.h"

typedef struct {
  uint32_t start, end;
} Span;

// The span of a byte that stands for a string's contents, where no node can be placed.
enum { NOWHERE = INT32_MAX };

typedef struct {
  Vec(char) bytes;
  Vec(Span) origins; // what each byte stands for in the code
} Shape;

// A line of simple statements.
typedef struct {
  Span span;       // in Shapes.lines
  uint32_t holder; // where its `pass` is in Shapes.frame
} ShapedLine;

typedef struct {
  Shape frame; // the headers, with one `pass` for each run of simple statements
  Shape lines; // those statements
  Vec(ShapedLine) placed;
  Vec(Span) comments;
} Shapes;

// Replaces what `shapes` held, which is zeroed when new. False for a text that cannot be split into
// tokens. A NUL must come at or after the text's end.
bool shapes_read(Shapes *shapes, Str text);
void shapes_free(Shapes *shapes);

// The parse of a shape, which lasts until shapes_compose() returns.
typedef const Chunk *ShapeParser(void *context, Str shape);

// The chunk for the text that was read, or NULL where its shapes do not give it: they have an
// error, or an annotation in quotes.
Chunk *shapes_compose(const Shapes *shapes, Str text, ShapeParser *parse, void *context);

#endif
