// How one torch API is written for the target. docs/rules.md describes the fields.
#ifndef MAPPINGS_RULE_H
#define MAPPINGS_RULE_H

#include "mappings/category.h"
#include "mappings/condition.h"
#include "mappings/template.h"

// A sentence in each Language; both are NULL when there is none.
typedef struct {
  const char *in[2];
} Note;

typedef struct {
  const Condition *condition; // NULL for always
  const Template *template;
} Choice;

typedef Vec(Choice) Choices;

typedef struct {
  const char *name;
  const char *to;    // the keyword to write, or NULL for the one that the call has
  const char *alias; // the target's own name, where it takes torch's too
  const char *into;
  bool added; // only the target has it
  bool by_keyword, writes_default, drop, unsupported;
  Category differs;
  Choices value, wrap;
  const Condition *matters; // when its remark is shown on a call; NULL for always
  Note note;
} Row;

typedef enum {
  ACTION_MAP,
  ACTION_CALL,
  ACTION_WRITE,
  ACTION_KEEP,
  ACTION_REMOVE,
  ACTION_NONE
} Action;

typedef struct {
  const char *label; // "rule", "cases[0]", "assign", "override", "native" or "fallback"
  const Condition *condition;
  Action action;
  const char *callee; // for ACTION_MAP and ACTION_CALL: a dotted name or @helper
  const Template *write;
  Vec(Row) rows;
  Note review, none;
  bool any_receiver;
} Branch;

typedef struct {
  Category differs;
  Note note;
  const Condition *matters;
} Behaviour;

// Makes a call `review`, whichever branch it takes.
typedef struct {
  const Condition *condition;
  Note note;
} Doubt;

typedef struct {
  const char *given, *call; // a parameter list, and a torch expression that uses it
  Note title;
} RuleExample;

typedef struct {
  const char *to; // NULL when the target has no API to compare with
  Branch main;
  Vec(Branch) cases;
  Vec(Doubt) doubts;
  Vec(RuleExample) examples;
  const Branch *fallback, *native, *assign, *override;
  const Template *type;
  Note note; // what a reader should know, though it is no difference from `to`
  Note returns;
  const Template *returns_wrap;
  Vec(Behaviour) behaviours;
  const char *assumes; // space-separated
  bool gpu;
} Rule;

const Row *branch_row(const Branch *branch, const char *param);

// Whether the row can make a call's arguments differ from torch's.
bool row_changes_call(const Row *row);

// Whether a dotted name is a member of a class, going by the capital of its owner.
bool name_is_member(const char *name);
const char *name_last_part(const char *name);

#endif
