// What the conformance tests settle for our own rules, and must be checked in a user's.
#include "mappings/internal.h"
#include "mappings/lexer.h"
#include "mappings/libraries.h"

static bool is_builtin(const Catalog *catalog, Str name) {
  return str_in_words(name, catalog->builtins);
}

const char *own_check_text(const RuleFile *file, const char *text) {
  for (const char *at = text; *at; at++)
    if ((unsigned char)*at < ' ')
      return SAY(file->language, "it must be one line, without control characters",
                 "须为一行，且不含控制字符");
  return *text ? NULL : SAY(file->language, "it is empty", "不能为空");
}

const char *own_check_template(Catalog *catalog, const RuleFile *file, const char *text) {
  char *python = str_copy(&catalog->arena, str_from(text));
  bool is_plain = true;
  Str rest = str_from(text);
  for (Str word = lexer_next(&rest); word.length; word = lexer_next(&rest)) {
    is_plain &= !str_in_words(word, "\" # ; for lambda") &&
                !(word.data[0] == '\'' && str_contains(word, '"'));
    if (word.length > 1 && (word.data[0] == '$' || word.data[0] == '@'))
      python[word.data - text] = '_';
  }
  if (!is_plain)
    return SAY(file->language, "a template may not hold a double quote, #, ;, for or lambda",
               "模板中不能含有双引号、#、;、for 或 lambda");
  return file->is_python(python)
             ? NULL
             : SAY(file->language, "not valid Python", "不是有效的 Python 代码");
}

const char *own_check_written(Catalog *catalog, const RuleFile *file, const char *name) {
  Str root = str_first_part(str_from(name));
  if (!name_is_dotted(name + (name[0] == '@')))
    return SAY(file->language, "not a dotted Python name", "不是合法的 Python 名称");
  if (name[0] == '@' || catalog_import_for(catalog, root) || is_builtin(catalog, root))
    return NULL;
  if (!strchr(name, '.'))
    return SAY(file->language, "a name needs its module before it, or $ if it is a parameter",
               "名称前须写出所在的模块；若是参数，须加上 $");
  if (catalog_is_torch_path(catalog, str_from(name)))
    return SAY(file->language, "it writes a name that would need porting in turn",
               "写出的名称本身仍需迁移");
  json_object_set_new(catalog->own.written, name, json_true());
  return NULL;
}
