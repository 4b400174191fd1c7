#include "analysis/context.h"

typedef struct {
  const void *field, *value;
} Memo;

static bool is_own(const Context *context, const Node *node) {
  return !context->project || program_of(context->program, node) == context->program;
}

typedef struct {
  const Node *node;
  Notes notes;
} ForeignNotes;

Notes *context_find_notes(Context *context, const Node *node) {
  if (is_own(context, node)) {
    VEC_PUSH(context->arena, context->notes, (Notes){0});
    ((Node *)node)->notes = (uint32_t)context->notes.count;
    return &context->notes.items[node->notes - 1];
  }
  ForeignNotes *kept = table_get(&context->memos, (Str){(const char *)&node, sizeof(Node *)});
  if (!kept) {
    kept = ARENA_NEW(context->arena, ForeignNotes);
    kept->node = node;
    table_put(context->arena, &context->memos, (Str){(const char *)&kept->node, sizeof(Node *)},
              kept);
  }
  return &kept->notes;
}

Node *context_copy_node(Context *context, const Node *node) {
  Node *copy = ARENA_NEW(context->arena, Node);
  *copy = *node;
  copy->notes = 0;
  Notes notes = *context_notes(context, node);
  *context_notes(context, copy) = notes;
  return copy;
}

const void *context_recall(const Context *context, const Node *node, const void *const *field) {
  if (is_own(context, node))
    return *field;
  const Memo *memo = table_get(&context->memos, (Str){(const char *)&field, sizeof field});
  return memo ? memo->value : NULL;
}

void context_remember(Context *context, const Node *node, const void *const *field,
                      const void *value) {
  if (is_own(context, node)) {
    *(const void **)field = value;
    return;
  }
  Memo *memo = ARENA_NEW(context->arena, Memo);
  *memo = (Memo){field, value};
  table_put(context->arena, &context->memos, (Str){(const char *)&memo->field, sizeof field}, memo);
}
