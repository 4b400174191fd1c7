#include "analysis/python_check.h"

#include "analysis/scope.h"
#include "analysis/source.h"

bool text_is_python(const char *text) {
  Arena arena = {0};
  Source *source = source_new(str_from(text));
  bool parses = !program_read(&arena, source, NULL)->syntax.problems.count;
  source_free(source);
  arena_free(&arena);
  return parses;
}
