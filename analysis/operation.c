#include "analysis/operation.h"

#include "analysis/infer.h"
#include "analysis/resolve.h"
#include "mappings/word_lists.h"

Operation operation_of(Context *context, const Node *node) {
  bool is_call = node_is(node, NODE_CALL);
  const Node *callee = is_call ? node_bare(node->first) : node;
  const Node *first = is_call ? node_first_argument(node) : NULL;
  const Meaning *meaning = resolve(context, callee);
  // A pattern, as einx's functions take, comes before the tensors.
  if (meaning->api && node_is(first, NODE_STRING) && first->next &&
      word_is_listed(context->catalog, "contents", "take_patterns",
                     str_first_part(str_from(meaning->api->name))))
    first = first->next;
  if (meaning->api && is_call)
    return (Operation){str_last_part(str_from(meaning->api->name)), first,
                       first ? first->next : NULL, meaning->api};
  if (meaning->kind || !node_is(callee, NODE_ATTRIBUTE) ||
      !(infer(context, callee->first).kinds & KIND_TENSOR))
    return (Operation){0};
  Str name = text_of(context, node_last(callee));
  const Api *tensor = catalog_receiver_class(context->catalog, 0);
  const Api *api =
      catalog_is_member_name(name) ? catalog_member(context->catalog, tensor, name) : NULL;
  return (Operation){name, callee->first, first, api, true};
}

bool operation_is(const Context *context, const Operation *operation, const char *group,
                  const char *list) {
  return word_is_listed(context->catalog, group, list, operation->name);
}

Bindings operation_sources(Context *context, const Node *node) {
  if (node_is(node, NODE_IDENTIFIER))
    return scope_reaching(context->program, node);
  const Node *owner = node_is(node, NODE_ATTRIBUTE) ? infer(context, node->first).user_class : NULL;
  return owner ? class_member(context, owner, text_of(context, node_last(node))) : (Bindings){0};
}

const Node *operation_value(const Binding *binding) {
  const Node *target = binding->target;
  return target->parent->kind == NODE_ARGUMENTS ? target->next : binding_value(binding);
}

bool operation_reads(const Context *context, const Node *read, const Binding *binding) {
  Bindings reaching = scope_reaching(context->program, read);
  for (size_t i = 0; i < reaching.count; i++)
    if (reaching.items[i] == binding)
      return true;
  return false;
}
