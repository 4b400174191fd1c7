// What our own editor plugins ask about the settings and the mapping table.
#include "mappings/api.h"
#include "server/lsp/server.h"

enum { USUAL_LIMIT = 50, HIGHEST_LIMIT = 20000 };

void queries_status(Server *server, Call *call) {
  const Document *document = sync_find(server, wire_str(json_object_get(call->params, "uri")));
  const Settings *settings = document ? document->settings : settings_at(server, NULL);
  Buffer *out = &call->result;
  buffer_printf(out,
                "{\"version\":\"" TORCHPORT_VERSION "\",\"target\":\"%s\",\"targetTitle\":\"%s\","
                "\"language\":\"%s\",\"style\":\"%s\",\"settingsFile\":",
                settings->target, catalog_target_title(settings->analysis.catalog),
                SAY(settings->analysis.language, "en", "zh"),
                settings->analysis.style == STYLE_NATIVE ? "native" : "faithful");
  wire_put_string(out, settings->file);
  buffer_puts(out, "}");
}

static void put_row(Buffer *out, const AnalysisOptions *options, const char *name) {
  const Api *api = catalog_api(options->catalog, str_from(name));
  if (!api)
    return;
  wire_put_separator(out);
  buffer_puts(out, "{\"api\":");
  wire_put_string(out, name);
  buffer_puts(out, ",\"to\":");
  wire_put_string(out, api->rule ? api->rule->to : NULL);
  buffer_printf(out, ",\"code\":\"%s\",\"category\":", category_code(api->category));
  Buffer title = {0};
  category_write_title(&title, options->catalog, api->category, options->language);
  wire_put_str(out, buffer_str(&title));
  buffer_free(&title);
  buffer_puts(out, "}");
}

void queries_search(Server *server, Call *call) {
  const char *query = json_string_value(json_object_get(call->params, "query"));
  if (!query) {
    call->error = (RpcError){RPC_INVALID_PARAMS, "query must be a string"};
    return;
  }
  json_int_t asked = json_integer_value(json_object_get(call->params, "limit"));
  size_t limit = asked <= 0 ? USUAL_LIMIT : asked < HIGHEST_LIMIT ? (size_t)asked : HIGHEST_LIMIT;
  const AnalysisOptions *options = &settings_at(server, NULL)->analysis;
  Arena arena = {0};
  const char **names = ARENA_ARRAY(&arena, const char *, limit);
  size_t count = page_search(options->catalog, query, names, limit);
  buffer_puts(&call->result, "[");
  for (size_t i = 0; i < count; i++)
    put_row(&call->result, options, names[i]);
  buffer_puts(&call->result, "]");
  arena_free(&arena);
}
