#include "server/json_spans.h"

#include "mappings/lexer.h"

enum { DEEPEST = 2048 };

static const char *skip_space(const char *at) {
  return at + strspn(at, " \t\r\n");
}

// Each of these moves `*at` past what it reads, or to the fault.
static bool skip_string(const char **at) {
  if (**at != '"')
    return false;
  for (++*at; *(*at += strcspn(*at, "\"\\\n")) == '\\' && (*at)[1];)
    *at += 2;
  if (**at != '"')
    return false;
  ++*at;
  return true;
}

static bool skip_sign(const char **at, char sign) {
  *at = skip_space(*at);
  if (**at != sign)
    return false;
  *at = skip_space(*at + 1);
  return true;
}

static bool skip_scalar(const char **at) {
  Str word = {*at, 0};
  while (is_name_byte(word.data[word.length]) ||
         str_contains(str_from("+-."), word.data[word.length]))
    word.length++;
  if (!str_in_words(word, "true false null NaN Infinity -Infinity") &&
      (!word.length || strspn(*at, "+-.0123456789eE") != word.length))
    return false;
  *at += word.length;
  return true;
}

static bool skip_value(const char **at, int depth) {
  bool is_object = **at == '{';
  if (!is_object && **at != '[')
    return **at == '"' ? skip_string(at) : skip_scalar(at);
  char closer = is_object ? '}' : ']';
  *at = skip_space(*at + 1);
  for (bool has_more = **at != closer; has_more; has_more = skip_sign(at, ','))
    if (depth == DEEPEST || (is_object && !(skip_string(at) && skip_sign(at, ':'))) ||
        !skip_value(at, depth + 1))
      return false;
  if (**at != closer)
    return false;
  ++*at;
  return true;
}

static Str value_at(const char *start) {
  const char *end = start;
  return skip_value(&end, 0) ? (Str){start, (size_t)(end - start)} : (Str){0};
}

bool json_span_check(Str text, Str *value) {
  const char *start = skip_space(text.data);
  const char *end = start;
  bool is_valid = skip_value(&end, 0);
  if (is_valid && skip_space(end) == text.data + text.length) {
    *value = (Str){start, (size_t)(end - start)};
    return true;
  }
  *value = (Str){is_valid ? skip_space(end) : end, 0};
  return false;
}

// The key or value that follows `previous` and the sign after that.
static Str following(Str container, Str previous) {
  const char *sign = previous.data ? skip_space(previous.data + previous.length) : container.data;
  return sign + 1 < container.data + container.length ? value_at(skip_space(sign + 1)) : (Str){0};
}

Str json_span_member(Str object, const char *key) {
  Str name = {0};
  for (Str value = {0}; str_starts_with(object, "{") && (name = following(object, value)).data;) {
    value = following(object, name);
    if (str_is(str_slice(name, 1, name.length - 1), key))
      return value;
  }
  return (Str){0};
}

Str json_span_next(Str list, Str previous) {
  return str_starts_with(list, "[") ? following(list, previous) : (Str){0};
}
