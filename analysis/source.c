#include "analysis/parse.h"

#include <stdlib.h>

const TSLanguage *tree_sitter_python(void);

struct Source {
  Buffer text;
  Buffer parsed; // what `tree` was parsed from
  TSParser *parser;
  TSTree *tree;
};

Source *source_new(Str text) {
  Source *source = memory_new(sizeof *source);
  buffer_add(&source->text, text);
  source->parser = ts_parser_new();
  ts_parser_set_language(source->parser, tree_sitter_python());
  return source;
}

void source_free(Source *source) {
  if (!source)
    return;
  ts_tree_delete(source->tree);
  ts_parser_delete(source->parser);
  buffer_free(&source->text);
  buffer_free(&source->parsed);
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

static Buffer parsable_copy(Str text, const Problems *problems) {
  Buffer copy = {0};
  buffer_add(&copy, text);
  // Python ends a line at a lone CR too, and tree-sitter does not.
  char *end = copy.data + copy.length;
  for (char *at = copy.data; (at = memchr(at, '\r', (size_t)(end - at))); at++)
    if (at[1] != '\n')
      *at = '\n';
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

// Blanking can move with any keystroke, so the edit is found by comparing the two texts.
static TSInputEdit difference(Str old, Str now) {
  size_t shorter = old.length < now.length ? old.length : now.length;
  size_t head = 0;
  while (head < shorter && old.data[head] == now.data[head])
    head++;
  size_t tail = 0;
  while (head + tail < shorter &&
         old.data[old.length - 1 - tail] == now.data[now.length - 1 - tail])
    tail++;
  return (TSInputEdit){
      .start_byte = (uint32_t)head,
      .old_end_byte = (uint32_t)(old.length - tail),
      .new_end_byte = (uint32_t)(now.length - tail),
      .start_point = point_at(old.data, head),
      .old_end_point = point_at(old.data, old.length - tail),
      .new_end_point = point_at(now.data, now.length - tail),
  };
}

const TSTree *source_parse(Source *source, const Problems *problems) {
  Buffer copy = parsable_copy(source_text(source), problems);
  if (!source->tree || !str_equal(buffer_str(&copy), buffer_str(&source->parsed))) {
    TSTree *old = source->tree;
    if (old) {
      TSInputEdit edit = difference(buffer_str(&source->parsed), buffer_str(&copy));
      ts_tree_edit(old, &edit);
    }
    source->tree = ts_parser_parse_string(source->parser, old, copy.data, (uint32_t)copy.length);
    ts_tree_delete(old);
  }
  buffer_free(&source->parsed);
  source->parsed = copy;
  return source->tree;
}
