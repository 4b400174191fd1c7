// Physical lines, and a check of logical lines that needs no parse.
#ifndef ANALYSIS_LINES_H
#define ANALYSIS_LINES_H

#include "base/text.h"

static inline bool is_line_break(char byte) {
  return byte == '\n' || byte == '\r';
}

static inline bool is_blank(char byte) {
  return byte == ' ' || byte == '\t' || byte == '\f';
}

// The start of the line that holds `at`, after any BOM.
size_t line_start(Str text, size_t at);
// Where that line's ending starts, and where the next line does.
size_t line_end(Str text, size_t at);
size_t line_after(Str text, size_t at);
// The white space that opens that line.
Str line_indent(Str text, size_t at);
bool line_starts_at(Str text, size_t at);
// The first line's ending, or "\n".
const char *line_ending_of(Str text);

// The white space, or the name, that starts at `at`.
Str blanks_at(Str text, size_t at);
Str name_at(Str text, size_t at);
// The end of the string whose prefix or quote is at `at`, or 0 if it has none.
size_t string_end(Str text, size_t at);
bool string_is_formatted(Str prefix);

// What a compound statement or one of its clauses starts with, but for the soft keywords.
#define HEADER_WORDS "if elif else for while try except finally with def class async"

// A line of this alone ends each cell of a notebook. Python takes it for a blank line.
#define CELL_BREAK "\f"
// Whether a cell ends between two offsets.
bool lines_leave_cell(Str text, size_t start, size_t end);

typedef enum {
  PROBLEM_INVALID,
  PROBLEM_UNCLOSED_BRACKET,
  PROBLEM_UNMATCHED_BRACKET,
  PROBLEM_UNCLOSED_STRING,
  PROBLEM_UNFINISHED,
  PROBLEM_INDENTATION,
  PROBLEM_TABS,
  PROBLEM_TOO_DEEP,
} ProblemKind;

typedef struct {
  ProblemKind kind;
  size_t start, end;
  bool has_body; // it is the header of an indented block
} Problem;

typedef Vec(Problem) Problems;

typedef struct {
  Problems problems;
  Vec(size_t) breaks; // where each top-level statement but the first starts
  Vec(size_t) cuts;   // lines between which a top-level definition's body can be parsed in parts
  // Line breaks to hide from the grammar: those between comments, and those in brackets before a
  // line that is indented less than its statement, which start at their comment if they have one.
  Vec(size_t) joins;
  Vec(size_t) stars;         // outside brackets, those that unpack a bracket or a string: `a, *(b)`
  Vec(size_t) type_defaults; // the `=` of `def f[T = int]`
} Outline;

// Finds the statements that Python would refuse for their brackets, quotes, ending or indentation.
// tree-sitter accepts some of these, and lets others swallow the lines that follow.
// `text` must be followed by a NUL.
Outline lines_check(Arena *arena, Str text);

#endif
