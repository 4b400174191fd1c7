// Paths and files. Functions that return an int give 0 or a libuv error code.
#ifndef SERVER_FILES_H
#define SERVER_FILES_H

#include "base/language.h"
#include "base/text.h"

#include <stdint.h>

enum { FILE_SIZE_LIMIT = 64 * 1024 * 1024 };

typedef enum { FILE_MISSING, FILE_REGULAR, FILE_FOLDER, FILE_LINK, FILE_SPECIAL } FileKind;
typedef Vec(const char *) Paths;

bool path_is_absolute(const char *path);
const char *path_join(Arena *arena, const char *folder, const char *name);
const char *path_name(const char *path);
// "." for a bare name. A root is its own folder.
const char *path_folder(Arena *arena, const char *path);
// What follows `folder` in `path`: "" for the folder itself, NULL for a path outside it.
const char *path_inside(const char *path, const char *folder);
// Absolute and free of links. NULL for a path that leads nowhere.
const char *path_resolve(Arena *arena, const char *path);

// As seen from the current folder if it lies under it, and else absolute. It need not exist.
const char *path_from_here(Arena *arena, const char *path);
// Absolute, with links resolved in its folder but not in its name.
const char *path_absolute(Arena *arena, const char *path);

bool path_is_python(const char *path);
bool path_is_notebook(const char *path);
// Whether a search of a folder takes it: Python or a notebook, and not hidden.
bool path_is_source(const char *path);

// What tells one saved version of a file from another. Zeroed for what is no regular file.
typedef struct {
  bool is_file;
  uint64_t size, seconds, nanoseconds;
} FileStamp;

FileStamp file_stamp(const char *path);
bool file_stamps_equal(FileStamp a, FileStamp b);

// The kind of the entry itself.
FileKind file_kind(const char *path);
// The kind of what it leads to.
int file_target_kind(const char *path, FileKind *kind);
int file_read(const char *path, Buffer *out);
// Whether a write must outlast a power cut. A copy can be made again.
typedef enum { WRITE_SYNCED, WRITE_CACHED } Durability;

// What can be known beforehand of whether file_replace() will fail.
int file_check_replaceable(const char *path);
// Replaces or creates the file that `path` leads to, wholly or not at all, and keeps its mode.
int file_replace(const char *path, Str bytes, Durability durability);

// Names in byte order.
int folder_list(Arena *arena, const char *folder, Paths *names);
// Hidden folders, virtual environments and caches hold none of the user's code.
bool folder_is_skipped(Arena *arena, const char *folder);
// Creates missing parents too.
int folder_create(const char *path);

const char *file_error_text(int error, Language language);

#endif
