#include "base/table.h"

static TableSlot *slot_for(const Table *table, Str key, uint32_t hash) {
  for (size_t at = hash;; at++) {
    TableSlot *slot = &table->slots[at & (table->capacity - 1)];
    if (!slot->value || (slot->hash == hash && str_equal(slot->key, key)))
      return slot;
  }
}

void *table_get(const Table *table, Str key) {
  return table->count ? slot_for(table, key, str_hash(key))->value : NULL;
}

void table_put(Arena *arena, Table *table, Str key, void *value) {
  if (table->count * 4 >= table->capacity * 3) {
    Table old = *table;
    table->capacity = old.capacity ? old.capacity * 2 : 4;
    table->slots = ARENA_ARRAY(arena, TableSlot, table->capacity);
    for (size_t i = 0; i < old.capacity; i++)
      if (old.slots[i].value)
        *slot_for(table, old.slots[i].key, old.slots[i].hash) = old.slots[i];
  }
  uint32_t hash = str_hash(key);
  TableSlot *slot = slot_for(table, key, hash);
  table->count += !slot->value;
  *slot = (TableSlot){key, value, hash};
}
