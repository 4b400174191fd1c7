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

// Gives up to `limit` mapped names, best first, and returns how many. Each word of the query is
// looked for in torch's name, a short one such as F.relu, and the target's, whatever its case. An
// empty query lists them in order. The names last as long as the catalog.
size_t page_search(Catalog *catalog, const char *query, const char **names, size_t limit);

#endif
