// Finds where the values of a JSON text are, which jansson does not tell. It also passes what
// Python writes into a notebook's outputs and jansson refuses: NaN, huge integers, lone surrogates.
#ifndef SERVER_JSON_SPANS_H
#define SERVER_JSON_SPANS_H

#include "base/text.h"

// Gives the one value that `text` holds, without the space around it. False when it is malformed,
// and then `value` starts at the fault. `text` must be followed by a NUL.
bool json_span_check(Str text, Str *value);

// The next two take a value of a checked text, and give empty text, with NULL data, for nothing.
Str json_span_member(Str object, const char *key);
// The item after `previous`, or for NULL data, the first.
Str json_span_next(Str list, Str previous);

#endif
