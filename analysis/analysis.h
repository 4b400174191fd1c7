// The engine: Python text in, findings and edits out. All offsets are bytes into the text.
#ifndef ANALYSIS_ANALYSIS_H
#define ANALYSIS_ANALYSIS_H

#include "analysis/project.h"
#include "analysis/source.h"
#include "base/language.h"
#include "base/table.h"
#include "mappings/category.h"
#include "mappings/page.h"

typedef enum { FIX_SAFE, FIX_REVIEW, FIX_NONE } FixClass;
typedef enum { STYLE_FAITHFUL, STYLE_NATIVE } Style;

// "safe", "review" or "none".
const char *fix_class_name(FixClass fix);

typedef struct {
  Catalog *catalog;
  Language language;
  Style style;
  Project *project;    // NULL to see one file alone
  const char *path;    // of the file in the project, or NULL
  const char *ignored; // APIs and codes to leave alone, with spaces between; or NULL
} AnalysisOptions;

typedef struct {
  size_t start, end;
  const char *api; // NULL for a syntax error
  Category category;
  const char
      *code; // the category's, or "unmapped", "review-marker", "unused-ignore" or "syntax-error"
  const char *message; // one line, which opens with the category in brackets
  FixClass fix;
  const char *action; // the title of its quick fix, or NULL when it has none
  bool has_native;    // STYLE_NATIVE would write something other than STYLE_FAITHFUL
  bool removes;       // its fix deletes the code
  bool is_import;
} Finding;

#define UNUSED_IGNORE_CODE "unused-ignore"

typedef struct Analysis Analysis;

// Everything that an Analysis returns lives until analysis_free().
Analysis *analysis_run(Source *source, const AnalysisOptions *options);
void analysis_free(Analysis *analysis);

// Its keys are the other files of the project whose change could change the findings.
const Table *analysis_files_read(const Analysis *analysis);
// Whether the file speaks torch only because of other files, so that porting those hides its
// findings.
bool analysis_borrows_dialect(const Analysis *analysis);
// Whether the file may still have, or come to have, something to port.
bool analysis_may_speak_torch(Analysis *analysis);

// Findings come in order of `start`. Their numbers can differ between the styles.
size_t analysis_finding_count(const Analysis *analysis);
const Finding *analysis_finding(const Analysis *analysis, size_t index);

typedef Vec(Finding) FindingList;

// They last as long as `arena` does.
FindingList analysis_copy_findings(const Analysis *analysis, Arena *arena);

// The number of the first finding that starts at or after `offset`.
size_t analysis_first_finding_from(const Analysis *analysis, size_t offset);

// The finding that has exactly this range and this API, which may be NULL. NULL when there is none.
const Finding *analysis_finding_at(const Analysis *analysis, size_t start, size_t end,
                                   const char *api);

// Whether a port of the file, or of the range, has anything to do. An import is ported with its
// uses, wherever it stands.
bool analysis_has_fix(const Analysis *analysis);
bool analysis_has_fix_between(const Analysis *analysis, size_t start, size_t end);

// The first syntax error, or NULL. Only a file that imports torch has it among its findings.
const Finding *analysis_syntax_error(const Analysis *analysis);

// Appends the mapping page of the innermost use of torch at `offset`, which may need no edit and
// so have no finding, and gives its range. False when there is none.
bool analysis_hover(Analysis *analysis, size_t offset, PageFormat format, Buffer *out,
                    size_t *start, size_t *end);

// What the API of a finding that has a fix is called in the target, such as "paddle.cat"; empty
// when there is no such name. `name_end` is where the code has finished naming the API.
Str analysis_target_name(Analysis *analysis, const Finding *finding, size_t *name_end);

// A function or class.
typedef struct {
  size_t start, end; // with its decorators
  Str name;
  bool is_class;
} Definition;

typedef Vec(Definition) Definitions;

// Those that are not helpers, in source order.
Definitions analysis_definitions(Analysis *analysis);

// What decides where a file's helpers can live.
typedef struct {
  const Str *modules; // the first component of each absolute import
  size_t module_count;
  bool has_relative_import;
  bool has_main_guard; // tests __name__, so it may be run as a script
} ImportSummary;

ImportSummary analysis_imports(Analysis *analysis);

// The generated module that a package, or scripts that import one another, share.
#define HELPER_MODULE_NAME "torchport_helpers"

// Whether `text` is such a module, and not a user's file of the same name.
bool helper_module_is_ours(Str text);
// Whether it was written for another target, whose helpers have the same names.
bool helper_module_is_for_another(const Analysis *analysis, Str text);

// The helper files and the helper module as earlier ports parsed them. It starts zeroed.
typedef struct {
  Arena arena;
  Vec(Source *) sources;
  ChunkStore *chunks;
  Table statements;             // by file
  Table programs;               // by file and helper
  Source *module;               // stands for the first `module_length` bytes of `module_text`
  Buffer module_text, stand_in; // the second stands for the rest
  size_t module_length;
} ParsedHelpers;

void parsed_helpers_free(ParsedHelpers *parsed);

typedef struct {
  // At most one of these three narrows the port from the whole file.
  const Finding *only;
  const char *api;         // every use of it
  size_t start, end;       // every finding that starts there
  const Table *ported_too; // the paths of other files that are being ported, or NULL
  bool safe_only;
  // How the file imports the helper module ("torchport_helpers", "..torchport_helpers"), or NULL
  // to write helpers into the file itself.
  const char *helper_module;
  bool may_be_script;     // it lies beside that module, and may be run outside their package
  Str helper_module_text; // what that module holds now; empty when it does not exist
  ParsedHelpers *parsed;  // to share among several files, or NULL
} PortRequest;

typedef struct {
  size_t start, end;
  Str text;
} Edit;

typedef struct {
  const Edit *edits; // sorted; they neither overlap nor touch, and use the file's own line ending
  size_t edit_count;
  size_t fixed_count;         // findings that the edits resolve
  Str helper_module_addition; // to append to the helper module, which is only ever appended to
} Port;

// Works around syntax errors elsewhere in the file.
Port analysis_port(Analysis *analysis, const PortRequest *request);

// Writes a comment that silences the finding, or its API in the whole file; or for an
// "unused-ignore", deletes the comment. It has no edits for what cannot be silenced.
Port analysis_silence(Analysis *analysis, const Finding *finding, bool in_whole_file);

// The port that does `first` and then `second`, whose edits are of the text after `first`.
// `result` is the text after both.
Port ports_compose(Arena *arena, const Port *first, const Port *second, Str result);

// Appends `text` with the port's edits applied.
void port_apply(const Port *port, Str text, Buffer *out);

#endif
