#include "mappings/rule_groups.h"

static json_t *filled_in(Arena *arena, json_t *value, Str word) {
  json_t *copy = json_copy(value);
  const char *text = json_string_value(value);
  if (text) {
    Buffer filled = {0};
    for (const char *hole = strstr(text, "{}"); hole; hole = strstr(text, "{}")) {
      buffer_add(&filled, (Str){text, (size_t)(hole - text)});
      buffer_add(&filled, word);
      text = hole + 2;
    }
    buffer_puts(&filled, text);
    json_string_set(copy, buffer_finish(&filled, arena));
  }
  const char *key = NULL;
  json_t *item = NULL;
  json_object_foreach(value, key, item) {
    json_object_set_new(copy, key, filled_in(arena, item, word));
  }
  for (size_t i = 0; i < json_array_size(value); i++)
    json_array_set_new(copy, i, filled_in(arena, json_array_get(value, i), word));
  return copy;
}

static const char *add_rule(json_t *rules, const char *name, json_t *rule) {
  bool is_repeated = json_object_get(rules, name) != NULL;
  json_object_set_new(rules, name, rule);
  return is_repeated ? name : NULL;
}

const char *rule_groups_expand(Arena *arena, json_t *rules) {
  json_t *written = json_copy(rules);
  json_object_clear(rules);
  const char *repeated = NULL;
  const char *key = NULL;
  json_t *rule = NULL;
  json_object_foreach(written, key, rule) {
    const char *open = strchr(key, '{');
    const char *close = open ? strchr(open, '}') : NULL;
    if (!close && !repeated)
      repeated = add_rule(rules, str_copy(arena, str_from(key)), json_incref(rule));
    for (const char *at = open; close && at < close && !repeated;) {
      Str word = {at + 1, strcspn(at + 1, " }")};
      const char *name =
          str_format(arena, "%.*s%.*s%s", (int)(open - key), key, STR_ARG(word), close + 1);
      repeated = add_rule(rules, name, filled_in(arena, rule, word));
      at = word.data + word.length;
    }
  }
  json_decref(written);
  return repeated;
}
