#include "mappings/embedded.h"

#include <stdio.h>

enum { LONGEST_KEY = 255 };

static const char *key_at(size_t index) {
  return (const char *)embedded_text + embedded_offsets[index];
}

static size_t first_not_before(const char *key) {
  size_t low = 0;
  size_t high = embedded_count;
  while (low < high) {
    size_t middle = low + (high - low) / 2;
    if (strcmp(key_at(middle), key) < 0)
      low = middle + 1;
    else
      high = middle;
  }
  return low;
}

const char *embedded_find(const char *section, Str name) {
  char key[LONGEST_KEY + 1];
  size_t start = strlen(section) + 1;
  size_t length = start + name.length;
  if (length > LONGEST_KEY || !name.data || str_contains(name, '\0'))
    return NULL;
  memcpy(key, section, start);
  key[start - 1] = ' ';
  memcpy(key + start, name.data, name.length);
  key[length] = '\0';
  uint32_t hash = str_hash((Str){key, length});
  for (size_t at = hash;; at++) {
    uint32_t bucket = embedded_buckets[at % EMBEDDED_BUCKETS];
    uint32_t entry = bucket % EMBEDDED_BUCKETS;
    if (!entry)
      return NULL;
    if (bucket / EMBEDDED_BUCKETS == hash / EMBEDDED_BUCKETS && strcmp(key_at(entry - 1), key) == 0)
      return key_at(entry - 1) + length + 1;
  }
}

const char *embedded_name(const char *section, size_t index) {
  return embedded_name_from(section, "", index);
}

const char *embedded_name_from(const char *section, const char *start, size_t index) {
  char prefix[LONGEST_KEY + 1];
  size_t length = strlen(section) + 1;
  snprintf(prefix, sizeof prefix, "%s %s", section, start);
  size_t at = first_not_before(prefix) + index;
  return at < embedded_count && str_starts_with(str_from(key_at(at)), prefix) ? key_at(at) + length
                                                                              : NULL;
}
