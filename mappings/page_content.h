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
  const char *kind, *number;       // on a numbered page; each may be empty
} PageRow;

typedef struct {
  const char *parameter; // NULL for the plain use
  const char *title;
  const char *variables; // that the code uses, as a parameter list with annotations
  const char *torch;
  const char *target, *fix; // for the engine to fill in, as is the next
  Str helper;               // the first that it calls, if any
} PageExample;

typedef struct {
  const char *name;
  Category category;
  const char *title;  // the category's
  const char *target; // or NULL
} PageMember;

typedef struct PageContent {
  const Api *api;    // NULL for a category, whose page has only members
  const char *title; // the category's
  PageSide torch, target;
  const char *summary;
  const char *provenance; // says that the rule is a user's, or NULL
  bool is_numbered;
  PageRow header;
  Vec(PageRow) rows;
  Vec(const char *) notes;
  Vec(PageExample) examples;
  Str helper_source;
  Vec(PageMember) members;
} PageContent;

// Takes full names and the usual short ones. NULL for a name that torch does not have.
const Api *page_find_api(Catalog *catalog, Arena *arena, const char *name);

PageContent page_content(const Catalog *catalog, Arena *arena, const Api *api, Language language);
void page_add_examples(Arena *arena, PageContent *page, Language language);
// Once the examples are ported.
void page_add_helper_source(const Catalog *catalog, PageContent *page);
void page_add_members(Catalog *catalog, Arena *arena, PageContent *page, Language language);
// It has no members when `name` is no category's code, number or title.
PageContent page_of_category(Catalog *catalog, Arena *arena, const char *name, Language language);

// Where the target's own comparison pages number the parameters and explain the common ones apart,
// so does this one.
void page_follow_target_layout(const Catalog *catalog, Arena *arena, PageContent *page,
                               Language language);
// It has no rows when the target has no such page, or `name` is not its name.
PageContent page_of_common_differences(const Catalog *catalog, const char *name, Arena *arena,
                                       Language language);

// False when `parameter` is NULL.
bool page_row_is_of(const PageRow *row, const char *parameter);

void page_write_json(Buffer *out, const PageContent *page, const char *parameter);

#endif
