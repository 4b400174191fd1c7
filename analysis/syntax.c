// Joins the chunks of a source into one tree, which an analysis is free to write on.
#include "analysis/syntax.h"

#include "analysis/chunk.h"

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
  *tail = (Tail){node, depth};
}

static void add_chunk(Arena *arena, Syntax *syntax, Tail *tail, const Chunk *chunk) {
  Node *nodes = ARENA_ARRAY(arena, Node, chunk->nodes.count);
  for (size_t i = 0; i < chunk->nodes.count; i++) {
    const PackedNode *packed = &chunk->nodes.items[i];
    Node *node = &nodes[i];
    node->kind = packed->kind;
    node->field = packed->field;
    node->has_error = packed->has_error;
    node->has_effects = packed->has_effects;
    node->start = (uint32_t)chunk->start + packed->start;
    node->end = (uint32_t)chunk->start + packed->end;
    if (node->kind == NODE_UNARY && syntax->text.data[node->start] == '*')
      node->kind = NODE_STAR; // one of Outline.stars
    if (packed->depth)
      link_node(tail, node, packed->depth);
    else
      VEC_PUSH(arena, syntax->comments, node);
  }
  for (size_t i = 0; i < chunk->problems.count; i++) {
    const Problem *problem = &chunk->problems.items[i];
    VEC_PUSH(arena, syntax->problems,
             (Problem){problem->kind, chunk->start + problem->start, chunk->start + problem->end});
  }
}

Syntax syntax_read(Arena *arena, Source *source) {
  Syntax syntax = {.text = source_text(source), .root = ARENA_NEW(arena, Node)};
  *syntax.root = (Node){.kind = NODE_MODULE, .end = (uint32_t)syntax.text.length};
  Outline outline = lines_check(arena, syntax.text);
  const Chunks *chunks = source_parse(source, &outline);
  syntax.problems = outline.problems;
  Tail tail = {syntax.root};
  for (size_t i = 0; i < chunks->count; i++)
    add_chunk(arena, &syntax, &tail, &chunks->items[i]);
  return syntax;
}
