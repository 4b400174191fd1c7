#include "mappings/signature.h"

unsigned kinds_named(Str word) {
  static const struct {
    const char *words;
    unsigned kinds;
  } names[] = {
      {"Tensor tensor", KIND_TENSOR},
      {"int", KIND_INT},
      {"float", KIND_FLOAT},
      {"bool", KIND_BOOL},
      {"str", KIND_STR},
      {"None", KIND_NONE},
      {"list", KIND_LIST},
      {"dict", KIND_DICT},
      {"dtype", KIND_DTYPE},
      {"device", KIND_DEVICE},
      {"object", KIND_OBJECT},
      {"number", KIND_NUMBER},
      {"Any", KIND_ANY},
      {"foreign", KIND_FOREIGN},
  };
  for (size_t i = 0; i < COUNT_OF(names); i++)
    if (str_in_words(word, names[i].words))
      return names[i].kinds;
  return 0;
}

// Takes the text before the first `stop` that is outside brackets and quotes, and the stop too.
static Str take_until(Str *rest, char stop) {
  int depth = 0;
  char quote = 0;
  size_t at = 0;
  for (; at < rest->length; at++) {
    char byte = rest->data[at];
    if (quote && byte == quote)
      quote = 0;
    else if (quote)
      continue;
    else if (byte == stop && depth == 0)
      break;
    else if (byte == '\'' || byte == '"')
      quote = byte;
    else
      depth += (strchr("([{", byte) != NULL) - (strchr(")]}", byte) != NULL);
  }
  Str taken = str_trim(str_slice(*rest, 0, at));
  *rest = str_trim(str_slice(*rest, at + (at < rest->length), rest->length));
  return taken;
}

TypeSpec type_spec_parse(Arena *arena, Str text) {
  TypeSpec type = {.kinds = text.length ? 0 : KIND_ANY};
  while (text.length) {
    Str option = take_until(&text, '|');
    Str word = take_until(&option, '[');
    unsigned kinds = kinds_named(word);
    type.kinds |= kinds ? kinds : KIND_OBJECT;
    type.usual = type.usual ? type.usual : type.kinds;
    if (!kinds)
      type.class_name = str_copy(arena, word);
    if (option.length) {
      TypeSpec *item = ARENA_NEW(arena, TypeSpec);
      *item = type_spec_parse(arena, take_until(&option, ']'));
      item->kinds |= type.item ? type.item->kinds : 0;
      type.item = item;
    }
  }
  return type;
}

Signature signature_parse(Arena *arena, const char *text) {
  Signature signature = {0};
  Buffer shown = {0};
  Str rest = str_from(text);
  take_until(&rest, '(');
  Str list = take_until(&rest, ')');
  ParamKind kind = PARAM_PLAIN;
  while (list.length) {
    Str fallback = take_until(&list, ',');
    Str type = take_until(&fallback, '=');
    Str name = take_until(&type, ':');
    buffer_printf(&shown, "%s%.*s%s%.*s", shown.length ? ", " : "", STR_ARG(name),
                  fallback.length ? "=" : "", STR_ARG(fallback));
    size_t stars = str_starts_with(name, "**") ? 2 : str_starts_with(name, "*");
    Param param = {
        .name = str_copy(arena, str_slice(name, stars, name.length)),
        .kind = stars == 2 ? PARAM_DOUBLE_STAR
                : stars    ? PARAM_STAR
                           : kind,
        .type = type_spec_parse(arena, type),
        .default_text = fallback.length ? str_copy(arena, fallback) : NULL,
    };
    if (stars)
      kind = PARAM_KEYWORD_ONLY;
    if (name.length > stars && !str_is(name, "/"))
      VEC_PUSH(arena, signature.params, param);
  }
  take_until(&rest, '>');
  signature.result = type_spec_parse(arena, rest);
  signature.shown = buffer_finish(&shown, arena);
  return signature;
}

const Param *signature_param(const Signature *signature, Str name) {
  for (size_t i = 0; i < signature->params.count; i++)
    if (str_is(name, signature->params.items[i].name))
      return &signature->params.items[i];
  return NULL;
}
