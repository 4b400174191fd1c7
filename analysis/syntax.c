// Joins the chunks of a source into one tree, which an analysis is free to write on.
#include "analysis/syntax.h"

#include "analysis/chunk.h"

#include <stdlib.h>

// The node that was linked last, from which the next one's parent or sibling is found.
typedef struct {
  Node *node;
  size_t depth;
} Tail;

static void link_node(Tail *tail, Node *node, size_t depth) {
  if (depth > tail->depth) {
    node->parent = tail->node;
    tail->node->first = node;
  } else {
    for (; tail->depth > depth && tail->node->parent; tail->depth--)
      tail->node = tail->node->parent;
    node->parent = tail->node->parent;
    tail->node->next = node;
  }
  node->is_in_loop = node->kind == NODE_FOR || node->kind == NODE_WHILE ||
                     (node->parent && node->parent->is_in_loop);
  *tail = (Tail){node, depth};
}

// One comment of the grammar's may be several lines that were joined.
static void add_comments(Arena *arena, Syntax *syntax, size_t start, size_t end) {
  while (start < end) {
    Node *comment = ARENA_NEW(arena, Node);
    *comment = (Node){NODE_COMMENT, .start = (uint32_t)start};
    comment->end = (uint32_t)line_end(str_slice(syntax->text, 0, end), start);
    VEC_PUSH(arena, syntax->comments, comment);
    start = str_find(str_slice(syntax->text, 0, end), str_from("#"), comment->end);
  }
}

// Stretches the last definition over a part of its body. Returns how much deeper the part's nodes
// lie there than under PART_HEADER.
static size_t continue_body(const Tail *tail, const PackedNode *block, uint32_t offset) {
  Node *path[3] = {0}; // the statement and what lies in it, on the way down to the tail
  size_t depth = tail->depth;
  for (Node *node = tail->node; depth && node; node = node->parent)
    if (--depth < COUNT_OF(path))
      path[depth] = node;
  size_t deeper = node_is(path[0], NODE_DECORATED);
  for (size_t i = 0; i < 2 + deeper && path[i]; i++) {
    path[i]->end = offset + block->end;
    path[i]->has_effects |= block->has_effects;
  }
  return deeper;
}

static void add_chunk(Arena *arena, Syntax *syntax, Tail *tail, const PlacedChunk *placed) {
  const Chunk *chunk = placed->chunk;
  size_t first = placed->is_part ? PART_HEADER_NODES : 0;
  uint32_t offset = (uint32_t)(placed->start - (placed->is_part ? strlen(PART_HEADER) : 0));
  size_t deeper = placed->is_part ? continue_body(tail, &chunk->nodes[first - 1], offset) : 0;
  Node *node = arena_reserve(arena, (chunk->node_count - first) * sizeof *node);
  for (size_t i = first; i < chunk->node_count; i++, node++) {
    const PackedNode *packed = &chunk->nodes[i];
    *node = (Node){packed->kind,
                   packed->field,
                   packed->has_error,
                   packed->has_effects,
                   .start = offset + packed->start,
                   .end = offset + packed->end};
    if (node->kind == NODE_UNARY && syntax->text.data[node->start] == '*')
      node->kind = NODE_STAR; // one of Outline.stars
    if (packed->depth)
      link_node(tail, node, packed->depth + deeper);
    else
      add_comments(arena, syntax, node->start, node->end);
  }
  for (size_t i = 0; i < chunk->problem_count; i++) {
    const Problem *problem = &chunk->problems[i];
    VEC_PUSH(arena, syntax->problems,
             (Problem){problem->kind, offset + problem->start, offset + problem->end});
  }
}

static int compare_starts(const void *a, const void *b) {
  uint32_t one = (*(Node *const *)a)->start;
  uint32_t other = (*(Node *const *)b)->start;
  return (one > other) - (one < other);
}

static void add_hidden_comments(Arena *arena, Syntax *syntax, const Outline *outline) {
  size_t shown = syntax->comments.count;
  for (size_t i = 0; i < outline->joins.count; i++) {
    size_t at = outline->joins.items[i];
    add_comments(arena, syntax, at, line_end(syntax->text, at));
  }
  if (syntax->comments.count > shown)
    qsort(syntax->comments.items, syntax->comments.count, sizeof(Node *), compare_starts);
}

Syntax syntax_read(Arena *arena, Source *source, ChunkStore *store) {
  Syntax syntax = {.text = source_text(source), .root = ARENA_NEW(arena, Node)};
  *syntax.root = (Node){.kind = NODE_MODULE, .end = (uint32_t)syntax.text.length};
  Outline outline = lines_check(arena, syntax.text);
  PlacedChunks chunks = source_parse(arena, source, &outline, store);
  syntax.problems = outline.problems;
  Tail tail = {syntax.root};
  for (size_t i = 0; i < chunks.count; i++)
    add_chunk(arena, &syntax, &tail, &chunks.items[i]);
  add_hidden_comments(arena, &syntax, &outline);
  return syntax;
}
