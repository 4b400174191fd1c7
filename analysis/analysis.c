#include "analysis/analysis.h"

#include "analysis/dialect.h"
#include "analysis/explain.h"
#include "analysis/libraries.h"
#include "analysis/modules.h"
#include "analysis/port.h"

#include <stdlib.h>

struct Analysis {
  Arena arena;
  Context context;
  ParsedHelpers parsed;
  Uses uses;
  Vec(Finding *) findings;
  const Finding *syntax_error;
};

const char *fix_class_name(FixClass fix) {
  static const char *const names[] = {"safe", "review", "none"};
  return names[fix];
}

static bool prefers_single_quotes(Str text) {
  long lead = 0;
  for (size_t i = 1; i < text.length; i++)
    if ((text.data[i] == '\'' || text.data[i] == '"') && strchr("([= ", text.data[i - 1]))
      lead += text.data[i] == '\'' ? 1 : -1;
  return lead > 0;
}

static Finding *new_finding(Analysis *analysis, Finding value) {
  Finding *finding = ARENA_NEW(&analysis->arena, Finding);
  *finding = value;
  return finding;
}

static void add_syntax_errors(Analysis *analysis) {
  static const char *const messages[][2] = {
      [PROBLEM_INVALID] = {"This is not valid Python.", "此处不是有效的 Python 语法。"},
      [PROBLEM_UNCLOSED_BRACKET] = {"A bracket is never closed.", "括号没有闭合。"},
      [PROBLEM_UNMATCHED_BRACKET] = {"The brackets do not match.", "括号不匹配。"},
      [PROBLEM_UNCLOSED_STRING] = {"A string is never closed.", "字符串没有闭合。"},
      [PROBLEM_UNFINISHED] = {"This statement is unfinished.", "语句不完整。"},
      [PROBLEM_INDENTATION] = {"The indentation does not fit the lines above.",
                               "缩进与上文不匹配。"},
      [PROBLEM_TOO_DEEP] = {"This is nested too deeply to analyse.", "嵌套过深，无法分析。"},
  };
  const Syntax *syntax = &analysis->context.program->syntax;
  Language language = analysis->context.language;
  const Problem *first = NULL;
  for (size_t i = 0; i < syntax->problems.count; i++)
    if (!first || syntax->problems.items[i].start < first->start)
      first = &syntax->problems.items[i];
  if (!first)
    return;
  size_t end = line_end(syntax->text, first->start);
  Finding *finding = new_finding(
      analysis, (Finding){.start = first->start,
                          .end = first->end < end ? first->end : end,
                          .code = "syntax-error",
                          .message = str_format(&analysis->arena, "[%s] %s",
                                                SAY(language, "Syntax error", "语法错误"),
                                                messages[first->kind][language]),
                          .fix = FIX_NONE});
  analysis->syntax_error = finding;
  if (analysis->uses.count)
    VEC_PUSH(&analysis->arena, analysis->findings, finding);
}

static void add_markers(Analysis *analysis) {
  const Syntax *syntax = &analysis->context.program->syntax;
  for (size_t i = 0; i < syntax->comments.count; i++) {
    const Node *comment = syntax->comments.items[i];
    Str text = node_text(syntax, comment);
    if (!str_starts_with(text, REVIEW_MARKER))
      continue;
    const char *rest =
        str_copy(&analysis->arena, str_slice(text, strlen(REVIEW_MARKER), text.length));
    const char *message = str_format(&analysis->arena,
                                     SAY(analysis->context.language,
                                         "[To review] %s Delete this comment once it is checked.",
                                         "[待确认] %s 确认后请删除此注释。"),
                                     rest);
    Finding *finding = new_finding(
        analysis, (Finding){.start = comment->start,
                            .end = comment->end,
                            .api = str_copy(&analysis->arena, (Str){rest, strcspn(rest, ":")}),
                            .code = "review-marker",
                            .message = message,
                            .fix = FIX_REVIEW});
    VEC_PUSH(&analysis->arena, analysis->findings, finding);
  }
}

static int compare_findings(const void *a, const void *b) {
  const Finding *one = *(Finding *const *)a;
  const Finding *other = *(Finding *const *)b;
  if (one->start != other->start)
    return one->start < other->start ? -1 : 1;
  return one->end != other->end ? (one->end < other->end ? 1 : -1) : strcmp(one->code, other->code);
}

Analysis *analysis_run(Source *source, const AnalysisOptions *options) {
  Analysis *analysis = memory_new(sizeof *analysis);
  Context *context = &analysis->context;
  *context = (Context){&analysis->arena, options->catalog, options->language, options->style};
  context->project = options->path ? options->project : NULL;
  context->program = program_read(&analysis->arena, source);
  context->program->path = options->path;
  dialect_link_imports(context);
  context->prefers_single_quotes = prefers_single_quotes(source_text(source));
  analysis->uses = uses_find(context);
  for (size_t i = 0; i < analysis->uses.count; i++) {
    Use *use = analysis->uses.items[i];
    if (!use->reported)
      continue;
    use_describe(context, use);
    VEC_PUSH(&analysis->arena, analysis->findings, &use->finding);
  }
  LibraryFindings flagged = libraries_find_torch_only(context);
  for (size_t i = 0; i < flagged.count; i++)
    VEC_PUSH(&analysis->arena, analysis->findings, &flagged.items[i]);
  add_markers(analysis);
  add_syntax_errors(analysis);
  if (analysis->findings.count)
    qsort(analysis->findings.items, analysis->findings.count, sizeof(Finding *), compare_findings);
  return analysis;
}

void analysis_free(Analysis *analysis) {
  if (!analysis)
    return;
  parsed_helpers_free(&analysis->parsed);
  modules_release(&analysis->context);
  arena_free(&analysis->arena);
  free(analysis);
}

bool analysis_depends_on(const Analysis *analysis, const char *path) {
  return modules_were_read(&analysis->context, path);
}

bool analysis_borrows_dialect(const Analysis *analysis) {
  return analysis->uses.count && !dialect_is_declared(&analysis->uses);
}

bool analysis_may_speak_torch(Analysis *analysis) {
  return analysis->uses.count || dialect_may_be_borrowed(&analysis->context);
}

size_t analysis_finding_count(const Analysis *analysis) {
  return analysis->findings.count;
}

const Finding *analysis_finding(const Analysis *analysis, size_t index) {
  return analysis->findings.items[index];
}

const Finding *analysis_syntax_error(const Analysis *analysis) {
  return analysis->syntax_error;
}

const Uses *analysis_uses(const Analysis *analysis) {
  return &analysis->uses;
}

Str analysis_shown_rewrite(Analysis *analysis, const Use *use) {
  Context *context = &analysis->context;
  if (!use->reported || !use->plan.changes || use->plan.removes)
    return (Str){0};
  Str text = rewrite_plain_text(context, &use->plan.rewrite);
  size_t indent = line_indent(context->program->syntax.text, use->plan.replaced->start).length;
  Buffer shown = {0};
  for (size_t at = 0; at < text.length; at = line_after(text, at)) {
    size_t skipped = at && line_indent(text, at).length >= indent ? indent : 0;
    buffer_puts(&shown, at ? "\n" : "");
    buffer_add(&shown, str_slice(text, at + skipped, line_end(text, at)));
  }
  return str_from(buffer_finish(&shown, context->arena));
}

static const char *hover_verdict(Context *context, const Use *use) {
  const char *verdict = use_verdict(context, use);
  if (!use->receiver)
    return verdict;
  return str_format(context->arena, SAY(context->language, "Receiver: %s. %s", "调用对象：%s。%s"),
                    type_describe(context, infer(context, use->receiver)), verdict);
}

bool analysis_hover(Analysis *analysis, size_t offset, PageFormat format, Buffer *out,
                    size_t *start, size_t *end) {
  Context *context = &analysis->context;
  const Use *innermost = NULL;
  for (size_t i = 0; i < analysis->uses.count; i++) {
    const Use *use = analysis->uses.items[i];
    if (use->api && use->finding.start <= offset && offset < use->finding.end &&
        (!innermost || use->finding.start >= innermost->finding.start))
      innermost = use;
  }
  if (!innermost)
    return false;
  *start = innermost->finding.start;
  *end = innermost->finding.end;
  PageOptions options = {format, context->language, analysis_shown_rewrite(analysis, innermost),
                         hover_verdict(context, innermost)};
  return explain_write(out, context->catalog, innermost->api->name, &options);
}

ImportSummary analysis_imports(Analysis *analysis) {
  const Program *program = analysis->context.program;
  ImportSummary summary = {0};
  Vec(Str) modules = {0};
  for (size_t i = 0; i < program->imports.count; i++) {
    Str root = str_first_part(program->imports.items[i]->path);
    summary.has_relative_import |= !root.length;
    if (root.length)
      VEC_PUSH(&analysis->arena, modules, root);
  }
  for (const Node *at = program->syntax.root->first; at; at = at->next)
    summary.has_main_guard |=
        at->kind == NODE_IF &&
        strstr(str_copy(&analysis->arena, program_text(program, at->first)), "__name__");
  summary.modules = modules.items;
  summary.module_count = modules.count;
  return summary;
}

static Source *source_after(const Port *port, Str text) {
  Buffer ported = {0};
  port_apply(port, text, &ported);
  Source *source = source_new(buffer_str(&ported));
  buffer_free(&ported);
  return source;
}

static Port port_rounds(Analysis *analysis, const PortRequest *request, int rounds);

// Less can be inferred of ported code, so where the file still speaks torch, a call that was fine
// can come to need a helper. Porting the result once more leaves nothing for a second run.
static Port port_again(Analysis *analysis, Port port, PortRequest request, int rounds) {
  const Context *context = &analysis->context;
  Source *source = source_after(&port, context->program->syntax.text);
  Analysis *next =
      analysis_run(source, &(AnalysisOptions){context->catalog, context->language, context->style,
                                              context->project, context->program->path});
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

static Port port_rounds(Analysis *analysis, const PortRequest *request, int rounds) {
  const Use *only = NULL;
  for (size_t i = 0; request->only && i < analysis->uses.count; i++)
    if (&analysis->uses.items[i]->finding == request->only)
      only = analysis->uses.items[i];
  if (!analysis->uses.count || (request->only && (!only || !request->only->action)))
    return (Port){0};
  Library library = {request->parsed ? request->parsed : &analysis->parsed};
  // Its first fix brings an import of the target, after which the file is no longer touched.
  if (analysis_borrows_dialect(analysis)) {
    only = NULL;
    for (size_t i = 0; request->safe_only && i < analysis->findings.count; i++)
      if (analysis->findings.items[i]->fix == FIX_REVIEW && analysis->findings.items[i]->action)
        return (Port){0};
  }
  Port port = port_run(&analysis->context, &library, &analysis->uses, only, request);
  bool speaks_torch = false;
  for (size_t i = 0; i < analysis->uses.count; i++)
    speaks_torch |= analysis->uses.items[i]->kind == USE_IMPORT &&
                    analysis->uses.items[i]->port.fate == IMPORT_STAYS;
  return !only && port.edit_count && speaks_torch && rounds > 1
             ? port_again(analysis, port, *request, rounds - 1)
             : port;
}

Port analysis_port(Analysis *analysis, const PortRequest *request) {
  enum { MOST_ROUNDS = 3 };
  return port_rounds(analysis, request, MOST_ROUNDS);
}
