#include "server/lsp/head_start.h"

#include "server/crew.h"

enum { SMALLEST_SLICE = 6 * 1024 };

typedef struct {
  Task task;
  Source *source;
} Slice;

static void parse_slice(Task *task, Worker *worker) {
  (void)worker;
  source_parse_ahead(((Slice *)task)->source);
}

// The start of what looks like a top-level definition. A wrong guess only wastes some parsing,
// since a parse is reused for nothing but the same text.
static size_t next_cut(Str text, size_t from) {
  for (size_t at = from; (at = str_find(text, str_from("\n"), at)) < text.length;) {
    Str line = str_slice(text, ++at, text.length);
    bool follows_blank = str_ends_with(str_slice(text, 0, at), "\n\n") ||
                         str_ends_with(str_slice(text, 0, at), "\n\r\n");
    if (follows_blank && (str_starts_with(line, "class ") || str_starts_with(line, "def ") ||
                          str_starts_with(line, "@")))
      return at;
  }
  return text.length;
}

void head_start_parse(Source *source) {
  Str text = source_text(source);
  if (next_cut(text, (size_t)2 * SMALLEST_SLICE) == text.length)
    return;
  Arena arena = {0};
  Crew *crew = crew_new(NULL);
  Vec(Slice *) slices = {0};
  for (size_t start = 0, end; start < text.length; start = end) {
    end = next_cut(text, start + SMALLEST_SLICE);
    Slice *slice = ARENA_NEW(&arena, Slice);
    *slice = (Slice){{parse_slice}, source_new(str_slice(text, start, end))};
    VEC_PUSH(&arena, slices, slice);
    crew_add(crew, &slice->task);
  }
  crew_free(crew);
  for (size_t i = 0; i < slices.count; i++) {
    source_take_parse(source, slices.items[i]->source);
    source_free(slices.items[i]->source);
  }
  arena_free(&arena);
}
