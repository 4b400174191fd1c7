// Runs tree-sitter on one chunk. It allocates for every token, and all of that is dropped once the
// tree is copied, so it is given an arena.
#include "analysis/chunk.h"

#include <stdlib.h>

const TSLanguage *tree_sitter_python(void);

// An arena reuses nothing, which would cost a longer text too much memory.
enum { LONGEST_FOR_ARENA = 16 * 1024 };

// tree-sitter's hooks take no context. NULL for the heap.
static _Thread_local Arena *scratch;

// Each block is preceded by its size, for resize().
static void *allocate(size_t size) {
  if (!scratch)
    return memory_resize(NULL, size);
  uint64_t *block = arena_alloc(scratch, sizeof *block + size);
  *block = size;
  return block + 1;
}

static void *allocate_zeroed(size_t count, size_t size) {
  return scratch ? allocate(count * size) : memory_new(count * size);
}

static void *resize(void *block, size_t size) {
  if (!scratch)
    return memory_resize(block, size);
  size_t old_size = block ? (size_t)((uint64_t *)block)[-1] : 0;
  void *moved = allocate(size);
  return block ? memcpy(moved, block, old_size < size ? old_size : size) : moved;
}

static void release(void *block) {
  if (!scratch)
    free(block);
}

void source_initialize(void) {
  ts_set_allocator(allocate, allocate_zeroed, resize, release);
}

Chunk *chunk_parse(Arena *arena, Grammar *grammar, Str text) {
  Arena blocks = {0};
  scratch = text.length <= LONGEST_FOR_ARENA ? &blocks : NULL;
  TSParser *parser = ts_parser_new();
  ts_parser_set_language(parser, tree_sitter_python());
  TSTree *tree = ts_parser_parse_string(parser, NULL, text.data, (uint32_t)text.length);
  Chunk *chunk = chunk_read(arena, grammar, tree, text);
  // A tree in the arena need not be taken apart.
  if (!blocks.blocks)
    ts_tree_delete(tree);
  ts_parser_delete(parser);
  scratch = NULL;
  arena_free(&blocks);
  return chunk;
}
