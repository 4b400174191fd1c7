// The imports and helpers that a port adds near the top of a file.
#include "analysis/port.h"

#include <stdlib.h>

enum { LONGEST_IMPORT_LINE = 88 };

static bool is_import(const Node *node) {
  return node->kind == NODE_IMPORT || node->kind == NODE_IMPORT_FROM;
}

// A `try` or `if` that holds an import is one of the leading imports too.
static bool guards_import(const Node *statement) {
  if (statement->kind != NODE_TRY && statement->kind != NODE_IF)
    return false;
  const Node *body = node_child(statement, FIELD_BODY);
  return body && body->first && is_import(body->first);
}

static bool is_docstring(const Node *statement) {
  return statement == statement->parent->first && statement->kind == NODE_EXPRESSION_STATEMENT &&
         node_is(statement->first, NODE_STRING);
}

size_t port_preamble_place(const Porter *porter) {
  const Program *program = porter->context->program;
  Str text = program->syntax.text;
  size_t first_use = text.length;
  for (size_t i = porter->uses.count; i; i--)
    if (porter->uses.items[i - 1]->reported && porter->uses.items[i - 1]->kind != USE_IMPORT)
      first_use = porter->uses.items[i - 1]->plan.replaced->start;
  const Node *first = program->syntax.root->first;
  size_t place = line_start(text, first ? first->start : 0);
  bool after_code = false;
  for (const Node *at = first; at && line_after(text, at->end) <= first_use; at = at->next) {
    bool is_helper = program_is_helper(program, at);
    bool renames_helper = at->kind == NODE_EXPRESSION_STATEMENT &&
                          at->first->kind == NODE_ASSIGNMENT &&
                          str_ends_with(program_text(program, at->first->first), ".__name__");
    bool ends_line = !at->next || at->next->start >= line_after(text, at->end);
    after_code |= !is_helper && (at->kind == NODE_FUNCTION || at->kind == NODE_CLASS ||
                                 at->kind == NODE_DECORATED);
    if (ends_line && (is_helper || renames_helper || is_docstring(at) || is_import(at) ||
                      (guards_import(at) && !after_code)))
      place = line_after(text, at->end);
  }
  return place;
}

// Imports go above helpers that an earlier fix wrote.
static size_t import_place(const Porter *porter) {
  const Program *program = porter->context->program;
  size_t place = porter->names.place;
  if (!program->helpers.count)
    return place;
  const Node *helper = node_statement(program->helpers.items[0]->target);
  for (const Node *at = program->syntax.root->first; at && at != helper; at = at->next)
    if (at->next == helper && helper->start < place)
      return line_after(program->syntax.text, at->end);
  return place;
}

// The import that is all of a block, or NULL.
static const Node *only_import(const Node *clause) {
  const Node *body = node_child(clause, FIELD_BODY);
  return body && node_is(body->first, NODE_IMPORT_FROM) && !body->first->next ? body->first : NULL;
}

// The statement that already imports from the helper module, or NULL.
static const Node *helper_import(const Porter *porter) {
  const Program *program = porter->context->program;
  for (const Node *at = program->syntax.root->first; at && at->start < porter->names.place;
       at = at->next) {
    bool is_twofold =
        names_tests_package(program, at) && node_child_count(at) == 3 && only_import(node_last(at));
    const Node *import = is_twofold ? only_import(at) : at;
    if (node_is(import, NODE_IMPORT_FROM) && node_last(import)->kind != NODE_WILDCARD &&
        str_is(program_text(program, import->first), porter->request->helper_module))
      return import;
  }
  return NULL;
}

typedef Vec(const char *) Items;

static void write_import(const char *indent, const char *module, const Items *items, Buffer *out) {
  size_t length = strlen(indent) + strlen("from  import") + strlen(module);
  for (size_t i = 0; i < items->count; i++)
    length += strlen(items->items[i]) + 2;
  bool wraps = length > LONGEST_IMPORT_LINE;
  buffer_printf(out, "%sfrom %s import %s", indent, module, wraps ? "(\n" : "");
  for (size_t i = 0; i < items->count; i++) {
    if (wraps)
      buffer_printf(out, "%s    %s,\n", indent, items->items[i]);
    else
      buffer_printf(out, "%s%s", i ? ", " : "", items->items[i]);
  }
  if (wraps)
    buffer_printf(out, "%s)", indent);
}

// A script has no package to import from, and finds the module in its own folder.
static void write_helper_import(const char *module, bool is_twofold, Items *items, Buffer *out) {
  qsort(items->items, items->count, sizeof *items->items, str_order);
  buffer_puts(out, is_twofold ? "if __package__:\n" : "");
  write_import(is_twofold ? "    " : "", module, items, out);
  if (is_twofold) {
    buffer_puts(out, "\nelse:\n");
    write_import("    ", HELPER_MODULE_NAME, items, out);
  }
}

static Str import_helpers(Porter *porter, Buffer *imports) {
  Context *context = porter->context;
  Vec(Need *) needs = {0};
  Vec(Str) helpers = {0};
  for (size_t i = 0; i < porter->names.needs.count; i++) {
    Need *need = porter->names.needs.items[i];
    if (need->kind == NEED_HELPER && names_is_missing(&porter->names, need)) {
      VEC_PUSH(context->arena, needs, need);
      VEC_PUSH(context->arena, helpers, need->path);
    }
  }
  if (!needs.count)
    return (Str){0};
  Str *exported = ARENA_ARRAY(context->arena, Str, needs.count);
  Str addition = helpers_extend_module(porter->parsed, context, porter->request->helper_module_text,
                                       helpers.items, exported, needs.count);
  Items items = {0};
  for (size_t i = 0; i < needs.count; i++)
    VEC_PUSH(context->arena, items,
             names_import_item(context->arena, exported[i], needs.items[i]->name));
  const Node *earlier = helper_import(porter);
  for (const Node *item = earlier ? earlier->first->next : NULL; item; item = item->next)
    VEC_PUSH(context->arena, items, str_copy(context->arena, text_of(context, item)));
  Buffer statement = {0};
  bool is_twofold = earlier ? earlier->parent->kind == NODE_BLOCK : porter->request->may_be_script;
  earlier = earlier && is_twofold ? earlier->parent->parent : earlier;
  write_helper_import(porter->request->helper_module, is_twofold, &items,
                      earlier ? &statement : imports);
  if (earlier) {
    edits_save_comments(&porter->edits, earlier, earlier->start, earlier->end);
    edits_add(&porter->edits, earlier->start, earlier->end,
              helpers_with_newlines(context->arena, &statement, porter->edits.newline), RANK_CODE);
  } else {
    buffer_puts(imports, "\n");
  }
  return addition;
}

static void insert(Porter *porter, size_t place, Buffer *lines, Rank rank) {
  Str text = porter->context->program->syntax.text;
  if (lines->length && line_start(text, place) != place)
    buffer_splice(lines, 0, 0, str_from("\n"));
  edits_add(&porter->edits, place, place,
            helpers_with_newlines(porter->context->arena, lines, porter->edits.newline), rank);
}

Str port_write_preamble(Porter *porter, bool imports_target) {
  Str text = porter->context->program->syntax.text;
  size_t place = porter->names.place;
  Buffer imports = {0};
  Buffer helpers = {0};
  names_write_imports(&porter->names, imports_target ? NULL : porter->target, &imports);
  Str addition = porter->request->helper_module ? import_helpers(porter, &imports) : (Str){0};
  helpers_write(&porter->names, &helpers);
  size_t at = place;
  for (int blank_lines = 0; helpers.length && blank_lines < 2 && at < text.length; blank_lines++) {
    if (str_trim(str_slice(text, at, line_end(text, at))).length)
      buffer_puts(&helpers, "\n");
    else
      at = line_after(text, at);
  }
  // A file's first import is set off from the code, by two lines from a definition.
  Str next = str_slice(text, place, line_end(text, place));
  if (imports.length && !helpers.length && !porter->context->program->imports.count &&
      next.length) {
    bool defines =
        str_starts_with(next, "def ") || str_starts_with(next, "class ") || next.data[0] == '@';
    buffer_repeat(&imports, '\n', defines ? 2 : 1);
  }
  insert(porter, import_place(porter), &imports, RANK_IMPORT);
  insert(porter, place, &helpers, RANK_HELPER);
  return addition;
}
