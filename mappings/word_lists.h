// The lists of words in torch/library.json.
#ifndef MAPPINGS_WORD_LISTS_H
#define MAPPINGS_WORD_LISTS_H

#include "mappings/catalog.h"

bool word_is_listed(const Catalog *catalog, const char *group, const char *list, Str word);

#endif
