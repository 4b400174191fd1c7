#include "analysis/libraries.h"

#include "analysis/modules.h"
#include "analysis/resolve.h"

Str libraries_loaded_path(const Context *context, const Binding *import) {
  const Node *item = import->target;
  bool is_plain =
      import->path.length && node_is(item->parent, NODE_IMPORT) && !node_child(item, FIELD_ALIAS);
  return is_plain && !catalog_is_torch_path(context->catalog, import->path) ? text_of(context, item)
                                                                            : import->path;
}

bool libraries_binds_whole(const Context *context, const Binding *import) {
  return !str_equal(libraries_loaded_path(context, import), import->path);
}

bool libraries_names_module(const Context *context, const Binding *import) {
  const Node *module = node_child(import->target->parent, FIELD_MODULE);
  return !module || !str_equal(catalog_twins(context->catalog, import->path).torch, import->path);
}

bool libraries_is_in_helper(const Context *context, const Binding *import) {
  const Node *node = import->target;
  while (node->parent && node->parent->parent)
    node = node->parent;
  return program_is_helper(program_of(context->program, import->target), node);
}

bool libraries_is_shared(const Context *context, const Program *home, Str path) {
  if (!catalog_is_shared_name(context->catalog, path))
    return false;
  for (size_t i = 0; i < home->imports.count; i++)
    if (catalog_is_torch_path(context->catalog,
                              libraries_loaded_path(context, home->imports.items[i])))
      return true;
  return false;
}

bool libraries_gives_tensor(Context *context, const Node *call, Str path) {
  const Node *first = node_first_argument(call);
  if (!first || !catalog_follows_argument(context->catalog, path))
    return false;
  Type type = infer(context, first);
  return (type.kinds == KIND_LIST && type.item ? type.item->kinds : type.kinds) == KIND_TENSOR;
}

static bool flag(Context *context, LibraryFindings *findings, const Node *node, Str path) {
  Language language = context->language;
  const char *note = catalog_torch_only_note(context->catalog, context->arena, path, language);
  if (!note)
    return false;
  Buffer message = {0};
  buffer_puts(&message, "[");
  category_write_title(&message, context->catalog, CATEGORY_NONE, language);
  buffer_printf(&message, SAY(language, "] %.*s. %s", "] %.*s。%s"), STR_ARG(path), note);
  Finding finding = {.start = node->start,
                     .end = node->end,
                     .api = str_copy(context->arena, path),
                     .code = category_code(CATEGORY_NONE),
                     .message = buffer_finish(&message, context->arena),
                     .fix = FIX_NONE};
  VEC_PUSH(context->arena, *findings, finding);
  return true;
}

// Where only some names of a library need torch, its import does not show which are used.
static void flag_members(Context *context, LibraryFindings *findings, const Binding *import) {
  const Variable *variable = import->variable;
  for (size_t i = 0; variable && i < variable->reads.count; i++) {
    const Node *name = variable->reads.items[i];
    if (resolve(context, name)->through != import)
      continue;
    for (bool flagged = false; !flagged && node_is(name->parent, NODE_ATTRIBUTE);) {
      name = name->parent;
      flagged = flag(context, findings, name, resolve(context, name)->path);
    }
  }
}

LibraryFindings libraries_find_torch_only(Context *context) {
  LibraryFindings findings = {0};
  const Bindings *imports = &context->program->imports;
  for (size_t i = 0; i < imports->count; i++) {
    const Binding *import = imports->items[i];
    Str path = libraries_loaded_path(context, import);
    if (catalog_has_torch_only_part(context->catalog, path) &&
        !modules_exist(context, context->program, str_first_part(path)) &&
        !flag(context, &findings, import->target, path))
      flag_members(context, &findings, import);
  }
  return findings;
}
