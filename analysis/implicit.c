#include "analysis/implicit.h"

#include "analysis/infer.h"

static bool is_only_argument_of(Context *context, const Node *node, const char *builtins) {
  const Node *list = node->parent;
  return list->kind == NODE_ARGUMENTS && list->first == node && !node->next &&
         list->parent->kind == NODE_CALL &&
         resolve_is_builtin(context, list->parent->first, builtins);
}

static bool is_tested(Context *context, const Node *node) {
  while (node->parent->kind == NODE_BOOLEAN || node->parent->kind == NODE_PARENTHESES)
    node = node->parent;
  const Node *above = node->parent;
  return node->field == FIELD_CONDITION || above->kind == NODE_NOT ||
         (above->kind == NODE_CONDITIONAL && above->first->next == node) ||
         (above->kind == NODE_OTHER && above->first == node &&
          (str_starts_with(text_of(context, above), "assert ") ||
           str_starts_with(text_of(context, above), "if "))) ||
         is_only_argument_of(context, node, "bool");
}

static bool is_written(const Node *subscript) {
  return subscript->is_stored ||
         (subscript->parent->first == subscript && (subscript->parent->kind == NODE_ASSIGNMENT ||
                                                    subscript->parent->kind == NODE_AUGMENTED));
}

// In `a[i][j] = v` the write is to the first of them that is, or may be, a tensor.
static const char *subscript_method(Context *context, const Node *operand) {
  enum { LONGEST_CHAIN = 8 };
  const Node *end = operand->parent;
  for (int i = 0;
       i < LONGEST_CHAIN && end->parent->kind == NODE_SUBSCRIPT && end->parent->first == end; i++)
    end = end->parent;
  if (!is_written(end))
    return "__getitem__";
  bool is_later =
      operand->kind == NODE_SUBSCRIPT && (infer(context, operand->first).kinds & KIND_TENSOR);
  return is_later ? NULL : "__setitem__";
}

// What an earlier port put around an operand stands for no API.
static bool is_wrapped(Context *context, const Node *operand) {
  const Meaning *meaning = operand->kind == NODE_CALL ? resolve(context, operand->first) : NULL;
  return meaning && meaning->kind == MEANS_PORTED && !meaning->api &&
         str_starts_with(meaning->path, "@");
}

static bool has_specification(Str pattern) {
  bool is_in_field = false;
  for (size_t i = 0; i < pattern.length; i++) {
    if (is_in_field && pattern.data[i] == ':')
      return true;
    is_in_field = pattern.data[i] == '{' || (is_in_field && pattern.data[i] != '}');
  }
  return false;
}

// With a specification: `f"{x:.3f}"`, `format(x, ".3f")` or `"{:.3f}".format(x)`.
static bool is_formatted(Context *context, const Node *operand) {
  const Node *above = operand->parent;
  if (above->kind == NODE_INTERPOLATION)
    return above->first == operand && operand->next && operand->next->start == operand->end &&
           str_starts_with(text_of(context, operand->next), ":");
  const Node *list = above->kind == NODE_KEYWORD && above->first != operand ? above->parent : above;
  if (list->kind != NODE_ARGUMENTS || list->parent->kind != NODE_CALL ||
      operand->kind == NODE_KEYWORD || operand->kind == NODE_STAR ||
      operand->kind == NODE_DOUBLE_STAR)
    return false;
  const Node *callee = list->parent->first;
  if (callee->kind != NODE_ATTRIBUTE)
    return list->first == operand && operand->next && resolve_is_builtin(context, callee, "format");
  return callee->first->kind == NODE_STRING &&
         str_is(text_of(context, node_last(callee)), "format") &&
         has_specification(text_of(context, callee->first));
}

static bool is_deep_copied(Context *context, const Node *operand) {
  const Node *list = operand->parent;
  if (list->kind != NODE_ARGUMENTS || list->first != operand || list->parent->kind != NODE_CALL)
    return false;
  const Meaning *callee = resolve(context, list->parent->first);
  return callee->kind == MEANS_OTHER_IMPORT && str_is(callee->path, "copy.deepcopy");
}

// Under the commonest parents, Python calls nothing on a node.
static bool is_only_held(const Node *node) {
  switch (node->parent->kind) {
  case NODE_ATTRIBUTE:
  case NODE_CALL:
  case NODE_ASSIGNMENT:
  case NODE_BLOCK:
  case NODE_EXPRESSION_STATEMENT:
  case NODE_FUNCTION:
  case NODE_PARAMETERS:
  case NODE_PARAMETER:
  case NODE_ANNOTATION:
  case NODE_BINARY:
  case NODE_TUPLE:
  case NODE_BARE_TUPLE:
  case NODE_LIST:
    return true;
  default:
    return false;
  }
}

const char *implicit_method(Context *context, const Node *operand) {
  const Node *above = operand->parent;
  if (is_only_held(operand))
    return NULL;
  if (above->kind == NODE_SUBSCRIPT && above->first == operand)
    return operand->next && !is_wrapped(context, operand) ? subscript_method(context, operand)
                                                          : NULL;
  if (above->kind == NODE_COMPARISON)
    return above->first->next && above->first->next->next == operand && !operand->next &&
                   str_ends_with(text_of(context, above->first->next), "in")
               ? "__contains__"
               : NULL;
  if (is_formatted(context, operand))
    return is_wrapped(context, operand) ? NULL : "__format__";
  if (is_deep_copied(context, operand))
    return is_wrapped(context, operand) ? NULL : "__deepcopy__";
  if (operand->kind == NODE_PARENTHESES || operand->kind == NODE_BOOLEAN ||
      operand->kind == NODE_COMPARISON)
    return NULL;
  return is_tested(context, operand)                      ? "__bool__"
         : is_only_argument_of(context, operand, "float") ? "__float__"
         : is_only_argument_of(context, operand, "int")   ? "__int__"
         : is_only_argument_of(context, operand, "range") ? "__index__"
                                                          : NULL;
}

Lookup implicit_lookup(Context *context, const Node *call) {
  const Node *owner = node_is(call, NODE_CALL) ? node_first_argument(call) : NULL;
  if (!owner || !owner->next || !resolve_is_builtin(context, call->first, "getattr hasattr"))
    return (Lookup){0};
  Literal name = infer_literal(context, owner->next);
  Meaning module = *resolve(context, owner);
  const Node *fallback = owner->next->next;
  if (name.kind != KIND_STR || (fallback && fallback->has_effects) || module.kind != MEANS_TORCH ||
      !module.api || module.api->kind != API_MODULE)
    return (Lookup){0};
  Meaning member = module;
  member.path = str_join(context->arena, str_from(module.api->name), ".", name.text);
  member.api = catalog_api(context->catalog, member.path);
  bool is_ported = member.api && member.api->rule && member.api->rule->main.action != ACTION_NONE;
  return (Lookup){member, str_is(text_of(context, call->first), "hasattr"), is_ported, fallback};
}

Meaning implicit_looked_up(Context *context, const Node *call) {
  Lookup lookup = implicit_lookup(context, call);
  return lookup.is_ported && !lookup.is_test ? lookup.member : (Meaning){0};
}

bool implicit_is_searched(Context *context, const Node *module) {
  const Node *above = module->parent;
  if (above->kind == NODE_ATTRIBUTE)
    return str_is(text_of(context, node_last(above)), "__dict__");
  return above->kind == NODE_ARGUMENTS && above->first == module &&
         above->parent->kind == NODE_CALL &&
         resolve_is_builtin(context, above->parent->first, "getattr hasattr vars dir");
}
