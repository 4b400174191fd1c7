// What is known of a value.
#ifndef ANALYSIS_TYPE_H
#define ANALYSIS_TYPE_H

#include "analysis/context.h"

typedef struct Type {
  unsigned kinds;           // every kind that it may be; 0 before anything is known
  unsigned part_count;      // of `parts`
  const Api *api_class;     // for KIND_OBJECT: torch's class, or the one that the user's extends
  const Node *user_class;   // for KIND_OBJECT: its class in the project
  const Node *definition;   // for KIND_OBJECT: the function or class of the project that it is
  const struct Type *item;  // for a container; NULL when it is not known
  const struct Type *parts; // for a tuple: what stands in each place; NULL when it is not known
  unsigned elements; // for KIND_TENSOR: KIND_BOOL, KIND_INT or KIND_FLOAT; 0 when it is not known
  bool may_be_empty; // for KIND_TENSOR: the code shows that it can have no elements
  bool shows_tensor; // among other kinds: one way that it can go is known to give a tensor
} Type;

#define TYPE_UNKNOWN ((Type){KIND_ANY})

Type type_join(Context *context, Type a, Type b);
Type type_from_spec(Context *context, const TypeSpec *spec);
// False for one that is nested too deeply to be an item or a part.
bool type_can_be_held(Type type);
Type type_container(Context *context, unsigned kind, Type item);
// What subscripting or iterating gives.
Type type_item(Context *context, Type container);
Type type_instance(Context *context, const Node *class_definition);
// What an annotation, or the class in a type test, says of a value.
Type type_from_annotation(Context *context, const Node *annotation);

// The torch class that a class of the project extends, ported or not, or NULL.
const Api *class_torch_base(Context *context, const Node *class_definition);
// Also true of a class and itself.
bool class_extends(Context *context, const Node *class_definition, const Node *base);
// What the class, its bases and the subclasses beside it bind to a name: on itself and on `self`.
Bindings class_member(Context *context, const Node *class_definition, Str name);

// In a few words, for people.
const char *type_describe(Context *context, Type type);

#endif
