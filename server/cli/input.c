#include "server/cli/input.h"

// Finds the code in `file.text`. Returns NULL, or why that cannot be done.
static const char *find_code(Arena *arena, Input *input, Language language) {
  input->code = input->file.text;
  if (!path_is_notebook(input->path))
    return NULL;
  input->notebook = ARENA_NEW(arena, NotebookFile);
  const char *cause = notebook_file_parse(arena, input->file.text, language, input->notebook);
  input->code = input->notebook->text;
  return cause;
}

static Str finish(Buffer *text, Arena *arena) {
  size_t length = text->length;
  return (Str){buffer_finish(text, arena), length};
}

static const char *read_json(Arena *arena, const char *path, Language language, PythonFile *file) {
  Buffer bytes = {0};
  int error = file_read(path, &bytes);
  file->text = file->bytes = finish(&bytes, arena);
  return error ? file_error_text(error, language) : NULL;
}

bool input_read(Command *command, Arena *arena, const char *path, const char *original,
                Input *input) {
  *input = (Input){path, command_settings(command, original)};
  const char *cause = (path_is_notebook(path) ? read_json : python_file_read)(
      arena, path, command->language, &input->file);
  cause = cause ? cause : find_code(arena, input, command->language);
  if (cause)
    command_fail(command, path, cause);
  else if (input->notebook && input->notebook->warning)
    command_warn(path, input->notebook->warning);
  return !cause;
}

bool input_apply(Arena *arena, const Input *input, const Port *port, Port *of_file, Input *after) {
  *of_file = *port;
  if (input->notebook && !notebook_file_port(arena, input->notebook, port, of_file))
    return false;
  Buffer text = {0};
  port_apply(of_file, input->file.text, &text);
  *after = *input;
  after->file.text = finish(&text, arena);
  return !find_code(arena, after, LANGUAGE_EN);
}
