// Decides a rule's condition for one call: yes, no, or that the code does not show.
#include "analysis/call.h"

#include "analysis/class_traits.h"
#include "analysis/contents.h"
#include "analysis/flow.h"
#include "analysis/implicit.h"
#include "analysis/infer.h"
#include "analysis/lineage.h"
#include "analysis/reentry.h"
#include "analysis/views.h"

// What a condition's parameter stands for.
typedef struct {
  const Node *node; // NULL when it is not passed
  Literal literal;
  bool hidden, absent; // it may be among hidden arguments; this overload has no such parameter
  bool starred;        // `node` is the first of the arguments that `*name` takes
} Subject;

typedef struct {
  Context *context;
  const Call *call;
  const Node *item; // inside any(): the item in question
} Question;

static Truth truth_of(bool value) {
  return value ? TRUTH_YES : TRUTH_NO;
}

// The statement that writes into the subscript of an operand, or NULL.
static const Node *store_of(const Call *call) {
  const Node *target = call->is_operand ? subscript_chain_end(call->site) : NULL;
  const Node *statement = target ? target->parent : NULL;
  return statement && statement->first == target &&
                 (statement->kind == NODE_ASSIGNMENT || statement->kind == NODE_AUGMENTED)
             ? statement
             : NULL;
}

static const Node *stored_value(const Call *call) {
  const Node *value = store_of(call);
  while (node_is(value, NODE_ASSIGNMENT) || node_is(value, NODE_AUGMENTED))
    value = node_last(value);
  return value;
}

static Subject subject_of(const Question *question, const char *name) {
  const Call *call = question->call;
  const Param *param = call->signature ? signature_param(call->signature, str_from(name)) : NULL;
  const Argument *argument = call_argument(call, name);
  Subject subject = {.starred = param && param->kind == PARAM_STAR && !question->item};
  subject.node = question->item               ? question->item
                 : argument                   ? argument->value
                 : strcmp(name, "self") == 0  ? call->receiver
                 : strcmp(name, "value") != 0 ? NULL
                 : call->assigned             ? call->assigned
                                              : stored_value(call);
  if (subject.node && !subject.starred)
    subject.literal = infer_literal(question->context, subject.node);
  if (subject.node)
    return subject;
  subject.hidden = call_may_hide(call, name) && (param || !call->signature);
  subject.absent = !param && !subject.hidden;
  if (param && param->default_text && !subject.hidden)
    subject.literal = literal_parse(str_from(param->default_text));
  return subject;
}

static unsigned kinds_of(const Question *question, const Subject *subject) {
  return subject->starred        ? KIND_LIST
         : subject->node         ? infer(question->context, subject->node).kinds
         : subject->literal.kind ? subject->literal.kind
         : subject->absent       ? KIND_NONE
                                 : KIND_ANY;
}

// The items of `*name` or of a display. False when they cannot be listed.
static bool list_items(const Question *question, const char *name, Nodes *items) {
  Subject subject = subject_of(question, name);
  const Node *display = node_bare(subject.node);
  if (!subject.starred && !node_is(display, NODE_LIST) && !node_is(display, NODE_TUPLE))
    return false;
  const Node *item = subject.starred ? subject.node : display->first;
  for (; item && item->kind != NODE_KEYWORD && item->kind != NODE_DOUBLE_STAR; item = item->next) {
    if (item->kind == NODE_STAR)
      return false;
    VEC_PUSH(question->context->arena, *items, (Node *)item);
  }
  return true;
}

static Truth compare(Literal value, const Condition *condition) {
  Literal other = condition->literal;
  unsigned order = literal_equal(value, other) ? ORDER_EQUAL : ORDER_UNRELATED;
  if (order != ORDER_EQUAL && (value.kind & KIND_NUMBER) && (other.kind & KIND_NUMBER))
    order = value.number < other.number ? ORDER_LESS : ORDER_GREATER;
  return truth_of(order & condition->orders);
}

static Truth decide_comparison(const Question *question, const Condition *condition) {
  Subject subject = subject_of(question, condition->param);
  if (condition->other) {
    Condition resolved = *condition;
    resolved.literal = subject_of(question, condition->other).literal;
    return subject.literal.kind && resolved.literal.kind ? compare(subject.literal, &resolved)
                                                         : TRUTH_UNKNOWN;
  }
  if (subject.literal.kind || subject.absent)
    return compare(subject.absent ? (Literal){KIND_NONE} : subject.literal, condition);
  unsigned other = condition->literal.kind;
  unsigned comparable = other & KIND_NUMBER    ? KIND_NUMBER | KIND_TENSOR | KIND_FOREIGN
                        : other == KIND_OBJECT ? KIND_OBJECT | KIND_DTYPE | KIND_DEVICE
                        : other == KIND_STR    ? KIND_STR | KIND_FOREIGN
                                               : KIND_NONE;
  return kinds_of(question, &subject) & comparable ? TRUTH_UNKNOWN
                                                   : truth_of(condition->orders & ORDER_UNRELATED);
}

static Truth decide_kind(const Question *question, const Condition *condition) {
  Subject subject = subject_of(question, condition->param);
  unsigned kinds = kinds_of(question, &subject);
  // The overload that the call is bound to says more of an argument than inference may.
  const Argument *argument = call_argument(question->call, condition->param);
  if (argument && !subject.starred && (kinds & argument->param->type.kinds) &&
      !(argument->param->type.kinds & (KIND_NUMBER | KIND_LIST | KIND_STR)))
    kinds &= argument->param->type.kinds;
  if (!(kinds & ~condition->kinds))
    return TRUTH_YES;
  // A foreign value may be a number, a string or a list.
  unsigned possible = kinds | (kinds & KIND_FOREIGN ? KIND_NUMBER | KIND_STR | KIND_LIST : 0);
  return possible & condition->kinds ? TRUTH_UNKNOWN : TRUTH_NO;
}

static Truth decide_has(const Question *question, const char *name) {
  const Argument *argument = call_argument(question->call, name);
  if (argument)
    return truth_of(!argument_is_default(question->context, argument));
  return subject_of(question, name).hidden ? TRUTH_UNKNOWN : TRUTH_NO;
}

static Truth decide_length(const Question *question, const Condition *condition) {
  Nodes items = {0};
  if (list_items(question, condition->param, &items))
    return compare((Literal){KIND_INT, (double)items.count}, condition);
  Subject subject = subject_of(question, condition->param);
  return subject.starred || (kinds_of(question, &subject) & ~(KIND_NUMBER | KIND_NONE))
             ? TRUTH_UNKNOWN
             : truth_of(condition->orders & ORDER_UNRELATED);
}

static Truth decide(const Question *question, const Condition *condition);

static Truth decide_any(const Question *question, const Condition *test) {
  const Condition *named = test;
  while (!named->param && named->left)
    named = named->left;
  Nodes items = {0};
  if (!named->param || subject_of(question, named->param).absent)
    return TRUTH_NO;
  Truth any = list_items(question, named->param, &items) ? TRUTH_NO : TRUTH_UNKNOWN;
  for (size_t i = 0; i < items.count; i++) {
    Truth one = decide(&(Question){question->context, question->call, items.items[i]}, test);
    any = one > any ? one : any;
  }
  return any;
}

static bool is_plain_data(Context *context, const Node *node) {
  node = node_bare(node);
  if (!node_is(node, NODE_LIST) && !node_is(node, NODE_TUPLE))
    return node && !(infer(context, node).kinds & ~KIND_NUMBER);
  for (const Node *item = node->first; item; item = item->next)
    if (!is_plain_data(context, item))
      return false;
  return true;
}

static bool is_reached_through(const Context *context, const Node *node, Str attribute) {
  for (node = node_bare(node);
       node_is(node, NODE_ATTRIBUTE) || node_is(node, NODE_SUBSCRIPT) || node_is(node, NODE_CALL);
       node = node_bare(node->first))
    if (node->kind == NODE_ATTRIBUTE && str_equal(text_of(context, node_last(node)), attribute))
      return true;
  return false;
}

static bool names_api(Context *context, const Node *header, const Node *stop, Str name) {
  for (const Node *node = header->first; node && node != stop; node = node_walk(node, header)) {
    const Api *api = resolve(context, node)->api;
    if (api && str_is(name, api->name))
      return true;
  }
  return false;
}

static bool is_inside(Context *context, const Node *node, Str name) {
  for (; node->parent; node = node->parent)
    if ((node->parent->kind == NODE_WITH || node->parent->kind == NODE_DECORATED) &&
        node == node_last(node->parent) && names_api(context, node->parent, node, name))
      return true;
  return false;
}

static bool is_consumed(Context *context, const Node *site) {
  const Node *above = site->parent;
  if (above->kind == NODE_ARGUMENTS)
    return !resolve_is_builtin(context, above->parent->first, "next");
  if (above->kind == NODE_ASSIGNMENT)
    return above->first->kind == NODE_BARE_TUPLE || above->first->kind == NODE_TUPLE ||
           above->first->kind == NODE_LIST;
  if (above->kind == NODE_SUBSCRIPT)
    return above->first == site && node_is(site->next, NODE_NUMBER);
  return above->kind == NODE_KEYWORD || above->kind == NODE_STAR ||
         ((above->kind == NODE_FOR || above->kind == NODE_FOR_CLAUSE) &&
          site->field == FIELD_RIGHT);
}

static bool is_followed_by(const Context *context, const Node *site, Str name) {
  bool assigned = str_ends_with(name, "=");
  const Node *above = site->parent;
  if (str_starts_with(name, "[:].")) {
    bool is_sliced =
        above->kind == NODE_SUBSCRIPT && above->first == site && node_is(site->next, NODE_SLICE);
    return is_sliced && is_followed_by(context, above, str_slice(name, 4, name.length));
  }
  return above->kind == NODE_ATTRIBUTE && above->is_stored == assigned &&
         str_equal(text_of(context, node_last(above)), str_slice(name, 0, name.length - assigned));
}

// An object's attribute, and not what a tensor makes anew each time that it is read.
static bool is_stored_member(Context *context, const Node *node) {
  return node_is(node, NODE_ATTRIBUTE) &&
         !catalog_member(context->catalog, catalog_receiver_class(context->catalog, 0),
                         text_of(context, node_last(node)));
}

static bool is_mixed(Context *context, const Call *call) {
  const Node *operation = call->is_operand ? store_of(call) : call->site;
  const Node *sign = node_child(operation, FIELD_OPERATOR);
  const Node *left = call->is_operand ? call->site : call->receiver;
  return sign && contents_are_mixed(context, left, text_of(context, sign), node_last(operation));
}

// Whether a part of a tensor is assigned to another part of it.
static bool rereads(const Context *context, const Call *call) {
  const Node *value = node_bare(stored_value(call));
  if (!node_is(value, NODE_SUBSCRIPT) || store_of(call)->kind != NODE_ASSIGNMENT)
    return false;
  return str_equal(text_of(context, value->first), text_of(context, call->site));
}

// Whether a write goes through two subscripts of what seems a tensor.
static bool is_chained(Context *context, const Node *operand) {
  const Node *end = subscript_chain_end(operand);
  const Node *whole = end && end->first != operand ? end->first->first : NULL;
  for (; whole; whole = whole == operand ? NULL : whole->first)
    if (contents_of(context, whole).seems_tensor || whole->next->next)
      return true;
  return false;
}

static Truth decide_picks(Context *context, const Node *operand, Str form) {
  const Node *end = subscript_chain_end(operand);
  return end ? subscript_picks(context, end->is_stored ? end : operand->parent, form) : TRUTH_NO;
}

static Truth decide_rank(const Question *question, const Condition *condition) {
  unsigned rank = infer_rank(question->context, subject_of(question, condition->param).node);
  return rank ? compare((Literal){KIND_INT, rank}, condition) : TRUTH_UNKNOWN;
}

static bool decide_by_form(const Question *question, const Condition *condition) {
  Context *context = question->context;
  const Node *site = node_wrapped(question->call->site);
  Subject subject = condition->param ? subject_of(question, condition->param) : (Subject){0};
  switch (condition->kind) {
  case CONDITION_UNUSED:
    return node_is_unused(site);
  case CONDITION_CONSUMED:
    return is_consumed(context, site);
  case CONDITION_STORED:
    return site->is_stored;
  case CONDITION_DECORATES:
    return site->parent->kind == NODE_DECORATOR;
  case CONDITION_TESTED:
    return site->parent->kind == NODE_COMPARISON &&
           str_starts_with(text_of(context, node_child(site->parent, FIELD_OPERATOR)), "is");
  case CONDITION_FOLLOWED_BY:
    return is_followed_by(context, site, condition->literal.text);
  case CONDITION_INSIDE:
    return is_inside(context, site, condition->literal.text);
  case CONDITION_HOLDS:
    return contents_are_shown(context, subject.node, condition->kinds);
  case CONDITION_MIXED:
    return is_mixed(context, question->call);
  case CONDITION_SEEMS_BYTES:
    return contents_of(context, subject.node).width == WIDTH_BYTE;
  case CONDITION_SEEMS_INTEGERS: {
    Contents contents = contents_of(context, subject.node);
    return !contents.is_plain && contents.kind == KIND_INT;
  }
  case CONDITION_WINDOW:
    return view_is_window(context, subject.node);
  case CONDITION_SEEMS_TENSOR:
    return contents_of(context, subject.node).seems_tensor;
  case CONDITION_SCALAR:
    return contents_of(context, subject.node).is_scalar;
  case CONDITION_SHARED:
    return view_has_live_base(context, subject.node);
  case CONDITION_PARTED:
    return view_is_copied_part(context, subject.node);
  case CONDITION_SUBSCRIPT:
    return node_is(node_bare(subject.node), NODE_SUBSCRIPT);
  case CONDITION_MEMBER:
    return is_stored_member(context, node_bare(subject.node));
  case CONDITION_CHAINED:
    return is_chained(context, question->call->site);
  case CONDITION_UPDATES:
    return str_in_words(text_of(context, node_child(store_of(question->call), FIELD_OPERATOR)),
                        str_copy(context->arena, condition->literal.text));
  case CONDITION_REREADS:
    return rereads(context, question->call);
  case CONDITION_AS_TUPLE:
    return flow_needs_tuple(context, site);
  case CONDITION_SHOWN:
    return flow_is_only_shown(context, site);
  case CONDITION_SEARCHED:
    return implicit_is_searched(context, site);
  case CONDITION_OVERRIDDEN:
    return class_overrides_any(context, condition->literal.text);
  case CONDITION_SHADOWS:
    return class_shadows(context, site);
  case CONDITION_STATEMENT:
    return site == question->call->site && node_is_unused(site);
  case CONDITION_PURE:
    return !subject.node || !subject.node->has_effects;
  case CONDITION_REENTERS:
    return site->parent->kind == NODE_DECORATOR && reentry_is_possible(context, site->parent);
  case CONDITION_FLOAT_DTYPE:
    return contents_is_float_dtype(context, subject.node);
  case CONDITION_RANGE:
    return contents_are_range(context, subject.node);
  case CONDITION_ALIASED:
    return view_is_aliased(context, subject.node);
  case CONDITION_EMPTY:
    return infer(context, subject.node).may_be_empty;
  case CONDITION_HAS_AXES:
    return infer_has_axes(context, subject.node);
  case CONDITION_SLICED:
    return view_is_sliced(context, node_bare(subject.node));
  case CONDITION_THROUGH:
    return is_reached_through(context, subject.node, condition->literal.text);
  case CONDITION_DERIVED:
    return lineage_has_member(context, subject.node,
                              str_copy(context->arena, condition->literal.text));
  case CONDITION_LOCAL:
    return lineage_is_local(context, subject.node);
  case CONDITION_KEYWORD:
    return subject.node && subject.node->parent->kind == NODE_KEYWORD;
  case CONDITION_HANDED_ON:
    return lineage_is_handed_on(context, site);
  case CONDITION_IMAGINARY:
    return lineage_is_imaginary(context, subject.node);
  case CONDITION_COMPARED:
    return site->parent->kind == NODE_COMPARISON;
  default:
    return (subject.literal.kind && subject.literal.kind != KIND_OBJECT) ||
           is_plain_data(context, subject.node);
  }
}

static Truth decide(const Question *question, const Condition *condition) {
  switch (condition->kind) {
  case CONDITION_AND:
  case CONDITION_OR: {
    Truth left = decide(question, condition->left);
    if (left == (condition->kind == CONDITION_AND ? TRUTH_NO : TRUTH_YES))
      return left;
    Truth right = decide(question, condition->right);
    return (left < right) == (condition->kind == CONDITION_AND) ? left : right;
  }
  case CONDITION_NOT:
    return TRUTH_YES - decide(question, condition->left);
  case CONDITION_KNOWN:
    return truth_of(decide(question, condition->left) == TRUTH_YES);
  case CONDITION_ANY:
    return decide_any(question, condition->left);
  case CONDITION_HAS:
    return decide_has(question, condition->param);
  case CONDITION_IS:
    return decide_kind(question, condition);
  case CONDITION_COMPARE:
    return decide_comparison(question, condition);
  case CONDITION_LENGTH:
    return decide_length(question, condition);
  case CONDITION_RANK:
    return decide_rank(question, condition);
  case CONDITION_STRIDED:
    return view_is_strided(question->context, subject_of(question, condition->param).node);
  case CONDITION_PICKS:
    return decide_picks(question->context, question->call->site, condition->literal.text);
  case CONDITION_DERIVED:
    return subject_of(question, condition->param).hidden
               ? TRUTH_UNKNOWN
               : truth_of(decide_by_form(question, condition));
  case CONDITION_UNUSED:
  case CONDITION_CONSUMED:
    // What becomes of the result is not seen where a function is only named.
    if (question->call->hides_arguments && !question->call->arguments.count &&
        question->call->site->kind != NODE_CALL)
      return TRUTH_UNKNOWN;
    return truth_of(decide_by_form(question, condition));
  default:
    return truth_of(decide_by_form(question, condition));
  }
}

Truth call_satisfies(Context *context, const Call *call, const Condition *condition) {
  return condition ? decide(&(Question){context, call}, condition) : TRUTH_YES;
}
