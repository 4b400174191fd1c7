// What a mapping page says, before it is laid out. Sentences mark code with backticks.
#ifndef MAPPINGS_PAGE_CONTENT_H
#define MAPPINGS_PAGE_CONTENT_H

#include "mappings/api.h"

typedef struct {
  const char *name; // NULL when the target has no counterpart
  const char *link; // NULL when it has no page
  Vec(const char *) signatures;
} PageSide;

enum { PAGE_COLUMNS = 3 };

typedef struct {
  const char *cells[PAGE_COLUMNS]; // torch, target, remark; a side that lacks the row has NULL
} PageRow;

typedef struct {
  const Api *api;
  const char *title; // the category's
  PageSide torch, target;
  const char *summary;
  PageRow header;
  Vec(PageRow) rows;
  Vec(const char *) notes;
} PageContent;

PageContent page_content(const Catalog *catalog, Arena *arena, const Api *api, Language language);

#endif
