#include "analysis/chunk_store.h"

#include "analysis/chunk.h"
#include "base/table.h"

#include <stdlib.h>

// Of text, whose chunks take about three times that in memory.
enum { MOST_KEPT_BYTES = 64 << 20 };

struct ChunkStore {
  Lock lock;
  Arena arena;
  Table chunks;
  size_t kept_bytes;
};

ChunkStore *chunk_store_new(Lock lock) {
  ChunkStore *store = memory_new(sizeof *store);
  store->lock = lock;
  return store;
}

void chunk_store_free(ChunkStore *store) {
  if (!store)
    return;
  for (size_t i = 0; i < store->chunks.capacity; i++)
    free(store->chunks.slots[i].value);
  arena_free(&store->arena);
  free(store);
}

const Chunk *chunk_store_find(ChunkStore *store, Str text) {
  if (!store)
    return NULL;
  lock_acquire(&store->lock);
  const Chunk *chunk = table_get(&store->chunks, text);
  lock_release(&store->lock);
  return chunk;
}

bool chunk_store_add(ChunkStore *store, Chunk *chunk) {
  if (!store)
    return false;
  Str text = chunk->text;
  lock_acquire(&store->lock);
  bool adds = store->kept_bytes < MOST_KEPT_BYTES && !table_get(&store->chunks, text);
  if (adds) {
    table_put(&store->arena, &store->chunks, text, chunk);
    store->kept_bytes += text.length;
  }
  lock_release(&store->lock);
  return adds;
}
