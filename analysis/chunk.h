// A top-level statement, or a part of a long one, parsed on its own. An edit changes few chunks,
// and the rest are reused.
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

// It depends on its text alone and never changes. One free() releases it.
struct Chunk {
  Str text;
  const Problem *problems;
  size_t problem_count, node_count, statement_count;
  PackedNode nodes[]; // in source order
};

// It has room for its nodes, and none yet.
Chunk *chunk_new(Str text, size_t most_nodes, const Problem *problems, size_t problem_count);

// A part of a body is parsed under this header, which gives its first three nodes: the class, the
// name and the block.
#define PART_HEADER "class _:\n"
enum { PART_HEADER_NODES = 3 };

typedef struct {
  const Chunk *chunk;
  size_t start; // in the source; for a part, of what follows PART_HEADER
  bool is_part; // it goes on with the body of the definition before it
} PlacedChunk;

typedef Vec(PlacedChunk) PlacedChunks;

// What the grammar's symbols and fields are to us, learnt as they are met. Zeroed when new.
typedef struct {
  uint8_t *kinds, *fields;
} Grammar;

// `arena` holds what `grammar` learns.
Chunk *chunk_parse(Arena *arena, Grammar *grammar, Str text);
// Its second half, which copies tree-sitter's tree.
Chunk *chunk_read(Arena *arena, Grammar *grammar, const TSTree *tree, Str text);

// Parses the text with its broken statements blanked out, at the same offsets, so that a
// half-typed line cannot disturb the rest. The chunks are borrowed until the next parse.
PlacedChunks source_parse(Arena *arena, Source *source, const Outline *outline, ChunkStore *store);

#endif
