// The two requests for all of the workspace's findings, which wait until the survey is complete.
#include "server/lsp/survey.h"

#include "protocol/uri.h"

#include <stdlib.h>

static void open_item(Buffer *out, const char *uri) {
  wire_put_separator(out);
  buffer_puts(out, "{\"uri\":");
  wire_put_string(out, uri);
}

static void put_document_findings(Buffer *out, Server *server, const Document *document) {
  for (size_t i = 0; i < document->views.count; i++) {
    size_t before = out->length;
    open_item(out, document->views.items[i]->uri.data);
    buffer_puts(out, ",\"diagnostics\":[");
    size_t opened = out->length;
    diagnostics_put_all(out, server, document->views.items[i]);
    if (out->length == opened)
      buffer_splice(out, before, opened, str_from(""));
    else
      buffer_puts(out, "]}");
  }
}

static void put_findings(Buffer *out, Server *server) {
  buffer_puts(out, "[");
  for (size_t i = 0; i < server->documents.count; i++)
    put_document_findings(out, server, server->documents.items[i]);
  for (size_t i = 0; i < server->survey->files.count; i++) {
    const SurveyedFile *file = server->survey->files.items[i];
    if (!file->diagnostics.length || sync_find_path(server, file->project_path))
      continue;
    open_item(out, file->uri);
    buffer_printf(out, ",\"diagnostics\":[%s]}", file->diagnostics.data);
  }
  buffer_puts(out, "]");
}

// Returns whether the report is a full one, whose list of items is then left open.
static bool open_report(Buffer *out, const char *uri, const json_int_t *version,
                        json_int_t result_id, json_t *previous) {
  const char *held = json_string_value(json_object_get(previous, "value"));
  bool is_full = !held || strtoll(held, NULL, 10) != result_id;
  open_item(out, uri);
  if (version)
    buffer_printf(out, ",\"version\":%" JSON_INTEGER_FORMAT, *version);
  else
    buffer_puts(out, ",\"version\":null");
  buffer_printf(out, ",\"resultId\":\"%" JSON_INTEGER_FORMAT "\",\"kind\":%s", result_id,
                is_full ? "\"full\",\"items\":[" : "\"unchanged\"}");
  return is_full;
}

// Takes out what the client holds for a path.
static json_t *take_previous(Table *held, const char *path) {
  json_t **previous = table_get(held, str_from(path));
  json_t *taken = previous ? *previous : NULL;
  if (previous)
    *previous = NULL;
  return taken;
}

static void put_report(Buffer *out, Server *server, json_t *params) {
  Arena arena = {0};
  Table held = {0};
  json_t *list = json_object_get(params, "previousResultIds");
  json_t **previous = ARENA_ARRAY(&arena, json_t *, json_array_size(list));
  for (size_t i = 0; i < json_array_size(list); i++) {
    const char *path =
        uri_to_path(&arena, wire_str(json_object_get(json_array_get(list, i), "uri")));
    previous[i] = path ? json_array_get(list, i) : NULL;
    if (path)
      table_put(&arena, &held, str_from(path), &previous[i]);
  }
  buffer_puts(out, "{\"items\":[");
  // VS Code pulls for the documents that have a tab, and leaves the other open ones to this report.
  for (size_t i = 0; i < server->documents.count; i++) {
    const Document *document = server->documents.items[i];
    const SurveyedFile *file =
        table_get(&server->survey->by_path, str_from(document->project_path));
    json_t *last = take_previous(&held, document->path);
    if ((last || (file && file->is_listed && document->settings->workspace_diagnostics)) &&
        !document->is_notebook &&
        open_report(out, document->uri, &document->views.items[0]->version, document->revision,
                    last)) {
      diagnostics_put_all(out, server, document->views.items[0]);
      buffer_puts(out, "]}");
    }
  }
  for (size_t i = 0; i < server->survey->files.count; i++) {
    const SurveyedFile *file = server->survey->files.items[i];
    if (file->is_shown && file->diagnostics.length &&
        open_report(out, file->uri, NULL, file->result_id, take_previous(&held, file->path)))
      buffer_printf(out, "%s]}", file->diagnostics.data);
  }
  for (size_t i = 0; i < json_array_size(list); i++) {
    if (previous[i]) {
      open_item(out, json_string_value(json_object_get(previous[i], "uri")));
      buffer_puts(out, ",\"version\":null,\"kind\":\"full\",\"items\":[]}");
    }
  }
  buffer_puts(out, "]}");
  arena_free(&arena);
}

static void wait_for_survey(Server *server, Call *call, bool wants_report) {
  VEC_PUSH(NULL, server->survey->waiters,
           (Waiter){json_incref(call->message->id), json_incref(call->params), wants_report});
  call->deferred = true;
}

void survey_report(Server *server, Call *call) {
  if (server->survey->stage == SURVEY_IDLE)
    put_report(&call->result, server, call->params);
  else
    wait_for_survey(server, call, true);
}

void survey_list_findings(Server *server, Call *call) {
  Str uri = wire_str(json_object_get(call->params, "uri"));
  if (!uri.data) {
    settings_refresh(server);
    project_refresh(server, true);
    survey_start(server, true);
    wait_for_survey(server, call, false);
    return;
  }
  const Document *document = sync_find(server, uri);
  buffer_puts(&call->result, "[");
  if (document)
    put_document_findings(&call->result, server, document);
  buffer_puts(&call->result, "]");
}

static void release(Waiter *waiter) {
  json_decref(waiter->id);
  json_decref(waiter->params);
}

void survey_answer(Server *server) {
  for (size_t i = 0; i < server->survey->waiters.count; i++) {
    Waiter *waiter = &server->survey->waiters.items[i];
    Buffer result = {0};
    if (waiter->wants_report)
      put_report(&result, server, waiter->params);
    else
      put_findings(&result, server);
    rpc_respond(&server->output, waiter->id, buffer_str(&result));
    buffer_free(&result);
    release(waiter);
  }
  server->survey->waiters.count = 0;
}

void survey_cancel(Server *server, const json_t *id) {
  Survey *survey = server->survey;
  for (size_t i = survey->waiters.count; i--;) {
    Waiter *waiter = &survey->waiters.items[i];
    if (id && !json_equal(id, waiter->id))
      continue;
    rpc_refuse(&server->output, waiter->id, RPC_CANCELLATION);
    release(waiter);
    *waiter = survey->waiters.items[--survey->waiters.count];
  }
}
