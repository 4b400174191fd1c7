// Finds the statements that move, or says why there are none that can.
#include "analysis/step.h"

#include "analysis/infer.h"
#include "analysis/resolve.h"
#include "mappings/word_lists.h"

typedef struct {
  Context *context;
  const Uses *calls; // every backward call of the file
  Step *step;
  const char *refusal, *doubt;
  Step *leader; // an earlier step, whose function serves this one too
} Planner;

#define WORDS(planner, en, zh, ...)                                                                \
  str_format((planner)->context->arena, SAY((planner)->context->language, en, zh), __VA_ARGS__)

static void blame(Planner *planner, Link link) {
  if (link.source == SOURCE_MODEL && !planner->refusal)
    planner->refusal =
        WORDS(planner, "`%.*s` is computed where it cannot move into one function with the loss.",
              "`%.*s` 的计算无法与损失一起移入同一个函数。", STR_ARG(link.name));
  else if (link.source == SOURCE_UNKNOWN && !planner->doubt)
    planner->doubt =
        WORDS(planner,
              "`%.*s` is computed outside the forward function, so no gradient goes through it; if "
              "a model computes it, move that inside.",
              "`%.*s` 在前向函数之外计算，梯度不会经过它；若它由模型算出，请把该计算移入函数。",
              STR_ARG(link.name));
}

// The statement of the block that holds the node, or NULL.
static const Node *statement_in(const Node *block, const Node *node) {
  while (node && node->parent != block)
    node = node->parent;
  return node;
}

// The step's own block, unless the loss is computed before the `if` or `with` that it is in.
static const Node *choose_block(const Step *step, const Trace *trace) {
  const Node *block = step->statement->parent;
  if (trace->own > SOURCE_TENSOR)
    return block;
  for (; block; block = block->parent)
    for (size_t i = 0; i < trace->links.count; i++)
      if ((block->kind == NODE_BLOCK || block->kind == NODE_MODULE) &&
          trace->links.items[i].source && node_covers(block, trace->links.items[i].site))
        return block;
  return step->statement->parent;
}

static size_t end_of_previous_call(const Planner *planner, const Node *block) {
  size_t end = 0;
  for (size_t i = 0; i < planner->calls->count; i++) {
    const Node *site = planner->calls->items[i]->site;
    if (node_covers(block, site) && site->end <= planner->step->statement->start &&
        site->end > end && !step_are_exclusive(site, planner->step->statement))
      end = site->end;
  }
  return end;
}

static void find_statements(Planner *planner, const Trace *trace) {
  Step *step = planner->step;
  const Node *block = choose_block(step, trace);
  const Node *own = statement_in(block, step->statement);
  size_t floor = end_of_previous_call(planner, block);
  for (size_t i = 0; i < trace->links.count; i++) {
    Link link = trace->links.items[i];
    const Node *statement = statement_in(block, link.site);
    if (!statement || statement == own) {
      blame(planner, link);
      continue;
    }
    if (!step->last || statement->start > step->last->start)
      step->last = statement;
    if (link.source == SOURCE_NONE || (link.source == SOURCE_TENSOR && statement->start < floor))
      continue;
    VEC_PUSH(planner->context->arena, step->sites, (Node *)link.site);
    if (!step->first || statement->start < step->first->start)
      step->first = statement;
  }
  bool is_named =
      step->loss->kind == NODE_IDENTIFIER ||
      (step->loss->kind == NODE_ATTRIBUTE && step->loss->first->kind == NODE_IDENTIFIER);
  if (!is_named && own == step->statement) {
    step->last = own;
    step->first = step->first ? step->first : own;
  } else if (!is_named || !step->first) {
    step->first = NULL;
    blame(planner, (Link){.source = SOURCE_MODEL, .name = text_of(planner->context, step->loss)});
  }
}

static bool leaves_function(Context *context, const Step *step, const Node *node) {
  Str text = text_of(context, node);
  if (node->kind == NODE_OTHER && !node->first && str_in_words(text, "break continue")) {
    while (node->kind != NODE_FOR && node->kind != NODE_WHILE && node->parent)
      node = node->parent;
    return !step_covers(step, node);
  }
  return node->kind == NODE_RETURN || node->kind == NODE_YIELD || node->kind == NODE_AWAIT ||
         node->kind == NODE_DELETE || node->kind == NODE_GLOBAL || node->kind == NODE_NONLOCAL ||
         node->kind == NODE_WILDCARD || str_starts_with(text, "async ") ||
         (node->kind == NODE_CALL && !node_first_argument(node) &&
          resolve_is_builtin(context, node->first, "super locals vars"));
}

// The first node that would mean something else inside a function, or cannot be indented.
static const Node *find_immovable(Context *context, const Step *step) {
  Str text = context->program->syntax.text;
  const Scope *frame = step_frame(step->statement->scope);
  Str rest = str_trim(str_slice(text, step->last->end, line_end(text, step->last->end)));
  if (!line_starts_at(text, step->first->start) || frame->owner->kind == NODE_CLASS)
    return step->first;
  if (rest.length && rest.data[0] != '#')
    return step->last;
  for (const Node *node = step->first; node && node->start < step->last->end;
       node = node_walk(node, step->first->parent)) {
    const Node *statement = node_statement(node);
    bool is_own = !statement->scope || step_frame(statement->scope) == frame;
    if ((is_own && leaves_function(context, step, node)) || node->has_error ||
        (node->kind == NODE_STRING && str_contains(text_of(context, node), '\n') &&
         !node_is(node->first, NODE_STRING)))
      return node;
  }
  return NULL;
}

// Python refuses to annotate a name that is declared global or nonlocal.
static const Node *find_annotated(const Step *step) {
  for (size_t i = 0; i < step->shared.count; i++) {
    const Bindings *bindings = &step->shared.items[i]->bindings;
    for (size_t k = 0; k < bindings->count; k++)
      if (step_covers(step, bindings->items[k]->target) &&
          node_child(bindings->items[k]->target->parent, FIELD_TYPE))
        return bindings->items[k]->target->parent;
  }
  return NULL;
}

// An earlier step may lie inside this one, as a GAN's first lies between its generator's run and
// its second, if they share no graph.
static void fit_around(Planner *planner, const Use *earlier) {
  Step *step = planner->step;
  const Step *inner = earlier->step;
  if (!inner || inner->statement->end <= step->first->start ||
      step->last->end <= inner->first->start ||
      step_frame(inner->statement->scope) != step_frame(step->statement->scope))
    return;
  if (inner->first == step->first && inner->last == step->last &&
      str_equal(text_of(planner->context, inner->loss), text_of(planner->context, step->loss)) &&
      step_are_exclusive(earlier->site, step->statement) &&
      (earlier->plan.fix == FIX_REVIEW) == (planner->doubt != NULL)) {
    planner->leader = earlier->step;
    return;
  }
  bool is_between =
      inner->last->end <= step->first->start && step->last->end <= inner->statement->start;
  bool fits = is_between ||
              (step->first->start < inner->first->start && step_covers(step, inner->statement));
  for (size_t i = 0; i < step->sites.count; i++)
    fits &= !step_covers(inner, step->sites.items[i]);
  if (!fits && !planner->refusal)
    planner->refusal =
        SAY(planner->context->language, "It shares statements with an earlier backward call.",
            "它与前一次 backward 调用共用了语句。");
  for (size_t i = 0; !is_between && i < inner->shared.count; i++)
    step_share(planner->context, step, inner->shared.items[i]);
}

static bool read_arguments(Planner *planner, const Use *use) {
  Context *context = planner->context;
  bool keeps_graph = false;
  for (const Node *at = node_first_argument(use->site); at; at = at->next) {
    if (at->kind == NODE_KEYWORD && !at->has_effects &&
        target_word_is_listed(context->catalog, "step", "keeps_graph", text_of(context, at->first)))
      keeps_graph = !str_in_words(text_of(context, node_last(at)), "False None");
    else if (!planner->refusal)
      planner->refusal = WORDS(planner, "`%.*s` has no rewrite.", "`%.*s` 没有转写方式。",
                               STR_ARG(text_of(context, at)));
  }
  return keeps_graph;
}

static void shape_step(Planner *planner, size_t index) {
  Context *context = planner->context;
  Step *step = planner->step;
  Trace trace = step_trace(context, step, read_arguments(planner, planner->calls->items[index]));
  blame(planner, trace.stray);
  find_statements(planner, &trace);
  if (planner->refusal || !step->first)
    return;
  GraphSource best = trace.own;
  for (size_t i = 0; i < trace.links.count; i++)
    best = trace.links.items[i].source > best ? trace.links.items[i].source : best;
  if (best < SOURCE_UNKNOWN && trace.open_argument.length)
    blame(planner, (Link){.source = SOURCE_UNKNOWN, .name = trace.open_argument});
  if (lines_leave_cell(context->program->syntax.text, step->first->start, step->last->end)) {
    planner->refusal =
        SAY(context->language,
            "The loss is computed over several cells, and a function must lie in one: merge them.",
            "损失的计算跨越了多个单元格，而函数必须写在同一个单元格中：请合并这些单元格。");
    return;
  }
  step_sort_variables(context, step);
  for (size_t i = 0; i < index; i++) {
    const Use *earlier = planner->calls->items[i];
    fit_around(planner, earlier);
    step->number += earlier->step && earlier->step->statement->scope == step->statement->scope;
  }
  const Node *node = find_immovable(context, step);
  node = node ? node : find_annotated(step);
  Str text = text_of(context, node);
  if (node && !planner->refusal)
    planner->refusal =
        WORDS(planner, "`%.*s` cannot move into a function.", "`%.*s` 无法移入函数。",
              STR_ARG(str_slice(text, 0, line_end(text, 0))));
}

static Planner try_loss(Context *context, const Uses *calls, size_t index, const Node *loss) {
  const Use *use = calls->items[index];
  Step *step = ARENA_NEW(context->arena, Step);
  *step = (Step){use->site->parent, loss, .number = 1,
                 .scaled = loss == use->receiver ? NULL : use->receiver};
  Planner planner = {context, calls, step};
  shape_step(&planner, index);
  return planner;
}

// A multiple that is taken in a branch cannot join the function, so the gradients are scaled.
static Planner choose_loss(Context *context, const Uses *calls, size_t index) {
  const Node *receiver = calls->items[index]->receiver;
  Planner whole = try_loss(context, calls, index, receiver);
  const Node *name = whole.refusal || whole.doubt ? step_unscaled(context, receiver) : NULL;
  if (!name || name == receiver)
    return whole;
  Planner plain = try_loss(context, calls, index, name);
  return !plain.refusal && plain.step->first &&
                 plain.step->first->parent != plain.step->statement->parent
             ? plain
             : whole;
}

static void plan_step(Context *context, const Uses *calls, size_t index) {
  Use *use = calls->items[index];
  Planner planner = choose_loss(context, calls, index);
  Step *step = planner.step;
  Plan plan = {.label = "step", .call = use->plan.call, .replaced = use->site};
  if (planner.refusal) {
    plan.fix = FIX_NONE;
    plan.reason = WORDS(&planner, "%s %s", "%s%s", planner.refusal,
                        use->api->rule->main.none.in[context->language]);
    use->plan = plan;
    return;
  }
  // The loss's own uses are ported where they stand.
  Node *tail = context_copy_node(context, use->site);
  tail->start = step->last == step->statement || step->scaled ? use->receiver->end : tail->start;
  plan.replaced = tail;
  plan.fix = planner.doubt ? FIX_REVIEW : FIX_SAFE;
  plan.reason = planner.doubt;
  plan.changes = true;
  use->step = planner.leader ? planner.leader : step;
  if (planner.leader) {
    step->twin = planner.leader->twin;
    planner.leader->twin = step;
  }
  plan.rewrite = step_application(context, use->step);
  use->plan = plan;
}

void steps_plan(Context *context, const Uses *uses) {
  const char *backward = target_text(context->catalog, "step", "backward");
  Uses calls = {0};
  for (size_t i = 0; backward && i < uses->count; i++) {
    Use *use = uses->items[i];
    if (use->kind == USE_CALL && use->receiver && use->api && use->api->rule &&
        use->plan.fix != FIX_SAFE && strcmp(use->api->name, backward) == 0 &&
        use->site->parent->kind == NODE_EXPRESSION_STATEMENT)
      VEC_PUSH(context->arena, calls, use);
  }
  for (size_t i = 0; i < calls.count; i++)
    plan_step(context, &calls, i);
}
