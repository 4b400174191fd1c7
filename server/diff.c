#include "server/diff.h"

enum { CONTEXT_LINES = 3 };

// Whole lines of the text, and what replaces them.
typedef struct {
  size_t start, end;
  Str text;
} Change;

typedef Vec(Change) Changes;

// To a patch, only "\n" ends a line.
static size_t line_start(Str text, size_t offset) {
  while (offset && text.data[offset - 1] != '\n')
    offset--;
  return offset;
}

static size_t next_line(Str text, size_t offset) {
  while (offset < text.length && text.data[offset++] != '\n') {
  }
  return offset;
}

static size_t count_lines(Str text) {
  size_t count = 0;
  for (size_t at = 0; at < text.length; at = next_line(text, at))
    count++;
  return count;
}

static Str first_line(Str text) {
  return str_slice(text, 0, next_line(text, 0));
}

static Str last_line(Str text) {
  return str_slice(text, line_start(text, text.length ? text.length - 1 : 0), text.length);
}

static void trim_unchanged_lines(Str text, Change *change) {
  Str old = str_slice(text, change->start, change->end);
  while (old.length && str_equal(first_line(old), first_line(change->text))) {
    size_t length = first_line(old).length;
    change->start += length;
    old = str_slice(old, length, old.length);
    change->text = str_slice(change->text, length, change->text.length);
  }
  while (old.length && str_equal(last_line(old), last_line(change->text))) {
    size_t length = last_line(old).length;
    change->end -= length;
    old.length -= length;
    change->text.length -= length;
  }
}

static Changes collect_changes(Arena *arena, Str text, const Port *port) {
  Changes changes = {0};
  for (size_t i = 0; i < port->edit_count;) {
    Change change = {.start = line_start(text, port->edits[i].start)};
    Buffer replacement = {0};
    size_t copied = change.start;
    do {
      const Edit *edit = &port->edits[i++];
      buffer_add(&replacement, str_slice(text, copied, edit->start));
      buffer_add(&replacement, edit->text);
      copied = edit->end;
      change.end = copied < change.end ? change.end : next_line(text, copied);
    } while (i < port->edit_count && (port->edits[i].start < change.end ||
                                      line_start(text, port->edits[i].start) < change.end));
    buffer_add(&replacement, str_slice(text, copied, change.end));
    change.text.length = replacement.length;
    change.text.data = buffer_finish(&replacement, arena);
    trim_unchanged_lines(text, &change);
    if (change.start < change.end || change.text.length)
      VEC_PUSH(arena, changes, change);
  }
  return changes;
}

static size_t put_lines(Buffer *out, const char *mark, Str text) {
  for (size_t at = 0; at < text.length; at = next_line(text, at)) {
    buffer_puts(out, mark);
    buffer_add(out, str_slice(text, at, next_line(text, at)));
  }
  if (text.length && !str_ends_with(text, "\n"))
    buffer_puts(out, "\n\\ No newline at end of file\n");
  return count_lines(text);
}

static size_t context_start(Str text, size_t offset) {
  for (int i = 0; i < CONTEXT_LINES && offset; i++)
    offset = line_start(text, offset - 1);
  return offset;
}

static size_t context_end(Str text, size_t offset) {
  for (int i = 0; i < CONTEXT_LINES; i++)
    offset = next_line(text, offset);
  return offset;
}

void diff_put_hunks(Buffer *out, Str text, const Port *port) {
  Arena arena = {0};
  Changes changes = collect_changes(&arena, text, port);
  size_t at = 0;
  size_t old_line = 0;
  size_t new_line = 0;
  for (size_t i = 0; i < changes.count;) {
    size_t start = context_start(text, changes.items[i].start);
    size_t skipped = count_lines(str_slice(text, at, start));
    old_line += skipped;
    new_line += skipped;
    at = start;
    Buffer body = {0};
    size_t kept = 0;
    size_t removed = 0;
    size_t added = 0;
    do {
      // Changes that touch are shown as one block.
      const Change *first = &changes.items[i++];
      while (i < changes.count && changes.items[i].start == changes.items[i - 1].end)
        i++;
      const Change *last = &changes.items[i - 1];
      kept += put_lines(&body, " ", str_slice(text, at, first->start));
      removed += put_lines(&body, "-", str_slice(text, first->start, last->end));
      for (const Change *change = first; change <= last; change++)
        added += put_lines(&body, "+", change->text);
      at = last->end;
    } while (i < changes.count &&
             context_start(text, changes.items[i].start) <= context_end(text, at));
    kept += put_lines(&body, " ", str_slice(text, at, context_end(text, at)));
    at = context_end(text, at);
    // An empty range is numbered by the line before it.
    buffer_printf(out, "@@ -%zu,%zu +%zu,%zu @@\n", old_line + (kept + removed > 0), kept + removed,
                  new_line + (kept + added > 0), kept + added);
    buffer_add(out, buffer_str(&body));
    buffer_free(&body);
    old_line += kept + removed;
    new_line += kept + added;
  }
  arena_free(&arena);
}

static bool needs_escape(char byte) {
  return (unsigned char)byte < ' ' || byte == '"' || byte == '\\';
}

static void put_name(Buffer *out, const char *prefix, const char *path) {
  bool quoted = false;
  for (const char *at = path; *at; at++)
    quoted |= needs_escape(*at);
  buffer_printf(out, "%s%s", quoted ? "\"" : "", prefix);
  for (const char *at = path; *at; at++)
    buffer_printf(out, needs_escape(*at) ? "\\%03o" : "%c", *at);
  // A tab tells patch where a name with spaces ends.
  buffer_puts(out, quoted ? "\"\n" : strchr(path, ' ') ? "\t\n" : "\n");
}

void diff_put_header(Buffer *out, const char *path, bool is_new) {
  buffer_puts(out, "--- ");
  put_name(out, is_new ? "" : "a/", is_new ? "/dev/null" : path);
  buffer_puts(out, "+++ ");
  put_name(out, "b/", path);
}
