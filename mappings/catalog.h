// The embedded mapping data for one target. Entries are parsed at first use and then kept, so a
// Catalog belongs to one thread.
#ifndef MAPPINGS_CATALOG_H
#define MAPPINGS_CATALOG_H

#include "base/text.h"

typedef struct Catalog Catalog;

// The names that catalog_open() knows, separated by ", ".
const char *catalog_target_names(void);

// NULL for an unknown target.
Catalog *catalog_open(const char *target);
// For another thread, which may make it while the original is in use. The original must outlive it.
Catalog *catalog_copy(const Catalog *original);
void catalog_close(Catalog *catalog);

// The target as prose spells it: "Paddle".
const char *catalog_target_title(const Catalog *catalog);

#endif
