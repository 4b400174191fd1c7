#include "analysis/resolve.h"

#include "analysis/implicit.h"
#include "analysis/libraries.h"
#include "analysis/modules.h"

// Each lies past the deepest inference, so that a name means the same wherever it is first met.
enum { LONGEST_ALIAS_CHAIN = 500, DEEPEST_IMPORT = 500 };

static const Meaning nothing = {MEANS_NOTHING};

// A library that is being ported alongside is the project's own code.
static bool names_torch(Context *context, const Program *home, Str path) {
  Str root = str_first_part(path);
  return (catalog_is_torch_path(context->catalog, path) ||
          libraries_is_shared(context, home, path)) &&
         (str_is(root, catalog_torch_root(context->catalog)) ||
          catalog_is_own_path(context->catalog, path) || !modules_exist(context, home, root));
}

bool resolve_imports_torch(Context *context, const Binding *binding) {
  return binding->path.length &&
         names_torch(context, program_of(context->program, binding->target),
                     libraries_loaded_path(context, binding)) &&
         !libraries_is_in_helper(context, binding);
}

Str resolve_module_part(Str path) {
  Str module = str_slice(path, 0, path.length - str_last_part(path).length);
  bool is_only_dots = module.length < 2 || module.data[module.length - 2] == '.';
  return is_only_dots ? module : str_slice(module, 0, module.length - 1);
}

static bool names_helper(Str path) {
  return str_is(str_last_part(resolve_module_part(path)), HELPER_MODULE_NAME);
}

bool resolve_names_port(const Context *context, Str path) {
  return str_is(str_first_part(path), catalog_target_root(context->catalog)) || names_helper(path);
}

static Meaning path_meaning(Context *context, const Program *home, Str path);

static Meaning star_meaning(Context *context, const Program *home, Str name) {
  Meaning meaning = nothing;
  for (size_t i = home->star_imports.count; i && !meaning.kind; i--) {
    Binding *star = home->star_imports.items[i - 1];
    bool is_private = str_starts_with(name, "_");
    if (resolve_imports_torch(context, star)) {
      meaning = path_meaning(context, home, str_join(context->arena, star->path, ".", name));
      meaning.kind = meaning.api && !is_private ? meaning.kind : MEANS_NOTHING;
    } else {
      const Program *module = modules_find_starred(context, home, star->path, name);
      if (module && (module->exports ? program_lists_export(module, name) : !is_private))
        meaning = resolve_top_level(context, module, name);
    }
    meaning.through = star;
  }
  return meaning.kind ? meaning : nothing;
}

Binding *resolve_star_import(Context *context, Str name) {
  return star_meaning(context, context->program, name).through;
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

static Meaning path_meaning(Context *context, const Program *home, Str path) {
  Str name = str_last_part(path);
  if (names_torch(context, home, path))
    return (Meaning){MEANS_TORCH, path, catalog_api(context->catalog, path), .home = home};
  if (names_helper(path))
    return helper_meaning(context, name);
  if (resolve_names_port(context, path) || catalog_is_ported_path(context->catalog, path))
    return (Meaning){MEANS_PORTED, path, catalog_origin(context->catalog, path)};
  Str owner = resolve_module_part(path);
  const Program *module =
      owner.length && !catalog_is_foreign_module(context->catalog, str_first_part(path))
          ? modules_find_offering(context, home, owner, name)
          : NULL;
  Meaning meaning = module ? resolve_top_level(context, module, name) : nothing;
  return meaning.kind ? meaning : (Meaning){MEANS_OTHER_IMPORT, path, .home = home};
}

Meaning resolve_binding(Context *context, Binding *binding) {
  Meaning meaning = nothing;
  if (binding->path.length) {
    meaning = path_meaning(context, program_of(context->program, binding->target), binding->path);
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

static Meaning agreed_meaning(Context *context, Bindings reaching) {
  Meaning agreed = nothing;
  bool has_stand_in = false;
  bool falls_back_on_torch = false;
  for (size_t i = 0; i < reaching.count; i++) {
    if (reaching.count > 1 && resolve_is_stand_in(context, reaching.items[i])) {
      has_stand_in = true;
      falls_back_on_torch |= resolve_binding(context, reaching.items[i]).kind == MEANS_TORCH;
      continue;
    }
    Meaning meaning = resolve_binding(context, reaching.items[i]);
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

static Meaning name_meaning(Context *context, const Node *node) {
  Bindings reaching = scope_reaching(context->program, node);
  if (reaching.count)
    return agreed_meaning(context, reaching);
  Str name = text_of(context, node);
  Meaning starred = star_meaning(context, node->scope->program, name);
  return starred.kind ? starred : (Meaning){MEANS_BUILTIN, name};
}

static Meaning exported_meaning(Context *context, const Program *module, Str name) {
  const Variable *variable = table_get(&module->syntax.root->scope->variables, name);
  if (!variable || !variable->bindings.count)
    return star_meaning(context, module, name);
  Meaning meaning = agreed_meaning(context, variable->bindings);
  if (!meaning.kind || meaning.kind == MEANS_BUILTIN)
    return (Meaning){MEANS_OTHER_IMPORT, str_join(context->arena, (Str){0}, ".", name),
                     .origin = variable};
  // An alias is ported where it is made, to something that takes torch's arguments.
  if (meaning.kind == MEANS_TORCH && !meaning.through->path.length &&
      meaning.api->kind != API_MODULE)
    meaning.kind = MEANS_PORTED;
  if (meaning.kind == MEANS_TORCH && !meaning.origin)
    meaning.origin = variable;
  return meaning;
}

Meaning resolve_top_level(Context *context, const Program *module, Str name) {
  Str key = str_join(context->arena, str_from(module->path), ":", name);
  Meaning *kept = table_get(&context->exports, key);
  if (kept || context->depth >= DEEPEST_IMPORT)
    return kept ? *kept : nothing;
  // Put first, so that a cycle of imports ends.
  kept = ARENA_NEW(context->arena, Meaning);
  table_put(context->arena, &context->exports, key, kept);
  context->depth++;
  *kept = exported_meaning(context, module, name);
  context->depth--;
  return *kept;
}

static Meaning member_meaning(Context *context, const Meaning *owner, Str member) {
  if (owner->kind == MEANS_NOTHING || owner->kind == MEANS_BUILTIN ||
      (owner->kind == MEANS_OTHER_IMPORT && owner->origin))
    return nothing;
  const Api *api = owner->api;
  Meaning meaning = path_meaning(context, owner->home ? owner->home : context->program,
                                 str_join(context->arena, owner->path, ".", member));
  meaning.through = owner->through;
  // A member of another file's alias is no more torch's than the alias is.
  if (owner->kind == MEANS_PORTED && meaning.kind == MEANS_TORCH)
    meaning.kind = MEANS_PORTED;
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
  if (!node ||
      (node->kind != NODE_IDENTIFIER && node->kind != NODE_ATTRIBUTE && node->kind != NODE_CALL) ||
      !node->scope || !node->first != (node->kind == NODE_IDENTIFIER))
    return &nothing;
  Notes *notes = context_notes(context, node);
  if (notes->meaning)
    return notes->meaning;
  // Set first, so that a cycle of aliases ends.
  notes->meaning = &nothing;
  Meaning meaning = node->kind == NODE_IDENTIFIER ? name_meaning(context, node)
                    : node->kind == NODE_CALL
                        ? implicit_looked_up(context, node)
                        : member_meaning(context, resolve(context, node_bare(node->first)),
                                         text_of(context, node_child(node, FIELD_MEMBER)));
  if (!meaning.kind)
    return &nothing;
  Meaning *kept = ARENA_NEW(context->arena, Meaning);
  *kept = meaning;
  context_notes(context, node)->meaning = kept;
  return kept;
}

bool resolve_is_builtin(Context *context, const Node *node, const char *names) {
  return node_is(node, NODE_IDENTIFIER) && str_in_words(text_of(context, node), names) &&
         resolve(context, node)->kind == MEANS_BUILTIN;
}
