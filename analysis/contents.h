// What a tensor holds, as far as the code shows or suggests it. Type.elements is the part of this
// that passes through calls and containers.
#ifndef ANALYSIS_CONTENTS_H
#define ANALYSIS_CONTENTS_H

#include "analysis/context.h"

// A rewrite may rest on what is shown. The rest only says where one that is right either way is
// worth writing.
typedef enum { GROUND_NONE, GROUND_NAME, GROUND_HABIT, GROUND_SHOWN } Ground;
typedef enum { WIDTH_USUAL, WIDTH_NARROW, WIDTH_BYTE } Width;

typedef struct Contents {
  unsigned kind; // KIND_BOOL, KIND_INT or KIND_FLOAT; 0 with GROUND_NONE
  Ground ground;
  Width width;       // of integers
  bool is_plain;     // it is no tensor, and `kind` is that of the number, if it is one
  bool seems_tensor; // it is one, or is handled as only tensors and arrays are
  bool is_scalar;    // it has no axes
  bool is_mask;      // it is named as one, or counts one
  bool is_ramp;      // it is computed from a range, as frequencies are
  bool is_matched;   // it was cast to another tensor's dtype
} Contents;

Contents contents_of(Context *context, const Node *expression);
// Whether the code shows a tensor that holds one of these kinds.
bool contents_are_shown(Context *context, const Node *expression, unsigned kinds);
// Whether there is ground to think that an operator's operands are tensors of different dtypes.
bool contents_are_mixed(Context *context, const Node *left, Str sign, const Node *right);
// Whether this is `x.dtype`, or a name for it, and nothing suggests that `x` holds no floats.
bool contents_is_float_dtype(Context *context, const Node *expression);
// Whether it is a range as the function for ranges made it, so that it needs no gradient.
bool contents_are_range(Context *context, const Node *expression);

#endif
