// The places where a file uses torch, and what is to be done with each.
#ifndef ANALYSIS_USE_H
#define ANALYSIS_USE_H

#include "analysis/infer.h"
#include "analysis/rewrite.h"

typedef enum {
  USE_CALL,      // also an operator
  USE_VALUE,     // a constant, an attribute, or an API that is named and not called
  USE_TYPE_TEST, // the class in isinstance(), issubclass() or `except`
  USE_ANNOTATION,
  USE_ASSIGNMENT,
  USE_OVERRIDE,
  USE_CLASH,   // a subclass's own member, whose name the target's class uses too
  USE_OPERAND, // an expression on which Python calls a special method, as `x` in `if x:`
  USE_LOOKUP,  // hasattr(), or getattr() with a default, that names a member of a module
  USE_IMPORT,
} UseKind;

typedef struct {
  FixClass fix;
  const char *reason; // for FIX_REVIEW and FIX_NONE: a sentence or two
  const char *label;  // of the branch that was taken
  const Branch *branch;
  Call call;
  const Node *replaced;
  Rewrite rewrite;
  bool changes;   // false when the code stays as it is
  bool removes;   // `replaced` is a statement or decorator to delete
  bool is_hedged; // it is what it is only because the code leaves something open
} Plan;

typedef struct Use {
  Finding finding;
  UseKind kind;
  const Node *site;     // the whole call, name, attribute or import item
  const Node *name;     // the part of it that names the API
  const Node *receiver; // for a member
  const Api *api;       // NULL for a name that the data does not list
  Member member;
  Binding *through; // the import or alias that it is reached by; an import's own binding
  Plan plan;
  struct Step *step; // for a backward call whose statements move into a function
  bool reported;
  bool is_ignored;     // it would be reported, and the user has silenced it
  bool is_dropped;     // it has no rewrite, and the rewrite of a use around it leaves it out
  bool is_taken_along; // the partial port under way would hide its finding, and so ports it too
  // For an import:
  bool can_point_at_target; // the target has something under the same path
  bool is_drop_in;          // and that takes whatever torch's does
  bool is_exported;
  bool is_pinned; // it must stay, whatever else is ported
  struct {
    bool is_selected, is_gone;
    enum { IMPORT_STAYS, IMPORT_GOES, IMPORT_POINTS_AT_TARGET } fate;
    bool has_uses, is_needed, is_touched, is_pointed_through, hosts_target, brings_target;
  } port; // kept by the port under way
} Use;

typedef Vec(Use *) Uses;

// Every use, with its plan, in source order with the outer of two first.
Uses uses_find(Context *context);

// Those of a finished analysis.
const Uses *analysis_uses(const Analysis *analysis);
// The rewrite as a page shows it: its later lines lose the indentation of the statement.
Str analysis_shown_rewrite(Analysis *analysis, const Use *use);

// Fills in the plan of a use that is no import. False when the code turns out not to be torch's.
bool use_plan(Context *context, const Use *use, Style style, Plan *plan);
// Settles what depends on other uses: aliases and imports, and what a marker already covers.
void uses_settle(Context *context, const Uses *uses);

// The first of the imports that bind one name to one module, which stand or go together.
Binding *use_import_leader(const Binding *import);
// The number of the first use, from `low` on, that starts at or after `offset`.
size_t uses_first_from(const Uses *uses, size_t low, size_t offset);
// The next use past `after` that lies in text which the plan of `outer` throws away, or else 0.
size_t uses_next_dropped(const Context *context, const Uses *uses, size_t outer, size_t after);

#define REVIEW_MARKER "# torchport: review: "
// The start of the line above which comments about a node can go.
size_t use_comment_place(const Context *context, const Node *node);

// Fills in the finding's message and action.
void use_describe(Context *context, Use *use);
// A sentence on the use's fix class.
const char *use_verdict(Context *context, const Use *use);

#endif
