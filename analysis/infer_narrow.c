// What type tests around a read say of its value.
#include "analysis/infer.h"

#include "analysis/resolve.h"
#include "mappings/lexer.h"

static bool is_tensor_test(Context *context, const Node *call) {
  return catalog_is_tensor_test(context->catalog, resolve(context, call->first)->api);
}

bool infer_has_type_tests(Context *context, const Variable *variable) {
  static const bool answers[] = {false, true};
  const Node *home = variable->scope->owner;
  const bool *known = context_recall(context, home, &variable->type_tests);
  if (known)
    return *known;
  bool found = false;
  for (size_t i = 0; i < variable->reads.count && !found; i++) {
    const Node *list = variable->reads.items[i]->parent;
    found = list->kind == NODE_ARGUMENTS && list->first == variable->reads.items[i] &&
            list->parent->kind == NODE_CALL &&
            (resolve_is_builtin(context, list->parent->first, "isinstance type hasattr") ||
             is_tensor_test(context, list->parent));
  }
  context_remember(context, home, &variable->type_tests, &answers[found]);
  return found;
}

typedef struct {
  Context *context;
  Str name;
  Type type;       // that a test has shown; no kinds until one does
  bool not_tensor; // a test for a tensor has failed
} Narrowing;

static void learn(Narrowing *narrowing, const Node *condition, bool holds) {
  Context *context = narrowing->context;
  condition = node_bare(condition);
  if (node_is(condition, NODE_NOT)) {
    learn(narrowing, node_last(condition), !holds);
  } else if (node_is(condition, NODE_BOOLEAN) &&
             str_is(text_of(context, node_child(condition, FIELD_OPERATOR)),
                    holds ? "and" : "or")) {
    learn(narrowing, condition->first, holds);
    learn(narrowing, node_last(condition), holds);
  }
  const Node *subject = node_is(condition, NODE_CALL) ? node_first_argument(condition) : NULL;
  if (!subject || !str_equal(text_of(context, subject), narrowing->name))
    return;
  Type type = is_tensor_test(context, condition) ? (Type){KIND_TENSOR}
              : resolve_is_builtin(context, condition->first, "isinstance")
                  ? type_from_annotation(context, subject->next)
                  : TYPE_UNKNOWN;
  if (holds && type.kinds != KIND_ANY && !narrowing->type.kinds)
    narrowing->type = type;
  // Failing a test for a kind of tensor, such as a parameter, rules nothing out.
  const Api *tested = resolve(context, subject->next)->api;
  narrowing->not_tensor |= !holds && (is_tensor_test(context, condition) ||
                                      tested == catalog_receiver_class(context->catalog, 0));
}

static bool opens_with(const Context *context, const Node *statement, const char *words) {
  Str text = text_of(context, statement);
  size_t length = 0;
  while (length < text.length && is_name_byte(text.data[length]))
    length++;
  return str_in_words(str_slice(text, 0, length), words);
}

// An assertion, or an `if` that leaves, holds for the statements after it.
static void learn_from_earlier(Narrowing *narrowing, const Node *statement, uint32_t bound_at) {
  enum { MOST_STATEMENTS = 64 };
  const Node *earlier = statement->parent->first;
  for (int i = 0; earlier != statement && i < MOST_STATEMENTS; earlier = earlier->next, i++) {
    const Node *body = earlier->kind == NODE_IF ? node_child(earlier, FIELD_BODY) : NULL;
    if (earlier->start < bound_at)
      continue;
    if (body && opens_with(narrowing->context, node_last(body), "return raise continue break"))
      learn(narrowing, earlier->first, false);
    else if (earlier->kind == NODE_OTHER && opens_with(narrowing->context, earlier, "assert"))
      learn(narrowing, earlier->first, true);
  }
}

static void learn_from_place(Narrowing *narrowing, const Node *at) {
  const Node *above = at->parent;
  if (above->kind == NODE_IF && at != above->first) {
    learn(narrowing, above->first, at->field == FIELD_BODY);
    for (const Node *clause = above->first; clause != at; clause = clause->next)
      if (clause->kind == NODE_IF)
        learn(narrowing, clause->first, false);
  } else if (above->kind == NODE_CONDITIONAL && at != above->first->next) {
    learn(narrowing, above->first->next, at == above->first);
  } else if (above->kind == NODE_BOOLEAN && at != above->first) {
    learn(narrowing, above->first,
          str_is(text_of(narrowing->context, node_child(above, FIELD_OPERATOR)), "and"));
  }
}

Type infer_narrowed(Context *context, const Node *read, Bindings reaching, Type type) {
  uint32_t bound_at = 0;
  bool is_rebound_later = false;
  for (size_t i = 0; i < reaching.count; i++) {
    is_rebound_later |= reaching.items[i]->from > read->start;
    if (reaching.items[i]->from <= read->start && reaching.items[i]->from > bound_at)
      bound_at = reaching.items[i]->from;
  }
  Narrowing narrowing = {context, text_of(context, read)};
  for (const Node *at = read; at->parent && at->scope == read->scope; at = at->parent) {
    if (at->parent->kind == NODE_BLOCK)
      learn_from_earlier(&narrowing, at, bound_at);
    else if (bound_at <= at->parent->start)
      learn_from_place(&narrowing, at);
    // A test outside the loop says nothing of what a later pass has bound.
    if (is_rebound_later && (at->parent->kind == NODE_FOR || at->parent->kind == NODE_WHILE))
      break;
  }
  if (narrowing.type.kinds)
    return narrowing.type.kinds == KIND_TENSOR && type.kinds == KIND_TENSOR ? type : narrowing.type;
  if (narrowing.not_tensor && type.kinds != KIND_TENSOR) {
    type.kinds &= ~KIND_TENSOR;
    type.elements = 0;
    type.shows_tensor = false;
  }
  return type;
}
