// A call or an attribute as one step on a tensor, whether it is written as function or as member.
#ifndef ANALYSIS_OPERATION_H
#define ANALYSIS_OPERATION_H

#include "analysis/context.h"

typedef struct {
  Str name;              // empty when it is not one of the frameworks' steps
  const Node *input;     // the receiver, or a function's first argument
  const Node *arguments; // the first of the others
  const Api *api;        // NULL for a member that only the target has
  bool is_member;
} Operation;

Operation operation_of(Context *context, const Node *node);
// Whether its name is in a list of torch/library.json.
bool operation_is(const Context *context, const Operation *operation, const char *group,
                  const char *list);
// The bindings whose value a name or an object's attribute may have.
Bindings operation_sources(Context *context, const Node *node);
// What a binding gives its target: an assignment's value, or a registered attribute's.
const Node *operation_value(const Binding *binding);
// Whether a read may see the value of this binding.
bool operation_reads(const Context *context, const Node *read, const Binding *binding);

#endif
