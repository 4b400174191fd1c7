#include "server/lsp/listing.h"

// `real` must last as long as the listing.
static void add_once(Listing *listing, Paths *list, const char *path, const char *real) {
  if (!real || table_get(&listing->seen, str_from(real)))
    return;
  table_put(&listing->arena, &listing->seen, str_from(real), listing);
  VEC_PUSH(&listing->arena, *list, str_copy(&listing->arena, str_from(path)));
}

void listing_add_folder(Listing *listing, const char *folder) {
  add_once(listing, &listing->folders, folder, path_resolve(&listing->arena, folder));
}

// Links come last, so that a file which is also there under its own name is known by that.
static void add_links(Listing *listing) {
  for (size_t i = 0; i < listing->links.count; i++) {
    const char *path = listing->links.items[i];
    if (file_stamp(path).is_file)
      add_once(listing, &listing->files, path, path_resolve(&listing->arena, path));
  }
  listing->links.count = 0;
}

// Links to folders are not followed, so no loop can form.
bool listing_step(Server *server, Listing *listing) {
  if (listing->next == listing->folders.count) {
    add_links(listing);
    return false;
  }
  const char *folder = listing->folders.items[listing->next++];
  Arena arena = {0};
  Paths names = {0};
  const char *real_folder = path_resolve(&arena, folder);
  folder_list(&arena, folder, &names);
  for (size_t i = 0; real_folder && i < names.count; i++) {
    const char *path = path_join(&arena, folder, names.items[i]);
    FileKind kind = file_kind(path);
    bool is_wanted = kind == FILE_FOLDER ? !folder_is_skipped(&arena, path)
                     : kind == FILE_LINK ? path_is_python(path)
                                         : kind == FILE_REGULAR && path_is_source(path);
    if (!is_wanted || settings_leave_out(server, path))
      continue;
    Paths *list = kind == FILE_FOLDER    ? &listing->folders
                  : kind == FILE_LINK    ? &listing->links
                  : path_is_python(path) ? &listing->files
                                         : &listing->notebooks;
    add_once(listing, list, path, path_join(&listing->arena, real_folder, names.items[i]));
  }
  arena_free(&arena);
  return true;
}

void listing_free(Listing *listing) {
  arena_free(&listing->arena);
  *listing = (Listing){0};
}
