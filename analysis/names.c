#include "analysis/names.h"

#include "analysis/references.h"
#include "analysis/resolve.h"
#include "analysis/use.h"
#include "mappings/libraries.h"

#include <ctype.h>
#include <stdlib.h>

Need *names_need(Names *names, NeedKind kind, Str path, Str usual_name, const Node *site) {
  Arena *arena = names->context->arena;
  Need *need = NULL;
  for (size_t i = 0; i < names->needs.count && !need; i++)
    if (names->needs.items[i]->kind == kind && str_equal(names->needs.items[i]->path, path))
      need = names->needs.items[i];
  if (!need) {
    need = ARENA_NEW(arena, Need);
    *need = (Need){kind, path, usual_name};
    VEC_PUSH(arena, names->needs, need);
  }
  if (site)
    VEC_PUSH(arena, need->sites, (Node *)site);
  need->is_needed_first |= !site;
  return need;
}

Need *names_need_target(Names *names, Str *path, bool may_shorten, const Node *site) {
  Spelling spelling =
      catalog_spelling(names->context->catalog, may_shorten ? *path : str_first_part(*path));
  if (!spelling.module.length)
    return NULL;
  *path = str_slice(*path, spelling.module.length, path->length);
  return names_need(names, str_contains(spelling.module, '.') ? NEED_MEMBER : NEED_MODULE,
                    spelling.module, spelling.name, site);
}

static bool provides(const Need *need, const Binding *binding) {
  if (need->kind != NEED_HELPER)
    return str_equal(binding->path, need->path);
  Str name = str_last_part(binding->path);
  return str_equal(binding->helper, need->path) ||
         (str_equal(name, need->path) &&
          str_ends_with(str_slice(binding->path, 0, binding->path.length - name.length),
                        HELPER_MODULE_NAME "."));
}

static bool is_leaving(const Binding *binding) {
  return binding->use && binding->use->kind == USE_IMPORT && binding->use->port.fate == IMPORT_GOES;
}

static bool is_free_in(const Names *names, const Need *need, const Scope *scope, Str name) {
  const Variable *variable = scope_lookup(scope, name);
  bool provided = false;
  bool has_stand_in = false;
  for (size_t i = 0; variable && i < variable->bindings.count; i++) {
    const Binding *binding = variable->bindings.items[i];
    if (provides(need, binding))
      provided = true;
    else if (!is_leaving(binding) && resolve_is_stand_in(names->context, binding))
      has_stand_in = true;
    else if (!is_leaving(binding))
      return false;
  }
  return provided || !has_stand_in;
}

// `from numpy import *` replaces min, sum and other built-ins.
static bool has_foreign_star_import(const Context *context) {
  const Bindings *stars = &context->program->star_imports;
  for (size_t i = 0; i < stars->count; i++)
    if (catalog_is_foreign_module(context->catalog, str_first_part(stars->items[i]->path)))
      return true;
  return false;
}

// Whether binding the name would change what an unbound read of it means.
static bool would_capture(const Names *names, const Need *need, Str name) {
  const Program *program = names->context->program;
  const Binding *star = resolve_star_import(names->context, name);
  if (need->kind == NEED_HELPER && references_would_capture(names->context, name, need->path))
    return true;
  if (star && (need->kind == NEED_BUILTIN || resolve_imports_torch(names->context, star)))
    return !is_leaving(star);
  // Another file's import of the same module or helper is no rival.
  Str starred = resolve_top_level(names->context, program, name).path;
  if (star &&
      str_equal(str_slice(starred, need->kind == NEED_HELPER && starred.length, starred.length),
                need->path))
    return false;
  if (need->kind == NEED_BUILTIN && str_equal(name, str_last_part(need->path)))
    return has_foreign_star_import(names->context);
  return table_get(&program->unbound, name) &&
         (need->kind != NEED_MODULE || program->star_imports.count);
}

static bool is_usable(const Names *names, size_t index, Str name) {
  const Need *need = names->needs.items[index];
  for (size_t i = 0; i < index; i++)
    if (str_equal(names->needs.items[i]->name, name))
      return false;
  for (size_t i = 0; i < need->sites.count; i++)
    if (!is_free_in(names, need, need->sites.items[i]->scope, name))
      return false;
  return is_free_in(names, need, names->context->program->syntax.root->scope, name) &&
         !would_capture(names, need, name);
}

const Binding *names_existing(const Names *names, const Need *need) {
  const Program *program = names->context->program;
  const Bindings *lists[] = {&program->helpers, &program->imports};
  for (size_t i = 0; i < COUNT_OF(lists); i++)
    for (size_t k = 0; k < lists[i]->count; k++)
      if (lists[i]->items[k]->variable && provides(need, lists[i]->items[k]))
        return lists[i]->items[k];
  return NULL;
}

// A helper gets a prefix, since an underscore at the end would read as "in place".
static Str second_name(Arena *arena, const Need *need, Str usual) {
  if (need->kind != NEED_HELPER)
    return str_join(arena, usual, "_", (Str){0});
  size_t hidden = usual.data[0] == '_';
  Str rest = str_slice(usual, hidden, usual.length);
  const char *prefix = isupper((unsigned char)rest.data[0]) ? "Compat" : "compat_";
  return str_join(arena, str_slice(usual, 0, hidden), prefix, rest);
}

void names_choose(Names *names) {
  Arena *arena = names->context->arena;
  for (size_t i = 0; i < names->needs.count; i++) {
    Need *need = names->needs.items[i];
    const Binding *existing = names_existing(names, need);
    Str usual = need->name;
    if (existing && is_usable(names, i, existing->variable->name)) {
      need->name = existing->variable->name;
      continue;
    }
    Str second = second_name(arena, need, usual);
    for (int tries = 1; !is_usable(names, i, need->name); tries++)
      need->name =
          tries == 1 ? second : str_from(str_format(arena, "%.*s%d", STR_ARG(second), tries));
  }
}

bool names_tests_package(const Program *program, const Node *statement) {
  return node_is(statement, NODE_IF) &&
         str_is(program_text(program, statement->first), "__package__");
}

// An import under `try`, or under a test for the package, counts for its whole scope, since the
// code after it leans on that.
static bool has_run_at(const Binding *binding, const Node *site, size_t place) {
  const Node *region = binding->region;
  if (node_is(region->parent, NODE_TRY) ||
      names_tests_package(program_of(NULL, binding->target), region->parent))
    region = region->parent->parent;
  if (!site)
    return region->kind == NODE_MODULE && binding->from <= place;
  return node_covers(region, site) &&
         (binding->from <= site->start || site->scope != binding->target->parent->scope);
}

bool names_is_available(const Names *names, const Need *need, const Node *site) {
  if (need->kind == NEED_BUILTIN && str_equal(need->name, str_last_part(need->path)))
    return true;
  const Scope *scope = site ? site->scope : names->context->program->syntax.root->scope;
  const Variable *variable = scope_lookup(scope, need->name);
  for (size_t i = 0; variable && i < variable->bindings.count; i++)
    if (provides(need, variable->bindings.items[i]) &&
        has_run_at(variable->bindings.items[i], site, names->place))
      return true;
  return false;
}

bool names_is_missing(const Names *names, const Need *need) {
  for (size_t i = 0; i < need->sites.count; i++)
    if (!names_is_available(names, need, need->sites.items[i]))
      return true;
  return need->is_needed_first && !names_is_available(names, need, NULL);
}

const char *names_import_item(Arena *arena, Str imported, Str name) {
  return str_equal(imported, name) ? str_copy(arena, name)
                                   : str_join(arena, imported, " as ", name).data;
}

// The module that a need is imported from, or nothing for one that is a module itself.
static Str source_of(const Need *need) {
  size_t length = need->path.length - str_last_part(need->path).length;
  return str_slice(need->path, 0, need->kind == NEED_MODULE ? 0 : length - 1);
}

static int compare_imports(const void *a, const void *b) {
  const Need *one = *(Need *const *)a;
  const Need *other = *(Need *const *)b;
  int order = str_compare(source_of(one), source_of(other));
  return order ? order : str_compare(one->path, other->path);
}

void names_write_imports(const Names *names, const Need *except, Buffer *out) {
  Vec(Need *) missing = {0};
  for (size_t i = 0; i < names->needs.count; i++) {
    Need *need = names->needs.items[i];
    if (need != except && need->kind != NEED_HELPER && names_is_missing(names, need))
      VEC_PUSH(names->context->arena, missing, need);
  }
  if (missing.count)
    qsort(missing.items, missing.count, sizeof *missing.items, compare_imports);
  for (size_t i = 0; i < missing.count; i++) {
    const Need *need = missing.items[i];
    Str source = source_of(need);
    const char *item = names_import_item(
        names->context->arena, source.length ? str_last_part(need->path) : need->path, need->name);
    if (!source.length)
      buffer_printf(out, "import %s\n", item);
    else if (i && str_equal(source, source_of(missing.items[i - 1])))
      buffer_splice(out, out->length - 1, out->length - 1,
                    str_join(names->context->arena, (Str){0}, ", ", str_from(item)));
    else
      buffer_printf(out, "from %.*s import %s\n", STR_ARG(source), item);
  }
}
