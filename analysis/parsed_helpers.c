#include "analysis/parsed_helpers.h"

#include "mappings/lexer.h"

typedef struct {
  Str text;
  Str name; // of a function or a class; else empty
} Statement;

typedef Vec(Statement) Statements;

void parsed_helpers_free(ParsedHelpers *parsed) {
  for (size_t i = 0; i < parsed->sources.count; i++)
    source_free(parsed->sources.items[i]);
  source_free(parsed->module);
  buffer_free(&parsed->module_text);
  buffer_free(&parsed->stand_in);
  chunk_store_free(parsed->chunks);
  arena_free(&parsed->arena);
}

static Str name_defined(Str statement) {
  while (str_starts_with(statement, "@"))
    statement = str_slice(statement, line_after(statement, 0), statement.length);
  return str_in_words(lexer_next(&statement), "def class") ? lexer_next(&statement) : (Str){0};
}

// Embedded files never move, so their addresses tell them apart.
static Str key_of(Arena *arena, const char *file, Str helper) {
  return str_join(arena, (Str){(const char *)&file, sizeof file}, "", helper);
}

static const Statements *statements_of(ParsedHelpers *parsed, const char *file) {
  Arena *arena = &parsed->arena;
  Str key = key_of(arena, file, (Str){0});
  Statements *statements = table_get(&parsed->statements, key);
  if (statements)
    return statements;
  statements = ARENA_NEW(arena, Statements);
  table_put(arena, &parsed->statements, key, statements);
  Str text = str_from(file);
  Outline outline = lines_check(arena, text);
  VEC_PUSH(arena, outline.breaks, text.length);
  for (size_t i = 0, start = 0; i < outline.breaks.count; start = outline.breaks.items[i++]) {
    Str statement = str_slice(text, start, outline.breaks.items[i]);
    VEC_PUSH(arena, *statements, (Statement){statement, name_defined(statement)});
  }
  return statements;
}

// A port needs few of a file's helpers, so the others are left out, and a last line binds their
// names: `first = second = 0`.
static Source *excerpt(const Statements *statements, Str helper) {
  Buffer text = {0};
  Buffer names = {0};
  for (size_t i = 0; i < statements->count; i++) {
    Str name = statements->items[i].name;
    if (!name.length || str_equal(name, helper))
      buffer_add(&text, statements->items[i].text);
    buffer_add(&names, name);
    buffer_puts(&names, name.length ? " = " : "");
  }
  buffer_add(&text, buffer_str(&names));
  buffer_puts(&text, "0\n");
  Source *source = source_new(buffer_str(&text));
  buffer_free(&text);
  buffer_free(&names);
  return source;
}

const Program *parsed_helper(ParsedHelpers *parsed, const char *file, Str helper) {
  Arena *arena = &parsed->arena;
  Arena scratch = {0};
  Program *program = table_get(&parsed->programs, key_of(&scratch, file, helper));
  arena_free(&scratch);
  if (program)
    return program;
  Source *source = excerpt(statements_of(parsed, file), helper);
  VEC_PUSH(arena, parsed->sources, source);
  parsed->chunks = parsed->chunks ? parsed->chunks : chunk_store_new((Lock){0});
  program = program_read(arena, source, parsed->chunks);
  source_drop_parse(source);
  table_put(arena, &parsed->programs, key_of(arena, file, helper), program);
  return program;
}

Source *parsed_module(ParsedHelpers *parsed, Str text) {
  parsed->module = parsed->module ? parsed->module : source_new((Str){"", 0});
  size_t end = source_text(parsed->module).length;
  Str known = buffer_str(&parsed->module_text);
  if (str_equal(text, known))
    source_edit(parsed->module, end, end, buffer_str(&parsed->stand_in));
  else if (!str_equal(text, str_slice(known, 0, parsed->module_length)))
    source_edit(parsed->module, 0, end, text);
  buffer_splice(&parsed->module_text, 0, known.length, text);
  buffer_free(&parsed->stand_in);
  parsed->module_length = text.length;
  return parsed->module;
}

void parsed_module_extend(ParsedHelpers *parsed, Str addition, Str stand_in) {
  buffer_add(&parsed->module_text, addition);
  buffer_add(&parsed->stand_in, stand_in);
}
