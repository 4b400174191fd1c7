#include "analysis/chunk.h"

#include <stdlib.h>

const TSLanguage *tree_sitter_python(void);

struct Source {
  Buffer text;
  Buffer parsed; // what `chunks` were parsed from
  Chunks chunks;
  TSParser *parser;
  TSTree *tree; // of the chunk that was edited last, for reparsing it
  Buffer tree_text;
  Arena arena;
  Grammar grammar;
};

Source *source_new(Str text) {
  Source *source = memory_new(sizeof *source);
  buffer_add(&source->text, text);
  return source;
}

static void free_chunks(Chunks *chunks) {
  for (size_t i = 0; i < chunks->count; i++)
    chunk_free(&chunks->items[i]);
  free(chunks->items);
}

void source_drop_parse(Source *source) {
  ts_tree_delete(source->tree);
  ts_parser_delete(source->parser);
  buffer_free(&source->parsed);
  buffer_free(&source->tree_text);
  free_chunks(&source->chunks);
  arena_free(&source->arena);
  *source = (Source){source->text};
}

void source_free(Source *source) {
  if (!source)
    return;
  source_drop_parse(source);
  buffer_free(&source->text);
  free(source);
}

Str source_text(const Source *source) {
  return buffer_str(&source->text);
}

void source_edit(Source *source, size_t start, size_t end, Str text) {
  buffer_splice(&source->text, start, end, text);
}

// What stands in for a broken statement. A header stays one, so that its `else` still has a place.
static const char *placeholder(Str statement, bool has_body) {
  static const char *const headers[][2] = {
      {"elif", "elif 0:"},     {"else", "else:"},   {"try", "try:"},       {"except", "except:"},
      {"finally", "finally:"}, {"def", "def _():"}, {"class", "class _:"}, {"case", "case _:"},
      {"match", "match 0:"},   {"", "if 0:"},
  };
  for (size_t i = 0; has_body && i < COUNT_OF(headers); i++)
    if (str_starts_with(statement, headers[i][0]) && strlen(headers[i][1]) <= statement.length)
      return headers[i][1];
  return "0";
}

static Buffer parsable_copy(Str text, const Outline *outline) {
  const Problems *problems = &outline->problems;
  Buffer copy = {0};
  buffer_add(&copy, text);
  // Python ends a line at a lone CR too, and tree-sitter does not.
  char *end = copy.data + copy.length;
  for (char *at = copy.data; (at = memchr(at, '\r', (size_t)(end - at))); at++)
    if (at[1] != '\n')
      *at = '\n';
  // The grammar would take such a line for the end of the block.
  for (size_t i = 0; i < outline->joins.count; i++)
    memset(copy.data + outline->joins.items[i], ' ',
           line_after(text, outline->joins.items[i]) - outline->joins.items[i]);
  // The grammar refuses these stars, so it is shown another prefix operator.
  for (size_t i = 0; i < outline->stars.count; i++)
    copy.data[outline->stars.items[i]] = '~';
  for (size_t i = 0; i < problems->count; i++) {
    const Problem *problem = &problems->items[i];
    if (problem->kind == PROBLEM_INDENTATION)
      continue;
    memset(copy.data + problem->start, ' ', problem->end - problem->start);
    Str stand_in =
        str_from(placeholder(str_slice(text, problem->start, problem->end), problem->has_body));
    memcpy(copy.data + problem->start, stand_in.data, stand_in.length);
  }
  return copy;
}

static TSPoint point_at(const char *text, size_t offset) {
  TSPoint point = {0};
  const char *line = text;
  for (const char *at; (at = memchr(line, '\n', offset - (size_t)(line - text))); line = at + 1)
    point.row++;
  point.column = (uint32_t)(text + offset - line);
  return point;
}

// How many bytes two texts share at each end. Blanking can move with any keystroke, so what
// changed is found by comparing.
typedef struct {
  size_t head, tail;
} Shared;

static Shared shared_ends(Str old, Str now) {
  enum { STRIDE = 256 };
  size_t shorter = old.length < now.length ? old.length : now.length;
  Shared shared = {0};
  for (size_t step = STRIDE; step; step /= STRIDE)
    while (shared.head + step <= shorter &&
           memcmp(old.data + shared.head, now.data + shared.head, step) == 0)
      shared.head += step;
  for (size_t step = STRIDE; step; step /= STRIDE)
    while (shared.head + shared.tail + step <= shorter &&
           memcmp(old.data + old.length - shared.tail - step,
                  now.data + now.length - shared.tail - step, step) == 0)
      shared.tail += step;
  return shared;
}

static TSInputEdit difference(Str old, Str now) {
  Shared shared = shared_ends(old, now);
  return (TSInputEdit){
      .start_byte = (uint32_t)shared.head,
      .old_end_byte = (uint32_t)(old.length - shared.tail),
      .new_end_byte = (uint32_t)(now.length - shared.tail),
      .start_point = point_at(old.data, shared.head),
      .old_end_point = point_at(old.data, old.length - shared.tail),
      .new_end_point = point_at(now.data, now.length - shared.tail),
  };
}

// The chunk that holds the start of an edit is likely to get the next edit too.
static Chunk parse_chunk(Source *source, Str text, bool is_edited) {
  TSTree *old = is_edited ? source->tree : NULL;
  if (old) {
    TSInputEdit edit = difference(buffer_str(&source->tree_text), text);
    ts_tree_edit(old, &edit);
  }
  TSTree *tree = ts_parser_parse_string(source->parser, old, text.data, (uint32_t)text.length);
  Chunk chunk = chunk_read(&source->arena, &source->grammar, tree, text);
  ts_tree_delete(is_edited ? old : tree);
  if (is_edited) {
    source->tree = tree;
    buffer_splice(&source->tree_text, 0, source->tree_text.length, text);
  }
  return chunk;
}

// Takes the old chunk of this place and length out of the list, which is searched from `next` on.
static bool take_chunk(Chunks *old, size_t *next, size_t start, size_t length, Chunk *taken) {
  while (*next < old->count && old->items[*next].start < start)
    ++*next;
  if (*next == old->count || old->items[*next].start != start || old->items[*next].length != length)
    return false;
  *taken = old->items[*next];
  old->items[(*next)++] = (Chunk){0};
  return true;
}

const Chunks *source_parse(Source *source, const Outline *outline) {
  if (!source->parser) {
    source->parser = ts_parser_new();
    ts_parser_set_language(source->parser, tree_sitter_python());
  }
  Buffer copy = parsable_copy(source_text(source), outline);
  Str old = buffer_str(&source->parsed);
  Str now = buffer_str(&copy);
  Shared shared = shared_ends(old, now);
  Chunks chunks = {0};
  size_t next = 0;
  for (size_t i = 0; i <= outline->breaks.count; i++) {
    size_t start = i ? outline->breaks.items[i - 1] : 0;
    size_t end = i < outline->breaks.count ? outline->breaks.items[i] : now.length;
    bool in_head = end <= shared.head;
    bool in_tail = start >= now.length - shared.tail;
    Chunk chunk = {0};
    if (!(in_head || in_tail) ||
        !take_chunk(&source->chunks, &next, in_head ? start : start + old.length - now.length,
                    end - start, &chunk))
      chunk = parse_chunk(source, str_slice(now, start, end),
                          old.length && start <= shared.head && shared.head <= end);
    chunk.start = start;
    VEC_PUSH(NULL, chunks, chunk);
  }
  free_chunks(&source->chunks);
  buffer_free(&source->parsed);
  source->chunks = chunks;
  source->parsed = copy;
  return &source->chunks;
}
