// A file that others import must load without torch, even if a function of it is left to port by
// hand. So a torch import that only such functions need is put in a `try`.
#include "analysis/port.h"

#define HANDLER "except ImportError:  # torchport: only what is left to port by hand needs this"

static bool defers_annotations(const Program *program) {
  for (size_t i = 0; i < program->imports.count; i++)
    if (str_is(program->imports.items[i]->path, "__future__.annotations"))
      return true;
  return false;
}

static bool runs_on_import(const Program *program, const Node *node) {
  for (; node->parent; node = node->parent)
    if ((node->kind == NODE_ANNOTATION && defers_annotations(program)) ||
        (node->field == FIELD_BODY &&
         (node->parent->kind == NODE_FUNCTION || node->parent->kind == NODE_LAMBDA)))
      return false;
  return true;
}

static bool is_needed_on_import(const Porter *porter, const Use *import) {
  if (import->is_pinned || import->is_exported || import->is_ignored)
    return true;
  for (size_t i = 0; i < porter->uses.count; i++) {
    const Use *use = porter->uses.items[i];
    if (use->kind != USE_IMPORT && use->reported && !use->port.is_selected && !use->port.is_gone &&
        (use->plan.fix != FIX_NONE || (port_import_of(use) == port_import_of(import) &&
                                       runs_on_import(porter->context->program, use->site))))
      return true;
  }
  return false;
}

static const Node *first_item(const Node *statement) {
  const Node *module = node_child(statement, FIELD_MODULE);
  return module ? module->next : statement->first;
}

static bool is_import(const Node *statement) {
  return node_is(statement, NODE_IMPORT) || node_is(statement, NODE_IMPORT_FROM);
}

static bool gets_guard(const Porter *porter, const Node *statement) {
  Str text = porter->context->program->syntax.text;
  if (!is_import(statement) || !line_starts_at(text, statement->start) ||
      (statement->next && statement->next->start < line_after(text, statement->end)))
    return false;
  bool stays = false;
  for (const Node *item = first_item(statement); item; item = item->next) {
    const Use *import = port_import_at(porter, item);
    if (!import || (import->port.fate == IMPORT_STAYS ? is_needed_on_import(porter, import)
                                                      : !port_import_is_deleted(import)))
      return false;
    stays |= import->port.fate == IMPORT_STAYS;
  }
  return stays;
}

static Str library_of(const Porter *porter, const Node *statement) {
  return str_first_part(port_import_at(porter, first_item(statement))->through->path);
}

// One library may be installed without another, so only imports of the same one share a `try`.
static bool shares_guard(const Porter *porter, const Node *statement) {
  const Node *next = statement->next;
  if (!gets_guard(porter, next) ||
      !str_equal(library_of(porter, statement), library_of(porter, next)))
    return false;
  for (const Node *item = first_item(next); item; item = item->next)
    if (port_import_at(porter, item)->port.brings_target)
      return false;
  return true;
}

void port_guard_imports(Porter *porter) {
  Context *context = porter->context;
  const char *newline = porter->edits.newline;
  if (!port_is_whole(porter->request) || !porter->request->helper_module)
    return;
  bool is_open = false;
  for (const Node *at = context->program->syntax.root->first; at; at = at->next) {
    if (!gets_guard(porter, at))
      continue;
    const char *opening = is_open ? "    " : str_format(context->arena, "try:%s    ", newline);
    edits_add(&porter->edits, at->start, at->start, str_from(opening), RANK_CODE);
    is_open = shares_guard(porter, at);
    size_t end = line_end(context->program->syntax.text, at->end);
    if (!is_open)
      edits_add(&porter->edits, end, end,
                str_from(str_format(context->arena, "%s" HANDLER "%s    pass", newline, newline)),
                RANK_IMPORT);
  }
}

// Whether the statement is a guard as it was written, around imports that all go.
static bool is_spent_guard(const Porter *porter, const Node *guard) {
  Context *context = porter->context;
  const Node *body = node_is(guard, NODE_TRY) ? node_child(guard, FIELD_BODY) : NULL;
  if (!body || !body->next || body->next->next || guard->parent->kind != NODE_MODULE)
    return false;
  Str handler = text_of(context, body->next);
  if (!str_starts_with(handler, HANDLER) ||
      !str_is(str_trim(str_slice(handler, strlen(HANDLER), handler.length)), "pass"))
    return false;
  for (const Node *statement = body->first; statement; statement = statement->next) {
    if (!is_import(statement))
      return false;
    for (const Node *item = first_item(statement); item; item = item->next) {
      const Use *import = port_import_at(porter, item);
      if (!port_import_is_deleted(import) || import->port.brings_target)
        return false;
    }
  }
  return true;
}

bool port_drop_guard(Porter *porter, const Node *statement) {
  const Node *guard = statement->parent->parent;
  if (!is_spent_guard(porter, guard))
    return false;
  if (statement == statement->parent->first) {
    Str text = porter->context->program->syntax.text;
    edits_save_comments(&porter->edits, guard, guard->start, statement->parent->next->start);
    edits_add(&porter->edits, guard->start, line_after(text, guard->end), (Str){0}, RANK_CODE);
  }
  return true;
}
