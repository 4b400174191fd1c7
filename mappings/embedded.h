// The data files, as the build packed them: "SECTION NAME" keys in order, each before its value.
//
//   torch/api NAME          JSON of torch's side
//   torch/members NAME      nothing: some class has a method or attribute of this name
//   targets all             their names, separated by ", "
//   target TARGET           the target's target.json
//   TARGET/rules NAME       JSON of a rule
//   TARGET/signatures NAME  JSON of a target's API
//   TARGET/origins NAME     a torch name whose rule writes this name or @helper
//   TARGET/helpers NAME     the path of the file that defines this helper; TARGET may be `shared`
//   file PATH               any other file
#ifndef MAPPINGS_EMBEDDED_H
#define MAPPINGS_EMBEDDED_H

#include "base/text.h"

#include <stdint.h>

extern const unsigned char embedded_text[];
extern const uint32_t embedded_offsets[];
extern const size_t embedded_count;
// A hash table of the keys. A bucket is 0, or has the number of a key, counting from 1, in its low
// bits and the key's hash in the others. So a miss brings no page of the text into memory.
enum { EMBEDDED_BUCKETS = 1 << 17 };
extern const uint32_t embedded_buckets[EMBEDDED_BUCKETS];

// NULL when there is no such entry.
const char *embedded_find(const char *section, Str name);

// The section's names in order, and NULL past the last.
const char *embedded_name(const char *section, size_t index);
// The same for the names that begin with `start`.
const char *embedded_name_from(const char *section, const char *start, size_t index);

#endif
