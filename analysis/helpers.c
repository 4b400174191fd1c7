#include "analysis/helpers.h"

#include "analysis/parsed_helpers.h"

#define MODULE_MARK "# Helpers that torchport wrote for ported code."
// What a helper that all targets share imports in the place of the target.
#define ANY_TARGET "framework"

static const char module_header[] = MODULE_MARK
    "\n"
    "# They are yours to edit and share, free of any condition. torchport only appends.\n"
    "# ruff: noqa: E402, I001\n";

// A module-level name that a helper mentions.
typedef struct {
  const Node *node;
  Need *need;
  Str suffix; // what follows the needed module in the name's full path
} Mention;

typedef struct Unit {
  const Program *program;
  const Node *statement, *name;
  Vec(Mention) mentions;
  bool is_started, is_written;
} Unit;

bool helper_module_is_ours(Str text) {
  return str_starts_with(str_slice(text, line_start(text, 0), text.length), MODULE_MARK);
}

static Mention mention_of(Names *names, const Node *node, Str name, const Variable *variable) {
  Context *context = names->context;
  Str path = variable ? variable->bindings.items[0]->path : (Str){0};
  Str root = str_first_part(path);
  if (!variable)
    return (Mention){node, names_need(names, NEED_BUILTIN,
                                      str_join(context->arena, str_from("builtins"), ".", name),
                                      name, NULL)};
  if (!root.length) {
    Str helper = path.length ? str_last_part(path) : name;
    return (Mention){node, names_need(names, NEED_HELPER, helper, helper, NULL)};
  }
  // The user's file has its own `nn` and `F`, so the target's names are written in full.
  Str rest = str_is(path, ANY_TARGET) ? str_from(catalog_target_root(context->catalog)) : path;
  Need *target = names_need_target(names, &rest, true, NULL);
  if (target)
    return (Mention){node, target, rest};
  bool is_module = variable->bindings.items[0]->target->parent->kind == NODE_IMPORT;
  return (Mention){node,
                   names_need(names, is_module ? NEED_MODULE : NEED_MEMBER, path, name, NULL)};
}

static void read_unit(ParsedHelpers *parsed, Names *names, Need *need) {
  Arena *arena = names->context->arena;
  const char *file = catalog_helper_file(names->context->catalog, need->path);
  const Program *program = parsed_helper(parsed, file, need->path);
  const Variable *defined = scope_lookup(program->syntax.root->scope, need->path);
  if (!defined)
    return;
  Unit *unit = need->unit = ARENA_NEW(arena, Unit);
  unit->program = program;
  unit->name = defined->bindings.items[0]->target;
  unit->statement = node_statement(unit->name);
  for (const Node *node = unit->statement; node; node = node_walk(node, unit->statement)) {
    Str name = program_text(program, node);
    if (node->kind != NODE_IDENTIFIER || !node->scope || str_starts_with(name, "__") ||
        (node != unit->name && !scope_is_read(node)))
      continue;
    const Variable *variable = scope_lookup(node->scope, name);
    if (!variable || !variable->scope->parent) {
      Mention mention =
          node == unit->name ? (Mention){node, need} : mention_of(names, node, name, variable);
      VEC_PUSH(arena, unit->mentions, mention);
    }
  }
}

static bool is_in_reach(const Names *names, const Need *need) {
  const Binding *existing = names_existing(names, need);
  for (size_t i = 0; existing && i < need->sites.count; i++)
    if (scope_lookup(need->sites.items[i]->scope, existing->variable->name) != existing->variable)
      return false;
  return existing && existing->variable->bindings.count == 1;
}

void helpers_gather(ParsedHelpers *parsed, Names *names) {
  for (size_t i = 0; i < names->needs.count; i++)
    if (names->needs.items[i]->kind == NEED_HELPER && !is_in_reach(names, names->needs.items[i]))
      read_unit(parsed, names, names->needs.items[i]);
}

static bool is_read_at_import(const Node *node) {
  for (const Scope *scope = node->scope; scope->parent; scope = scope->parent)
    if (scope->owner->kind == NODE_FUNCTION)
      return false;
  return true;
}

// Whether defining it needs a unit that is still waiting to be written, such as its base class.
static bool must_wait(const Unit *unit) {
  for (size_t i = 0; unit && !unit->is_written && i < unit->mentions.count; i++) {
    const Mention *mention = &unit->mentions.items[i];
    const Unit *other = mention->need->unit;
    if (other && other != unit && !other->is_written && is_read_at_import(mention->node) &&
        (other->is_started || must_wait(other)))
      return true;
  }
  return false;
}

// Writes what the unit mentions first. One that must wait is written in its own turn.
static void write_unit(const Need *need, Buffer *out) {
  Unit *unit = need->unit;
  if (!unit || unit->is_started || must_wait(unit))
    return;
  unit->is_started = true;
  for (size_t i = 0; i < unit->mentions.count; i++)
    write_unit(unit->mentions.items[i].need, out);
  unit->is_written = true;
  buffer_printf(out, "\n\n" HELPER_MARKER "%.*s\n", STR_ARG(need->path));
  Str text = unit->program->syntax.text;
  size_t at = unit->statement->start;
  for (size_t i = 0; i < unit->mentions.count; i++) {
    const Mention *mention = &unit->mentions.items[i];
    buffer_add(out, str_slice(text, at, mention->node->start));
    buffer_add(out, mention->need->name);
    buffer_add(out, mention->suffix);
    at = mention->node->end;
  }
  buffer_add(out, str_slice(text, at, line_after(text, unit->statement->end)));
  // Code that tests a layer's class name must still find torch's.
  if (unit->name->parent->kind == NODE_CLASS && !str_equal(need->name, need->path))
    buffer_printf(out, "\n\n%.*s.__name__ = \"%.*s\"\n", STR_ARG(need->name), STR_ARG(need->path));
}

void helpers_write(const Names *names, Buffer *out) {
  for (size_t i = 0; i < names->needs.count; i++)
    write_unit(names->needs.items[i], out);
}

Str helpers_with_newlines(Arena *arena, Buffer *text, const char *newline) {
  Buffer converted = {0};
  Str all = buffer_str(text);
  for (size_t at = 0; at < all.length; at = line_after(all, at)) {
    buffer_add(&converted, str_slice(all, at, line_end(all, at)));
    buffer_puts(&converted, line_end(all, at) < all.length ? newline : "");
  }
  buffer_free(text);
  return str_from(buffer_finish(&converted, arena));
}

// Whether the module has the helper under its own name, which spares most ports a parse of it.
static bool holds_unrenamed(Arena *arena, const char *text, Str helper) {
  const char *marked = strstr(
      text,
      str_join(arena, str_from(HELPER_MARKER), "", str_join(arena, helper, "\n", (Str){0})).data);
  for (Str rest = str_from(marked); rest.length;) {
    rest = str_slice(rest, line_after(rest, 0), rest.length);
    if (!str_starts_with(rest, "@"))
      return str_starts_with(rest, str_format(arena, "%.*s = ", STR_ARG(helper))) ||
             str_starts_with(rest, str_format(arena, "def %.*s(", STR_ARG(helper))) ||
             str_starts_with(rest, str_format(arena, "class %.*s(", STR_ARG(helper)));
  }
  return false;
}

// The names that the new helpers bind, and the built-ins that they read.
static void write_stand_ins(const Names *names, Buffer *out) {
  for (size_t i = 0; i < names->needs.count; i++) {
    const Need *need = names->needs.items[i];
    if (need->unit && need->unit->is_written)
      buffer_printf(out, HELPER_MARKER "%.*s\n%.*s = 0\n", STR_ARG(need->path),
                    STR_ARG(need->name));
    else if (need->kind == NEED_BUILTIN)
      buffer_printf(out, "%.*s\n", STR_ARG(need->name));
  }
}

Str helpers_extend_module(ParsedHelpers *parsed, const Context *context, Str text,
                          const Str *helpers, Str *exported, size_t count) {
  const char *terminated = str_copy(context->arena, text);
  size_t held = 0;
  for (; held < count && holds_unrenamed(context->arena, terminated, helpers[held]); held++)
    exported[held] = helpers[held];
  if (held == count)
    return (Str){0};

  Context module = {context->arena, context->catalog, context->language, context->style};
  module.program = program_read(context->arena, parsed_module(parsed, text), NULL);
  Names names = {.context = &module, .place = text.length};
  for (size_t i = 0; i < count; i++)
    names_need(&names, NEED_HELPER, helpers[i], helpers[i], NULL);
  helpers_gather(parsed, &names);
  names_choose(&names);
  for (size_t i = 0; i < count; i++)
    exported[i] = names.needs.items[i]->name;

  Buffer imports = {0};
  Buffer units = {0};
  names_write_imports(&names, NULL, &imports);
  helpers_write(&names, &units);
  Buffer addition = {0};
  Buffer stand_in = {0};
  if (units.length) {
    buffer_puts(&addition, !text.length                                  ? module_header
                           : line_start(text, text.length) < text.length ? "\n"
                                                                         : "");
    buffer_puts(&addition, !imports.length ? "" : text.length ? "\n\n" : "\n");
    buffer_add(&addition, buffer_str(&imports));
    buffer_add(&stand_in, buffer_str(&addition));
    write_stand_ins(&names, &stand_in);
    buffer_add(&addition, buffer_str(&units));
  }
  Str added = helpers_with_newlines(context->arena, &addition, line_ending_of(text));
  parsed_module_extend(parsed, added, buffer_str(&stand_in));
  buffer_free(&imports);
  buffer_free(&units);
  buffer_free(&stand_in);
  return added;
}
