#include "analysis/reason.h"

#define FORMAT(context, en, zh, ...)                                                               \
  str_format((context)->arena, SAY((context)->language, en, zh), __VA_ARGS__)

static const char *title(const Context *context) {
  return catalog_target_title(context->catalog);
}

static const char *depends_on(Context *context, const char *param) {
  if (!param)
    return SAY(context->language,
               "The right rewrite depends on values that the code does not show.",
               "正确的转写取决于代码中看不出的值。");
  return FORMAT(context, "The right rewrite depends on `%s`, which the code does not show.",
                "正确的转写取决于 `%s`，但从代码中看不出它的值。", param);
}

// The first parameter that was in the way, and the others that the rule changes.
static const char *changed_params(Context *context, const Call *call, const char *first) {
  const Branch *main = &call->api->rule->main;
  Buffer names = {0};
  buffer_printf(&names, "`%s`", first);
  for (size_t i = 0; i < main->rows.count; i++) {
    const Row *row = &main->rows.items[i];
    if (row_changes_call(row) && strcmp(row->name, first) != 0 && !call_argument(call, row->name))
      buffer_printf(&names, "%s`%s`", SAY(context->language, ", ", "、"), row->name);
  }
  return buffer_finish(&names, context->arena);
}

const char *reason_for_obstacle(Context *context, const Call *call, const Attempt *attempt) {
  const char *param = attempt->param;
  switch (attempt->obstacle) {
  case OBSTACLE_UNDECIDED:
    return depends_on(context, param);
  case OBSTACLE_HIDDEN:
    if (!param)
      return FORMAT(context, "Its callers get %s's type of result.",
                    "调用方得到的是 %s 的返回类型。", title(context));
    return FORMAT(context, "Its arguments are not all in view, and %s differs in %s.",
                  "此处看不到全部实参，而 %s 的 %s 参数与 PyTorch 不同。", title(context),
                  changed_params(context, call, param));
  case OBSTACLE_ARGUMENT:
    return FORMAT(context, "There is no rewrite for `%s`: leave it out, or port this call by hand.",
                  "`%s` 暂无转写方式：请去掉该参数，或手动迁移此调用。", param ? param : "*args");
  case OBSTACLE_EVALUATION:
    return SAY(context->language,
               "The rewrite would change when or how often an argument runs: assign it to a "
               "variable first.",
               "转写会改变实参的求值顺序或次数：请先把它赋值给变量。");
  default:
    return call->hides_arguments
               ? SAY(context->language,
                     "It can only be rewritten as a plain call with its arguments written out.",
                     "只有写明全部实参的直接调用才能转写。")
               : SAY(context->language,
                     "It cannot be rewritten in this place: give it a statement of its own.",
                     "无法在此位置转写：请把它写成单独的语句。");
  }
}

static const char *undecided_param(Context *context, const Call *call, const Condition *condition) {
  if (!condition || call_satisfies(context, call, condition) != TRUTH_UNKNOWN)
    return NULL;
  const char *param =
      condition->param ? condition->param : undecided_param(context, call, condition->left);
  return param ? param : undecided_param(context, call, condition->right);
}

const char *reason_undecided(Context *context, const Call *call, const Branch *branch) {
  return depends_on(context, undecided_param(context, call, branch->condition));
}

const char *reason_unknown_receiver(Context *context, const Use *use, const Plan *plan) {
  Str name = str_from(use->api->name);
  Str owner = str_slice(name, 0, name.length - str_last_part(name).length - 1);
  if (plan->fix == FIX_NONE)
    return FORMAT(context, "If the receiver is a `%.*s`: %s", "如果调用对象是 `%.*s`：%s",
                  STR_ARG(owner), plan->reason);
  if (use->member.shared)
    return FORMAT(context, "If the receiver is a `%.*s`, annotate it as one to have this ported.",
                  "如果调用对象是 `%.*s`，请加上类型注解，以便转写。", STR_ARG(owner));
  return FORMAT(context, "Check that the receiver is a `%.*s`.", "请确认调用对象是 `%.*s`。",
                STR_ARG(owner));
}

const char *reason_native(Context *context, const Rule *rule) {
  Buffer text = {0};
  buffer_puts(&text, rule->native->review.in[context->language]);
  for (size_t i = 0; i < rule->behaviours.count; i++)
    buffer_printf(&text, "%s%s", text.length ? SAY(context->language, " ", "") : "",
                  rule->behaviours.items[i].note.in[context->language]);
  if (!text.length)
    buffer_printf(&text,
                  SAY(context->language, "This is %s's own API, which can differ from torch's.",
                      "这是 %s 的原生 API，行为可能与 PyTorch 不同。"),
                  title(context));
  return buffer_finish(&text, context->arena);
}

const char *reason_overloads(const Context *context) {
  return SAY(context->language,
             "The arguments fit several of torch's signatures, and the first was assumed.",
             "实参符合 PyTorch 的多个签名，已按第一个转写。");
}

const char *reason_no_overload(const Context *context) {
  return SAY(context->language,
             "The arguments fit none of torch's signatures, and were left as they are.",
             "实参不符合 PyTorch 的任何签名，已原样保留。");
}

const char *reason_narrow_place(const Context *context) {
  return SAY(
      context->language,
      "What it is ported to cannot be assigned to, deleted or used in a `case` pattern: port "
      "this by hand.",
      "其转写结果不能被赋值、删除或用作 `case` 模式：请手动迁移。");
}

const char *reason_module_value(Context *context) {
  return FORMAT(context, "What is looked up on this module will be %s's own, with no rewrite.",
                "从该模块动态取得的将是 %s 的原生 API，不会经过转写。", title(context));
}

const char *reason_lookup_fails(Context *context, Str name) {
  return FORMAT(context, "`%.*s` has no port, so the code now runs as if torch lacked it.",
                "`%.*s` 无法迁移，代码现按 PyTorch 没有它的情形运行。", STR_ARG(name));
}

const char *reason_compared_class(Context *context, const Rule *rule) {
  return FORMAT(
      context,
      "Plain calls build `%s` and not this helper: to test a type, use isinstance with that class.",
      "普通调用创建的是 `%s` 而不是此辅助类：判断类型时，请对该类使用 isinstance。", rule->to);
}

const char *reason_clash(Context *context, Str member, const char *owner) {
  return FORMAT(context, "`%.*s` is also a member of `%s`: give yours another name.",
                "`%.*s` 与 `%s` 的成员重名：请改用其他名称。", STR_ARG(member), owner);
}

const char *reason_unmapped(Context *context, const char *name) {
  // What has no counterpart as a whole has said so for its members too.
  for (Str owner = str_from(name); str_contains(owner, '.');) {
    owner.length -= str_last_part(owner).length + 1;
    const Api *api = catalog_api(context->catalog, owner);
    if (api && api->category == CATEGORY_MISSING)
      return api->rule->main.none.in[context->language];
  }
  return FORMAT(context,
                "There is no rule for it yet: look it up in %s's docs, and port it by hand.",
                "暂无转写规则：请查阅 %s 文档并手动迁移。", title(context));
}

const char *reason_still_used(Context *context, const Use *blocker) {
  return FORMAT(context, "It stays until each use of `%s` is ported by hand.",
                "需先手动迁移 `%s` 的各处用法，之后才能去掉。", blocker->finding.api);
}

const char *reason_own_uses(const Context *context) {
  return SAY(context->language, "This import stays until its uses are ported by hand.",
             "需先手动迁移其用法，之后才能去掉此导入。");
}

const char *reason_rebound(const Context *context) {
  return SAY(context->language,
             "This name is bound to something else too, so its uses need porting by hand.",
             "该名称还被绑定到其他对象，其用法需要手动迁移。");
}

const char *reason_exported(const Context *context) {
  return SAY(context->language,
             "Other files can import this name from here: import it from torch in each of them.",
             "其他文件可能从此处导入该名称：请在这些文件中直接从 torch 导入。");
}
