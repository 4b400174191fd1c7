#include "analysis/analysis_state.h"

#include "analysis/dialect.h"
#include "analysis/libraries.h"
#include "analysis/modules.h"
#include "analysis/resolve.h"

#include <stdlib.h>

const char *fix_class_name(FixClass fix) {
  static const char *const names[] = {"safe", "review", "none"};
  return names[fix];
}

static size_t count_openings(Str text, const char *quote) {
  size_t count = 0;
  for (size_t at = 1; (at = str_find(text, str_from(quote), at)) < text.length; at++)
    count += strchr("([= ", text.data[at - 1]) != NULL;
  return count;
}

static bool prefers_single_quotes(Str text) {
  return count_openings(text, "'") > count_openings(text, "\"");
}

static Finding *new_finding(Analysis *analysis, Finding value) {
  Finding *finding = ARENA_NEW(&analysis->arena, Finding);
  *finding = value;
  return finding;
}

static void add_unless_ignored(Analysis *analysis, Finding *finding) {
  if (!ignores_cover(&analysis->ignores, finding->api, finding->code, finding->start, finding->end))
    VEC_PUSH(&analysis->arena, analysis->findings, finding);
}

static void add_syntax_errors(Analysis *analysis) {
  static const char *const messages[][2] = {
      [PROBLEM_INVALID] = {"This is not valid Python, or is a form that torchport cannot read.",
                           "此处不是有效的 Python 语法，或是 torchport 无法读取的写法。"},
      [PROBLEM_UNCLOSED_BRACKET] = {"A bracket is never closed.", "括号没有闭合。"},
      [PROBLEM_UNMATCHED_BRACKET] = {"The brackets do not match.", "括号不匹配。"},
      [PROBLEM_UNCLOSED_STRING] = {"A string is never closed.", "字符串没有闭合。"},
      [PROBLEM_UNFINISHED] = {"This statement is unfinished.", "语句不完整。"},
      [PROBLEM_INDENTATION] = {"The indentation does not fit the lines above.",
                               "缩进与上文不匹配。"},
      [PROBLEM_TABS] = {"The indentation mixes tabs and spaces.", "缩进混用了制表符和空格。"},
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
    add_unless_ignored(analysis, finding);
}

static bool imports_target(const Context *context) {
  const Bindings *imports = &context->program->imports;
  for (size_t i = 0; i < imports->count; i++)
    if (resolve_names_port(context, imports->items[i]->path))
      return true;
  return false;
}

// In a finished port, such a comment has done its work of keeping `fix` off a line.
static void add_unused_ignores(Analysis *analysis) {
  const char *message = SAY(analysis->context.language,
                            "[Unused ignore] This comment silences nothing, and can be deleted.",
                            "[多余的忽略注释] 此注释没有忽略任何问题，可以删除。");
  if (!analysis->uses.count && imports_target(&analysis->context))
    return;
  for (size_t i = 0; i < analysis->ignores.comments.count; i++) {
    const Ignore *ignore = &analysis->ignores.comments.items[i];
    if (ignore->is_used)
      continue;
    Finding *finding = new_finding(analysis, (Finding){ignore->comment->start, ignore->comment->end,
                                                       .code = UNUSED_IGNORE_CODE,
                                                       .message = message, .fix = FIX_REVIEW});
    VEC_PUSH(&analysis->arena, analysis->findings, finding);
  }
}

Use *analysis_first_import(const Analysis *analysis) {
  for (size_t i = 0; i < analysis->uses.count; i++)
    if (analysis->uses.items[i]->kind == USE_IMPORT)
      return analysis->uses.items[i];
  return NULL;
}

// Says why the import stays, once nothing else in the file does. Asking earlier would have every
// keystroke analyse other files.
static void hold_last_import(Analysis *analysis) {
  Context *context = &analysis->context;
  Use *import = analysis_first_import(analysis);
  for (size_t i = 0; i < analysis->uses.count; i++)
    if (analysis->uses.items[i]->reported && analysis->uses.items[i]->kind != USE_IMPORT)
      return;
  const char *path = import && !import->is_pinned ? dialect_dependent(context, NULL) : NULL;
  if (!path)
    return;
  import->is_pinned = true;
  import->plan.fix = FIX_NONE;
  import->plan.reason = str_format(
      context->arena,
      SAY(context->language,
          "Only this import shows that %s handles torch's tensors: port that file first.",
          "只有这条导入能表明 %s 处理的是 torch 的 Tensor：请先迁移该文件。"),
      modules_file_name(path));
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
    add_unless_ignored(analysis, finding);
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
  context->program = program_read(&analysis->arena, source, modules_chunk_store(options->project));
  context->program->path = options->path;
  dialect_link_imports(context);
  context->prefers_single_quotes = prefers_single_quotes(source_text(source));
  analysis->ignores = ignores_read(context, options->ignored);
  context->ignores = &analysis->ignores;
  analysis->uses = uses_find(context);
  hold_last_import(analysis);
  for (size_t i = 0; i < analysis->uses.count; i++) {
    Use *use = analysis->uses.items[i];
    if (!use->reported || use->is_ignored)
      continue;
    use_describe(context, use);
    use->finding.removes = use->plan.removes;
    use->finding.is_import = use->kind == USE_IMPORT;
    VEC_PUSH(&analysis->arena, analysis->findings, &use->finding);
  }
  LibraryFindings flagged = libraries_find_torch_only(context);
  for (size_t i = 0; i < flagged.count; i++)
    add_unless_ignored(analysis, &flagged.items[i]);
  add_markers(analysis);
  add_syntax_errors(analysis);
  add_unused_ignores(analysis);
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

const Table *analysis_files_read(const Analysis *analysis) {
  return &analysis->context.consulted;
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

FindingList analysis_copy_findings(const Analysis *analysis, Arena *arena) {
  size_t count = analysis->findings.count;
  FindingList list = {ARENA_ARRAY(arena, Finding, count), count, count};
  for (size_t i = 0; i < count; i++) {
    Finding *finding = &list.items[i];
    *finding = *analysis->findings.items[i];
    finding->api = str_keep(arena, finding->api);
    finding->message = str_keep(arena, finding->message);
    finding->action = str_keep(arena, finding->action);
  }
  return list;
}

size_t analysis_first_finding_from(const Analysis *analysis, size_t offset) {
  size_t low = 0;
  for (size_t high = analysis->findings.count; low < high;) {
    size_t middle = (low + high) / 2;
    if (analysis->findings.items[middle]->start < offset)
      low = middle + 1;
    else
      high = middle;
  }
  return low;
}

const Finding *analysis_finding_at(const Analysis *analysis, size_t start, size_t end,
                                   const char *api) {
  for (size_t i = analysis_first_finding_from(analysis, start);
       i < analysis->findings.count && analysis->findings.items[i]->start == start; i++) {
    const Finding *finding = analysis->findings.items[i];
    if (finding->end == end && str_equal(str_from(finding->api), str_from(api)))
      return finding;
  }
  return NULL;
}

bool analysis_has_fix(const Analysis *analysis) {
  for (size_t i = 0; i < analysis->findings.count; i++)
    if (analysis->findings.items[i]->action)
      return true;
  return false;
}

bool analysis_has_fix_between(const Analysis *analysis, size_t start, size_t end) {
  for (size_t i = analysis_first_finding_from(analysis, start);
       i < analysis->findings.count && analysis->findings.items[i]->start < end; i++)
    if (analysis->findings.items[i]->action && !analysis->findings.items[i]->is_import)
      return true;
  return false;
}

const Finding *analysis_syntax_error(const Analysis *analysis) {
  return analysis->syntax_error;
}

const Uses *analysis_uses(const Analysis *analysis) {
  return &analysis->uses;
}

Use *analysis_use_of(const Analysis *analysis, const Finding *finding) {
  for (size_t i = 0; finding && i < analysis->uses.count; i++)
    if (&analysis->uses.items[i]->finding == finding)
      return analysis->uses.items[i];
  return NULL;
}

Definitions analysis_definitions(Analysis *analysis) {
  const Program *program = analysis->context.program;
  const Node *root = program->syntax.root;
  Definitions found = {0};
  for (const Node *node = root->first; node;) {
    bool is_helper = node->parent == root && program_is_helper(program, node);
    if (!is_helper && (node->kind == NODE_FUNCTION || node->kind == NODE_CLASS))
      VEC_PUSH(&analysis->arena, found,
               (Definition){node_statement(node)->start, node->end,
                            program_text(program, node_child(node, FIELD_NAME)),
                            node->kind == NODE_CLASS});
    node = is_helper ? node_skip(node, root) : node_walk(node, root);
  }
  return found;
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
