#include "server/lsp/edits.h"

#include "analysis/python_check.h"
#include "protocol/uri.h"
#include "protocol/utf8.h"

#include <stdint.h>

Placement edits_placement(Server *server) {
  return (Placement){.unsaved_text = sync_text_at, .context = server};
}

const char *edits_obstacle_in_lines(const Lines *lines, Language language) {
  if (!lines->has_lone_return)
    return NULL;
  return SAY(language,
             "This file has a carriage return with no line feed after it, so editors disagree "
             "on its lines. Convert its line endings to LF or CRLF.",
             "此文件含有单独的回车符，各编辑器对其分行不一致。请先将换行符转为 LF 或 CRLF。");
}

const char *edits_obstacle(const Document *document) {
  Language language = document->settings->analysis.language;
  if (document->out_of_step)
    return SAY(language, "torchport missed a change to this file. Close it and open it again.",
               "torchport 漏掉了此文件的一次修改，请关闭后重新打开。");
  if (document->is_excluded)
    return SAY(language, "The setting exclude leaves this file out.",
               "设置 exclude 排除了此文件。");
  const char *obstacle = NULL;
  for (size_t i = 0; i < document->views.count && !obstacle; i++)
    obstacle = edits_obstacle_in_lines(&document->views.items[i]->lines, language);
  return obstacle;
}

// No edit may write a stand-in over the bytes that the user really has.
const char *edits_obstacle_in_port(const Document *document, const Port *port) {
  for (size_t i = 0; document->mended && i < port->edit_count; i++) {
    Str text = port->edits[i].text;
    for (size_t at = 0; at < text.length; at++)
      if (text.data[at] == WIRE_SUBSTITUTE ||
          str_starts_with(str_slice(text, at, text.length), UTF8_REPLACEMENT))
        return SAY(document->settings->analysis.language,
                   "The code to rewrite holds bytes that are not valid Unicode.",
                   "待转写的代码含有无效的 Unicode 字节。");
  }
  return NULL;
}

void edits_open(Buffer *out, const Client *client) {
  buffer_puts(out, client->takes_document_changes ? "{\"documentChanges\":[" : "{\"changes\":{");
}

void edits_close(Buffer *out, const Client *client) {
  buffer_puts(out, client->takes_document_changes ? "]}" : "}}");
}

// `version` is NULL for an edit that suits any.
static void open_document_edit(Buffer *out, const char *uri, const json_int_t *version) {
  wire_put_separator(out);
  buffer_puts(out, "{\"textDocument\":{\"uri\":");
  wire_put_string(out, uri);
  if (version)
    buffer_printf(out, ",\"version\":%" JSON_INTEGER_FORMAT "},\"edits\":[", *version);
  else
    buffer_puts(out, ",\"version\":null},\"edits\":[");
}

void edits_put_port(Buffer *out, const Client *client, const char *uri, const json_int_t *version,
                    const Lines *lines, const Port *port) {
  if (!port->edit_count)
    return;
  if (client->takes_document_changes) {
    open_document_edit(out, uri, version);
  } else {
    buffer_puts(out, str_ends_with(buffer_str(out), "{") ? "" : ",");
    wire_put_string(out, uri);
    buffer_puts(out, ":[");
  }
  for (const Edit *edit = port->edits; edit < port->edits + port->edit_count; edit++)
    shape_put_edit(out, lines_position(lines, edit->start), lines_position(lines, edit->end),
                   edit->text);
  buffer_puts(out, client->takes_document_changes ? "]}" : "]");
}

// The editor may hold more of the module than we know of: in a buffer that it has not told us
// about, or one that changes before this edit is applied. So nothing is overwritten, and the
// addition goes to a line past any end, which clients take as the end.
void edits_put_helpers(Buffer *out, Server *server, const char *path, bool is_new, Str addition) {
  Arena arena = {0};
  const Document *open = sync_find_path(server, path);
  const char *uri = open ? open->uri : uri_from_path(&arena, path);
  if (!open && is_new) {
    wire_put_separator(out);
    buffer_puts(out, "{\"kind\":\"create\",\"options\":{\"ignoreIfExists\":true},\"uri\":");
    wire_put_string(out, uri);
    buffer_puts(out, "}");
  }
  // In an empty buffer, Neovim would put the far end after a blank first line.
  Position end = {is_new ? 0 : INT32_MAX / 2, 0};
  if (end.line && server->client.ends_appended_line)
    addition.length -= str_ends_with(addition, "\r\n") ? 2 : str_ends_with(addition, "\n");
  // With a version, Neovim would skip this edit alone while it still owes us the last change.
  open_document_edit(out, uri, NULL);
  shape_put_edit(out, end, end, addition);
  buffer_puts(out, "]}");
  arena_free(&arena);
}

static PlacedPort make_port(Server *server, Placement *placement, Arena *arena, Document *document,
                            const Intent *intent) {
  Analysis *analysis = project_analysis_in(server, document, intent->style);
  const Finding *finding =
      scope_has_finding(intent->scope)
          ? analysis_finding_at(analysis, intent->start, intent->end, intent->api)
          : NULL;
  if (finding && (intent->scope == SCOPE_SILENCE || intent->scope == SCOPE_SILENCE_API))
    return (PlacedPort){analysis_silence(analysis, finding, intent->scope == SCOPE_SILENCE_API)};
  PortRequest request = {0};
  if (intent->scope == SCOPE_RANGE)
    request = (PortRequest){.start = intent->start, .end = intent->end};
  else if (finding)
    request = intent->scope == SCOPE_API ? (PortRequest){.api = finding->api}
                                         : (PortRequest){.only = finding};
  // A request that names no part is one for the whole file.
  if (intent->scope != SCOPE_FILE && !request.end && !request.api && !request.only)
    return (PlacedPort){0};
  bool may_share = server->client.creates_files && !document->is_notebook;
  return placement_port(placement, arena, analysis, may_share ? document->path : NULL, request);
}

static void put_workspace_edit(Buffer *out, Server *server, const Document *document,
                               const PlacedPort *placed, const Port *port_of_view) {
  edits_open(out, &server->client);
  if (placed->helper_path)
    edits_put_helpers(out, server, placed->helper_path, !placed->helper_text.length,
                      placed->port.helper_module_addition);
  for (size_t i = 0; i < document->views.count; i++) {
    const View *view = document->views.items[i];
    edits_put_port(out, &server->client, view->uri.data, &view->version, &view->lines,
                   &port_of_view[i]);
  }
  edits_close(out, &server->client);
}

// As when its calls would nest past Python's limit. A client that takes edits with the list of
// actions would pay a parse for each, so there only the file's port is checked.
static bool breaks_syntax(Server *server, Document *document, const Intent *intent,
                          const Port *port) {
  if ((intent->scope != SCOPE_FILE && !server->client.resolves_edits) ||
      analysis_syntax_error(project_analysis_in(server, document, intent->style)))
    return false;
  Buffer ported = {0};
  port_apply(port, source_text(document->source), &ported);
  bool parses = text_is_python(ported.data);
  buffer_free(&ported);
  return !parses;
}

const char *edits_put(Buffer *out, Server *server, Placement *placement, Document *document,
                      const Intent *intent) {
  Language language = document->settings->analysis.language;
  const char *refusal = edits_obstacle(document);
  if (refusal)
    return refusal;
  Arena arena = {0};
  PlacedPort placed = make_port(server, placement, &arena, document, intent);
  const Port *port_of_view = document->is_notebook
                                 ? notebook_split_port(&arena, document_cells(document, &arena),
                                                       document->views.count, &placed.port)
                                 : &placed.port;
  if (!placed.port.edit_count)
    refusal = SAY(language, "Nothing here can be ported automatically.", "没有可自动迁移的内容。");
  else if (!port_of_view)
    refusal =
        SAY(language,
            "The rewrite does not fit a magic command's line or an indented cell. Put that code in "
            "a plain cell.",
            "转写结果无法写入魔法命令所在的行或整体缩进的单元格，请将该代码移到普通单元格中。");
  else if (breaks_syntax(server, document, intent, &placed.port))
    refusal = SAY(language, "Its port would not parse.", "迁移结果存在语法错误。");
  else if (!(refusal = edits_obstacle_in_port(document, &placed.port)))
    put_workspace_edit(out, server, document, &placed, port_of_view);
  arena_free(&arena);
  return refusal;
}
