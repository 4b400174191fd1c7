// An .ipynb file. Its JSON is edited in place, so that every byte outside an edit stays.
#ifndef SERVER_NOTEBOOK_FILE_H
#define SERVER_NOTEBOOK_FILE_H

#include "server/notebook.h"

// Where a cell's source stands in the file.
typedef struct {
  size_t number; // from 1, among all cells
  Str source;    // a JSON string, or a list of them
} CellOrigin;

typedef struct {
  Str bytes;
  Vec(Cell) cells; // those of Python code
  Vec(CellOrigin) origins;
  Str text;            // the cells, joined
  const char *warning; // about what was passed over and may have been meant as Python, or NULL
} NotebookFile;

// Borrows `bytes`, which must be followed by a NUL. Returns NULL, or why they are no notebook.
const char *notebook_file_parse(Arena *arena, Str bytes, Language language, NotebookFile *file);

// The index of the cell that holds an offset of the joined text.
size_t notebook_file_cell_at(const NotebookFile *file, size_t offset);
// Where a byte of a cell's text, or its end, is in the file.
size_t notebook_file_offset(const NotebookFile *file, size_t cell, size_t offset);

// Turns a port of the joined text into one of the file. False where notebook_split_port() refuses.
bool notebook_file_port(Arena *arena, const NotebookFile *file, const Port *port, Port *of_file);

#endif
