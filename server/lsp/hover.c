// The mapping page on hover.
#include "server/lsp/server.h"

static PageFormat page_format(const Client *client) {
  if (!client->reads_markdown)
    return PAGE_TEXT;
  return client->draws_tables ? PAGE_MARKDOWN : PAGE_FENCED_COLUMNS;
}

void hover_show(Server *server, Call *call) {
  Document *document = sync_document_of(server, call);
  if (!document)
    return;
  size_t offset;
  if (!shape_read_position(&document->lines, json_object_get(call->params, "position"), &offset)) {
    call->error = (RpcError){RPC_INVALID_PARAMS, "position needs a line and a character"};
    return;
  }
  PageFormat format = page_format(&server->client);
  Buffer page = {0};
  size_t start;
  size_t end;
  if (analysis_hover(document_analysis(document, server->options), offset, format, &page, &start,
                     &end)) {
    buffer_printf(&call->result, "{\"contents\":{\"kind\":\"%s\",\"value\":",
                  format == PAGE_TEXT ? "plaintext" : "markdown");
    wire_put_str(&call->result, buffer_str(&page));
    buffer_puts(&call->result, "},\"range\":");
    shape_put_range(&call->result, &document->lines, start, end);
    buffer_puts(&call->result, "}");
  }
  buffer_free(&page);
}
