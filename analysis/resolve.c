#include "analysis/resolve.h"

enum { LONGEST_ALIAS_CHAIN = 100 };

static const Meaning nothing = {MEANS_NOTHING};

bool resolve_imports_torch(const Context *context, const Binding *binding) {
  return binding->path.length &&
         catalog_is_torch_root(context->catalog, str_first_part(binding->path));
}

Binding *resolve_star_import(Context *context, Str name) {
  const Bindings *stars = &context->program->star_imports;
  for (size_t i = stars->count; i && !str_starts_with(name, "_"); i--) {
    Binding *star = stars->items[i - 1];
    if (resolve_imports_torch(context, star) &&
        catalog_api(context->catalog, str_join(context->arena, star->path, ".", name)))
      return star;
  }
  return NULL;
}

bool resolve_is_stand_in(const Context *context, const Binding *binding) {
  const Node *block = node_statement(binding->target)->parent;
  return str_is(text_of(context, binding_value(binding)), "None") ||
         (block && node_is(block->parent, NODE_EXCEPT));
}

static Meaning helper_meaning(Context *context, Str name) {
  Str written = str_join(context->arena, str_from("@"), "", name);
  return (Meaning){MEANS_PORTED, written, catalog_origin(context->catalog, written)};
}

static Meaning path_meaning(Context *context, Str path) {
  Str root = str_first_part(path);
  Str name = str_last_part(path);
  if (catalog_is_torch_root(context->catalog, root))
    return (Meaning){MEANS_TORCH, path, catalog_api(context->catalog, path)};
  if (str_is(root, catalog_target_root(context->catalog)))
    return (Meaning){MEANS_PORTED, path, catalog_origin(context->catalog, path)};
  if (str_ends_with(str_slice(path, 0, path.length - name.length), HELPER_MODULE_NAME "."))
    return helper_meaning(context, name);
  return (Meaning){MEANS_OTHER_IMPORT, path};
}

static Meaning binding_meaning(Context *context, Binding *binding) {
  Meaning meaning = nothing;
  if (binding->path.length) {
    meaning = path_meaning(context, binding->path);
  } else if (binding->helper.length) {
    meaning = helper_meaning(context, binding->helper);
  } else if (binding_value(binding) && context->depth < LONGEST_ALIAS_CHAIN) {
    context->depth++;
    meaning = *resolve(context, binding_value(binding));
    context->depth--;
    // A constant's value is copied, not aliased.
    bool copied = meaning.api && meaning.api->kind > API_CLASS && meaning.api->kind != API_METHOD;
    if (copied || (meaning.kind == MEANS_TORCH && !meaning.api))
      meaning = nothing;
  }
  meaning.through = binding;
  return meaning;
}

static Meaning name_meaning(Context *context, const Node *node) {
  Str name = text_of(context, node);
  Bindings reaching = scope_reaching(context->program, node);
  if (!reaching.count) {
    Binding *star = resolve_star_import(context, name);
    if (!star)
      return (Meaning){MEANS_BUILTIN, name};
    Meaning meaning = path_meaning(context, str_join(context->arena, star->path, ".", name));
    meaning.through = star;
    return meaning;
  }
  Meaning agreed = nothing;
  bool has_stand_in = false;
  bool falls_back_on_torch = false;
  for (size_t i = 0; i < reaching.count; i++) {
    if (reaching.count > 1 && resolve_is_stand_in(context, reaching.items[i])) {
      has_stand_in = true;
      falls_back_on_torch |= binding_meaning(context, reaching.items[i]).kind == MEANS_TORCH;
      continue;
    }
    Meaning meaning = binding_meaning(context, reaching.items[i]);
    if (!meaning.kind || (agreed.kind && !str_equal(agreed.path, meaning.path)) ||
        (reaching.count > 1 && !meaning.through->path.length))
      return nothing;
    agreed = agreed.kind ? agreed : meaning;
  }
  // Where torch is the fallback for another library, either may be what runs.
  if (falls_back_on_torch && agreed.kind == MEANS_OTHER_IMPORT)
    return nothing;
  return has_stand_in && agreed.kind && !agreed.through->path.length ? nothing : agreed;
}

static Meaning member_meaning(Context *context, const Meaning *owner, Str member) {
  if (owner->kind == MEANS_NOTHING || owner->kind == MEANS_BUILTIN)
    return nothing;
  const Api *api = owner->api;
  Meaning meaning = path_meaning(context, str_join(context->arena, owner->path, ".", member));
  meaning.through = owner->through;
  if (api && !meaning.api)
    meaning.api =
        catalog_api(context->catalog, str_join(context->arena, str_from(api->name), ".", member));
  if (!api || api->kind == API_MODULE)
    return meaning;
  // In `Class.method(self)` only the class is ported, since a helper may stand for it.
  bool is_tensor = api == catalog_receiver_class(context->catalog, 0);
  bool own_name = api->kind == API_CLASS && meaning.api && meaning.api->kind != API_ATTRIBUTE &&
                  (meaning.api->kind != API_METHOD || is_tensor) && !str_starts_with(member, "__");
  return own_name ? meaning : nothing;
}

const Meaning *resolve(Context *context, const Node *node) {
  if (!node || (node->kind != NODE_IDENTIFIER && node->kind != NODE_ATTRIBUTE) || !node->scope ||
      !node->first != (node->kind == NODE_IDENTIFIER))
    return &nothing;
  if (node->meaning)
    return node->meaning;
  // Set first, so that a cycle of aliases ends.
  ((Node *)node)->meaning = &nothing;
  Meaning meaning = node->kind == NODE_IDENTIFIER
                        ? name_meaning(context, node)
                        : member_meaning(context, resolve(context, node_bare(node->first)),
                                         text_of(context, node_child(node, FIELD_MEMBER)));
  if (meaning.kind) {
    Meaning *kept = ARENA_NEW(context->arena, Meaning);
    *kept = meaning;
    ((Node *)node)->meaning = kept;
  }
  return node->meaning;
}

bool resolve_is_builtin(Context *context, const Node *node, const char *names) {
  return node_is(node, NODE_IDENTIFIER) && str_in_words(text_of(context, node), names) &&
         resolve(context, node)->kind == MEANS_BUILTIN;
}
