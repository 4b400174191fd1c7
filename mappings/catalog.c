#include "mappings/embedded.h"
#include "mappings/internal.h"
#include "mappings/libraries.h"
#include "mappings/rule_groups.h"
#include "mappings/word_lists.h"

#include <stdlib.h>

enum { LONGEST_NAME = 200 };

const char *json_text(const json_t *object, const char *key) {
  return json_string_value(json_object_get(object, key));
}

static json_t *load(const char *section, Str name) {
  const char *text = embedded_find(section, name);
  return text ? json_loads(text, 0, NULL) : NULL;
}

Str next_word(const char **words) {
  Str word = {*words, strcspn(*words, " ")};
  *words += word.length + (word.data[word.length] == ' ');
  return word;
}

static void read_python_facts(Catalog *catalog) {
  Arena *arena = &catalog->arena;
  json_t *python = load("file", str_from("python.json"));
  const char *key = NULL;
  json_t *value = NULL;
  json_object_foreach(json_object_get(python, "types"), key, value) {
    TypeSpec *type = ARENA_NEW(arena, TypeSpec);
    *type = type_spec_parse(arena, str_from(key));
    for (const char *words = str_keep(arena, json_string_value(value)); words && *words;)
      table_put(arena, &catalog->python_types, next_word(&words), type);
  }
  json_object_foreach(json_object_get(python, "members"), key, value) {
    for (const char *words = str_keep(arena, json_string_value(value)); words && *words;) {
      Str member = next_word(&words);
      bool called = str_ends_with(member, "()");
      member.length -= called ? 2 : 0;
      unsigned *kinds = ARENA_NEW(arena, unsigned);
      *kinds = catalog_kinds_with_member(catalog, member, called) | kinds_named(str_from(key));
      table_put(arena, &catalog->member_kinds[called], member, kinds);
    }
  }
  for (const char *words = str_keep(arena, json_text(python, "foreign_modules")); words && *words;)
    table_put(arena, &catalog->foreign_modules, next_word(&words), catalog);
  catalog->builtins = str_keep(arena, json_text(python, "builtins"));
  json_decref(python);
}

static void read_elements(Catalog *catalog) {
  const char *key = NULL;
  json_t *value = NULL;
  json_object_foreach(json_object_get(catalog->library, "elements"), key, value) {
    Elements *elements = ARENA_NEW(&catalog->arena, Elements);
    elements->kind = kinds_named(str_from(key));
    elements->source = elements->kind              ? ELEMENTS_FIXED
                       : strcmp(key, "first") == 0 ? ELEMENTS_FIRST
                                                   : ELEMENTS_PROMOTED;
    for (const char *words = json_string_value(value); words && *words;)
      table_put(&catalog->arena, &catalog->elements, next_word(&words), elements);
  }
}

static void read_neighbours(Catalog *catalog, const char *folder) {
  Arena *arena = &catalog->arena;
  catalog->neighbours = load("file", str_from(str_format(arena, "%s/libraries.json", folder)));
  const json_t *entries = json_object_get(catalog->neighbours, "torch_only");
  for (size_t i = 0; i < json_array_size(entries); i++) {
    json_t *entry = json_array_get(entries, i);
    for (const char *words = json_text(entry, "modules"); words && *words;)
      table_put(arena, &catalog->torch_only, next_word(&words), entry);
  }
}

static Catalog *create(const char *folder, json_t *target) {
  if (!json_text(target, "title") || !json_text(target, "root")) {
    json_decref(target);
    return NULL;
  }
  Catalog *catalog = memory_new(sizeof *catalog);
  catalog->target = target;
  catalog->folder = str_keep(&catalog->arena, folder);
  catalog->library = load("file", str_from("torch/library.json"));
  catalog->own = own_rules_copy((OwnRules){0});
  catalog->title = json_text(target, "title");
  catalog->root = json_text(target, "root");
  catalog->torch_root = json_text(catalog->library, "root");
  catalog->torch_roots = json_text(catalog->library, "roots");
  catalog->rules_section = str_format(&catalog->arena, "%s/rules", folder);
  catalog->signatures_section = str_format(&catalog->arena, "%s/signatures", folder);
  catalog->origins_section = str_format(&catalog->arena, "%s/origins", folder);
  catalog->helpers_section = str_format(&catalog->arena, "%s/helpers", folder);
  read_python_facts(catalog);
  read_elements(catalog);
  word_lists_index(catalog);
  read_neighbours(catalog, folder);
  return catalog;
}

Catalog *catalog_open(const char *target) {
  return create(target, load("target", str_from(target)));
}

Catalog *catalog_new(const char *target_json) {
  return create("", json_loads(target_json, 0, NULL));
}

void catalog_close(Catalog *catalog) {
  if (!catalog)
    return;
  json_decref(catalog->target);
  json_decref(catalog->library);
  json_decref(catalog->neighbours);
  own_rules_free(catalog->own);
  arena_free(&catalog->arena);
  free(catalog);
}

Catalog *catalog_copy(const Catalog *original) {
  Catalog *catalog = create(original->folder, json_deep_copy(original->target));
  own_rules_free(catalog->own);
  catalog->own = own_rules_copy(original->own);
  for (size_t i = 0; i < original->rule_names.count; i++)
    VEC_PUSH(&catalog->arena, catalog->rule_names, original->rule_names.items[i]);
  return catalog;
}

const char *catalog_target_names(void) {
  return embedded_find("targets", str_from("all"));
}

const char *catalog_add_rules(Catalog *catalog, const char *rules_json) {
  json_error_t error;
  json_t *rules = json_loads(rules_json, JSON_REJECT_DUPLICATES, &error);
  if (!rules)
    return str_format(&catalog->arena, "line %d: %s", error.line, error.text);
  const char *repeated = rule_groups_expand(&catalog->arena, rules);
  const char *cause = repeated ? str_format(&catalog->arena, "%s: defined twice", repeated)
                      : json_object_update(catalog->own.rules, rules) ? "not an object"
                                                                      : NULL;
  const char *name = NULL;
  json_t *rule = NULL;
  json_object_foreach(rules, name, rule) {
    const Api *api = catalog_api(catalog, str_from(name));
    if (!cause && (!api || api->rule_error))
      cause = str_format(&catalog->arena, "%s: %s", name, api ? api->rule_error : "unknown name");
  }
  json_decref(rules);
  return cause;
}

static void read_api(Catalog *catalog, Api *api, const json_t *json) {
  static const char *const kinds[] = {"module",   "function", "class",
                                      "constant", "method",   "attribute"};
  Arena *arena = &catalog->arena;
  for (size_t i = 0; i < COUNT_OF(kinds); i++)
    if (str_is(str_from(json_text(json, "kind")), kinds[i]))
      api->kind = (ApiKind)i;
  const json_t *overloads = json_object_get(json, "overloads");
  for (size_t i = 0; i < json_array_size(overloads); i++)
    VEC_PUSH(arena, api->overloads,
             signature_parse(arena, json_string_value(json_array_get(overloads, i))));
  const char *type = json_text(json, "type");
  api->type = type_spec_parse(arena, str_from(!type && api->kind == API_CLASS ? api->name : type));
  api->result = type_spec_parse(arena, str_from(json_text(json, "result")));
  api->base = catalog_api(catalog, str_from(json_text(json, "base")));
  api->numpy_names = json_is_true(json_object_get(json, "numpy_names"));
  api->doc = str_keep(arena, json_text(json, "doc"));

  json_t *rule = json_incref(json_object_get(catalog->own.rules, api->name));
  if (!rule)
    rule = load(catalog->rules_section, str_from(api->name));
  if (rule)
    rule_read(catalog, api, rule);
  json_decref(rule);
}

const Api *catalog_api(Catalog *catalog, Str name) {
  Api *api = table_get(&catalog->apis, name);
  if (api || !name.length)
    return api;
  json_t *json = load("torch/api", name);
  json_t *added = json_object_getn(catalog->own.apis, name.data, name.length);
  bool is_listed = json != NULL;
  if (!json && !added)
    return NULL;
  json = json ? json : json_object();
  json_object_update(json, added);
  const char *own_name = str_copy(&catalog->arena, name);
  if (json_text(json, "same")) {
    api = (Api *)catalog_api(catalog, str_from(json_text(json, "same")));
  } else {
    api = ARENA_NEW(&catalog->arena, Api);
    api->name = own_name;
    api->is_listed = is_listed;
    api->rule_file = str_keep(&catalog->arena, json_text(catalog->own.files, own_name));
    read_api(catalog, api, json);
  }
  if (api)
    table_put(&catalog->arena, &catalog->apis, str_from(own_name), api);
  json_decref(json);
  return api;
}

// "owner.member", or nothing when no listed name is that long.
static Str joined(char name[LONGEST_NAME], const char *owner, Str member) {
  size_t length = strlen(owner);
  if (length + 1 + member.length > LONGEST_NAME || !member.length || !member.data)
    return (Str){0};
  memcpy(name, owner, length + 1);
  name[length] = '.';
  memcpy(name + length + 1, member.data, member.length);
  return (Str){name, length + 1 + member.length};
}

static const Api *api_joined(Catalog *catalog, const char *owner, Str member) {
  char name[LONGEST_NAME];
  return catalog_api(catalog, joined(name, owner, member));
}

bool catalog_is_member_name(Str name) {
  return embedded_find("torch/members", name) != NULL;
}

const Api *catalog_member(Catalog *catalog, const Api *owner, Str name) {
  // Every name that is ever typed is asked about, so only so many are kept.
  enum { MOST_KEPT_MEMBERS = 8192 };
  static const Api nothing;
  if (!owner)
    return NULL;
  Table *kept = &((Api *)owner)->members;
  const Api *member = table_get(kept, name);
  if (member)
    return member == &nothing ? NULL : member;
  for (; owner && !member; owner = owner->base)
    member = api_joined(catalog, owner->name, name);
  if (name.length < LONGEST_NAME && catalog->kept_members++ < MOST_KEPT_MEMBERS)
    table_put(&catalog->arena, kept, str_join(&catalog->arena, name, "", (Str){0}),
              (Api *)(member ? member : &nothing));
  return member;
}

const Param *api_param(const Api *api, const char *name) {
  const Param *param = NULL;
  for (size_t i = 0; i < api->overloads.count && !param; i++)
    param = signature_param(&api->overloads.items[i], str_from(name));
  return param;
}

const char *catalog_rule_name(const Catalog *catalog, size_t index) {
  if (!catalog->rule_names.count)
    return embedded_name(catalog->rules_section, index);
  return index < catalog->rule_names.count ? catalog->rule_names.items[index] : NULL;
}

const Api *catalog_origin(Catalog *catalog, Str written) {
  size_t root = strlen(catalog->root);
  const Api *api = NULL;
  if (written.length > root && str_starts_with(written, catalog->root))
    api = api_joined(catalog, catalog_torch_root(catalog),
                     str_slice(written, root + 1, written.length));
  return api ? api
             : catalog_api(catalog, str_from(embedded_find(catalog->origins_section, written)));
}

const char *catalog_swap_prefix(const Catalog *catalog, Arena *arena, const char *name) {
  Twins twins = catalog_twins(catalog, str_from(name));
  if (twins.torch.length)
    return str_format(arena, "%.*s%s", STR_ARG(twins.target), name + twins.torch.length);
  if (!catalog_is_torch_path(catalog, str_from(name)))
    return name;
  return str_format(arena, "%s%s", catalog->root, name + strcspn(name, "."));
}

TargetApi catalog_target_api(const Catalog *catalog, Arena *arena, const char *name) {
  json_t *json = load(catalog->signatures_section, str_from(name));
  // A newer version of the target has another signature than the one listed.
  const char *signature =
      json_object_get(catalog->own.swaps, name) ? NULL : json_text(json, "signature");
  TargetApi api = {str_keep(arena, json_text(json, "page")), signature != NULL};
  if (signature)
    api.signature = signature_parse(arena, signature);
  const json_t *others = json_object_get(json, "overloads");
  for (size_t i = 0; i < json_array_size(others); i++)
    VEC_PUSH(arena, api.other_overloads,
             signature_parse(arena, json_string_value(json_array_get(others, i))));
  json_decref(json);
  return api;
}

bool catalog_target_takes(const Catalog *catalog, const char *name, Str param) {
  Arena arena = {0};
  TargetApi api = catalog_target_api(catalog, &arena, name);
  bool takes = signature_param(&api.signature, param) != NULL;
  arena_free(&arena);
  return takes;
}

bool catalog_target_has_member(const Catalog *catalog, const Api *owner, Str member) {
  char name[LONGEST_NAME];
  return embedded_find(catalog->signatures_section, joined(name, owner->rule->to, member)) != NULL;
}

const char *catalog_target_title(const Catalog *catalog) {
  return catalog->title;
}

const char *catalog_target_root(const Catalog *catalog) {
  return catalog->root;
}

const char *catalog_torch_root(const Catalog *catalog) {
  return catalog->torch_root;
}

const char *catalog_import_for(const Catalog *catalog, Str root) {
  const json_t *imports = json_object_get(catalog->target, "imports");
  return json_string_value(json_object_getn(imports, root.data, root.length));
}

const char *catalog_helper_file(const Catalog *catalog, Str helper) {
  const char *path = embedded_find(catalog->helpers_section, helper);
  return embedded_find("file", str_from(path ? path : embedded_find("shared/helpers", helper)));
}

const Api *catalog_receiver_class(Catalog *catalog, size_t index) {
  const json_t *names =
      catalog->receivers.count ? NULL : json_object_get(catalog->library, "receivers");
  for (size_t i = 0; i < json_array_size(names); i++) {
    const Api *api = catalog_api(catalog, str_from(json_string_value(json_array_get(names, i))));
    VEC_PUSH(&catalog->arena, catalog->receivers, api);
  }
  return index < catalog->receivers.count ? catalog->receivers.items[index] : NULL;
}

const Api *catalog_class_of_kind(Catalog *catalog, unsigned kind) {
  const char *word = kind == KIND_DTYPE ? "dtype" : kind == KIND_DEVICE ? "device" : NULL;
  return word ? catalog_api(catalog,
                            str_from(json_text(json_object_get(catalog->library, "classes"), word)))
              : NULL;
}

const char *catalog_call_method(const Catalog *catalog) {
  return json_text(catalog->library, "call_method");
}

bool catalog_is_tensor_test(const Catalog *catalog, const Api *api) {
  return api && word_is_listed(catalog, "", "tensor_tests", str_from(api->name));
}

bool catalog_is_tensor_sign(const Catalog *catalog, Str method) {
  return word_is_listed(catalog, "", "tensor_signs", method);
}

bool catalog_is_rare_member(const Catalog *catalog, Str name) {
  return word_is_listed(catalog, "", "rare_members", name);
}

bool catalog_is_about_axes(const Catalog *catalog, const char *list, Str name) {
  return word_is_listed(catalog, "axes", list, name);
}

bool catalog_is_numpy_name(const Catalog *catalog, const char *param, Str keyword) {
  return word_is_listed(catalog, "numpy_names", param, keyword);
}

Elements catalog_elements(const Catalog *catalog, const Api *api) {
  Str name = str_from(api->name);
  const Elements *elements = table_get(&catalog->elements, name);
  if (!elements)
    elements = table_get(&catalog->elements, str_last_part(name));
  return elements ? *elements : (Elements){0};
}

bool catalog_is_foreign_module(const Catalog *catalog, Str module) {
  return module.length && table_get(&catalog->foreign_modules, module) != NULL;
}

const TypeSpec *catalog_python_type(const Catalog *catalog, Str name) {
  return table_get(&catalog->python_types, name);
}

unsigned catalog_kinds_with_member(const Catalog *catalog, Str name, bool called) {
  const unsigned *kinds = table_get(&catalog->member_kinds[called], name);
  return kinds ? *kinds : 0;
}

bool catalog_is_in_group(const Catalog *catalog, const char *group, Str name) {
  return word_is_listed(catalog, "groups", group, name);
}
