// Finds the slips in the setting `ignore`.
#ifndef SERVER_IGNORED_NAMES_H
#define SERVER_IGNORED_NAMES_H

#include "base/language.h"
#include "mappings/catalog.h"

// NULL for a name that a finding may have, or else a message. A newer torch has names that the
// catalog lacks, so this is a doubt and no fault.
const char *ignored_name_doubt(Arena *arena, Catalog *catalog, Str name, Language language);

#endif
