// A hash table from borrowed strings to pointers, kept in an arena. A zeroed Table is ready.
#ifndef BASE_TABLE_H
#define BASE_TABLE_H

#include "base/text.h"

typedef struct {
  Str key;
  void *value;
  uint32_t hash;
} TableSlot;

typedef struct {
  TableSlot *slots;
  size_t count, capacity;
} Table;

// NULL for a key that was never put.
void *table_get(const Table *table, Str key);
// The key's bytes must outlive the table, and `value` must not be NULL.
void table_put(Arena *arena, Table *table, Str key, void *value);

#endif
