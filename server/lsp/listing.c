#include "server/lsp/listing.h"

void listing_add_folder(Listing *listing, const char *folder) {
  if (table_get(&listing->seen, str_from(folder)))
    return;
  char *copy = str_copy(&listing->arena, str_from(folder));
  table_put(&listing->arena, &listing->seen, str_from(copy), copy);
  VEC_PUSH(&listing->arena, listing->folders, copy);
}

// Links are not followed, so no loop can form and no file is listed twice.
bool listing_step(Server *server, Listing *listing) {
  if (listing->next == listing->folders.count)
    return false;
  const char *folder = listing->folders.items[listing->next++];
  Arena arena = {0};
  Paths names = {0};
  folder_list(&arena, folder, &names);
  for (size_t i = 0; i < names.count; i++) {
    const char *path = path_join(&arena, folder, names.items[i]);
    FileKind kind = file_kind(path);
    bool is_wanted = kind == FILE_FOLDER ? !folder_is_skipped(&arena, path)
                                         : kind == FILE_REGULAR && path_is_python(path);
    if (!is_wanted || settings_exclude(settings_at(server, path), path))
      continue;
    if (kind == FILE_FOLDER)
      listing_add_folder(listing, path);
    else
      VEC_PUSH(&listing->arena, listing->files, str_copy(&listing->arena, str_from(path)));
  }
  arena_free(&arena);
  return true;
}

void listing_free(Listing *listing) {
  arena_free(&listing->arena);
  *listing = (Listing){0};
}
