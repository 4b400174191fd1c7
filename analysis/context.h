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
  struct Ignores *ignores;
  Project *project;
  Table consulted;           // the other files that were looked at, kept by modules.c
  Table importers, searched; // where their imports lead and what words they hold, likewise
  Table exports;             // what their top-level names mean, kept by resolve.c
  Table memos;
  Table contents;  // kept by contents.c
  Table overrides; // kept by class_traits.c
} Context;

// What was worked out about a node is kept in `field`, unless the node is another file's: those are
// shared among analyses, so the context keeps it.
const void *context_recall(const Context *context, const Node *node, const void *const *field);
void context_remember(Context *context, const Node *node, const void *const *field,
                      const void *value);

static inline Str text_of(const Context *context, const Node *node) {
  return program_text(context->program, node);
}

#endif
