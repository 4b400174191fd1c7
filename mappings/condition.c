#include "mappings/condition.h"

#include "mappings/lexer.h"
#include "mappings/signature.h"

#include <stdlib.h>

static Literal parse_number(Str text) {
  char digits[64];
  size_t length = 0;
  bool whole = true;
  for (size_t i = 0; i < text.length; i++) {
    char byte = text.data[i];
    if (length + 1 == sizeof digits || !str_contains(str_from("0123456789+-.eE_ "), byte))
      return (Literal){0};
    whole = whole && !strchr(".eE", byte);
    if (byte != '_' && byte != ' ')
      digits[length++] = byte;
  }
  digits[length] = '\0';
  char *end = NULL;
  double number = strtod(digits, &end);
  return length && !*end ? (Literal){whole ? KIND_INT : KIND_FLOAT, number} : (Literal){0};
}

Literal literal_parse(Str text) {
  if (str_is(text, "None"))
    return (Literal){KIND_NONE};
  if (str_in_words(text, "True False"))
    return (Literal){KIND_BOOL, str_is(text, "True")};
  if (text.length < 2 || (text.data[0] != '\'' && text.data[0] != '"'))
    return parse_number(text);
  Str contents = str_slice(text, 1, text.length - 1);
  if (text.data[text.length - 1] != text.data[0] || str_contains(contents, text.data[0]) ||
      str_contains(contents, '\\'))
    return (Literal){0};
  return (Literal){KIND_STR, 0, contents};
}

bool literal_equal(Literal a, Literal b) {
  if ((a.kind & KIND_NUMBER) && (b.kind & KIND_NUMBER))
    return a.number == b.number;
  return a.kind && a.kind == b.kind && str_equal(a.text, b.text);
}

typedef struct {
  Arena *arena;
  Str rest;
  bool failed;
} Parser;

static bool accept(Parser *parser, const char *word) {
  if (!str_is(lexer_peek(parser->rest), word))
    return false;
  lexer_next(&parser->rest);
  return true;
}

static void expect(Parser *parser, const char *word) {
  parser->failed |= !accept(parser, word);
}

static const Condition *make(Parser *parser, Condition value) {
  Condition *condition = ARENA_NEW(parser->arena, Condition);
  *condition = value;
  return condition;
}

static const char *take_param(Parser *parser) {
  return str_copy(parser->arena, lexer_next(&parser->rest));
}

static Literal take_literal(Parser *parser) {
  bool negative = accept(parser, "-");
  Str word = lexer_next(&parser->rest);
  Literal literal = literal_parse(word);
  if (!literal.kind && str_contains(word, '.'))
    literal = (Literal){KIND_OBJECT, 0, word};
  parser->failed |= !literal.kind;
  literal.number = negative ? -literal.number : literal.number;
  return literal;
}

// comparison = "in" "(" literal {"," literal} ")" | operator (literal | $name)
static const Condition *parse_comparison(Parser *parser, Condition test) {
  if (accept(parser, "in")) {
    const Condition *any = NULL;
    expect(parser, "(");
    do {
      test.orders = ORDER_EQUAL;
      test.literal = take_literal(parser);
      const Condition *one = make(parser, test);
      any = any ? make(parser, (Condition){CONDITION_OR, any, one}) : one;
    } while (accept(parser, ","));
    expect(parser, ")");
    return any;
  }
  Str sign = lexer_next(&parser->rest);
  parser->failed |= !str_in_words(sign, "== != < <= > >=");
  test.orders = str_is(sign, "!=") ? ORDER_LESS | ORDER_GREATER | ORDER_UNRELATED
                                   : (str_contains(sign, '<') ? ORDER_LESS : 0) |
                                         (str_contains(sign, '=') ? ORDER_EQUAL : 0) |
                                         (str_contains(sign, '>') ? ORDER_GREATER : 0);
  if (str_starts_with(lexer_peek(parser->rest), "$"))
    test.other = take_param(parser) + 1;
  else
    test.literal = take_literal(parser);
  return make(parser, test);
}

static const Condition *parse_either(Parser *parser);

// function = word ["(" [name] [","] [literal] ")"]
static const Condition *parse_function(Parser *parser) {
  static const struct {
    const char *word;
    ConditionKind kind;
    bool has_param, has_literal;
  } functions[] = {
      {"unused", CONDITION_UNUSED},
      {"consumed", CONDITION_CONSUMED},
      {"tested", CONDITION_TESTED},
      {"stored", CONDITION_STORED},
      {"decorates", CONDITION_DECORATES},
      {"has", CONDITION_HAS, true},
      {"len", CONDITION_LENGTH, true},
      {"literal", CONDITION_LITERAL, true},
      {"empty", CONDITION_EMPTY, true},
      {"has_axes", CONDITION_HAS_AXES, true},
      {"sliced", CONDITION_SLICED, true},
      {"aliased", CONDITION_ALIASED, true},
      {"through", CONDITION_THROUGH, true, true},
      {"derived", CONDITION_DERIVED, true, true},
      {"local", CONDITION_LOCAL, true},
      {"keyword", CONDITION_KEYWORD, true},
      {"handed_on", CONDITION_HANDED_ON},
      {"imaginary", CONDITION_IMAGINARY, true},
      {"compared", CONDITION_COMPARED},
      {"inside", CONDITION_INSIDE, false, true},
      {"followed_by", CONDITION_FOLLOWED_BY, false, true},
      {"mixed", CONDITION_MIXED},
      {"seems_bytes", CONDITION_SEEMS_BYTES, true},
      {"seems_integers", CONDITION_SEEMS_INTEGERS, true},
      {"window", CONDITION_WINDOW, true},
      {"seems_tensor", CONDITION_SEEMS_TENSOR, true},
      {"scalar", CONDITION_SCALAR, true},
      {"rank", CONDITION_RANK, true},
      {"strided", CONDITION_STRIDED, true},
      {"shared", CONDITION_SHARED, true},
      {"parted", CONDITION_PARTED, true},
      {"subscript", CONDITION_SUBSCRIPT, true},
      {"member", CONDITION_MEMBER, true},
      {"picks", CONDITION_PICKS, false, true},
      {"chained", CONDITION_CHAINED},
      {"updates", CONDITION_UPDATES, false, true},
      {"rereads", CONDITION_REREADS},
      {"as_tuple", CONDITION_AS_TUPLE},
      {"shown", CONDITION_SHOWN},
      {"searched", CONDITION_SEARCHED},
      {"overridden", CONDITION_OVERRIDDEN, false, true},
      {"shadows", CONDITION_SHADOWS},
      {"statement", CONDITION_STATEMENT},
      {"pure", CONDITION_PURE, true},
      {"range", CONDITION_RANGE, true},
      {"reenters", CONDITION_REENTERS},
      {"float_dtype", CONDITION_FLOAT_DTYPE, true},
  };
  for (size_t i = 0; i < COUNT_OF(functions); i++) {
    Str before = parser->rest;
    if (!accept(parser, functions[i].word))
      continue;
    Condition test = {functions[i].kind};
    if (functions[i].has_param || functions[i].has_literal) {
      // Without a bracket, it is a parameter of the same name.
      if (!accept(parser, "(")) {
        parser->rest = before;
        return NULL;
      }
      test.param = functions[i].has_param ? take_param(parser) : NULL;
      accept(parser, ",");
      test.literal = functions[i].has_literal ? take_literal(parser) : test.literal;
      expect(parser, ")");
    }
    return test.kind == CONDITION_LENGTH || test.kind == CONDITION_RANK
               ? parse_comparison(parser, test)
               : make(parser, test);
  }
  return NULL;
}

// test = ("not" | "known" | "any") test | "(" either ")" | function | name ("is" | "holds") kind
//      | name comparison
static const Condition *parse_test(Parser *parser) {
  if (accept(parser, "not"))
    return make(parser, (Condition){CONDITION_NOT, parse_test(parser)});
  if (accept(parser, "known"))
    return make(parser, (Condition){CONDITION_KNOWN, parse_test(parser)});
  if (accept(parser, "any"))
    return make(parser, (Condition){CONDITION_ANY, parse_test(parser)});
  if (accept(parser, "(")) {
    const Condition *inner = parse_either(parser);
    expect(parser, ")");
    return inner;
  }
  const Condition *function = parse_function(parser);
  if (function)
    return function;
  const char *word = take_param(parser);
  bool holds = accept(parser, "holds");
  if (!holds && !accept(parser, "is"))
    return parse_comparison(parser, (Condition){.kind = CONDITION_COMPARE, .param = word});
  unsigned kinds = kinds_named(lexer_next(&parser->rest));
  parser->failed |= !kinds;
  return make(
      parser,
      (Condition){.kind = holds ? CONDITION_HOLDS : CONDITION_IS, .param = word, .kinds = kinds});
}

static const Condition *parse_all(Parser *parser) {
  const Condition *all = parse_test(parser);
  while (accept(parser, "and"))
    all = make(parser, (Condition){CONDITION_AND, all, parse_test(parser)});
  return all;
}

static const Condition *parse_either(Parser *parser) {
  const Condition *any = parse_all(parser);
  while (accept(parser, "or"))
    any = make(parser, (Condition){CONDITION_OR, any, parse_all(parser)});
  return any;
}

const Condition *condition_parse(Arena *arena, const char *text) {
  Parser parser = {arena, str_from(text)};
  const Condition *condition = parse_either(&parser);
  return parser.failed || lexer_peek(parser.rest).length ? NULL : condition;
}

bool condition_mentions(const Condition *condition, const char *param) {
  return condition && ((condition->param && strcmp(condition->param, param) == 0) ||
                       condition_mentions(condition->left, param) ||
                       condition_mentions(condition->right, param));
}
