// What a use's plan owes to other uses: aliases, imports and markers.
#include "analysis/use.h"

#include "analysis/dialect.h"
#include "analysis/ignore.h"
#include "analysis/libraries.h"
#include "analysis/modules.h"
#include "analysis/reason.h"
#include "analysis/references.h"
#include "analysis/resolve.h"

Binding *use_import_leader(const Binding *import) {
  const Variable *variable = import->variable;
  for (size_t i = 0; variable && i < variable->bindings.count; i++)
    if (str_equal(variable->bindings.items[i]->path, import->path) &&
        variable->bindings.items[i]->use)
      return variable->bindings.items[i];
  return (Binding *)import;
}

size_t uses_first_from(const Uses *uses, size_t low, size_t offset) {
  for (size_t high = uses->count; low < high;) {
    size_t middle = low + (high - low) / 2;
    if (uses->items[middle]->plan.replaced->start < offset)
      low = middle + 1;
    else
      high = middle;
  }
  return low;
}

size_t uses_next_dropped(const Context *context, const Uses *uses, size_t outer, size_t after) {
  const Plan *plan = &uses->items[outer]->plan;
  for (size_t i = after + 1; plan->changes && i < uses->count;) {
    const Node *inner = uses->items[i]->plan.replaced;
    if (!node_covers(plan->replaced, inner))
      break;
    if (!rewrite_keeps(&plan->rewrite, text_of(context, inner)))
      return i;
    // What lies inside a use that is kept is kept too.
    i = uses_first_from(uses, i + 1, inner->end);
  }
  return 0;
}

size_t use_comment_place(const Context *context, const Node *node) {
  Str text = context->program->syntax.text;
  const Node *whole = node_statement(node);
  const Node *statement = node;
  while (statement != whole && statement->kind != NODE_IF && statement->kind != NODE_EXCEPT &&
         statement->kind != NODE_DECORATOR)
    statement = statement->parent;
  // A statement after `;` or `:`, or on a continued line, has no line of its own.
  for (;;) {
    size_t start = line_start(text, statement->start);
    Str before = str_slice(text, 0, start);
    bool continued = str_ends_with(before, "\\\n") || str_ends_with(before, "\\\r\n");
    if (!statement->parent || (line_starts_at(text, statement->start) && !continued))
      return start;
    const Node *earlier = statement->parent->first;
    while (earlier != statement && earlier->next != statement)
      earlier = earlier->next;
    bool in_list = statement->parent->kind == NODE_BLOCK || statement->parent->kind == NODE_MODULE;
    statement = in_list && earlier != statement ? earlier : statement->parent;
  }
}

// A marker that is already there stands for a doubt about code that needs no edit.
static bool has_marker(Context *context, const Use *use) {
  Str text = context->program->syntax.text;
  const char *marker = str_format(context->arena, REVIEW_MARKER "%s:", use->finding.api);
  for (size_t at = use_comment_place(context, use->site); at > line_start(text, 0);) {
    at = line_start(text, at - (str_ends_with(str_slice(text, 0, at), "\r\n") ? 2 : 1));
    Str line = str_trim(str_slice(text, at, line_end(text, at)));
    if (!str_starts_with(line, "#") || str_starts_with(line, marker))
      return str_starts_with(line, marker);
  }
  return false;
}

// Whether some read may see this binding, and was not taken for what it binds.
static bool is_read_unresolved(Context *context, const Binding *binding) {
  const Variable *variable = binding->variable;
  for (size_t i = 0; variable && i < variable->reads.count; i++) {
    const Node *read = variable->reads.items[i];
    Bindings reaching =
        resolve(context, read)->kind ? (Bindings){0} : scope_reaching(context->program, read);
    for (size_t k = 0; k < reaching.count; k++)
      if (reaching.items[k] == binding)
        return true;
  }
  return false;
}

static void link_alias(Context *context, Use *use) {
  const Node *above = node_wrapped(use->site)->parent;
  if (use->kind != USE_VALUE || use->receiver || above->kind != NODE_ASSIGNMENT ||
      above->first->kind != NODE_IDENTIFIER)
    return;
  const Variable *variable = scope_lookup(above->scope, text_of(context, above->first));
  for (size_t i = 0; variable && i < variable->bindings.count; i++) {
    Binding *binding = variable->bindings.items[i];
    if (binding->target != above->first)
      continue;
    binding->use = use;
    // A class's attribute is read through its objects, which no name resolves.
    if (use->api && use->api->kind == API_MODULE && use->plan.fix == FIX_SAFE &&
        (variable->scope->owner->kind == NODE_CLASS || is_read_unresolved(context, binding))) {
      use->plan.fix = FIX_REVIEW;
      use->plan.reason = reason_module_value(context);
    }
  }
}

static Str written_name(const Use *use) {
  const Rewrite *rewrite = &use->plan.rewrite;
  return rewrite->pieces.count && rewrite->pieces.items[0].kind == PIECE_NAME
             ? rewrite->pieces.items[0].text
             : (Str){0};
}

// Whether porting the alias is all that a use through it needs.
static bool follows_alias(Context *context, const Use *use, const Use *alias) {
  if (use->plan.fix != FIX_SAFE || use->kind == USE_TYPE_TEST || !written_name(alias).length)
    return false;
  if (use->api == alias->api && alias->plan.fix == FIX_SAFE)
    return true;
  Str site = text_of(context, use->site);
  Str rest = str_slice(site, use->through->variable->name.length, site.length);
  Str written = written_name(alias);
  return written.data[0] != '@' && str_equal(rewrite_plain_text(context, &use->plan.rewrite),
                                             str_join(context->arena, written, "", rest));
}

static void settle_alias_use(Context *context, Use *use, Use *alias) {
  if (use->plan.fix == FIX_NONE && alias->plan.fix != FIX_NONE) {
    alias->plan = (Plan){FIX_NONE, reason_still_used(context, use), .replaced = alias->site,
                         .call = alias->plan.call};
    return;
  }
  use->reported = !follows_alias(context, use, alias);
}

// An alias that is only ever called hides no arguments, since each call is ported with it.
static void settle_called_alias(const Uses *uses, Use *alias) {
  const Variable *variable = NULL;
  size_t calls = 0;
  for (size_t i = 0; i < uses->count; i++) {
    const Use *use = uses->items[i];
    if (use->kind == USE_CALL && use->through && use->through->use == alias) {
      variable = use->through->variable;
      calls++;
    }
  }
  if (variable && calls == variable->reads.count && variable->scope->owner->kind != NODE_CLASS)
    alias->plan.fix = FIX_SAFE;
}

static bool is_exported(Context *context, const Binding *import) {
  const Node *alias = node_child(import->target, FIELD_ALIAS);
  if (!import->variable || import->variable->scope->parent)
    return false;
  if (alias && str_equal(text_of(context, alias), text_of(context, import->target->first)))
    return true;
  return program_lists_export(context->program, import->variable->name);
}

static const char *reason_taken(Context *context, const Binding *import) {
  const char *path = import->variable ? references_taker(context, import->variable) : NULL;
  if (!path)
    return NULL;
  return str_format(context->arena,
                    SAY(context->language, "%s takes this name from here: port that file first.",
                        "%s 从此处导入该名称：请先迁移该文件。"),
                    modules_file_name(path));
}

// Whether the target's object of the same path can stand in for the import wherever it is used.
static bool is_drop_in(Context *context, const Use *import, const char *swapped) {
  Use value = {.kind = USE_VALUE, .site = import->site, .api = import->api};
  return import->api->kind == API_MODULE ||
         (use_plan(context, &value, STYLE_FAITHFUL, &value.plan) && value.plan.fix == FIX_SAFE &&
          str_is(written_name(&value), swapped));
}

static void settle_import(Context *context, Use *import) {
  Str loaded = libraries_loaded_path(context, import->through);
  import->api = catalog_api(context->catalog, loaded);
  import->finding.api = str_copy(context->arena, loaded);
  const Rule *rule = import->api && import->through->variable && !import->through->is_relayed
                         ? import->api->rule
                         : NULL;
  const char *swapped = catalog_swap_prefix(context->catalog, context->arena, import->finding.api);
  import->can_point_at_target = rule && rule->main.action != ACTION_NONE &&
                                str_is(str_from(rule->to), swapped) &&
                                libraries_names_module(context, import->through);
  import->is_drop_in = import->can_point_at_target && is_drop_in(context, import, swapped);
  // The rest of a library is reached through the same name, so that import must not go.
  import->is_exported =
      libraries_binds_whole(context, import->through) || is_exported(context, import->through);
  const char *reason = is_read_unresolved(context, import->through) ? reason_rebound(context)
                       : import->is_exported && !import->is_drop_in
                           ? reason_exported(context)
                           : reason_taken(context, import->through);
  import->is_pinned = reason != NULL;
  if (reason) {
    import->plan.fix = FIX_NONE;
    import->plan.reason = reason;
  }
}

static void block_imports(Context *context, const Uses *uses, const Use *blocker) {
  const Binding *through = blocker->through;
  while (through && through->use && through->use->kind != USE_IMPORT)
    through = through->use->through;
  for (size_t i = 0; i < uses->count; i++) {
    Use *import = uses->items[i];
    if (import->kind != USE_IMPORT)
      continue;
    // A method has no import of its own, and keeps the file's first.
    if (import->plan.fix != FIX_NONE &&
        (!through || use_import_leader(through) == use_import_leader(import->through))) {
      import->plan.fix = FIX_NONE;
      import->plan.reason = strcmp(import->finding.api, blocker->finding.api) == 0
                                ? reason_own_uses(context)
                                : reason_still_used(context, blocker);
    }
    if (!through)
      break;
  }
}

// What is left alone still needs the alias and the import that it is reached by.
static void settle_ignored(Context *context, Use *use) {
  const char *code = category_code(use->api ? use->api->category : CATEGORY_NONE);
  size_t last = use->site->end;
  if (!use->reported ||
      !ignores_cover(context->ignores, use->finding.api, code, use->finding.start, last))
    return;
  for (Use *at = use; at;) {
    at->is_ignored = true;
    at->is_pinned = at->kind == USE_IMPORT;
    Binding *through = at->through;
    Use *next = !through               ? NULL
                : through->path.length ? use_import_leader(through)->use
                                       : through->use;
    at = next && !next->is_ignored ? next : NULL;
  }
}

void uses_settle(Context *context, const Uses *uses) {
  bool is_declared = dialect_is_declared(uses);
  for (size_t i = 0; i < uses->count; i++) {
    Use *use = uses->items[i];
    use->reported = use->kind == USE_IMPORT || use->plan.changes ||
                    (use->plan.fix == FIX_NONE && is_declared) ||
                    (use->plan.fix != FIX_SAFE && !has_marker(context, use));
    link_alias(context, use);
    if (use->kind == USE_IMPORT)
      settle_import(context, use);
  }
  for (size_t i = uses->count; i; i--) {
    Use *use = uses->items[i - 1];
    Use *alias = use->through && use->kind != USE_IMPORT ? use->through->use : NULL;
    if (alias && alias->kind != USE_IMPORT)
      settle_alias_use(context, use, alias);
    if (use->kind == USE_VALUE && use->plan.fix == FIX_REVIEW && use->plan.is_hedged &&
        node_wrapped(use->site)->parent->kind == NODE_ASSIGNMENT)
      settle_called_alias(uses, use);
  }
  Uses imports = {0};
  for (size_t i = 0; i < uses->count; i++) {
    settle_ignored(context, uses->items[i]);
    if (uses->items[i]->kind == USE_IMPORT)
      VEC_PUSH(context->arena, imports, uses->items[i]);
  }
  for (size_t i = 0; i < imports.count; i++)
    imports.items[i]->is_ignored |= use_import_leader(imports.items[i]->through)->use->is_ignored;
  for (size_t i = 0; i < uses->count; i++) {
    const Use *use = uses->items[i];
    for (size_t k = i; (k = uses_next_dropped(context, uses, i, k));)
      uses->items[k]->is_dropped |= uses->items[k]->plan.fix == FIX_NONE;
    if (use->kind != USE_IMPORT && use->plan.fix == FIX_NONE && !use->is_dropped &&
        !use->is_ignored)
      block_imports(context, &imports, use);
  }
}
