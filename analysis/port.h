// Turns chosen uses into edits. port.c writes the uses, and port_imports.c what they need.
#ifndef ANALYSIS_PORT_H
#define ANALYSIS_PORT_H

#include "analysis/edits.h"
#include "analysis/helpers.h"
#include "analysis/use.h"

typedef struct {
  Context *context;
  const PortRequest *request;
  ParsedHelpers *parsed;
  Uses uses, imports;
  bool may_point; // imports may be pointed at the target, as they are not by a single fix
  Edits edits;
  Names names;
  Need *target; // the target's root module
  bool moves_statements;
  Uses target_writers; // the use that writes it at each of its sites
} Porter;

static inline bool port_is_whole(const PortRequest *request) {
  return !request->only && !request->api && !request->end;
}

// `only` is the use of the request's finding, if it has one.
Port port_run(Context *context, ParsedHelpers *parsed, const Uses *uses, const Use *only,
              const PortRequest *request);

// The import use that a use is directly reached by, or NULL.
Use *port_import_of(const Use *use);
// The import use of an item of an import statement, or NULL.
Use *port_import_at(const Porter *porter, const Node *item);
// Whether the import goes and leaves nothing in its place. False for NULL.
bool port_import_is_deleted(const Use *import);
// Sets each import's fate from the uses that are left.
void port_decide_imports(Porter *porter);
// Drops the imports that could point at the target, and that no rewritten use goes through.
void port_drop_idle_imports(Porter *porter);
// Where imports and helpers can be added: after the leading imports, and before any use.
size_t port_preamble_place(const Porter *porter);
// Edits the torch imports. Returns whether the target's root still needs importing at the top.
bool port_write_imports(Porter *porter);
// Puts a `try` around each torch import that only the bodies of functions still need.
void port_guard_imports(Porter *porter);
// Deletes such a `try` around the import statement if all of its imports go, and says whether so.
bool port_drop_guard(Porter *porter, const Node *statement);
// Adds the missing imports and helpers. Returns what the helper module needs appended.
Str port_write_preamble(Porter *porter, bool imports_target);

#endif
