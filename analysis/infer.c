// The types of expressions.
#include "analysis/infer.h"

#include "analysis/call.h"
#include "analysis/libraries.h"
#include "analysis/resolve.h"

// Past this depth a value counts as unknown, which is always sound.
enum { DEEPEST_INFERENCE = 400 };

// The type of an attribute, or of what a layer gives, with its elements where they are listed.
static Type declared(Context *context, const Api *api, const TypeSpec *spec) {
  Type type = type_from_spec(context, spec);
  if (type.kinds == KIND_TENSOR)
    type.elements = catalog_elements(context->catalog, api).kind;
  return type;
}

static Type result_of(Context *context, const Api *api, const Node *call, const Node *receiver) {
  bool builds = api->kind == API_CLASS;
  Calls calls = builds ? (Calls){0} : calls_fitting(context, api, call, receiver, true);
  Type result = builds ? type_from_spec(context, &api->type) : (Type){0};
  for (size_t i = 0; i < calls.count; i++)
    result = type_join(context, result, type_from_spec(context, &calls.items[i].signature->result));
  if (result.kinds == KIND_TENSOR) {
    const Node *first = node_first_argument(call);
    result.elements = infer_call_elements(context, api, call, receiver);
    result.may_be_empty = !receiver && (!first || str_in_words(text_of(context, first), "[] () 0"));
  }
  if (builds)
    return infer_layer_container(context, result, call);
  if (receiver && result.kinds == KIND_OBJECT &&
      catalog_is_in_group(context->catalog, "returns_self", str_last_part(str_from(api->name))))
    result = infer(context, receiver);
  return result.kinds ? result : TYPE_UNKNOWN;
}

bool infer_keeps_signature(Context *context, const Node *function) {
  for (const Node *above = function->parent->first; node_is(above, NODE_DECORATOR);
       above = above->next) {
    const Node *name = node_is(above->first, NODE_CALL) ? above->first->first : above->first;
    const Meaning *meaning = resolve(context, name);
    // torch's decorators set a mode or speak to its compiler.
    if (meaning->kind != MEANS_TORCH && meaning->kind != MEANS_PORTED &&
        !str_in_words(str_last_part(meaning->path),
                      "staticmethod classmethod property cached_property lru_cache cache"))
      return false;
  }
  return true;
}

static Type returned_by(Context *context, const Node *function) {
  const Scope *scope = scope_inside(function);
  const Node *annotation = node_child(function, FIELD_TYPE);
  if (annotation)
    return type_from_annotation(context, annotation);
  if (!scope || !infer_keeps_signature(context, function))
    return TYPE_UNKNOWN;
  if (scope->yields)
    return (Type){KIND_LIST};
  // Kept on the body, and unknown while a recursive call asks for it.
  Node *body = node_child(function, FIELD_BODY);
  if (!context_notes(context, body)->type) {
    infer_keep(context, body, TYPE_UNKNOWN);
    Type type = {0};
    for (size_t i = 0; i < scope->returns.count; i++) {
      const Node *value = scope->returns.items[i]->first;
      type = type_join(context, type, value ? infer(context, value) : (Type){KIND_NONE});
    }
    infer_keep(context, body, type.kinds ? type : TYPE_UNKNOWN);
  }
  return infer(context, body);
}

static Type joined_bindings(Context *context, Bindings bindings) {
  Type type = {0};
  for (size_t i = 0; i < bindings.count; i++)
    type = type_join(context, type, infer_binding(context, bindings.items[i]));
  return type;
}

static Type member_of_class(Context *context, const Node *class_definition, Str name) {
  return joined_bindings(context, class_member(context, class_definition, name));
}

static Type result_of_calling(Context *context, Type callee) {
  if ((callee.kinds & ~KIND_NONE) != KIND_OBJECT)
    return callee.kinds == KIND_FOREIGN ? callee : TYPE_UNKNOWN;
  if (node_is(callee.definition, NODE_CLASS))
    return type_instance(context, callee.definition);
  if (callee.definition)
    return returned_by(context, callee.definition);
  if (callee.user_class && callee.api_class) {
    Str method = str_from(catalog_call_method(context->catalog));
    Type own = member_of_class(context, callee.user_class, method);
    if (own.kinds)
      return node_is(own.definition, NODE_FUNCTION) ? returned_by(context, own.definition)
                                                    : TYPE_UNKNOWN;
  }
  // An abstract layer's method returns nothing, and stands for its subclasses' too.
  return callee.api_class && callee.api_class->result.kinds != KIND_NONE
             ? declared(context, callee.api_class, &callee.api_class->result)
             : TYPE_UNKNOWN;
}

static Type builtin_result(Context *context, const Node *call, Str name) {
  const Node *argument = node_first_argument(call);
  if (str_is(name, "super")) {
    const Node *owner = scope_class_of_method(call->scope->owner);
    return (Type){KIND_OBJECT, .api_class = owner ? class_torch_base(context, owner) : NULL};
  }
  if (argument && str_in_words(name, "list tuple sorted reversed iter"))
    return type_container(context, KIND_LIST, infer_item(context, argument));
  Type tuples = infer_builtin_container(context, call, name);
  if (tuples.kinds)
    return tuples;
  if (argument && str_is(name, "next") && !argument->next)
    return infer_item(context, argument);
  const TypeSpec *spec = catalog_python_type(context->catalog, name);
  return spec ? type_from_spec(context, spec) : TYPE_UNKNOWN;
}

// What a member is on any object that has it; `suffix` is "()" for a method.
static Type known_of_member(Context *context, Str name, const char *suffix) {
  Str key =
      str_join(context->arena, str_join(context->arena, (Str){0}, ".", name), suffix, (Str){0});
  const TypeSpec *spec = catalog_python_type(context->catalog, key);
  return spec ? type_from_spec(context, spec) : TYPE_UNKNOWN;
}

// What a tensor's method gives once it is ported to a function, or to another method.
static Type ported_method_result(Context *context, const Api *api, const Node *receiver) {
  if (!api || api->kind != API_METHOD)
    return TYPE_UNKNOWN;
  if (infer(context, receiver).kinds != KIND_TENSOR)
    return known_of_member(context, str_last_part(str_from(api->name)), "()");
  Type result = {0};
  for (size_t i = 0; i < api->overloads.count; i++)
    result = type_join(context, result, type_from_spec(context, &api->overloads.items[i].result));
  return result;
}

static Type method_result(Context *context, const Node *call, const Node *attribute) {
  Member member = infer_attribute_member(context, attribute, 0);
  if (member.api && member.api->kind == API_METHOD &&
      (member.certain || infer_is_tensor_sign(context, attribute)))
    return result_of(context, member.api, call, attribute->first);
  // `x.long()` holds integers if it is a tensor at all.
  unsigned elements =
      member.api ? infer_call_elements(context, member.api, call, attribute->first) : 0;
  if (elements)
    return (Type){.kinds = KIND_ANY, .elements = elements};
  Type receiver = infer(context, attribute->first);
  unsigned kinds = receiver.kinds & ~KIND_NONE;
  if (kinds == KIND_TENSOR) {
    const char *owner = catalog_swap_prefix(context->catalog, context->arena,
                                            catalog_receiver_class(context->catalog, 0)->name);
    Str written =
        str_join(context->arena, str_from(owner), ".", text_of(context, node_last(attribute)));
    return ported_method_result(context, catalog_origin(context->catalog, written),
                                attribute->first);
  }
  if (kinds && !(kinds & ~(KIND_STR | KIND_NUMBER | KIND_FOREIGN)))
    return (Type){KIND_FOREIGN};
  Type held = kinds == KIND_DICT || kinds == KIND_LIST
                  ? infer_container_method(context, receiver, call)
                  : (Type){0};
  if (held.kinds)
    return held;
  return member.api ? known_of_member(context, text_of(context, node_last(attribute)), "()")
                    : result_of_calling(context, infer(context, attribute));
}

static Type call_type(Context *context, const Node *call) {
  const Node *callee = node_bare(call->first);
  const Meaning *meaning = resolve(context, callee);
  const Api *api = meaning->api;
  if (api && api->kind == API_METHOD) {
    Type result = ported_method_result(context, api, node_first_argument(call));
    if (result.kinds & KIND_TENSOR)
      result.elements = infer_call_elements(context, api, call, node_first_argument(call));
    return result;
  }
  if (api && api->kind != API_MODULE)
    return result_of(context, api, call, NULL);
  if (meaning->kind == MEANS_BUILTIN)
    return builtin_result(context, call, meaning->path);
  if (meaning->kind == MEANS_OTHER_IMPORT) {
    if (libraries_gives_tensor(context, call, meaning->path))
      return (Type){KIND_TENSOR};
    if (str_in_words(meaning->path, "copy.copy copy.deepcopy"))
      return infer(context, node_first_argument(call));
    bool by_name = str_starts_with(meaning->path, "collections.");
    const TypeSpec *spec = catalog_python_type(
        context->catalog, by_name ? str_last_part(meaning->path) : meaning->path);
    if (spec && str_contains(meaning->path, '.'))
      return type_from_spec(context, spec);
  }
  return callee->kind == NODE_ATTRIBUTE && !meaning->kind
             ? method_result(context, call, callee)
             : result_of_calling(context, infer(context, callee));
}

static bool is_set_from_outside(const Context *context, const Node *attribute, const Node *owner) {
  Str name = text_of(context, node_last(attribute));
  return table_get(&attribute->scope->program->set_from_outside, name) ||
         table_get(&owner->scope->program->set_from_outside, name);
}

// What the class stores under a name with a call such as `self.register_buffer("name", value)`.
static Type registered_type(Context *context, const Node *owner, Str name) {
  const Nodes *strings = table_get(&scope_inside(owner)->named_calls, name);
  Type type = {0};
  for (size_t i = 0; strings && i < strings->count; i++) {
    const Node *string = strings->items[i];
    const Node *callee = string->parent->parent->first;
    if (!catalog_is_in_group(context->catalog, "registers", text_of(context, node_last(callee))))
      continue;
    Type value = infer(context, string->next->kind == NODE_KEYWORD ? NULL : string->next);
    const Api *api = infer_attribute_member(context, callee, 0).api;
    const Signature *signature = api && api->overloads.count ? api->overloads.items : NULL;
    unsigned accepted =
        signature && signature->params.count > 1 ? signature->params.items[1].type.kinds : KIND_ANY;
    value.kinds &= value.kinds & accepted ? accepted : KIND_ANY;
    type = type_join(context, type, value);
  }
  return type;
}

static Type attribute_type(Context *context, const Node *attribute) {
  Str name = text_of(context, node_last(attribute));
  Type owner = infer(context, attribute->first);
  unsigned kinds = owner.kinds & ~KIND_NONE;
  if (kinds == KIND_FOREIGN)
    return (Type){KIND_FOREIGN};
  if (kinds == KIND_OBJECT && owner.user_class) {
    infer_keep(context, attribute, TYPE_UNKNOWN);
    Type own = member_of_class(context, owner.user_class, name);
    if (node_is(own.definition, NODE_FUNCTION) &&
        scope_is_decorated(context->program, own.definition, "property"))
      return returned_by(context, own.definition);
    own = type_join(context, own, registered_type(context, owner.user_class, name));
    bool is_property = node_is(own.definition, NODE_FUNCTION) && !node_call_of(attribute);
    // What is only ever None here, or is also set from outside, gets its value somewhere unseen.
    bool is_open =
        own.kinds == KIND_NONE || (is_set_from_outside(context, attribute, owner.user_class) &&
                                   !(own.kinds & (KIND_TENSOR | KIND_OBJECT)));
    if (own.kinds)
      return is_property || is_open ? TYPE_UNKNOWN : own;
  }
  Member member = infer_attribute_member(context, attribute, 0);
  if (member.api && member.certain && member.api->kind == API_ATTRIBUTE)
    return declared(context, member.api, &member.api->type);
  // A named tuple's fields are its items.
  if (kinds == KIND_LIST && owner.item && !node_call_of(attribute))
    return *owner.item;
  return known_of_member(context, name, "");
}

static Type subscript_type(Context *context, const Node *subscript) {
  Type container = infer(context, subscript->first);
  const Node *index = subscript->first->next;
  if (container.kinds == KIND_LIST && node_is(index, NODE_SLICE))
    return (Type){.kinds = KIND_LIST, .item = container.item};
  if (container.kinds == KIND_OBJECT && container.item && node_is(index, NODE_SLICE))
    return (Type){KIND_OBJECT, .api_class = container.api_class, .item = container.item};
  Literal place = container.parts && container.kinds == KIND_LIST ? infer_literal(context, index)
                                                                  : (Literal){0};
  if (place.kind == KIND_INT && place.number >= 0 && place.number < container.part_count)
    return container.parts[(size_t)place.number];
  return type_item(context, container);
}

Type infer_operation(Context *context, const Node *operation) {
  const Node *sign = node_child(operation, FIELD_OPERATOR);
  if (!sign || !sign->next)
    return TYPE_UNKNOWN;
  Str word = text_of(context, sign);
  if (str_starts_with(word, "is") || str_starts_with(word, "not") || str_is(word, "in"))
    return (Type){KIND_BOOL};
  const Node *first = operation->first;
  Type left = first->kind == NODE_IDENTIFIER && first->is_stored ? infer_name(context, first)
                                                                 : infer(context, first);
  Type right = infer(context, sign->next);
  unsigned a = left.kinds & ~KIND_NONE;
  unsigned b = right.kinds & ~KIND_NONE;
  if (a == KIND_STR || a == KIND_LIST)
    return operation->kind == NODE_COMPARISON ? (Type){KIND_BOOL} : (Type){a};
  if (a == KIND_TENSOR || b == KIND_TENSOR)
    return (Type){.kinds = KIND_TENSOR,
                  .elements = infer_operation_elements(operation, word, left, right)};
  // Whatever its operands are, a comparison that is a tensor is a mask.
  if (operation->kind == NODE_COMPARISON && ((a | b) & KIND_TENSOR))
    return (Type){.kinds = KIND_TENSOR | KIND_BOOL | KIND_FOREIGN, .elements = KIND_BOOL};
  if (left.elements == KIND_BOOL && right.elements == KIND_BOOL && str_in_words(word, "& | ^"))
    return type_join(context, left, right);
  if (!a || !b || ((a | b) & ~(KIND_NUMBER | KIND_FOREIGN)))
    return TYPE_UNKNOWN;
  if ((a | b) & KIND_FOREIGN)
    return (Type){KIND_FOREIGN};
  if (operation->kind == NODE_COMPARISON)
    return (Type){KIND_BOOL};
  if (a == KIND_FLOAT || b == KIND_FLOAT || str_in_words(word, "/ /="))
    return (Type){KIND_FLOAT};
  return (Type){a | b | (str_starts_with(word, "**") ? KIND_FLOAT : 0)};
}

static Type joined_parts(Context *context, const Node *node, const Node *except) {
  Type type = {0};
  for (const Node *part = node->first; part && type.kinds != KIND_ANY; part = part->next)
    if (part != except && part->kind != NODE_OPERATOR)
      type = type_join(context, type, infer(context, part));
  return type;
}

static Type imported_value(Context *context, const Node *node, const Meaning *meaning) {
  if (meaning->kind == MEANS_OTHER_IMPORT && meaning->origin) {
    infer_keep(context, node, TYPE_UNKNOWN);
    Type type = joined_bindings(context, meaning->origin->bindings);
    // What is only ever None there gets its value from some other file.
    return type.kinds == KIND_NONE ? TYPE_UNKNOWN : type;
  }
  if (meaning->api)
    return meaning->api->kind == API_CONSTANT ? type_from_spec(context, &meaning->api->type)
                                              : (Type){KIND_OBJECT};
  return catalog_is_foreign_module(context->catalog, str_first_part(meaning->path))
             ? (Type){KIND_FOREIGN}
             : TYPE_UNKNOWN;
}

static Type expression_type(Context *context, const Node *node) {
  const Meaning *meaning = resolve(context, node);
  if (meaning->kind && meaning->kind != MEANS_BUILTIN)
    return imported_value(context, node, meaning);
  switch (node->kind) {
  case NODE_IDENTIFIER:
    return infer_name(context, node);
  case NODE_NUMBER:
  case NODE_CONSTANT: {
    unsigned kind = literal_parse(text_of(context, node)).kind;
    return (Type){kind ? kind : KIND_FOREIGN};
  }
  case NODE_STRING:
    return (Type){KIND_STR};
  case NODE_NOT:
    return (Type){KIND_BOOL};
  case NODE_LAMBDA:
    return (Type){KIND_OBJECT};
  case NODE_DICT:
  case NODE_LIST:
    return infer_display(context, node, false);
  case NODE_TUPLE:
  case NODE_BARE_TUPLE:
    return infer_display(context, node, true);
  case NODE_COMPREHENSION:
  case NODE_GENERATOR:
    return node_is(node->first, NODE_PAIR)
               ? type_container(context, KIND_DICT, infer(context, node_last(node->first)))
               : type_container(context, KIND_LIST, infer(context, node->first));
  case NODE_PARENTHESES:
  case NODE_UNARY:
  case NODE_WALRUS:
    return infer(context, node_last(node));
  case NODE_BOOLEAN:
    return joined_parts(context, node, NULL);
  case NODE_CONDITIONAL:
    return joined_parts(context, node, node->first->next);
  case NODE_BINARY:
  case NODE_COMPARISON:
    return infer_operation(context, node);
  case NODE_SUBSCRIPT:
    return subscript_type(context, node);
  case NODE_ATTRIBUTE:
    return attribute_type(context, node);
  case NODE_CALL:
    return call_type(context, node);
  default:
    return TYPE_UNKNOWN;
  }
}

Type infer(Context *context, const Node *expression) {
  if (!expression || expression->has_error || context->depth >= DEEPEST_INFERENCE)
    return TYPE_UNKNOWN;
  const Type *known = context_notes(context, expression)->type;
  if (known)
    return *known;
  context->depth++;
  Type type = expression_type(context, expression);
  context->depth--;
  return infer_keep(context, expression, type.kinds ? type : TYPE_UNKNOWN);
}

Type infer_keep(Context *context, const Node *expression, Type type) {
  Type *kept = ARENA_NEW(context->arena, Type);
  *kept = type;
  context_notes(context, expression)->type = kept;
  return type;
}

Type infer_item(Context *context, const Node *iterable) {
  Type type = infer(context, iterable);
  bool has_keys = (type.kinds & KIND_DICT) ||
                  (type.item && type.api_class &&
                   catalog_member(context->catalog, type.api_class, str_from("keys")));
  return has_keys ? TYPE_UNKNOWN : type_item(context, type);
}

Literal infer_literal(Context *context, const Node *expression) {
  const Node *node = node_bare(expression);
  if (node_is(node, NODE_IDENTIFIER)) {
    Bindings reaching = scope_reaching(context->program, node);
    if (reaching.count == 1 && reaching.items[0]->target->scope == node->scope &&
        binding_value(reaching.items[0]))
      node = binding_value(reaching.items[0]);
  }
  const Api *api = resolve(context, node)->api;
  bool is_setting = api && api->kind == API_CONSTANT && api->type.kinds != KIND_ANY &&
                    (api->type.kinds & (KIND_NUMBER | KIND_STR));
  if (api && !is_setting)
    return (Literal){KIND_OBJECT, 0, str_from(api->name)};
  bool plain = node_is(node, NODE_NUMBER) || node_is(node, NODE_CONSTANT) ||
               node_is(node, NODE_UNARY) || node_is(node, NODE_STRING);
  return plain ? literal_parse(text_of(context, node)) : (Literal){0};
}
