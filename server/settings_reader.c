#include "server/settings_reader.h"

#define LEVELS "error, warning, information, hint, off"

typedef enum {
  SHAPE_CHOICE,
  SHAPE_SWITCH,
  SHAPE_PATH,
  SHAPE_NAMES,
  SHAPE_PATHS,
  SHAPE_PATTERNS,
  SHAPE_LEVELS
} Shape;

static const struct {
  const char *key;
  Shape shape;
  const char *choices;
} known[] = {
    {"target", SHAPE_CHOICE},
    {"language", SHAPE_CHOICE, "auto, en, zh"},
    {"style", SHAPE_CHOICE, "faithful, native"},
    {"severity", SHAPE_LEVELS},
    {"exclude", SHAPE_PATTERNS},
    {"ignore", SHAPE_NAMES},
    {"inlayHints", SHAPE_SWITCH},
    {"codeLens", SHAPE_SWITCH},
    {"workspaceDiagnostics", SHAPE_SWITCH},
    {"rules", SHAPE_PATHS},
    {"apiMapping", SHAPE_PATH},
};

static bool is_among(Arena *arena, Str word, const char *choices) {
  return word.data && !str_contains(word, ',') && !str_contains(word, '\0') &&
         strstr(str_format(arena, ", %s,", choices), str_format(arena, ", %.*s,", STR_ARG(word)));
}

static json_t *refuse(SettingsReader *reader, const char *key, const char *wanted) {
  const char *fault = str_format(
      reader->arena, SAY(reader->language, "The setting %s%s must be %s.", "设置 %s%s %s。"),
      reader->prefix, key, wanted);
  VEC_PUSH(reader->arena, reader->faults, fault);
  return NULL;
}

static json_t *read_choice(SettingsReader *reader, const char *key, json_t *value,
                           const char *choices) {
  if (is_among(reader->arena, wire_str(value), choices))
    return json_incref(value);
  refuse(reader, key,
         str_format(reader->arena, SAY(reader->language, "one of: %s", "的可选值为：%s"), choices));
  // An editor offers the choices. In a file they are typed, and a stray space or capital must show.
  if (*reader->prefix)
    return NULL;
  Buffer fault = {0};
  const char **last = &reader->faults.items[reader->faults.count - 1];
  buffer_printf(&fault, SAY(reader->language, "%s It is ", "%s当前为 "), *last);
  wire_put_value(&fault, value);
  buffer_puts(&fault, SAY(reader->language, ".", "。"));
  *last = buffer_finish(&fault, reader->arena);
  return NULL;
}

static void refuse_key(SettingsReader *reader, const char *key, const char *choices) {
  const char *fault =
      str_format(reader->arena,
                 SAY(reader->language, "There is no setting %s%s. The choices are: %s.",
                     "没有设置 %s%s。可选项为：%s。"),
                 reader->prefix, key, choices);
  VEC_PUSH(reader->arena, reader->faults, fault);
}

static json_t *read_levels(SettingsReader *reader, const char *key, json_t *value) {
  if (!json_is_object(value))
    return refuse(reader, key,
                  SAY(reader->language, "an object, such as {\"safe\": \"hint\"}",
                      "须为对象，如 {\"safe\": \"hint\"}"));
  Buffer list = {0};
  buffer_puts(&list, "safe, review, none, review-marker, " UNUSED_IGNORE_CODE ", syntax-error");
  for (Category category = CATEGORY_NONE; category <= CATEGORY_MISSING; category++)
    buffer_printf(&list, ", %s", category_code(category));
  const char *names = buffer_finish(&list, reader->arena);
  json_t *levels = json_object();
  const char *name = NULL;
  json_t *level = NULL;
  json_object_foreach(value, name, level) {
    const char *inner = str_format(reader->arena, "%s.%s", key, name);
    if (is_among(reader->arena, str_from(name), names))
      json_object_set_new(levels, name, read_choice(reader, inner, level, LEVELS));
    else
      refuse_key(reader, inner, names);
  }
  return levels;
}

static json_t *read_item(const SettingsReader *reader, Shape shape, json_t *item) {
  const char *text = json_string_value(item);
  if (shape == SHAPE_NAMES)
    return json_incref(item);
  return json_string_nocheck(
      path_is_absolute(text) ? text : path_join(reader->arena, reader->folders.items[0], text));
}

static json_t *read_list(SettingsReader *reader, const char *key, Shape shape, json_t *value) {
  bool is_valid = json_is_array(value);
  for (size_t i = 0; i < json_array_size(value); i++)
    is_valid &= json_string_length(json_array_get(value, i)) > 0;
  if (!is_valid)
    return refuse(
        reader, key,
        SAY(reader->language, "a list of strings, none of them empty", "须为非空字符串的列表"));
  for (size_t i = 0; shape == SHAPE_PATTERNS && i < json_array_size(value); i++)
    if (str_starts_with(wire_str(json_array_get(value, i)), "!"))
      return refuse(
          reader, key,
          SAY(reader->language, "free of patterns that start with !", "不支持以 ! 开头的模式"));
  json_t *list = json_array();
  for (size_t i = 0; i < json_array_size(value); i++) {
    json_t *item = json_array_get(value, i);
    if (shape != SHAPE_PATTERNS)
      json_array_append_new(list, read_item(reader, shape, item));
    for (size_t k = 0; shape == SHAPE_PATTERNS && k < reader->folders.count; k++)
      json_array_append_new(
          list, json_pack("[o,O]", json_string_nocheck(reader->folders.items[k]), item));
  }
  return list;
}

static json_t *read_value(SettingsReader *reader, size_t index, json_t *value) {
  const char *key = known[index].key;
  switch (known[index].shape) {
  case SHAPE_CHOICE:
    return str_is(wire_str(value), "auto") && str_is(str_from(key), "language")
               ? NULL
               : read_choice(reader, key, value,
                             known[index].choices ? known[index].choices : catalog_target_names());
  case SHAPE_SWITCH:
    return json_is_boolean(value)
               ? json_incref(value)
               : refuse(reader, key,
                        SAY(reader->language, "one of: true, false", "的可选值为：true, false"));
  case SHAPE_PATH:
    return !json_is_string(value) ? refuse(reader, key, SAY(reader->language, "a path", "须为路径"))
           : json_string_length(value) ? read_item(reader, SHAPE_PATH, value)
                                       : NULL;
  case SHAPE_LEVELS:
    return read_levels(reader, key, value);
  default:
    return read_list(reader, key, known[index].shape, value);
  }
}

json_t *settings_read(SettingsReader *reader, json_t *section) {
  json_t *valid = json_object();
  const char *key = NULL;
  json_t *value = NULL;
  Language language = reader->language;
  Str asked = wire_str(json_object_get(section, "language"));
  reader->language = str_is(asked, "zh")   ? LANGUAGE_ZH
                     : str_is(asked, "en") ? LANGUAGE_EN
                                           : language;
  json_object_foreach(section, key, value) {
    size_t index = 0;
    while (index < COUNT_OF(known) && strcmp(known[index].key, key) != 0)
      index++;
    // The last two are the VS Code extension's own, and come along in its section.
    if (json_is_null(value) ||
        str_in_words(str_from(key), *reader->prefix ? "path trace" : "$schema"))
      continue;
    if (index < COUNT_OF(known)) {
      json_object_set_new(valid, key, read_value(reader, index, value));
      continue;
    }
    Buffer keys = {0};
    for (size_t i = 0; i < COUNT_OF(known); i++)
      buffer_printf(&keys, "%s%s", i ? ", " : "", known[i].key);
    refuse_key(reader, key, buffer_finish(&keys, reader->arena));
  }
  return valid;
}
