#include "server/cli/place.h"

#include "protocol/utf8.h"

static size_t within(size_t offset, size_t start, size_t length) {
  return offset < start ? 0 : offset - start < length ? offset - start : length;
}

static void follow(Lines *lines, Str text) {
  lines->unit = COLUMNS_CHARACTERS;
  if (lines->text.data != text.data)
    lines_index(lines, text);
}

static Str without_bom(Str text) {
  return str_slice(text, utf8_bom_length(text), text.length);
}

void place_move(Place *place, size_t start, size_t end) {
  const NotebookFile *notebook = place->input->notebook;
  Cell part = {without_bom(place->input->code), utf8_bom_length(place->input->code)};
  if (notebook) {
    place->cell_index = notebook_file_cell_at(notebook, start);
    place->cell = notebook->origins.items[place->cell_index].number;
    part = notebook->cells.items[place->cell_index];
  }
  follow(&place->lines, part.text);
  place->start = within(start, part.start, part.text.length);
  place->end = within(end, part.start, part.text.length);
}

static Stretch stretch_of(const Lines *lines, size_t start, size_t end) {
  Position first = lines_position(lines, start);
  Position last = lines_position(lines, end);
  return (Stretch){{first.line + 1, first.column + 1}, {last.line + 1, last.column + 1}};
}

Stretch place_in_code(const Place *place) {
  return stretch_of(&place->lines, place->start, place->end);
}

Stretch place_in_file(Place *place) {
  const NotebookFile *notebook = place->input->notebook;
  if (!notebook)
    return place_in_code(place);
  size_t bom = utf8_bom_length(notebook->bytes);
  follow(&place->json, without_bom(notebook->bytes));
  return stretch_of(&place->json,
                    notebook_file_offset(notebook, place->cell_index, place->start) - bom,
                    notebook_file_offset(notebook, place->cell_index, place->end) - bom);
}

void place_free(Place *place) {
  lines_free(&place->lines);
  lines_free(&place->json);
}
