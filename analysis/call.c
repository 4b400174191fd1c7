#include "analysis/call.h"

#include "analysis/infer.h"
#include "analysis/keywords.h"

static void add_argument(Context *context, Call *call, const Node *node) {
  Argument argument = {node, node};
  if (node->kind == NODE_KEYWORD) {
    argument.keyword = text_of(context, node->first);
    argument.value = node_last(node);
  }
  VEC_PUSH(context->arena, call->arguments, argument);
}

Call call_unbound(Context *context, const Api *api, const Node *site, const Node *receiver) {
  Call call = {.api = api, .site = site, .receiver = receiver, .hides_arguments = true};
  if (site->kind == NODE_CALL)
    for (const Node *node = node_first_argument(site); node; node = node->next)
      add_argument(context, &call, node);
  else if (node_child(site, FIELD_OPERATOR))
    add_argument(context, &call, node_last(site));
  return call;
}

const Argument *call_argument(const Call *call, const char *param) {
  for (size_t i = 0; i < call->arguments.count; i++)
    if (call->arguments.items[i].param && strcmp(call->arguments.items[i].param->name, param) == 0)
      return &call->arguments.items[i];
  return NULL;
}

bool call_may_hide(const Call *call, const char *param) {
  return call->hides_arguments &&
         (!call->hidden_keys.length || str_in_words(str_from(param), call->hidden_keys.data));
}

bool argument_is_default(Context *context, const Argument *argument) {
  if (!argument->param || !argument->param->default_text)
    return false;
  Literal fallback = literal_parse(str_from(argument->param->default_text));
  Literal given = infer_literal(context, argument->value);
  // 1.0 in place of 1 can change a result's dtype.
  return literal_equal(given, fallback) &&
         (given.kind == KIND_FLOAT) <= (fallback.kind == KIND_FLOAT);
}

static const Param *keyword_param(const Context *context, const Call *call, Str keyword) {
  const Signature *signature = call->signature;
  const Param *named = signature_param(signature, keyword);
  if (named && named->kind <= PARAM_KEYWORD_ONLY)
    return named;
  for (size_t i = 0; i < signature->params.count; i++) {
    const Param *param = &signature->params.items[i];
    if (param->kind == PARAM_DOUBLE_STAR ||
        (call->api->numpy_names && catalog_is_numpy_name(context->catalog, param->name, keyword)))
      return param;
  }
  return NULL;
}

// Those of `**options`, if each is the name of one of the overload's own parameters.
static Str spread_keys(Context *context, const Call *call, const Node *options) {
  Keys keys = keywords_of(context, options);
  Str joined = {"", 0};
  for (size_t i = 0; i < keys.count; i++) {
    const Param *param = signature_param(call->signature, keys.items[i]);
    if (!param || param->kind > PARAM_KEYWORD_ONLY)
      return (Str){0};
    joined = str_join(context->arena, joined, i ? " " : "", keys.items[i]);
  }
  return joined;
}

static bool bind_arguments(Context *context, Call *call) {
  const Signature *signature = call->signature;
  size_t position = 0;
  bool lost_count = false;
  for (size_t i = 0; i < call->arguments.count; i++) {
    Argument *argument = &call->arguments.items[i];
    const Param *next =
        position < signature->params.count ? &signature->params.items[position] : NULL;
    if (argument->node->kind == NODE_DOUBLE_STAR) {
      call->hidden_keys =
          call->hides_arguments ? (Str){0} : spread_keys(context, call, argument->node->first);
      call->hides_arguments = true;
    } else if (argument->keyword.length) {
      const Param *param = keyword_param(context, call, argument->keyword);
      if (!param || (param->kind != PARAM_DOUBLE_STAR && call_argument(call, param->name)))
        return false;
      argument->param = param;
    } else if (lost_count) {
      continue;
    } else if (next && next->kind == PARAM_STAR) {
      argument->param = next;
    } else if (argument->node->kind == NODE_STAR) {
      call->hides_arguments = lost_count = true;
    } else if (next && next->kind == PARAM_PLAIN) {
      argument->param = next;
      position++;
    } else {
      return false;
    }
  }
  for (size_t i = 0; signature->params.items && i < signature->params.count; i++) {
    const Param *param = &signature->params.items[i];
    if (param->kind <= PARAM_KEYWORD_ONLY && !param->default_text &&
        !call_argument(call, param->name) && !call_may_hide(call, param->name))
      return false;
  }
  return true;
}

static bool types_fit(Context *context, const Call *call) {
  for (size_t i = 0; i < call->arguments.count; i++) {
    const Argument *argument = &call->arguments.items[i];
    unsigned accepted = argument->param ? argument->param->type.kinds : KIND_ANY;
    if (accepted == KIND_ANY)
      continue;
    accepted |= accepted & KIND_NUMBER ? KIND_INT | KIND_BOOL : 0;
    accepted |= accepted & (KIND_NUMBER | KIND_STR | KIND_LIST) ? KIND_FOREIGN : 0;
    accepted |= accepted & (KIND_LIST | KIND_DICT) ? KIND_OBJECT : 0;
    unsigned kinds = infer(context, argument->value).kinds;
    // An array's dtype is no more a number or a string than a tensor's is.
    if (!((kinds == (KIND_DTYPE | KIND_FOREIGN) ? KIND_DTYPE : kinds) & accepted))
      return false;
  }
  return true;
}

Calls calls_fitting(Context *context, const Api *api, const Node *site, const Node *receiver,
                    bool check_types) {
  Calls calls = {0};
  for (size_t i = 0; i < api->overloads.count; i++) {
    Call call = call_unbound(context, api, site, receiver);
    call.signature = &api->overloads.items[i];
    call.hides_arguments = false;
    if (bind_arguments(context, &call) && (!check_types || types_fit(context, &call)))
      VEC_PUSH(context->arena, calls, call);
  }
  // `f(*sizes)` goes to the overload that is made for it.
  for (size_t i = 0; i < calls.count; i++)
    if (!calls.items[i].hides_arguments && calls.items[0].hides_arguments)
      return (Calls){&calls.items[i], 1, 1};
  return calls;
}
