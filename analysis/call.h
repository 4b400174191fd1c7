// Binds the arguments of a call to torch's parameters, and decides conditions on them.
#ifndef ANALYSIS_CALL_H
#define ANALYSIS_CALL_H

#include "analysis/context.h"

typedef struct {
  const Node *node;   // with its keyword or stars
  const Node *value;  // without
  Str keyword;        // as written, which may be a NumPy-style name
  const Param *param; // NULL when a `*args` or `**kwargs` hides which
} Argument;

typedef struct {
  const Api *api;
  const Signature *signature; // NULL when the API is not called here, or fits no overload
  const Node *site;           // the whole call, operation, attribute or name
  const Node *receiver;
  const Node *assigned; // the value that an assignment gives it
  Vec(Argument) arguments;
  bool is_operand;      // the site is the receiver, on which Python calls a special method
  bool hides_arguments; // there may be arguments that the code does not show
  Str hidden_keys;      // the only ones that can be hidden, with spaces between; empty for any
} Call;

typedef Vec(Call) Calls;

// A Call for each overload that the arguments of `site`, a call or an operation, fit.
Calls calls_fitting(Context *context, const Api *api, const Node *site, const Node *receiver,
                    bool check_types);
// A Call of which nothing is known but its text.
Call call_unbound(Context *context, const Api *api, const Node *site, const Node *receiver);

// The first argument for a parameter, or NULL.
const Argument *call_argument(const Call *call, const char *param);
// Whether this parameter may be among the arguments that the code does not show.
bool call_may_hide(const Call *call, const char *param);
// Whether the argument is the literal that its parameter has as default.
bool argument_is_default(Context *context, const Argument *argument);

typedef enum { TRUTH_NO, TRUTH_UNKNOWN, TRUTH_YES } Truth;

// A NULL condition is true.
Truth call_satisfies(Context *context, const Call *call, const Condition *condition);

#endif
