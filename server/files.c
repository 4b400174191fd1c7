#include "server/files.h"

#include <signal.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <uv.h>

enum { PERMISSION_BITS = 07777, NEW_FILE_MODE = 0666, NEW_FOLDER_MODE = 0777, WRITABLE = 2 };

static bool is_separator(char byte) {
#ifdef _WIN32
  if (byte == '\\')
    return true;
#endif
  return byte == '/';
}

bool path_is_absolute(const char *path) {
#ifdef _WIN32
  if (path[0] && path[1] == ':')
    return true;
#endif
  return is_separator(path[0]);
}

const char *path_join(Arena *arena, const char *folder, const char *name) {
  size_t length = strlen(folder);
  if (!length || strcmp(folder, ".") == 0)
    return str_copy(arena, str_from(name));
  const char *separator = is_separator(folder[length - 1]) ? "" : "/";
  return str_join(arena, (Str){folder, length}, separator, str_from(name)).data;
}

const char *path_name(const char *path) {
  const char *name = path + strlen(path);
  while (name > path && !is_separator(name[-1]))
    name--;
  return name;
}

const char *path_folder(Arena *arena, const char *path) {
  size_t length = (size_t)(path_name(path) - path);
  return length ? str_copy(arena, (Str){path, length > 1 ? length - 1 : 1}) : ".";
}

const char *path_inside(const char *path, const char *folder) {
  size_t length = strlen(folder);
  if (!length || strncmp(path, folder, length) != 0)
    return NULL;
  if (!path[length] || is_separator(folder[length - 1]))
    return path + length;
  return is_separator(path[length]) ? path + length + 1 : NULL;
}

const char *path_resolve(Arena *arena, const char *path) {
  uv_fs_t request;
  const char *resolved = NULL;
  if (uv_fs_realpath(NULL, &request, path, NULL) == 0)
    resolved = str_copy(arena, str_from(request.ptr));
  uv_fs_req_cleanup(&request);
  return resolved;
}

const char *path_absolute(Arena *arena, const char *path) {
  const char *folder = path_resolve(arena, path_folder(arena, path));
  return folder ? path_join(arena, folder, path_name(path)) : path;
}

const char *path_from_here(Arena *arena, const char *path) {
  const char *absolute = path_absolute(arena, path);
  const char *here = path_resolve(arena, ".");
  const char *inside = here ? path_inside(absolute, here) : NULL;
  return inside ? inside : absolute;
}

bool path_is_notebook(const char *path) {
  return str_ends_with(str_from(path), ".ipynb");
}

bool path_is_source(const char *path) {
  return path_is_python(path) || (path_name(path)[0] != '.' && path_is_notebook(path));
}

// Hidden ones are editors' lock files and macOS's metadata.
bool path_is_python(const char *path) {
  return path_name(path)[0] != '.' && str_ends_with(str_from(path), ".py");
}

static FileKind kind_of(const uv_stat_t *status) {
  switch (status->st_mode & S_IFMT) {
  case S_IFREG:
    return FILE_REGULAR;
  case S_IFDIR:
    return FILE_FOLDER;
  case S_IFLNK:
    return FILE_LINK;
  default:
    return FILE_SPECIAL;
  }
}

// Releases a finished request and passes its result on.
static int done(uv_fs_t *request, int result) {
  uv_fs_req_cleanup(request);
  return result;
}

FileKind file_kind(const char *path) {
  uv_fs_t request;
  int error = done(&request, uv_fs_lstat(NULL, &request, path, NULL));
  return error ? FILE_MISSING : kind_of(&request.statbuf);
}

int file_target_kind(const char *path, FileKind *kind) {
  uv_fs_t request;
  int error = done(&request, uv_fs_stat(NULL, &request, path, NULL));
  *kind = error ? FILE_MISSING : kind_of(&request.statbuf);
  return error;
}

FileStamp file_stamp(const char *path) {
  uv_fs_t request;
  int error = done(&request, uv_fs_stat(NULL, &request, path, NULL));
  const uv_stat_t *status = &request.statbuf;
  if (error || kind_of(status) != FILE_REGULAR)
    return (FileStamp){0};
  return (FileStamp){true, status->st_size, (uint64_t)status->st_ctim.tv_sec,
                     (uint64_t)status->st_ctim.tv_nsec};
}

bool file_stamps_equal(FileStamp a, FileStamp b) {
  return a.is_file == b.is_file && a.size == b.size && a.seconds == b.seconds &&
         a.nanoseconds == b.nanoseconds;
}

int file_read(const char *path, Buffer *out) {
  uv_fs_t request;
  int file = done(&request, uv_fs_open(NULL, &request, path, UV_FS_O_RDONLY, 0, NULL));
  if (file < 0)
    return file;
  char chunk[32 * 1024];
  uv_buf_t space = uv_buf_init(chunk, sizeof chunk);
  int count;
  while ((count = done(&request, uv_fs_read(NULL, &request, file, &space, 1, -1, NULL))) > 0) {
    buffer_add(out, (Str){chunk, (size_t)count});
    if (out->length > FILE_SIZE_LIMIT) {
      count = UV_EFBIG;
      break;
    }
  }
  done(&request, uv_fs_close(NULL, &request, file, NULL));
  return count;
}

static int fill(uv_file file, Str bytes, const uv_stat_t *original, Durability durability) {
  uv_fs_t request;
  if (original) {
    // Only a privileged user can give a file away, so this may fail.
    done(&request, uv_fs_fchown(NULL, &request, file, (uv_uid_t)original->st_uid,
                                (uv_gid_t)original->st_gid, NULL));
    int mode = (int)(original->st_mode & PERMISSION_BITS);
    int error = done(&request, uv_fs_fchmod(NULL, &request, file, mode, NULL));
    if (error)
      return error;
  }
  while (bytes.length) {
    uv_buf_t rest = uv_buf_init((char *)bytes.data, (unsigned)bytes.length);
    int count = done(&request, uv_fs_write(NULL, &request, file, &rest, 1, -1, NULL));
    if (count < 0)
      return count;
    bytes = str_slice(bytes, (size_t)count, bytes.length);
  }
  return durability == WRITE_SYNCED ? done(&request, uv_fs_fsync(NULL, &request, file, NULL)) : 0;
}

static const char *link_target(Arena *arena, const char *path) {
  const char *target = path_resolve(arena, path);
  return target ? target : path;
}

// A rename would get round a read-only file.
int file_check_replaceable(const char *path) {
  uv_fs_t request;
  FileKind kind;
  bool exists = file_target_kind(path, &kind) == 0;
  if (exists && kind != FILE_REGULAR)
    return UV_EFTYPE;
  int error = exists ? done(&request, uv_fs_access(NULL, &request, path, WRITABLE, NULL)) : 0;
  if (error)
    return error;
  Arena arena = {0};
  const char *folder = path_folder(&arena, link_target(&arena, path));
  error = done(&request, uv_fs_access(NULL, &request, folder, WRITABLE, NULL));
  arena_free(&arena);
  return error;
}

static int replace_through(const char *scratch, const char *path, Str bytes,
                           Durability durability) {
  uv_fs_t request;
  bool exists = done(&request, uv_fs_stat(NULL, &request, path, NULL)) == 0;
  uv_stat_t original = request.statbuf;
  int flags = UV_FS_O_WRONLY | UV_FS_O_CREAT | UV_FS_O_EXCL;
  int file = done(&request, uv_fs_open(NULL, &request, scratch, flags, NEW_FILE_MODE, NULL));
  if (file < 0)
    return file;
  int error = fill(file, bytes, exists ? &original : NULL, durability);
  int close_error = done(&request, uv_fs_close(NULL, &request, file, NULL));
  if (!error)
    error = close_error;
  if (!error)
    error = done(&request, uv_fs_rename(NULL, &request, scratch, path, NULL));
  if (error)
    done(&request, uv_fs_unlink(NULL, &request, scratch, NULL));
  return error;
}

int file_replace(const char *path, Str bytes, Durability durability) {
  int error = file_check_replaceable(path);
  if (error)
    return error;
  Arena arena = {0};
  const char *target = link_target(&arena, path);
  const char *name = str_format(&arena, ".torchport-%ld-%llx.tmp", (long)uv_os_getpid(),
                                (unsigned long long)uv_hrtime());
#ifndef _WIN32
  // Ctrl-C waits for this file, so that it leaves no scratch file behind.
  sigset_t all;
  sigset_t before;
  sigfillset(&all);
  pthread_sigmask(SIG_BLOCK, &all, &before);
#endif
  error = replace_through(path_join(&arena, path_folder(&arena, target), name), target, bytes,
                          durability);
#ifndef _WIN32
  pthread_sigmask(SIG_SETMASK, &before, NULL);
#endif
  arena_free(&arena);
  return error;
}

bool folder_is_skipped(Arena *arena, const char *folder) {
  const char *name = path_name(folder);
  return name[0] == '.' || str_in_words(str_from(name), "node_modules __pycache__ site-packages") ||
         file_kind(path_join(arena, folder, "pyvenv.cfg")) != FILE_MISSING ||
         file_kind(path_join(arena, folder, "conda-meta")) == FILE_FOLDER;
}

int folder_list(Arena *arena, const char *folder, Paths *names) {
  uv_fs_t request;
  int count = uv_fs_scandir(NULL, &request, folder, 0, NULL);
  uv_dirent_t entry;
  while (count > 0 && uv_fs_scandir_next(&request, &entry) == 0)
    VEC_PUSH(arena, *names, str_copy(arena, str_from(entry.name)));
  if (names->count)
    qsort(names->items, names->count, sizeof *names->items, str_order);
  return done(&request, count < 0 ? count : 0);
}

int folder_create(const char *path) {
  FileKind kind;
  int error = file_target_kind(path, &kind);
  if (error != UV_ENOENT)
    return error || kind == FILE_FOLDER ? error : UV_ENOTDIR;
  Arena arena = {0};
  const char *parent = path_folder(&arena, path);
  error = strcmp(parent, path) == 0 ? UV_ENOENT : folder_create(parent);
  arena_free(&arena);
  if (error || file_kind(path) == FILE_FOLDER) // "new/" names the parent just made
    return error;
  uv_fs_t request;
  return done(&request, uv_fs_mkdir(NULL, &request, path, NEW_FOLDER_MODE, NULL));
}

const char *file_error_text(int error, Language language) {
  static const struct {
    int error;
    const char *chinese;
  } translations[] = {
      {UV_ENOENT, "文件或目录不存在"}, {UV_EACCES, "没有权限"},        {UV_EPERM, "不允许此操作"},
      {UV_ENOTDIR, "不是目录"},        {UV_ELOOP, "符号链接层数过多"}, {UV_ENOSPC, "磁盘空间不足"},
      {UV_EROFS, "文件系统为只读"},    {UV_EFBIG, "文件过大"},         {UV_EFTYPE, "不是普通文件"},
      {UV_EISDIR, "是一个目录"},
  };
  for (size_t i = 0; language == LANGUAGE_ZH && i < COUNT_OF(translations); i++)
    if (translations[i].error == error)
      return translations[i].chinese;
  return uv_strerror(error);
}
