// Which names `import *` may bring. A package can hand on those of thousands of files, and a name
// that it lacks must not have them all parsed.
#include "server/workspace_files.h"

typedef struct {
  Table names;
  bool is_open; // it may be any name
} Reach;

static ScannedOffer scan(Workspace *workspace, const WorkspaceFile *file, Arena *arena) {
  Arena scratch = {0};
  Str text;
  ScannedOffer offer = {.is_open = true};
  if (workspace_read(workspace, file, &scratch, &text))
    offer = import_scan_offer(arena, text);
  arena_free(&scratch);
  return offer;
}

bool workspace_rescan_offer(Workspace *workspace, WorkspaceFile *file) {
  if (!file->has_offer)
    return false;
  Arena arena = {0};
  ScannedOffer now = scan(workspace, file, &arena);
  const ScannedOffer *old = &file->offer;
  bool differs = now.is_open != old->is_open || now.is_listed != old->is_listed ||
                 now.names.count != old->names.count;
  for (size_t i = 0; i < now.names.count && !differs; i++)
    differs = !str_equal(now.names.items[i], old->names.items[i]);
  arena_free(differs ? &file->offer_arena : &arena);
  if (differs) {
    file->offer_arena = arena;
    file->offer = now;
  }
  return differs;
}

// Files that pass names on, one through another, to a depth of this.
enum { LONGEST_CHAIN = 32 };

static const Reach *reach_of(Workspace *workspace, const char *path, int depth) {
  Arena *arena = &workspace->reach_arena;
  Reach *reach = table_get(&workspace->reaches, str_from(path));
  if (reach)
    return reach;
  WorkspaceFile *file = workspace_file(workspace, path);
  if (!file->has_offer)
    file->offer = scan(workspace, file, &file->offer_arena);
  file->has_offer = true;
  // It is open for a cycle of imports that comes back to it.
  reach = ARENA_NEW(arena, Reach);
  reach->is_open = true;
  table_put(arena, &workspace->reaches, str_from(file->path), reach);
  if (file->offer.is_open || depth == LONGEST_CHAIN)
    return reach;
  for (size_t i = 0; i < file->offer.names.count; i++)
    table_put(arena, &reach->names, file->offer.names.items[i], reach);
  const ScannedImports *imports = file->offer.is_listed ? NULL : workspace_imports(workspace, file);
  for (size_t i = 0; imports && i < imports->count; i++) {
    if (!str_is(imports->items[i].name, "*"))
      continue;
    const char *source = workspace_find(workspace, file->path, imports->items[i].module);
    // One that a relative import lacks offers nothing, while another may be torch.
    if (!source && str_starts_with(imports->items[i].module, "."))
      continue;
    const Reach *inner = source ? reach_of(workspace, source, depth + 1) : NULL;
    if (!inner || inner->is_open)
      return reach;
    for (size_t k = 0; k < inner->names.capacity; k++)
      if (inner->names.slots[k].value)
        table_put(arena, &reach->names, inner->names.slots[k].key, reach);
  }
  reach->is_open = false;
  return reach;
}

bool workspace_may_offer(Workspace *workspace, const char *path, Str name) {
  const Reach *reach = reach_of(workspace, path, 0);
  return reach->is_open || table_get(&reach->names, name);
}
