// What is shown beside the code: inlay hints and code lenses.
#include "server/lsp/server.h"

static void put_hint(Buffer *out, const View *view, size_t name_end, Str name) {
  Position end = lines_position(&view->lines, name_end - view->start);
  Buffer label = {0};
  buffer_printf(&label, "→ %.*s", STR_ARG(name));
  wire_put_separator(out);
  buffer_printf(out,
                "{\"position\":{\"line\":%zu,\"character\":%zu},\"paddingLeft\":true,\"label\":",
                end.line, end.column);
  wire_put_str(out, buffer_str(&label));
  buffer_puts(out, "}");
  buffer_free(&label);
}

void hints_list(Server *server, Call *call) {
  const View *view = sync_view_of(server, call);
  size_t start;
  size_t end;
  if (!view)
    return;
  if (!view_read_range(view, json_object_get(call->params, "range"), &start, &end)) {
    call->error = MALFORMED_RANGE;
    return;
  }
  Document *document = view->document;
  buffer_puts(&call->result, "[");
  if (document->settings->inlay_hints && !document->is_excluded) {
    Analysis *analysis = project_analysis(server, document);
    for (size_t i = 0; i < analysis_finding_count(analysis); i++) {
      const Finding *finding = analysis_finding(analysis, i);
      bool is_in_sight =
          start <= finding->end && finding->start <= end && view_holds(view, finding->start);
      size_t name_end = 0;
      Str name = is_in_sight ? analysis_target_name(analysis, finding, &name_end) : (Str){0};
      if (name.length && start <= name_end && name_end <= end)
        put_hint(&call->result, view, name_end, name);
    }
  }
  buffer_puts(&call->result, "]");
}

static void put_counts(Buffer *title, Language language, const size_t *counts) {
  static const char *const words[][2] = {[FIX_SAFE] = {"safe", "处可安全转写"},
                                         [FIX_REVIEW] = {"to review", "处需复核"},
                                         [FIX_NONE] = {"with no rewrite", "处无法自动转写"}};
  const char *separator = "";
  for (FixClass fix = FIX_SAFE; fix <= FIX_NONE; fix++) {
    if (counts[fix]) {
      buffer_printf(title, "%s%zu %s", separator, counts[fix], words[fix][language]);
      separator = SAY(language, ", ", "，");
    }
  }
}

static void put_lens(Buffer *out, const View *view, const Analysis *analysis,
                     const Definition *definition) {
  const AnalysisOptions *options = &view->document->settings->analysis;
  size_t counts[FIX_NONE + 1] = {0};
  bool has_any = false;
  bool has_fix = analysis_has_fix_between(analysis, definition->start, definition->end);
  for (size_t i = analysis_first_finding_from(analysis, definition->start);
       i < analysis_finding_count(analysis) &&
       analysis_finding(analysis, i)->start < definition->end;
       i++) {
    counts[analysis_finding(analysis, i)->fix]++;
    has_any = true;
  }
  if (!has_any)
    return;
  Buffer title = {0};
  if (has_fix)
    buffer_printf(&title, SAY(options->language, "Port to %s: ", "迁移到 %s："),
                  catalog_target_title(options->catalog));
  else
    buffer_puts(&title, SAY(options->language, "Left to port: ", "待迁移："));
  put_counts(&title, options->language, counts);
  wire_put_separator(out);
  buffer_puts(out, "{\"range\":");
  view_put_range(out, view, definition->start, definition->start);
  buffer_puts(out, ",\"command\":{\"title\":");
  wire_put_str(out, buffer_str(&title));
  buffer_printf(out, ",\"command\":\"%s\",\"arguments\":[", has_fix ? PORT_RANGE_COMMAND : "");
  wire_put_string(out, view->uri.data);
  buffer_puts(out, ",");
  view_put_range(out, view, definition->start, definition->end);
  buffer_puts(out, "]}}");
  buffer_free(&title);
}

void hints_list_lenses(Server *server, Call *call) {
  const View *view = sync_view_of(server, call);
  if (!view)
    return;
  buffer_puts(&call->result, "[");
  if (view->document->settings->code_lens && !view->document->is_excluded) {
    Analysis *analysis = project_analysis(server, view->document);
    Definitions definitions = analysis_definitions(analysis);
    for (size_t i = 0; i < definitions.count; i++)
      if (definitions.items[i].is_class && view_holds(view, definitions.items[i].start))
        put_lens(&call->result, view, analysis, &definitions.items[i]);
  }
  buffer_puts(&call->result, "]");
}
