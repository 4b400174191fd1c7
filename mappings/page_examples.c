// The torch side of a page's examples: a call for each parameter that needs a rewrite.
#include "mappings/comparison.h"
#include "mappings/page_content.h"

typedef struct {
  Buffer code, variables;
} Draft;

// What a reader would take the argument to be. The engine sees it as an annotation.
static const char *annotation_of(const TypeSpec *type, bool may_narrow) {
  static const struct {
    unsigned kind;
    const char *name;
  } names[] = {{KIND_TENSOR, "torch.Tensor"}, {KIND_INT, "int"}, {KIND_FLOAT, "float"},
               {KIND_BOOL, "bool"},           {KIND_STR, "str"}, {KIND_LIST, "list"}};
  unsigned kinds = may_narrow ? type->usual : type->kinds & ~(unsigned)KIND_NONE;
  if (may_narrow && (kinds & (KIND_LIST | KIND_INT)) && (type->kinds & KIND_INT))
    return type->kinds & KIND_LIST ? "int | list[int]" : "int";
  if (kinds == KIND_LIST && type->item && type->item->kinds == KIND_TENSOR)
    return "list[torch.Tensor]";
  for (size_t i = 0; i < COUNT_OF(names) && type->kinds != KIND_ANY; i++)
    if (kinds == names[i].kind)
      return names[i].name;
  return NULL;
}

static void declare(Draft *draft, const char *name, const char *annotation) {
  buffer_printf(&draft->variables, "%s%s%s%s", draft->variables.length ? ", " : "", name,
                annotation ? ": " : "", annotation ? annotation : "");
}

static void add_argument(Draft *draft, const Param *param, bool is_shown, bool by_keyword) {
  Str written = str_from(param->default_text);
  const char *flipped = str_is(written, "False")  ? "True"
                        : str_is(written, "True") ? "False"
                                                  : NULL;
  buffer_puts(&draft->code, str_ends_with(buffer_str(&draft->code), "(") ? "" : ", ");
  if (by_keyword)
    buffer_printf(&draft->code, "%s=", param->name);
  buffer_printf(&draft->code, "%s%s", param->kind == PARAM_STAR ? "*" : "",
                flipped ? flipped : param->name);
  if (!flipped)
    declare(draft, param->name,
            param->kind == PARAM_STAR ? NULL : annotation_of(&param->type, !is_shown));
}

static void add_arguments(Draft *draft, const Signature *overload, const char *shown) {
  buffer_puts(&draft->code, "(");
  for (size_t i = 0; i < overload->params.count; i++) {
    const Param *param = &overload->params.items[i];
    bool is_shown = str_is(str_from(shown), param->name);
    if (param->kind != PARAM_DOUBLE_STAR && (is_shown || !param->default_text))
      add_argument(draft, param, is_shown,
                   param->default_text || param->kind == PARAM_KEYWORD_ONLY);
  }
  buffer_puts(&draft->code, ")");
}

static const Signature *overload_with(const Api *api, const char *param) {
  for (size_t i = 0; i < api->overloads.count; i++)
    if (!param || signature_param(&api->overloads.items[i], str_from(param)))
      return &api->overloads.items[i];
  return NULL;
}

// `param` is NULL for the call with no optional argument.
static void add_example(Arena *arena, PageContent *page, const char *param, Language language) {
  const Api *api = page->api;
  Draft draft = {0};
  if (api->kind == API_METHOD || api->kind == API_ATTRIBUTE) {
    const char *member = name_last_part(api->name);
    const char *owner = str_copy(arena, (Str){api->name, (size_t)(member - api->name - 1)});
    declare(&draft, "obj", owner);
    buffer_printf(&draft.code, "obj.%s", member);
  } else {
    buffer_puts(&draft.code, api->name);
  }
  if (api->overloads.count)
    add_arguments(&draft, overload_with(api, param), param);
  PageExample example = {
      .parameter = param,
      .title =
          param ? str_format(arena, "`%s`", param) : SAY(language, "the plain use", "基本用法"),
      .variables = buffer_finish(&draft.variables, arena),
      .torch = buffer_finish(&draft.code, arena),
  };
  for (size_t i = 0; i < page->examples.count; i++) {
    PageExample *same = &page->examples.items[i];
    if (strcmp(same->torch, example.torch) == 0) {
      same->title = SAY(language, "the plain use", "基本用法");
      return;
    }
  }
  VEC_PUSH(arena, page->examples, example);
}

void page_add_examples(Arena *arena, PageContent *page, Language language) {
  const Api *api = page->api;
  if (!api->rule || api->kind == API_MODULE || api->category > CATEGORY_COMPOSITE ||
      str_starts_with(str_from(name_last_part(api->name)), "__"))
    return;
  for (size_t i = 0; i < api->rule->examples.count; i++) {
    const RuleExample *written = &api->rule->examples.items[i];
    PageExample example = {
        .title = written->title.in[language], .variables = written->given, .torch = written->call};
    VEC_PUSH(arena, page->examples, example);
  }
  if (page->examples.count)
    return;
  bool differs_as_a_whole = api->category == CATEGORY_COMPOSITE;
  const Comparison *lines = api->comparison;
  for (size_t i = 0; i < lines->count; i++)
    differs_as_a_whole |= lines->items[i].kind != LINE_PARAMETER;
  if (differs_as_a_whole)
    add_example(arena, page, NULL, language);
  for (size_t i = 0; i < lines->count; i++) {
    const Line *line = &lines->items[i];
    if (line->torch && line->category >= CATEGORY_TORCH_HAS_MORE)
      add_example(arena, page, line->torch, language);
  }
}

// The helper's top-level statement, without its decorators.
static Str source_of(const Catalog *catalog, Str helper) {
  for (const char *line = catalog_helper_file(catalog, helper); line;
       line = strchr(line + 1, '\n')) {
    const char *name = line + 1;
    name += strncmp(name, "def ", 4) == 0 ? 4 : strncmp(name, "class ", 6) == 0 ? 6 : 0;
    if (!str_equal((Str){name, strcspn(name, "(: \n")}, helper))
      continue;
    const char *end = strchr(name, '\n');
    while (end && end[1] && strchr(" \n)", end[1]))
      end = strchr(end + 1, '\n');
    return str_trim(end ? (Str){line, (size_t)(end - line)} : str_from(line));
  }
  return (Str){0};
}

void page_add_helper_source(const Catalog *catalog, PageContent *page) {
  for (size_t i = 0; i < page->examples.count && !page->helper_source.length; i++)
    if (page->examples.items[i].helper.length)
      page->helper_source = source_of(catalog, page->examples.items[i].helper);
}
