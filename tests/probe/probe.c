// Shows tests what the commands do not: which branch of a rule each use takes, what each rule could
// call safe, single fixes, and rules and targets that are not shipped.
//
//   torchport-probe [--target-file JSON] [--rules JSON] COMMAND
//     uses FILE...    a JSON line for each use of torch
//     rules           a JSON line for each shipped rule; fails if one cannot be read
//     explain API...  their pages as JSON
//     findings FILE   a JSON line for each finding
//     port FILE [MODULE]   the ported file, with its helpers inline or imported from MODULE
//     shuffle SEED FILE   the file after applying its quick fixes one by one, in a random order
#include "analysis/explain.h"
#include "analysis/use.h"

#include <jansson.h>
#include <stdio.h>
#include <stdlib.h>

static Arena arena;

static _Noreturn void fail(const char *subject, const char *cause) {
  fprintf(stderr, "%s: %s\n", subject, cause);
  _Exit(2);
}

static Str read_file(const char *path) {
  FILE *file = fopen(path, "rb");
  if (!file)
    fail(path, "cannot be read");
  Buffer text = {0};
  char chunk[BUFSIZ];
  for (size_t length = 0; (length = fread(chunk, 1, sizeof chunk, file));)
    buffer_add(&text, (Str){chunk, length});
  fclose(file);
  size_t length = text.length;
  return (Str){buffer_finish(&text, &arena), length};
}

static void print_line(json_t *json) {
  json_dumpf(json, stdout, 0);
  putchar('\n');
  json_decref(json);
}

static void add_once(json_t *list, Str word) {
  for (size_t i = 0; i < json_array_size(list); i++)
    if (str_is(word, json_string_value(json_array_get(list, i))))
      return;
  json_array_append_new(list, json_stringn(word.data, word.length));
}

static int line_at(Str text, size_t offset) {
  int line = 1;
  for (size_t i = 0; i < offset; i++)
    line += text.data[i] == '\n';
  return line;
}

static void print_uses(const Uses *uses, Str text, const char *path) {
  for (size_t i = 0; i < uses->count; i++) {
    const Use *use = uses->items[i];
    json_t *params = json_array();
    for (size_t k = 0; k < use->plan.call.arguments.count; k++) {
      const Argument *argument = &use->plan.call.arguments.items[k];
      Str value = str_slice(text, argument->value->start, argument->value->end);
      if (argument->param && !literal_equal(literal_parse(value),
                                            literal_parse(str_from(argument->param->default_text))))
        add_once(params, str_from(argument->param->name));
    }
    print_line(json_pack(
        "{ss si si si ss ss ss so sb}", "path", path, "line", line_at(text, use->finding.start),
        "column", (int)(use->finding.start - line_start(text, use->finding.start) + 1), "end_line",
        line_at(text, use->finding.end), "api", use->finding.api, "fix",
        fix_class_name(use->plan.fix), "branch", use->plan.label ? use->plan.label : "rule",
        "params", params, "reported", use->reported));
  }
}

static int column_at(Str text, size_t offset) {
  int column = 1;
  for (size_t i = line_start(text, offset); i < offset; i++)
    column += (text.data[i] & 0xC0) != 0x80;
  return column;
}

static void print_findings(const Analysis *analysis, Str text) {
  const Uses *uses = analysis_uses(analysis);
  for (size_t i = 0; i < analysis_finding_count(analysis); i++) {
    const Finding *finding = analysis_finding(analysis, i);
    bool is_import = false;
    for (size_t k = 0; k < uses->count; k++)
      is_import |= &uses->items[k]->finding == finding && uses->items[k]->kind == USE_IMPORT;
    print_line(json_pack("{si si si ss? ss ss ss sb}", "line", line_at(text, finding->start),
                         "column", column_at(text, finding->start), "end_column",
                         column_at(text, finding->end), "api", finding->api, "code", finding->code,
                         "fix", fix_class_name(finding->fix), "message", finding->message, "import",
                         is_import));
  }
}

static void print_analysis(const AnalysisOptions *options, const char *path, bool of_uses) {
  Str text = read_file(path);
  Source *source = source_new(text);
  Analysis *analysis = analysis_run(source, options);
  if (of_uses)
    print_uses(analysis_uses(analysis), text, path);
  else
    print_findings(analysis, text);
  analysis_free(analysis);
  source_free(source);
}

typedef struct {
  json_t *branches, *params, *helpers, *targets;
} Summary;

static void add_name(Summary *summary, Str name) {
  if (str_starts_with(name, "@"))
    add_once(summary->helpers, str_first_part(str_slice(name, 1, name.length)));
  else if (str_contains(name, '.'))
    add_once(summary->targets, name);
}

static void add_template(Summary *summary, const Template *template) {
  for (size_t i = 0; template && i < template->tokens.count; i++)
    if (template->tokens.items[i].kind == TOKEN_NAME)
      add_name(summary, template->tokens.items[i].text);
}

static bool lets_through(const Branch *branch, const char *param) {
  const Row *row = branch_row(branch, param);
  if (branch->action == ACTION_WRITE)
    return template_uses(branch->write, param) || (row && (row->drop || row->wrap.count));
  return branch->action == ACTION_CALL || branch->action == ACTION_KEEP ||
         (branch->action == ACTION_MAP && !(row && row->unsupported));
}

// Whether a case or a doubt turns every call that passes the parameter into `review` or `none`.
static bool is_refused(const Condition *condition, const char *param) {
  if (condition && condition->kind == CONDITION_KNOWN)
    return is_refused(condition->left, param);
  return condition && ((condition->kind == CONDITION_HAS && strcmp(condition->param, param) == 0) ||
                       (condition->kind == CONDITION_OR && (is_refused(condition->left, param) ||
                                                            is_refused(condition->right, param))));
}

static bool is_safe(const Branch *branch) {
  return branch->action != ACTION_NONE && !branch->review.in[0];
}

static void add_branch(Summary *summary, const Api *api, const Branch *branch) {
  if (!branch)
    return;
  add_name(summary, str_from(branch->callee));
  add_template(summary, branch->write);
  for (size_t i = 0; i < branch->rows.count; i++) {
    const Row *row = &branch->rows.items[i];
    for (size_t k = 0; k < row->value.count; k++)
      add_template(summary, row->value.items[k].template);
    for (size_t k = 0; k < row->wrap.count; k++)
      add_template(summary, row->wrap.items[k].template);
  }
  if (!is_safe(branch) || branch == api->rule->native)
    return;
  add_once(summary->branches, str_from(branch->label));
  for (size_t i = 0; i < api->overloads.count && branch != api->rule->override; i++) {
    for (size_t k = 0; k < api->overloads.items[i].params.count; k++) {
      const char *param = api->overloads.items[i].params.items[k].name;
      bool refused = false;
      for (size_t n = 0; n < api->rule->cases.count; n++)
        refused |= !is_safe(&api->rule->cases.items[n]) &&
                   is_refused(api->rule->cases.items[n].condition, param);
      for (size_t n = 0; n < api->rule->doubts.count; n++)
        refused |= is_refused(api->rule->doubts.items[n].condition, param);
      if (!refused && lets_through(branch, param))
        add_once(summary->params, str_from(param));
    }
  }
}

static bool print_rule(Catalog *catalog, const char *name) {
  static const char *const kinds[] = {"module",   "function", "class",
                                      "constant", "method",   "attribute"};
  const Api *api = catalog_api(catalog, str_from(name));
  if (!api || !api->rule || strcmp(api->name, name) != 0) {
    fprintf(stderr, "%s: %s\n", name,
            !api              ? "torch has no such name"
            : api->rule_error ? api->rule_error
                              : "a second path has no rule of its own");
    return false;
  }
  const Rule *rule = api->rule;
  Summary summary = {json_array(), json_array(), json_array(), json_array()};
  const Branch *branches[] = {&rule->main, rule->fallback, rule->assign, rule->native};
  for (size_t i = 0; i < COUNT_OF(branches); i++)
    add_branch(&summary, api, branches[i]);
  for (size_t i = 0; i < rule->cases.count; i++)
    add_branch(&summary, api, &rule->cases.items[i]);
  add_template(&summary, rule->type);
  add_template(&summary, rule->returns_wrap);
  add_name(&summary, str_from(rule->to));
  print_line(json_pack("{ss ss ss si sb so so so so}", "api", name, "code",
                       category_code(api->category), "kind", kinds[api->kind], "category",
                       (int)api->category, "gpu", rule->gpu, "safe_branches", summary.branches,
                       "params", summary.params, "helpers", summary.helpers, "targets",
                       summary.targets));
  return true;
}

// Applies one quick fix, or with no `seed`, the whole-file port. False when nothing changed.
static bool fix_once(const AnalysisOptions *options, Source *source, uint32_t *seed,
                     const char *module) {
  Analysis *analysis = analysis_run(source, options);
  Vec(const Finding *) fixable = {0};
  for (size_t i = 0; i < analysis_finding_count(analysis); i++)
    if (analysis_finding(analysis, i)->action)
      VEC_PUSH(&arena, fixable, analysis_finding(analysis, i));
  PortRequest request = {.helper_module = module};
  if (seed && fixable.count) {
    *seed = *seed * 1664525U + 1013904223U;
    request.only = fixable.items[(*seed >> 8U) % fixable.count];
  }
  Port port = fixable.count ? analysis_port(analysis, &request) : (Port){0};
  if (request.only && !port.edit_count)
    fail(request.only->message, "its quick fix changes nothing");
  Buffer ported = {0};
  port_apply(&port, source_text(source), &ported);
  analysis_free(analysis);
  source_edit(source, 0, source_text(source).length, buffer_str(&ported));
  buffer_free(&ported);
  return port.edit_count;
}

static void print_ported(const AnalysisOptions *options, const char *path, uint32_t *seed,
                         const char *module) {
  enum { MOST_FIXES = 5000 };
  Source *source = source_new(read_file(path));
  for (int fixes = 0; fix_once(options, source, seed, module) && seed; fixes++)
    if (fixes == MOST_FIXES)
      fail(path, "the quick fixes never end");
  fwrite(source_text(source).data, 1, source_text(source).length, stdout);
  source_free(source);
}

static bool run(const AnalysisOptions *options, Str command, char **arguments) {
  bool succeeded = true;
  if (str_in_words(command, "uses findings")) {
    for (; *arguments; arguments++)
      print_analysis(options, *arguments, str_is(command, "uses"));
  } else if (str_is(command, "rules")) {
    for (size_t i = 0; catalog_rule_name(options->catalog, i); i++)
      succeeded &= print_rule(options->catalog, catalog_rule_name(options->catalog, i));
  } else if (str_is(command, "explain") && arguments[0]) {
    for (; *arguments; arguments++) {
      Buffer page = {0};
      succeeded &= explain_write(&page, options->catalog, *arguments, &(PageOptions){PAGE_JSON});
      fputs(buffer_finish(&page, &arena), stdout);
    }
  } else if (str_is(command, "port") && arguments[0]) {
    print_ported(options, arguments[0], NULL, arguments[1]);
  } else if (str_is(command, "shuffle") && arguments[0] && arguments[1]) {
    uint32_t seed = (uint32_t)strtoul(arguments[0], NULL, 10);
    print_ported(options, arguments[1], &seed, NULL);
  } else {
    fail("torchport-probe", "unknown command");
  }
  return succeeded;
}

int main(int argc, char **argv) {
  int at = 1;
  bool own_target = at + 1 < argc && strcmp(argv[at], "--target-file") == 0;
  const char *target = getenv("TORCHPORT_TARGET");
  AnalysisOptions options = {own_target ? catalog_new(read_file(argv[at + 1]).data)
                                        : catalog_open(target ? target : "paddle")};
  if (!options.catalog)
    fail("target", "cannot be read");
  for (at += own_target ? 2 : 0; at + 1 < argc && strcmp(argv[at], "--rules") == 0; at += 2) {
    const char *cause = catalog_add_rules(options.catalog, read_file(argv[at + 1]).data);
    if (cause)
      fail(argv[at + 1], cause);
  }
  bool succeeded = at < argc && run(&options, str_from(argv[at]), argv + at + 1);
  catalog_close(options.catalog);
  arena_free(&arena);
  return !succeeded;
}
