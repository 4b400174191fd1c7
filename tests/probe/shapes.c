// Compares the tree that each top-level statement gets from its shapes with tree-sitter's own.
//
//   torchport-shapes FILE...   prints where they first differ, and then how many were compared
#include "analysis/shape.h"
#include "server/files.h"

#include <stdio.h>
#include <stdlib.h>

typedef struct {
  Arena arena;
  Grammar grammar;
  Vec(Chunk *) chunks;
  size_t same, different, not_shaped;
} Comparison;

static const Chunk *parse(void *context, Str text) {
  Comparison *comparison = context;
  Chunk *chunk = chunk_parse(&comparison->arena, &comparison->grammar, text);
  VEC_PUSH(NULL, comparison->chunks, chunk);
  return chunk;
}

// The grammar takes the CR of a CRLF into a comment, and so into the block that it ends.
static size_t end_of(const Chunk *chunk, const PackedNode *node) {
  return node->end - str_ends_with(str_slice(chunk->text, 0, node->end), "\r");
}

// SIZE_MAX for none.
static size_t first_difference(const Chunk *one, const Chunk *other) {
  for (size_t i = 0; i < one->node_count && i < other->node_count; i++) {
    const PackedNode *a = &one->nodes[i];
    const PackedNode *b = &other->nodes[i];
    if (a->start != b->start || end_of(one, a) != end_of(other, b) || a->depth != b->depth ||
        a->kind != b->kind || a->field != b->field || a->has_effects != b->has_effects)
      return a->start;
  }
  return one->node_count == other->node_count && one->statement_count == other->statement_count
             ? SIZE_MAX
             : 0;
}

static void compare(Comparison *comparison, const char *path, Str text) {
  Shapes shapes = {0};
  const Chunk *written = parse(comparison, text);
  Chunk *shaped = !written->problem_count && shapes_read(&shapes, text)
                      ? shapes_compose(&shapes, text, parse, comparison)
                      : NULL;
  size_t at = shaped ? first_difference(written, shaped) : SIZE_MAX;
  if (at != SIZE_MAX)
    printf("%s: %.*s\n", path, STR_ARG(str_slice(text, at, line_end(text, at))));
  comparison->not_shaped += !shaped;
  comparison->different += at != SIZE_MAX;
  comparison->same += shaped && at == SIZE_MAX;
  free(shaped);
  shapes_free(&shapes);
  while (comparison->chunks.count)
    free(comparison->chunks.items[--comparison->chunks.count]);
}

int main(int count, char **arguments) {
  source_initialize();
  Comparison comparison = {0};
  for (int i = 1; i < count; i++) {
    Buffer file = {0};
    if (file_read(arguments[i], &file) != 0)
      abort();
    Arena arena = {0};
    Str text = buffer_str(&file);
    Outline outline = lines_check(&arena, text);
    VEC_PUSH(&arena, outline.breaks, text.length);
    for (size_t k = 0, start = 0; !outline.problems.count && k < outline.breaks.count;
         start = outline.breaks.items[k++])
      compare(&comparison, arguments[i], str_slice(text, start, outline.breaks.items[k]));
    arena_free(&arena);
    buffer_free(&file);
  }
  printf("%zu same, %zu different, %zu not shaped\n", comparison.same, comparison.different,
         comparison.not_shaped);
  free((void *)comparison.chunks.items);
  arena_free(&comparison.arena);
  return comparison.different > 0;
}
