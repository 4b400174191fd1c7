#include "mappings/own_rules.h"

#include "mappings/embedded.h"
#include "mappings/internal.h"
#include "mappings/lexer.h"
#include "mappings/libraries.h"
#include "mappings/rule_groups.h"

#include <ctype.h>
#include <stdlib.h>

#define ANY_SIGNATURE "(*args, **kwargs)"
#define PREFIX_MATCHER "ChangePrefixMatcher"

static bool is_listed(const char *name) {
  return embedded_find("torch/api", str_from(name)) != NULL;
}

// The first path to a listed object, under which its rule is kept.
static const char *first_path(Arena *arena, const char *name) {
  const char *text = embedded_find("torch/api", str_from(name));
  json_t *entry = text && strstr(text, "\"same\"") ? json_loads(text, 0, NULL) : NULL;
  const char *same = json_text(entry, "same");
  name = same ? first_path(arena, same) : str_copy(arena, str_from(name));
  json_decref(entry);
  return name;
}

// What was read before the rules changed is read again.
static void start_afresh(Catalog *catalog) {
  catalog->apis = (Table){0};
  catalog->receivers.count = catalog->rule_names.count = 0;
  const char *name = NULL;
  for (size_t i = 0; (name = embedded_name(catalog->rules_section, i)); i++)
    VEC_PUSH(&catalog->arena, catalog->rule_names, name);
  json_t *rule = NULL;
  json_object_foreach(catalog->own.rules, name, rule) {
    if (!embedded_find(catalog->rules_section, str_from(name)))
      VEC_PUSH(&catalog->arena, catalog->rule_names, name);
  }
  if (catalog->rule_names.count)
    qsort((void *)catalog->rule_names.items, catalog->rule_names.count, sizeof name, str_order);
}

OwnRules own_rules_copy(OwnRules own) {
  json_t **parts[] = {&own.rules, &own.apis, &own.files, &own.roots, &own.written, &own.swaps};
  for (size_t i = 0; i < COUNT_OF(parts); i++)
    *parts[i] = *parts[i] ? json_copy(*parts[i]) : json_object();
  return own;
}

void own_rules_free(OwnRules own) {
  json_t *parts[] = {own.rules, own.apis, own.files, own.roots, own.written, own.swaps};
  for (size_t i = 0; i < COUNT_OF(parts); i++)
    json_decref(parts[i]);
}

bool name_is_dotted(const char *name) {
  for (const char *at = name;; at++) {
    if (!is_name_byte(*at) || isdigit((unsigned char)*at))
      return false;
    while (is_name_byte(*at))
      at++;
    if (*at != '.')
      return !*at;
  }
}

static const char *check_overloads(Arena *arena, const json_t *overloads, const RuleFile *file) {
  if (overloads && !json_array_size(overloads))
    return SAY(file->language, "overloads must be a list of signatures, such as [\"(x, dim=0)\"]",
               "overloads 须为函数签名的列表，如 [\"(x, dim=0)\"]");
  for (size_t i = 0; i < json_array_size(overloads); i++) {
    const char *text = json_string_value(json_array_get(overloads, i));
    if (!str_starts_with(str_trim(str_from(text)), "(") ||
        !file->is_python(str_format(arena, "def f%s: pass", text)))
      return str_format(arena,
                        SAY(file->language,
                            "overloads[%zu] is not a Python signature such as (x, dim=0): %s",
                            "overloads[%zu] 不是 (x, dim=0) 这样的 Python 函数签名：%s"),
                        i, text ? text : "");
  }
  return NULL;
}

// Checks torch's side of a name that the data does not list, and fills in what it leaves out.
static const char *complete_side(Catalog *catalog, const char *name, json_t *side,
                                 const RuleFile *file) {
  Language language = file->language;
  bool is_class = json_object_get(side, "base") || json_object_get(side, "result");
  if (!json_object_size(side))
    return SAY(language, "unknown name; check its spelling, or describe it with overloads or kind",
               "未知名称；请检查拼写，或用 overloads 或 kind 加以说明");
  if (!json_object_get(side, "kind"))
    json_object_set_new(side, "kind", json_string(is_class ? "class" : "function"));
  Str kind = str_from(json_text(side, "kind"));
  if (!str_in_words(kind, "function class constant module"))
    return SAY(language, "kind must be one of: function, class, constant, module",
               "kind 的可选值为：function, class, constant, module");
  if (!str_is(kind, "module") && !strchr(name, '.'))
    return SAY(language, "the name must start with its module", "名称须以所在的模块开头");
  if (!json_object_get(side, "overloads") && str_in_words(kind, "function class"))
    json_object_set_new(side, "overloads", json_pack("[s]", ANY_SIGNATURE));
  const char *base = json_text(side, "base");
  bool is_valid = !json_object_get(side, "base") || base;
  for (; is_valid && base && !is_listed(base);
       base = json_text(json_object_get(catalog->own.apis, base), "base"))
    is_valid = strcmp(base, name) != 0 && json_object_get(catalog->own.apis, base);
  return is_valid ? NULL
                  : SAY(language, "base must name a class of torch's, or an earlier entry",
                        "base 须为 torch 的类，或前面的某个条目");
}

// Moves the fields that describe the name itself out of its rule.
static json_t *take_side(json_t *rule) {
  static const char *const fields[] = {"kind", "overloads", "base", "result"};
  json_t *side = json_object();
  for (size_t i = 0; i < COUNT_OF(fields); i++)
    if (json_object_set(side, fields[i], json_object_get(rule, fields[i])) == 0)
      json_object_del(rule, fields[i]);
  return side;
}

static const char *add_entry(Catalog *catalog, const char *name, json_t *rule,
                             const RuleFile *file) {
  Language language = file->language;
  OwnRules *own = &catalog->own;
  if (!name_is_dotted(name) && !is_listed(name))
    return SAY(language, "not a dotted Python name", "不是合法的 Python 名称");
  if (!json_is_object(rule))
    return SAY(language, "a rule must be an object", "规则须为 JSON 对象");
  bool is_outside = !is_listed(name) && !catalog_is_torch_library(catalog, str_from(name));
  json_t *side = take_side(rule);
  const json_t *overloads = json_object_get(side, "overloads");
  const char *cause = check_overloads(&catalog->arena, overloads, file);
  if (!cause && !is_listed(name))
    cause = complete_side(catalog, name, side, file);
  else if (!cause && json_object_size(side) > (overloads != NULL))
    cause = SAY(language, "torchport knows this name, so it takes no kind, base or result",
                "torchport 已收录此名称，不能再指定 kind、base 或 result");
  bool is_bare_module =
      is_outside && !json_object_size(rule) && str_is(str_from(json_text(side, "kind")), "module");
  bool has_action = is_bare_module;
  for (const char *words = "to call write remove none"; *words;) {
    Str field = next_word(&words);
    has_action |= json_object_getn(rule, field.data, field.length) != NULL;
  }
  if (!cause && is_outside && !has_action)
    cause = SAY(language, "a name outside torch needs one of: to, call, write, remove, none",
                "torch 之外的名称须指定 to、call、write、remove、none 之一");
  json_object_set_new(own->apis, name, side);
  json_object_del(own->swaps, catalog_swap_prefix(catalog, &catalog->arena, name));
  if (is_outside)
    json_object_set_new(own->roots, name, json_true());
  if (!is_bare_module)
    json_object_set(own->rules, name, rule);
  json_object_set_new(own->files, name, json_string_nocheck(file->name));
  return cause;
}

static const char *add_entries(Catalog *catalog, json_t *rules, const RuleFile *file) {
  Arena *arena = &catalog->arena;
  const char *name = rule_groups_expand(arena, rules);
  if (name)
    return str_format(arena, "%s: %s", name, SAY(file->language, "defined twice", "重复定义"));
  json_t *rule = NULL;
  json_object_foreach(rules, name, rule) {
    const char *cause = add_entry(catalog, first_path(arena, name), rule, file);
    if (cause)
      return str_format(arena, "%s: %s", name, cause);
  }
  start_afresh(catalog);
  json_object_foreach(rules, name, rule) {
    const char *cause = catalog_api(catalog, str_from(name))->rule_error;
    if (cause)
      return str_format(arena, "%s: %s", name, cause);
  }
  return NULL;
}

const char *catalog_add_own_rules(Catalog *catalog, json_t *rules, const RuleFile *file) {
  OwnRules before = own_rules_copy(catalog->own);
  catalog->checked_file = file;
  const char *cause = add_entries(catalog, rules, file);
  catalog->checked_file = NULL;
  own_rules_free(cause ? catalog->own : before);
  if (cause) {
    catalog->own = before;
    start_afresh(catalog);
  }
  return cause;
}

// A name of a newer torch has no signature here, and a prefix swap needs none.
static void add_swap(Catalog *catalog, json_t *entries, const char *name, const RuleFile *file) {
  OwnRules *own = &catalog->own;
  const char *path = first_path(&catalog->arena, name);
  if (!str_is(str_first_part(str_from(name)), catalog_torch_root(catalog)) ||
      !name_is_dotted(name) || (strcmp(path, name) != 0 && json_object_get(entries, path)) ||
      (!is_listed(name) && (name_is_member(name) || !strchr(name, '.'))))
    return;
  if (!is_listed(name))
    json_object_set_new(
        own->apis, name,
        json_pack("{ss s[s]}", "kind",
                  isupper((unsigned char)*name_last_part(name)) ? "class" : "function", "overloads",
                  ANY_SIGNATURE));
  const char *swapped = catalog_swap_prefix(catalog, &catalog->arena, name);
  json_object_set_new(own->rules, path, json_pack("{ss}", "to", swapped));
  json_object_set_new(own->files, path, json_string_nocheck(file->name));
  json_object_set_new(own->swaps, swapped, json_true());
}

const char *catalog_add_prefix_swaps(Catalog *catalog, json_t *entries, const RuleFile *file) {
  const char *name = NULL;
  json_t *entry = NULL;
  bool has_matcher = false;
  json_object_foreach(entries, name, entry) {
    const json_t *matcher = json_object_get(entry, "Matcher");
    if (!json_is_object(entry) || (matcher && !json_is_string(matcher)))
      return str_format(&catalog->arena, "%s: %s", name,
                        SAY(file->language, "expected an object whose Matcher is a string",
                            "须为 JSON 对象，且其 Matcher 为字符串"));
    has_matcher |= matcher != NULL;
  }
  if (!has_matcher)
    return SAY(file->language, "no entry has a Matcher, so this is no api_mapping.json",
               "没有任何条目含有 Matcher，这不是 api_mapping.json 文件");
  json_object_foreach(entries, name, entry) {
    if (str_is(str_from(json_text(entry, "Matcher")), PREFIX_MATCHER))
      add_swap(catalog, entries, name, file);
  }
  start_afresh(catalog);
  return NULL;
}
