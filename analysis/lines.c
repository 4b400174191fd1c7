#include "analysis/lines.h"

#include "mappings/lexer.h"

// The first two are CPython's own limits.
enum { MOST_BRACKETS = 200, MOST_INDENTS = 100, MOST_PROBLEMS = 50, TAB_WIDTH = 8 };

#define BOM "\xEF\xBB\xBF"

static bool is_bracket(char byte) {
  return byte == '(' || byte == ')' || byte == '[' || byte == ']' || byte == '{' || byte == '}';
}

size_t line_start(Str text, size_t at) {
  while (at && !is_line_break(text.data[at - 1]))
    at--;
  return !at && str_starts_with(text, BOM) ? strlen(BOM) : at;
}

size_t line_end(Str text, size_t at) {
  while (at < text.length && !is_line_break(text.data[at]))
    at++;
  return at;
}

size_t line_after(Str text, size_t at) {
  at = line_end(text, at);
  return at + (str_starts_with(str_slice(text, at, text.length), "\r\n") ? 2 : at < text.length);
}

Str blanks_at(Str text, size_t at) {
  size_t end = at;
  while (end < text.length && is_blank(text.data[end]))
    end++;
  return str_slice(text, at, end);
}

Str line_indent(Str text, size_t at) {
  return blanks_at(text, line_start(text, at));
}

bool line_starts_at(Str text, size_t at) {
  size_t start = at;
  while (start && is_blank(text.data[start - 1]))
    start--;
  return (at == text.length || !is_blank(text.data[at])) &&
         (start == line_start(text, 0) || (start && is_line_break(text.data[start - 1])));
}

bool lines_leave_cell(Str text, size_t start, size_t end) {
  for (size_t at = line_after(text, start); at < end; at = line_after(text, at))
    if (str_is(str_slice(text, at, line_end(text, at)), CELL_BREAK))
      return true;
  return false;
}

const char *line_ending_of(Str text) {
  Str ending = str_slice(text, line_end(text, 0), line_after(text, 0));
  return str_is(ending, "\r\n") ? "\r\n" : str_is(ending, "\r") ? "\r" : "\n";
}

typedef struct {
  Str text;
  size_t at;
  char *closers; // of the brackets that are open
  size_t depth;
  Str last; // the last word or sign outside comments
  bool has_colon, failed;
  ProblemKind problem;
} Scanner;

static char peek(const Scanner *scanner, size_t ahead) {
  if (scanner->at + ahead >= scanner->text.length)
    return '\0';
  return scanner->text.data[scanner->at + ahead];
}

static void fail(Scanner *scanner, ProblemKind kind) {
  scanner->problem = scanner->failed ? scanner->problem : kind;
  scanner->failed = true;
}

Str name_at(Str text, size_t at) {
  size_t end = at;
  while (end < text.length && is_name_byte(text.data[end]))
    end++;
  return str_slice(text, at, end);
}

bool string_is_formatted(Str prefix) {
  return prefix.length &&
         str_in_words(prefix, "f F t T rf rF Rf RF fr fR Fr FR rt rT Rt RT tr tR Tr TR");
}

static void scan_token(Scanner *scanner);

// An f-string's {field} may hold strings in the same quotes, and fields in its format.
static void scan_field(Scanner *scanner) {
  size_t outside = scanner->depth;
  scan_token(scanner);
  bool in_format = false;
  while (!scanner->failed && scanner->depth > outside && scanner->at < scanner->text.length) {
    char byte = peek(scanner, 0);
    in_format |= byte == ':' && scanner->depth == outside + 1;
    if (in_format && byte == '{')
      scan_field(scanner);
    else if (in_format && byte != '}')
      scanner->at++;
    else
      scan_token(scanner);
  }
}

static void scan_string(Scanner *scanner, bool formatted) {
  char quote = peek(scanner, 0);
  size_t quotes = peek(scanner, 1) == quote && peek(scanner, 2) == quote ? 3 : 1;
  scanner->at += quotes;
  while (!scanner->failed && scanner->at < scanner->text.length) {
    scanner->at += strcspn(scanner->text.data + scanner->at, quotes == 1 ? "\"'\\{\r\n" : "\"'\\{");
    char byte = peek(scanner, 0);
    if (byte == quote &&
        (quotes == 1 || (peek(scanner, 1) == quote && peek(scanner, 2) == quote))) {
      scanner->at += quotes;
      return;
    }
    if (quotes == 1 && is_line_break(byte))
      break;
    if (byte == '\\' && is_line_break(peek(scanner, 1)))
      scanner->at = line_after(scanner->text, scanner->at);
    else if (byte == '\\')
      scanner->at += peek(scanner, 1) == '{' ? 1 : 2;
    else if (formatted && byte == '{' && peek(scanner, 1) != '{')
      scan_field(scanner);
    else
      scanner->at += formatted && byte == '{' ? 2 : 1;
  }
  fail(scanner, PROBLEM_UNCLOSED_STRING);
}

static void scan_sign(Scanner *scanner, char byte) {
  scanner->at++;
  if (byte == '(' || byte == '[' || byte == '{') {
    if (scanner->depth == MOST_BRACKETS)
      fail(scanner, PROBLEM_TOO_DEEP);
    else
      scanner->closers[scanner->depth++] = (char)(byte == '(' ? ')' : byte == '[' ? ']' : '}');
  } else if (byte == ')' || byte == ']' || byte == '}') {
    if (!scanner->depth || scanner->closers[--scanner->depth] != byte)
      fail(scanner, PROBLEM_UNMATCHED_BRACKET);
  } else if (byte == ':' && !scanner->depth) {
    scanner->has_colon = true;
  }
}

static void scan_token(Scanner *scanner) {
  size_t start = scanner->at;
  char byte = peek(scanner, 0);
  if (is_blank(byte) || is_line_break(byte)) {
    for (scanner->at++; peek(scanner, 0) == ' ';)
      scanner->at++;
    return;
  }
  if (byte == '#') {
    scanner->at = line_end(scanner->text, start);
    return;
  }
  if (byte == '\\' && is_line_break(peek(scanner, 1))) {
    scanner->at = line_after(scanner->text, start);
    return;
  }
  Str word = name_at(scanner->text, start);
  scanner->at += word.length;
  char next = peek(scanner, 0);
  if (next == '"' || next == '\'')
    scan_string(scanner, string_is_formatted(word));
  else if (next == '.' && byte >= '0' && byte <= '9')
    scanner->at++;
  else if (byte == '.' && peek(scanner, 1) == '.' && peek(scanner, 2) == '.')
    scanner->at += 3;
  else if (!word.length)
    scan_sign(scanner, byte);
  if (!scanner->failed)
    scanner->last = str_slice(scanner->text, start, scanner->at);
}

size_t string_end(Str text, size_t at) {
  char closers[MOST_BRACKETS];
  Scanner scanner = {text, at, closers};
  scan_token(&scanner);
  return scanner.failed ? 0 : scanner.at;
}

static size_t width_with_tabs_of(Str indent, size_t tab) {
  static const char spaces[] = "                                ";
  if (indent.length < sizeof spaces && str_equal(indent, (Str){spaces, indent.length}))
    return indent.length;
  size_t width = 0;
  for (size_t i = 0; i < indent.length; i++)
    width = indent.data[i] == '\f'   ? 0
            : indent.data[i] == '\t' ? (width / tab + 1) * tab
                                     : width + 1;
  return width;
}

static size_t indent_width(Str indent) {
  return width_with_tabs_of(indent, TAB_WIDTH);
}

// Where the `[` of `def f[T]`, `class A[T]` or `type A[T]` is; else 0.
static size_t type_parameters_at(Str text, size_t at) {
  Str word = name_at(text, at);
  if (!str_in_words(word, "async def class type"))
    return 0;
  for (at += word.length; at < text.length && is_blank(text.data[at]);)
    at++;
  if (str_is(word, "async"))
    return str_is(name_at(text, at), "def") ? type_parameters_at(text, at) : 0;
  size_t end = at + name_at(text, at).length;
  return at < end && end < text.length && text.data[end] == '[' ? end : 0;
}

// Most tokens do not matter here. This goes on to the next that may, which is a bracket or else the
// token before a stop, such as a string's prefix or a line's last word. Returns where the stop is.
static size_t skip_plain_tokens(Scanner *scanner) {
  const char *text = scanner->text.data;
  size_t stop = scanner->at + strcspn(text + scanner->at, "()[]{}\"'#\\\r\n:*");
  size_t at = stop;
  if (!is_bracket(text[stop])) {
    while (at > scanner->at && is_blank(text[at - 1]))
      at--;
    size_t token_end = at;
    while (at > scanner->at && (is_name_byte(text[at - 1]) || text[at - 1] == '.'))
      at--;
    at -= at == token_end && at > scanner->at;
  }
  scanner->at = at;
  return stop;
}

static bool follows_import(Str before) {
  for (before = str_trim(before); str_ends_with(before, "\\");)
    before = str_trim(str_slice(before, 0, before.length - 1));
  return str_ends_with(before, "import");
}

static void scan_statement(Scanner *scanner, size_t indent, Arena *arena, Outline *outline) {
  Str first = name_at(scanner->text, scanner->at);
  size_t type_parameters = type_parameters_at(scanner->text, scanner->at);
  size_t stop = skip_plain_tokens(scanner);
  while (!scanner->failed && scanner->at < scanner->text.length &&
         (scanner->depth || !is_line_break(peek(scanner, 0)))) {
    if (scanner->at > stop && !type_parameters)
      stop = skip_plain_tokens(scanner);
    size_t at = scanner->at;
    if (scanner->depth && (peek(scanner, 0) == '#' || is_line_break(peek(scanner, 0))) &&
        indent_width(blanks_at(scanner->text, line_after(scanner->text, at))) < indent)
      VEC_PUSH(arena, outline->joins, at);
    if (peek(scanner, 0) == '*' && !scanner->depth && peek(scanner, 1) &&
        strchr("([{'\"", peek(scanner, 1)) && str_in_words(scanner->last, ", = return yield in"))
      VEC_PUSH(arena, outline->stars, at);
    type_parameters = at > type_parameters && !scanner->depth ? 0 : type_parameters;
    if (type_parameters && scanner->depth == 1 && peek(scanner, 0) == '=')
      VEC_PUSH(arena, outline->type_defaults, at);
    scan_token(scanner);
  }
  bool imports_all = str_is(scanner->last, "*") &&
                     follows_import(str_slice(scanner->text, 0,
                                              (size_t)(scanner->last.data - scanner->text.data)));
  if (scanner->depth)
    fail(scanner, PROBLEM_UNCLOSED_BRACKET);
  else if ((!scanner->has_colon && str_in_words(first, HEADER_WORDS)) ||
           (str_is(scanner->last, ":") && !str_in_words(first, HEADER_WORDS " match case")) ||
           (!imports_all && str_in_words(scanner->last, ". = + - * / % @ & | ^ < > ~ and or not in "
                                                        "is if else import from as lambda del")))
    fail(scanner, PROBLEM_UNFINISHED);
}

// A broken statement reaches as far as the lines after it look like its continuation.
static size_t broken_end(Str text, size_t start) {
  size_t width = indent_width(line_indent(text, start));
  size_t end = line_end(text, start);
  bool header = str_in_words(name_at(text, start), HEADER_WORDS) ||
                str_ends_with(str_trim(str_slice(text, start, end)), ":");
  for (size_t at = line_after(text, start); at < text.length; at = line_after(text, at)) {
    Str line = str_trim(str_slice(text, at, line_end(text, at)));
    if (!line.length)
      continue;
    bool closes = str_contains(str_from(")]}"), line.data[0]);
    if (indent_width(line_indent(text, at)) <= width)
      return closes ? line_end(text, at) : end;
    // What is indented under a header is its body, unless a closing bracket follows.
    if (!header)
      end = line_end(text, at);
  }
  return end;
}

typedef struct {
  size_t widths[MOST_INDENTS];
  size_t lengths[MOST_INDENTS]; // with a tab as one column
  size_t depth;
  bool opens_block, unsure;
} Indents;

static bool indent_fits(Indents *indents, size_t width) {
  bool deeper = width > indents->widths[indents->depth];
  if (deeper && indents->depth + 1 < MOST_INDENTS)
    indents->widths[++indents->depth] = width;
  while (width < indents->widths[indents->depth])
    indents->depth--;
  return width == indents->widths[indents->depth] &&
         (indents->unsure || deeper == indents->opens_block);
}

// Python refuses an indentation whose meaning depends on the width of a tab. Call this after
// indent_fits(), with the depth from before.
static bool tabs_agree(Indents *indents, size_t before, Str indent) {
  size_t length = width_with_tabs_of(indent, 1);
  if (indents->depth <= before)
    return length == indents->lengths[indents->depth];
  indents->lengths[indents->depth] = length;
  return length > indents->lengths[before];
}

static bool starts_statement(Str text, size_t at, const Problem *previous) {
  return previous->end && text.data[previous->start] != '@' &&
         !str_in_words(name_at(text, at), "elif else except finally");
}

// The body of the top-level statement that is being scanned.
typedef struct {
  bool is_definition;
  Str indent; // of its first line; empty until that is met
  size_t last_cut;
} Body;

// Smaller parts would cost more to set up than they spare.
static bool is_worth_cutting(Body *body, Str indent, size_t at) {
  enum { SMALLEST_PART = 400 };
  if (!body->indent.length)
    *body = (Body){body->is_definition, indent, at};
  return body->is_definition && at - body->last_cut >= SMALLEST_PART &&
         str_equal(indent, body->indent);
}

// The grammar looks past all the comments ahead at each one, so a run of them is shown to it as one
// line. A comment that is indented less may close a block, and starts anew. Returns the next line.
static size_t join_comments(Arena *arena, Str text, size_t at, Outline *outline) {
  Str first = blanks_at(text, at);
  size_t end = line_end(text, at);
  for (at = line_after(text, end); at < text.length; at = line_after(text, at)) {
    Str indent = blanks_at(text, at);
    char byte = text.data[at + indent.length];
    if (is_line_break(byte))
      continue;
    if (byte != '#' || indent.length < first.length || str_contains(indent, '\f') ||
        !str_equal(str_slice(indent, 0, first.length), first))
      break;
    for (; end < at; end = line_end(text, line_after(text, end)))
      VEC_PUSH(arena, outline->joins, end);
    at = end;
  }
  return at;
}

Outline lines_check(Arena *arena, Str text) {
  Outline outline = {0};
  Problems problems = {0};
  Indents indents = {0};
  Body body = {0};
  char closers[MOST_BRACKETS];
  Problem last = {PROBLEM_UNFINISHED};
  for (size_t at = line_start(text, 0); at < text.length && problems.count < MOST_PROBLEMS;) {
    Str indent = blanks_at(text, at);
    Scanner scanner = {text, at + indent.length, closers};
    if (peek(&scanner, 0) == '#' || scanner.at == text.length || is_line_break(peek(&scanner, 0))) {
      at = peek(&scanner, 0) == '#' ? join_comments(arena, text, at, &outline)
                                    : line_after(text, at);
      continue;
    }
    if (!indent.length && starts_statement(text, at, &last))
      VEC_PUSH(arena, outline.breaks, at);
    if (!indent.length) {
      body = (Body){str_in_words(name_at(text, at), "class def async")};
    } else if (is_worth_cutting(&body, indent, at) && !indents.opens_block &&
               starts_statement(text, scanner.at, &last)) {
      VEC_PUSH(arena, outline.cuts, at);
      body.last_cut = at;
    }
    last.start = scanner.at;
    size_t width = indent_width(indent);
    if (indents.unsure && problems.count && width > indents.widths[indents.depth])
      problems.items[problems.count - 1].has_body = true;
    size_t depth = indents.depth;
    bool indented = indent_fits(&indents, width);
    ProblemKind misfit = indented ? PROBLEM_TABS : PROBLEM_INDENTATION;
    indented &= tabs_agree(&indents, depth, indent);
    size_t joins = outline.joins.count;
    scan_statement(&scanner, width, arena, &outline);
    outline.joins.count = scanner.failed ? joins : outline.joins.count;
    last.end = scanner.failed ? broken_end(text, last.start) : scanner.at;
    if (scanner.failed || !indented)
      VEC_PUSH(arena, problems,
               (Problem){scanner.failed ? scanner.problem : misfit, last.start, last.end});
    indents.unsure = scanner.failed;
    indents.opens_block = !scanner.failed && str_is(scanner.last, ":");
    at = line_after(text, last.end);
  }
  if (indents.opens_block && problems.count < MOST_PROBLEMS)
    VEC_PUSH(arena, problems, last);
  outline.problems = problems;
  return outline;
}
