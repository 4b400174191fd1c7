#include "protocol/shapes.h"

#include <ctype.h>

// No capability says how Markdown is drawn or how lines are split, so these go by the name.
static bool is_named(json_t *params, const char *const *fragments) {
  char name[64] = {0};
  Str given = wire_str(wire_get(params, "clientInfo.name"));
  for (size_t i = 0; i < given.length && i + 1 < sizeof name; i++)
    name[i] = (char)tolower((unsigned char)given.data[i]);
  while (*fragments && !strstr(name, *fragments))
    fragments++;
  return *fragments != NULL;
}

// Whether `item` comes before `other` in a list of preferences.
static bool prefers(const json_t *list, const char *item, const char *other) {
  for (size_t i = 0; i < json_array_size(list); i++) {
    Str entry = wire_str(json_array_get(list, i));
    if (str_is(entry, item) || str_is(entry, other))
      return str_is(entry, item);
  }
  return false;
}

Client shape_read_client(json_t *params) {
  static const char *const terminal_editors[] = {"vim", "helix", "kak", "emacs", "eglot", NULL};
  static const char *const newline_editors[] = {"vim", "helix", NULL};
  json_t *document = wire_get(params, "capabilities.textDocument");
  json_t *workspace = wire_get(params, "capabilities.workspace");
  json_t *encodings = wire_get(params, "capabilities.general.positionEncodings");
  bool document_changes = json_is_true(wire_get(workspace, "workspaceEdit.documentChanges"));
  return (Client){
      .columns = prefers(encodings, "utf-8", "utf-16") ? COLUMNS_UTF8 : COLUMNS_UTF16,
      .return_is_text = is_named(params, newline_editors),
      .ends_appended_line = str_is(wire_str(wire_get(params, "clientInfo.name")), "Neovim"),
      .reads_markdown = prefers(wire_get(document, "hover.contentFormat"), "markdown", "plaintext"),
      .draws_tables = !is_named(params, terminal_editors),
      .pulls_diagnostics = json_is_object(wire_get(document, "diagnostic")),
      // Neovim 0.12 stops refreshing its open buffers for a server that offers this pull.
      .pulls_workspace =
          json_is_object(wire_get(document, "diagnostic")) && !is_named(params, newline_editors),
      .links_codes =
          json_is_true(wire_get(document, "publishDiagnostics.codeDescriptionSupport")) ||
          json_is_true(wire_get(document, "diagnostic.codeDescriptionSupport")),
      .refreshes_hints = json_is_true(wire_get(workspace, "inlayHint.refreshSupport")),
      .refreshes_lenses = json_is_true(wire_get(workspace, "codeLens.refreshSupport")),
      .watches_files =
          json_is_true(wire_get(workspace, "didChangeWatchedFiles.dynamicRegistration")),
      .shows_progress = json_is_true(wire_get(params, "capabilities.window.workDoneProgress")),
      .shows_disabled_actions = json_is_true(wire_get(document, "codeAction.disabledSupport")),
      .reports_ports = json_is_object(wire_get(params, "capabilities.experimental.torchport")),
      .follows_findings =
          json_is_true(wire_get(params, "capabilities.experimental.torchport.findingsChanged")),
      // Helix leaves out the plural.
      .refreshes_diagnostics = json_is_true(wire_get(workspace, "diagnostics.refreshSupport")) ||
                               json_is_true(wire_get(workspace, "diagnostic.refreshSupport")),
      .serves_configuration = json_is_true(wire_get(workspace, "configuration")),
      .resolves_edits =
          json_is_true(wire_get(document, "codeAction.dataSupport")) &&
          wire_list_has(wire_get(document, "codeAction.resolveSupport.properties"), "edit"),
      .applies_edits = json_is_true(wire_get(workspace, "applyEdit")),
      .takes_document_changes = document_changes,
      .creates_files =
          document_changes &&
          wire_list_has(wire_get(workspace, "workspaceEdit.resourceOperations"), "create"),
  };
}

static bool read_count(const json_t *value, size_t *count) {
  *count = (size_t)json_integer_value(value);
  return json_is_integer(value) && json_integer_value(value) >= 0;
}

bool shape_read_position(const Lines *lines, json_t *position, size_t *offset) {
  Position read;
  if (!read_count(json_object_get(position, "line"), &read.line) ||
      !read_count(json_object_get(position, "character"), &read.column))
    return false;
  *offset = lines_offset(lines, read);
  return true;
}

bool shape_read_range(const Lines *lines, json_t *range, size_t *start, size_t *end) {
  return shape_read_position(lines, json_object_get(range, "start"), start) &&
         shape_read_position(lines, json_object_get(range, "end"), end) && *start <= *end;
}

static void put_positions(Buffer *out, Position start, Position end) {
  buffer_puts(out, "{\"start\":{\"line\":");
  wire_put_size(out, start.line);
  buffer_puts(out, ",\"character\":");
  wire_put_size(out, start.column);
  buffer_puts(out, "},\"end\":{\"line\":");
  wire_put_size(out, end.line);
  buffer_puts(out, ",\"character\":");
  wire_put_size(out, end.column);
  buffer_puts(out, "}}");
}

void shape_put_range(Buffer *out, const Lines *lines, size_t start, size_t end) {
  put_positions(out, lines_position(lines, start), lines_position(lines, end));
}

void shape_put_edit(Buffer *out, Position start, Position end, Str text) {
  wire_put_separator(out);
  buffer_puts(out, "{\"range\":");
  put_positions(out, start, end);
  buffer_puts(out, ",\"newText\":");
  wire_put_str(out, text);
  buffer_puts(out, "}");
}

bool shape_kind_is_wanted(const json_t *only, const char *kind) {
  for (size_t i = 0; i < json_array_size(only); i++) {
    Str wanted = wire_str(json_array_get(only, i));
    if (wanted.length <= strlen(kind) && str_equal(wanted, (Str){kind, wanted.length}) &&
        (!wanted.length || !kind[wanted.length] || kind[wanted.length] == '.'))
      return true;
  }
  return json_array_size(only) == 0;
}
