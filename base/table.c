#include "base/table.h"

#include <stdint.h>

static TableSlot *slot_for(const Table *table, Str key) {
  uint32_t hash = 2166136261U; // FNV-1a
  for (size_t i = 0; i < key.length; i++)
    hash = (hash ^ (unsigned char)key.data[i]) * 16777619U;
  size_t at = hash & (table->capacity - 1);
  while (table->slots[at].value && !str_equal(table->slots[at].key, key))
    at = (at + 1) & (table->capacity - 1);
  return &table->slots[at];
}

void *table_get(const Table *table, Str key) {
  return table->count ? slot_for(table, key)->value : NULL;
}

void table_put(Arena *arena, Table *table, Str key, void *value) {
  if (table->count * 2 >= table->capacity) {
    Table old = *table;
    table->capacity = old.capacity ? old.capacity * 2 : 8;
    table->slots = ARENA_ARRAY(arena, TableSlot, table->capacity);
    for (size_t i = 0; i < old.capacity; i++)
      if (old.slots[i].value)
        *slot_for(table, old.slots[i].key) = old.slots[i];
  }
  TableSlot *slot = slot_for(table, key);
  table->count += !slot->value;
  *slot = (TableSlot){key, value};
}
