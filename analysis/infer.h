// Infers, on demand, what an expression's value may be.
#ifndef ANALYSIS_INFER_H
#define ANALYSIS_INFER_H

#include "analysis/type.h"

Type infer(Context *context, const Node *expression);
// What looping over the expression gives.
Type infer_item(Context *context, const Node *iterable);
// The result of a binary operator, comparison or augmented assignment.
Type infer_operation(Context *context, const Node *operation);
// What the tensor that an operation or a call gives holds: see Type.elements.
unsigned infer_operation_elements(const Node *operation, Str sign, Type left, Type right);
unsigned infer_call_elements(Context *context, const Api *api, const Node *call,
                             const Node *receiver);
// Whether the code shows that the tensor is not 0-d.
bool infer_has_axes(Context *context, const Node *tensor);
// The number of its axes where the code shows it, and else 0.
unsigned infer_rank(Context *context, const Node *tensor);
// Whether this read runs whenever the binding does, and sees no other value.
bool infer_always_reads(const Context *context, const Node *read, const Binding *binding);
// Records a node's type. One that is recorded early is what a cycle through the node sees.
Type infer_keep(Context *context, const Node *expression, Type type);
// What a read of a name gives, and what a binding stores.
Type infer_name(Context *context, const Node *read);
Type infer_binding(Context *context, const Binding *binding);
// Whether the value's type is tested anywhere, and what the tests around a read leave of `type`.
bool infer_has_type_tests(Context *context, const Variable *variable);
Type infer_narrowed(Context *context, const Node *read, Bindings reaching, Type type);
// Whether code that runs whenever a binding does would fail on anything but a tensor.
bool infer_is_used_as_tensor(Context *context, const Binding *binding);

// Containers. Those that are given a call have no kinds when it is none of theirs.
Type infer_display(Context *context, const Node *display, bool keeps_order);
Type infer_builtin_container(Context *context, const Node *call, Str name);
Type infer_container_method(Context *context, Type container, const Node *call);
// Adds what a container of layers is built from to the type of the object.
Type infer_layer_container(Context *context, Type built, const Node *call);
// Adds what is put into a container later to the type that it is bound with.
Type infer_filled(Context *context, const Binding *binding, Type type);

// What the project's calls pass for a parameter.
Type infer_parameter(Context *context, const Node *parameter);
// Whether the function's decorators, if any, leave its arguments and its result as they are.
bool infer_keeps_signature(Context *context, const Node *function);
// The literal that an expression is, also through a local name that holds nothing else.
Literal infer_literal(Context *context, const Node *expression);

// Whose member `receiver.name` is.
typedef struct {
  const Api *api; // NULL when it is not torch's
  bool certain;   // the receiver is known to be of that class
  bool shared;    // strings, lists, arrays or a class of this file have such a member too
} Member;

// An unknown receiver may be of several classes: count `candidate` up while one is given.
Member infer_member(Context *context, const Node *receiver, Str name, bool called,
                    size_t candidate);
// The same for a `receiver.name` node.
Member infer_attribute_member(Context *context, const Node *attribute, size_t candidate);

// Whether an attribute is called in a way that only a tensor is.
bool infer_is_tensor_sign(Context *context, const Node *attribute);

#endif
