// Tells at once that a text lacks a name, for all but a few of the names that it lacks.
#ifndef ANALYSIS_WORD_FILTER_H
#define ANALYSIS_WORD_FILTER_H

#include "base/text.h"

typedef struct WordFilter WordFilter;

// One free() releases it.
WordFilter *word_filter_new(Str text);
bool word_filter_may_hold(const WordFilter *filter, Str name);

#endif
