#include "server/notebook_file.h"

#include "protocol/utf8.h"
#include "protocol/wire.h"
#include "server/json_spans.h"

#include <ctype.h>

// The string after `previous` in a source, which is one string or a list of them.
static Str next_string(Str source, Str previous) {
  return str_starts_with(source, "[") ? json_span_next(source, previous)
         : previous.data              ? (Str){0}
                                      : source;
}

static bool decode(Str source, Buffer *out) {
  bool is_text = source.data != NULL;
  for (Str part = {0}; is_text && (part = next_string(source, part)).data;) {
    json_t *string = json_loadb(part.data, part.length, JSON_DECODE_ANY, NULL);
    is_text = json_is_string(string);
    buffer_add(out, wire_str(string));
    json_decref(string);
  }
  return is_text;
}

// The name as JSON spells it, or empty text when it is Python or is not given.
static Str other_language(Str metadata, const char *section, const char *key) {
  Str name = json_span_member(json_span_member(metadata, section), key);
  if (name.length <= strlen("\"\"") || name.data[0] != '"')
    return (Str){0};
  Arena arena = {0};
  char *lower = str_copy(&arena, name);
  for (char *at = lower; *at; at++)
    *at = (char)tolower((unsigned char)*at);
  bool is_python = strstr(lower, "python") || strstr(lower, "pyspark");
  arena_free(&arena);
  return is_python ? (Str){0} : name;
}

static const char *read_cells(Arena *arena, Str cells, Language language, NotebookFile *file) {
  size_t number = 0;
  for (Str cell = {0}; (cell = json_span_next(cells, cell)).data;) {
    number++;
    Str type = json_span_member(cell, "cell_type");
    if (!str_in_words(type, "\"code\" \"markdown\" \"raw\"") && !file->warning)
      file->warning = str_format(
          arena,
          SAY(language, "cell %zu is passed over, since its cell_type is not code, markdown or raw",
              "第 %zu 个单元格的 cell_type 不是 code、markdown 或 raw，已跳过"),
          number);
    if (!str_is(type, "\"code\"") ||
        other_language(json_span_member(cell, "metadata"), "vscode", "languageId").length)
      continue;
    Str source = json_span_member(cell, "source");
    Buffer text = {0};
    bool is_text = decode(source, &text);
    VEC_PUSH(arena, file->cells, (Cell){str_from(buffer_finish(&text, arena))});
    VEC_PUSH(arena, file->origins, (CellOrigin){number, source});
    if (!is_text)
      return str_format(arena,
                        SAY(language, "the source of cell %zu is missing, or is not UTF-8 text",
                            "第 %zu 个单元格的 source 缺失，或不是 UTF-8 文本"),
                        number);
  }
  return NULL;
}

const char *notebook_file_parse(Arena *arena, Str bytes, Language language, NotebookFile *file) {
  *file = (NotebookFile){bytes, .text = str_from("")};
  Str json = str_slice(bytes, utf8_bom_length(bytes), bytes.length);
  // Editors take an empty file for a new notebook.
  if (!str_trim(json).length)
    return NULL;
  Str root;
  if (!json_span_check(json, &root)) {
    size_t line = 1;
    for (const char *at = bytes.data; at < root.data; at++)
      line += *at == '\n';
    return str_format(arena,
                      SAY(language, "line %zu is not valid JSON in UTF-8",
                          "第 %zu 行不是有效的 JSON（须为 UTF-8 编码）"),
                      line);
  }
  Str cells = json_span_member(root, "cells");
  if (!str_starts_with(cells, "["))
    return SAY(language, "it has no list of cells, so it is not a notebook of format 4",
               "没有 cells 列表，不是第 4 版格式的 notebook");
  Str metadata = json_span_member(root, "metadata");
  Str other = other_language(metadata, "language_info", "name");
  other = other.length ? other : other_language(metadata, "kernelspec", "language");
  if (other.length) {
    file->warning = str_format(
        arena, SAY(language, "passed over, since its language is %.*s", "其语言为 %.*s，已跳过"),
        STR_ARG(other));
    return NULL;
  }
  const char *cause = read_cells(arena, cells, language, file);
  file->text = notebook_join(arena, file->cells.items, file->cells.count);
  return cause;
}

size_t notebook_file_cell_at(const NotebookFile *file, size_t offset) {
  size_t index = 0;
  while (index + 1 < file->cells.count && file->cells.items[index + 1].start <= offset)
    index++;
  return index;
}

// What lies in the file between two characters of a cell: nothing, or the break between two
// strings.
static Str gap_at(const NotebookFile *file, size_t cell, size_t offset) {
  Str source = file->origins.items[cell].source;
  Str text = file->cells.items[cell].text;
  Str part = next_string(source, (Str){0});
  const char *after_previous = part.data ? part.data + 1 : source.data;
  const char *at = after_previous;
  for (size_t read = 0;; after_previous = at) {
    for (Str next; *at == '"' && (next = next_string(source, part)).data; part = next)
      at = next.data + 1;
    if (read >= offset || read == text.length)
      return (Str){after_previous, (size_t)(at - after_previous)};
    size_t length = utf8_character_length(text, read);
    // A character of four bytes is escaped as a pair of surrogates.
    at += *at != '\\' ? length : at[1] != 'u' ? 2 : strlen("\\uXXXX") * (length == 4 ? 2 : 1);
    read += length;
  }
}

size_t notebook_file_offset(const NotebookFile *file, size_t cell, size_t offset) {
  Str gap = gap_at(file, cell, offset);
  return (size_t)(gap.data + gap.length - file->bytes.data);
}

// What ends one line's string and opens the next, laid out as the list is.
static const char *line_break_of(Arena *arena, Str source) {
  Str first = json_span_next(source, (Str){0});
  Str second = json_span_next(source, first);
  if (!first.data)
    return "";
  const char *start = second.data ? first.data + first.length : source.data + 1;
  return str_format(arena, "\"%s%.*s\"", second.data ? "" : ",",
                    (int)((second.data ? second.data : first.data) - start), start);
}

static Edit edit_of_file(Arena *arena, const NotebookFile *file, size_t cell, const Edit *edit) {
  Str text = file->cells.items[cell].text;
  Str source = file->origins.items[cell].source;
  const char *line_break = line_break_of(arena, source);
  size_t start = (size_t)(source.data - file->bytes.data);
  // Jupyter writes an empty cell so.
  if (*line_break && !edit->text.length && edit->end - edit->start == text.length)
    return (Edit){start, start + source.length, str_from("[]")};
  Str gap = gap_at(file, cell, edit->start);
  // A break before the edit stays as it is, unless the edit deletes the line after it.
  bool keeps_gap = edit->text.length && edit->start < text.length;
  bool ends_line = !keeps_gap && edit->start && text.data[edit->start - 1] == '\n';
  Buffer written = {0};
  for (Str rest = edit->text; rest.length;) {
    const char *newline = memchr(rest.data, '\n', rest.length);
    Str line = str_slice(rest, 0, newline ? (size_t)(newline + 1 - rest.data) : rest.length);
    Buffer quoted = {0};
    wire_put_str(&quoted, line);
    buffer_puts(&written, ends_line ? line_break : "");
    buffer_add(&written, str_slice(buffer_str(&quoted), 1, quoted.length - 1));
    buffer_free(&quoted);
    ends_line = newline != NULL;
    rest = str_slice(rest, line.length, rest.length);
  }
  buffer_puts(&written, ends_line && edit->end < text.length ? line_break : "");
  return (Edit){(size_t)(gap.data + (keeps_gap ? gap.length : 0) - file->bytes.data),
                notebook_file_offset(file, cell, edit->end),
                str_from(buffer_finish(&written, arena))};
}

bool notebook_file_port(Arena *arena, const NotebookFile *file, const Port *port, Port *of_file) {
  const Port *ports = notebook_split_port(arena, file->cells.items, file->cells.count, port);
  Vec(Edit) edits = {0};
  for (size_t i = 0; ports && i < file->cells.count; i++) {
    if (ports[i].edit_count && !next_string(file->origins.items[i].source, (Str){0}).data)
      return false;
    for (size_t k = 0; k < ports[i].edit_count; k++)
      VEC_PUSH(arena, edits, edit_of_file(arena, file, i, &ports[i].edits[k]));
  }
  *of_file = (Port){edits.items, edits.count, port->fixed_count};
  return ports != NULL;
}
