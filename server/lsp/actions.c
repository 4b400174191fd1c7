// Code actions.
#include "server/lsp/edits.h"

#include <stdlib.h>

// Each edit costs a pass over the file, and a menu longer than this is of no use.
enum { EAGER_FINDING_LIMIT = 50 };

typedef struct {
  const char *title, *kind;
  Intent intent;
  const Finding *finding; // the one that it is listed under, or NULL
  bool preferred;
} Action;

typedef Vec(Action) Actions;

typedef struct {
  Server *server;
  const View *view;
  Analysis *analysis;
  const AnalysisOptions *options;
  size_t start, end;
  const json_t *only;
  Placement placement;
  Buffer *out;
} Menu;

static void put_data(Buffer *out, const Document *document, const Intent *intent) {
  buffer_puts(out, ",\"data\":{\"uri\":");
  wire_put_string(out, document->uri);
  buffer_printf(out, ",\"revision\":%" JSON_INTEGER_FORMAT ",\"native\":%s,\"scope\":%d",
                document->edit_revision, intent->style == STYLE_NATIVE ? "true" : "false",
                (int)intent->scope);
  buffer_printf(out, ",\"start\":%zu,\"end\":%zu,\"api\":", intent->start, intent->end);
  wire_put_string(out, intent->api);
  buffer_puts(out, "}");
}

// Leaves the object open.
static void put_heading(Buffer *out, const Menu *menu, const Action *action) {
  wire_put_separator(out);
  buffer_puts(out, "{\"title\":");
  wire_put_string(out, action->title);
  buffer_printf(out, ",\"kind\":\"%s\"", action->kind);
  if (action->preferred)
    buffer_puts(out, ",\"isPreferred\":true");
  if (action->finding) {
    buffer_puts(out, ",\"diagnostics\":[");
    diagnostics_put(out, menu->server, menu->view->document->settings, menu->view, action->finding);
    buffer_puts(out, "]");
  }
}

static void offer(Menu *menu, const Action *action) {
  Buffer *out = menu->out;
  size_t before = out->length;
  put_heading(out, menu, action);
  const char *refusal = NULL;
  if (menu->server->client.resolves_edits) {
    put_data(out, menu->view->document, &action->intent);
  } else {
    buffer_puts(out, ",\"edit\":");
    refusal = edits_put(out, menu->server, &menu->placement, menu->view->document, &action->intent);
  }
  buffer_puts(out, "}");
  if (refusal)
    buffer_splice(out, before, out->length, str_from(""));
}

#define TITLE(menu, en, zh, ...)                                                                   \
  str_format(&(menu)->placement.arena, SAY((menu)->options->language, en, zh), __VA_ARGS__)

static void offer_other_style(Menu *menu, Action action) {
  const char *usual = action.title;
  Intent *intent = &action.intent;
  intent->style = intent->style == STYLE_NATIVE ? STYLE_FAITHFUL : STYLE_NATIVE;
  action.preferred = false;
  action.finding =
      analysis_finding_at(project_analysis_in(menu->server, menu->view->document, intent->style),
                          intent->start, intent->end, intent->api);
  action.title = action.finding ? action.finding->action : NULL;
  if (!action.title)
    return;
  if (strcmp(action.title, usual) == 0)
    action.title = str_format(&menu->placement.arena, "%s (%s)", action.title,
                              intent->style == STYLE_NATIVE ? "native" : "faithful");
  offer(menu, &action);
}

static void offer_whole_api(Menu *menu, Action action) {
  size_t count = 0;
  for (size_t i = 0; i < analysis_finding_count(menu->analysis); i++) {
    const Finding *other = analysis_finding(menu->analysis, i);
    count += other->action && !other->is_import && strcmp(other->api, action.finding->api) == 0;
  }
  if (count < 2 || action.finding->is_import)
    return;
  action.title = TITLE(menu, "Port all %zu uses of %s in this file", "迁移此文件中全部 %zu 处 %s",
                       count, action.finding->api);
  action.intent.scope = SCOPE_API;
  action.preferred = false;
  offer(menu, &action);
}

static void offer_reason(Menu *menu, Action action) {
  if (!menu->server->client.shows_disabled_actions || !action.finding->api ||
      action.finding->fix != FIX_NONE)
    return;
  action.title = TITLE(menu, "No rewrite for %s", "无法自动转写 %s", action.finding->api);
  put_heading(menu->out, menu, &action);
  buffer_puts(menu->out, ",\"disabled\":{\"reason\":");
  wire_put_string(menu->out, action.finding->message);
  buffer_puts(menu->out, "}}");
}

static void offer_silence(Menu *menu, Action action) {
  const char *api = action.finding->api;
  action.preferred = false;
  action.intent.scope = SCOPE_SILENCE;
  if (!analysis_silence(menu->analysis, action.finding, false).edit_count)
    return;
  action.title = api ? TITLE(menu, "Ignore %s here", "在此处忽略 %s", api)
                     : SAY(menu->options->language, "Delete this ignore comment", "删除此忽略注释");
  offer(menu, &action);
  if (!api)
    return;
  action.intent.scope = SCOPE_SILENCE_API;
  action.title = TITLE(menu, "Ignore %s in this file", "在此文件中忽略 %s", api);
  offer(menu, &action);
}

static int compare_innermost_first(const void *first, const void *second) {
  const Action *a = first;
  const Action *b = second;
  size_t a_length = a->finding->end - a->finding->start;
  size_t b_length = b->finding->end - b->finding->start;
  if (a_length != b_length)
    return a_length < b_length ? -1 : 1;
  if (a->finding->start != b->finding->start)
    return a->finding->start < b->finding->start ? -1 : 1;
  return strcmp(a->finding->code, b->finding->code);
}

// A cursor counts at either edge of a finding; a selection must overlap it.
static bool is_at(const Finding *finding, size_t start, size_t end) {
  return start == end ? finding->start <= start && start <= finding->end
                      : finding->start < end && start < finding->end;
}

static Actions find_quick_fixes(Menu *menu) {
  Actions actions = {0};
  for (size_t i = 0; i < analysis_finding_count(menu->analysis); i++) {
    const Finding *finding = analysis_finding(menu->analysis, i);
    if (is_at(finding, menu->start, menu->end) && view_holds(menu->view, finding->start))
      VEC_PUSH(&menu->placement.arena, actions,
               (Action){finding->action,
                        QUICK_FIX_KIND,
                        {SCOPE_FINDING, menu->options->style, finding->start, finding->end,
                         finding->api},
                        finding});
  }
  if (actions.count)
    qsort(actions.items, actions.count, sizeof *actions.items, compare_innermost_first);
  return actions;
}

static void offer_quick_fixes(Menu *menu, const Actions *actions) {
  const Action *first = NULL;
  size_t limit = menu->server->client.resolves_edits ? actions->count : EAGER_FINDING_LIMIT;
  for (size_t i = 0; i < actions->count && limit; i++) {
    Action *action = &actions->items[i];
    if (!action->title)
      continue;
    action->preferred = !first;
    first = first ? first : action;
    offer(menu, action);
    if (action->finding->has_native)
      offer_other_style(menu, *action);
    limit--;
  }
  if (first)
    offer_whole_api(menu, *first);
  if (actions->count && !actions->items[0].title)
    offer_reason(menu, actions->items[0]);
}

static void offer_range(Menu *menu, const char *title, const char *kind, size_t start, size_t end) {
  if (shape_kind_is_wanted(menu->only, kind) &&
      analysis_has_fix_between(menu->analysis, start, end))
    offer(menu, &(Action){title, kind, {SCOPE_RANGE, menu->options->style, start, end}});
}

static void offer_parts(Menu *menu) {
  const char *target = catalog_target_title(menu->options->catalog);
  // Helix's cursor is a selection of one character.
  if (menu->end - menu->start > 1)
    offer_range(menu, TITLE(menu, "Port the selection to %s", "将所选代码迁移到 %s", target),
                PORT_PART_KIND ".selection", menu->start, menu->end);
  const Definition *function = NULL;
  const Definition *type = NULL;
  Definitions definitions = analysis_definitions(menu->analysis);
  for (size_t i = 0; i < definitions.count; i++) {
    const Definition *at = &definitions.items[i];
    if (at->start <= menu->start && menu->end <= at->end)
      *(at->is_class ? &type : &function) = at;
  }
  if (function)
    offer_range(menu,
                TITLE(menu, "Port function %.*s to %s", "将函数 %.*s 迁移到 %s",
                      STR_ARG(function->name), target),
                PORT_PART_KIND ".function", function->start, function->end);
  if (type)
    offer_range(
        menu,
        TITLE(menu, "Port class %.*s to %s", "将类 %.*s 迁移到 %s", STR_ARG(type->name), target),
        PORT_PART_KIND ".class", type->start, type->end);
}

static void offer_workspace(Menu *menu) {
  const Server *server = menu->server;
  Action action = {TITLE(menu, "Port the whole workspace to %s", "将整个工作区迁移到 %s",
                         catalog_target_title(menu->options->catalog)),
                   PORT_PART_KIND ".workspace"};
  if (!server->folders.count || !server->client.applies_edits ||
      !shape_kind_is_wanted(menu->only, action.kind))
    return;
  put_heading(menu->out, menu, &action);
  buffer_puts(menu->out, ",\"command\":{\"command\":\"" PORT_WORKSPACE_COMMAND "\",\"title\":");
  wire_put_string(menu->out, action.title);
  buffer_puts(menu->out, "}}");
}

static bool covers_view(const View *view, size_t start, size_t end) {
  Str text = view->lines.text;
  return start == view->start && !str_trim(str_slice(text, end - view->start, text.length)).length;
}

static void fill_menu(Menu *menu) {
  Document *document = menu->view->document;
  // On save, editors ask for the kinds that the user listed, over the whole document, and apply
  // all that comes back. Nothing else tells a save apart, and nothing may be ported on save.
  bool filtered = json_array_size(menu->only) > 0;
  bool may_be_save = filtered && covers_view(menu->view, menu->start, menu->end);
  bool wants_file = !filtered || wire_list_has(menu->only, PORT_FILE_KIND);
  if (may_be_save && !wants_file)
    return;
  project_refresh(menu->server, false);
  menu->analysis = project_analysis(menu->server, document);
  bool has_fix = analysis_has_fix(menu->analysis);
  Actions fixes = !may_be_save && shape_kind_is_wanted(menu->only, QUICK_FIX_KIND)
                      ? find_quick_fixes(menu)
                      : (Actions){0};
  offer_quick_fixes(menu, &fixes);
  if (has_fix && !may_be_save)
    offer_parts(menu);
  if (has_fix && wants_file)
    offer(menu, &(Action){actions_file_title(document, &menu->placement.arena),
                          PORT_FILE_KIND,
                          {SCOPE_FILE, menu->options->style}});
  if (has_fix && !may_be_save && !document->is_notebook)
    offer_workspace(menu);
  if (fixes.count)
    offer_silence(menu, fixes.items[0]);
}

const char *actions_file_title(const Document *document, Arena *arena) {
  const AnalysisOptions *options = &document->settings->analysis;
  const char *target = catalog_target_title(options->catalog);
  return document->is_notebook
             ? str_format(
                   arena,
                   SAY(options->language, "Port this notebook to %s", "将整个 notebook 迁移到 %s"),
                   target)
             : str_format(arena,
                          SAY(options->language, "Port this file to %s", "将整个文件迁移到 %s"),
                          target);
}

void actions_list(Server *server, Call *call) {
  const View *view = sync_view_of(server, call);
  if (!view)
    return;
  Menu menu = {server,
               view,
               .options = &view->document->settings->analysis,
               .only = wire_get(call->params, "context.only"),
               .placement = edits_placement(server),
               .out = &call->result};
  if (!view_read_range(view, json_object_get(call->params, "range"), &menu.start, &menu.end)) {
    call->error = MALFORMED_RANGE;
    return;
  }
  buffer_puts(&call->result, "[");
  if (!view->is_prose && !edits_obstacle(view->document))
    fill_menu(&menu);
  buffer_puts(&call->result, "]");
  placement_free(&menu.placement);
}

static size_t read_size(json_t *data, const char *key) {
  json_t *value = json_object_get(data, key);
  return json_is_integer(value) ? (size_t)json_integer_value(value) : SIZE_MAX;
}

static bool read_intent(const Document *document, json_t *data, Intent *intent) {
  size_t scope = read_size(data, "scope");
  if (scope > SCOPE_SILENCE_API)
    return false;
  *intent = (Intent){(Scope)scope,
                     json_is_true(json_object_get(data, "native")) ? STYLE_NATIVE : STYLE_FAITHFUL,
                     read_size(data, "start"), read_size(data, "end"),
                     json_string_value(json_object_get(data, "api"))};
  return intent->start <= intent->end && intent->end <= source_text(document->source).length;
}

void actions_resolve(Server *server, Call *call) {
  json_t *data = json_object_get(call->params, "data");
  if (json_is_object(json_object_get(call->params, "edit")) ||
      json_is_object(json_object_get(call->params, "command")) ||
      json_is_object(json_object_get(call->params, "disabled"))) {
    wire_put_value(&call->result, call->params);
    return;
  }
  json_t *revision = json_object_get(data, "revision");
  Document *document = sync_find(server, wire_str(json_object_get(data, "uri")));
  if (json_is_integer(revision) &&
      (!document || document->edit_revision != json_integer_value(revision))) {
    call->error = (RpcError){RPC_CONTENT_MODIFIED,
                             SAY(server_language(server),
                                 "The file has changed since this action was offered. Try again.",
                                 "文件在列出此操作后已被修改，请重试。")};
    return;
  }
  Intent intent;
  if (!json_is_integer(revision) || !read_intent(document, data, &intent)) {
    call->error = (RpcError){RPC_INVALID_PARAMS, "this action was not offered by torchport"};
    return;
  }
  json_object_del(call->params, "edit");
  wire_put_value(&call->result, call->params);
  call->result.length--; // reopens the object
  Placement placement = edits_placement(server);
  buffer_puts(&call->result, ",\"edit\":");
  const char *refusal = edits_put(&call->result, server, &placement, document, &intent);
  buffer_puts(&call->result, "}");
  placement_free(&placement);
  if (refusal)
    call->error = (RpcError){RPC_REQUEST_FAILED, refusal};
}
