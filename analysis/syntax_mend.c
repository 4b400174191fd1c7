// Where the grammar's tree is not the one that Python evaluates.
#include "analysis/syntax.h"

#include "mappings/lexer.h"

static bool starts_parent(const Node *node) {
  const Node *parent = node->parent;
  return parent->first == node && (parent->kind == NODE_ATTRIBUTE || parent->kind == NODE_CALL ||
                                   parent->kind == NODE_SUBSCRIPT || parent->kind == NODE_BINARY);
}

static void replace(Node *old, Node *replacement) {
  Node **link = &old->parent->first;
  while (*link != old)
    link = &(*link)->next;
  *link = replacement;
  replacement->parent = old->parent;
  replacement->next = old->next;
  replacement->field = old->field;
}

// The grammar can read `*a.b()` as `(*a).b()`.
static void lift_star(Node *star) {
  Node *top = star->first;
  if (!top || !starts_parent(star))
    return;
  replace(star, top);
  while (starts_parent(top)) {
    top->parent->start = top->start;
    top = top->parent;
  }
  replace(top, star);
  star->first = top;
  star->end = top->end;
  star->has_effects = top->has_effects;
  star->has_error = top->has_error;
  top->parent = star;
  top->next = NULL;
  top->field = FIELD_NONE;
}

static Node *new_node(Arena *arena, NodeKind kind, size_t start, size_t end) {
  Node *node = ARENA_NEW(arena, Node);
  *node = (Node){.kind = kind, .start = (uint32_t)start, .end = (uint32_t)end};
  return node;
}

// Reads `a.b.c` at `at` as attributes.
static Node *read_dotted(Arena *arena, Str text, size_t at) {
  enum { MOST_PARTS = 32 };
  Node *chain = NULL;
  for (int parts = 0; parts < MOST_PARTS; parts++) {
    size_t end = at;
    while (end < text.length && is_name_byte(text.data[end]))
      end++;
    Node *name = new_node(arena, NODE_IDENTIFIER, at, end);
    if (chain) {
      Node *attribute = new_node(arena, NODE_ATTRIBUTE, chain->start, end);
      attribute->first = chain;
      chain->next = name;
      chain->parent = name->parent = attribute;
      name->field = FIELD_MEMBER;
      name = attribute;
    }
    chain = name;
    at = end + 1;
    if (at >= text.length || text.data[end] != '.' || !is_name_byte(text.data[at]))
      break;
  }
  return chain;
}

static bool is_named(const Syntax *syntax, const Node *node, const char *names) {
  return str_in_words(str_last_part(node_text(syntax, node)), names);
}

// `cast("T", x)` and `TypeVar("T", bound="U")`.
static bool is_type_argument(const Syntax *syntax, const Node *node) {
  const Node *above = node->parent;
  if (above->kind == NODE_KEYWORD)
    return is_named(syntax, above->first, "bound") && above->parent->parent &&
           is_named(syntax, above->parent->parent->first, "TypeVar");
  return above->kind == NODE_ARGUMENTS && above->first == node && node->next &&
         is_named(syntax, above->parent->first, "cast");
}

// The names that this asks about are listed in shape.c too.
static bool is_quoted_type(const Syntax *syntax, const Node *string) {
  if (string->first)
    return false;
  for (const Node *part = string; part->parent; part = part->parent) {
    const Node *at = part->parent;
    if (at->kind == NODE_SUBSCRIPT && at->first != part) {
      const Node *type = part->kind == NODE_TYPE_ARGUMENTS ? part->first : at->first->next;
      if (is_named(syntax, at->first, "Literal") ||
          (is_named(syntax, at->first, "Annotated") && !(type && node_covers(type, string))))
        return false;
      if (is_named(syntax, at->first, "Optional Union"))
        return true;
    }
    bool inside = at->kind == NODE_ANNOTATION || at->kind == NODE_SUBSCRIPT ||
                  at->kind == NODE_TYPE_ARGUMENTS || at->kind == NODE_BINARY ||
                  at->kind == NODE_LIST;
    if (!inside || at->field == FIELD_TYPE)
      return inside || (part == string && is_type_argument(syntax, string));
  }
  return false;
}

// Gives a quoted type its dotted names as children. Prose, where one word follows another, and the
// values of a Literal give none.
static void open_type(Arena *arena, const Syntax *syntax, Node *string) {
  Str text = str_slice(syntax->text, 0, string->end);
  Node **link = &string->first;
  for (size_t at = string->start + 1; at < text.length; at++) {
    if (!is_name_byte(text.data[at]))
      continue;
    *link = read_dotted(arena, text, at);
    (*link)->parent = string;
    at = (*link)->end;
    if (name_at(text, at + blanks_at(text, at).length).length) {
      string->first = NULL;
      return;
    }
    if (is_named(syntax, *link, "Literal"))
      at = str_find(text, str_from("]"), at);
    link = &(*link)->next;
  }
}

void syntax_mend(Arena *arena, const Syntax *syntax, const Nodes *suspects) {
  for (size_t i = 0; i < suspects->count; i++) {
    Node *node = suspects->items[i];
    NodeKind above = node_statement(node)->kind;
    if (node->kind == NODE_STAR)
      lift_star(node);
    else if (node->kind == NODE_STRING && is_quoted_type(syntax, node))
      open_type(arena, syntax, node);
    else if (node->kind == NODE_DOTTED_NAME && above != NODE_IMPORT && above != NODE_IMPORT_FROM &&
             node->first && node->first->kind == NODE_IDENTIFIER)
      replace(node, read_dotted(arena, syntax->text, node->start));
  }
}
