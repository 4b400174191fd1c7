// Follows a loss back through the values that it is computed from.
#include "analysis/step.h"

#include "analysis/infer.h"
#include "analysis/resolve.h"
#include "mappings/word_lists.h"

enum { MOST_SITES = 2000, DEEPEST = 60, DEEPEST_SETTER = 3 };

typedef struct {
  const Node *value;
  GraphSource source;
} Seen;

typedef struct {
  Context *context;
  const Step *step;
  bool keeps_graph;
  const Node *loop; // the innermost around the step, or NULL
  Vec(Seen) seen;
  size_t mentions; // of functions, that have been looked at
  Trace trace;
} Tracer;

// How an expression was come upon.
typedef struct {
  const Node *anchor; // the statement or call that needs it, in its own function
  bool is_direct;     // by nothing but statements that can move
  bool is_in_callee;  // whose arguments are looked at where it is called
  int depth;
} Path;

static GraphSource source_of(Tracer *tracer, const Node *node, Path path);

static GraphSource stronger(GraphSource a, GraphSource b) {
  return a > b ? a : b;
}

static const Node *loop_around(const Node *node) {
  for (; node->parent && node->kind != NODE_FUNCTION; node = node->parent)
    if (node->kind == NODE_BLOCK &&
        (node->parent->kind == NODE_FOR || node->parent->kind == NODE_WHILE))
      return node->parent;
  return NULL;
}

static const Seen *find_seen(const Tracer *tracer, const Node *value) {
  for (size_t i = 0; i < tracer->seen.count; i++)
    if (tracer->seen.items[i].value == value)
      return &tracer->seen.items[i];
  return NULL;
}

// A cycle through the value sees a tensor.
static GraphSource source_once(Tracer *tracer, const Node *value, Path path) {
  const Seen *seen = find_seen(tracer, value);
  if (seen)
    return seen->source;
  size_t index = tracer->seen.count;
  VEC_PUSH(tracer->context->arena, tracer->seen, (Seen){value, SOURCE_TENSOR});
  GraphSource source = source_of(tracer, value, path);
  return tracer->seen.items[index].source = source;
}

static bool is_in_reach(const Tracer *tracer, const Node *site) {
  const Node *statement = tracer->step->statement;
  return step_frame(site->scope) == step_frame(statement->scope) &&
         node_statement(site)->end <= statement->start &&
         (!tracer->loop || (node_covers(tracer->loop, site) && site != tracer->loop));
}

// torch frees a graph as it goes back through it, so what is made once and used in every pass has
// none, or the original would fail in its second.
static bool is_made_once(const Tracer *tracer, const Node *site, const Node *anchor) {
  const Node *loop = loop_around(anchor);
  const Scope *frame = step_frame(site->scope);
  if (str_is(text_of(tracer->context, node_child(frame->owner, FIELD_NAME)), "__init__"))
    return true;
  bool is_outer = frame != step_frame(anchor->scope) && node_covers(frame->owner, anchor);
  return !tracer->keeps_graph &&
         ((loop && !node_covers(loop, site) && node_covers(frame->owner, anchor)) ||
          (is_outer && !frame->parent && !loop_around(site)));
}

// Whether it makes a parameter, which needs no graph of its own, and starts one wherever it is
// used.
static bool makes_parameter(const Tracer *tracer, const Node *value) {
  bool makes =
      value->kind == NODE_CALL && step_is_listed(tracer->context, "parameters", value->first);
  for (const Node *at = value->kind == NODE_CALL ? node_first_argument(value) : NULL; at;
       at = at->next)
    makes |= at->kind == NODE_KEYWORD && step_is_listed(tracer->context, "parameters", at->first) &&
             !str_is(text_of(tracer->context, node_last(at)), "False");
  return makes;
}

// Its results have been differentiated already, which has freed their graph.
static bool is_ported_step(const Tracer *tracer, const Node *value) {
  return value->kind == NODE_CALL &&
         str_is(resolve(tracer->context, value->first)->path,
                target_text(tracer->context->catalog, "step", "differentiate"));
}

// Links the calls in the pass that lead to the function. Returns whether there is one.
static bool link_callers(Tracer *tracer, const Node *function, Link link, int depth) {
  const Nodes *callers = step_mentions(tracer->context, function);
  bool is_called = false;
  for (size_t i = 0; callers && i < callers->count && ++tracer->mentions < MOST_SITES; i++) {
    const Node *call = node_call_of(callers->items[i]);
    const Node *owner = call ? step_frame(call->scope)->owner : NULL;
    if (call && is_in_reach(tracer, call)) {
      bool is_given = step_shows_model(tracer->context, node_last(call));
      VEC_PUSH(tracer->context->arena, tracer->trace.links,
               (Link){call, is_given ? SOURCE_MODEL : link.source, link.name});
      is_called = true;
    } else if (call) {
      is_called |= node_covers(tracer->step->statement, call) ||
                   (depth && owner->kind == NODE_FUNCTION &&
                    (step_is_listed(tracer->context, "runs", node_child(owner, FIELD_NAME)) ||
                     link_callers(tracer, owner, link, depth - 1)));
    }
  }
  return is_called;
}

// A function that the loss calls reads what another has stored, so that one must run inside too.
static void link_setter(Tracer *tracer, Link link, const Node *reader) {
  const Node *setter = step_frame(link.site->scope)->owner;
  if (!link.source || setter->kind != NODE_FUNCTION || node_covers(setter, reader) ||
      node_covers(setter, tracer->step->statement) ||
      step_is_listed(tracer->context, "runs", node_child(setter, FIELD_NAME)))
    return;
  const Nodes *mentions = step_mentions(tracer->context, setter);
  if (!link_callers(tracer, setter, link, DEEPEST_SETTER) && link.source == SOURCE_MODEL &&
      mentions && mentions->count && !tracer->trace.stray.source)
    tracer->trace.stray = (Link){link.site, SOURCE_UNKNOWN, link.name};
}

// `site` gives `value` to something that the loss depends on.
static GraphSource follow(Tracer *tracer, const Node *site, const Node *value, Str name,
                          Path path) {
  if (path.is_in_callee && is_in_reach(tracer, site))
    path = (Path){tracer->step->statement, true, false, path.depth};
  bool is_near = path.is_direct && is_in_reach(tracer, site);
  bool is_iteration = site->kind == NODE_FOR || site->kind == NODE_FOR_CLAUSE;
  if (!value || step_records_no_graph(tracer->context, site))
    return SOURCE_NONE;
  if (path.is_direct && node_covers(tracer->step->statement, site))
    return source_once(tracer, value, path);
  if (is_ported_step(tracer, value) && !is_made_once(tracer, site, path.anchor)) {
    tracer->trace.stray = (Link){site, SOURCE_MODEL, name};
    return SOURCE_MODEL;
  }
  if (makes_parameter(tracer, value) && !is_near)
    return SOURCE_UNKNOWN;
  bool is_once = !is_near && is_made_once(tracer, site, path.anchor);
  // There may be one pass only, and the graph of a view is not freed.
  if ((is_once || (is_iteration && !is_near)) && !tracer->trace.stray.source &&
      step_shows_model(tracer->context, value))
    tracer->trace.stray = (Link){site, SOURCE_UNKNOWN, name};
  if (is_once)
    return SOURCE_TENSOR;
  bool is_same_frame = step_frame(site->scope) == step_frame(path.anchor->scope);
  GraphSource source = source_once(
      tracer, value,
      (Path){is_same_frame ? path.anchor : site, is_near, path.is_in_callee, path.depth});
  // What a loop takes its items from is nearly always data.
  source = is_iteration && !is_near && source == SOURCE_UNKNOWN ? SOURCE_TENSOR : source;
  if (is_near)
    VEC_PUSH(tracer->context->arena, tracer->trace.links, (Link){site, source, name});
  else if (path.is_direct && source > tracer->trace.stray.source)
    tracer->trace.stray = (Link){site, source, name};
  else if (path.is_in_callee)
    link_setter(tracer, (Link){site, source, name}, path.anchor);
  if (makes_parameter(tracer, value))
    return SOURCE_UNKNOWN;
  return path.is_direct ? SOURCE_TENSOR : source;
}

// `holder[i] = value`, `holder.append(value)`, `holder.mul_(value)` or `collect(holder)`.
static GraphSource follow_change(Tracer *tracer, const Node *holder, Str name, Path path) {
  const Node *filler = path.is_direct && is_in_reach(tracer, holder)
                           ? step_filling_call(tracer->context, holder)
                           : NULL;
  if (filler)
    return follow(tracer, filler, filler, name, path);
  const Node *part = holder;
  while (part->parent->kind == NODE_SUBSCRIPT && part->parent->first == part)
    part = part->parent;
  if (part->is_stored)
    return follow(tracer, step_storing_site(part), step_stored_value(step_storing_site(part)), name,
                  path);
  const Node *method = part->parent;
  const Node *call =
      method->kind == NODE_ATTRIBUTE && method->first == part ? node_call_of(method) : NULL;
  if (!call || !node_is_unused(call) ||
      !(step_is_listed(tracer->context, "fills", method) ||
        str_ends_with(text_of(tracer->context, method), "_")))
    return SOURCE_NONE;
  return follow(tracer, call, node_last(call), name, path);
}

static GraphSource follow_parameter(Tracer *tracer, const Node *target, Str name, Path path) {
  Context *context = tracer->context;
  const Node *parameter = target;
  while (parameter->parent->kind != NODE_PARAMETERS)
    parameter = parameter->parent;
  const Node *function = parameter->parent->parent;
  if (path.is_in_callee || function->kind != NODE_FUNCTION)
    return SOURCE_TENSOR;
  bool is_method = scope_class_of_method(function) != NULL;
  const Nodes *callers = step_mentions(context, function);
  GraphSource source = SOURCE_TENSOR;
  bool is_passed = false;
  for (size_t i = 0; callers && i < callers->count; i++) {
    const Node *call = node_call_of(callers->items[i]);
    is_passed |= call != NULL;
    if (call)
      source = stronger(source, follow(tracer, call,
                                       step_argument_for(context, call, parameter, name, is_method),
                                       name, path));
  }
  if (!is_passed && path.is_direct && !tracer->trace.open_argument.length)
    tracer->trace.open_argument = name;
  return source;
}

// Whether the binding reaches the read only from the pass before, whose graph has been freed.
static bool is_from_freed_pass(Tracer *tracer, const Binding *binding, const Node *read,
                               Path path) {
  const Node *statement = tracer->step->statement;
  const Node *loop = loop_around(binding->target);
  while (loop && !node_covers(loop, read))
    loop = loop_around(loop);
  if (!path.is_direct || binding->from <= read->start || !loop || loop != tracer->loop ||
      binding->from > statement->start)
    return false;
  const Node *block = statement->parent;
  while (block->parent->kind == NODE_WITH || block->parent->kind == NODE_TRY)
    block = block->parent->parent;
  if (block->parent == loop && !tracer->keeps_graph)
    return true;
  // A pass that skips the call hands its graph on to the next.
  Type type = infer_binding(tracer->context, binding);
  if (type.kinds & KIND_TENSOR)
    tracer->trace.stray = (Link){binding->target, SOURCE_MODEL, binding->variable->name};
  return true;
}

static GraphSource source_of_name(Tracer *tracer, const Node *read, Path path) {
  Context *context = tracer->context;
  Str name = text_of(context, read);
  const Variable *variable = scope_lookup(read->scope, name);
  Bindings reaching = variable ? scope_reaching(context->program, read) : (Bindings){0};
  bool is_fresh =
      tracer->loop && node_covers(tracer->loop, read) && variable &&
      step_is_assigned_before(variable, read, node_child(tracer->loop, FIELD_BODY)->first);
  GraphSource source = SOURCE_NONE;
  for (size_t i = 0; i < reaching.count; i++) {
    const Binding *binding = reaching.items[i];
    const Node *site = step_storing_site(binding->target);
    if (is_fresh && loop_around(site) == tracer->loop && binding->from > read->start)
      continue;
    if (site->kind == NODE_PARAMETERS || site->kind == NODE_PARAMETER)
      source = stronger(source, follow_parameter(tracer, binding->target, name, path));
    else if (binding->path.length || is_from_freed_pass(tracer, binding, read, path))
      source = stronger(source, SOURCE_TENSOR);
    else
      source = stronger(source, follow(tracer, site, step_stored_value(site), name, path));
  }
  for (size_t i = 0; variable && i < variable->reads.count; i++)
    source = stronger(source, follow_change(tracer, variable->reads.items[i], name, path));
  return source;
}

// Attributes go by their name alone, so a store on any object counts.
static GraphSource source_of_attribute(Tracer *tracer, const Node *attribute, Path path) {
  Context *context = tracer->context;
  if (step_stops_gradient(tracer->context, attribute))
    return SOURCE_NONE;
  const Program *program = program_of(context->program, attribute);
  const Nodes *all = table_get(&program->attributes, text_of(context, node_last(attribute)));
  GraphSource source = step_is_model(context, infer(context, attribute->first))
                           ? SOURCE_UNKNOWN
                           : stronger(SOURCE_TENSOR, source_of(tracer, attribute->first, path));
  for (size_t i = 0; all && i < all->count; i++)
    source =
        stronger(source, follow_change(tracer, all->items[i], text_of(context, attribute), path));
  return source;
}

static GraphSource source_of_callee(Tracer *tracer, const Node *callee, Path path) {
  Context *context = tracer->context;
  const Meaning *meaning = resolve(context, callee);
  Type type = infer(context, callee);
  if (step_is_model(context, type))
    return SOURCE_MODEL;
  if (node_is(type.definition, NODE_CLASS))
    return SOURCE_NONE;
  if (node_is(type.definition, NODE_FUNCTION) && !scope_inside(type.definition)->yields) {
    GraphSource source = SOURCE_TENSOR;
    const Nodes *returns = &scope_inside(type.definition)->returns;
    for (size_t i = 0; i < returns->count; i++)
      if (!step_records_no_graph(tracer->context, returns->items[i]))
        source = stronger(source, source_once(tracer, returns->items[i],
                                              (Path){returns->items[i], false, true, path.depth}));
    return source;
  }
  if (meaning->kind == MEANS_OTHER_IMPORT)
    return catalog_is_foreign_module(context->catalog, str_first_part(meaning->path))
               ? SOURCE_NONE
               : SOURCE_UNKNOWN;
  if (meaning->kind)
    return SOURCE_NONE;
  // `make_loss(y)(x)` computes with y too.
  if (callee->kind != NODE_ATTRIBUTE)
    return stronger(SOURCE_UNKNOWN,
                    callee->kind == NODE_CALL ? source_of(tracer, callee, path) : SOURCE_NONE);
  Str method = text_of(context, node_last(callee));
  bool runs = step_is_listed(tracer->context, "runs", callee);
  if (step_is_model(context, infer(context, callee->first)))
    return runs ? SOURCE_MODEL : SOURCE_UNKNOWN;
  bool is_known = !runs && (catalog_is_member_name(method) ||
                            catalog_kinds_with_member(context->catalog, method, true));
  return stronger(is_known ? SOURCE_NONE : SOURCE_UNKNOWN, source_of(tracer, callee->first, path));
}

static GraphSource source_of_call(Tracer *tracer, const Node *call, Path path) {
  if (step_stops_gradient(tracer->context, call->first))
    return SOURCE_NONE;
  GraphSource source = stronger(source_of_callee(tracer, call->first, path),
                                source_of(tracer, node_last(call), path));
  // Moving a batch to its device is no reason to move the statement. An attribute may be a weight.
  const Node *placed =
      call->first->kind == NODE_ATTRIBUTE ? call->first->first : node_first_argument(call);
  return source == SOURCE_TENSOR && path.is_direct && !node_is(placed, NODE_ATTRIBUTE) &&
                 step_is_listed(tracer->context, "places", call->first)
             ? SOURCE_NONE
             : source;
}

static GraphSource source_of(Tracer *tracer, const Node *node, Path path) {
  Context *context = tracer->context;
  if (++path.depth > DEEPEST || tracer->seen.count > MOST_SITES)
    return SOURCE_UNKNOWN;
  if (node->kind == NODE_IDENTIFIER || node->kind == NODE_ATTRIBUTE) {
    Type type = node->is_stored ? TYPE_UNKNOWN : infer(context, node);
    if (resolve(context, node)->kind || type.definition || step_is_model(context, type) ||
        !(type.kinds & (KIND_TENSOR | KIND_LIST | KIND_DICT | KIND_OBJECT)))
      return SOURCE_NONE;
    return node->kind == NODE_IDENTIFIER ? source_of_name(tracer, node, path)
                                         : source_of_attribute(tracer, node, path);
  }
  if (node->kind == NODE_CALL)
    return source_of_call(tracer, node, path);
  if (node->kind == NODE_KEYWORD)
    return source_of(tracer, node_last(node), path);
  if (node->kind == NODE_COMPARISON || node->kind == NODE_STRING || node->kind == NODE_FOR_CLAUSE ||
      node->kind == NODE_PARAMETERS)
    return SOURCE_NONE;
  GraphSource source = SOURCE_NONE;
  for (const Node *part = node->first; part; part = part->next)
    source = stronger(source, source_of(tracer, part, path));
  return source;
}

Trace step_trace(Context *context, const Step *step, bool keeps_graph) {
  Tracer tracer = {context, step, keeps_graph, loop_around(step->statement)};
  tracer.trace.own = source_of(&tracer, step->loss, (Path){step->statement, true});
  Nodes runs = step_runs_for_effect(context, step->statement);
  for (size_t i = 0; i < runs.count; i++)
    VEC_PUSH(context->arena, tracer.trace.links,
             (Link){runs.items[i], SOURCE_UNKNOWN, text_of(context, runs.items[i]->first)});
  return tracer.trace;
}
