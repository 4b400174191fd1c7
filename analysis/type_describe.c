// A type in words, for hover.
#include "analysis/type.h"

static const char *tensor_words(Language language, unsigned elements) {
  switch (elements) {
  case KIND_BOOL:
    return SAY(language, "a tensor of booleans", "bool Tensor");
  case KIND_INT:
    return SAY(language, "a tensor of integers", "整数 Tensor");
  case KIND_FLOAT:
    return SAY(language, "a tensor of floats", "浮点 Tensor");
  default:
    return SAY(language, "a tensor", "Tensor");
  }
}

static const char *object_words(Context *context, Type type) {
  Str own = text_of(context, node_child(type.user_class, FIELD_NAME));
  if (own.length && type.api_class)
    return str_format(context->arena, SAY(context->language, "%.*s, a %s", "%.*s（%s 的子类）"),
                      STR_ARG(own), type.api_class->name);
  if (own.length)
    return str_copy(context->arena, own);
  return type.api_class ? type.api_class->name : SAY(context->language, "an object", "对象");
}

const char *type_describe(Context *context, Type type) {
  static const struct {
    unsigned kinds;
    const char *words[2];
  } plain[] = {
      {KIND_NUMBER, {"a number", "数值"}},
      {KIND_STR, {"a string", "字符串"}},
      {KIND_LIST, {"a sequence", "序列"}},
      {KIND_DICT, {"a dict", "字典"}},
      {KIND_DTYPE, {"a dtype", "dtype"}},
      {KIND_DEVICE, {"a device", "设备"}},
      {KIND_FOREIGN, {"another library's value", "其他库的值"}},
      {KIND_NONE, {"None", "None"}},
  };
  Language language = context->language;
  if (type.kinds == KIND_ANY)
    return SAY(language, "of a type that the code does not show", "代码未显示其类型");
  Vec(const char *) parts = {0};
  if (type.kinds & KIND_TENSOR)
    VEC_PUSH(context->arena, parts, tensor_words(language, type.elements));
  if (type.kinds & KIND_OBJECT)
    VEC_PUSH(context->arena, parts, object_words(context, type));
  for (size_t i = 0; i < COUNT_OF(plain); i++)
    if (type.kinds & plain[i].kinds)
      VEC_PUSH(context->arena, parts, plain[i].words[language]);
  Buffer text = {0};
  for (size_t i = 0; i < parts.count; i++)
    buffer_printf(&text, "%s%s", i ? SAY(language, " or ", "或") : "", parts.items[i]);
  return buffer_finish(&text, context->arena);
}
