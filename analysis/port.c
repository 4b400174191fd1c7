#include "analysis/port.h"

#include "analysis/libraries.h"
#include "analysis/step.h"
#include "mappings/lexer.h"

// Output text, or a name that is spelled once the imports are settled.
typedef struct {
  Str text;
  const Use *use; // for a name: the use that writes it
  Need *need;     // for a name: what its first part stands for, with `text` the rest
} Part;

typedef struct {
  size_t start, end;
  Rank rank;
  Vec(Part) parts;
} Change;

static Use *alias_of(const Use *use) {
  Use *origin = use->through && use->kind != USE_IMPORT ? use->through->use : NULL;
  return origin && origin->kind != USE_IMPORT ? origin : NULL;
}

static bool can_apply(const Porter *porter, const Use *use) {
  return use->reported && !use->is_ignored && use->kind != USE_IMPORT &&
         use->plan.fix <= (porter->request->safe_only ? FIX_SAFE : FIX_REVIEW);
}

static bool comes_from(const Use *use, const Use *origin) {
  for (; use; use = alias_of(use))
    if (use == origin ||
        (origin->kind == USE_IMPORT && port_import_of(use) == port_import_of(origin)))
      return true;
  return false;
}

// The last torch import is what makes the file's methods torch's, so it takes them along.
static bool is_last_import(const Porter *porter, const Use *use) {
  for (size_t i = 0; i < porter->imports.count; i++)
    if (port_import_of(porter->imports.items[i]) != port_import_of(use))
      return false;
  return use->kind == USE_IMPORT;
}

static bool is_asked_for(const PortRequest *request, const Use *use) {
  if (use->kind == USE_IMPORT)
    return false;
  const Use *alias = alias_of(use);
  return (request->api
              ? strcmp(use->finding.api, request->api) == 0
              : request->start <= use->finding.start && use->finding.start < request->end) ||
         (alias && is_asked_for(request, alias));
}

static bool is_taken_along(const Use *use) {
  while (use && !use->is_taken_along)
    use = alias_of(use);
  return use != NULL;
}

static void select_uses(Porter *porter, const Use *only) {
  const Uses *uses = &porter->uses;
  bool everything = only ? is_last_import(porter, only) : port_is_whole(porter->request);
  for (size_t i = 0; i < uses->count; i++) {
    Use *use = uses->items[i];
    bool wanted = everything || is_taken_along(use) ||
                  (only ? comes_from(use, only) : is_asked_for(porter->request, use));
    memset(&use->port, 0, sizeof use->port);
    use->port.is_selected = wanted && can_apply(porter, use);
    use->port.is_touched = wanted;
  }
  // Once an alias is ported, what is used through it no longer looks like torch.
  for (size_t i = uses->count; i; i--) {
    const Use *use = uses->items[i - 1];
    for (Use *alias = alias_of(use); alias && use->reported && !use->port.is_selected;
         alias = alias_of(alias))
      alias->port.is_selected = false;
  }
  for (size_t i = 0; i < uses->count; i++)
    for (size_t k = i;
         uses->items[i]->port.is_selected && (k = uses_next_dropped(porter->context, uses, i, k));)
      uses->items[k]->port.is_gone = true;
}

static bool is_written(const Use *use) {
  return use->port.is_selected && use->plan.changes && !use->port.is_gone;
}

static void add_text(Porter *porter, Change *change, Str text) {
  VEC_PUSH(porter->context->arena, change->parts, (Part){text});
}

static void write_use(Porter *porter, Change *change, size_t index, Precedence needs);

// `return(x).max()` needs a space once its bracket is gone.
static void keep_apart(Porter *porter, Change *change, size_t neighbour) {
  Str text = porter->context->program->syntax.text;
  if (neighbour < text.length && is_name_byte(text.data[neighbour]) &&
      !(text.data[neighbour] & 0x80))
    add_text(porter, change, str_from(" "));
}

// Writes a piece of the user's text, which lies inside the use at `outer`.
static void write_source(Porter *porter, Change *change, size_t outer, const Piece *piece) {
  const Syntax *syntax = &porter->context->program->syntax;
  const Uses *uses = &porter->uses;
  size_t at = (size_t)(piece->text.data - syntax->text.data);
  size_t end = at + piece->text.length;
  const Node *operand = piece->kind == PIECE_OPERAND ? piece->node : NULL;
  bool breaks_line = operand && !piece->bracketed &&
                     operand->start > uses->items[outer]->site->start &&
                     operand->kind != NODE_PARENTHESES && str_contains(piece->text, '\n');
  bool parenthesised = breaks_line || (operand && node_precedence(syntax, operand) < piece->needs);
  add_text(porter, change, str_from(parenthesised ? "(" : ""));
  for (size_t i = uses_first_from(uses, outer + 1, at); i < uses->count; i++) {
    const Node *inner = uses->items[i]->plan.replaced;
    if (inner->start >= end)
      break;
    if (inner->start < at || inner->end > end || !is_written(uses->items[i]))
      continue;
    add_text(porter, change, str_slice(syntax->text, at, inner->start));
    if (at < inner->start)
      keep_apart(porter, change, inner->start - 1);
    write_use(porter, change, i,
              inner != operand ? node_place_needs(syntax, inner)
              : parenthesised  ? PRECEDENCE_TUPLE
                               : piece->needs);
    at = inner->end;
    i = uses_first_from(uses, i + 1, at) - 1;
    if (at < end)
      keep_apart(porter, change, at);
  }
  add_text(porter, change, str_slice(syntax->text, at, end));
  add_text(porter, change, str_from(parenthesised ? ")" : ""));
}

static void write_use(Porter *porter, Change *change, size_t index, Precedence needs) {
  const Use *use = porter->uses.items[index];
  const Rewrite *rewrite = &use->plan.rewrite;
  bool parenthesised = rewrite->precedence < needs;
  add_text(porter, change, str_from(parenthesised ? "(" : ""));
  for (size_t i = 0; i < rewrite->pieces.count; i++) {
    const Piece *piece = &rewrite->pieces.items[i];
    if (piece->kind >= PIECE_SOURCE)
      write_source(porter, change, index, piece);
    else
      VEC_PUSH(porter->context->arena, change->parts,
               (Part){piece->text, piece->kind == PIECE_NAME ? use : NULL});
  }
  add_text(porter, change, str_from(parenthesised ? ")" : ""));
}

static void save_dropped_comments(Porter *porter, const Use *use) {
  const Syntax *syntax = &porter->context->program->syntax;
  const Node *replaced = use->plan.replaced;
  if (!str_contains(node_text(syntax, replaced), '#'))
    return;
  for (size_t i = 0; i < syntax->comments.count; i++) {
    const Node *comment = syntax->comments.items[i];
    if (node_covers(replaced, comment) &&
        !rewrite_keeps(&use->plan.rewrite, node_text(syntax, comment)))
      edits_comment_above(&porter->edits, replaced, node_text(syntax, comment), true);
  }
}

// Writes a name through the import that its use had, where that will point at the target.
static bool spell_through_import(Porter *porter, Part *part) {
  Use *import = port_import_of(part->use);
  if (!import || import->port.fate != IMPORT_POINTS_AT_TARGET)
    return false;
  Arena *arena = porter->context->arena;
  const char *path =
      catalog_swap_prefix(porter->context->catalog, arena, str_copy(arena, import->through->path));
  size_t length = strlen(path);
  if (!str_starts_with(part->text, path) ||
      (part->text.length > length && part->text.data[length] != '.'))
    return false;
  import->port.is_pointed_through = true;
  part->text = str_join(arena, import->through->variable->name, "",
                        str_slice(part->text, length, part->text.length));
  return true;
}

// The target's other modules are imported at the top, which would undo a lazy or guarded import.
static bool imports_at_top(const Porter *porter) {
  for (size_t i = 0; i < porter->imports.count; i++)
    if (porter->imports.items[i]->site->parent->parent->kind == NODE_MODULE)
      return true;
  return !porter->imports.count;
}

static void find_need(Porter *porter, Part *part) {
  if (!part->use || spell_through_import(porter, part))
    return;
  Arena *arena = porter->context->arena;
  if (catalog_is_ported_path(porter->context->catalog, part->text)) {
    part->need = names_need(&porter->names, NEED_MEMBER, part->text, str_last_part(part->text),
                            part->use->site);
    part->text = (Str){0};
    return;
  }
  const Node *site = part->use->site;
  part->need = names_need_target(&porter->names, &part->text, imports_at_top(porter), site);
  if (part->need == porter->target)
    VEC_PUSH(arena, porter->target_writers, (Use *)part->use);
  if (part->need)
    return;
  Str root = str_first_part(part->text);
  part->text = str_slice(part->text, root.length, part->text.length);
  const char *module = catalog_import_for(porter->context->catalog, root);
  if (root.data[0] == '@') {
    Str helper = str_slice(root, 1, root.length);
    part->need = names_need(&porter->names, NEED_HELPER, helper, helper, site);
  } else if (module) {
    part->need = names_need(&porter->names, NEED_MODULE, str_from(module), root, site);
  } else {
    part->need = names_need(&porter->names, NEED_BUILTIN,
                            str_join(arena, str_from("builtins"), ".", root), root, site);
  }
}

typedef Vec(Change) Changes;

static void write_step(Porter *porter, const Use *use, Changes *changes) {
  Arena *arena = porter->context->arena;
  // Calls in the branches of an `if` share one step, which is written once.
  for (size_t i = 0; use->step->twin && porter->uses.items[i] != use; i++)
    if (porter->uses.items[i]->step == use->step && is_written(porter->uses.items[i]))
      return;
  StepEdits edits = step_edits(porter->context, use->step);
  for (size_t n = 0; n < edits.count; n++) {
    const StepEdit *edit = &edits.items[n];
    Change change = {edit->start, edit->end, edit->rank};
    for (size_t i = 0; i < edit->rewrite.pieces.count; i++) {
      const Piece *piece = &edit->rewrite.pieces.items[i];
      VEC_PUSH(arena, change.parts, (Part){piece->text, piece->kind == PIECE_NAME ? use : NULL});
      find_need(porter, &change.parts.items[i]);
    }
    VEC_PUSH(arena, *changes, change);
  }
  porter->moves_statements = true;
}

static Changes write_uses(Porter *porter) {
  Context *context = porter->context;
  Changes changes = {0};
  size_t covered = 0;
  for (size_t i = 0; i < porter->uses.count; i++) {
    const Use *use = porter->uses.items[i];
    const Node *replaced = use->plan.replaced;
    // With no torch import to stay, only a marker keeps a method that has no rewrite in sight.
    bool is_stranded = !porter->imports.count && use->receiver && use->plan.fix == FIX_NONE &&
                       use->reported && !use->is_ignored;
    if ((is_stranded || (use->port.is_selected && use->plan.fix == FIX_REVIEW)) &&
        !use->port.is_gone)
      edits_comment_above(&porter->edits, use->site,
                          str_from(str_format(context->arena, REVIEW_MARKER "%s: %s",
                                              use->finding.api, use->plan.reason)),
                          false);
    if (!is_written(use))
      continue;
    if (use->plan.removes) {
      edits_delete_statement(&porter->edits, replaced);
      continue;
    }
    save_dropped_comments(porter, use);
    if (use->step) {
      write_step(porter, use, &changes);
      continue;
    }
    if (replaced->start < covered)
      continue;
    Change change = {replaced->start, replaced->end, RANK_CODE};
    keep_apart(porter, &change, (size_t)replaced->start - 1);
    write_use(porter, &change, i, node_place_needs(&context->program->syntax, replaced));
    keep_apart(porter, &change, replaced->end);
    for (size_t k = 0; k < change.parts.count; k++)
      find_need(porter, &change.parts.items[k]);
    VEC_PUSH(context->arena, changes, change);
    covered = replaced->end;
  }
  return changes;
}

static void add_change(Porter *porter, const Change *change) {
  Buffer text = {0};
  for (size_t i = 0; i < change->parts.count; i++) {
    const Part *part = &change->parts.items[i];
    buffer_add(&text, part->need ? part->need->name : (Str){0});
    buffer_add(&text, part->text);
  }
  Str written = {.length = text.length};
  written.data = buffer_finish(&text, porter->context->arena);
  edits_add(&porter->edits, change->start, change->end, written, change->rank);
}

Port port_run(Context *context, ParsedHelpers *parsed, const Uses *uses, const Use *only,
              const PortRequest *request) {
  Porter porter = {
      .context = context,
      .request = request,
      .parsed = parsed,
      .uses = *uses,
      .may_point = port_is_whole(request) || (only && only->kind == USE_IMPORT),
      .edits = {context, line_ending_of(context->program->syntax.text)},
      .names = {context},
  };
  for (size_t i = 0; i < uses->count; i++)
    if (uses->items[i]->kind == USE_IMPORT)
      VEC_PUSH(context->arena, porter.imports, uses->items[i]);
  Str root = str_from(catalog_target_root(context->catalog));
  porter.target = names_need_target(&porter.names, &root, false, NULL);
  porter.target->is_needed_first = false;

  select_uses(&porter, only);
  port_decide_imports(&porter);
  Changes changes = write_uses(&porter);
  port_drop_idle_imports(&porter);
  porter.names.place = port_preamble_place(&porter);
  if (!request->helper_module)
    helpers_gather(parsed, &porter.names);
  names_choose(&porter.names);
  for (size_t i = 0; i < changes.count; i++)
    add_change(&porter, &changes.items[i]);

  Port port = {.helper_module_addition = port_write_preamble(&porter, port_write_imports(&porter))};
  edits_finish(&porter.edits, &port);
  if (porter.moves_statements)
    steps_indent(context, &port);
  for (size_t i = 0; i < uses->count; i++) {
    const Use *use = uses->items[i];
    port.fixed_count += use->reported && (use->port.is_selected || use->port.is_gone ||
                                          use->port.fate != IMPORT_STAYS);
  }
  return port;
}
