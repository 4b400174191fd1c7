#include "analysis/context.h"

typedef struct {
  const void *field, *value;
} Memo;

static bool is_own(const Context *context, const Node *node) {
  return !context->project || program_of(context->program, node) == context->program;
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
