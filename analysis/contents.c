#include "analysis/contents.h"

#include "analysis/infer.h"
#include "analysis/operation.h"
#include "analysis/resolve.h"
#include "mappings/libraries.h"
#include "mappings/word_lists.h"

enum { DEEPEST = 300, MOST_READS = 32, MOST_SOURCES = 16 };

static bool is_listed(const Context *context, const char *list, Str word) {
  return word_is_listed(context->catalog, "contents", list, word);
}

static Contents holding(Contents contents, unsigned kind, Ground ground) {
  contents.kind = ground ? kind : 0;
  contents.ground = kind ? ground : GROUND_NONE;
  contents.width = WIDTH_USUAL;
  contents.is_matched = false;
  contents.is_mask &= kind != KIND_FLOAT;
  return contents;
}

static Contents at_most(Contents contents, Ground ground) {
  contents.ground = contents.ground < ground ? contents.ground : ground;
  return contents;
}

// Of a value that is one or the other.
static Contents either(Contents a, Contents b) {
  if (a.is_plain || b.is_plain)
    return a.is_plain ? b : a;
  // What may be no float is the one that can be refused.
  Contents both = a.kind && (a.kind != KIND_FLOAT || !b.kind) ? a : b;
  if (a.kind == b.kind && a.width == b.width)
    both = at_most(at_most(both, a.ground), b.ground);
  else
    both = both.kind == KIND_FLOAT ? holding(both, 0, GROUND_NONE) : at_most(both, GROUND_HABIT);
  both.seems_tensor = a.seems_tensor || b.seems_tensor;
  both.is_scalar = a.is_scalar && b.is_scalar;
  both.is_matched = a.is_matched && b.is_matched;
  return both;
}

// Of arithmetic on both.
static Contents promoted(Contents a, Contents b) {
  bool takes_b = b.kind == KIND_FLOAT && (a.kind != KIND_FLOAT || b.ground > a.ground);
  Contents result = takes_b || (a.kind != KIND_FLOAT && (a.is_plain || !a.kind)) ? b : a;
  if (result.kind != KIND_FLOAT && a.kind && b.kind) {
    result = at_most(at_most(result, a.ground), b.ground);
    result.kind = a.kind == b.kind ? a.kind : KIND_INT;
    if (!a.is_plain && !b.is_plain && a.width != b.width)
      result.width = a.kind == KIND_BOOL ? b.width : b.kind == KIND_BOOL ? a.width : WIDTH_USUAL;
  } else if (result.kind != KIND_FLOAT) {
    // With a value of unknown type, positions mostly stay positions, and a mask selects floats.
    bool stays = result.kind == KIND_INT && !result.is_plain && !result.is_mask &&
                 (result.width == WIDTH_NARROW || !(a.kind ? b : a).seems_tensor);
    result = stays ? at_most(result, GROUND_HABIT) : holding(result, 0, GROUND_NONE);
  }
  result.is_plain = a.is_plain && b.is_plain;
  result.seems_tensor = a.seems_tensor || b.seems_tensor;
  result.is_scalar = (a.is_scalar || a.is_plain) && (b.is_scalar || b.is_plain);
  result.is_ramp = (a.is_ramp && !b.seems_tensor) || (b.is_ramp && !a.seems_tensor);
  result.is_matched = !result.kind && (a.is_matched || b.is_matched);
  return result;
}

static Contents of_operator(Context *context, const Node *operation) {
  Str sign = text_of(context, node_child(operation, FIELD_OPERATOR));
  Contents left = contents_of(context, operation->first);
  Contents right = contents_of(context, node_last(operation));
  Contents result = promoted(left, right);
  if (operation->kind == NODE_COMPARISON)
    return holding(result, KIND_BOOL, GROUND_SHOWN);
  if (str_in_words(sign, "/ /="))
    return holding(result, KIND_FLOAT, GROUND_SHOWN);
  if (!result.kind && result.seems_tensor && str_in_words(sign, "& | ^ &= |= ^="))
    return holding(result, KIND_BOOL, GROUND_HABIT);
  return result;
}

// The last word of `attn_mask` or `attnMask`, with the first letter as it is in the lists.
static Str last_word(Context *context, Str name) {
  while (name.length > 1 && strchr("_0123456789", name.data[name.length - 1]))
    name.length--;
  size_t start = name.length;
  while (start && name.data[start - 1] >= 'a' && name.data[start - 1] <= 'z')
    start--;
  if (!start || name.data[start - 1] < 'A' || name.data[start - 1] > 'Z')
    return str_slice(name, start, name.length);
  char *word = str_copy(context->arena, str_slice(name, start - 1, name.length));
  word[0] += 'a' - 'A';
  return str_from(word);
}

static Contents with_name(Context *context, Contents contents, Str name) {
  if (contents.is_matched || contents.kind == KIND_FLOAT) {
    contents.is_ramp |= contents.kind && is_listed(context, "ramp_names", name);
    return contents;
  }
  Str word = last_word(context, name);
  contents.is_mask |= is_listed(context, "mask_names", word) || str_starts_with(name, "mask_");
  if (contents.kind)
    return contents;
  if (is_listed(context, "ramp_names", name)) {
    contents.is_ramp = contents.seems_tensor = true;
    return holding(contents, KIND_FLOAT, GROUND_NAME);
  }
  contents.is_mask = is_listed(context, "mask_names", word);
  return contents.is_mask                            ? holding(contents, KIND_BOOL, GROUND_NAME)
         : is_listed(context, "integer_names", word) ? holding(contents, KIND_INT, GROUND_NAME)
                                                     : contents;
}

static bool has_array_index(const Context *context, const Node *subscript) {
  const Node *first = subscript->first->next;
  for (const Node *index = first; index; index = index->next)
    if ((index->kind == NODE_SLICE && first->next) ||
        str_in_words(text_of(context, index), "None ..."))
      return true;
  return false;
}

// The call that has this as its first argument, or its receiver's.
static Operation operation_taking(Context *context, const Node *read) {
  const Node *list = read->parent;
  bool is_passed = list->kind == NODE_ARGUMENTS && list->first == read;
  return is_passed && list->parent->kind == NODE_CALL ? operation_of(context, list->parent)
                                                      : (Operation){0};
}

// What one read of a value suggests of it.
static Contents read_as(Context *context, const Node *read) {
  const Node *above = read->parent;
  if (above->kind == NODE_ATTRIBUTE)
    return (Contents){.seems_tensor =
                          is_listed(context, "signs", text_of(context, node_last(above)))};
  if (above->kind == NODE_SUBSCRIPT)
    return above->first == read ? (Contents){.seems_tensor = has_array_index(context, above)}
           : infer(context, above->first).kinds == KIND_TENSOR &&
                   infer(context, read).kinds == KIND_TENSOR
               ? (Contents){KIND_INT, GROUND_NAME}
               : (Contents){0};
  if (above->kind == NODE_UNARY && str_starts_with(text_of(context, above), "~"))
    return (Contents){KIND_BOOL, GROUND_HABIT};
  Operation taker = operation_taking(context, read);
  if (operation_is(context, &taker, "contents", taker.is_member ? "take_masks" : "take_integers"))
    return (Contents){taker.is_member ? KIND_BOOL : KIND_INT, GROUND_HABIT, .seems_tensor = true};
  return (Contents){0};
}

static Contents with_uses(Context *context, Contents contents, const Binding *binding) {
  const Nodes *reads = &binding->variable->reads;
  for (size_t i = 0; i < reads->count && i < MOST_READS; i++) {
    Contents use = read_as(context, reads->items[i]);
    bool adds = use.ground > contents.ground || use.seems_tensor > contents.seems_tensor;
    if (!adds || !operation_reads(context, reads->items[i], binding))
      continue;
    contents.seems_tensor |= use.seems_tensor;
    if (use.ground > contents.ground && !contents.is_matched)
      contents = holding(contents, use.kind, use.ground);
  }
  return contents;
}

// What each tensor holds that a call such as `x.unbind()` gives.
static Contents of_parts(Context *context, const Node *call) {
  Operation operation = node_is(call, NODE_CALL) ? operation_of(context, call) : (Operation){0};
  if (!operation_is(context, &operation, "contents", "parts"))
    return (Contents){0};
  const Node *input = node_bare(operation.input);
  bool is_display = node_is(input, NODE_LIST) || node_is(input, NODE_TUPLE);
  Contents contents = contents_of(context, is_display ? input->first : input);
  contents.is_scalar = false;
  return contents.is_plain ? (Contents){0} : contents;
}

static const Contents *recalled(Context *context, const void *key) {
  return table_get(&context->contents, (Str){(const char *)&key, sizeof key});
}

// The entry is there before it is worked out, so that a cycle ends.
static Contents *new_entry(Context *context, const void *key) {
  struct Entry {
    const void *key;
    Contents contents;
  } *entry = ARENA_NEW(context->arena, struct Entry);
  *entry = (struct Entry){key};
  table_put(context->arena, &context->contents, (Str){(const char *)&entry->key, sizeof key},
            &entry->contents);
  return &entry->contents;
}

// Callers often pass another dtype than a parameter is annotated with, so this is only a habit.
static Contents of_annotation(Context *context, const Node *annotation) {
  for (const Node *node = annotation; node; node = node_walk(node, annotation))
    if (node->kind == NODE_IDENTIFIER && is_listed(context, "bytes", text_of(context, node)))
      return (Contents){KIND_INT, GROUND_HABIT, WIDTH_BYTE};
  return (Contents){0};
}

static Contents of_binding(Context *context, const Binding *binding) {
  const Contents *known = recalled(context, binding);
  if (known)
    return *known;
  Contents *kept = new_entry(context, binding);
  const Node *above = binding->target->parent;
  const Node *value = operation_value(binding);
  Contents contents = value                           ? contents_of(context, value)
                      : above->kind == NODE_AUGMENTED ? of_operator(context, above)
                                                      : (Contents){0};
  if (above->kind == NODE_PARAMETER)
    contents = of_annotation(context, node_child(above, FIELD_TYPE));
  if (above->kind == NODE_BARE_TUPLE && above->parent->kind == NODE_ASSIGNMENT)
    contents = of_parts(context, node_last(above->parent));
  if (!contents.is_plain && binding->variable && binding->target->kind == NODE_IDENTIFIER)
    contents = with_uses(context, contents, binding);
  return *kept = contents;
}

static Contents of_variable(Context *context, const Node *node) {
  Bindings sources = operation_sources(context, node);
  Contents contents = {0};
  for (size_t i = 0; i < sources.count && sources.count <= MOST_SOURCES; i++) {
    Contents one = of_binding(context, sources.items[i]);
    contents = i ? either(contents, one) : one;
  }
  // The type says whether it can be a tensor, and what is set here may be set elsewhere too.
  if (contents.is_plain)
    contents = (Contents){0};
  return node->kind == NODE_ATTRIBUTE ? at_most(contents, GROUND_HABIT) : contents;
}

static Contents cast_to(Context *context, Contents contents, const Api *dtype) {
  Str name = str_last_part(str_from(dtype->name));
  contents = holding(contents, catalog_elements(context->catalog, dtype).kind, GROUND_SHOWN);
  contents.width = is_listed(context, "bytes", name)    ? WIDTH_BYTE
                   : is_listed(context, "narrow", name) ? WIDTH_NARROW
                                                        : WIDTH_USUAL;
  return contents;
}

static Contents matched(Contents contents) {
  contents = holding(contents, 0, GROUND_NONE);
  contents.is_matched = true;
  return contents;
}

static const Api *dtype_named(Context *context, const Node *value) {
  Literal literal = infer_literal(context, value);
  Str root = str_from(catalog_torch_root(context->catalog));
  Str name =
      literal.kind == KIND_STR ? str_join(context->arena, root, ".", literal.text) : literal.text;
  const Api *api = name.length ? catalog_api(context->catalog, name) : NULL;
  bool is_type = api && (api->kind == API_CLASS || api->type.kinds == KIND_DTYPE);
  return is_type && catalog_elements(context->catalog, api).kind ? api : NULL;
}

// `usual` is what the operation gives when it is passed no dtype.
static Contents with_dtype(Context *context, Contents usual, const Operation *operation) {
  bool converts = operation_is(context, operation, "contents", "converts");
  bool is_named =
      node_is(operation->input, NODE_KEYWORD) || node_is(operation->input, NODE_DOUBLE_STAR);
  for (const Node *node = is_named ? operation->input : operation->arguments; node;
       node = node->next) {
    const Node *value = node->kind == NODE_KEYWORD ? node_last(node) : node;
    Str text = text_of(context, node->kind == NODE_KEYWORD ? node->first : node);
    unsigned kinds = infer(context, value).kinds;
    bool is_dtype = (str_ends_with(text, "dtype") && kinds != KIND_NONE) || kinds == KIND_DTYPE;
    const Api *dtype = is_dtype || converts ? dtype_named(context, value) : NULL;
    if (dtype)
      return cast_to(context, usual, dtype);
    if (is_dtype || (converts && value == node && contents_of(context, value).seems_tensor))
      return matched(usual);
    // It may be a dtype that is not named as one.
    if (node->kind == NODE_DOUBLE_STAR ||
        (value == node && (kinds & (KIND_DTYPE | KIND_OBJECT | KIND_STR)) &&
         operation_is(context, operation, "contents", "retypes")))
      usual = at_most(usual, GROUND_HABIT);
  }
  return usual;
}

static Contents of_arguments(Context *context, Contents contents, const Node *first) {
  for (const Node *node = first; node; node = node->next)
    contents = promoted(contents,
                        contents_of(context, node->kind == NODE_KEYWORD ? node_last(node) : node));
  return contents;
}

static Contents of_range(Context *context, const Operation *operation) {
  Contents range = {KIND_INT, GROUND_SHOWN, .is_ramp = true};
  for (const Node *node = operation->input; node && node->kind != NODE_KEYWORD; node = node->next) {
    Contents bound = contents_of(context, node);
    if (bound.kind == KIND_FLOAT)
      return holding(range, KIND_FLOAT, bound.ground);
    range = at_most(range, bound.ground == GROUND_SHOWN ? GROUND_SHOWN : GROUND_HABIT);
  }
  return range;
}

static Contents before_dtype(Context *context, const Operation *operation) {
  Elements listed =
      operation->api ? catalog_elements(context->catalog, operation->api) : (Elements){0};
  if (listed.source == ELEMENTS_PROMOTED)
    return of_range(context, operation);
  const Node *first = node_bare(operation->input);
  if (operation_is(context, operation, "contents", "joins")) {
    bool is_display = (node_is(first, NODE_LIST) || node_is(first, NODE_TUPLE)) && first->first;
    return is_display
               ? of_arguments(context, contents_of(context, first->first), first->first->next)
               : of_parts(context, first);
  }
  Contents input = contents_of(context, first);
  input.is_plain = false;
  const Node *rest = operation->arguments;
  if (operation_is(context, operation, "contents", "chooses"))
    return rest && rest->next && !operation->is_member
               ? of_arguments(context, contents_of(context, rest), rest->next)
               : (Contents){0};
  if (operation_is(context, operation, "contents", "promotes"))
    return of_arguments(context, input, rest);
  if (operation_is(context, operation, "contents", "copies_dtype"))
    return matched(input);
  bool reduces = operation_is(context, operation, "contents", "reduces");
  bool is_scalar = reduces ? !rest && first && first->kind != NODE_KEYWORD
                           : input.is_scalar && !rest && operation->is_member &&
                                 catalog_is_about_axes(context->catalog, "keeps", operation->name);
  is_scalar |= operation_is(context, operation, "contents", "losses") && rest && !rest->next;
  if (listed.kind)
    input = cast_to(context, input, operation->api);
  else if (operation_is(context, operation, "contents", "counts"))
    input = input.kind && input.kind != KIND_FLOAT ? holding(input, KIND_INT, input.ground) : input;
  else if (listed.source != ELEMENTS_FIRST &&
           !operation_is(context, operation, "contents", "converts"))
    input = (Contents){0};
  input.is_scalar = is_scalar;
  return input;
}

// einops gives what it is given, in another shape.
static Contents of_rearranging(Context *context, const Node *call) {
  const Node *first = node_first_argument(call);
  Str path = resolve(context, node_bare(call->first))->path;
  if (!first || !path.length || !catalog_follows_argument(context->catalog, path))
    return (Contents){0};
  Contents contents = contents_of(context, first);
  contents.is_scalar = false;
  return contents.is_plain ? (Contents){0} : at_most(contents, GROUND_HABIT);
}

static Contents of_call(Context *context, const Node *call) {
  Operation operation = operation_of(context, call);
  if (!operation.name.length)
    return of_rearranging(context, call);
  Contents contents = with_dtype(context, before_dtype(context, &operation), &operation);
  contents.is_scalar &= !contents.is_plain;
  contents.is_plain = false;
  contents.seems_tensor |= operation.is_member && is_listed(context, "signs", operation.name);
  return contents;
}

static Contents of_attribute(Context *context, const Node *attribute) {
  Operation operation = operation_of(context, attribute);
  if (operation.api && catalog_elements(context->catalog, operation.api).source == ELEMENTS_FIRST)
    return contents_of(context, operation.input);
  return with_name(context, of_variable(context, attribute),
                   text_of(context, node_last(attribute)));
}

static Contents of_subscript(Context *context, const Node *subscript) {
  Literal key = infer_literal(context, subscript->first->next);
  if (key.kind == KIND_STR)
    return with_name(context, (Contents){0}, key.text);
  Contents contents = contents_of(context, subscript->first);
  if (contents.is_plain)
    return (Contents){0};
  contents.seems_tensor |= has_array_index(context, subscript);
  contents.is_scalar = false;
  return contents;
}

static Contents by_form(Context *context, const Node *node) {
  switch (node->kind) {
  case NODE_IDENTIFIER:
    return with_name(context, of_variable(context, node), text_of(context, node));
  case NODE_ATTRIBUTE:
    return of_attribute(context, node);
  case NODE_SUBSCRIPT:
    return of_subscript(context, node);
  case NODE_CALL:
    return of_call(context, node);
  case NODE_BINARY:
  case NODE_COMPARISON:
    return of_operator(context, node);
  case NODE_CONDITIONAL:
    return either(contents_of(context, node->first), contents_of(context, node_last(node)));
  case NODE_UNARY: {
    Contents operand = contents_of(context, node_last(node));
    bool inverts = str_starts_with(text_of(context, node), "~");
    return inverts && operand.ground < GROUND_HABIT ? holding(operand, KIND_BOOL, GROUND_HABIT)
                                                    : operand;
  }
  default:
    return (Contents){0};
  }
}

Contents contents_of(Context *context, const Node *expression) {
  const Node *node = node_bare(expression);
  if (!node || node->has_error || context->depth >= DEEPEST)
    return (Contents){0};
  const Contents *known = recalled(context, node);
  if (known)
    return *known;
  Type type = node->kind == NODE_IDENTIFIER && node->is_stored ? infer_name(context, node)
                                                               : infer(context, node);
  if (!(type.kinds & KIND_TENSOR)) {
    unsigned kinds = type.kinds & ~KIND_NONE;
    bool is_one = kinds == KIND_BOOL || kinds == KIND_INT || kinds == KIND_FLOAT;
    return holding((Contents){.is_plain = true}, is_one ? kinds : 0, GROUND_SHOWN);
  }
  Contents *kept = new_entry(context, node);
  context->depth++;
  Contents contents = by_form(context, node);
  context->depth--;
  if (type.elements && (contents.kind != type.elements || contents.ground != GROUND_SHOWN)) {
    Width width = contents.kind == type.elements ? contents.width : WIDTH_USUAL;
    contents = holding(contents, type.elements, GROUND_SHOWN);
    contents.width = width;
  }
  contents.is_plain = false;
  contents.seems_tensor |= (type.kinds & ~KIND_NONE) == KIND_TENSOR || type.shows_tensor;
  return *kept = contents;
}

bool contents_are_shown(Context *context, const Node *expression, unsigned kinds) {
  Contents contents = contents_of(context, expression);
  return !contents.is_plain && contents.ground == GROUND_SHOWN && (contents.kind & kinds);
}
