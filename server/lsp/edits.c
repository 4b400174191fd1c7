#include "server/lsp/edits.h"

#include "protocol/uri.h"
#include "protocol/utf8.h"

#include <stdint.h>

static bool open_text(void *server, const char *path, Str *text) {
  Document *document = sync_find_path(server, path);
  if (document)
    *text = source_text(document->source);
  return document != NULL;
}

Placement edits_placement(Server *server) {
  return (Placement){.unsaved_text = open_text, .context = server};
}

const char *edits_obstacle(const Server *server, const Document *document) {
  Language language = server->options.language;
  if (document->out_of_step)
    return SAY(language, "torchport missed a change to this file. Close it and open it again.",
               "torchport 漏掉了此文件的一次修改，请关闭后重新打开。");
  if (document->lines.has_lone_return)
    return SAY(language,
               "This file has a carriage return with no line feed after it, so editors disagree "
               "on its lines. Convert its line endings to LF or CRLF.",
               "此文件含有单独的回车符，各编辑器对其分行不一致。请先将换行符转为 LF 或 CRLF。");
  return NULL;
}

// Whether an edit would write a stand-in over the bytes that the user really has.
static bool writes_stand_in(const Port *port) {
  for (size_t i = 0; i < port->edit_count; i++) {
    Str text = port->edits[i].text;
    for (size_t at = 0; at < text.length; at++)
      if (text.data[at] == WIRE_SUBSTITUTE ||
          str_starts_with(str_slice(text, at, text.length), UTF8_REPLACEMENT))
        return true;
  }
  return false;
}

static void put_text_edits(Buffer *out, const Document *document, const Port *port) {
  buffer_puts(out, "[");
  for (const Edit *edit = port->edits; edit < port->edits + port->edit_count; edit++)
    shape_put_edit(out, lines_position(&document->lines, edit->start),
                   lines_position(&document->lines, edit->end), edit->text);
  buffer_puts(out, "]");
}

// `document` is NULL for an edit that suits any version.
static void open_document_edit(Buffer *out, const char *uri, const Document *document) {
  buffer_puts(out, "{\"textDocument\":{\"uri\":");
  wire_put_string(out, uri);
  if (document)
    buffer_printf(out, ",\"version\":%" JSON_INTEGER_FORMAT "},\"edits\":", document->version);
  else
    buffer_puts(out, ",\"version\":null},\"edits\":");
}

// The editor may hold more of the module than we know of: in a buffer that it has not told us
// about, or one that changes before this edit is applied. So nothing is overwritten, and the
// addition goes to a line past any end, which clients take as the end.
static void put_helper_changes(Buffer *out, Server *server, Arena *arena,
                               const PlacedPort *placed) {
  const Document *open = sync_find_path(server, placed->helper_path);
  const char *uri = open ? open->uri : uri_from_path(arena, placed->helper_path);
  if (!open && !placed->helper_text.length) {
    buffer_puts(out, "{\"kind\":\"create\",\"options\":{\"ignoreIfExists\":true},\"uri\":");
    wire_put_string(out, uri);
    buffer_puts(out, "},");
  }
  // In an empty buffer, Neovim would put the far end after a blank first line.
  Position end = {placed->helper_text.length ? INT32_MAX / 2 : 0, 0};
  Str addition = placed->port.helper_module_addition;
  if (end.line && server->client.ends_appended_line)
    addition.length -= str_ends_with(addition, "\r\n") ? 2 : str_ends_with(addition, "\n");
  // With a version, Neovim would skip this edit alone while it still owes us the last change.
  open_document_edit(out, uri, NULL);
  buffer_puts(out, "[");
  shape_put_edit(out, end, end, addition);
  buffer_puts(out, "]},");
}

static void put_workspace_edit(Buffer *out, Server *server, Arena *arena, const Document *document,
                               const PlacedPort *placed) {
  if (!server->client.takes_document_changes) {
    buffer_puts(out, "{\"changes\":{");
    wire_put_string(out, document->uri);
    buffer_puts(out, ":");
    put_text_edits(out, document, &placed->port);
    buffer_puts(out, "}}");
    return;
  }
  buffer_puts(out, "{\"documentChanges\":[");
  if (placed->helper_path)
    put_helper_changes(out, server, arena, placed);
  open_document_edit(out, document->uri, document);
  put_text_edits(out, document, &placed->port);
  buffer_puts(out, "}]}");
}

const char *edits_put(Buffer *out, Server *server, Placement *placement, Document *document,
                      Analysis *analysis, const Finding *finding) {
  Language language = server->options.language;
  const char *refusal = edits_obstacle(server, document);
  if (refusal)
    return refusal;
  Arena arena = {0};
  const char *path = server->client.creates_files ? document->path : NULL;
  PlacedPort placed =
      placement_port(placement, &arena, analysis, path, (PortRequest){.only = finding});
  if (!placed.port.edit_count)
    refusal = SAY(language, "Nothing here can be ported automatically.", "没有可自动迁移的内容。");
  else if (document->mended && writes_stand_in(&placed.port))
    refusal = SAY(language, "The code to rewrite holds bytes that are not valid Unicode.",
                  "待改写的代码含有无效的 Unicode 字节。");
  else
    put_workspace_edit(out, server, &arena, document, &placed);
  arena_free(&arena);
  return refusal;
}
