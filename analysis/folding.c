#include "analysis/folding.h"

static bool is_only_tested(const Node *node) {
  node = node_wrapped(node);
  const Node *above = node->parent;
  if (above->kind == NODE_BOOLEAN)
    return is_only_tested(above);
  return node->field == FIELD_CONDITION || above->kind == NODE_NOT ||
         (above->kind == NODE_CONDITIONAL && above->first->next == node);
}

static bool is_replaced(const Uses *uses, const Node *node) {
  for (size_t i = 0; i < uses->count; i++)
    if (uses->items[i]->plan.replaced == node && uses->items[i]->kind != USE_OPERAND)
      return true;
  return false;
}

// The other operand, if `and` or `or` with this constant gives just that.
static const Node *operand_left_by(Context *context, const Node *constant, bool value) {
  const Node *both = constant->parent;
  if (both->kind != NODE_BOOLEAN ||
      !str_is(text_of(context, node_child(both, FIELD_OPERATOR)), value ? "and" : "or"))
    return NULL;
  return both->first == constant ? node_last(both) : is_only_tested(both) ? both->first : NULL;
}

static void fold(Context *context, const Uses *uses, Plan *plan) {
  Piece *piece = plan->rewrite.pieces.items;
  bool value = str_is(piece->text, "True");
  while (node_wrapped(plan->replaced)->parent->kind == NODE_NOT) {
    plan->replaced = node_wrapped(plan->replaced)->parent;
    value = !value;
  }
  *piece = (Piece){PIECE_TEXT, str_from(value ? "True" : "False")};
  const Node *constant = node_wrapped(plan->replaced);
  const Node *other = operand_left_by(context, constant, value);
  if (!other || is_replaced(uses, constant->parent))
    return;
  plan->replaced = constant->parent;
  plan->rewrite.precedence = node_place_needs(&context->program->syntax, plan->replaced);
  *piece = (Piece){PIECE_OPERAND, text_of(context, other), other, plan->rewrite.precedence};
}

void folding_apply(Context *context, const Uses *uses) {
  for (size_t i = 0; i < uses->count; i++) {
    Plan *plan = &uses->items[i]->plan;
    const Piece *piece = plan->rewrite.pieces.count == 1 ? plan->rewrite.pieces.items : NULL;
    if (piece && plan->changes && plan->fix == FIX_SAFE && !plan->removes &&
        piece->kind == PIECE_TEXT && str_in_words(piece->text, "True False"))
      fold(context, uses, plan);
  }
}
