// What every step of an analysis works with.
#ifndef ANALYSIS_CONTEXT_H
#define ANALYSIS_CONTEXT_H

#include "analysis/analysis.h"
#include "analysis/scope.h"
#include "mappings/api.h"

// Kept by infer.c and resolve.c.
typedef struct {
  const void *type, *meaning;
} Notes;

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
  Table consulted;                    // the other files that were looked at, kept by modules.c
  Table importers, searched;          // where their imports lead and what words they hold, likewise
  Table users;                        // which of them use a name, likewise
  bool is_compared, is_as_in_project; // whether the project has this very text, likewise
  Table exports;                      // what their top-level names mean, kept by resolve.c
  Table memos;
  Vec(Notes) notes;
  Table contents;  // kept by contents.c
  Table overrides; // kept by class_traits.c
} Context;

// What context_notes() does for a node that is new to it, or another file's.
Notes *context_find_notes(Context *context, const Node *node);

// What was worked out about a node. It is borrowed until the next call.
static inline Notes *context_notes(Context *context, const Node *node) {
  return node->notes ? &context->notes.items[node->notes - 1] : context_find_notes(context, node);
}

// A copy that is no part of the tree, with notes of its own.
Node *context_copy_node(Context *context, const Node *node);

// What was worked out about a binding or a variable at `node` is kept in `field`, unless the node
// is another file's: those are shared among analyses, so the context keeps it.
const void *context_recall(const Context *context, const Node *node, const void *const *field);
void context_remember(Context *context, const Node *node, const void *const *field,
                      const void *value);

static inline Str text_of(const Context *context, const Node *node) {
  return program_text(context->program, node);
}

#endif
