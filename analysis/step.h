// Rewrites `loss.backward()` for a target that differentiates functions: the statements that
// compute the loss become a function, which is differentiated where they stood.
#ifndef ANALYSIS_STEP_H
#define ANALYSIS_STEP_H

#include "analysis/edits.h"
#include "analysis/use.h"

typedef Vec(Variable *) Variables;

typedef struct Step {
  const Node *statement; // the backward call's
  const Node *loss;
  const Node *first,
      *last;   // the statements that move; `last` is `statement` when the loss does too
  Nodes sites; // the statements that the loss is computed by
  // What the moved statements assign:
  Variables taken;    // and may first read, so it is passed in
  Variables returned; // and later code reads
  Variables shared;   // and cannot be passed or returned, so it is declared
  size_t number;      // among the steps of its function, from 1
  const Node *scaled; // a multiple of the loss, where the call is made on that
  struct Step *twin;  // the next backward call on this loss, in another branch of an `if`
} Step;

// Plans each backward call among the uses. Their order may change.
void steps_plan(Context *context, const Uses *uses);

// step_evidence.c
// Whether the callee's last name is in that list of the target's "step".
bool step_is_listed(Context *context, const char *list, const Node *callee);
bool step_is_model(Context *context, Type type);
bool step_records_no_graph(Context *context, const Node *node);
bool step_stops_gradient(Context *context, const Node *name);
// Whether the value is computed by a model or from its weights, with nothing to stop the gradient.
bool step_shows_model(Context *context, const Node *value);
// The calls before a backward call that may run a model for what its layers or hooks keep.
Nodes step_runs_for_effect(Context *context, const Node *backward);

// The names and attributes that may stand for the function; NULL for none.
const Nodes *step_mentions(Context *context, const Node *function);
// What the call passes for the parameter, once `bound` places are taken; or NULL.
const Node *step_argument_for(Context *context, const Node *call, const Node *parameter, Str name,
                              size_t bound);
// The call that is handed this list or dict, if it may fill it; or NULL.
const Node *step_filling_call(Context *context, const Node *holder);
// Whether they lie in two branches of one `if`.
bool step_are_exclusive(const Node *earlier, const Node *later);
// The name in `loss / steps` or `scaler.scale(loss)`, or NULL for anything but such a multiple.
const Node *step_unscaled(Context *context, const Node *value);

// step_trace.c
typedef enum {
  SOURCE_NONE,
  SOURCE_TENSOR,  // it computes with a tensor, which may be a parameter
  SOURCE_UNKNOWN, // it may run a model, or use its parameters
  SOURCE_MODEL,
} GraphSource;

typedef struct {
  const Node *site;
  GraphSource source;
  Str name; // of what it gives a value
} Link;

typedef struct {
  Vec(Link) links;   // in the step's own pass through its loop or function
  Link stray;        // the likeliest to bring a graph from anywhere else
  GraphSource own;   // of the loss's expression
  Str open_argument; // a parameter that the loss depends on, which no call shows
} Trace;

// What the loss is computed from. With `keeps_graph`, an earlier pass's graph may still be alive.
Trace step_trace(Context *context, const Step *step, bool keeps_graph);

// step_variables.c
void step_sort_variables(Context *context, Step *step);
void step_share(Context *context, Step *step, Variable *variable);
// Whether statements of the block that stand before `read`, from `first` on, always assign the
// name.
bool step_is_assigned_before(const Variable *variable, const Node *read, const Node *first);
// The assignment, loop or `as` that stores into a target, and the value that it stores.
const Node *step_storing_site(const Node *target);
const Node *step_stored_value(const Node *site);
// The function or module that a node runs in.
const Scope *step_frame(const Scope *scope);

// step_text.c
typedef struct {
  size_t start, end;
  Rank rank;
  Rewrite rewrite;
} StepEdit;

typedef Vec(StepEdit) StepEdits;

Rewrite step_application(Context *context, const Step *step);
StepEdits step_edits(Context *context, const Step *step);
// Indents the moved statements, once every edit in them is made.
void steps_indent(Context *context, Port *port);

static inline bool step_covers(const Step *step, const Node *node) {
  return step->first->start <= node->start && node->end <= step->last->end;
}

#endif
