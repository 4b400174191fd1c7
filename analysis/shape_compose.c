// Puts a chunk's tree together from the trees of its shapes.
#include "analysis/shape.h"

#include <stdlib.h>

typedef struct {
  const Shapes *shapes;
  const Chunk **lines; // one for each of Shapes.placed
  size_t next_line;
  Chunk *chunk;
  Vec(PackedNode *) path; // from the statement down to the frame's last node
  bool has_failed;
} Composer;

static PackedNode *add(Composer *composer, PackedNode node, const Span *origins, size_t deeper) {
  composer->has_failed |= node.start == node.end || !node.depth;
  if (!composer->has_failed) {
    node.start = origins[node.start].start;
    node.end = origins[node.end - 1].end;
  }
  node.depth += (uint16_t)deeper;
  composer->has_failed |= node.start == NOWHERE;
  Chunk *chunk = composer->chunk;
  chunk->statement_count += node.depth == 1;
  chunk->nodes[chunk->node_count] = node;
  return &chunk->nodes[chunk->node_count++];
}

static bool is_next_holder(const Composer *composer, const PackedNode *node) {
  return composer->next_line < composer->shapes->placed.count && node->kind != NODE_BLOCK &&
         composer->shapes->placed.items[composer->next_line].holder == node->start;
}

static void add_run(Composer *composer, const PackedNode *holder) {
  const Shapes *shapes = composer->shapes;
  bool has_effects = false;
  for (; is_next_holder(composer, holder); composer->next_line++) {
    const Chunk *line = composer->lines[composer->next_line];
    const Span *origins =
        &shapes->lines.origins.items[shapes->placed.items[composer->next_line].span.start];
    for (size_t i = 0; i < line->node_count; i++) {
      add(composer, line->nodes[i], origins, holder->depth - 1U);
      has_effects |= line->nodes[i].depth == 1 && line->nodes[i].has_effects;
    }
  }
  for (size_t i = 0; composer->path.items && i < composer->path.count; i++)
    composer->path.items[i]->has_effects |= has_effects;
}

static void add_frame(Composer *composer, const Chunk *frame) {
  for (size_t i = 0; i < frame->node_count && frame->nodes[i].depth; i++) {
    const PackedNode *node = &frame->nodes[i];
    composer->path.count = node->depth - 1U;
    if (is_next_holder(composer, node)) {
      add_run(composer, node);
    } else {
      PackedNode *added = add(composer, *node, composer->shapes->frame.origins.items, 0);
      VEC_PUSH(NULL, composer->path, added);
    }
  }
  composer->has_failed |= composer->next_line < composer->shapes->placed.count;
}

Chunk *shapes_compose(const Shapes *shapes, Str text, ShapeParser *parse, void *context) {
  const Chunk *frame = parse(context, (Str){shapes->frame.bytes.items, shapes->frame.bytes.count});
  Composer composer = {shapes, memory_new(shapes->placed.count * sizeof(Chunk *)),
                       .has_failed = frame->problem_count > 0};
  size_t node_count = frame->node_count + shapes->comments.count;
  for (size_t i = 0; i < shapes->placed.count && !composer.has_failed; i++) {
    Span span = shapes->placed.items[i].span;
    const Chunk *line = composer.lines[i] =
        parse(context, (Str){shapes->lines.bytes.items + span.start, span.end - span.start});
    composer.has_failed = line->problem_count > 0;
    node_count += line->node_count;
  }
  Chunk *chunk = composer.chunk = chunk_new(text, node_count, NULL, 0);
  if (!composer.has_failed)
    add_frame(&composer, frame);
  for (size_t i = 0; i < shapes->comments.count; i++)
    chunk->nodes[chunk->node_count++] = (PackedNode){
        shapes->comments.items[i].start, shapes->comments.items[i].end, .kind = NODE_COMMENT};
  free((void *)composer.lines);
  free((void *)composer.path.items);
  if (!composer.has_failed)
    return chunk;
  free(chunk);
  return NULL;
}
