#include "mappings/template.h"

#include "mappings/lexer.h"

#include <ctype.h>

Precedence operator_precedence(Str word) {
  static const char *const operators[] = {
      [PRECEDENCE_CONDITIONAL] = "if else lambda",
      [PRECEDENCE_OR] = "or",
      [PRECEDENCE_AND] = "and",
      [PRECEDENCE_NOT] = "not",
      [PRECEDENCE_COMPARISON] = "< <= > >= == != in is",
      [PRECEDENCE_BIT_OR] = "|",
      [PRECEDENCE_BIT_XOR] = "^",
      [PRECEDENCE_BIT_AND] = "&",
      [PRECEDENCE_SHIFT] = "<< >>",
      [PRECEDENCE_SUM] = "+ -",
      [PRECEDENCE_PRODUCT] = "* / // % @",
      [PRECEDENCE_UNARY] = "~",
      [PRECEDENCE_POWER] = "**",
  };
  for (size_t level = 0; level < COUNT_OF(operators); level++)
    if (str_in_words(word, operators[level]))
      return (Precedence)level;
  return PRECEDENCE_PRIMARY;
}

static Precedence needed_after(Precedence before) {
  if (before == PRECEDENCE_PRIMARY)
    return PRECEDENCE_CONDITIONAL;
  return before == PRECEDENCE_POWER ? PRECEDENCE_UNARY : before + 1;
}

static Precedence needed_before(Str word) {
  if (str_in_words(word, ". ( ["))
    return PRECEDENCE_PRIMARY;
  Precedence after = operator_precedence(word);
  if (after == PRECEDENCE_PRIMARY)
    return PRECEDENCE_CONDITIONAL;
  bool groups_left = after != PRECEDENCE_POWER && after != PRECEDENCE_COMPARISON &&
                     after != PRECEDENCE_CONDITIONAL;
  return groups_left ? after : after + 1;
}

static bool is_free_name(Str word, Str previous, Str next) {
  if (!word.data || word.data[0] == '@')
    return word.length > 1;
  return (isalpha((unsigned char)word.data[0]) || word.data[0] == '_') && !str_is(previous, ".") &&
         !str_is(next, "=") && !str_in_words(word, "True False None assert") &&
         operator_precedence(word) == PRECEDENCE_PRIMARY;
}

static Token token_for(Str word, Str previous, Str next, Precedence before) {
  if (str_starts_with(word, "$")) {
    Precedence left = needed_after(before);
    Precedence right = needed_before(next);
    return (Token){TOKEN_HOLE, str_slice(word, 1, word.length), left > right ? left : right};
  }
  if (str_starts_with(word, "'") && word.length > 1)
    return (Token){TOKEN_STRING, str_slice(word, 1, word.length - 1)};
  return (Token){is_free_name(word, previous, next) ? TOKEN_NAME : TOKEN_TEXT, word};
}

const Template *template_parse(Arena *arena, const char *text) {
  Template *template = ARENA_NEW(arena, Template);
  template->text = text;
  template->precedence = PRECEDENCE_PRIMARY;
  Str rest = str_from(text);
  Str previous = {text, 0};
  Precedence before = PRECEDENCE_PRIMARY;
  int depth = 0;
  for (Str word = lexer_next(&rest); word.length; previous = word, word = lexer_next(&rest)) {
    const char *gap = previous.data + previous.length;
    if (gap < word.data)
      VEC_PUSH(arena, template->tokens, (Token){TOKEN_TEXT, {gap, (size_t)(word.data - gap)}});
    Token token = token_for(word, previous, lexer_peek(rest), before);
    token.bracketed = depth > 0;
    VEC_PUSH(arena, template->tokens, token);

    bool starts_operand =
        !previous.length || before != PRECEDENCE_PRIMARY || str_in_words(previous, "( [ { , = :");
    before = starts_operand && str_is(word, "-") ? PRECEDENCE_UNARY : operator_precedence(word);
    depth += str_in_words(word, "( [ {") - str_in_words(word, ") ] }");
    if (depth == 0 && before < template->precedence)
      template->precedence = before;
  }
  // A template that is one hole is as loose as what may fill it.
  if (template->tokens.count == 1 && template->tokens.items[0].kind == TOKEN_HOLE)
    template->precedence = PRECEDENCE_CONDITIONAL;
  return template;
}

bool template_uses(const Template *template, const char *hole) {
  for (size_t i = 0; template && i < template->tokens.count; i++)
    if (template->tokens.items[i].kind == TOKEN_HOLE &&
        str_is(template->tokens.items[i].text, hole))
      return true;
  return false;
}
