#include "analysis/views.h"

#include "analysis/contents.h"
#include "analysis/infer.h"
#include "analysis/operation.h"

enum { MOST_STEPS = 24, MOST_READS = 64 };

static bool is_known(Context *context, const Node *node, unsigned kind) {
  return (infer(context, node).kinds & ~KIND_NONE) == kind;
}

// Whether an index is a tensor, an array or a list, which makes the result a copy.
static Truth is_array(Context *context, const Node *index) {
  unsigned kinds = index->kind == NODE_SLICE ? 0 : infer(context, index).kinds & ~KIND_NONE;
  if (!(kinds & (KIND_TENSOR | KIND_LIST | KIND_FOREIGN)) || str_is(text_of(context, index), "..."))
    return TRUTH_NO;
  Contents contents = contents_of(context, index);
  if (contents.is_scalar)
    return TRUTH_NO;
  // A tuple in a variable is mostly made of slices.
  const Node *bare = node_bare(index);
  if (contents.seems_tensor || bare->kind == NODE_LIST || bare->kind == NODE_TUPLE)
    return TRUTH_YES;
  // `i + 1` and `-n` are positions.
  bool is_position = bare->kind == NODE_BINARY || (bare->kind == NODE_UNARY && !contents.kind);
  return is_position ? TRUTH_NO : TRUTH_UNKNOWN;
}

// torch reads a list of sequences as one index for each axis.
static bool is_irregular_list(Context *context, const Node *list) {
  for (const Node *item = list->first; item; item = item->next)
    if (is_known(context, item, KIND_LIST) || contents_of(context, item).seems_tensor)
      return !list->next && list->parent->first->next == list;
  return !list->first;
}

static bool is_foreign_index(Context *context, const Node *index) {
  if (index->kind == NODE_CALL && str_is(text_of(context, index->first), "range"))
    return true;
  if (index->kind != NODE_SLICE)
    return is_known(context, index, KIND_FOREIGN);
  for (const Node *bound = index->first; bound; bound = bound->next)
    if (is_known(context, bound, KIND_FOREIGN))
      return true;
  return false;
}

// For the forms that need not be arrays.
static bool is_spelled(Context *context, const Node *index, Str form) {
  Str text = text_of(context, index);
  if (str_is(form, "foreign"))
    return is_foreign_index(context, index);
  if (str_is(form, "number"))
    return index->kind != NODE_SLICE && is_known(context, index, KIND_INT);
  if (str_is(form, "empty"))
    return str_is(text, ":0");
  return str_is(text, "...") && !index->next && index->parent->first->next == index;
}

Truth subscript_picks(Context *context, const Node *subscript, Str form) {
  if (str_in_words(form, "foreign number empty whole")) {
    for (const Node *index = subscript->first->next; index; index = index->next)
      if (is_spelled(context, index, form))
        return TRUTH_YES;
    return TRUTH_NO;
  }
  Truth picks = TRUTH_NO;
  bool follows_slice = false;
  bool follows_new_axis = false;
  for (const Node *index = subscript->first->next; index; index = index->next) {
    Truth array = is_array(context, index);
    Contents contents = array ? contents_of(context, index) : (Contents){0};
    bool fits = true;
    if (str_is(form, "late"))
      fits = follows_slice;
    else if (str_is(form, "positions"))
      fits = contents.kind != KIND_BOOL;
    else if (str_is(form, "irregular"))
      fits = follows_new_axis || contents.width == WIDTH_BYTE ||
             (index->kind == NODE_LIST && is_irregular_list(context, index));
    picks = fits && array > picks ? array : picks;
    follows_slice |= index->kind == NODE_SLICE || str_is(text_of(context, index), "...");
    follows_new_axis |= str_is(text_of(context, index), "None");
  }
  return picks;
}

const Node *subscript_chain_end(const Node *operand) {
  const Node *end = NULL;
  for (; node_is(operand->parent, NODE_SUBSCRIPT) && operand->parent->first == operand;
       operand = end)
    end = operand->parent;
  return end;
}

// What a name is bound to, or the sequence that it is one item of.
static const Node *value_or_sequence(const Binding *binding) {
  const Node *target = binding->target;
  if (target->parent->kind == NODE_BARE_TUPLE || target->parent->kind == NODE_TUPLE)
    target = target->parent;
  const Node *above = target->parent;
  if (above->kind == NODE_ASSIGNMENT && above->first == target && target != binding->target) {
    const Node *value = node_bare(node_child(above, FIELD_RIGHT));
    return node_is(value, NODE_CALL) ? value : NULL;
  }
  return operation_value(binding);
}

static Truth is_strided(Context *context, const Node *node, int *steps) {
  node = node_bare(node);
  if (!node || (*steps)-- <= 0)
    return TRUTH_UNKNOWN;
  if (node->kind == NODE_BINARY || node->kind == NODE_COMPARISON || node->kind == NODE_UNARY)
    return TRUTH_NO;
  if (node->kind == NODE_SUBSCRIPT) {
    const Node *first = node->first->next;
    if (subscript_picks(context, node, str_from("array")) == TRUTH_YES)
      return TRUTH_NO;
    return first && first->next ? TRUTH_YES : is_strided(context, node->first, steps);
  }
  Operation operation = operation_of(context, node);
  if (operation_is(context, &operation, "views", "strided"))
    return TRUTH_YES;
  if (operation_is(context, &operation, "views", "reshaped") ||
      operation_is(context, &operation, "views", "same"))
    return is_strided(context, operation.input, steps);
  if (node->kind == NODE_CALL)
    return operation.api ? TRUTH_NO : TRUTH_UNKNOWN;
  Bindings sources = operation_sources(context, node);
  Truth strided = sources.count ? TRUTH_NO : TRUTH_UNKNOWN;
  for (size_t i = 0; i < sources.count && strided != TRUTH_YES; i++) {
    Truth one = is_strided(context, value_or_sequence(sources.items[i]), steps);
    strided = one > strided ? one : strided;
  }
  return strided;
}

Truth view_is_strided(Context *context, const Node *tensor) {
  int steps = MOST_STEPS;
  return is_strided(context, tensor, &steps);
}

// The tensor that this expression is a view of in one step, or NULL.
static const Node *viewed_by(Context *context, const Node *node) {
  if (node->kind == NODE_SUBSCRIPT) {
    const Node *whole = node_bare(node->first);
    Operation parts = whole->kind == NODE_CALL ? operation_of(context, whole) : (Operation){0};
    if (operation_is(context, &parts, "views", "strided"))
      return whole;
    bool is_basic = subscript_picks(context, node, str_from("array")) == TRUTH_NO;
    return is_basic && contents_of(context, whole).seems_tensor ? whole : NULL;
  }
  Operation operation = operation_of(context, node);
  return operation_is(context, &operation, "views", "strided") ||
                 operation_is(context, &operation, "views", "reshaped")
             ? node_bare(operation.input)
             : NULL;
}

// Reading a size or a device is not reading the elements.
static bool reads_elements(Context *context, const Node *read) {
  if (read->parent->kind != NODE_ATTRIBUTE)
    return true;
  Operation member = {text_of(context, node_last(read->parent))};
  return !operation_is(context, &member, "views", "descriptions");
}

static bool is_read_after(Context *context, const Node *name, const Node *place) {
  // After `x = x[1:]` the whole has no name.
  if (str_equal(text_of(context, name), text_of(context, place)))
    return false;
  Bindings reaching = scope_reaching(context->program, name);
  uint32_t after = node_statement(place)->end;
  for (size_t i = 0; i < reaching.count && i < MOST_STEPS; i++) {
    const Nodes *reads = &reaching.items[i]->variable->reads;
    for (size_t k = reads->count; k && reads->count - k < MOST_READS; k--) {
      const Node *read = reads->items[k - 1];
      if (read->start >= after && reads_elements(context, read) &&
          operation_reads(context, read, reaching.items[i]))
        return true;
    }
  }
  return false;
}

// `wants_copy` until the way to the base has passed a part that the target copies.
static bool has_live_base(Context *context, const Node *node, const Node *place, bool wants_copy,
                          int *steps) {
  node = node_bare(node);
  if (!node || (*steps)-- <= 0)
    return false;
  const Node *base = viewed_by(context, node);
  if (base) {
    Operation operation = operation_of(context, node);
    wants_copy &= !operation_is(context, &operation, "views", "copied");
    bool is_live = base->kind == NODE_IDENTIFIER ? is_read_after(context, base, place)
                                                 : operation_sources(context, base).count;
    return (is_live && !wants_copy) || has_live_base(context, base, place, wants_copy, steps);
  }
  Bindings sources =
      node->kind == NODE_IDENTIFIER ? operation_sources(context, node) : (Bindings){0};
  for (size_t i = 0; i < sources.count; i++)
    if (has_live_base(context, value_or_sequence(sources.items[i]), place, wants_copy, steps))
      return true;
  return false;
}

bool view_has_live_base(Context *context, const Node *tensor) {
  int steps = MOST_STEPS;
  return has_live_base(context, tensor, tensor, false, &steps);
}

bool view_is_copied_part(Context *context, const Node *tensor) {
  int steps = MOST_STEPS;
  return has_live_base(context, tensor, tensor, true, &steps);
}

// Whether this read leaves its value where it can be seen after `place`.
static bool hands_on(Context *context, const Node *read, const Node *place) {
  const Node *above = read->parent;
  if (above->kind == NODE_LIST && above->parent->kind == NODE_ASSIGNMENT)
    return true;
  if (above->kind == NODE_ARGUMENTS) {
    const Node *callee = above->parent->first;
    return callee->kind == NODE_ATTRIBUTE &&
           str_in_words(text_of(context, node_last(callee)), "append insert");
  }
  if (above->kind != NODE_ASSIGNMENT || read->field != FIELD_RIGHT)
    return false;
  const Node *target = above->first;
  if (target->kind != NODE_IDENTIFIER)
    return target->kind == NODE_ATTRIBUTE ||
           (target->kind == NODE_SUBSCRIPT && !contents_of(context, target->first).seems_tensor);
  const Variable *other = scope_lookup(target->scope, text_of(context, target));
  return other && other->reads.count &&
         other->reads.items[other->reads.count - 1]->start >= node_statement(place)->end;
}

// Whether the value of this name was given another name, or put in a container, before this place.
static bool is_held_elsewhere(Context *context, const Node *name) {
  Bindings reaching =
      node_is(name, NODE_IDENTIFIER) ? scope_reaching(context->program, name) : (Bindings){0};
  for (size_t i = 0; i < reaching.count && i < MOST_STEPS; i++) {
    const Nodes *reads = &reaching.items[i]->variable->reads;
    for (size_t k = 0; k < reads->count && k < MOST_READS; k++)
      if (hands_on(context, reads->items[k], name) &&
          operation_reads(context, reads->items[k], reaching.items[i]))
        return true;
  }
  return false;
}

// Those that reach a name, seen through `+=` and its kin, which keep the object.
static Bindings origins_of(const Context *context, const Node *name) {
  enum { MOST_ORIGINS = 32 };
  Bindings origins = {0};
  Nodes reads = {0};
  if (node_is(name, NODE_IDENTIFIER))
    VEC_PUSH(context->arena, reads, (Node *)name);
  for (size_t i = 0; i < reads.count && i < MOST_ORIGINS; i++) {
    Bindings reaching = scope_reaching(context->program, reads.items[i]);
    for (size_t k = 0; k < reaching.count; k++) {
      if (reaching.items[k]->target->parent->kind == NODE_AUGMENTED)
        VEC_PUSH(context->arena, reads, reaching.items[k]->target);
      else
        VEC_PUSH(context->arena, origins, reaching.items[k]);
    }
  }
  return origins;
}

bool view_is_aliased(Context *context, const Node *name) {
  Bindings reaching = origins_of(context, name);
  for (size_t i = 0; i < reaching.count; i++) {
    const Node *value = binding_value(reaching.items[i]);
    if (node_is(value, NODE_SUBSCRIPT) || node_is(value, NODE_ATTRIBUTE) ||
        node_is(value, NODE_IDENTIFIER) || node_is(reaching.items[i]->region, NODE_FOR) ||
        reaching.items[i]->target->parent->kind == NODE_PARAMETER ||
        reaching.items[i]->target->parent->kind == NODE_PARAMETERS)
      return true;
  }
  return node_is(name, NODE_IDENTIFIER) &&
         (is_held_elsewhere(context, name) || view_has_live_base(context, name));
}

bool view_is_sliced(Context *context, const Node *node) {
  Bindings reaching = origins_of(context, node);
  for (size_t i = 0; i < reaching.count; i++) {
    const Node *target = reaching.items[i]->target;
    const Node *value = binding_value(reaching.items[i]);
    const Node *whole = node_is(value, NODE_SUBSCRIPT)     ? value->first
                        : target->parent->kind == NODE_FOR ? target->next
                                                           : NULL;
    if (whole && whole->kind != NODE_CALL && infer(context, whole).kinds == KIND_TENSOR)
      return true;
  }
  return node_is(node, NODE_SUBSCRIPT) || view_has_live_base(context, node);
}

bool view_is_window(Context *context, const Node *node) {
  if (!node_is(node, NODE_SUBSCRIPT) || view_is_sliced(context, node_bare(node->first)) ||
      view_has_live_base(context, node->first))
    return false;
  // An item of a list may be a tensor, and a slice of a list is none.
  bool is_of_tensor = is_known(context, node->first, KIND_TENSOR);
  for (const Node *index = node->first->next; index; index = index->next) {
    bool is_range = index->kind == NODE_SLICE || str_is(text_of(context, index), "...");
    if (!is_range && !is_known(context, index, KIND_INT))
      return false;
    is_of_tensor |= is_range;
  }
  return is_of_tensor;
}
