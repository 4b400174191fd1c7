#include "server/notebook_magics.h"

#include "analysis/lines.h"
#include "mappings/lexer.h"

// The magics that work without their `%`, and are often written so.
#define AUTOMAGICS                                                                                 \
  "cat cd conda cp env load load_ext ls mamba matplotlib mkdir mv pip pwd rm rmdir run uv"

// The magics that run Python, with the letters of their options that take a value.
static const struct {
  const char *name, *valued_options;
  bool takes_statement; // on its own line
} runners[] = {
    {"time", "", true},          {"timeit", "nrpv", true}, {"prun", "lsTD", true},
    {"lprun", "fmuTD", true},    {"mprun", "fT", true},    {"memit", "rti", true},
    {"debug", "b", true},        {"snakeviz", "", true},   {"capture", "", false},
    {"pyinstrument", "", false},
};

typedef struct {
  Arena *arena;
  MaskedCell *cell;
  char *text; // the cell's, which is NUL-terminated
  bool follows_open_bracket;
  bool is_thrown_away; // what the cell defines does not outlast it
  size_t last;         // the last byte of code that was seen
} Masker;

static size_t skip_blanks(const Masker *masker, size_t at) {
  return at + strspn(masker->text + at, " \t\f");
}

static Str word_at(const Masker *masker, size_t at) {
  size_t end = at;
  while (is_name_byte(masker->text[end]))
    end++;
  return (Str){masker->text + at, end - at};
}

static bool is_among(char byte, const char *bytes) {
  return str_contains(str_from(bytes), byte);
}

static void fill(Masker *masker, size_t start, size_t end, char byte) {
  for (; start < end; start++)
    if (!is_among(masker->text[start], "\r\n"))
      masker->text[start] = byte;
}

static void hide(Masker *masker, Magic magic, char byte) {
  fill(masker, magic.start, magic.end, byte);
  VEC_PUSH(masker->arena, masker->cell->magics, magic);
}

static size_t continued_line_end(const Masker *masker, size_t at) {
  Str text = masker->cell->text;
  size_t end = line_end(text, at);
  while (end > at && end < text.length && text.data[end - 1] == '\\')
    end = line_end(text, at = line_after(text, end));
  return end;
}

// A name that nothing defines stands in for it, since it may be all of a block or of a value.
static size_t hide_line(Masker *masker, size_t start) {
  size_t end = continued_line_end(masker, start);
  hide(masker, (Magic){start, end, end}, ' ');
  fill(masker, start, line_end(masker->cell->text, start), '_');
  masker->last = start;
  return end;
}

static size_t runner_named(Str name) {
  size_t index = 0;
  while (index < COUNT_OF(runners) && !str_is(name, runners[index].name))
    index++;
  return index;
}

// Where the Python starts on the line of the magic at `start`, or 0 when it has none.
static size_t payload_start(const Masker *masker, size_t start) {
  const char *text = masker->text;
  size_t at = start + strspn(text + start, "%");
  Str name = word_at(masker, at);
  size_t runner = runner_named(name);
  at += name.length;
  if (text[start] != '%' || runner == COUNT_OF(runners) || !runners[runner].takes_statement ||
      !is_among(text[at], " \t"))
    return 0;
  for (bool is_value = false; text[at = skip_blanks(masker, at)] == '-' || is_value;) {
    size_t length = strcspn(text + at, " \t\r\n");
    is_value = !is_value && length == 2 && is_among(text[at + 1], runners[runner].valued_options);
    at += length;
  }
  return text[at] && !is_among(text[at], "\r\n#%!\\") ? at : 0;
}

// The statement must keep its place in its block, so it follows a `;`, or starts a line of its own.
static void hide_runner(Masker *masker, Magic magic) {
  char *text = masker->text;
  size_t indent = line_indent(masker->cell->text, magic.start).length;
  hide(masker, magic, '_');
  if (!str_in_words(word_at(masker, magic.end), "for while with if async def class")) {
    text[magic.end - 1] = ';';
    return;
  }
  memmove(text + magic.end - indent, text + magic.start - indent, indent);
  memset(text + magic.start - indent, '#', magic.end - magic.start);
  text[magic.end - indent - 1] = '\n';
}

// Returns where Python goes on: after the magic's options, or else at the end of its line.
static size_t hide_magic(Masker *masker, size_t start, bool is_value) {
  size_t payload = payload_start(masker, start);
  if (!payload)
    return hide_line(masker, start);
  Magic magic = {start, payload, continued_line_end(masker, start), masker->text[start + 1] == '%'};
  if (is_value)
    hide(masker, magic, ' ');
  else
    hide_runner(masker, magic);
  return payload;
}

static size_t skip_string(Masker *masker, size_t start) {
  Str text = masker->cell->text;
  char quote = text.data[start];
  size_t quotes = text.data[start + 1] == quote && text.data[start + 2] == quote ? 3 : 1;
  for (size_t at = start + quotes; at < text.length;) {
    if (strncmp(text.data + at, text.data + start, quotes) == 0)
      return at + quotes;
    if (quotes == 1 && is_among(text.data[at], "\r\n"))
      return at;
    at = text.data[at] != '\\'                 ? at + 1
         : is_among(text.data[at + 1], "\r\n") ? line_after(text, at)
                                               : at + 2;
  }
  // One quote is left, whose string ends with its line.
  hide(masker, (Magic){start + 1, text.length, text.length}, ' ');
  return text.length;
}

static size_t depth_after(Masker *masker, size_t at, size_t depth) {
  if (!is_among(masker->text[at], ")]}"))
    return depth + is_among(masker->text[at], "([{");
  if (!depth && masker->follows_open_bracket)
    hide(masker, (Magic){at, at + 1, at + 1}, ' ');
  return depth ? depth - 1 : 0;
}

// Returns the end of the logical line.
static size_t scan_python(Masker *masker, size_t start) {
  Str text = masker->cell->text;
  size_t depth = 0;
  size_t at = start;
  while (at < text.length && (depth || !is_among(text.data[at], "\r\n"))) {
    char byte = text.data[at];
    if (byte == '#') {
      at = line_end(text, at);
    } else if (byte == '\\' && is_among(text.data[at + 1], "\r\n")) {
      at = line_after(text, at);
    } else if (is_among(byte, "%!") && !depth && at > start && text.data[masker->last] == '=') {
      masker->last = at;
      at = hide_magic(masker, at, true);
    } else if (byte == '?' && !depth && at <= line_end(text, start) &&
               !str_trim(str_slice(text, at + 1, line_end(text, at))).length) {
      return hide_line(masker, start);
    } else {
      masker->last = is_among(byte, " \t\f\r\n") ? masker->last : at;
      depth = depth_after(masker, at, depth);
      at = is_among(byte, "\"'") ? skip_string(masker, at) : at + 1;
    }
  }
  masker->cell->leaves_bracket_open = depth > 0;
  return at;
}

static bool is_automagic(const Masker *masker, size_t start) {
  Str name = word_at(masker, start);
  size_t next = skip_blanks(masker, start + name.length);
  Str argument = word_at(masker, next);
  if (!name.length || !str_in_words(name, AUTOMAGICS) || next == start + name.length)
    return false;
  return argument.length ? !str_in_words(argument, "if in is not and or")
                         : is_among(masker->text[next], "-./~$\"'") &&
                               !is_among(masker->text[next + 1], " =") &&
                               !str_starts_with(str_from(masker->text + next), "//");
}

// Returns where Python goes on, which under a magic such as %%bash is the end of the cell.
static size_t hide_cell_magic(Masker *masker, size_t start) {
  size_t length = masker->cell->text.length;
  masker->is_thrown_away |= str_is(word_at(masker, start + 2), "timeit");
  if (payload_start(masker, start))
    return scan_python(masker, hide_magic(masker, start, false));
  size_t end = runner_named(word_at(masker, start + 2)) < COUNT_OF(runners)
                   ? continued_line_end(masker, start)
                   : length;
  hide(masker, (Magic){start, end, end, true}, ' ');
  return end;
}

// Helpers follow the last import, and must not follow one into a cell that they would not outlast.
static void hide_passing_import(Masker *masker, size_t start, size_t end) {
  if (!masker->is_thrown_away || !str_in_words(word_at(masker, start), "import from") ||
      strstr(str_copy(masker->arena, str_slice(masker->cell->text, start, end)), "torch"))
    return;
  hide(masker, (Magic){start, end, end}, ' ');
  masker->text[start] = '_';
}

MaskedCell notebook_mask_cell(Arena *arena, Str cell, bool follows_open_bracket) {
  char *text = str_copy(arena, cell);
  MaskedCell masked = {{text, cell.length}};
  Masker masker = {arena, &masked, text, follows_open_bracket, .last = cell.length};
  bool has_statement = false;
  for (size_t at = 0; at < cell.length; at = line_after(masked.text, at)) {
    size_t line = at;
    at = skip_blanks(&masker, at);
    if (at == cell.length || is_among(text[at], "#\r\n"))
      continue;
    if (!has_statement && str_starts_with(str_from(text + at), "%%")) {
      at = hide_cell_magic(&masker, at);
      continue;
    }
    masked.indent = has_statement ? masked.indent : str_slice(cell, line, at);
    has_statement = true;
    if (is_among(text[at], "%!?,;/") || is_automagic(&masker, at))
      at = hide_magic(&masker, at, false);
    size_t start = at;
    at = scan_python(&masker, start);
    hide_passing_import(&masker, start, at);
  }
  // The next cell is not its body.
  if (text[masker.last] == ':' && !masked.leaves_bracket_open)
    hide(&masker, (Magic){masker.last, masker.last + 1, masker.last + 1}, ' ');
  return masked;
}
