// Whether the way that a value is used shows it to be a tensor.
#include "analysis/infer.h"

#include "analysis/call.h"
#include "analysis/resolve.h"

static const Node *call_taking(const Node *argument) {
  const Node *list =
      argument->parent->kind == NODE_KEYWORD ? argument->parent->parent : argument->parent;
  return list->kind == NODE_ARGUMENTS && list->parent->kind == NODE_CALL ? list->parent : NULL;
}

// Whether every overload that fits takes nothing but a tensor there, or a list of them.
static bool takes_only_tensors(Context *context, const Api *api, const Node *call,
                               const Node *argument, bool in_list) {
  Calls calls =
      api->kind == API_FUNCTION ? calls_fitting(context, api, call, NULL, false) : (Calls){0};
  for (size_t i = 0; i < calls.count; i++) {
    const TypeSpec *type = NULL;
    for (size_t k = 0; k < calls.items[i].arguments.count; k++) {
      const Argument *bound = &calls.items[i].arguments.items[k];
      type = bound->value == argument && bound->param ? &bound->param->type : type;
    }
    type = type && in_list ? type->item : type;
    if (!type || type->kinds != KIND_TENSOR)
      return false;
  }
  return calls.count;
}

// Whether the code around a value would fail on anything but a tensor.
static bool use_shows_tensor(Context *context, const Node *value);

// `x.reshape(2, 3).permute(1, 0)`: only a tensor's method of that name gives a tensor.
static bool gives_tensor_in_turn(Context *context, const Node *attribute) {
  const Node *call = node_call_of(attribute);
  Str name = text_of(context, node_last(attribute));
  return call && !table_get(&attribute->scope->program->member_names, name) &&
         catalog_member(context->catalog, catalog_receiver_class(context->catalog, 0), name) &&
         !catalog_member(context->catalog, catalog_receiver_class(context->catalog, 1), name) &&
         catalog_is_in_group(context->catalog, "chained", name) && use_shows_tensor(context, call);
}

static bool use_shows_tensor(Context *context, const Node *value) {
  value = node_wrapped(value);
  const Node *above = value->parent;
  if (above->kind == NODE_ATTRIBUTE)
    return infer_is_tensor_sign(context, above) || gives_tensor_in_turn(context, above);
  bool in_list = above->kind == NODE_LIST || above->kind == NODE_TUPLE;
  const Node *call = call_taking(in_list ? above : value);
  if (!call)
    return false;
  const Meaning *meaning = resolve(context, call->first);
  if (meaning->api)
    return takes_only_tensors(context, meaning->api, call, in_list ? above : value, in_list);
  if (meaning->kind || in_list || value != node_first_argument(call))
    return false;
  Type callee = infer(context, call->first);
  return callee.kinds == KIND_OBJECT && !callee.user_class && callee.api_class &&
         callee.api_class->result.kinds == KIND_TENSOR &&
         !catalog_is_in_group(context->catalog, "takes_anything",
                              str_last_part(str_from(callee.api_class->name)));
}

static bool always_runs_in(const Node *read, const Node *region) {
  for (const Node *at = read->parent; at && at != region; at = at->parent) {
    bool own_body = at->parent == region && at->field == FIELD_BODY;
    if (at->kind == NODE_CONDITIONAL || at->kind == NODE_BOOLEAN || at->kind == NODE_LAMBDA ||
        (at->kind == NODE_BLOCK && !own_body && at->parent->kind != NODE_WITH))
      return false;
  }
  return true;
}

bool infer_always_reads(const Context *context, const Node *read, const Binding *binding) {
  if (read->start < binding->from || !node_covers(binding->region, read) ||
      !always_runs_in(read, binding->region))
    return false;
  Bindings reaching = scope_reaching(context->program, read);
  return reaching.count == 1 && reaching.items[0] == binding;
}

bool infer_is_used_as_tensor(Context *context, const Binding *binding) {
  enum { MOST_READS = 64 };
  const Variable *variable = binding->variable;
  if (!binding->region || infer_has_type_tests(context, variable))
    return false;
  for (size_t i = 0; i < variable->reads.count && i < MOST_READS; i++) {
    const Node *read = variable->reads.items[i];
    if (infer_always_reads(context, read, binding) && use_shows_tensor(context, read))
      return true;
  }
  return false;
}
