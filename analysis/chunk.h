// A top-level statement, parsed on its own. An edit changes few of them, and the rest are reused.
#ifndef ANALYSIS_CHUNK_H
#define ANALYSIS_CHUNK_H

#include "analysis/syntax.h"

#include <tree_sitter/api.h>

typedef struct {
  uint32_t start, end;
  uint16_t depth; // 1 for the statement; 0 for a comment, which is no part of the tree
  uint8_t kind, field;
  bool has_error, has_effects;
} PackedNode;

// Offsets inside count from `start`.
typedef struct {
  size_t start, length;
  Vec(PackedNode) nodes; // in source order, on the heap
  Problems problems;     // on the heap
} Chunk;

typedef Vec(Chunk) Chunks;

// What the grammar's symbols and fields are to us, learnt as they are met. Zeroed when new.
typedef struct {
  uint8_t *kinds, *fields;
} Grammar;

// `arena` holds what `grammar` learns.
Chunk chunk_read(Arena *arena, Grammar *grammar, const TSTree *tree, Str text);
void chunk_free(Chunk *chunk);

// Parses the text with its broken statements blanked out, at the same offsets, so that a
// half-typed line cannot disturb the rest. The chunks are borrowed until the next parse.
const Chunks *source_parse(Source *source, const Outline *outline);

#endif
