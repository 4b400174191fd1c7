// Parsed chunks by their text, for a run over many files. A file is read for itself and again by
// each that imports it, and its port has most chunks unchanged. All of those then parse once.
#ifndef ANALYSIS_CHUNK_STORE_H
#define ANALYSIS_CHUNK_STORE_H

#include "base/lock.h"
#include "base/text.h"

typedef struct ChunkStore ChunkStore;
typedef struct Chunk Chunk;

ChunkStore *chunk_store_new(Lock lock);
void chunk_store_free(ChunkStore *store);

// NULL when it has none with this text. A NULL store is empty and full.
const Chunk *chunk_store_find(ChunkStore *store, Str text);
// Keeps the chunk for as long as the store lasts. False when it is full, or has the text already.
bool chunk_store_add(ChunkStore *store, Chunk *chunk);

#endif
