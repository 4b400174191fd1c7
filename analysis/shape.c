// Cuts a chunk's text down to its shapes.
#include "analysis/shape.h"

#include "mappings/lexer.h"

#include <stdlib.h>

#define HOLDER "pass"

typedef struct {
  Shapes *shapes;
  Str text;
  size_t at;
  Str run_indent; // of the simple statements that came last; without data after a header
  size_t run_end; // in the frame, just after their `pass`
} Reader;

static void put(Shape *shape, char byte, size_t start, size_t end) {
  VEC_PUSH(NULL, shape->bytes, byte);
  VEC_PUSH(NULL, shape->origins, (Span){(uint32_t)start, (uint32_t)end});
}

static void put_unchanged(Shape *shape, Str text, size_t start, size_t end) {
  for (size_t at = start; at < end; at++)
    put(shape, text.data[at], at, at + 1);
}

static void cut_back(Shape *shape, size_t length) {
  shape->bytes.count = shape->origins.count = length;
}

// The words that the grammar or syntax_mend() tell from other names.
static bool is_significant(Str word) {
  static const char *const by_initial[128] = {
      ['A'] = "Annotated",
      ['F'] = "False",
      ['L'] = "Literal",
      ['N'] = "None",
      ['O'] = "Optional",
      ['T'] = "True TypeVar",
      ['U'] = "Union",
      ['_'] = "_ __future__",
      ['a'] = "and as assert async await",
      ['b'] = "bound break",
      ['c'] = "case cast class continue",
      ['d'] = "def del",
      ['e'] = "elif else except exec",
      ['f'] = "finally for from",
      ['g'] = "global",
      ['i'] = "if import in is",
      ['l'] = "lambda",
      ['m'] = "match",
      ['n'] = "nonlocal not",
      ['o'] = "or",
      ['p'] = "pass print",
      ['r'] = "raise return",
      ['t'] = "try type",
      ['w'] = "while with",
      ['y'] = "yield",
  };
  const char *words = by_initial[word.data[0] & 0x7F];
  return words && word.length <= strlen("__future__") && str_in_words(word, words);
}

static bool is_digit(char byte) {
  return byte >= '0' && byte <= '9';
}

// Whether a name or a number is valid is left to the grammar, unless that is plain.
static void put_word(Shape *shape, Str text, size_t start, size_t end) {
  bool is_number = is_digit(text.data[start]);
  bool is_plain = is_number || !is_significant(str_slice(text, start, end));
  for (size_t at = start; at < end; at++)
    is_plain &= is_number ? is_digit(text.data[at]) : !(text.data[at] & 0x80);
  if (is_plain)
    put(shape, is_number ? '0' : 'a', start, end);
  else
    put_unchanged(shape, text, start, end);
}

// `quote` is where its prefix ends.
static bool put_string(Reader *reader, Shape *shape, size_t quote) {
  Str text = reader->text;
  size_t start = reader->at;
  size_t end = reader->at = string_end(text, start);
  if (!end)
    return false;
  bool has_brace = str_contains(str_slice(text, quote, end), '{');
  if (has_brace && string_is_formatted(str_slice(text, start, quote))) {
    put_unchanged(shape, text, start, end);
    return true;
  }
  put_unchanged(shape, text, start, quote);
  put(shape, '"', quote, end);
  put(shape, 'a', NOWHERE, NOWHERE);
  put(shape, '"', quote, end);
  return true;
}

static Span read_comment(Reader *reader) {
  Span comment = {(uint32_t)reader->at, (uint32_t)line_end(reader->text, reader->at)};
  VEC_PUSH(NULL, reader->shapes->comments, comment);
  reader->at = comment.end;
  return comment;
}

static bool is_opening(char byte) {
  return byte == '(' || byte == '[' || byte == '{';
}

static bool is_closing(char byte) {
  return byte == ')' || byte == ']' || byte == '}';
}

// Returns whether a token follows in the logical line.
static bool skip_gap(Reader *reader, size_t brackets) {
  Str text = reader->text;
  while (reader->at < text.length) {
    char byte = text.data[reader->at];
    if (is_blank(byte) || (brackets && is_line_break(byte)))
      reader->at++;
    else if (brackets && byte == '#')
      read_comment(reader);
    else if (byte == '\\' && line_end(text, reader->at) == reader->at + 1)
      reader->at = line_after(text, reader->at);
    else
      return !is_line_break(byte) && byte != '#';
  }
  return false;
}

// Up to the logical line's end, or its last comment.
static bool put_tokens(Reader *reader, Shape *shape) {
  Str text = reader->text;
  char last = '(';
  for (size_t brackets = 0, gap = reader->at; skip_gap(reader, brackets); gap = reader->at) {
    size_t start = reader->at;
    char byte = text.data[start];
    if (gap < start && last != ',' && !is_opening(last) && !is_closing(byte))
      put(shape, ' ', gap, start);
    size_t end = start;
    while (end < text.length && is_name_byte(text.data[end]))
      end++;
    if (end < text.length && (text.data[end] == '"' || text.data[end] == '\'')) {
      if (!put_string(reader, shape, end))
        return false;
    } else if (end > start) {
      put_word(shape, text, start, reader->at = end);
    } else {
      put(shape, byte, start, ++reader->at);
      brackets += is_opening(byte);
      brackets -= is_closing(byte) && brackets;
    }
    last = byte;
  }
  return true;
}

static bool is_header(Str text, size_t at) {
  return text.data[at] == '@' || str_in_words(name_at(text, at), HEADER_WORDS " match case");
}

static bool read_statements(Reader *reader, Str indent) {
  Shapes *shapes = reader->shapes;
  Shape *frame = &shapes->frame;
  size_t start = reader->at;
  size_t first = shapes->lines.bytes.count;
  if (!put_tokens(reader, &shapes->lines) || shapes->lines.bytes.count == first)
    return false;
  if (reader->run_indent.data && str_equal(indent, reader->run_indent)) {
    cut_back(frame, reader->run_end);
  } else {
    for (const char *byte = HOLDER; *byte; byte++)
      put(frame, *byte, start, start);
    reader->run_indent = indent;
    reader->run_end = frame->bytes.count;
  }
  size_t end = shapes->lines.bytes.count;
  frame->origins.items[reader->run_end - 1].end = shapes->lines.origins.items[end - 1].end;
  VEC_PUSH(
      NULL, shapes->placed,
      (ShapedLine){{(uint32_t)first, (uint32_t)end}, (uint32_t)(reader->run_end - strlen(HOLDER))});
  return true;
}

static bool read_line(Reader *reader) {
  Str text = reader->text;
  Shape *frame = &reader->shapes->frame;
  size_t start = reader->at;
  Str indent = blanks_at(text, start);
  reader->at += indent.length;
  if (reader->at == text.length || is_line_break(text.data[reader->at])) {
    reader->at = line_after(text, reader->at);
    return true;
  }
  put_unchanged(frame, text, start, reader->at);
  if (text.data[reader->at] == '\\')
    return false;
  if (is_header(text, reader->at)) {
    reader->run_indent = (Str){0};
    if (!put_tokens(reader, frame))
      return false;
  } else if (text.data[reader->at] != '#' && !read_statements(reader, indent)) {
    return false;
  }
  // The grammar counts a comment at the end of a block as a part of it.
  if (reader->at < text.length && text.data[reader->at] == '#') {
    Span comment = read_comment(reader);
    put(frame, '#', comment.start, comment.end);
  }
  put(frame, '\n', reader->at, reader->at);
  reader->at = line_after(text, reader->at);
  return true;
}

bool shapes_read(Shapes *shapes, Str text) {
  cut_back(&shapes->frame, 0);
  cut_back(&shapes->lines, 0);
  shapes->placed.count = shapes->comments.count = 0;
  for (Reader reader = {shapes, text, line_start(text, 0)}; reader.at < text.length;)
    if (!read_line(&reader))
      return false;
  return true;
}

void shapes_free(Shapes *shapes) {
  free(shapes->frame.bytes.items);
  free(shapes->frame.origins.items);
  free(shapes->lines.bytes.items);
  free(shapes->lines.origins.items);
  free(shapes->placed.items);
  free(shapes->comments.items);
}
