// Checks one layer of settings.
#ifndef SERVER_SETTINGS_READER_H
#define SERVER_SETTINGS_READER_H

#include "server/settings.h"

typedef struct {
  Arena *arena;
  Language language;
  Paths folders;      // its paths start at the first, and its patterns at each
  const char *prefix; // before a key in a message
  Vec(const char *) faults;
} SettingsReader;

// A new object with the settings that are valid and say something. Paths in it are absolute, and
// each of `exclude` is a pair of folder and pattern.
json_t *settings_read(SettingsReader *reader, json_t *section);

#endif
