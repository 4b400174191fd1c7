// Imports and calls of the libraries next to torch.
#ifndef ANALYSIS_LIBRARIES_H
#define ANALYSIS_LIBRARIES_H

#include "analysis/infer.h"
#include "mappings/libraries.h"

// What an import loads: `a.b` for `import a.b`, which binds only `a`.
Str libraries_loaded_path(const Context *context, const Binding *import);
// Whether it loads a library's module for torch, and binds the library, as `import a.torch` does.
bool libraries_binds_whole(const Context *context, const Binding *import);
// Whether the statement spells out the module that pointing it at the target would replace.
bool libraries_names_module(const Context *context, const Binding *import);
// Whether it stands inside a helper, which may call the very library that it stands in for.
bool libraries_is_in_helper(const Context *context, const Binding *import);
// Whether the path names a function that serves many frameworks, in a file that imports torch.
bool libraries_is_shared(const Context *context, const Program *home, Str path);

// Whether the call is of a library's function that gives a tensor here, as it is passed one.
bool libraries_gives_tensor(Context *context, const Node *call, Str path);

typedef Vec(Finding) LibraryFindings;

// One for each import of what works only with torch. They are no uses, so they hold up no port.
LibraryFindings libraries_find_torch_only(Context *context);

#endif
