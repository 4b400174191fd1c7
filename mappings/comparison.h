// Compares an API with its nearest native counterpart, line by line. The category, the parameter
// table and the remarks of findings all come from these lines.
#ifndef MAPPINGS_COMPARISON_H
#define MAPPINGS_COMPARISON_H

#include "mappings/api.h"

typedef enum { LINE_PARAMETER, LINE_RETURN, LINE_BEHAVIOUR } LineKind;

typedef struct {
  LineKind kind;
  const char *torch, *target; // the parameter's names; NULL on the side that lacks it
  Category category;
  const Row *row; // NULL for a parameter that is passed as written, or left at its default
  Note note;
  const Condition *matters;
} Line;

typedef struct Comparison {
  Line *items;
  size_t count, capacity;
} Comparison;

// torch's parameters in order, then the target's own, the result and the behaviour.
// Empty when the rule has no API to compare with.
Comparison comparison_lines(Catalog *catalog, const Api *api);
Category comparison_category(Catalog *catalog, const Api *api);

// One or two sentences, each ending in a full stop.
void comparison_write_remark(Buffer *out, const Catalog *catalog, const Api *api, const Line *line,
                             Language language);

#endif
