// Allocation. Running out of memory aborts here, so that no caller has such a path.
#ifndef BASE_MEMORY_H
#define BASE_MEMORY_H

#include <stddef.h>
#include <string.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

// Zeroed memory, released with free().
void *memory_new(size_t size);
void *memory_resize(void *block, size_t size);

// Memory that is released all at once. A zeroed Arena is empty and ready.
typedef struct {
  struct ArenaBlock *blocks;
  char *next;
  size_t left, block_size;
} Arena;

// What arena_reserve() does once a block is used up.
void *arena_extend(Arena *arena, size_t size);

// Memory that lives until arena_free(), and is not zeroed.
static inline void *arena_reserve(Arena *arena, size_t size) {
  size = (size + sizeof(double) - 1) / sizeof(double) * sizeof(double);
  if (size >= arena->left)
    return arena_extend(arena, size);
  arena->next += size;
  arena->left -= size;
  return arena->next - size;
}

// The same, zeroed.
static inline void *arena_alloc(Arena *arena, size_t size) {
  return memset(arena_reserve(arena, size), 0, size);
}

void arena_free(Arena *arena);
#define ARENA_NEW(arena, type) ((type *)arena_alloc((arena), sizeof(type)))
#define ARENA_ARRAY(arena, type, count) ((type *)arena_alloc((arena), sizeof(type) * (count)))

// A growing array. It lives in an arena or, when `arena` is NULL, on the heap: free(vec.items).
// NOLINTBEGIN(bugprone-macro-parentheses): a type cannot be parenthesised.
#define Vec(type)                                                                                  \
  struct {                                                                                         \
    type *items;                                                                                   \
    size_t count, capacity;                                                                        \
  }
// NOLINTEND(bugprone-macro-parentheses)

void *vec_grow(Arena *arena, void *items, size_t count, size_t *capacity, size_t item_size);

// The pushed value must not read or change `vec`.
#define VEC_PUSH(arena, vec, ...)                                                                  \
  do {                                                                                             \
    if ((vec).count == (vec).capacity || !(vec).items)                                             \
      (vec).items =                                                                                \
          vec_grow((arena), (vec).items, (vec).count, &(vec).capacity, sizeof *(vec).items);       \
    (vec).items[(vec).count] = (__VA_ARGS__);                                                      \
    (vec).count++;                                                                                 \
  } while (0)

#endif
