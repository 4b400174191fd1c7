// Questions about nodes.
#include "analysis/syntax.h"

Node *node_child(const Node *node, Field field) {
  Node *child = node ? node->first : NULL;
  while (child && child->field != field)
    child = child->next;
  return child;
}

Node *node_last(const Node *node) {
  Node *child = node->first;
  while (child && child->next)
    child = child->next;
  return child;
}

size_t node_child_count(const Node *node) {
  size_t count = 0;
  for (const Node *child = node->first; child; child = child->next)
    count++;
  return count;
}

Node *node_skip(const Node *node, const Node *within) {
  while (node != within && !node->next)
    node = node->parent;
  return node == within ? NULL : node->next;
}

Node *node_walk(const Node *node, const Node *within) {
  return node->first ? node->first : node_skip(node, within);
}

Node *node_bare(const Node *node) {
  while (node_is(node, NODE_PARENTHESES) && node->first)
    node = node->first;
  return (Node *)node;
}

Node *node_wrapped(const Node *node) {
  while (node_is(node->parent, NODE_PARENTHESES))
    node = node->parent;
  return (Node *)node;
}

Node *node_statement(const Node *node) {
  while (node->parent && node->parent->kind != NODE_BLOCK && node->parent->kind != NODE_MODULE)
    node = node->parent;
  return (Node *)node;
}

Node *node_call_of(const Node *node) {
  node = node_wrapped(node);
  return node_is(node->parent, NODE_CALL) && node->parent->first == node ? node->parent : NULL;
}

bool node_is_unused(const Node *node) {
  node = node_wrapped(node);
  return node_is(node->parent, NODE_EXPRESSION_STATEMENT) && node->parent->first == node &&
         !node->next;
}

Node *node_first_argument(const Node *call) {
  Node *list = node_last(call);
  return node_is(list, NODE_ARGUMENTS) ? list->first : list;
}

Precedence node_precedence(const Syntax *syntax, const Node *node) {
  switch (node->kind) {
  case NODE_BARE_TUPLE:
  case NODE_YIELD:
  case NODE_WALRUS:
    return PRECEDENCE_TUPLE;
  case NODE_CONDITIONAL:
  case NODE_LAMBDA:
    return PRECEDENCE_CONDITIONAL;
  case NODE_NOT:
    return PRECEDENCE_NOT;
  case NODE_COMPARISON:
    return PRECEDENCE_COMPARISON;
  case NODE_BINARY:
  case NODE_BOOLEAN:
    return operator_precedence(node_text(syntax, node_child(node, FIELD_OPERATOR)));
  case NODE_UNARY:
    return PRECEDENCE_UNARY;
  case NODE_AWAIT:
  case NODE_NUMBER:
    return PRECEDENCE_NUMBER;
  default:
    return PRECEDENCE_PRIMARY;
  }
}

Precedence node_place_needs(const Syntax *syntax, const Node *node) {
  const Node *parent = node->parent;
  bool first = parent->first == node;
  Precedence around = node_precedence(syntax, parent);
  switch (parent->kind) {
  case NODE_ATTRIBUTE:
  case NODE_SUBSCRIPT:
  case NODE_CALL:
    return first ? PRECEDENCE_PRIMARY : PRECEDENCE_CONDITIONAL;
  case NODE_AWAIT:
    return PRECEDENCE_PRIMARY;
  case NODE_BINARY:
  case NODE_BOOLEAN:
    return first && around != PRECEDENCE_POWER ? around : around + 1;
  case NODE_COMPARISON:
  case NODE_STAR:
  case NODE_DOUBLE_STAR:
  case NODE_INTERPOLATION:
    return PRECEDENCE_BIT_OR;
  case NODE_UNARY:
  case NODE_NOT:
    return around;
  case NODE_ARGUMENTS:
  case NODE_KEYWORD:
  case NODE_PARENTHESES:
  case NODE_ASSIGNMENT:
  case NODE_RETURN:
  case NODE_EXPRESSION_STATEMENT:
    return PRECEDENCE_CONDITIONAL;
  default:
    return PRECEDENCE_OR;
  }
}
