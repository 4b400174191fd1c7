// Findings as diagnostics. This runs for every finding at every keystroke, so it avoids printf.
#include "protocol/uri.h"
#include "server/lsp/head_start.h"
#include "server/lsp/survey.h"

#include <uv.h>

enum { LONGEST_PATH = 4096 };

// Installed, the manual is beside the program's folder. In a build tree it is inside.
void diagnostics_initialize(Server *server) {
  static const char *const places[] = {"../share/doc/torchport", "share/doc/torchport"};
  char program[LONGEST_PATH];
  size_t size = sizeof program;
  if (!server->client.links_codes || uv_exepath(program, &size) != 0)
    return;
  Arena *arena = &server->arena;
  for (size_t i = 0; i < COUNT_OF(places) && !server->manual_uri; i++) {
    const char *folder =
        path_resolve(arena, path_join(arena, path_folder(arena, program), places[i]));
    server->manual_uri = folder ? uri_from_path(arena, folder) : NULL;
  }
}

void diagnostics_put(Buffer *out, const Server *server, const Settings *settings, const View *view,
                     const Finding *finding) {
  Severity severity = settings_severity(settings, finding);
  if (severity == SEVERITY_OFF)
    return;
  wire_put_separator(out);
  buffer_puts(out, "{\"range\":");
  view_put_range(out, view, finding->start, finding->end);
  buffer_puts(out, ",\"severity\":");
  wire_put_size(out, severity);
  buffer_puts(out, ",\"source\":\"torchport\",\"code\":");
  wire_put_string(out, finding->code);
  if (server->manual_uri) {
    buffer_puts(out, ",\"codeDescription\":{\"href\":\"");
    buffer_puts(out, server->manual_uri);
    buffer_puts(out, SAY(settings->analysis.language, "/categories.md#", "/categories.zh.md#"));
    buffer_puts(out, finding->code);
    buffer_puts(out, "\"}");
  }
  if (finding->removes)
    buffer_puts(out, ",\"tags\":[1]");
  buffer_puts(out, ",\"message\":");
  wire_put_string(out, finding->message);
  buffer_puts(out, ",\"data\":{\"api\":");
  wire_put_string(out, finding->api);
  buffer_puts(out, ",\"fix\":\"");
  buffer_puts(out, fix_class_name(finding->fix));
  buffer_puts(out, "\"}}");
}

static void put_findings(Buffer *out, const Server *server, const View *view,
                         const Analysis *analysis) {
  for (size_t i = 0; i < analysis_finding_count(analysis); i++)
    if (view_holds(view, analysis_finding(analysis, i)->start))
      diagnostics_put(out, server, view->document->settings, view, analysis_finding(analysis, i));
}

void diagnostics_put_all(Buffer *out, Server *server, const View *view) {
  if (!view->document->is_excluded)
    put_findings(out, server, view, project_analysis(server, view->document));
}

// Some clients pull for files and not for cells, so cells are pushed to all.
static bool is_pulled(const Server *server, const Document *document) {
  return server->client.pulls_diagnostics && !document->is_notebook;
}

// The first file of a large project is shown on its own at once, and again with what the other
// files add once they have been read.
static void put_soonest(Buffer *out, Server *server, const View *view) {
  Document *document = view->document;
  if (!document->is_parsed && !document->is_excluded)
    head_start_parse(document->source);
  document->is_parsed = true;
  bool can_follow_up = !is_pulled(server, document) || server->client.refreshes_diagnostics;
  if (!can_follow_up || document->is_excluded || document->is_notebook || !document->project_path ||
      !workspace_meet(server->workspace, document->project_path) ||
      document->analyses[document->settings->analysis.style]) {
    diagnostics_put_all(out, server, view);
    return;
  }
  Analysis *alone = analysis_run(document->source, &document->settings->analysis);
  put_findings(out, server, view, alone);
  analysis_free(alone);
  diagnostics_outdate(server, document);
}

void diagnostics_pull(Server *server, Call *call) {
  const View *view = sync_view_of(server, call);
  buffer_puts(&call->result, "{\"kind\":\"full\",\"items\":[");
  if (view && !view->document->is_notebook)
    put_soonest(&call->result, server, view);
  // VS Code pulls once more for a file that it has closed, and shows that until the file changes.
  const SurveyedFile *file =
      view || !server->client.pulls_workspace
          ? NULL
          : survey_consult(server, wire_str(wire_get(call->params, "textDocument.uri")));
  if (file && file->is_shown)
    buffer_add(&call->result, buffer_str(&file->diagnostics));
  buffer_puts(&call->result, "]}");
}

// Ends the parameters that `params` has begun with a list of diagnostics, and sends them.
static void publish(Server *server, const char *uri, const json_int_t *version, Buffer *params) {
  buffer_puts(params, "],\"uri\":");
  wire_put_string(params, uri);
  if (version)
    buffer_printf(params, ",\"version\":%" JSON_INTEGER_FORMAT, *version);
  buffer_puts(params, "}");
  rpc_notify(&server->output, "textDocument/publishDiagnostics", buffer_str(params));
  buffer_free(params);
}

void diagnostics_publish(Server *server, const char *uri, const json_int_t *version, Str list) {
  Buffer params = {0};
  buffer_puts(&params, "{\"diagnostics\":[");
  buffer_add(&params, list);
  publish(server, uri, version, &params);
}

void diagnostics_outdate(Server *server, Document *document) {
  document_forget(document);
  document->unpublished = true;
  document->revision = ++server->last_revision;
  server->owes_refresh = true;
}

static void ask_for_refresh(Server *server) {
  const Client *client = &server->client;
  if (client->pulls_diagnostics && client->refreshes_diagnostics)
    server_request(server, "workspace/diagnostic/refresh", (Str){0});
  if (client->refreshes_hints)
    server_request(server, "workspace/inlayHint/refresh", (Str){0});
  if (client->refreshes_lenses)
    server_request(server, "workspace/codeLens/refresh", (Str){0});
}

void diagnostics_push(Server *server) {
  if (server->phase != PHASE_SERVING)
    return;
  if (server->owes_refresh)
    ask_for_refresh(server);
  server->owes_refresh = false;
  for (size_t i = 0; i < server->documents.count; i++) {
    Document *document = server->documents.items[i];
    if (!document->unpublished || is_pulled(server, document))
      continue;
    document->unpublished = false;
    for (size_t k = 0; k < document->views.count; k++) {
      const View *view = document->views.items[k];
      Buffer params = {0};
      buffer_puts(&params, "{\"diagnostics\":[");
      put_soonest(&params, server, view);
      publish(server, view->uri.data, &view->version, &params);
    }
  }
}

void diagnostics_clear(Server *server, const View *view) {
  if (!is_pulled(server, view->document))
    diagnostics_publish(server, view->uri.data, &view->version, (Str){0});
}
