// The editor's settings, by any of the three ways in which they arrive.
#include "server/choices.h"
#include "server/lsp/server.h"

#define SECTION "torchport"

static void complain(Server *server, Language language, const char *key, const char *choices) {
  Buffer message = {0};
  buffer_printf(&message,
                SAY(language, "The setting " SECTION ".%s must be one of: %s.",
                    "设置 " SECTION ".%s 的可选值为：%s。"),
                key, choices);
  server_show(server, SEVERITY_WARNING, message.data);
  buffer_free(&message);
}

static bool is_set(const json_t *value) {
  return value && !json_is_null(value);
}

static AnalysisOptions read_section(Server *server, json_t *section) {
  AnalysisOptions options = server->initial_options;
  json_t *language = json_object_get(section, "language");
  json_t *style = json_object_get(section, "style");
  if (str_is(wire_str(language), "auto"))
    options.language = server->automatic_language;
  else if (is_set(language) && !language_from_name(wire_str(language), &options.language))
    complain(server, options.language, "language", "auto, en, zh");
  if (is_set(style) && !style_from_name(wire_str(style), &options.style))
    complain(server, options.language, "style", "faithful, native");
  return options;
}

static void apply_section(Server *server, json_t *section) {
  AnalysisOptions options = read_section(server, section);
  if (options.language == server->options.language && options.style == server->options.style)
    return;
  server->options = options;
  for (size_t i = 0; i < server->documents.count; i++)
    diagnostics_outdate(server, server->documents.items[i]);
}

void settings_initialize(Server *server, json_t *params) {
  Str locale = wire_str(json_object_get(params, "locale"));
  if (locale.length)
    server->options.language = language_from_locale(locale.data);
  server->automatic_language = server->options.language;
  server->initial_options = server->options;
  json_t *given = json_object_get(params, "initializationOptions");
  json_t *section = json_object_get(given, SECTION);
  server->options = read_section(server, section ? section : given);
  server->initial_options = server->options;
}

void settings_fetch(Server *server, Call *call) {
  (void)call;
  if (server->client.serves_configuration)
    server->configuration_id = server_request(
        server, "workspace/configuration", str_from("{\"items\":[{\"section\":\"" SECTION "\"}]}"));
}

void settings_change(Server *server, Call *call) {
  json_t *section = wire_get(call->params, "settings." SECTION);
  if (!json_is_object(section)) {
    settings_fetch(server, call);
    return;
  }
  server->configuration_id = 0; // an answer still on its way is older than this
  apply_section(server, section);
}

void settings_receive(Server *server, json_t *result) {
  json_t *section = json_array_get(result, 0);
  server->configuration_id = 0;
  if (json_is_object(section) && server->phase == PHASE_SERVING)
    apply_section(server, section);
}
