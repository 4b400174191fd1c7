// JSON on the wire. jansson reads it; it is written straight to a buffer, because building a tree
// for every diagnostic would cost more than finding them.
#ifndef PROTOCOL_WIRE_H
#define PROTOCOL_WIRE_H

#include "base/text.h"

#include <jansson.h>

// Stands in for each byte of malformed UTF-8 that wire_parse() met, as U+FFFD does for each lone
// surrogate, so that columns keep their meaning.
#define WIRE_SUBSTITUTE '\x1A'

// NULL, with `error` filled in, for text that is not JSON even when mended.
json_t *wire_parse(Str text, json_error_t *error, bool *mended);

// Follows a dotted path of keys. NULL when any step is missing, or when `value` is.
json_t *wire_get(json_t *value, const char *path);
// Empty, with NULL data, for anything but a string.
Str wire_str(const json_t *value);
bool wire_list_has(const json_t *list, const char *item);

// A quoted string, with U+FFFD for malformed UTF-8.
void wire_put_str(Buffer *out, Str text);
// Writes null for NULL, as wire_put_value() does.
void wire_put_string(Buffer *out, const char *text);
void wire_put_value(Buffer *out, const json_t *value);
void wire_put_size(Buffer *out, size_t number);
// The comma before an item, unless it is the first in its array.
void wire_put_separator(Buffer *out);

#endif
