#include "analysis/import_scan.h"

#include "analysis/lines.h"
#include "mappings/condition.h"
#include "mappings/lexer.h"

typedef struct {
  Str text;
  size_t at, brackets;
} Scanner;

static char peek(const Scanner *scanner, size_t ahead) {
  if (scanner->at + ahead >= scanner->text.length)
    return '\0';
  return scanner->text.data[scanner->at + ahead];
}

static void skip_escape(Scanner *scanner) {
  scanner->at += peek(scanner, 1) == '\r' && peek(scanner, 2) == '\n' ? 3
                 : peek(scanner, 1)                                   ? 2
                                                                      : 1;
}

static void skip_string(Scanner *scanner, char quote) {
  bool is_long = peek(scanner, 1) == quote && peek(scanner, 2) == quote;
  size_t width = is_long ? 3 : 1;
  for (scanner->at += width; scanner->at < scanner->text.length;) {
    char byte = peek(scanner, 0);
    if (byte == quote && peek(scanner, width / 2) == quote && peek(scanner, width - 1) == quote) {
      scanner->at += width;
      return;
    }
    if (is_line_break(byte) && !is_long)
      return;
    if (byte == '\\')
      skip_escape(scanner);
    else
      scanner->at++;
  }
}

// Returns whether a comment, a string or an escape was there.
static bool skip_inert(Scanner *scanner) {
  char byte = peek(scanner, 0);
  if (byte == '#')
    scanner->at = line_end(scanner->text, scanner->at);
  else if (byte == '"' || byte == '\'')
    skip_string(scanner, byte);
  else if (byte == '\\')
    skip_escape(scanner);
  else
    return false;
  return true;
}

// A dotted name or one other byte. Empty at the end of a statement, or of the text.
static Str next_token(Scanner *scanner) {
  while (scanner->at < scanner->text.length) {
    size_t start = scanner->at;
    char byte = peek(scanner, 0);
    while (is_name_byte(peek(scanner, 0)) || peek(scanner, 0) == '.')
      scanner->at++;
    if (scanner->at > start)
      return str_slice(scanner->text, start, scanner->at);
    if (!skip_inert(scanner)) {
      scanner->at++;
      scanner->brackets += byte == '(';
      scanner->brackets -= byte == ')' && scanner->brackets;
      if (!scanner->brackets && (is_line_break(byte) || byte == ';' || byte == ':'))
        break;
      if (byte == '*' || byte == ',')
        return str_slice(scanner->text, start, scanner->at);
    }
  }
  return (Str){0};
}

static void read_items(Arena *arena, Scanner *scanner, Str from, ScannedImports *imports) {
  for (Str item = next_token(scanner); item.length;) {
    item = str_from(str_copy(arena, item));
    ScannedImport import = {from.length ? from : item, from.length ? item : (Str){0},
                            str_last_part(item)};
    Str after = next_token(scanner);
    if (str_is(after, "as")) {
      import.alias = str_from(str_copy(arena, next_token(scanner)));
      after = import.alias.length ? next_token(scanner) : (Str){0};
    }
    VEC_PUSH(arena, *imports, import);
    item = str_is(after, ",") ? next_token(scanner) : (Str){0};
  }
}

// What follows `from`, up to `import`. Empty when it is the `from` of `yield` or `raise`.
static Str read_module(Arena *arena, Scanner *scanner, Str module) {
  for (Str token = next_token(scanner); token.length; token = next_token(scanner)) {
    if (str_is(token, "import"))
      return str_from(str_copy(arena, module));
    if (module.length && !str_ends_with(module, "."))
      break;
    module = module.length ? str_join(arena, module, "", token) : token;
  }
  return (Str){0};
}

ScannedImports import_scan(Arena *arena, Str text) {
  ScannedImports imports = {0};
  Scanner scanner = {text, line_start(text, 0)};
  // Most of a file comes after its last import.
  size_t end = 0;
  for (size_t at = 0; (at = str_find(text, str_from("import"), at)) < text.length;)
    end = ++at;
  while (scanner.at < end) {
    Str token = next_token(&scanner);
    Str from = {0};
    if (str_is(token, "from") || str_starts_with(token, "from."))
      from = read_module(arena, &scanner, str_slice(token, strlen("from"), token.length));
    // Both words are reserved, so a bracket that a half-typed line left open ends here.
    if (from.length || str_is(token, "import")) {
      scanner.brackets = 0;
      read_items(arena, &scanner, from, &imports);
    }
  }
  return imports;
}

bool import_scan_may_star(Str text) {
  for (size_t at = 0; (at = str_find(text, str_from("import"), at)) < text.length;) {
    Scanner scanner = {text, at += strlen("import")};
    if (str_is(next_token(&scanner), "*"))
      return true;
  }
  return false;
}

// The strings of the logical line, which goes on from `scanner`.
static void read_listed(Arena *arena, Scanner scanner, ScannedOffer *offer) {
  for (size_t brackets = 0; scanner.at < scanner.text.length;) {
    size_t start = scanner.at;
    char byte = peek(&scanner, 0);
    if (is_line_break(byte) && !brackets)
      return;
    if (skip_inert(&scanner) && (byte == '"' || byte == '\'')) {
      Str string = str_slice(scanner.text, start, scanner.at);
      VEC_PUSH(arena, offer->names, str_from(str_copy(arena, literal_parse(string).text)));
    }
    scanner.at += scanner.at == start;
    brackets += byte == '(' || byte == '[' || byte == '{';
    brackets -= brackets && (byte == ')' || byte == ']' || byte == '}');
  }
}

ScannedOffer import_scan_offer(Arena *arena, Str text) {
  ScannedOffer offer = {0};
  for (Scanner scanner = {text, line_start(text, 0)}; scanner.at < text.length;) {
    Str token = next_token(&scanner);
    if (!str_is(str_first_part(token), "__all__"))
      continue;
    size_t start = scanner.at - token.length;
    Str rest = str_trim(str_slice(text, scanner.at, line_end(text, start)));
    offer.is_listed |= start == line_start(text, start) && str_is(token, "__all__") &&
                       (str_starts_with(rest, "=") || str_starts_with(rest, ":"));
    read_listed(arena, scanner, &offer);
  }
  if (offer.is_listed)
    return offer;
  offer.names.count = 0;
  if (!import_scan_may_star(text))
    return (ScannedOffer){.is_open = true};
  for (size_t at = 0; at < text.length; at++) {
    Str word = name_at(text, at);
    if (word.length)
      VEC_PUSH(arena, offer.names, str_from(str_copy(arena, word)));
    at += word.length;
  }
  return offer;
}
