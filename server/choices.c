#include "server/choices.h"

#include <ctype.h>
#include <stdlib.h>

bool language_from_name(Str name, Language *language) {
  if (!str_in_words(name, "en zh"))
    return false;
  *language = str_is(name, "zh") ? LANGUAGE_ZH : LANGUAGE_EN;
  return true;
}

bool style_from_name(Str name, Style *style) {
  if (!str_in_words(name, "faithful native"))
    return false;
  *style = str_is(name, "native") ? STYLE_NATIVE : STYLE_FAITHFUL;
  return true;
}

Language language_from_locale(const char *locale) {
  bool chinese =
      tolower((unsigned char)locale[0]) == 'z' && tolower((unsigned char)locale[1]) == 'h';
  return chinese ? LANGUAGE_ZH : LANGUAGE_EN;
}

Language language_from_environment(void) {
  static const char *const variables[] = {"LC_ALL", "LC_MESSAGES", "LANG"};
  for (size_t i = 0; i < COUNT_OF(variables); i++) {
    const char *locale = getenv(variables[i]);
    if (locale && *locale)
      return language_from_locale(locale);
  }
  return LANGUAGE_EN;
}
