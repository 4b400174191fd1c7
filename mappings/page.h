// An API's mapping page, as hover and `explain` show it.
#ifndef MAPPINGS_PAGE_H
#define MAPPINGS_PAGE_H

#include "base/language.h"
#include "mappings/catalog.h"

struct PageContent;

typedef enum {
  PAGE_TEXT,           // plain text with padded columns
  PAGE_MARKDOWN,       // with a Markdown table
  PAGE_FENCED_COLUMNS, // Markdown for clients that draw no tables: padded columns in a fence
  PAGE_JSON,
} PageFormat;

typedef struct {
  PageFormat format;
  Language language;
  Str rewritten;         // the call under the cursor as it would be written, or empty
  const char *verdict;   // a sentence on that call's fix class, or NULL
  const char *parameter; // the one under the cursor, whose row is picked out; or NULL
} PageOptions;

void page_write(Buffer *out, const struct PageContent *page, const PageOptions *options);

// The mapped name nearest in spelling to one that is unknown, or NULL.
const char *page_suggest(Catalog *catalog, const char *api);

#endif
