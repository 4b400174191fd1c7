// Finds the uses of torch.
#include "analysis/use.h"

#include "analysis/class_traits.h"
#include "analysis/contents.h"
#include "analysis/dialect.h"
#include "analysis/folding.h"
#include "analysis/implicit.h"
#include "analysis/lineage.h"
#include "analysis/lines.h"
#include "analysis/resolve.h"
#include "analysis/step.h"

#include <stdlib.h>

typedef struct {
  Context *context;
  Uses uses;
} Finder;

static Use *keep(Finder *finder, Use use) {
  Use *kept = ARENA_NEW(finder->context->arena, Use);
  *kept = use;
  kept->finding.start = use.name->start;
  kept->finding.end = use.name->end;
  // Underlining a call of many lines would bury the findings inside it.
  Str text = finder->context->program->syntax.text;
  if (use.kind == USE_CALL &&
      line_end(str_slice(text, 0, use.site->end), use.name->start) == use.site->end)
    kept->finding.end = use.site->end;
  if (use.api)
    kept->finding.api = use.api->name;
  VEC_PUSH(finder->context->arena, finder->uses, kept);
  return kept;
}

static void add(Finder *finder, Use use) {
  if (!use.site->has_error && use_plan(finder->context, &use, finder->context->style, &use.plan))
    keep(finder, use);
}

static bool is_inside_type(const Node *node) {
  NodeKind kind = node->parent->kind;
  return kind == NODE_TUPLE || kind == NODE_PARENTHESES || kind == NODE_BINARY ||
         kind == NODE_SUBSCRIPT || kind == NODE_LIST || kind == NODE_STRING ||
         kind == NODE_TYPE_ARGUMENTS || kind == NODE_ANNOTATION;
}

static bool is_tested_class(Context *context, const Node *node) {
  const Node *above = node->parent;
  return above->kind == NODE_ARGUMENTS && above->first->next == node &&
         resolve_is_builtin(context, above->parent->first, "isinstance issubclass");
}

// `NORMS = (nn.A, nn.B)`, where nothing but type tests reads NORMS.
static bool is_only_tested(Context *context, const Node *tuple) {
  const Node *target = tuple->parent->first;
  if (tuple->kind != NODE_TUPLE || tuple->parent->kind != NODE_ASSIGNMENT ||
      target->kind != NODE_IDENTIFIER)
    return false;
  const Variable *variable = scope_lookup(tuple->scope, text_of(context, target));
  for (size_t i = 0; i < variable->reads.count; i++)
    if (!is_tested_class(context, variable->reads.items[i]))
      return false;
  return variable->reads.count;
}

static UseKind kind_of_class_use(Context *context, const Node *name, const Api *api) {
  const Node *top = name;
  bool in_generic = false;
  for (; is_inside_type(top); top = top->parent) {
    if (top->parent->field == FIELD_TYPE || top->parent->kind == NODE_STRING)
      return USE_ANNOTATION;
    in_generic |= top->parent->kind == NODE_BINARY ||
                  (top->parent->kind == NODE_SUBSCRIPT && top != top->parent->first);
  }
  const Node *above = top->parent;
  if (!api || api->kind != API_CLASS)
    return USE_VALUE;
  if (is_tested_class(context, top) || is_only_tested(context, top) ||
      (above->kind == NODE_AS ? above->parent : above)->kind == NODE_EXCEPT)
    return USE_TYPE_TEST;
  // Tensors are built by functions, so only the native class is ever the type of one.
  bool names_type = above->kind == NODE_CLASS_PATTERN ||
                    (api->type.kinds != KIND_OBJECT &&
                     (in_generic || above->kind == NODE_COMPARISON || above->field == FIELD_BASES));
  return names_type ? USE_ANNOTATION : USE_VALUE;
}

static void classify_value(Use *use) {
  const Node *above = use->site->parent;
  if (use->site->is_stored && above->kind == NODE_ASSIGNMENT)
    use->kind = USE_ASSIGNMENT;
}

static void find_named(Finder *finder, const Node *name, const Meaning *meaning) {
  Use use = {.site = name, .name = name, .api = meaning->api, .through = meaning->through};
  const Node *call = node_call_of(name);
  if (call && (!use.api || use.api->kind != API_MODULE)) {
    use.kind = USE_CALL;
    use.site = call;
  } else {
    use.kind = kind_of_class_use(finder->context, name, use.api);
    classify_value(&use);
  }
  // `Tensor.split(x, 2)` passes the receiver itself, so only the name is ported.
  if (use.api && use.api->kind == API_METHOD) {
    use.kind = USE_VALUE;
    use.site = name;
  }
  use.finding.api = use.api ? NULL : str_copy(finder->context->arena, meaning->path);
  add(finder, use);
}

// Of the classes that an unknown receiver may have, takes the first whose rule does something.
// Calls of a class's own method follow it when the port renames it. They may pass any arguments,
// so they count as calls of the first base's.
static const Api *renamed_override(Context *context, const Node *receiver, Str name) {
  Type type = infer(context, receiver);
  const Api *base = type.kinds == KIND_OBJECT && type.user_class ? type.api_class : NULL;
  while (base && base->base)
    base = base->base;
  const Api *api = base ? catalog_member(context->catalog, base, name) : NULL;
  const Branch *override = api && api->rule ? api->rule->override : NULL;
  bool renames =
      override && override->action == ACTION_MAP && !str_is(name, name_last_part(override->callee));
  return renames && class_member(context, type.user_class, name).count ? api : NULL;
}

static void find_member(Finder *finder, Use use, Str name, bool called) {
  Context *context = finder->context;
  Use idle = {0};
  if (called && (use.api = renamed_override(context, use.receiver, name))) {
    use.member = (Member){use.api, true};
    if (!use.site->has_error && use_plan(context, &use, context->style, &use.plan))
      keep(finder, use);
    return;
  }
  for (size_t i = 0; (use.member = infer_member(context, use.receiver, name, called, i)).api; i++) {
    use.api = use.member.api;
    use.member.certain |= !i && use.site->kind == NODE_CALL &&
                          (infer(context, use.receiver).kinds & KIND_TENSOR) &&
                          infer_is_tensor_sign(context, use.name->parent);
    if (use.site->has_error || !use_plan(context, &use, context->style, &use.plan))
      continue;
    if (use.plan.changes || use.plan.fix != FIX_SAFE) {
      if (idle.api && use.plan.is_hedged)
        continue;
      keep(finder, use);
      return;
    }
    if (!idle.api)
      idle = use;
  }
  if (idle.api)
    keep(finder, idle);
}

// A helper in place of the base keeps the user's members apart from the target's.
static bool has_helper_base(Context *context, const Node *owner) {
  const Node *bases = node_child(owner, FIELD_BASES);
  for (const Node *base = bases ? bases->first : NULL; base; base = base->next) {
    const Meaning *meaning = resolve(context, base);
    const Rule *rule = meaning->api ? meaning->api->rule : NULL;
    if (!rule || meaning->api->base)
      continue;
    Use use = {.kind = USE_VALUE, .site = base, .name = base, .api = meaning->api};
    if (str_starts_with(meaning->path, "@") ||
        (meaning->kind == MEANS_TORCH && owner->scope->program == context->program &&
         use_plan(context, &use, STYLE_FAITHFUL, &use.plan) && use.plan.branch &&
         use.plan.branch != &rule->main))
      return true;
  }
  return false;
}

static void find_clash(Finder *finder, const Node *owner, const Node *name) {
  Context *context = finder->context;
  const Api *base = owner ? class_torch_base(context, owner) : NULL;
  if (!base || !class_member_clashes(context, base, text_of(context, name)) ||
      has_helper_base(context, owner))
    return;
  while (base->base)
    base = base->base;
  add(finder, (Use){.kind = USE_CLASH, .site = name, .name = name, .api = base});
}

static void find_operand(Finder *finder, const Node *operand) {
  Context *context = finder->context;
  const char *method = implicit_method(context, operand);
  unsigned kinds = method ? infer(context, operand).kinds : 0;
  if (!(kinds & KIND_TENSOR) || operand->parent->has_error)
    return;
  const Api *tensor = catalog_receiver_class(context->catalog, 0);
  Use use = {.kind = USE_OPERAND, .site = operand, .name = operand, .receiver = operand};
  use.api = catalog_member(context->catalog, tensor, str_from(method));
  use.member = (Member){use.api, kinds == KIND_TENSOR};
  if (use.api && use.api->rule && use_plan(context, &use, context->style, &use.plan) &&
      (use.member.certain || use.plan.changes || use.plan.fix != FIX_SAFE))
    keep(finder, use);
}

// Returns whether the call is a lookup by a string, which is ported as a whole.
static bool find_lookup(Finder *finder, const Node *call) {
  Context *context = finder->context;
  Lookup lookup = implicit_lookup(context, call);
  const Api *api = lookup.member.api;
  if (!lookup.member.kind)
    return false;
  if (lookup.is_test || (lookup.fallback && !lookup.is_ported)) {
    Use use = {.kind = USE_LOOKUP, .site = call, .name = call, .through = lookup.member.through};
    use.api = catalog_api(context->catalog, resolve_module_part(lookup.member.path));
    add(finder, use);
    return true;
  }
  Use use = {.kind = USE_VALUE, .site = call, .name = call, .api = api};
  use.through = lookup.member.through;
  use.finding.api = api ? NULL : str_copy(context->arena, lookup.member.path);
  if (node_call_of(call) && api && api->kind != API_MODULE) {
    use.kind = USE_CALL;
    use.site = node_call_of(call);
    add(finder, use);
    return true;
  }
  // The rule sees a plain name in the call's place.
  Node *name = context_copy_node(context, call);
  name->kind = NODE_IDENTIFIER;
  name->first = NULL;
  use.site = name;
  use.kind = kind_of_class_use(context, call, api);
  if (use_plan(context, &use, context->style, &use.plan)) {
    use.site = call;
    use.plan.replaced = use.plan.replaced == name ? call : use.plan.replaced;
    keep(finder, use);
  }
  return true;
}

static void find_attribute(Finder *finder, const Node *attribute) {
  Context *context = finder->context;
  const Node *member = node_child(attribute, FIELD_MEMBER);
  const Node *call = node_call_of(attribute);
  if (!member || resolve(context, attribute)->kind)
    return;
  Str name = text_of(context, member);
  if (attribute->is_stored)
    find_clash(finder, infer(context, attribute->first).user_class, member);
  Use use = {.kind = call ? USE_CALL : USE_VALUE,
             .site = call ? call : attribute,
             .name = member,
             .receiver = attribute->first};
  classify_value(&use);
  if (catalog_is_member_name(name))
    find_member(finder, use, name, call != NULL);
}

static void find_operator(Finder *finder, const Node *operation) {
  static const char *const methods[][2] = {
      {"+", "add"}, {"-", "sub"},     {"*", "mul"},     {"/", "truediv"}, {"//", "floordiv"},
      {"%", "mod"}, {"**", "pow"},    {"@", "matmul"},  {"&", "and"},     {"|", "or"},
      {"^", "xor"}, {"<<", "lshift"}, {">>", "rshift"}, {"==", "eq"},     {"!=", "ne"},
      {"<", "lt"},  {"<=", "le"},     {">", "gt"},      {">=", "ge"},
  };
  Context *context = finder->context;
  const Node *sign = node_child(operation, FIELD_OPERATOR);
  Str word = text_of(context, sign);
  bool in_place = operation->kind == NODE_AUGMENTED;
  if (!sign || !sign->next || sign->next->next)
    return;
  for (size_t i = 0; i < COUNT_OF(methods); i++) {
    if (word.data[0] != methods[i][0][0] ||
        !str_is(str_slice(word, 0, word.length - in_place), methods[i][0]))
      continue;
    // Of the reflected operators, only those with a complex number may need a word.
    bool is_reflected = lineage_is_imaginary(context, operation->first) &&
                        contents_of(context, sign->next).seems_tensor;
    const char *prefix = in_place ? "__i" : is_reflected ? "__r" : "__";
    Str name = str_join(context->arena, str_from(prefix), methods[i][1], str_from("__"));
    const Api *api =
        catalog_member(context->catalog, catalog_receiver_class(context->catalog, 0), name);
    Use use = {.kind = USE_CALL, .site = operation, .name = sign};
    use.receiver = is_reflected ? sign->next : operation->first;
    if (api && api->rule)
      find_member(finder, use, name, true);
  }
}

static void find_inversion(Finder *finder, const Node *operation) {
  Context *context = finder->context;
  Str name = str_from("__invert__");
  if (!str_starts_with(text_of(context, operation), "~") || !operation->first ||
      !catalog_member(context->catalog, catalog_receiver_class(context->catalog, 0), name)->rule)
    return;
  Use use = {.kind = USE_CALL, .site = operation, .name = operation, .receiver = operation->first};
  find_member(finder, use, name, true);
}

static void find_override(Finder *finder, const Node *function) {
  Context *context = finder->context;
  const Node *owner = scope_class_of_method(function);
  const Node *name = node_child(function, FIELD_NAME);
  const Api *api = owner && name
                       ? catalog_member(context->catalog, class_torch_base(context, owner),
                                        text_of(context, name))
                       : NULL;
  if (api && api->rule && api->rule->override)
    add(finder, (Use){.kind = USE_OVERRIDE, .site = name, .name = name, .api = api});
  if (name)
    find_clash(finder, owner, name);
}

static void find_imports(Finder *finder) {
  Context *context = finder->context;
  const Bindings *imports = &context->program->imports;
  for (size_t i = 0; i < imports->count; i++) {
    Binding *binding = imports->items[i];
    if (!resolve_imports_torch(context, binding))
      continue;
    Use use = {
        .kind = USE_IMPORT, .site = binding->target, .name = binding->target, .through = binding};
    use.api = catalog_api(context->catalog, binding->path);
    use.finding.api = str_copy(context->arena, binding->path);
    use.plan.replaced = use.site;
    binding->use = keep(finder, use);
  }
}

static int compare_uses(const void *a, const void *b) {
  const Node *one = (*(Use *const *)a)->plan.replaced;
  const Node *other = (*(Use *const *)b)->plan.replaced;
  if (one->start != other->start)
    return one->start < other->start ? -1 : 1;
  if (one->end != other->end)
    return one->end < other->end ? 1 : -1;
  // What is put around an operand is outside the operand's own rewrite.
  return ((*(Use *const *)b)->kind == USE_OPERAND) - ((*(Use *const *)a)->kind == USE_OPERAND);
}

// Returns whether the node's children need a visit.
static bool visit(Finder *finder, const Node *node) {
  Context *context = finder->context;
  if (node->kind != NODE_OPERATOR && !node->is_stored)
    find_operand(finder, node);
  switch (node->kind) {
  case NODE_CALL:
    if (!find_lookup(finder, node))
      return true;
    // The default is a use of its own where it is what the lookup gives.
    for (const Node *fallback = implicit_lookup(context, node).fallback, *at = fallback; at;)
      at = visit(finder, at) ? node_walk(at, fallback) : node_skip(at, fallback);
    return false;
  case NODE_IMPORT:
  case NODE_IMPORT_FROM:
  case NODE_GLOBAL:
  case NODE_NONLOCAL:
    return false;
  case NODE_IDENTIFIER:
  case NODE_ATTRIBUTE:
    if (node->kind == NODE_IDENTIFIER && !scope_is_read(node))
      return false;
    // `module.__dict__` is a use of the module.
    if (node->kind == NODE_ATTRIBUTE && implicit_is_searched(context, node->first))
      return true;
    if (resolve(context, node)->kind == MEANS_TORCH) {
      find_named(finder, node, resolve(context, node));
      return false;
    }
    if (node->kind == NODE_ATTRIBUTE)
      find_attribute(finder, node);
    return true;
  case NODE_BINARY:
  case NODE_COMPARISON:
  case NODE_AUGMENTED:
    find_operator(finder, node);
    return true;
  case NODE_UNARY:
    find_inversion(finder, node);
    return true;
  case NODE_FUNCTION:
  case NODE_CLASS:
  case NODE_DECORATED:
    if (program_is_helper(context->program, node))
      return false;
    find_override(finder, node);
    return true;
  case NODE_ASSIGNMENT:
    return node->scope->parent || !program_is_helper(context->program, node_statement(node));
  default:
    return true;
  }
}

Uses uses_find(Context *context) {
  Finder finder = {context};
  find_imports(&finder);
  bool borrows = !finder.uses.count && dialect_may_be_borrowed(context);
  const Node *root = context->program->syntax.root;
  for (const Node *node = finder.uses.count || borrows ? root->first : NULL; node;)
    node = visit(&finder, node) ? node_walk(node, root) : node_skip(node, root);
  if (borrows && !dialect_is_shown(context, &finder.uses))
    return (Uses){0};
  folding_apply(context, &finder.uses);
  steps_plan(context, &finder.uses);
  if (finder.uses.count)
    qsort(finder.uses.items, finder.uses.count, sizeof *finder.uses.items, compare_uses);
  uses_settle(context, &finder.uses);
  return finder.uses;
}
