#include "server/notebook.h"

#include "analysis/lines.h"
#include "server/notebook_magics.h"

typedef Vec(Edit) EditList;

static const char *line_ending_in(const Cell *cells, size_t count) {
  for (size_t i = 0; i < count; i++)
    if (str_contains(cells[i].text, '\n'))
      return line_ending_of(cells[i].text);
  return "\n";
}

static MaskedCell *mask_cells(Arena *arena, const Cell *cells, size_t count) {
  MaskedCell *masked = ARENA_ARRAY(arena, MaskedCell, count + 1);
  bool is_open = false;
  for (size_t i = 0; i < count; i++) {
    masked[i] = notebook_mask_cell(arena, cells[i].text, is_open);
    is_open |= masked[i].leaves_bracket_open;
  }
  return masked;
}

Str notebook_join(Arena *arena, Cell *cells, size_t count) {
  Arena scratch = {0};
  const MaskedCell *masked = mask_cells(&scratch, cells, count);
  const char *newline = line_ending_in(cells, count);
  Buffer text = {0};
  for (size_t i = 0; i < count; i++) {
    if (masked[i].indent.length)
      buffer_printf(&text, "if _:%s", newline);
    cells[i].start = text.length;
    buffer_add(&text, masked[i].text);
    // The first ends the cell's last line. The second keeps the edits of two cells apart.
    buffer_printf(&text, "%s" CELL_BREAK "%s", newline, newline);
  }
  arena_free(&scratch);
  size_t length = text.length;
  return (Str){buffer_finish(&text, arena), length};
}

// Lines that were to go above a magic's statement go above the magic, or below a cell's. False for
// an edit that the magic would not survive.
static bool steer_round(const Magic *magic, Str cell, Edit *edit) {
  size_t line = line_start(cell, magic->start);
  bool has_payload = magic->end < magic->line_end;
  bool adds_lines = edit->start == edit->end && str_ends_with(edit->text, "\n");
  if (adds_lines &&
      (edit->start == line || (has_payload && edit->start <= magic->end && edit->start > line))) {
    edit->start = edit->end = magic->opens_cell ? line_after(cell, magic->line_end) : line;
    return true;
  }
  if (has_payload && edit->start > line && edit->start <= magic->line_end &&
      str_contains(edit->text, '\n'))
    return false;
  return edit->start >= magic->end || edit->end <= magic->start;
}

// Whether each line that the edit starts has the indentation that IPython takes off the cell.
static bool keeps_indent(Str cell, Str indent, const Edit *edit) {
  Str text = edit->text;
  size_t at = line_start(cell, edit->start) == edit->start ? 0 : line_after(text, 0);
  for (; indent.length && at < text.length; at = line_after(text, at))
    if (line_end(text, at) > at && line_indent(text, at).length < indent.length)
      return false;
  return true;
}

// An edit that was moved may pass or touch its neighbours.
static Port sorted_port(Arena *arena, EditList edits) {
  for (size_t i = 1; i < edits.count; i++) {
    for (Edit *edit = &edits.items[i]; edit > edits.items && edit->start < edit[-1].start; edit--) {
      Edit earlier = *edit;
      *edit = edit[-1];
      edit[-1] = earlier;
    }
  }
  size_t kept = 0;
  for (size_t i = 0; i < edits.count; i++) {
    Edit *last = kept ? &edits.items[kept - 1] : NULL;
    if (last && last->end == edits.items[i].start)
      *last = (Edit){last->start, edits.items[i].end,
                     str_join(arena, last->text, "", edits.items[i].text)};
    else
      edits.items[kept++] = edits.items[i];
  }
  return (Port){edits.items, kept};
}

// `port` is of `ended`, which is the cell with one more line ending. The result is of the cell,
// and leaves it with a final line ending only if it had one.
static Port without_added_ending(Arena *arena, Str cell, Str ended, Port port) {
  if (ended.length == cell.length || !port.edit_count ||
      port.edits[port.edit_count - 1].end < cell.length)
    return port;
  Buffer applied = {0};
  port_apply(&port, ended, &applied);
  Str result = buffer_str(&applied);
  Edit ending = {cell.length, cell.length, str_slice(ended, cell.length, ended.length)};
  port = ports_compose(arena, &(Port){&ending, 1}, &port, result);
  Edit trim = {result.length, result.length};
  while (trim.start && str_contains(str_from("\r\n"), result.data[trim.start - 1]))
    trim.start--;
  port = ports_compose(arena, &port, &(Port){&trim, 1}, str_slice(result, 0, trim.start));
  buffer_free(&applied);
  return port;
}

const Port *notebook_split_port(Arena *arena, const Cell *cells, size_t count, const Port *port) {
  const MaskedCell *masked = mask_cells(arena, cells, count);
  Str newline = str_from(line_ending_in(cells, count));
  Port *ports = ARENA_ARRAY(arena, Port, count + 1);
  size_t next = 0;
  for (size_t i = 0; i < count; i++) {
    Str cell = cells[i].text;
    Str ended = str_ends_with(cell, "\n") ? cell : str_join(arena, cell, "", newline);
    EditList edits = {0};
    for (; next < port->edit_count && port->edits[next].end <= cells[i].start + ended.length;
         next++) {
      Edit edit = port->edits[next];
      if (edit.start < cells[i].start)
        return NULL;
      edit = (Edit){edit.start - cells[i].start, edit.end - cells[i].start, edit.text};
      for (size_t k = 0; k < masked[i].magics.count; k++)
        if (!steer_round(&masked[i].magics.items[k], ended, &edit))
          return NULL;
      if (!keeps_indent(ended, masked[i].indent, &edit))
        return NULL;
      VEC_PUSH(arena, edits, edit);
    }
    ports[i] = without_added_ending(arena, cell, ended, sorted_port(arena, edits));
  }
  return next == port->edit_count ? ports : NULL;
}
