// What becomes of a file's torch imports.
#include "analysis/port.h"

#include "analysis/ignore.h"
#include "analysis/resolve.h"
#include "mappings/libraries.h"

Use *port_import_of(const Use *use) {
  return use->through && use->through->path.length ? use_import_leader(use->through)->use : NULL;
}

// `import torch`, `import torch.nn` or `import torch as th`, which all bind the root.
static bool binds_root(const Use *import) {
  return import->site->parent->kind == NODE_IMPORT &&
         !str_contains(str_from(import->finding.api), '.');
}

// A function that imports under `global` cannot give the file any other name that way.
static bool is_lent(const Use *import) {
  return import->through->variable && import->through->variable->is_bound_from_inside;
}

static void share_leaders_fates(Porter *porter) {
  for (size_t i = 0; i < porter->imports.count; i++)
    porter->imports.items[i]->port.fate = port_import_of(porter->imports.items[i])->port.fate;
}

// Whether any finding is left, apart from imports.
static bool count_uses(Porter *porter) {
  bool any_left = false;
  for (size_t i = 0; i < porter->uses.count; i++) {
    const Use *use = porter->uses.items[i];
    Use *import = port_import_of(use);
    bool left = use->kind == USE_IMPORT ? use->is_pinned
                                        : use->reported && !use->is_ignored &&
                                              !use->port.is_selected && !use->port.is_gone;
    any_left |= left && !use->is_ignored;
    if (!import)
      continue;
    import->port.has_uses |= use->kind != USE_IMPORT;
    import->port.is_needed |= left;
    import->port.is_touched |= use->port.is_touched;
  }
  return any_left;
}

// `from torch import a, b` names one module, so it can only point at the target as a whole.
static bool shares_statement_with_torch(const Porter *porter, const Use *import) {
  for (size_t i = 0; i < porter->imports.count; i++) {
    const Use *other = porter->imports.items[i];
    if (other->site->parent->kind == NODE_IMPORT_FROM && other->port.fate == IMPORT_STAYS)
      for (size_t k = 0; k < porter->imports.count; k++)
        if (porter->imports.items[k]->site->parent == other->site->parent &&
            port_import_of(porter->imports.items[k]) == import)
          return true;
  }
  return false;
}

// An import of a name that other frameworks share does not make a file speak torch.
static bool declares_torch(const Porter *porter, const Use *import) {
  return catalog_is_torch_path(porter->context->catalog, str_from(import->finding.api));
}

void port_decide_imports(Porter *porter) {
  bool any_left = count_uses(porter);
  bool any_stays = false;
  for (size_t i = 0; i < porter->imports.count; i++) {
    Use *import = port_import_of(porter->imports.items[i]);
    bool goes = !import->port.is_needed && (import->port.is_touched || !any_left);
    import->port.fate = goes ? IMPORT_GOES : IMPORT_STAYS;
    any_stays |= !goes && declares_torch(porter, import);
  }
  // Without a torch import, the findings that are left would no longer be seen.
  for (size_t i = 0; any_left && !any_stays && i < porter->imports.count; i++) {
    any_stays = declares_torch(porter, porter->imports.items[i]);
    if (any_stays)
      porter->imports.items[i]->port.fate = IMPORT_STAYS;
  }
  share_leaders_fates(porter);
  for (size_t i = 0; i < porter->imports.count; i++) {
    Use *import = port_import_of(porter->imports.items[i]);
    if (import->port.fate != IMPORT_GOES || binds_root(import))
      continue;
    bool can_point = import->can_point_at_target && !shares_statement_with_torch(porter, import);
    if (can_point && (porter->may_point || import->is_exported))
      import->port.fate = IMPORT_POINTS_AT_TARGET;
    else if (import->is_exported)
      import->port.fate = IMPORT_STAYS;
  }
  share_leaders_fates(porter);
}

void port_drop_idle_imports(Porter *porter) {
  for (size_t i = 0; i < porter->imports.count; i++) {
    Use *import = port_import_of(porter->imports.items[i]);
    // One that this file never used may be there for other files to import.
    bool is_idle = import->port.has_uses ? !import->port.is_pointed_through
                                         : !port_is_whole(porter->request) || !import->is_drop_in;
    if (import->port.fate == IMPORT_POINTS_AT_TARGET && is_idle && !import->is_exported)
      import->port.fate = IMPORT_GOES;
  }
  share_leaders_fates(porter);
}

static bool is_top_level(const Use *import) {
  return import->site->parent->parent->kind == NODE_MODULE;
}

static bool block_imports_target(const Porter *porter, const Node *block) {
  for (size_t i = 0; i < porter->imports.count; i++)
    if (porter->imports.items[i]->port.brings_target &&
        porter->imports.items[i]->site->parent->parent == block)
      return true;
  return false;
}

// Has the target imported beside each import of the group, once in a block.
static void bring_target(Porter *porter, const Use *leader) {
  for (size_t i = 0; i < porter->imports.count; i++) {
    Use *import = porter->imports.items[i];
    if (port_import_of(import) == leader &&
        !block_imports_target(porter, import->site->parent->parent) &&
        !names_is_available(&porter->names, porter->target, import->site->parent))
      import->port.brings_target = true;
  }
}

// The top-level torch import beside which the target's can stand, or NULL.
static Use *top_companion(const Porter *porter) {
  Use *found = NULL;
  for (size_t i = 0; i < porter->imports.count; i++) {
    Use *import = porter->imports.items[i];
    if (is_top_level(import) && import->site->end <= porter->names.place &&
        (!found || (binds_root(import) && !binds_root(found))))
      found = import;
  }
  return found;
}

// The target is imported where torch was, so that a lazy or guarded import stays so.
static bool place_target_imports(Porter *porter) {
  const Need *target = porter->target;
  bool needs_top = target->is_needed_first && !names_is_available(&porter->names, target, NULL);
  for (size_t i = 0; i < target->sites.count; i++) {
    if (names_is_available(&porter->names, target, target->sites.items[i]))
      continue;
    Use *import = port_import_of(porter->target_writers.items[i]);
    if (import && !is_lent(import) &&
        (binds_root(import) || import->through->region->kind != NODE_MODULE) &&
        (!is_top_level(import) || import->site->end > porter->names.place) &&
        (binds_root(import) || node_covers(import->through->region, target->sites.items[i])))
      import->port.hosts_target = true;
    else
      needs_top = true;
  }
  Use *companion = needs_top ? top_companion(porter) : NULL;
  if (companion)
    companion->port.brings_target = true;
  for (size_t i = 0; i < porter->imports.count; i++) {
    const Use *import = porter->imports.items[i];
    // An import that nothing here uses is a test for the framework, or is there for other files.
    bool stands_alone =
        import->port.fate == IMPORT_GOES && !is_lent(import) && binds_root(import) &&
        (!is_top_level(import) ||
         (!import->port.has_uses && !names_is_available(&porter->names, target, NULL))) &&
        str_is(import->through->path, catalog_torch_root(porter->context->catalog));
    if (port_import_of(import) == import && (import->port.hosts_target || stands_alone))
      bring_target(porter, import);
  }
  return needs_top && !companion;
}

static void rename_stand_ins(Porter *porter, const Use *import) {
  const Variable *variable = import->through->variable;
  for (size_t i = 0; i < variable->bindings.count; i++) {
    const Binding *binding = variable->bindings.items[i];
    if (str_is(text_of(porter->context, binding_value(binding)), "None"))
      edits_add(&porter->edits, binding->target->start, binding->target->end, porter->target->name,
                RANK_CODE);
  }
}

static void point_at_target(Porter *porter, const Node *module) {
  Str path = text_of(porter->context, node_child(module, FIELD_ALIAS) ? module->first : module);
  Twins roots = catalog_twins(porter->context->catalog, path);
  if (!roots.torch.length)
    roots = (Twins){str_first_part(path), porter->target->path};
  edits_add(&porter->edits, module->start, module->start + roots.torch.length, roots.target,
            RANK_CODE);
}

Use *port_import_at(const Porter *porter, const Node *item) {
  for (size_t i = 0; i < porter->imports.count; i++)
    if (porter->imports.items[i]->site == item)
      return porter->imports.items[i];
  return NULL;
}

static bool is_replaced_by_target(const Use *import) {
  return import->port.brings_target && import->port.fate == IMPORT_GOES && binds_root(import);
}

bool port_import_is_deleted(const Use *import) {
  return import && import->port.fate == IMPORT_GOES && !is_replaced_by_target(import);
}

static void delete_items(Porter *porter, const Node *statement, const Node *first) {
  const Node *kept = NULL;
  for (const Node *item = first; item;) {
    const Node *start = item;
    const Node *last = NULL;
    for (; item && port_import_is_deleted(port_import_at(porter, item)); item = item->next)
      last = item;
    if (last && !item && !kept) {
      edits_delete_statement(&porter->edits, statement);
    } else if (last) {
      size_t from = item ? start->start : kept->end;
      size_t to = item ? item->start : last->end;
      edits_save_comments(&porter->edits, statement, from, to);
      edits_add(&porter->edits, from, to, (Str){0}, RANK_CODE);
    }
    kept = item;
    item = item ? item->next : NULL;
  }
}

static void write_statement(Porter *porter, const Node *statement) {
  if (port_drop_guard(porter, statement))
    return;
  Context *context = porter->context;
  Str text = context->program->syntax.text;
  const Node *module = node_child(statement, FIELD_MODULE);
  const Node *first = module ? module->next : statement->first;
  const char *target =
      names_import_item(context->arena, porter->target->path, porter->target->name);
  bool points = false;
  for (const Node *item = first; item; item = item->next) {
    const Use *import = port_import_at(porter, item);
    if (!import)
      continue;
    if (is_replaced_by_target(import)) {
      edits_add(&porter->edits, item->start, item->end, str_from(target), RANK_CODE);
    } else if (import->port.brings_target) {
      bool own_line = line_starts_at(text, statement->start);
      size_t at = own_line ? line_start(text, statement->start) : statement->start;
      size_t place = own_line ? ignores_place_above(context->ignores, at) : at;
      edits_add(
          &porter->edits, place, place,
          str_from(str_format(context->arena, "%.*simport %s%s", (int)(statement->start - at),
                              text.data + at, target, own_line ? porter->edits.newline : "; ")),
          RANK_IMPORT);
    }
    if (import->port.fate == IMPORT_POINTS_AT_TARGET && !(module && points)) {
      point_at_target(porter, module ? module : item);
      points = true;
    }
    if (import->port.fate == IMPORT_GOES && !is_lent(import) && binds_root(import) &&
        port_import_of(import) == import &&
        str_is(import->through->path, catalog_torch_root(context->catalog)))
      rename_stand_ins(porter, import);
  }
  delete_items(porter, statement, first);
}

bool port_write_imports(Porter *porter) {
  bool needs_top = place_target_imports(porter);
  for (size_t i = 0; i < porter->imports.count; i++)
    if (!i || porter->imports.items[i - 1]->site->parent != porter->imports.items[i]->site->parent)
      write_statement(porter, porter->imports.items[i]->site->parent);
  port_guard_imports(porter);
  return needs_top;
}
