#include "analysis/shape.h"

#include "base/table.h"

#include <stdlib.h>

// Chunks by their text.
typedef struct {
  Arena arena;
  Table chunks;
} Kept;

struct Source {
  Buffer text;
  Kept kept; // those of the last parse that no store holds
  Arena arena;
  Grammar grammar;
};

Source *source_new(Str text) {
  Source *source = memory_new(sizeof *source);
  buffer_add(&source->text, text);
  return source;
}

static void free_all_but(Kept *kept, const Table *spared) {
  for (size_t i = 0; i < kept->chunks.capacity; i++) {
    Chunk *chunk = kept->chunks.slots[i].value;
    if (chunk && table_get(spared, chunk->text) != chunk)
      free(chunk);
  }
  arena_free(&kept->arena);
}

void source_drop_parse(Source *source) {
  free_all_but(&source->kept, &(Table){0});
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
  for (size_t i = 0; i < outline->joins.count; i++)
    memset(copy.data + outline->joins.items[i], ' ',
           line_after(text, outline->joins.items[i]) - outline->joins.items[i]);
  // The grammar refuses these stars, so it is shown another prefix operator.
  for (size_t i = 0; i < outline->stars.count; i++)
    copy.data[outline->stars.items[i]] = '~';
  // Nor does it know a type parameter's default, which is shown as one more parameter.
  for (size_t i = 0; i < outline->type_defaults.count; i++)
    copy.data[outline->type_defaults.items[i]] = ',';
  for (size_t i = 0; i < problems->count; i++) {
    const Problem *problem = &problems->items[i];
    if (problem->kind == PROBLEM_INDENTATION || problem->kind == PROBLEM_TABS)
      continue;
    memset(copy.data + problem->start, ' ', problem->end - problem->start);
    Str stand_in =
        str_from(placeholder(str_slice(text, problem->start, problem->end), problem->has_body));
    memcpy(copy.data + problem->start, stand_in.data, stand_in.length);
  }
  return copy;
}

typedef struct {
  Source *source;
  ChunkStore *store;
  Kept earlier;
  Buffer text, part;
  Arena *arena;
  PlacedChunks placed;
  Shapes shapes;
} Parse;

static const Chunk *chunk_for(Parse *parse, Str text, Chunk *(*make)(Parse *parse, Str text)) {
  Kept *kept = &parse->source->kept;
  const Chunk *known = chunk_store_find(parse->store, text);
  if (known || (known = table_get(&kept->chunks, text)))
    return known;
  Chunk *earlier = table_get(&parse->earlier.chunks, text);
  Chunk *chunk = earlier ? earlier : make(parse, text);
  if (!earlier && chunk_store_add(parse->store, chunk))
    return chunk;
  // A text may be its own shape, which was kept just now.
  if (!earlier && (known = table_get(&kept->chunks, text))) {
    free(chunk);
    return known;
  }
  table_put(&kept->arena, &kept->chunks, chunk->text, chunk);
  return chunk;
}

static Chunk *parse_as_written(Parse *parse, Str text) {
  return chunk_parse(&parse->source->arena, &parse->source->grammar, text);
}

static const Chunk *parse_shape(void *parse, Str shape) {
  return chunk_for(parse, shape, parse_as_written);
}

static Chunk *parse_by_shapes(Parse *parse, Str text) {
  Chunk *chunk = shapes_read(&parse->shapes, text)
                     ? shapes_compose(&parse->shapes, text, parse_shape, parse)
                     : NULL;
  return chunk ? chunk : parse_as_written(parse, text);
}

// Returns whether the chunk is one definition, with nothing wrong in it.
static bool place(Parse *parse, size_t start, size_t end, bool is_part) {
  Str text = str_slice(buffer_str(&parse->text), start, end);
  if (is_part) {
    buffer_splice(&parse->part, strlen(PART_HEADER), parse->part.length, text);
    text = buffer_str(&parse->part);
  }
  const Chunk *chunk = chunk_for(parse, text, parse_by_shapes);
  VEC_PUSH(parse->arena, parse->placed, (PlacedChunk){chunk, start, is_part});
  NodeKind kind = chunk->statement_count == 1 ? chunk->nodes[0].kind : NODE_OTHER;
  return !chunk->problem_count &&
         (kind == NODE_CLASS || kind == NODE_FUNCTION || kind == NODE_DECORATED);
}

// How the parser recovers from an error depends on all that is around it, so a statement that has
// one is parsed whole.
static void place_statement(Parse *parse, size_t start, size_t end, const size_t *cuts,
                            size_t cut_count) {
  size_t before = parse->placed.count;
  bool is_sound = cut_count > 0;
  for (size_t i = 0; is_sound && i <= cut_count; i++)
    is_sound = place(parse, i ? cuts[i - 1] : start, i < cut_count ? cuts[i] : end, i > 0);
  if (!is_sound) {
    parse->placed.count = before;
    place(parse, start, end, false);
  }
}

PlacedChunks source_parse(Arena *arena, Source *source, const Outline *outline, ChunkStore *store) {
  Parse parse = {source, store, source->kept, parsable_copy(source_text(source), outline),
                 .arena = arena};
  source->kept = (Kept){0};
  buffer_puts(&parse.part, PART_HEADER);
  for (size_t i = 0, cut = 0; i <= outline->breaks.count; i++) {
    size_t end = i < outline->breaks.count ? outline->breaks.items[i] : parse.text.length;
    size_t first_cut = cut;
    while (cut < outline->cuts.count && outline->cuts.items[cut] < end)
      cut++;
    place_statement(&parse, i ? outline->breaks.items[i - 1] : 0, end,
                    cut > first_cut ? &outline->cuts.items[first_cut] : NULL, cut - first_cut);
  }
  free_all_but(&parse.earlier, &source->kept.chunks);
  buffer_free(&parse.text);
  buffer_free(&parse.part);
  shapes_free(&parse.shapes);
  return parse.placed;
}

void source_parse_ahead(Source *source) {
  Arena arena = {0};
  Outline outline = lines_check(&arena, source_text(source));
  source_parse(&arena, source, &outline, NULL);
  arena_free(&arena);
}

void source_take_parse(Source *source, Source *other) {
  Kept *kept = &source->kept;
  for (size_t i = 0; i < other->kept.chunks.capacity; i++) {
    Chunk *chunk = other->kept.chunks.slots[i].value;
    if (chunk && !table_get(&kept->chunks, chunk->text))
      table_put(&kept->arena, &kept->chunks, chunk->text, chunk);
  }
  free_all_but(&other->kept, &kept->chunks);
  other->kept = (Kept){0};
}
