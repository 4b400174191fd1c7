// Code actions, and the command that ports a file.
#include "protocol/uri.h"
#include "server/lsp/edits.h"

#include <stdlib.h>

// Each edit costs a pass over the file, and a menu longer than this is of no use.
enum { EAGER_FINDING_LIMIT = 50 };

typedef struct {
  const char *title;
  Style style;
  const Finding *finding; // NULL ports the file
  size_t index;           // of the finding
  bool preferred;
} Action;

typedef struct {
  Server *server;
  Document *document;
  Placement placement;
  Buffer *out;
} Menu;

static Analysis *analysis_in_style(const Server *server, Document *document, Style style) {
  AnalysisOptions options = server->options;
  options.style = style;
  return document_analysis(document, options);
}

static const char *port_file_title(const Server *server, Arena *arena) {
  return str_format(arena,
                    SAY(server->options.language, "Port this file to %s", "将整个文件迁移到 %s"),
                    catalog_target_title(server->options.catalog));
}

static void put_data(Buffer *out, const Document *document, const Action *action) {
  buffer_puts(out, ",\"data\":{\"uri\":");
  wire_put_string(out, document->uri);
  buffer_printf(out, ",\"revision\":%" JSON_INTEGER_FORMAT ",\"native\":%s", document->revision,
                action->style == STYLE_NATIVE ? "true" : "false");
  if (action->finding)
    buffer_printf(out, ",\"finding\":%zu", action->index);
  buffer_puts(out, "}");
}

static void offer(Menu *menu, const Action *action) {
  Buffer item = {0};
  buffer_puts(&item, "{\"title\":");
  wire_put_string(&item, action->title);
  buffer_printf(&item, ",\"kind\":\"%s\"", action->finding ? QUICK_FIX_KIND : PORT_FILE_KIND);
  if (action->preferred)
    buffer_puts(&item, ",\"isPreferred\":true");
  if (action->finding) {
    buffer_puts(&item, ",\"diagnostics\":[");
    diagnostics_put(&item, menu->document, action->finding);
    buffer_puts(&item, "]");
  }
  const char *refusal = NULL;
  if (menu->server->client.resolves_edits) {
    put_data(&item, menu->document, action);
  } else {
    buffer_puts(&item, ",\"edit\":");
    refusal =
        edits_put(&item, menu->server, &menu->placement, menu->document,
                  analysis_in_style(menu->server, menu->document, action->style), action->finding);
  }
  if (!refusal) {
    wire_put_separator(menu->out);
    buffer_add(menu->out, buffer_str(&item));
    buffer_puts(menu->out, "}");
  }
  buffer_free(&item);
}

static void offer_other_style(Menu *menu, Action action) {
  const Finding *usual = action.finding;
  action.style = action.style == STYLE_NATIVE ? STYLE_FAITHFUL : STYLE_NATIVE;
  action.preferred = false;
  action.finding =
      analysis_finding(analysis_in_style(menu->server, menu->document, action.style), action.index);
  action.title = action.finding->action;
  if (!action.title)
    return;
  if (strcmp(action.title, usual->action) == 0)
    action.title = str_format(&menu->placement.arena, "%s (%s)", action.title,
                              action.style == STYLE_NATIVE ? "native" : "faithful");
  offer(menu, &action);
}

static int compare_innermost_first(const void *first, const void *second) {
  const Action *a = first;
  const Action *b = second;
  size_t a_length = a->finding->end - a->finding->start;
  size_t b_length = b->finding->end - b->finding->start;
  if (a_length != b_length)
    return a_length < b_length ? -1 : 1;
  return a->index < b->index ? -1 : 1;
}

// A cursor counts at either edge of a finding; a selection must overlap it.
static bool is_at(const Finding *finding, size_t start, size_t end) {
  return start == end ? finding->start <= start && start <= finding->end
                      : finding->start < end && start < finding->end;
}

static void offer_quick_fixes(Menu *menu, Analysis *analysis, size_t start, size_t end) {
  Vec(Action) actions = {0};
  for (size_t i = 0; i < analysis_finding_count(analysis); i++) {
    const Finding *finding = analysis_finding(analysis, i);
    if (finding->action && is_at(finding, start, end))
      VEC_PUSH(NULL, actions, (Action){finding->action, menu->server->options.style, finding, i});
  }
  if (!actions.count)
    return;
  qsort(actions.items, actions.count, sizeof *actions.items, compare_innermost_first);
  actions.items[0].preferred = true;
  if (!menu->server->client.resolves_edits && actions.count > EAGER_FINDING_LIMIT)
    actions.count = EAGER_FINDING_LIMIT;
  for (size_t i = 0; i < actions.count; i++) {
    offer(menu, &actions.items[i]);
    if (actions.items[i].finding->has_native)
      offer_other_style(menu, actions.items[i]);
  }
  free(actions.items);
}

static bool has_any_fix(const Analysis *analysis) {
  for (size_t i = 0; i < analysis_finding_count(analysis); i++)
    if (analysis_finding(analysis, i)->action)
      return true;
  return false;
}

static bool covers_document(const Document *document, size_t start, size_t end) {
  Str text = document->lines.text;
  return !start && !str_trim(str_slice(text, end, text.length)).length;
}

void actions_list(Server *server, Call *call) {
  Document *document = sync_document_of(server, call);
  if (!document)
    return;
  size_t start;
  size_t end;
  if (!shape_read_range(&document->lines, json_object_get(call->params, "range"), &start, &end)) {
    call->error = (RpcError){RPC_INVALID_PARAMS, "range needs a start and then an end"};
    return;
  }
  project_refresh(server, false);
  // On save, editors ask for the kinds that the user listed, over the whole document, and apply
  // all that comes back. Nothing else tells a save apart, and nothing may be ported on save.
  json_t *only = wire_get(call->params, "context.only");
  bool filtered = json_array_size(only) > 0;
  bool may_be_save = filtered && covers_document(document, start, end);
  bool wants_fixes = !may_be_save && shape_kind_is_wanted(only, QUICK_FIX_KIND);
  bool wants_port = !filtered || wire_list_has(only, PORT_FILE_KIND);

  buffer_puts(&call->result, "[");
  if ((wants_fixes || wants_port) && !edits_obstacle(server, document)) {
    Menu menu = {server, document, edits_placement(server), &call->result};
    Analysis *analysis = document_analysis(document, server->options);
    if (wants_fixes)
      offer_quick_fixes(&menu, analysis, start, end);
    if (wants_port && has_any_fix(analysis))
      offer(&menu,
            &(Action){port_file_title(server, &menu.placement.arena), server->options.style});
    placement_free(&menu.placement);
  }
  buffer_puts(&call->result, "]");
}

// Ends an object that `out` has begun with its "edit". Returns NULL, or why there is none.
static const char *close_with_edit(Buffer *out, Server *server, Document *document,
                                   Analysis *analysis, const Finding *finding) {
  Placement placement = edits_placement(server);
  buffer_puts(out, ",\"edit\":");
  const char *refusal = edits_put(out, server, &placement, document, analysis, finding);
  buffer_puts(out, "}");
  placement_free(&placement);
  return refusal;
}

void actions_resolve(Server *server, Call *call) {
  json_t *data = json_object_get(call->params, "data");
  if (json_is_object(json_object_get(call->params, "edit"))) {
    wire_put_value(&call->result, call->params);
    return;
  }
  RpcError foreign = {RPC_INVALID_PARAMS, "this action was not offered by torchport"};
  json_t *revision = json_object_get(data, "revision");
  if (!json_is_integer(revision)) {
    call->error = foreign;
    return;
  }
  Document *document = sync_find(server, wire_str(json_object_get(data, "uri")));
  if (!document || document->revision != json_integer_value(revision)) {
    call->error = (RpcError){RPC_CONTENT_MODIFIED,
                             SAY(server->options.language,
                                 "The file has changed since this action was offered. Try again.",
                                 "文件在列出此操作后已被修改，请重试。")};
    return;
  }
  Analysis *analysis = analysis_in_style(
      server, document,
      json_is_true(json_object_get(data, "native")) ? STYLE_NATIVE : STYLE_FAITHFUL);
  json_t *number = json_object_get(data, "finding");
  size_t index = (size_t)json_integer_value(number);
  if (number && (!json_is_integer(number) || index >= analysis_finding_count(analysis))) {
    call->error = foreign;
    return;
  }
  json_object_del(call->params, "edit");
  wire_put_value(&call->result, call->params);
  call->result.length--; // reopens the object
  const char *refusal = close_with_edit(&call->result, server, document, analysis,
                                        number ? analysis_finding(analysis, index) : NULL);
  if (refusal)
    call->error = (RpcError){RPC_REQUEST_FAILED, refusal};
}

static void port_file(Server *server, Call *call, Document *document, Arena *arena) {
  Buffer params = {0};
  buffer_puts(&params, "{\"label\":");
  wire_put_string(&params, port_file_title(server, arena));
  const char *refusal = close_with_edit(&params, server, document,
                                        document_analysis(document, server->options), NULL);
  if (refusal) {
    server_show(server, SEVERITY_INFORMATION, refusal);
  } else {
    json_int_t id = server_request(server, "workspace/applyEdit", buffer_str(&params));
    VEC_PUSH(NULL, server->pending_commands, (PendingCommand){id, json_incref(call->message->id)});
    call->deferred = true;
  }
  buffer_free(&params);
}

void actions_execute(Server *server, Call *call) {
  Language language = server->options.language;
  Arena arena = {0};
  Str uri = wire_str(json_array_get(json_object_get(call->params, "arguments"), 0));
  Document *document = sync_find(server, uri);
  if (!document)
    document = sync_find_path(server, uri_to_path(&arena, uri));
  if (!str_is(wire_str(json_object_get(call->params, "command")), PORT_FILE_COMMAND))
    call->error = (RpcError){RPC_INVALID_PARAMS, "the only command is " PORT_FILE_COMMAND};
  else if (!document)
    call->error = (RpcError){RPC_INVALID_PARAMS,
                             SAY(language, PORT_FILE_COMMAND " takes the URI of an open document.",
                                 PORT_FILE_COMMAND " 的参数须为已打开文档的 URI。")};
  else if (!server->client.applies_edits)
    call->error =
        (RpcError){RPC_REQUEST_FAILED,
                   SAY(language, "This editor lacks workspace/applyEdit. Use the code action.",
                       "此编辑器不支持 workspace/applyEdit，请改用代码操作。")};
  else
    port_file(server, call, document, &arena);
  arena_free(&arena);
}

void actions_finish_command(Server *server, const RpcMessage *response) {
  for (size_t i = 0; i < server->pending_commands.count; i++) {
    PendingCommand command = server->pending_commands.items[i];
    if (command.edit_id != json_integer_value(response->id))
      continue;
    if (json_is_true(wire_get(response->root, "result.applied")))
      rpc_respond(&server->output, command.command_id, (Str){0});
    else
      rpc_refuse(&server->output, command.command_id,
                 (RpcError){RPC_REQUEST_FAILED,
                            SAY(server->options.language, "The editor did not apply the port.",
                                "编辑器未应用此次迁移。")});
    json_decref(command.command_id);
    server->pending_commands.items[i] =
        server->pending_commands.items[--server->pending_commands.count];
    return;
  }
}
