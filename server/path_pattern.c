// fnmatch() has no `**`, and Windows has no fnmatch().
#include "server/path_pattern.h"

#include "protocol/utf8.h"

typedef Vec(const char *) Names;

static Names split(Arena *arena, const char *path) {
  Names names = {0};
  while (*(path += strspn(path, "/\\"))) {
    Str name = {path, strcspn(path, "/\\")};
    if (!str_is(name, "."))
      VEC_PUSH(arena, names, str_copy(arena, name));
    path += name.length;
  }
  return names;
}

// The bytes of the pattern that match one character, which starts with `byte`; or 0.
static size_t match_set(const char *pattern, unsigned char byte) {
  const char *at = pattern + 1;
  bool is_negated = *at == '!' || *at == '^';
  bool is_in = false;
  for (at += is_negated; *at && *at != ']'; at++) {
    unsigned char low = (unsigned char)*at;
    at += at[1] == '-' && at[2] && at[2] != ']' ? 2 : 0;
    is_in |= low <= byte && byte <= (unsigned char)*at;
  }
  return is_in != is_negated ? (size_t)(at + 1 - pattern) : 0;
}

static bool name_matches(const char *pattern, const char *name) {
  const char *after_star = NULL;
  const char *retry = NULL;
  while (*name) {
    bool is_set = *pattern == '[' && strchr(pattern, ']');
    bool is_wild = is_set || *pattern == '?';
    size_t used = is_set ? match_set(pattern, (unsigned char)*name) : is_wild || *pattern == *name;
    if (*pattern == '*') {
      after_star = ++pattern;
      retry = name;
    } else if (used) {
      pattern += used;
      for (name++; is_wild && utf8_is_continuation(*name);)
        name++;
    } else if (after_star) {
      pattern = after_star;
      name = ++retry;
    } else {
      return false;
    }
  }
  return !pattern[strspn(pattern, "*")];
}

static bool matches_from(const Names *pattern, size_t at, const Names *path, size_t from) {
  if (at == pattern->count)
    return true;
  if (strcmp(pattern->items[at], "**") == 0)
    return matches_from(pattern, at + 1, path, from) ||
           (from < path->count && matches_from(pattern, at, path, from + 1));
  return from < path->count && name_matches(pattern->items[at], path->items[from]) &&
         matches_from(pattern, at + 1, path, from + 1);
}

bool path_matches(Arena *arena, Str pattern, const char *relative) {
  const char *text = str_copy(arena, pattern);
  bool floats = strcspn(text, "/\\") + 1 >= pattern.length;
  Names names = split(arena, floats ? str_format(arena, "**/%s", text) : text);
  Names path = split(arena, relative);
  return matches_from(&names, 0, &path, 0);
}
