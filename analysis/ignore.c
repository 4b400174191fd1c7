#include "analysis/ignore.h"

#include "analysis/use.h"
#include "mappings/page_content.h"

#define IGNORE_WORDS "torchport: ignore"
#define FILE_SUFFIX "-file"

// What follows the words, wherever in the comment they stand after a `#`; NULL when they do not.
static const char *after_directive(Arena *arena, Str comment) {
  for (const char *at = str_copy(arena, comment); (at = strchr(at, '#'));) {
    at += 1 + strspn(at + 1, " \t");
    if (!str_starts_with(str_from(at), "torchport:"))
      continue;
    at += strlen("torchport:");
    at += strspn(at, " \t");
    if (str_starts_with(str_from(at), "ignore"))
      return at + strlen("ignore");
  }
  return NULL;
}

static const Node *innermost_at(const Node *node, size_t offset) {
  for (const Node *child = node->first; child && child->start <= offset;) {
    if (offset < child->end) {
      node = child;
      child = node->first;
    } else {
      child = child->next;
    }
  }
  return node;
}

// The end of the code that a comment on its own line stands above: a statement, the header of one
// that has a body, or a line inside brackets.
static size_t end_of_next_code(const Program *program, size_t at) {
  Str text = program->syntax.text;
  Str line = {0};
  while (!line.length || line.data[0] == '#') {
    size_t previous = at;
    at = line_after(text, at);
    if (at >= text.length || lines_leave_cell(text, previous, at + 1))
      return at;
    line = str_trim(str_slice(text, at, line_end(text, at)));
  }
  size_t start = (size_t)(line.data - text.data);
  size_t end = line_end(text, at);
  for (const Node *node = innermost_at(program->syntax.root, start);
       node->parent && node->start == start && node->kind != NODE_BLOCK &&
       node->kind != NODE_DECORATED;
       node = node->parent) {
    const Node *last = node;
    for (const Node *part = node->first; part && part->next; part = part->next)
      if (part->next->kind == NODE_BLOCK && last == node)
        last = part;
    end = last->end > end && (last != node || !node_is(node->first, NODE_BLOCK)) ? last->end : end;
  }
  return end;
}

// Takes the next of some names, without a `.*` after it. Empty at the end.
static Str next_name(const char **names) {
  *names += strspn(*names, " \t,");
  Str name = {*names, strcspn(*names, " \t,")};
  *names += name.length;
  name.length -= str_ends_with(name, ".*") ? 2 : 0;
  return name;
}

// Findings carry full names, and people write F.relu and nn.Linear.
static const char *with_full_names(Context *context, const char *names) {
  Buffer all = {0};
  for (Str name; (name = next_name(&names)).length;) {
    const Api *api =
        page_find_api(context->catalog, context->arena, str_copy(context->arena, name));
    bool is_short = api && !str_is(name, api->name);
    buffer_printf(&all, "%.*s %s ", STR_ARG(name), is_short ? api->name : "");
  }
  return buffer_finish(&all, context->arena);
}

Ignores ignores_read(Context *context, const char *names) {
  const Syntax *syntax = &context->program->syntax;
  Ignores ignores = {.names = names ? with_full_names(context, names) : NULL};
  for (size_t i = 0; i < syntax->comments.count; i++) {
    const Node *comment = syntax->comments.items[i];
    Str text = node_text(syntax, comment);
    const char *rest = str_contains(text, ':') ? after_directive(context->arena, text) : NULL;
    bool in_whole_file = str_starts_with(str_from(rest), FILE_SUFFIX);
    if (!rest || !strchr(" \t[#:", *(rest += in_whole_file ? strlen(FILE_SUFFIX) : 0)))
      continue;
    Ignore ignore = {comment, line_start(syntax->text, comment->start), comment->end};
    if (in_whole_file)
      ignore = (Ignore){comment, 0, syntax->text.length, .in_whole_file = true};
    else if (line_starts_at(syntax->text, comment->start))
      ignore.end = end_of_next_code(context->program, comment->end);
    rest += strspn(rest, " \t");
    if (*rest == '[')
      ignore.names = with_full_names(
          context, str_copy(context->arena, (Str){rest + 1, strcspn(rest + 1, "]")}));
    VEC_PUSH(context->arena, ignores.comments, ignore);
  }
  return ignores;
}

// A name also stands for everything under it.
static bool lists(const char *names, const char *api, const char *code) {
  for (Str name; names && (name = next_name(&names)).length;) {
    if (str_is(name, code) || (api && strncmp(api, name.data, name.length) == 0 &&
                               (!api[name.length] || api[name.length] == '.')))
      return true;
  }
  return false;
}

bool ignores_cover(Ignores *ignores, const char *api, const char *code, size_t start, size_t last) {
  bool is_covered = lists(ignores->names, api, code);
  for (size_t i = 0; i < ignores->comments.count; i++) {
    Ignore *ignore = &ignores->comments.items[i];
    bool follows_end = ignore->start < last && last <= ignore->comment->start;
    if (((ignore->start <= start && start <= ignore->end) || follows_end) &&
        (!ignore->names || lists(ignore->names, api, code)))
      is_covered = ignore->is_used = true;
  }
  return is_covered;
}

size_t ignores_place_above(const Ignores *ignores, size_t line) {
  for (size_t i = 0; i < ignores->comments.count; i++) {
    const Ignore *ignore = &ignores->comments.items[i];
    if (!ignore->in_whole_file && ignore->comment->end < line && line < ignore->end)
      return ignore->start;
  }
  return line;
}

// A comment above a decorator covers no more than that, so a header's goes below the decorators.
static size_t place_for(const Context *context, const Node *node) {
  const Node *statement = node_statement(node);
  for (const Node *at = node; at != statement; at = at->parent)
    if (at->parent->kind == NODE_DECORATED && at->kind != NODE_DECORATOR)
      return line_start(context->program->syntax.text, at->start);
  return use_comment_place(context, node);
}

Edit ignore_insertion(Context *context, const Finding *finding, bool in_whole_file) {
  const Syntax *syntax = &context->program->syntax;
  const Node *node = innermost_at(syntax->root, finding->start);
  // Above the first statement is below a shebang and a coding line.
  size_t place = in_whole_file || !node->parent
                     ? line_start(syntax->text, in_whole_file && syntax->root->first
                                                    ? syntax->root->first->start
                                                    : finding->start)
                     : place_for(context, node);
  const char *line = str_format(
      context->arena, "%.*s# " IGNORE_WORDS "%s[%s]%s", STR_ARG(line_indent(syntax->text, place)),
      in_whole_file ? FILE_SUFFIX : "", finding->api, line_ending_of(syntax->text));
  return (Edit){place, place, str_from(line)};
}

Edit ignore_removal(Context *context, const Finding *finding) {
  Str text = context->program->syntax.text;
  Str comment = str_slice(text, finding->start, finding->end);
  const char *rest = after_directive(context->arena, comment);
  // Other tools' directives in the same comment stay.
  size_t start = finding->end - strlen(rest);
  size_t end = start + strcspn(rest, "#");
  while (text.data[start] != '#')
    start--;
  if (end < finding->end)
    return (Edit){start, end};
  if (line_starts_at(text, start))
    return (Edit){line_start(text, start), line_after(text, end)};
  while (text.data[start - 1] == ' ' || text.data[start - 1] == '\t')
    start--;
  return (Edit){start, end};
}
