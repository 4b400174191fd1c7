// A byte of options, and then Python text or a notebook.
#include "protocol/utf8.h"
#include "server/notebook_file.h"
#include "tests/fuzz/fuzz.h"
#include "tests/fuzz/ports.h"

enum { MINDSPORE = 1, NATIVE = 2, CHINESE = 4, ONE_FIX = 8, SILENCE = 16, INLINE = 32 };

static AnalysisOptions options_of(unsigned flags) {
  static Catalog *catalogs[2];
  if (!catalogs[flags & MINDSPORE])
    catalogs[flags & MINDSPORE] = catalog_open(flags & MINDSPORE ? "mindspore" : "paddle");
  return (AnalysisOptions){catalogs[flags & MINDSPORE], flags & CHINESE ? LANGUAGE_ZH : LANGUAGE_EN,
                           flags & NATIVE ? STYLE_NATIVE : STYLE_FAITHFUL};
}

static Port port_of(Analysis *analysis, unsigned flags, size_t choice) {
  static ParsedHelpers parsed[2];
  PortRequest request = {.helper_module = flags & INLINE ? NULL : HELPER_MODULE_NAME,
                         .parsed = &parsed[flags & MINDSPORE]};
  size_t count = analysis_finding_count(analysis);
  if (flags & ONE_FIX && count)
    request.only = analysis_finding(analysis, choice % count);
  return request.only && flags & SILENCE ? analysis_silence(analysis, request.only, choice % 3 == 0)
                                         : analysis_port(analysis, &request);
}

static void check_against_fresh(const Analysis *analysis, Str text,
                                const AnalysisOptions *options) {
  Source *source = source_new(text);
  Analysis *fresh = analysis_run(source, options);
  bool same = analysis_finding_count(fresh) == analysis_finding_count(analysis);
  for (size_t i = 0; same && i < analysis_finding_count(fresh); i++) {
    const Finding *one = analysis_finding(fresh, i);
    const Finding *other = analysis_finding(analysis, i);
    same = one->start == other->start && one->end == other->end &&
           strcmp(one->message, other->message) == 0;
  }
  require(same, "an edited text has the findings of a fresh one");
  analysis_free(fresh);
  source_free(source);
}

static void port_text(Str text, unsigned flags) {
  AnalysisOptions options = options_of(flags);
  Source *source = source_new(text);
  Analysis *analysis = analysis_run(source, &options);
  bool parses = !analysis_syntax_error(analysis);
  check_findings(analysis, text);
  apply_checked(source, analysis, port_of(analysis, flags, text.length));
  analysis = analysis_run(source, &options);
  require(!parses || !analysis_syntax_error(analysis), "the port parses if the text did");
  require(!parses || flags & ONE_FIX || !port_of(analysis, flags, 0).edit_count,
          "a second port changes nothing");
  check_against_fresh(analysis, source_text(source), &options);
  analysis_free(analysis);
  source_free(source);
}

static void port_notebook(Arena *arena, const NotebookFile *file, unsigned flags) {
  AnalysisOptions options = options_of(flags);
  Source *source = source_new(file->text);
  Analysis *analysis = analysis_run(source, &options);
  Port port = port_of(analysis, flags | INLINE, file->text.length);
  Port of_file;
  if (notebook_file_port(arena, file, &port, &of_file)) {
    Buffer result = {0};
    port_apply(&of_file, file->bytes, &result);
    NotebookFile after;
    require(!notebook_file_parse(arena, buffer_str(&result), LANGUAGE_EN, &after) &&
                after.cells.count == file->cells.count,
            "a ported notebook has the cells that it had");
    buffer_free(&result);
  }
  analysis_free(analysis);
  source_free(source);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  if (!size)
    return 0;
  Arena arena = {0};
  Str text = {str_copy(&arena, (Str){(const char *)data + 1, size - 1}), size - 1};
  NotebookFile file;
  if (str_starts_with(text, "{") && !notebook_file_parse(&arena, text, LANGUAGE_EN, &file))
    port_notebook(&arena, &file, data[0]);
  else if (utf8_valid_length(text) == text.length)
    port_text(text, data[0]);
  arena_free(&arena);
  return 0;
}
