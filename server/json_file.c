#include "server/json_file.h"

#include "protocol/utf8.h"

const char *json_file_read(Arena *arena, const char *path, size_t flags, Language language,
                           json_t **object) {
  Buffer bytes = {0};
  int failure = file_read(path, &bytes);
  Str text = buffer_str(&bytes);
  text = str_slice(text, utf8_bom_length(text), text.length);
  bool is_utf8 = utf8_valid_length(text) == text.length && !str_contains(text, '\0');
  json_error_t error = {0};
  json_t *value = json_loadb(text.data, text.length, flags, &error);
  bool has_common_slip =
      !value && (strstr(error.text, "near '/'") || strstr(error.text, "near '}'") ||
                 strstr(error.text, "near ']'"));
  buffer_free(&bytes);
  *object = !failure && json_is_object(value) ? json_incref(value) : NULL;
  const char *cause =
      failure    ? file_error_text(failure, language)
      : !is_utf8 ? SAY(language, "it must be saved as UTF-8", "须以 UTF-8 编码保存")
      : !value
          ? str_format(
                arena,
                SAY(language, "line %d is not valid JSON: %s%s", "第 %d 行不是有效的 JSON：%s%s"),
                error.line, error.text,
                has_common_slip
                    ? SAY(language, " (JSON has no comments, and no comma after a last item)",
                          "（JSON 不支持注释，最后一项之后也不能有逗号）")
                    : "")
      : !*object ? SAY(language, "it must hold one JSON object", "内容须为一个 JSON 对象")
                 : NULL;
  json_decref(value);
  return cause;
}
