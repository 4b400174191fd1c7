#include "analysis/edits.h"

#include "analysis/resolve.h"
#include "analysis/use.h"

#include <stdlib.h>

void edits_add(Edits *edits, size_t start, size_t end, Str text, Rank rank) {
  RankedEdit edit = {{start, end, text}, rank, edits->all.count};
  VEC_PUSH(edits->context->arena, edits->all, edit);
}

void edits_comment_above(Edits *edits, const Node *node, Str comment, bool is_moved) {
  Context *context = edits->context;
  size_t place = use_comment_place(context, node);

  Str line = str_from(str_format(context->arena, "%.*s%.*s%s",
                                 STR_ARG(line_indent(context->program->syntax.text, place)),
                                 STR_ARG(comment), edits->newline));
  for (size_t i = edits->all.count; i && edits->all.items[i - 1].edit.start >= place; i--)
    if (edits->all.items[i - 1].edit.start == place && !is_moved &&
        str_equal(edits->all.items[i - 1].edit.text, line))
      return;
  edits_add(edits, place, place, line, is_moved ? RANK_MOVED_COMMENT : RANK_MARKER);
  // Moved comments keep their order, whichever rewrite dropped them.
  if (is_moved)
    edits->all.items[edits->all.count - 1].serial =
        (size_t)(comment.data - context->program->syntax.text.data);
}

void edits_save_comments(Edits *edits, const Node *node, size_t start, size_t end) {
  const Syntax *syntax = &edits->context->program->syntax;
  if (!str_contains(str_slice(syntax->text, start, end), '#'))
    return;
  for (size_t i = 0; i < syntax->comments.count; i++)
    if (syntax->comments.items[i]->start >= start && syntax->comments.items[i]->start < end)
      edits_comment_above(edits, node, node_text(syntax, syntax->comments.items[i]), true);
}

void edits_delete_statement(Edits *edits, const Node *statement) {
  VEC_PUSH(edits->context->arena, edits->deleted, (Node *)statement);
}

static bool is_deleted(const Edits *edits, const Node *statement) {
  for (size_t i = 0; i < edits->deleted.count; i++)
    if (edits->deleted.items[i] == statement)
      return true;
  return false;
}

static bool would_empty_block(const Edits *edits, const Node *statement) {
  if (statement->parent->kind != NODE_BLOCK || statement->next)
    return false;
  const Node *sibling = statement->parent->first;
  while (sibling && is_deleted(edits, sibling))
    sibling = sibling->next;
  return !sibling;
}

static void delete_statement(Edits *edits, const Node *statement) {
  Str text = edits->context->program->syntax.text;
  size_t start = statement->start;
  size_t end = statement->kind == NODE_DECORATOR ? node_last(statement)->end : statement->end;
  Str rest = str_trim(str_slice(text, end, line_end(text, end)));
  edits_save_comments(edits, statement, start, end);
  if (!line_starts_at(text, start) || (rest.length && rest.data[0] != '#') ||
      would_empty_block(edits, statement))
    edits_add(edits, start, end, str_from("pass"), RANK_CODE);
  else if (rest.length)
    edits_add(edits, start, (size_t)(rest.data - text.data), (Str){0}, RANK_CODE);
  else
    edits_add(edits, line_start(text, start), line_after(text, end), (Str){0}, RANK_CODE);
}

static bool keeps_torch(const Edits *edits, const Node *whole) {
  Context *context = edits->context;
  const Bindings *imports = &context->program->imports;
  for (size_t i = 0; i < imports->count; i++)
    if (imports->items[i]->use && node_covers(whole, imports->items[i]->target) &&
        !is_deleted(edits, imports->items[i]->target->parent))
      return true;
  for (const Node *at = whole; at;
       at = is_deleted(edits, at) ? node_skip(at, whole) : node_walk(at, whole))
    if (at->kind == NODE_IDENTIFIER && scope_is_read(at) &&
        resolve(context, at)->kind == MEANS_TORCH)
      return true;
  return false;
}

// The `try` that has nothing left to try once this statement goes, and nothing else to port.
static const Node *emptied_try(const Edits *edits, const Node *statement) {
  const Node *body = statement->parent;
  const Node *whole = body->parent;
  if (!node_is(whole, NODE_TRY) || !would_empty_block(edits, statement) ||
      node_last(whole)->kind != NODE_EXCEPT || keeps_torch(edits, whole))
    return NULL;
  for (size_t i = 0; i < edits->all.count; i++)
    if (edits->all.items[i].edit.end > whole->start && edits->all.items[i].edit.start <= whole->end)
      return NULL;
  return whole;
}

static bool is_inside_deleted(const Edits *edits, const Node *node) {
  for (node = node->parent; node; node = node->parent)
    if (node->kind == NODE_TRY && is_deleted(edits, node))
      return true;
  return false;
}

static int compare_edits(const void *a, const void *b) {
  const RankedEdit *one = a;
  const RankedEdit *other = b;
  if (one->edit.start != other->edit.start)
    return one->edit.start < other->edit.start ? -1 : 1;
  if (one->edit.end != other->edit.end)
    return one->edit.end < other->edit.end ? -1 : 1;
  if (one->rank != other->rank)
    return one->rank < other->rank ? -1 : 1;
  return (one->serial > other->serial) - (one->serial < other->serial);
}

static bool can_split_at(Str text, size_t at) {
  return at == 0 || at == text.length ||
         ((text.data[at] & 0xC0) != 0x80 && text.data[at - 1] != '\r');
}

static Edit narrowed(Str text, Edit edit) {
  Str old = str_slice(text, edit.start, edit.end);
  Str now = edit.text;
  size_t shorter = old.length < now.length ? old.length : now.length;
  size_t head = 0;
  while (head < shorter && old.data[head] == now.data[head])
    head++;
  while (!can_split_at(old, head) || !can_split_at(now, head))
    head--;
  size_t tail = 0;
  while (head + tail < shorter &&
         old.data[old.length - 1 - tail] == now.data[now.length - 1 - tail])
    tail++;
  while (!can_split_at(old, old.length - tail) || !can_split_at(now, now.length - tail))
    tail--;
  return (Edit){edit.start + head, edit.end - tail, str_slice(now, head, now.length - tail)};
}

void edits_finish(Edits *edits, Port *port) {
  Arena *arena = edits->context->arena;
  for (size_t i = 0; i < edits->deleted.count; i++) {
    const Node *whole = emptied_try(edits, edits->deleted.items[i]);
    if (whole && !is_deleted(edits, whole))
      edits_delete_statement(edits, whole);
  }
  for (size_t i = 0; i < edits->deleted.count; i++)
    if (!is_inside_deleted(edits, edits->deleted.items[i]))
      delete_statement(edits, edits->deleted.items[i]);
  if (edits->all.count)
    qsort(edits->all.items, edits->all.count, sizeof *edits->all.items, compare_edits);
  Vec(Edit) merged = {0};
  for (size_t i = 0; i < edits->all.count;) {
    Edit edit = edits->all.items[i].edit;
    Buffer text = {0};
    for (edit.end = edit.start; i < edits->all.count && edits->all.items[i].edit.start <= edit.end;
         i++) {
      const Edit *part = &edits->all.items[i].edit;
      buffer_add(&text, part->text);
      edit.end = part->end > edit.end ? part->end : edit.end;
    }
    edit.text.length = text.length;
    edit.text.data = buffer_finish(&text, arena);
    edit = narrowed(edits->context->program->syntax.text, edit);
    if (edit.start < edit.end || edit.text.length)
      VEC_PUSH(arena, merged, edit);
  }
  port->edits = merged.items;
  port->edit_count = merged.count;
}

void port_apply(const Port *port, Str text, Buffer *out) {
  size_t at = 0;
  for (size_t i = 0; i < port->edit_count; i++) {
    buffer_add(out, str_slice(text, at, port->edits[i].start));
    buffer_add(out, port->edits[i].text);
    at = port->edits[i].end;
  }
  buffer_add(out, str_slice(text, at, text.length));
}

static ptrdiff_t growth(const Edit *edit) {
  return (ptrdiff_t)edit->text.length - (ptrdiff_t)(edit->end - edit->start);
}

Port ports_compose(Arena *arena, const Port *first, const Port *second, Str result) {
  Vec(Edit) edits = {0};
  const Edit *one = first->edits;
  const Edit *other = second->edits;
  size_t ones = first->edit_count;
  size_t others = second->edit_count;
  // Spans are of the text in between, which these shift to the original and to the result.
  ptrdiff_t first_growth = 0;
  ptrdiff_t second_growth = 0;
  while (ones || others) {
    size_t start = ones ? one->start + first_growth : SIZE_MAX;
    start = others && other->start < start ? other->start : start;
    size_t from = start - first_growth;
    size_t text_from = start + second_growth;
    size_t end = start;
    for (;;) {
      size_t reach = 0;
      if (ones && one->start + first_growth <= end) {
        reach = one->start + first_growth + one->text.length;
        first_growth += growth(one++);
        ones--;
      } else if (others && other->start <= end) {
        reach = other->end;
        second_growth += growth(other++);
        others--;
      } else {
        break;
      }
      end = reach > end ? reach : end;
    }
    Str text = str_slice(result, text_from, end + second_growth);
    VEC_PUSH(arena, edits, (Edit){from, end - first_growth, str_join(arena, text, "", (Str){0})});
  }
  return (Port){edits.items, edits.count, first->fixed_count,
                str_join(arena, first->helper_module_addition, "", second->helper_module_addition)};
}
