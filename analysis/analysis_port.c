// Answers a request for edits, with as many ports of the file as it takes.
#include "analysis/analysis_state.h"

#include "analysis/dialect.h"
#include "analysis/port.h"

static Source *source_after(const Port *port, Str text) {
  Buffer ported = {0};
  port_apply(port, text, &ported);
  Source *source = source_new(buffer_str(&ported));
  buffer_free(&ported);
  return source;
}

static Analysis *analyse_alike(const Analysis *analysis, Source *source) {
  const Context *context = &analysis->context;
  return analysis_run(source, &(AnalysisOptions){context->catalog, context->language,
                                                 context->style, context->project,
                                                 context->program->path, analysis->ignores.names});
}

// Where an offset may be after a port: one place, or anywhere in an edit that it touches.
typedef struct {
  size_t first, last;
} Whereabouts;

static Whereabouts whereabouts(const Port *port, size_t offset) {
  size_t moved = offset;
  for (size_t i = 0; i < port->edit_count && port->edits[i].start <= offset; i++) {
    const Edit *edit = &port->edits[i];
    if (offset <= edit->end) {
      moved -= offset - edit->start;
      return (Whereabouts){moved, moved + edit->text.length};
    }
    moved = moved + edit->text.length - (edit->end - edit->start);
  }
  return (Whereabouts){moved, moved};
}

static bool is_still_found(const Finding *finding, const Port *port, const Analysis *next) {
  Whereabouts start = whereabouts(port, finding->start);
  Whereabouts end = whereabouts(port, finding->end);
  for (size_t i = analysis_first_finding_from(next, start.first);
       i < next->findings.count && next->findings.items[i]->start <= start.last; i++)
    if (end.first <= next->findings.items[i]->end && next->findings.items[i]->end <= end.last)
      return true;
  return false;
}

static bool is_left_with_fix(const Use *use) {
  return use->finding.action && use->kind != USE_IMPORT && !use->port.is_touched &&
         !use->port.is_gone;
}

// Ported code shows less, such as that a tensor holds integers, so a partial port can hide a
// finding elsewhere whose code would then never be ported. Returns whether it has marked any such
// use.
static bool take_along_hidden(Analysis *analysis, const Port *port) {
  Source *source = NULL;
  Analysis *next = NULL;
  bool has_marked = false;
  for (size_t i = 0; port->edit_count && i < analysis->uses.count; i++) {
    Use *use = analysis->uses.items[i];
    if (!is_left_with_fix(use))
      continue;
    if (!next) {
      source = source_after(port, analysis->context.program->syntax.text);
      next = analyse_alike(analysis, source);
    }
    use->is_taken_along = !is_still_found(&use->finding, port, next);
    has_marked |= use->is_taken_along;
  }
  if (next) {
    analysis_free(next);
    source_free(source);
  }
  return has_marked;
}

static Port port_rounds(Analysis *analysis, const PortRequest *request, int rounds);

// Less can be inferred of ported code, so where the file still speaks torch, a call that was fine
// can come to need a helper. Porting the result once more leaves nothing for a second run.
static Port port_again(Analysis *analysis, Port port, PortRequest request, int rounds) {
  Source *source = source_after(&port, analysis->context.program->syntax.text);
  Analysis *next = analyse_alike(analysis, source);
  request.helper_module_text =
      str_join(&analysis->arena, request.helper_module_text, "", port.helper_module_addition);
  Port more = port_rounds(next, &request, rounds);
  if (more.edit_count) {
    Buffer result = {0};
    port_apply(&more, source_text(source), &result);
    port = ports_compose(&analysis->arena, &port, &more, buffer_str(&result));
    buffer_free(&result);
  }
  analysis_free(next);
  source_free(source);
  return port;
}

static bool keeps_torch_import(const Analysis *analysis) {
  for (size_t i = 0; i < analysis->uses.count; i++)
    if (analysis->uses.items[i]->kind == USE_IMPORT &&
        analysis->uses.items[i]->port.fate == IMPORT_STAYS)
      return true;
  return false;
}

static bool has_review_fix(const Analysis *analysis) {
  for (size_t i = 0; i < analysis->findings.count; i++)
    if (analysis->findings.items[i]->fix == FIX_REVIEW && analysis->findings.items[i]->action)
      return true;
  return false;
}

static Port port_rounds(Analysis *analysis, const PortRequest *asked, int rounds) {
  PortRequest request = *asked;
  const Use *only = analysis_use_of(analysis, request.only);
  if (!analysis->uses.count || (request.only && (!only || !request.only->action)))
    return (Port){0};
  // Its first fix brings an import of the target, after which the file is no longer touched.
  if (analysis_borrows_dialect(analysis)) {
    if (request.safe_only && has_review_fix(analysis))
      return (Port){0};
    only = NULL;
    request.only = NULL;
    request.api = NULL;
    request.end = 0;
  }
  Context *context = &analysis->context;
  ParsedHelpers *parsed = request.parsed ? request.parsed : &analysis->parsed;
  Port port = port_run(context, parsed, &analysis->uses, only, &request);
  Use *import = analysis_first_import(analysis);
  if (import && !keeps_torch_import(analysis) && dialect_dependent(context, request.ported_too)) {
    import->is_pinned = true;
    port = port_run(context, parsed, &analysis->uses, only, &request);
    import->is_pinned = false;
  }
  return port_is_whole(&request) && port.edit_count && keeps_torch_import(analysis) && rounds > 1
             ? port_again(analysis, port, request, rounds - 1)
             : port;
}

Port analysis_port(Analysis *analysis, const PortRequest *request) {
  enum { MOST_ROUNDS = 3 };
  Port port = port_rounds(analysis, request, MOST_ROUNDS);
  while (!port_is_whole(request) && take_along_hidden(analysis, &port))
    port = port_rounds(analysis, request, MOST_ROUNDS);
  for (size_t i = 0; i < analysis->uses.count; i++)
    analysis->uses.items[i]->is_taken_along = false;
  return port;
}

Port analysis_silence(Analysis *analysis, const Finding *finding, bool in_whole_file) {
  bool is_unused = strcmp(finding->code, UNUSED_IGNORE_CODE) == 0;
  if (!is_unused && (!finding->api || strcmp(finding->code, "review-marker") == 0))
    return (Port){0};
  Edit *edit = ARENA_NEW(&analysis->arena, Edit);
  *edit = is_unused ? ignore_removal(&analysis->context, finding)
                    : ignore_insertion(&analysis->context, finding, in_whole_file);
  return (Port){edit, 1, 1};
}

bool helper_module_is_for_another(const Analysis *analysis, Str text) {
  Arena arena = {0};
  const char *module = str_copy(&arena, text);
  bool is_other = false;
  for (const char *names = catalog_target_names(); *names; names += strspn(names, ", ")) {
    Str name = {names, strcspn(names, ",")};
    names += name.length;
    is_other |= !str_is(name, catalog_target_root(analysis->context.catalog)) &&
                (strstr(module, str_format(&arena, "\nimport %.*s", STR_ARG(name))) ||
                 strstr(module, str_format(&arena, "\nfrom %.*s import", STR_ARG(name))));
  }
  arena_free(&arena);
  return is_other;
}
