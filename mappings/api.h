// Looks up torch's names, their rules, and what else the data knows.
#ifndef MAPPINGS_API_H
#define MAPPINGS_API_H

#include "base/table.h"
#include "mappings/rule.h"
#include "mappings/signature.h"

typedef enum {
  API_MODULE,
  API_FUNCTION,
  API_CLASS,
  API_CONSTANT,
  API_METHOD,
  API_ATTRIBUTE,
} ApiKind;

typedef struct Api {
  const char *name; // the first of the object's paths
  ApiKind kind;
  Vec(Signature) overloads;
  TypeSpec type;   // of a constant or attribute, or of what a class builds
  TypeSpec result; // of calling a class's instance
  const struct Api *base;
  bool numpy_names;
  const char *doc;
  const char *rule_file;               // the user's file that its rule is from, or NULL
  bool is_listed;                      // false when only such a file describes it
  const Rule *rule;                    // NULL when it is unmapped
  const char *rule_error;              // why its rule could not be read, or NULL
  const struct Comparison *comparison; // with the rule's `to`; NULL when it is unmapped
  Category category;
  Table members; // kept by catalog_member()
} Api;

// NULL for a name that the data does not list.
const Api *catalog_api(Catalog *catalog, Str name);
// Whether any of torch's classes has such a member, which is quicker to rule out than a type.
bool catalog_is_member_name(Str name);
// A class's own or inherited member.
const Api *catalog_member(Catalog *catalog, const Api *owner, Str name);
const Param *api_param(const Api *api, const char *name);
// The names that have a rule, in order, and NULL past the last.
const char *catalog_rule_name(const Catalog *catalog, size_t index);

// The torch API that ported code stands for, given the target's dotted name or an @helper.
const Api *catalog_origin(Catalog *catalog, Str written);
// The same path under the target's root, or under a library's own module for the target.
const char *catalog_swap_prefix(const Catalog *catalog, Arena *arena, const char *name);

const char *catalog_torch_root(const Catalog *catalog);
const char *catalog_target_root(const Catalog *catalog);
// The module that a template's root name stands for, or NULL for a built-in.
const char *catalog_import_for(const Catalog *catalog, Str root);
// Whether the signature of the target's API lists this parameter.
bool catalog_target_takes(const Catalog *catalog, const char *name, Str param);
// Whether the class that a torch class maps to has this member.
bool catalog_target_has_member(const Catalog *catalog, const Api *owner, Str member);
// The text of the file that defines a helper, or NULL.
const char *catalog_helper_file(const Catalog *catalog, Str helper);

// The classes whose members an unknown receiver may have: the tensor class first, NULL at the end.
const Api *catalog_receiver_class(Catalog *catalog, size_t index);
// The class of values of a kind such as KIND_DTYPE, or NULL.
const Api *catalog_class_of_kind(Catalog *catalog, unsigned kind);
// The method that runs when a layer is called.
const char *catalog_call_method(const Catalog *catalog);
// Whether this function tests if its argument is a tensor.
bool catalog_is_tensor_test(const Catalog *catalog, const Api *api);
// Whether calling a method of this name shows that its receiver is a tensor.
bool catalog_is_tensor_sign(const Catalog *catalog, Str method);
// Whether a member of this name, on an object of unknown type, is nearly always another class's.
bool catalog_is_rare_member(const Catalog *catalog, Str name);
// Whether a function or member of this name is in one of the library's lists under "axes".
bool catalog_is_about_axes(const Catalog *catalog, const char *list, Str name);
// Whether a class or method of this name is in one of the library's lists under "groups".
bool catalog_is_in_group(const Catalog *catalog, const char *group, Str name);
// Whether torch's NumPy-style `keyword` stands for `param`.
bool catalog_is_numpy_name(const Catalog *catalog, const char *param, Str keyword);

// What a dtype is, or what the tensor that an API gives holds when it is passed no dtype.
typedef struct {
  enum { ELEMENTS_FIXED, ELEMENTS_FIRST, ELEMENTS_PROMOTED } source; // `kind`, or its operands'
  unsigned kind; // KIND_BOOL, KIND_INT or KIND_FLOAT; 0 when it is not known
} Elements;

Elements catalog_elements(const Catalog *catalog, const Api *api);

// Whether nothing that this top-level module returns is a tensor.
bool catalog_is_foreign_module(const Catalog *catalog, Str module);
// What a built-in returns, what a name in an annotation stands for, or what an ".attribute" or
// ".method()" gives on any object that has it; NULL when unknown.
const TypeSpec *catalog_python_type(const Catalog *catalog, Str name);
// The kinds of value, other than torch's, that are known to have such a method or attribute.
unsigned catalog_kinds_with_member(const Catalog *catalog, Str name, bool called);

// These two are for tests/probe, which tries the engine on rules of its own.
// A catalog with no rules, for the target that the text of a target.json describes.
Catalog *catalog_new(const char *target_json);
// Adds the text of a rule file, before any lookup. Returns the cause of a refusal, or NULL.
const char *catalog_add_rules(Catalog *catalog, const char *rules_json);

#endif
