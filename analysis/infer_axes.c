// Whether the code shows that a tensor has an axis. Many of the target's kernels refuse a 0-d one.
#include "analysis/infer.h"

#include "analysis/operation.h"
#include "analysis/resolve.h"

enum { MOST_STEPS = 48, MOST_READS = 64 };

typedef struct {
  Context *context;
  int steps; // left, since names may lead to one another in a circle
} Search;

static bool has_axes(Search *search, const Node *node);

static bool is_measure(const Search *search, const Node *attribute) {
  return node_is(attribute, NODE_ATTRIBUTE) &&
         catalog_is_about_axes(search->context->catalog, "measures",
                               text_of(search->context, node_last(attribute)));
}

static bool has_index(const Node *subscript, NodeKind kind) {
  for (const Node *index = subscript->first->next; index; index = index->next)
    if (index->kind == kind)
      return true;
  return false;
}

// `x[0]`, `x[1:]`, `x.shape[0]`, `b, c = x.shape` and `x.size(0)` fail on a 0-d tensor.
static bool read_needs_axes(const Search *search, const Node *read) {
  const Node *above = read->parent;
  if (above->first != read)
    return false;
  if (above->kind == NODE_SUBSCRIPT)
    return has_index(above, NODE_SLICE) || has_index(above, NODE_NUMBER);
  if (!is_measure(search, above))
    return false;
  const Node *call = node_call_of(above);
  const Node *size = call ? call : above;
  const Node *user = size->parent;
  if (call && node_first_argument(call))
    return true;
  if (user->kind == NODE_SUBSCRIPT)
    return user->first == size && !has_index(user, NODE_SLICE);
  return user->kind == NODE_ASSIGNMENT && user->first->kind == NODE_BARE_TUPLE &&
         user->first->first->kind == NODE_IDENTIFIER;
}

static bool binding_has_axes(Search *search, const Binding *binding) {
  const Nodes *reads = &binding->variable->reads;
  for (size_t i = 0; binding->region && i < reads->count && i < MOST_READS; i++)
    if (read_needs_axes(search, reads->items[i]) &&
        infer_always_reads(search->context, reads->items[i], binding))
      return true;
  return has_axes(search, binding_value(binding));
}

static bool attribute_has_axes(Search *search, const Node *attribute) {
  Context *context = search->context;
  Str name = text_of(context, node_last(attribute));
  Bindings sources = operation_sources(context, attribute);
  if (!sources.count) {
    Member member = infer_attribute_member(context, attribute, 0);
    return member.api && member.certain && catalog_is_about_axes(context->catalog, "weights", name);
  }
  bool all = !table_get(&program_of(context->program, attribute)->set_from_outside, name);
  for (size_t i = 0; all && i < sources.count; i++) {
    const Node *value = operation_value(sources.items[i]);
    all = str_is(text_of(context, value), "None") || has_axes(search, value);
  }
  return all;
}

static bool is_size(const Node *first) {
  if (!first)
    return false;
  if (node_is(first, NODE_LIST) || node_is(first, NODE_TUPLE))
    return first->first && first->first->kind != NODE_STAR;
  return node_is(first, NODE_NUMBER) || node_is(first, NODE_UNARY) ||
         (first->kind != NODE_STAR && first->next && first->next->kind != NODE_KEYWORD);
}

static bool result_has_axes(Search *search, const Node *call) {
  const Node *callee = node_bare(call->first);
  const Meaning *meaning = resolve(search->context, callee);
  if (meaning->kind && !meaning->api)
    return false;
  const Catalog *catalog = search->context->catalog;
  Type layer = meaning->api ? (Type){0} : infer(search->context, callee);
  if (layer.kinds == KIND_OBJECT && layer.api_class && !layer.user_class)
    return catalog_is_about_axes(catalog, "layers", str_last_part(str_from(layer.api_class->name)));
  if (!meaning->api && callee->kind != NODE_ATTRIBUTE)
    return false;
  Str name = meaning->api ? str_last_part(str_from(meaning->api->name))
                          : text_of(search->context, node_last(callee));
  const Node *first = node_first_argument(call);
  bool passes_receiver = first && meaning->api && meaning->api->kind == API_METHOD;
  const Node *size = passes_receiver ? first->next : first;
  return catalog_is_about_axes(catalog, "gives", name) ||
         (catalog_is_about_axes(catalog, "sizes", name) &&
          (is_size(size) || infer(search->context, size).kinds == KIND_INT)) ||
         (catalog_is_about_axes(catalog, "keeps", name) &&
          has_axes(search, meaning->api ? first : callee->first));
}

static bool has_axes(Search *search, const Node *node) {
  node = node_bare(node);
  if (!node || search->steps-- <= 0)
    return false;
  switch (node->kind) {
  case NODE_IDENTIFIER: {
    Bindings reaching = scope_reaching(search->context->program, node);
    bool all = reaching.count > 0;
    for (size_t i = 0; all && i < reaching.count; i++)
      all = binding_has_axes(search, reaching.items[i]);
    return all;
  }
  case NODE_CALL:
    return result_has_axes(search, node);
  case NODE_ATTRIBUTE:
    return attribute_has_axes(search, node);
  case NODE_CONDITIONAL:
    return has_axes(search, node->first) &&
           (str_is(text_of(search->context, node_last(node)), "None") ||
            has_axes(search, node_last(node)));
  case NODE_SUBSCRIPT:
    return has_index(node, NODE_SLICE);
  case NODE_UNARY:
    return has_axes(search, node_last(node));
  case NODE_BINARY:
  case NODE_COMPARISON:
    return !str_is(text_of(search->context, node_child(node, FIELD_OPERATOR)), "@") &&
           (has_axes(search, node->first) || has_axes(search, node_last(node)));
  default:
    return false;
  }
}

bool infer_has_axes(Context *context, const Node *tensor) {
  return has_axes(&(Search){context, MOST_STEPS}, tensor);
}

static unsigned count_sizes(const Node *first) {
  if (node_is(first, NODE_LIST) || node_is(first, NODE_TUPLE))
    first = first->first;
  else if (!is_size(first))
    return 0;
  unsigned count = 0;
  for (; first && first->kind != NODE_KEYWORD && first->kind != NODE_DOUBLE_STAR;
       first = first->next) {
    if (first->kind == NODE_STAR)
      return 0;
    count++;
  }
  return count;
}

static unsigned rank_of(Search *search, const Node *node) {
  Context *context = search->context;
  node = node_bare(node);
  if (!node || search->steps-- <= 0)
    return 0;
  if (node->kind == NODE_BINARY) {
    // Broadcasting with what is not known gives at least the rank of what is.
    unsigned left = rank_of(search, node->first);
    unsigned right = rank_of(search, node_last(node));
    return left > right ? left : right;
  }
  if (node->kind != NODE_CALL) {
    Bindings sources = operation_sources(context, node);
    return sources.count == 1 ? rank_of(search, operation_value(sources.items[0])) : 0;
  }
  Operation operation = operation_of(context, node);
  if (operation_is(context, &operation, "axes", "sizes")) {
    bool builds = operation.api && !operation.is_member && operation.api->kind == API_FUNCTION &&
                  !(infer(context, operation.input).kinds == KIND_TENSOR);
    return count_sizes(builds ? operation.input : operation.arguments);
  }
  bool adds = operation_is(context, &operation, "axes", "adds");
  unsigned rank = adds || operation_is(context, &operation, "axes", "keeps")
                      ? rank_of(search, operation.input)
                      : 0;
  return rank ? rank + adds : 0;
}

unsigned infer_rank(Context *context, const Node *tensor) {
  return rank_of(&(Search){context, MOST_STEPS}, tensor);
}
