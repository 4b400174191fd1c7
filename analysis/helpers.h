// Copies helpers, with those that they use, into a user's file or the generated module.
#ifndef ANALYSIS_HELPERS_H
#define ANALYSIS_HELPERS_H

#include "analysis/analysis.h"
#include "analysis/names.h"

// Adds what the needed helpers need in turn. Call it before names_choose().
void helpers_gather(ParsedHelpers *parsed, Names *names);
// Appends each helper that the file lacks, after two blank lines, with "\n" line endings.
void helpers_write(const Names *names, Buffer *out);

// What the generated module, now `text`, needs appended to hold these helpers.
// Sets `exported[i]` to the name that the module has for `helpers[i]`.
Str helpers_extend_module(ParsedHelpers *parsed, const Context *context, Str text,
                          const Str *helpers, Str *exported, size_t count);

// Copies generated text to the arena with the given line ending.
Str helpers_with_newlines(Arena *arena, Buffer *text, const char *newline);

#endif
