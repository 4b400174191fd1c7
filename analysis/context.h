// What every step of an analysis works with.
#ifndef ANALYSIS_CONTEXT_H
#define ANALYSIS_CONTEXT_H

#include "analysis/analysis.h"
#include "analysis/scope.h"
#include "mappings/api.h"

typedef struct {
  Arena *arena;
  Catalog *catalog;
  Language language;
  Style style;
  Program *program;
  bool prefers_single_quotes;
  int depth; // of the inference that is under way
} Context;

static inline Str text_of(const Context *context, const Node *node) {
  return program_text(context->program, node);
}

#endif
