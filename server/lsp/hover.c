// The mapping page, on hover and by name.
#include "analysis/explain.h"
#include "server/lsp/server.h"

static PageFormat page_format(const Client *client) {
  if (!client->reads_markdown)
    return PAGE_TEXT;
  return client->draws_tables ? PAGE_MARKDOWN : PAGE_FENCED_COLUMNS;
}

static void put_page(Buffer *out, PageFormat format, const Buffer *page) {
  buffer_printf(out, "{\"kind\":\"%s\",\"value\":", format == PAGE_TEXT ? "plaintext" : "markdown");
  wire_put_str(out, buffer_str(page));
  buffer_puts(out, "}");
}

void hover_show(Server *server, Call *call) {
  const View *view = sync_view_of(server, call);
  if (!view || view->is_prose)
    return;
  size_t offset;
  if (!shape_read_position(&view->lines, json_object_get(call->params, "position"), &offset)) {
    call->error = (RpcError){RPC_INVALID_PARAMS, "position needs a line and a character"};
    return;
  }
  PageFormat format = page_format(&server->client);
  Buffer page = {0};
  size_t start;
  size_t end;
  if (analysis_hover(project_analysis(server, view->document), view->start + offset, format, &page,
                     &start, &end)) {
    buffer_puts(&call->result, "{\"contents\":");
    put_page(&call->result, format, &page);
    buffer_puts(&call->result, ",\"range\":");
    view_put_range(&call->result, view, start, end);
    buffer_puts(&call->result, "}");
  }
  buffer_free(&page);
}

void hover_explain(Server *server, Call *call) {
  const char *api = json_string_value(json_object_get(call->params, "api"));
  if (!api) {
    call->error = (RpcError){RPC_INVALID_PARAMS, "api must be a string"};
    return;
  }
  const AnalysisOptions *options = &settings_at(server, NULL)->analysis;
  PageFormat format = page_format(&server->client);
  Buffer page = {0};
  if (explain_write(&page, options->catalog, api, &(PageOptions){format, options->language}))
    put_page(&call->result, format, &page);
  buffer_free(&page);
}
