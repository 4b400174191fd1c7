// Chooses the branch of a rule that fits a use, and with it the use's fix class.
#include "analysis/use.h"

#include "analysis/implicit.h"
#include "analysis/reason.h"

static bool is_helper(const Branch *branch) {
  return branch && branch->action == ACTION_CALL && branch->callee[0] == '@';
}

static Plan doubted(Plan plan, FixClass fix, const char *reason) {
  if (fix <= plan.fix)
    return plan;
  plan.fix = fix;
  plan.reason = reason;
  if (fix == FIX_NONE) {
    plan.changes = plan.removes = false;
    plan.replaced = plan.call.site;
  }
  return plan;
}

static Plan refused(const Call *call, const char *reason) {
  return doubted((Plan){.call = *call}, FIX_NONE, reason);
}

// The statement or decorator that holds nothing but this use, or NULL.
static const Node *removable_around(const Call *call) {
  const Node *whole = call->assigned ? call->site->parent : call->site;
  if (whole->parent->kind == NODE_DECORATOR || node_is_unused(whole))
    return node_wrapped(whole)->parent;
  return NULL;
}

static bool operands_have_effects(const Call *call) {
  bool effects = (call->assigned && call->assigned->has_effects) ||
                 (call->receiver && call->receiver->has_effects);
  for (size_t i = 0; i < call->arguments.count; i++)
    effects |= call->arguments.items[i].node->has_effects;
  return effects;
}

static Plan plan_branch(Context *context, const Call *call, const Branch *branch,
                        Attempt *attempt) {
  Plan plan = {.label = branch->label, .call = *call, .branch = branch};
  plan.replaced = call->assigned ? call->site->parent : call->site;
  *attempt = (Attempt){0};
  if (branch->action == ACTION_NONE)
    return refused(call, branch->none.in[context->language]);
  bool removes = branch->action == ACTION_REMOVE && removable_around(call);
  if (removes && !operands_have_effects(call)) {
    plan.replaced = removable_around(call);
    plan.changes = plan.removes = true;
  } else {
    *attempt = removes && call->assigned
                   ? rewrite_template(context, call, template_parse(context->arena, "$value"))
                   : rewrite_call(context, call, branch);
    plan.rewrite = attempt->rewrite;
    plan.changes = !rewrite_is_identity(context, &plan.rewrite, plan.replaced);
  }
  return doubted(plan, branch->review.in[0] ? FIX_REVIEW : FIX_SAFE,
                 branch->review.in[context->language]);
}

// The rule's fallback; or else `guess`, lowered to `fix` for `reason`.
static Plan plan_fallback(Context *context, Plan guess, FixClass fix, const char *reason) {
  const Branch *fallback = guess.call.api ? guess.call.api->rule->fallback : NULL;
  Attempt attempt = {.obstacle = OBSTACLE_PLACE};
  Plan plan = fallback ? plan_branch(context, &guess.call, fallback, &attempt) : guess;
  if (attempt.obstacle)
    return doubted(guess, fix, reason);
  // The helper takes any arguments, and does not answer what a case has doubts about.
  return guess.fix == FIX_REVIEW ? doubted(plan, FIX_REVIEW, guess.reason) : plan;
}

static Plan plan_attempted(Context *context, Plan plan, const Attempt *attempt) {
  if (!attempt->obstacle)
    return plan;
  bool is_guess = attempt->obstacle <= OBSTACLE_HIDDEN;
  plan = plan_fallback(context, plan, is_guess ? FIX_REVIEW : FIX_NONE,
                       reason_for_obstacle(context, &plan.call, attempt));
  plan.is_hedged = is_guess;
  return plan;
}

static Plan plan_rule(Context *context, const Call *call) {
  const Rule *rule = call->api->rule;
  const Branch *undecided = NULL;
  const char *doubt = NULL;
  Attempt blocked = {0};
  Attempt attempt = {0};
  Plan plan = {0};
  for (size_t i = 0; i <= rule->cases.count; i++) {
    const Branch *branch = i < rule->cases.count ? &rule->cases.items[i] : &rule->main;
    Truth truth = call_satisfies(context, call, branch->condition);
    if (truth == TRUTH_UNKNOWN) {
      const Note *note = branch->action == ACTION_NONE ? &branch->none : &branch->review;
      doubt = doubt ? doubt : note->in[context->language];
      bool rewrites_otherwise =
          branch->action != ACTION_NONE && (!note->in[0] || branch->callee != rule->main.callee ||
                                            branch->write != rule->main.write);
      undecided = undecided || !rewrites_otherwise ? undecided : branch;
    }
    if (truth != TRUTH_YES)
      continue;
    plan = plan_branch(context, call, branch, &attempt);
    if (attempt.obstacle <= OBSTACLE_HIDDEN || branch == &rule->main)
      break;
    blocked = attempt;
  }
  // A case exists because the rule's own rewrite is wrong for it, unless that one is a drop-in.
  if (blocked.obstacle && plan.branch == &rule->main && rule->main.action != ACTION_CALL)
    attempt = blocked;
  plan = plan_attempted(context, plan, &attempt);
  if (undecided && plan.branch != rule->fallback && !(is_helper(plan.branch) && !rule->fallback))
    plan = plan_fallback(context, plan, FIX_REVIEW, reason_undecided(context, call, undecided));
  plan.is_hedged |= undecided || doubt;
  for (size_t i = 0; i < rule->doubts.count; i++) {
    Truth truth = call_satisfies(context, call, rule->doubts.items[i].condition);
    if (truth != TRUTH_NO && !doubt)
      doubt = rule->doubts.items[i].note.in[context->language];
    plan.is_hedged |= truth == TRUTH_UNKNOWN;
  }
  return doubt ? doubted(plan, FIX_REVIEW, doubt) : plan;
}

static Plan plan_overloads(Context *context, const Calls *calls) {
  Plan plan = plan_rule(context, &calls->items[0]);
  for (size_t i = 1; i < calls->count; i++) {
    Plan other = plan_rule(context, &calls->items[i]);
    bool hedged = plan.is_hedged || other.is_hedged;
    if ((plan.fix == FIX_NONE) != (other.fix == FIX_NONE)) {
      const char *reason = plan.fix == FIX_NONE ? plan.reason : other.reason;
      plan = doubted(plan.fix == FIX_NONE ? other : plan, FIX_REVIEW, reason);
      hedged = true;
    } else if (plan.fix != FIX_NONE && !rewrite_equal(&plan.rewrite, &other.rewrite)) {
      plan = plan_fallback(context, doubted(plan, other.fix, other.reason), FIX_REVIEW,
                           reason_overloads(context));
      hedged = true;
    } else {
      plan = doubted(plan, other.fix, other.reason);
    }
    plan.is_hedged = hedged;
  }
  return plan;
}

// The native style trades exactness for plain code, so it only replaces a helper or its member.
static Plan plan_native(Context *context, Plan faithful) {
  const Rule *rule = faithful.call.api->rule;
  Attempt attempt = {0};
  bool is_kept = faithful.branch && faithful.branch->action == ACTION_KEEP;
  if (!rule->native || !(is_kept || is_helper(faithful.branch)) || faithful.fix == FIX_NONE)
    return faithful;
  Plan plan = plan_branch(context, &faithful.call, rule->native, &attempt);
  if (attempt.obstacle || plan.fix == FIX_NONE)
    return faithful;
  plan.fix = FIX_REVIEW;
  plan.reason = reason_native(context, rule);
  return plan;
}

static Plan plan_unknown_receiver(Context *context, const Use *use, Plan plan) {
  if (plan.fix == FIX_SAFE && !plan.changes)
    return plan;
  const Branch *main = &use->api->rule->main;
  // What can stay as it is suits any receiver. An operator is kept only for want of a namesake.
  bool is_operator = use->site->kind == NODE_UNARY || use->site->kind == NODE_AUGMENTED;
  if (plan.fix == FIX_SAFE && main->action == ACTION_KEEP && !is_operator)
    return plan_branch(context, &plan.call, main, &(Attempt){0});
  const char *reason = reason_unknown_receiver(context, use, &plan);
  if (plan.fix == FIX_NONE)
    return use->member.shared ? (Plan){.fix = FIX_REVIEW,
                                       .reason = reason,
                                       .call = plan.call,
                                       .replaced = use->site}
                              : plan;
  if (!plan.changes || plan.branch->any_receiver || is_helper(plan.branch))
    return plan;
  bool hedged = plan.is_hedged;
  if (is_helper(use->api->rule->fallback))
    plan = plan_fallback(context, plan, FIX_REVIEW, reason);
  else
    plan = doubted(plan, FIX_REVIEW, reason);
  // Code that may well be a list's or an array's is not rewritten on a guess.
  if (!is_helper(plan.branch) && use->member.shared) {
    plan.changes = plan.removes = false;
    plan.replaced = use->site;
  }
  plan.is_hedged = hedged;
  return plan;
}

// A keyword that only the rule's own rewrite has shows that a method call is ported already.
static bool has_ported_keyword(Context *context, const Use *use) {
  const Rule *rule = use->api->rule;
  Call call = call_unbound(context, use->api, use->site, use->receiver);
  for (size_t i = 0; i <= rule->cases.count; i++) {
    const Branch *branch = i ? &rule->cases.items[i - 1] : &rule->main;
    for (size_t k = 0; k < branch->rows.count; k++) {
      const Row *row = &branch->rows.items[k];
      const char *keyword = row->added ? row->name : row->to;
      for (size_t n = 0; keyword && !api_param(use->api, keyword) && n < call.arguments.count; n++)
        if (str_is(call.arguments.items[n].keyword, keyword))
          return true;
    }
  }
  return false;
}

static bool plan_call(Context *context, const Use *use, Plan *plan) {
  bool is_guess = use->receiver && !use->member.certain;
  Calls calls = calls_fitting(context, use->api, use->site, use->receiver, true);
  if (!calls.count && use->receiver && has_ported_keyword(context, use))
    return false;
  if (!calls.count && !is_guess)
    calls = calls_fitting(context, use->api, use->site, use->receiver, false);
  if (calls.count) {
    *plan = plan_overloads(context, &calls);
  } else if (!is_guess) {
    Call call = call_unbound(context, use->api, use->site, use->receiver);
    *plan = plan_rule(context, &call);
    if (use->api->overloads.count)
      *plan = doubted(*plan, FIX_REVIEW, reason_no_overload(context));
  }
  return calls.count || !is_guess;
}

static bool is_in_annotation(const Node *node) {
  while (node && node->field != FIELD_TYPE)
    node = node->parent;
  return node != NULL;
}

static Plan plan_type(Context *context, const Use *use, const Call *call) {
  const Rule *rule = use->api->rule;
  const Template *type = rule->type;
  if (type && use->kind == USE_ANNOTATION &&
      (type->tokens.count > 1 || (type->text[0] == '@' && rule->to && is_in_annotation(use->site))))
    type = rule->to ? template_parse(context->arena, rule->to) : NULL;
  // A helper class can be tested for, even where it cannot be built as torch's is.
  if (!type || (rule->main.action == ACTION_NONE && type->text[0] != '@'))
    return plan_rule(context, call);
  Rewrite rewrite = rewrite_template(context, call, type).rewrite;
  Plan plan = {
      .label = "type", .call = *call, .replaced = use->site, .rewrite = rewrite, .changes = true};
  for (size_t i = 0; i < rule->doubts.count; i++)
    if (rule->doubts.items[i].condition->kind == CONDITION_COMPARED &&
        call_satisfies(context, call, rule->doubts.items[i].condition))
      return doubted(plan, FIX_REVIEW, rule->doubts.items[i].note.in[context->language]);
  return plan;
}

static Plan plan_override(Context *context, const Use *use, const Call *call) {
  const Branch *branch = use->api->rule->override;
  if (branch->action != ACTION_MAP)
    return refused(call, branch->none.in[context->language]);
  Plan plan = {.label = branch->label, .call = *call, .branch = branch, .replaced = use->site};
  Str name = str_from(name_last_part(branch->callee));
  const Scope *members = scope_inside(scope_class_of_method(use->site->parent));
  if (!str_equal(name, text_of(context, use->site)) && table_get(&members->variables, name))
    return refused(call, reason_clash(context, name, use->api->rule->to));
  VEC_PUSH(context->arena, plan.rewrite.pieces, (Piece){PIECE_TEXT, name});
  plan.rewrite.precedence = PRECEDENCE_PRIMARY;
  plan.changes = !rewrite_is_identity(context, &plan.rewrite, use->site);
  return doubted(plan, branch->review.in[0] ? FIX_REVIEW : FIX_SAFE,
                 branch->review.in[context->language]);
}

// A module that is handed on as a value can be asked for any name at all.
static bool module_escapes(const Node *name) {
  const Node *above = node_wrapped(name)->parent;
  bool is_alias = above->kind == NODE_ASSIGNMENT && above->first->kind == NODE_IDENTIFIER;
  return !is_alias && above->kind != NODE_COMPARISON && above->kind != NODE_NOT &&
         above->kind != NODE_BOOLEAN && name->field != FIELD_CONDITION;
}

// Whether a class may be named here to be compared with an object's, and not to be called.
static bool may_be_compared(const Node *name) {
  const Node *above = name->parent;
  return above->kind == NODE_COMPARISON || above->kind == NODE_TUPLE || above->kind == NODE_LIST ||
         above->kind == NODE_BARE_TUPLE || (above->kind == NODE_PAIR && above->first == name);
}

static bool builds_native_too(const Rule *rule) {
  bool native = rule->main.action == ACTION_MAP;
  for (size_t i = 0; i < rule->cases.count; i++)
    native |= rule->cases.items[i].action == ACTION_MAP;
  return native;
}

static Plan plan_value(Context *context, const Use *use, Call *call) {
  const Rule *rule = use->api->rule;
  const Node *value = node_child(use->site->parent, FIELD_RIGHT);
  if (use->kind == USE_ASSIGNMENT && rule->assign && value) {
    call->assigned = value;
    if (call_satisfies(context, call, rule->assign->condition) != TRUTH_NO) {
      if (value->kind == NODE_ASSIGNMENT ||
          use->site->parent->parent->kind != NODE_EXPRESSION_STATEMENT) {
        call->assigned = NULL;
        return refused(call,
                       reason_for_obstacle(context, call, &(Attempt){.obstacle = OBSTACLE_PLACE}));
      }
      Attempt attempt = {0};
      Plan plan = plan_branch(context, call, rule->assign, &attempt);
      return attempt.obstacle ? refused(call, reason_for_obstacle(context, call, &attempt)) : plan;
    }
    call->assigned = NULL;
  }
  Plan plan = plan_rule(context, call);
  if (use->site->is_stored && is_helper(plan.branch))
    return refused(call,
                   reason_for_obstacle(context, call, &(Attempt){.obstacle = OBSTACLE_PLACE}));
  if (use->api->kind == API_CLASS && is_helper(plan.branch) && builds_native_too(rule) &&
      may_be_compared(use->site)) {
    plan = doubted(plan, FIX_REVIEW, reason_compared_class(context, rule));
    plan.is_hedged = false;
  }
  // torch's built-in functions do not become methods of a class, and the target's would.
  const Node *above = use->site->parent;
  if (use->api->kind == API_FUNCTION && plan.changes && above->kind == NODE_ASSIGNMENT &&
      above->scope->owner->kind == NODE_CLASS)
    plan.rewrite = rewrite_wrapped(context, call, &plan.rewrite, "staticmethod($call)");
  bool has_stand_in = plan.branch && plan.branch->action == ACTION_WRITE;
  if (use->api->kind == API_MODULE && !has_stand_in && module_escapes(use->site))
    plan = doubted(plan, FIX_REVIEW, reason_module_value(context));
  return plan;
}

// A method that is not called here keeps its receiver by being bound to the helper.
static Plan plan_bound_method(Context *context, const Use *use, const Call *call) {
  const Rule *rule = use->api->rule;
  Plan plan = plan_rule(context, call);
  if (!is_helper(rule->fallback) || (plan.fix == FIX_SAFE && !rule->cases.count))
    return plan;
  const char *bound =
      str_format(context->arena, "functools.partial(%s, $self)", rule->fallback->callee);
  Rewrite rewrite = rewrite_template(context, call, template_parse(context->arena, bound)).rewrite;
  plan = (Plan){.label = rule->fallback->label,
                .branch = rule->fallback,
                .call = *call,
                .replaced = use->site,
                .rewrite = rewrite,
                .changes = true};
  for (size_t i = 0; i < rule->doubts.count; i++)
    if (call_satisfies(context, call, rule->doubts.items[i].condition) == TRUTH_YES)
      return doubted(plan, FIX_REVIEW, rule->doubts.items[i].note.in[context->language]);
  return rule->main.review.in[0]
             ? doubted(plan, FIX_REVIEW, rule->main.review.in[context->language])
             : plan;
}

static bool plan_unmapped(Context *context, const Use *use, Plan *plan) {
  Call call = call_unbound(context, use->api, use->site, use->receiver);
  *plan = refused(&call, reason_unmapped(context, use->api ? use->api->name : use->finding.api));
  if (!use->receiver || !use->api)
    return true;
  if (use->kind != USE_CALL)
    return use->member.certain && !(infer(context, use->receiver).kinds & KIND_OBJECT);
  return use->member.certain ||
         (!use->member.shared &&
          calls_fitting(context, use->api, use->site, use->receiver, true).count);
}

// The port has what has a rewrite, whatever the target's module offers under that name.
static Plan plan_lookup(Context *context, const Use *use) {
  Lookup lookup = implicit_lookup(context, use->site);
  const Api *api = lookup.member.api;
  Plan plan = {.label = "lookup", .replaced = use->site, .changes = true};
  plan.call = (Call){.api = use->api, .site = use->site, .assigned = lookup.fallback};
  const char *text = !lookup.is_test ? "$value" : lookup.is_ported ? "True" : "False";
  plan.rewrite =
      rewrite_template(context, &plan.call, template_parse(context->arena, text)).rewrite;
  // Every public name is listed, so one that is not is missing from torch too.
  bool is_private = str_starts_with(str_last_part(lookup.member.path), "_");
  return lookup.is_ported || (!api && !is_private)
             ? plan
             : doubted(plan, FIX_REVIEW, reason_lookup_fails(context, lookup.member.path));
}

bool use_plan(Context *context, const Use *use, Style style, Plan *plan) {
  if (!use->api || !use->api->rule)
    return plan_unmapped(context, use, plan);
  if (use->kind == USE_LOOKUP) {
    *plan = plan_lookup(context, use);
    return true;
  }
  if (use->kind == USE_OPERAND) {
    *plan = plan_rule(
        context,
        &(Call){.api = use->api, .site = use->site, .receiver = use->site, .is_operand = true});
    return true;
  }
  bool is_guess = use->receiver && !use->member.certain;
  Call call = call_unbound(context, use->api, use->site, use->receiver);
  call.hides_arguments =
      use->api->kind == API_FUNCTION || use->api->kind == API_CLASS || use->api->kind == API_METHOD;
  if (use->kind == USE_CALL) {
    if (!plan_call(context, use, plan))
      return false;
    // A list sorts in place, and a tensor's sort is only called for its result.
    if (is_guess && use->member.shared && use->site->kind == NODE_CALL &&
        node_is_unused(use->site) && !str_ends_with(str_from(use->api->name), "_"))
      return false;
    if (style == STYLE_NATIVE && !is_guess)
      *plan = plan_native(context, *plan);
  } else if (use->receiver && use->api->kind == API_METHOD) {
    // On an unknown object, a name that is not called is more likely a setting than a method.
    if (is_guess || use->site->is_stored)
      return false;
    *plan = plan_bound_method(context, use, &call);
  } else if (use->kind == USE_CLASH) {
    *plan = doubted((Plan){.call = call, .replaced = use->site}, FIX_REVIEW,
                    reason_clash(context, text_of(context, use->site), use->api->rule->to));
  } else if (use->kind == USE_OVERRIDE) {
    *plan = plan_override(context, use, &call);
  } else if (use->kind == USE_TYPE_TEST || use->kind == USE_ANNOTATION) {
    *plan = plan_type(context, use, &call);
  } else {
    *plan = plan_value(context, use, &call);
    // A subclass of a layer leans on torch's attributes, but one of the base of all layers need
    // not.
    if (style == STYLE_NATIVE && use->site->parent->field == FIELD_BASES &&
        use->api == catalog_receiver_class(context->catalog, 1))
      *plan = plan_native(context, *plan);
  }
  if (plan->changes && plan->replaced == use->site &&
      !rewrite_fits_place(context, &plan->rewrite, use->site))
    *plan = refused(&call, reason_narrow_place(context));
  if (is_guess)
    *plan = plan_unknown_receiver(context, use, *plan);
  return true;
}
