// Reads a rule's JSON, and refuses one that has a field or a parameter that it does not know.
#include "mappings/comparison.h"
#include "mappings/embedded.h"
#include "mappings/internal.h"

#define BRANCH_FIELDS "if to call write keep remove none review params use any_receiver"

typedef struct {
  Catalog *catalog;
  Arena *arena;
  Api *api;
  const RuleFile *file; // when the rule is a user's, and is being checked
} Reader;

#define REFUSE(reader, en, zh, detail)                                                             \
  refuse(reader, SAY((reader)->file ? (reader)->file->language : LANGUAGE_EN, en, zh), detail)

// Does nothing when there is no cause.
static void refuse(Reader *reader, const char *cause, const char *detail) {
  if (cause && !reader->api->rule_error)
    reader->api->rule_error = str_format(reader->arena, "%s: %s", cause, detail ? detail : "");
}

static void check_fields(Reader *reader, const json_t *object, const char *allowed) {
  const char *key = NULL;
  json_t *value = NULL;
  if (!json_is_object(object))
    REFUSE(reader, "expected an object with some of", "须为对象，可含字段", allowed);
  json_object_foreach((json_t *)object, key, value) {
    if (!str_in_words(str_from(key), allowed))
      REFUSE(reader, "unknown field", "未知字段", key);
  }
}

static const char *read_string(Reader *reader, const json_t *value, const char *field) {
  if (value && !json_is_string(value))
    REFUSE(reader, "expected a string", "须为字符串", field);
  if (reader->file && json_is_string(value))
    refuse(reader, own_check_text(reader->file, json_string_value(value)), field);
  return json_is_string(value) ? str_copy(reader->arena, str_from(json_string_value(value))) : NULL;
}

static const char *read_field(Reader *reader, const json_t *object, const char *field) {
  return read_string(reader, json_object_get(object, field), field);
}

static bool read_flag(Reader *reader, const json_t *object, const char *field) {
  const json_t *value = json_object_get(object, field);
  if (value && !json_is_boolean(value))
    REFUSE(reader, "expected true or false", "须为 true 或 false", field);
  return json_is_true(value);
}

static Note read_note(Reader *reader, const json_t *object, const char *field) {
  const json_t *pair = json_object_get(object, field);
  if (reader->api->rule_file && json_is_string(pair))
    return (Note){{read_string(reader, pair, field), read_string(reader, pair, field)}};
  if (pair && json_array_size(pair) != 2)
    REFUSE(reader, "expected an English and a Chinese sentence", "须为一句英文和一句中文", field);
  return (Note){{read_string(reader, json_array_get(pair, 0), field),
                 read_string(reader, json_array_get(pair, 1), field)}};
}

static void check_param(Reader *reader, const char *name) {
  if (!str_in_words(str_from(name), "self call value") && !api_param(reader->api, name))
    REFUSE(reader,
           reader->api->is_listed ? "torch has no such parameter"
                                  : "its overloads have no such parameter",
           "函数签名中没有此参数", name);
}

static const char *check_written(Reader *reader, Str name) {
  const char *text = str_copy(reader->arena, name);
  if (text[0] == '@' && !catalog_helper_file(reader->catalog, str_first_part(str_from(text + 1))))
    REFUSE(reader, "no such helper", "没有此辅助代码", text);
  if (reader->file)
    refuse(reader, own_check_written(reader->catalog, reader->file, text), text);
  return text;
}

static const Template *read_template(Reader *reader, const char *text) {
  if (text && reader->file)
    refuse(reader, own_check_template(reader->catalog, reader->file, text), text);
  const Template *template = text ? template_parse(reader->arena, text) : NULL;
  for (size_t i = 0; template && i < template->tokens.count; i++) {
    const Token *token = &template->tokens.items[i];
    if (token->kind == TOKEN_HOLE)
      check_param(reader, str_copy(reader->arena, token->text));
    else if (token->kind == TOKEN_NAME)
      check_written(reader, token->text);
  }
  return template;
}

static void check_condition(Reader *reader, const Condition *condition) {
  if (!condition)
    return;
  if (condition->param)
    check_param(reader, condition->param);
  if (condition->other)
    check_param(reader, condition->other);
  if (condition->literal.kind == KIND_OBJECT &&
      !embedded_find("torch/api", condition->literal.text))
    REFUSE(reader, "torch has no such name", "torch 中没有此名称",
           str_copy(reader->arena, condition->literal.text));
  check_condition(reader, condition->left);
  check_condition(reader, condition->right);
}

static const Condition *read_condition(Reader *reader, const char *text) {
  const Condition *condition = text ? condition_parse(reader->arena, text) : NULL;
  if (text && !condition)
    REFUSE(reader, "malformed condition", "条件格式有误", text);
  check_condition(reader, condition);
  return condition;
}

static Choices read_choices(Reader *reader, const json_t *row, const char *field) {
  const json_t *value = json_object_get(row, field);
  Choices choices = {0};
  if (value && !json_is_array(value)) {
    Choice only = {NULL, read_template(reader, read_string(reader, value, field))};
    VEC_PUSH(reader->arena, choices, only);
  }
  for (size_t i = 0; i < json_array_size(value); i++) {
    const json_t *pair = json_array_get(value, i);
    if (json_array_size(pair) != 2)
      REFUSE(reader, "expected [condition, template]", "须为 [条件, 模板]", field);
    Choice choice = {read_condition(reader, read_string(reader, json_array_get(pair, 0), field)),
                     read_template(reader, read_string(reader, json_array_get(pair, 1), field))};
    VEC_PUSH(reader->arena, choices, choice);
  }
  return choices;
}

static Category read_differs(Reader *reader, const json_t *object) {
  Str word = str_from(read_field(reader, object, "differs"));
  if (word.length && !str_in_words(word, "default usage type"))
    REFUSE(reader, "differs must be default, usage or type", "differs 须为 default、usage 或 type",
           word.data);
  return str_is(word, "default") ? CATEGORY_DEFAULTS_DIFFER
         : str_is(word, "type")  ? CATEGORY_TYPE_DIFFERS
         : word.length           ? CATEGORY_USAGE_DIFFERS
                                 : CATEGORY_NONE;
}

static Row read_row(Reader *reader, const char *key, const json_t *json) {
  Row row = {.added = key[0] == '+'};
  row.name = str_copy(reader->arena, str_from(key + row.added));
  Str to =
      str_from(json_is_string(json) ? json_string_value(json) : read_field(reader, json, "to"));
  row.by_keyword = str_ends_with(to, "=");
  row.to = to.length ? str_copy(reader->arena, str_slice(to, 0, to.length - row.by_keyword)) : NULL;
  const char *keyword = row.to ? row.to : row.name;
  if (reader->file && (!name_is_dotted(keyword) || strchr(keyword, '.')))
    REFUSE(reader, "not a parameter's name", "不是合法的参数名", keyword);
  if (json_is_string(json))
    return row;
  check_fields(reader, json, "to alias into default drop unsupported differs value wrap note if");
  row.alias = read_field(reader, json, "alias");
  row.into = read_field(reader, json, "into");
  row.writes_default = read_flag(reader, json, "default");
  row.drop = read_flag(reader, json, "drop");
  row.unsupported = read_flag(reader, json, "unsupported");
  const Param *param = api_param(reader->api, row.name);
  if (reader->file && row.writes_default && (!param || !param->default_text))
    REFUSE(reader, "the signature gives no default for", "函数签名中此参数没有默认值", row.name);
  row.differs = read_differs(reader, json);
  row.value = read_choices(reader, json, "value");
  row.wrap = read_choices(reader, json, "wrap");
  row.matters = read_condition(reader, read_field(reader, json, "if"));
  row.note = read_note(reader, json, "note");
  return row;
}

static void put_row(Reader *reader, Branch *branch, Row row) {
  for (size_t i = 0; i < branch->rows.count; i++) {
    Row *old = &branch->rows.items[i];
    if (old->added == row.added && strcmp(old->name, row.name) == 0) {
      *old = row;
      return;
    }
  }
  VEC_PUSH(reader->arena, branch->rows, row);
}

static void read_rows(Reader *reader, Branch *branch, const json_t *json) {
  const char *key = NULL;
  json_t *value = NULL;
  const json_t *used = json_object_get(json, "use");
  for (size_t i = 0; i < json_array_size(used); i++) {
    const char *name = read_string(reader, json_array_get(used, i), "use");
    json_t *preset = json_object_get(json_object_get(reader->catalog->target, "presets"), name);
    if (!preset)
      REFUSE(reader, "no such preset", "没有此预设", name);
    json_object_foreach(preset, key, value) {
      if (key[0] == '+' || api_param(reader->api, key))
        put_row(reader, branch, read_row(reader, key, value));
    }
  }
  json_t *params = json_object_get(json, "params");
  if (params && !json_is_object(params))
    REFUSE(reader, "expected an object", "须为对象", "params");
  json_object_foreach(params, key, value) {
    if (key[0] != '+')
      check_param(reader, key);
    put_row(reader, branch, read_row(reader, key, value));
  }
}

// A branch that names no action of its own keeps that of `inherited`.
static Branch read_branch(Reader *reader, const json_t *json, const Branch *inherited) {
  Branch branch = *inherited;
  memset(&branch.rows, 0, sizeof branch.rows);
  for (size_t i = 0; i < inherited->rows.count; i++)
    put_row(reader, &branch, inherited->rows.items[i]);
  read_rows(reader, &branch, json);
  branch.condition = read_condition(reader, read_field(reader, json, "if"));
  branch.any_receiver |= read_flag(reader, json, "any_receiver");

  const char *to = read_field(reader, json, "to");
  const char *call = read_field(reader, json, "call");
  const Template *write = read_template(reader, read_field(reader, json, "write"));
  bool keep = read_flag(reader, json, "keep");
  bool remove = read_flag(reader, json, "remove");
  Note none = read_note(reader, json, "none");
  Note review = read_note(reader, json, "review");
  bool own_action = to || call || write || keep || remove || none.in[0];
  if (own_action || review.in[0])
    branch.review = review;
  if (!own_action)
    return branch;
  branch.action = none.in[0] ? ACTION_NONE
                  : remove   ? ACTION_REMOVE
                  : keep     ? ACTION_KEEP
                  : write    ? ACTION_WRITE
                  : call     ? ACTION_CALL
                             : ACTION_MAP;
  branch.callee = call || to ? check_written(reader, str_from(call ? call : to)) : NULL;
  branch.write = write;
  branch.none = none;
  return branch;
}

static const Branch *read_extra_branch(Reader *reader, const json_t *rule, const char *field,
                                       const Branch *inherited) {
  const json_t *json = json_object_get(rule, field);
  if (!json)
    return NULL;
  if (!json_is_true(json))
    check_fields(reader, json, BRANCH_FIELDS);
  Branch *branch = ARENA_NEW(reader->arena, Branch);
  *branch = read_branch(reader, json, inherited);
  branch->label = field;
  return branch;
}

static void read_branches(Reader *reader, Rule *rule, const json_t *json) {
  Branch plain = {.label = "rule", .action = ACTION_MAP};
  plain.callee = catalog_swap_prefix(reader->catalog, reader->arena, reader->api->name);
  rule->main = read_branch(reader, json, &plain);
  rule->to = rule->main.action == ACTION_MAP ? rule->main.callee : read_field(reader, json, "to");

  const json_t *cases = json_object_get(json, "cases");
  for (size_t i = 0; i < json_array_size(cases); i++) {
    check_fields(reader, json_array_get(cases, i), BRANCH_FIELDS);
    Branch branch = read_branch(reader, json_array_get(cases, i), &rule->main);
    branch.label = str_format(reader->arena, "cases[%zu]", i);
    if (reader->file && !branch.condition)
      REFUSE(reader, "a case needs an if", "分支须有 if", branch.label);
    VEC_PUSH(reader->arena, rule->cases, branch);
  }
  rule->assign = read_extra_branch(reader, json, "assign", &plain);
  Branch renamed = {.action = ACTION_MAP, .callee = rule->to ? rule->to : plain.callee};
  rule->override = read_extra_branch(reader, json, "override", &renamed);
  Branch native = {.action = ACTION_MAP, .callee = rule->to, .rows = rule->main.rows};
  rule->native = read_extra_branch(reader, json, "native", &native);
  if (rule->native && rule->native->action == ACTION_MAP && !rule->native->callee)
    REFUSE(reader, "missing field", "缺少字段", "to");

  const char *fallback = read_field(reader, json, "fallback");
  if (fallback) {
    Branch *branch = ARENA_NEW(reader->arena, Branch);
    *branch = (Branch){.label = "fallback", .action = ACTION_CALL, .review = rule->main.review};
    branch->callee = check_written(reader, str_from(fallback));
    rule->fallback = branch;
  } else if (rule->main.action == ACTION_CALL) {
    rule->fallback = &rule->main;
  }
}

static void read_differences(Reader *reader, Rule *rule, const json_t *json) {
  const json_t *returns = json_object_get(json, "returns");
  if (returns) {
    check_fields(reader, returns, "note wrap");
    rule->returns = read_note(reader, returns, "note");
    rule->returns_wrap = read_template(reader, read_field(reader, returns, "wrap"));
    if (!rule->returns.in[0])
      REFUSE(reader, "missing note", "缺少 note", "returns");
  }
  const json_t *behaviours = json_object_get(json, "behaviour");
  for (size_t i = 0; i < json_array_size(behaviours); i++) {
    const json_t *item = json_array_get(behaviours, i);
    check_fields(reader, item, "differs note if");
    Behaviour behaviour = {read_differs(reader, item), read_note(reader, item, "note"),
                           read_condition(reader, read_field(reader, item, "if"))};
    if (!behaviour.differs || !behaviour.note.in[0])
      REFUSE(reader, "differs and note are both needed", "须同时指定 differs 和 note", "behaviour");
    VEC_PUSH(reader->arena, rule->behaviours, behaviour);
  }
  rule->assumes = "";
  const json_t *assumes = json_object_get(json, "assumes");
  for (size_t i = 0; i < json_array_size(assumes); i++) {
    const char *word = read_string(reader, json_array_get(assumes, i), "assumes");
    if (!str_in_words(str_from(word), "non-empty finite magnitude dtype"))
      REFUSE(reader, "a rule may not assume", "规则不能作此假定", word);
    else
      rule->assumes = str_format(reader->arena, "%s%s ", rule->assumes, word);
  }
}

static void read_doubts(Reader *reader, Rule *rule, const json_t *json) {
  const json_t *doubts = json_object_get(json, "doubts");
  for (size_t i = 0; i < json_array_size(doubts); i++) {
    const json_t *item = json_array_get(doubts, i);
    if (json_is_string(item)) {
      const char *name = json_string_value(item);
      item = json_object_get(json_object_get(reader->catalog->target, "doubts"), name);
      if (!item)
        REFUSE(reader, "no such doubt", "没有此 doubt", name);
    }
    check_fields(reader, item, "if review");
    Doubt doubt = {read_condition(reader, read_field(reader, item, "if")),
                   read_note(reader, item, "review")};
    if (!doubt.condition || !doubt.note.in[0])
      REFUSE(reader, "if and review are both needed", "须同时指定 if 和 review", "doubts");
    VEC_PUSH(reader->arena, rule->doubts, doubt);
  }
}

static void read_examples(Reader *reader, Rule *rule, const json_t *json) {
  const json_t *examples = json_object_get(json, "examples");
  for (size_t i = 0; i < json_array_size(examples); i++) {
    const json_t *item = json_array_get(examples, i);
    check_fields(reader, item, "given call title");
    RuleExample example = {read_field(reader, item, "given"), read_field(reader, item, "call"),
                           read_note(reader, item, "title")};
    if (!example.given || !example.call || !example.title.in[0])
      REFUSE(reader, "given, call and title are all needed", "须同时指定 given、call 和 title",
             "examples");
    else
      VEC_PUSH(reader->arena, rule->examples, example);
  }
}

void rule_read(Catalog *catalog, Api *api, const json_t *json) {
  static const char *const lists[] = {"use", "cases", "doubts", "behaviour", "assumes", "examples"};
  Reader reader = {catalog, &catalog->arena, api, api->rule_file ? catalog->checked_file : NULL};
  Rule *rule = ARENA_NEW(reader.arena, Rule);
  check_fields(&reader, json,
               BRANCH_FIELDS " returns behaviour cases fallback type assign override native "
                             "assumes gpu note doubts examples");
  for (size_t i = 0; i < COUNT_OF(lists); i++)
    if (json_object_get(json, lists[i]) && !json_is_array(json_object_get(json, lists[i])))
      REFUSE(&reader, "expected a list", "须为列表", lists[i]);
  read_branches(&reader, rule, json);
  read_differences(&reader, rule, json);
  read_examples(&reader, rule, json);
  read_doubts(&reader, rule, json);
  const char *type = read_field(&reader, json, "type");
  rule->type = read_template(&reader, type ? type : rule->to);
  rule->note = read_note(&reader, json, "note");
  rule->gpu = read_flag(&reader, json, "gpu");
  if (api->rule_error)
    return;
  api->rule = rule;
  Comparison *comparison = ARENA_NEW(reader.arena, Comparison);
  *comparison = comparison_lines(catalog, api);
  api->comparison = comparison;
  api->category = comparison_category(catalog, api);
}
