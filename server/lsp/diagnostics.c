// Findings as diagnostics. This runs for every finding at every keystroke, so it avoids printf.
#include "server/lsp/server.h"

void diagnostics_put(Buffer *out, const Document *document, const Finding *finding) {
  static const Severity severities[] = {[FIX_SAFE] = SEVERITY_INFORMATION,
                                        [FIX_REVIEW] = SEVERITY_WARNING,
                                        [FIX_NONE] = SEVERITY_ERROR};
  buffer_puts(out, "{\"range\":");
  shape_put_range(out, &document->lines, finding->start, finding->end);
  buffer_puts(out, ",\"severity\":");
  wire_put_size(out, severities[finding->fix]);
  buffer_puts(out, ",\"source\":\"torchport\",\"code\":");
  wire_put_string(out, finding->code);
  buffer_puts(out, ",\"message\":");
  wire_put_string(out, finding->message);
  buffer_puts(out, "}");
}

static void put_all(Buffer *out, Server *server, Document *document) {
  Analysis *analysis = document_analysis(document, server->options);
  size_t count = analysis_finding_count(analysis);
  for (size_t i = 0; i < count; i++) {
    if (i)
      buffer_puts(out, ",");
    diagnostics_put(out, document, analysis_finding(analysis, i));
  }
}

void diagnostics_pull(Server *server, Call *call) {
  Document *document = sync_document_of(server, call);
  buffer_puts(&call->result, "{\"kind\":\"full\",\"items\":[");
  if (document)
    put_all(&call->result, server, document);
  buffer_puts(&call->result, "]}");
}

// Ends the parameters that `params` has begun with a list of diagnostics, and sends them.
static void publish(Server *server, const Document *document, Buffer *params) {
  buffer_puts(params, "],\"uri\":");
  wire_put_string(params, document->uri);
  buffer_printf(params, ",\"version\":%" JSON_INTEGER_FORMAT "}", document->version);
  rpc_notify(&server->output, "textDocument/publishDiagnostics", buffer_str(params));
  buffer_free(params);
}

void diagnostics_outdate(Server *server, Document *document) {
  document_forget(document);
  document->unpublished = true;
  server->owes_refresh = server->client.pulls_diagnostics && server->client.refreshes_diagnostics;
}

void diagnostics_push(Server *server) {
  if (server->owes_refresh && server->phase == PHASE_SERVING)
    server_request(server, "workspace/diagnostic/refresh", (Str){0});
  server->owes_refresh = false;
  if (server->client.pulls_diagnostics || server->phase != PHASE_SERVING)
    return;
  for (size_t i = 0; i < server->documents.count; i++) {
    Document *document = server->documents.items[i];
    if (!document->unpublished)
      continue;
    document->unpublished = false;
    Buffer params = {0};
    buffer_puts(&params, "{\"diagnostics\":[");
    put_all(&params, server, document);
    publish(server, document, &params);
  }
}

void diagnostics_clear(Server *server, const Document *document) {
  if (server->client.pulls_diagnostics)
    return;
  Buffer params = {0};
  buffer_puts(&params, "{\"diagnostics\":[");
  publish(server, document, &params);
}
