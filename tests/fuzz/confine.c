// Makes the folder in TORCHPORT_FUZZ_ROOT the server's whole file system, so that no made-up path
// reaches a real file. The linker sends the server's calls here: see --wrap in CMakeLists.txt.
#include "tests/fuzz/fuzz.h"

#include <uv.h>

enum { LONGEST_PATH = 4096 };

static const char *root(void) {
  const char *folder = getenv("TORCHPORT_FUZZ_ROOT");
  require(folder, "TORCHPORT_FUZZ_ROOT names a folder, free of links");
  return folder;
}

// The empty path names no file.
static const char *confined(char out[LONGEST_PATH], const char *path) {
  int length = snprintf(out, LONGEST_PATH, "%s/%s", root(), path);
  return length < LONGEST_PATH && !strstr(path, "..") ? out : "";
}

#define CONFINED(path) confined((char[LONGEST_PATH]){0}, (path))

// NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): the linker's names.
__typeof__(uv_fs_open) __real_uv_fs_open;
__typeof__(uv_fs_stat) __real_uv_fs_stat, __real_uv_fs_lstat, __real_uv_fs_realpath;
__typeof__(uv_fs_scandir) __real_uv_fs_scandir;

int __wrap_uv_fs_open(uv_loop_t *loop, uv_fs_t *request, const char *path, int flags, int mode,
                      uv_fs_cb done) {
  require(flags == UV_FS_O_RDONLY, "the server writes no file");
  return __real_uv_fs_open(loop, request, CONFINED(path), flags, mode, done);
}

int __wrap_uv_fs_stat(uv_loop_t *loop, uv_fs_t *request, const char *path, uv_fs_cb done) {
  return __real_uv_fs_stat(loop, request, CONFINED(path), done);
}

int __wrap_uv_fs_lstat(uv_loop_t *loop, uv_fs_t *request, const char *path, uv_fs_cb done) {
  return __real_uv_fs_lstat(loop, request, CONFINED(path), done);
}

int __wrap_uv_fs_scandir(uv_loop_t *loop, uv_fs_t *request, const char *path, int flags,
                         uv_fs_cb done) {
  return __real_uv_fs_scandir(loop, request, CONFINED(path), flags, done);
}

int __wrap_uv_fs_realpath(uv_loop_t *loop, uv_fs_t *request, const char *path, uv_fs_cb done) {
  int error = __real_uv_fs_realpath(loop, request, CONFINED(path), done);
  if (error)
    return error;
  const char *inside = (char *)request->ptr + strlen(root());
  inside = *inside ? inside : "/";
  memmove(request->ptr, inside, strlen(inside) + 1);
  return 0;
}
// NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)
