#include "server/ignored_names.h"

#include "analysis/analysis.h"
#include "mappings/libraries.h"
#include "mappings/page.h"
#include "mappings/page_content.h"

static bool is_code(Str name) {
  bool is_known = str_in_words(name, "review-marker syntax-error " UNUSED_IGNORE_CODE);
  for (Category category = CATEGORY_NONE; category <= CATEGORY_MISSING; category++)
    is_known |= str_is(name, category_code(category));
  return is_known;
}

// The data lists neither private names nor those of other libraries.
static bool is_beyond_the_data(Catalog *catalog, const char *name) {
  Str path = str_from(name);
  return catalog_has_torch_only_part(catalog, path) || catalog_is_own_path(catalog, path) ||
         (catalog_is_torch_path(catalog, path) && strstr(name, "._"));
}

const char *ignored_name_doubt(Arena *arena, Catalog *catalog, Str name, Language language) {
  name = str_trim(name);
  name.length -= str_ends_with(name, ".*") ? 2 : 0;
  const char *text = str_copy(arena, name);
  if (is_code(name) || page_find_api(catalog, arena, text) || is_beyond_the_data(catalog, text))
    return NULL;
  const char *nearest = page_suggest(catalog, text);
  const char *dot = strrchr(text, '.');
  if (!nearest && dot && catalog_api(catalog, (Str){text, (size_t)(dot - text)}))
    return NULL;
  return str_format(
      arena,
      SAY(language,
          "The setting ignore names %s, which is no API, module or code that torchport knows.%s",
          "设置 ignore 中的 %s 不是 torchport 已知的 API、模块或诊断代码。%s"),
      text,
      nearest ? str_format(arena, SAY(language, " Did you mean %s?", "是否想写 %s？"), nearest)
              : "");
}
