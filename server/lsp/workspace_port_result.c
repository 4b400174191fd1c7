// What a finished workspace port tells the client.
#include "protocol/uri.h"
#include "server/diff.h"
#include "server/lsp/edits.h"
#include "server/lsp/workspace_port.h"

static const char *uri_of(Server *server, WorkspacePort *port, const char *path) {
  const Document *document = sync_find_path(server, path);
  return document ? document->uri : uri_from_path(&port->arena, path);
}

static Str addition_to(const HelperModule *module) {
  return str_slice(buffer_str(&module->text), module->original_length, module->text.length);
}

void workspace_port_put_edit(Buffer *out, Server *server, WorkspacePort *port) {
  edits_open(out, &server->client);
  for (size_t i = 0; i < port->project->helper_modules.count; i++) {
    const HelperModule *module = port->project->helper_modules.items[i];
    edits_put_helpers(out, server, module->path, !module->original_length, addition_to(module));
  }
  Lines lines = lines_of_client(&server->client);
  for (size_t i = 0; i < port->files.count; i++) {
    const WorkspaceFilePort *file = &port->files.items[i];
    if (!file_port_changes(file))
      continue;
    const Document *document = sync_find_path(server, file->path);
    lines_index(&lines, file->ported->original);
    edits_put_port(out, &server->client, uri_of(server, port, file->path),
                   document ? &document->views.items[0]->version : NULL, &lines,
                   &file->ported->port);
  }
  lines_free(&lines);
  edits_close(out, &server->client);
}

static void put_diff(Buffer *diff, const Server *server, const char *path, bool is_new,
                     Str original, const Port *port) {
  const char *name = server->folders.count ? path_inside(path, server->folders.items[0]) : NULL;
  diff_put_header(diff, name ? name : path + (path[0] == '/'), is_new);
  diff_put_hunks(diff, original, port);
}

// `text` is NULL to leave it out.
static void put_file(Buffer *out, const char *uri, bool is_new, const Str *text) {
  wire_put_separator(out);
  buffer_puts(out, "{\"uri\":");
  wire_put_string(out, uri);
  buffer_printf(out, ",\"isNew\":%s", is_new ? "true" : "false");
  if (text) {
    buffer_puts(out, ",\"text\":");
    wire_put_str(out, *text);
  }
  buffer_puts(out, "}");
}

static void put_skipped(Buffer *out, Server *server, WorkspacePort *port) {
  for (size_t i = 0; i < port->files.count; i++) {
    const WorkspaceFilePort *file = &port->files.items[i];
    if (!file->reason)
      continue;
    wire_put_separator(out);
    buffer_puts(out, "{\"uri\":");
    wire_put_string(out, uri_of(server, port, file->path));
    buffer_puts(out, ",\"reason\":");
    wire_put_string(out, file->reason);
    buffer_puts(out, "}");
  }
}

void workspace_port_put_result(Buffer *out, Server *server, WorkspacePort *port, bool as_preview) {
  Buffer diff = {0};
  size_t fixed = 0;
  buffer_puts(out, "{\"files\":[");
  for (size_t i = 0; i < port->files.count; i++) {
    const WorkspaceFilePort *file = &port->files.items[i];
    if (!file_port_changes(file))
      continue;
    fixed += file->ported->port.fixed_count;
    put_file(out, uri_of(server, port, file->path), false,
             as_preview ? &file->ported->ported : NULL);
    if (as_preview)
      put_diff(&diff, server, file->path, false, file->ported->original, &file->ported->port);
  }
  for (size_t i = 0; i < port->project->helper_modules.count; i++) {
    const HelperModule *module = port->project->helper_modules.items[i];
    Str text = buffer_str(&module->text);
    size_t end = module->original_length;
    bool is_new = file_kind(module->path) == FILE_MISSING;
    put_file(out, uri_of(server, port, module->path), is_new, as_preview ? &text : NULL);
    if (as_preview)
      put_diff(&diff, server, module->path, is_new, str_slice(text, 0, end),
               &(Port){&(Edit){end, end, addition_to(module)}, 1});
  }
  buffer_printf(out, "],\"fixed\":%zu,\"skipped\":[", fixed);
  put_skipped(out, server, port);
  buffer_puts(out, "]");
  if (as_preview) {
    buffer_printf(out, ",\"id\":%" JSON_INTEGER_FORMAT ",\"diff\":", port->id);
    wire_put_str(out, buffer_str(&diff));
  }
  buffer_puts(out, "}");
  buffer_free(&diff);
}

const char *workspace_port_summary(Server *server, WorkspacePort *port) {
  Language language = server_language(server);
  size_t changed = 0;
  size_t skipped = 0;
  const WorkspaceFilePort *first_skipped = NULL;
  for (size_t i = port->files.count; i--;) {
    const WorkspaceFilePort *file = &port->files.items[i];
    changed += file_port_changes(file);
    skipped += file->reason != NULL;
    first_skipped = file->reason ? file : first_skipped;
  }
  Buffer text = {0};
  if (changed)
    buffer_printf(&text,
                  SAY(language, "Files ported: %zu. Save all files to keep the port.",
                      "已迁移 %zu 个文件，请保存全部文件。"),
                  changed);
  else
    buffer_puts(&text, SAY(language, "Nothing here can be ported automatically.",
                           "没有可自动迁移的内容。"));
  if (first_skipped)
    buffer_printf(&text,
                  SAY(language, " Files left as they are: %zu. The first is %s: %s",
                      "另有 %zu 个文件未作改动，其中 %s：%s"),
                  skipped, path_name(first_skipped->path), first_skipped->reason);
  return buffer_finish(&text, &port->arena);
}
