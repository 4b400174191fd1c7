// Python text, and the parse tree that follows its edits.
#ifndef ANALYSIS_SOURCE_H
#define ANALYSIS_SOURCE_H

#include "base/text.h"

typedef struct Source Source;

// Makes parsing quicker. It takes over tree-sitter's allocator, so call it once, before any parse.
void source_initialize(void);

// Copies `text`: UTF-8 of under 4 GiB, with or without a BOM.
Source *source_new(Str text);
void source_free(Source *source);

// Borrowed until the next edit.
Str source_text(const Source *source);

// Parses the text ahead of an analysis.
void source_parse_ahead(Source *source);
// Takes over the top-level statements that `other` has parsed, so that several threads can share
// the first parse of a long text.
void source_take_parse(Source *source, Source *other);

// Frees what only another analysis of this source would need.
void source_drop_parse(Source *source);

// Replaces bytes [start, end). The next analysis reparses only what changed. Free every Analysis
// of this source first, since it borrows the text.
void source_edit(Source *source, size_t start, size_t end, Str text);

#endif
