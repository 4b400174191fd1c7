// Whether `receiver.name` is a member of one of torch's classes.
#include "analysis/infer.h"

#include "analysis/call.h"

static const Api *member_fitting(Context *context, const Api *owner, Str name, bool called) {
  const Api *api = catalog_member(context->catalog, owner, name);
  return api && (api->kind == API_METHOD || (api->kind == API_ATTRIBUTE && !called)) ? api : NULL;
}

static bool is_defined_beside(const Context *context, const Node *node, Str name) {
  return table_get(&program_of(context->program, node)->member_names, name) != NULL;
}

// Whether the name is also read for a member that none of torch's classes has, as options are.
static bool has_other_members(const Context *context, const Node *name) {
  enum { MOST_READS = 32 };
  const Variable *variable =
      node_is(name, NODE_IDENTIFIER) ? scope_lookup(name->scope, text_of(context, name)) : NULL;
  if (!variable || variable->bindings.count != 1)
    return false;
  for (size_t i = 0; i < variable->reads.count && i < MOST_READS; i++) {
    const Node *above = variable->reads.items[i]->parent;
    Str member = above->kind == NODE_ATTRIBUTE ? text_of(context, node_last(above)) : (Str){0};
    if (member.length && member.data[0] != '_' && !node_call_of(above) &&
        !catalog_is_member_name(member))
      return true;
  }
  return false;
}

Member infer_member(Context *context, const Node *receiver, Str name, bool called,
                    size_t candidate) {
  Type type = infer(context, receiver);
  unsigned with_member = catalog_kinds_with_member(context->catalog, name, called);
  // A kind that lacks the member cannot be the one that this code runs on.
  unsigned kinds = type.kinds & (KIND_TENSOR | KIND_OBJECT | KIND_FOREIGN | with_member);
  Member member = {.shared = with_member || is_defined_beside(context, receiver, name)};
  // `x.dtype` is torch's or NumPy's, and only a member that both have leaves that open.
  const Api *special =
      catalog_class_of_kind(context->catalog, type.kinds & ~(KIND_NONE | KIND_FOREIGN));
  if (special) {
    member.api = candidate ? NULL : member_fitting(context, special, name, called);
    member.certain = !(type.kinds & with_member);
    return member;
  }
  if (kinds == KIND_OBJECT && (type.api_class || type.user_class || type.definition)) {
    bool own = type.user_class && class_member(context, type.user_class, name).count;
    member.api = candidate || own ? NULL : member_fitting(context, type.api_class, name, called);
    member.certain = true;
    return member;
  }
  member.certain = kinds == KIND_TENSOR;
  if (!member.certain && catalog_is_rare_member(context->catalog, name) &&
      (called || has_other_members(context, receiver)))
    return member;
  const Api *owner = NULL;
  for (size_t i = 0; (owner = catalog_receiver_class(context->catalog, i)); i++) {
    const Api *api = kinds & (i ? KIND_OBJECT : KIND_TENSOR)
                         ? member_fitting(context, owner, name, called)
                         : NULL;
    if (api && candidate-- == 0) {
      member.api = api;
      break;
    }
  }
  return member;
}

Member infer_attribute_member(Context *context, const Node *attribute, size_t candidate) {
  return infer_member(context, attribute->first, text_of(context, node_last(attribute)),
                      node_call_of(attribute) != NULL, candidate);
}

bool infer_is_tensor_sign(Context *context, const Node *attribute) {
  Str name = text_of(context, node_last(attribute));
  const Node *call = node_call_of(attribute);
  if (!call || !catalog_is_tensor_sign(context->catalog, name) ||
      is_defined_beside(context, attribute, name))
    return false;
  // An array's method of the same name takes one argument at most.
  const Node *first = node_first_argument(call);
  if (catalog_kinds_with_member(context->catalog, name, true) && !(first && first->next))
    return false;
  const Api *api =
      catalog_member(context->catalog, catalog_receiver_class(context->catalog, 0), name);
  return api && calls_fitting(context, api, call, attribute->first, false).count;
}
