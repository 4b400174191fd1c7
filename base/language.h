// The languages of user-facing messages.
#ifndef BASE_LANGUAGE_H
#define BASE_LANGUAGE_H

typedef enum { LANGUAGE_EN, LANGUAGE_ZH } Language;

// A macro, so that the compiler still checks both as printf formats.
#define SAY(language, en, zh) ((language) == LANGUAGE_ZH ? (zh) : (en))

#endif
