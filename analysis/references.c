#include "analysis/references.h"

#include "analysis/modules.h"
#include "analysis/resolve.h"

static void add_all(Context *context, const Nodes *nodes, Nodes *found) {
  for (size_t i = 0; i < nodes->count; i++)
    VEC_PUSH(context->arena, *found, nodes->items[i]);
}

static void add_resolving(Context *context, const Nodes *nodes, const Variable *variable,
                          Nodes *found) {
  for (size_t i = 0; nodes && i < nodes->count; i++)
    if (resolve(context, nodes->items[i])->origin == variable)
      VEC_PUSH(context->arena, *found, nodes->items[i]);
}

static bool find_elsewhere(Context *context, const Variable *variable, Nodes *found) {
  Programs users = {0};
  bool is_whole = variable->scope->parent || modules_using(context, variable->scope->program,
                                                           variable->name, variable->name, &users);
  for (size_t i = 0; i < users.count; i++) {
    const Program *user = users.items[i];
    for (size_t k = 0; k < user->imports.count; k++) {
      Binding *import = user->imports.items[k];
      if (!import->variable || !str_equal(str_last_part(import->path), variable->name) ||
          resolve_binding(context, import).origin != variable)
        continue;
      VEC_PUSH(context->arena, *found, import->target);
      add_all(context, &import->variable->reads, found);
    }
    add_resolving(context, table_get(&user->unbound, variable->name), variable, found);
    add_resolving(context, table_get(&user->attributes, variable->name), variable, found);
  }
  return is_whole;
}

bool references_find(Context *context, const Variable *variable, Nodes *found) {
  add_all(context, &variable->reads, found);
  return find_elsewhere(context, variable, found);
}

const char *references_taker(Context *context, const Variable *variable) {
  Nodes found = {0};
  find_elsewhere(context, variable, &found);
  return found.count ? program_of(context->program, found.items[0])->path : NULL;
}

static bool takes_stars_from_here(Context *context, const Program *user, int depth) {
  for (size_t i = 0; depth && i < user->star_imports.count; i++) {
    const Program *module = modules_find(context, user, user->star_imports.items[i]->path);
    if (module == context->program || (module && !module->exports && module->star_imports.count &&
                                       takes_stars_from_here(context, module, depth - 1)))
      return true;
  }
  return false;
}

bool references_would_capture(Context *context, Str name, Str helper) {
  enum { LONGEST_STAR_CHAIN = 3 };
  Programs users = {0};
  if (context->program->exports || str_starts_with(name, "_"))
    return false;
  // With no word to look for: a package's __init__ may hand the name on without spelling it.
  modules_using(context, context->program, name, (Str){0}, &users);
  for (size_t i = 0; i < users.count; i++) {
    Meaning meaning = resolve_top_level(context, users.items[i], name);
    bool is_same = meaning.kind == MEANS_PORTED && str_starts_with(meaning.path, "@") &&
                   str_equal(str_slice(meaning.path, 1, meaning.path.length), helper);
    if (!is_same && (meaning.kind || table_get(&users.items[i]->unbound, name)) &&
        takes_stars_from_here(context, users.items[i], LONGEST_STAR_CHAIN))
      return true;
  }
  return false;
}
