// Places where Python takes less than any expression: what is assigned to, and patterns.
#include "analysis/rewrite.h"

#include "mappings/lexer.h"
#include "mappings/libraries.h"

static bool is_dotted_name(Str text) {
  for (size_t i = 0; i < text.length; i++)
    if (!is_name_byte(text.data[i]) && text.data[i] != '.')
      return false;
  return text.length && !literal_parse(text).kind;
}

// Whether it ends in `.name` or in a subscript, as against a list or a number.
static bool is_member_or_item(Str text) {
  if (str_ends_with(text, "]"))
    return text.data[0] != '[';
  Str last = str_last_part(text);
  return last.length < text.length && is_dotted_name(last) && !literal_parse(text).kind;
}

static bool is_in_pattern(const Node *node) {
  for (node = node->parent; node && node->kind != NODE_BLOCK; node = node->parent)
    if (node->kind == NODE_CASE_PATTERN)
      return true;
  return false;
}

bool rewrite_fits_place(Context *context, const Rewrite *rewrite, const Node *node) {
  bool is_target = node->is_stored && node->kind == NODE_ATTRIBUTE;
  if (!is_target && (node->kind == NODE_CALL || !is_in_pattern(node)))
    return true;
  Str text = rewrite_plain_text(context, rewrite);
  // Another library's name is imported by itself, and a bare name would be bound here.
  if (catalog_is_ported_path(context->catalog, text))
    text = str_last_part(text);
  if (is_target)
    return rewrite->precedence == PRECEDENCE_PRIMARY && is_member_or_item(text);
  if (node->parent->kind == NODE_CLASS_PATTERN && node->parent->first == node)
    return is_dotted_name(text);
  return is_dotted_name(text) ? str_contains(text, '.')
                              : node->parent->kind != NODE_ATTRIBUTE && literal_parse(text).kind;
}
