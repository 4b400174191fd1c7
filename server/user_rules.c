#include "server/user_rules.h"

#include "mappings/api.h"
#include "server/files.h"

const char *user_rules_load(Arena *arena, Catalog *catalog, const char *path, Language language) {
  Buffer text = {0};
  int error = file_read(path, &text);
  const char *json = buffer_finish(&text, arena);
  return error ? file_error_text(error, language) : catalog_add_rules(catalog, json);
}

const char *user_rules_load_api_mapping(Arena *arena, Catalog *catalog, const char *path,
                                        Language language) {
  (void)arena, (void)catalog, (void)path;
  return SAY(language, "this kind of file cannot be read yet", "尚不能读取此类文件");
}
