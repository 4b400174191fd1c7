// The twelve mapping categories, in rising priority.
#ifndef MAPPINGS_CATEGORY_H
#define MAPPINGS_CATEGORY_H

#include "base/language.h"
#include "mappings/catalog.h"

typedef enum {
  CATEGORY_NONE,
  CATEGORY_IDENTICAL,
  CATEGORY_NAME_DIFFERS,
  CATEGORY_PARAMETER_NAMES,
  CATEGORY_TARGET_HAS_MORE,
  CATEGORY_DEFAULTS_DIFFER,
  CATEGORY_TORCH_HAS_MORE,
  CATEGORY_USAGE_DIFFERS,
  CATEGORY_TYPE_DIFFERS,
  CATEGORY_RETURN_DIFFERS,
  CATEGORY_COMPOSITE,
  CATEGORY_REMOVABLE,
  CATEGORY_MISSING,
} Category;

// The untranslated diagnostic code, such as "name-differs". CATEGORY_NONE gives "unmapped".
const char *category_code(Category category);
void category_write_title(Buffer *out, const Catalog *catalog, Category category,
                          Language language);

#endif
