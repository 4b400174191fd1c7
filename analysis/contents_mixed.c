// Weighs what two operands hold. A wrong yes costs a needless helper, and a wrong no an exception.
#include "analysis/contents.h"

#include "analysis/resolve.h"
#include "mappings/word_lists.h"

typedef enum { SIGN_SCALES, SIGN_COMPUTES, SIGN_COMPARES, SIGN_BITWISE } SignKind;

// `known` has a kind, and `other` has none.
static bool mixes_with_unknown(Contents known, SignKind sign, Contents other) {
  if (other.is_matched || sign == SIGN_BITWISE)
    return false;
  // Frequencies are multiplied by positions or time steps.
  if (known.kind == KIND_FLOAT)
    return sign == SIGN_SCALES && known.is_ramp && other.seems_tensor;
  if (known.ground == GROUND_NAME)
    return sign == SIGN_SCALES && (other.seems_tensor || known.is_mask);
  // Indices are compared with indices.
  if (sign == SIGN_COMPARES)
    return known.seems_tensor && other.seems_tensor && (known.kind == KIND_BOOL || known.width);
  return other.seems_tensor ? known.seems_tensor || known.kind == KIND_BOOL
                            : sign == SIGN_SCALES && (known.kind == KIND_BOOL || known.is_mask);
}

static bool kinds_mix(Contents firmer, SignKind sign, Contents other) {
  // A quotient of unknown values is mostly a number, and their comparison a mask.
  if (other.ground > GROUND_NAME)
    return (firmer.kind != other.kind || firmer.width != other.width) &&
           (firmer.seems_tensor || firmer.kind != KIND_FLOAT) &&
           (other.seems_tensor || other.kind != KIND_FLOAT) &&
           (firmer.seems_tensor || other.seems_tensor);
  if (other.kind == KIND_FLOAT)
    return firmer.kind != KIND_FLOAT;
  // What is named a mask may hold anything.
  if (firmer.ground > GROUND_NAME && firmer.kind != KIND_FLOAT)
    return (other.is_mask || firmer.kind == KIND_BOOL) &&
           (sign != SIGN_BITWISE || firmer.kind != KIND_BOOL) && firmer.seems_tensor;
  bool tests_labels = sign == SIGN_COMPARES && firmer.kind == KIND_FLOAT && firmer.seems_tensor;
  return (sign == SIGN_SCALES || tests_labels) && firmer.kind != other.kind &&
         (firmer.seems_tensor || other.seems_tensor);
}

// `freqs = steps * weights` says what the first operand is.
static bool gives_ramp(const Context *context, const Node *product) {
  while (product->parent->kind == NODE_BINARY)
    product = product->parent;
  return product->parent->kind == NODE_ASSIGNMENT &&
         word_is_listed(context->catalog, "contents", "ramp_names",
                        text_of(context, product->parent->first));
}

bool contents_are_mixed(Context *context, const Node *left, Str sign, const Node *right) {
  SignKind kind = str_in_words(sign, "* / *= /=")         ? SIGN_SCALES
                  : str_in_words(sign, "== != < <= > >=") ? SIGN_COMPARES
                  : str_in_words(sign, "& | ^ &= |= ^=")  ? SIGN_BITWISE
                                                          : SIGN_COMPUTES;
  Contents a = contents_of(context, left);
  Contents b = a.is_plain ? a : contents_of(context, right);
  // A tensor with no axes is promoted as a number is.
  if (b.is_plain || (kind != SIGN_BITWISE && (a.is_scalar || b.is_scalar)))
    return false;
  if (kind == SIGN_SCALES && !a.kind && !a.is_matched && left->kind != NODE_BINARY &&
      gives_ramp(context, left->parent))
    return true;
  Contents firmer = a.ground >= b.ground ? a : b;
  Contents other = a.ground >= b.ground ? b : a;
  return other.kind ? kinds_mix(firmer, kind, other)
                    : firmer.kind && mixes_with_unknown(firmer, kind, other);
}

// The expression, or the one value that it is a name for.
static const Node *spelled_out(const Context *context, const Node *expression) {
  const Node *node = node_bare(expression);
  if (!node_is(node, NODE_IDENTIFIER))
    return node;
  Bindings reaching = scope_reaching(context->program, node);
  return reaching.count == 1 ? binding_value(reaching.items[0]) : NULL;
}

bool contents_are_range(Context *context, const Node *expression) {
  const Node *call = spelled_out(context, expression);
  const Api *api = node_is(call, NODE_CALL) ? resolve(context, call->first)->api : NULL;
  return api && catalog_elements(context->catalog, api).source == ELEMENTS_PROMOTED &&
         contents_of(context, call).kind == KIND_INT;
}

bool contents_is_float_dtype(Context *context, const Node *expression) {
  const Node *node = spelled_out(context, expression);
  if (!node_is(node, NODE_ATTRIBUTE) || !str_is(text_of(context, node_last(node)), "dtype"))
    return false;
  Contents source = contents_of(context, node->first);
  return !source.is_plain && !source.is_mask && (!source.kind || source.kind == KIND_FLOAT);
}
