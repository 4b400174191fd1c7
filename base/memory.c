#include "base/memory.h"

#include <stdio.h>
#include <stdlib.h>

enum { SMALLEST_BLOCK = 512, BLOCK_SIZE = 32 * 1024 };

struct ArenaBlock {
  struct ArenaBlock *previous;
  double data[];
};

static void *checked(void *block) {
  if (!block) {
    fputs("torchport: out of memory\n", stderr);
    abort();
  }
  return block;
}

void *memory_new(size_t size) {
  return checked(calloc(1, size ? size : 1));
}

void *memory_resize(void *block, size_t size) {
  return checked(realloc(block, size ? size : 1));
}

static char *add_block(Arena *arena, size_t size) {
  struct ArenaBlock *block = memory_resize(NULL, sizeof *block + size);
  block->previous = arena->blocks;
  arena->blocks = block;
  return (char *)block->data;
}

void *arena_extend(Arena *arena, size_t size) {
  if (size > BLOCK_SIZE / 4)
    return add_block(arena, size);
  // Blocks start small, since many arenas hold only a path or two.
  size_t grown = arena->block_size ? arena->block_size * 4 : SMALLEST_BLOCK;
  arena->block_size = grown < BLOCK_SIZE ? grown : BLOCK_SIZE;
  size_t room = size > arena->block_size ? size : arena->block_size;
  char *block = add_block(arena, room);
  arena->next = block + size;
  arena->left = room - size;
  return block;
}

void arena_free(Arena *arena) {
  while (arena->blocks) {
    struct ArenaBlock *previous = arena->blocks->previous;
    free(arena->blocks);
    arena->blocks = previous;
  }
  *arena = (Arena){0};
}

void *vec_grow(Arena *arena, void *items, size_t count, size_t *capacity, size_t item_size) {
  *capacity = count ? count * 2 : 2;
  if (!arena)
    return memory_resize(items, *capacity * item_size);
  void *grown = arena_reserve(arena, *capacity * item_size);
  if (items)
    memcpy(grown, items, count * item_size);
  return grown;
}
