// Which tensors share their memory with others, and how subscripts pick from them.
#ifndef ANALYSIS_VIEWS_H
#define ANALYSIS_VIEWS_H

#include "analysis/call.h"

// Whether its elements may lie apart in memory: yes for a part or a permutation of another tensor.
Truth view_is_strided(Context *context, const Node *tensor);
// Whether it is a view of a tensor that can be read after this place.
bool view_has_live_base(Context *context, const Node *tensor);
// The same, for a view that the target makes by copying.
bool view_is_copied_part(Context *context, const Node *tensor);
// Whether a write through this name may show through another.
bool view_is_aliased(Context *context, const Node *name);
// Whether it is a subscript, or a name for a part of a tensor.
bool view_is_sliced(Context *context, const Node *node);
// Whether it is a subscript, by slices and integers, of a tensor that is no view itself.
bool view_is_window(Context *context, const Node *node);

// Whether one of the subscript's indices is of a form that docs/rules.md lists for `picks`.
Truth subscript_picks(Context *context, const Node *subscript, Str form);
// The last of the subscripts that follow one another from this operand, or NULL.
const Node *subscript_chain_end(const Node *operand);

#endif
