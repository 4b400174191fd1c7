// Whether a tensor holds booleans, integers or floats, where the code shows it.
#include "analysis/infer.h"

#include "analysis/call.h"
#include "analysis/resolve.h"

// What an operand brings to a result: a tensor's elements, or a Python number's own kind.
static unsigned brought_by(Type type) {
  while (type.kinds == KIND_LIST && type.item)
    type = *type.item;
  if (type.kinds & KIND_TENSOR)
    return type.elements;
  if (type.kinds & ~KIND_NUMBER)
    return 0;
  return type.kinds == (KIND_INT | KIND_BOOL) ? KIND_INT
         : type.kinds & (type.kinds - 1)      ? 0
                                              : type.kinds;
}

static unsigned promoted(unsigned a, unsigned b) {
  if (a == KIND_FLOAT || b == KIND_FLOAT)
    return KIND_FLOAT;
  return !a || !b ? 0 : a == b ? a : KIND_INT;
}

unsigned infer_operation_elements(const Node *operation, Str sign, Type left, Type right) {
  if (operation->kind == NODE_COMPARISON)
    return KIND_BOOL;
  return str_in_words(sign, "/ /=") ? KIND_FLOAT : promoted(brought_by(left), brought_by(right));
}

unsigned infer_call_elements(Context *context, const Api *api, const Node *call,
                             const Node *receiver) {
  unsigned operands = receiver ? brought_by(infer(context, receiver)) : KIND_BOOL;
  unsigned first = receiver ? operands : brought_by(infer(context, node_first_argument(call)));
  bool may_be_given_dtype = false;
  for (const Node *node = node_first_argument(call); node; node = node->next) {
    const Node *value = node->kind == NODE_KEYWORD ? node_last(node) : node;
    Type type = infer(context, value);
    const Api *dtype = type.kinds == KIND_DTYPE ? resolve(context, value)->api : NULL;
    if (dtype)
      return catalog_elements(context->catalog, dtype).kind;
    may_be_given_dtype |= node->kind == NODE_DOUBLE_STAR || type.kinds == KIND_DTYPE ||
                          (value != node && str_is(text_of(context, node->first), "dtype"));
    if (value == node)
      operands = promoted(operands, brought_by(type));
  }
  Elements elements = catalog_elements(context->catalog, api);
  return may_be_given_dtype                     ? 0
         : elements.source == ELEMENTS_FIRST    ? first
         : elements.source == ELEMENTS_PROMOTED ? operands
                                                : elements.kind;
}
