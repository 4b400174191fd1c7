// The names in a module, a class or a category.
#include "mappings/embedded.h"
#include "mappings/page_content.h"

#include <stdlib.h>

static void add_member(Catalog *catalog, Arena *arena, PageContent *page, const char *name,
                       Language language) {
  const Api *api = catalog_api(catalog, str_from(name));
  Buffer title = {0};
  category_write_title(&title, catalog, api->category, language);
  VEC_PUSH(arena, page->members,
           (PageMember){name, api->category, buffer_finish(&title, arena),
                        api->rule ? api->rule->to : NULL});
}

// By category, with the names that have no rule last.
static int compare_members(const void *a, const void *b) {
  const PageMember *one = a;
  const PageMember *other = b;
  unsigned ranks[] = {one->category - 1U, other->category - 1U};
  return ranks[0] != ranks[1] ? (ranks[0] < ranks[1] ? -1 : 1) : strcmp(one->name, other->name);
}

void page_add_members(Catalog *catalog, Arena *arena, PageContent *page, Language language) {
  const char *prefix = str_format(arena, "%s.", page->api->name);
  const char *name = NULL;
  for (size_t i = 0; (name = embedded_name_from("torch/api", prefix, i)); i++) {
    // A layer's attributes and the like need no rule, so they are not listed as lacking one.
    if (!strchr(name + strlen(prefix), '.') &&
        (page->api->kind == API_MODULE || catalog_api(catalog, str_from(name))->rule))
      add_member(catalog, arena, page, name, language);
  }
  if (page->members.count)
    qsort(page->members.items, page->members.count, sizeof(PageMember), compare_members);
}

static bool is_called(const Catalog *catalog, Arena *arena, Category category, Str name) {
  bool found =
      str_is(name, category_code(category)) || str_is(name, str_format(arena, "%d", (int)category));
  for (Language language = LANGUAGE_EN; language <= LANGUAGE_ZH; language++) {
    Buffer title = {0};
    category_write_title(&title, catalog, category, language);
    found |= str_equal(name, buffer_str(&title));
    buffer_free(&title);
  }
  return found;
}

PageContent page_of_category(Catalog *catalog, Arena *arena, const char *name, Language language) {
  PageContent page = {0};
  Category category = CATEGORY_MISSING;
  while (category && !is_called(catalog, arena, category, str_from(name)))
    category--;
  for (size_t i = 0; category && catalog_rule_name(catalog, i); i++) {
    const char *member = catalog_rule_name(catalog, i);
    const Api *api = catalog_api(catalog, str_from(member));
    if (api && api->category == category)
      add_member(catalog, arena, &page, member, language);
  }
  return page;
}
