// The yardstick for `check`: reads each file that is named and parses it with tree-sitter, on all
// cores, and does nothing else. Prints how many bytes the trees cover.
#include "base/text.h"

#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <tree_sitter/api.h>
#include <uv.h>

const TSLanguage *tree_sitter_python(void);

typedef struct {
  char **paths;
  size_t count;
  atomic_size_t next, parsed_bytes;
} Files;

static Buffer read_whole(const char *path) {
  FILE *file = fopen(path, "rb");
  if (!file) {
    perror(path);
    abort();
  }
  Buffer text = {0};
  char chunk[32 * 1024];
  for (size_t count; (count = fread(chunk, 1, sizeof chunk, file));)
    buffer_add(&text, (Str){chunk, count});
  fclose(file);
  return text;
}

static void parse_files(void *context) {
  Files *files = context;
  TSParser *parser = ts_parser_new();
  ts_parser_set_language(parser, tree_sitter_python());
  for (size_t i; (i = files->next++) < files->count;) {
    Buffer text = read_whole(files->paths[i]);
    TSTree *tree =
        ts_parser_parse_string(parser, NULL, buffer_str(&text).data, (uint32_t)text.length);
    files->parsed_bytes += ts_node_end_byte(ts_tree_root_node(tree));
    ts_tree_delete(tree);
    buffer_free(&text);
  }
  ts_parser_delete(parser);
}

int main(int count, char **arguments) {
  Files files = {arguments + 1, (size_t)count - 1};
  size_t cores = uv_available_parallelism();
  uv_thread_t *threads = memory_new(cores * sizeof *threads);
  for (size_t i = 0; i < cores; i++)
    if (uv_thread_create(&threads[i], parse_files, &files) != 0)
      abort();
  for (size_t i = 0; i < cores; i++)
    uv_thread_join(&threads[i]);
  free(threads);
  printf("%zu\n", (size_t)files.parsed_bytes);
  return 0;
}
