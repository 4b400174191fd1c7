// The values that flags and editor settings share.
#ifndef SERVER_CHOICES_H
#define SERVER_CHOICES_H

#include "analysis/analysis.h"

#define DEFAULT_TARGET "paddle"

// These leave the result alone, and return false, for a name that is not among the choices.
bool language_from_name(Str name, Language *language);
bool style_from_name(Str name, Style *style);

// From a tag such as "zh-CN" or "zh_TW.UTF-8".
Language language_from_locale(const char *locale);
Language language_from_environment(void);

#endif
