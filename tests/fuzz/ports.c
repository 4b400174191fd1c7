#include "tests/fuzz/ports.h"

#include "protocol/utf8.h"
#include "tests/fuzz/fuzz.h"

enum { MOST_HOVERS = 2 };

static bool is_span(Str text, size_t start, size_t end) {
  return start <= end && end <= text.length &&
         (start == text.length || !utf8_is_continuation(text.data[start])) &&
         (end == text.length || !utf8_is_continuation(text.data[end]));
}

void apply_checked(Source *source, Analysis *analysis, Port port) {
  Str text = source_text(source);
  for (size_t i = 0; i < port.edit_count; i++) {
    const Edit *edit = &port.edits[i];
    require(is_span(text, edit->start, edit->end), "an edit covers whole characters of the text");
    require(!i || edit[-1].end < edit->start, "edits are sorted, and neither overlap nor touch");
    require(utf8_valid_length(edit->text) == edit->text.length, "an edit writes UTF-8");
  }
  Buffer result = {0};
  port_apply(&port, text, &result);
  analysis_free(analysis);
  source_edit(source, 0, text.length, buffer_str(&result));
  buffer_free(&result);
}

void check_findings(Analysis *analysis, Str text) {
  size_t count = analysis_finding_count(analysis);
  for (size_t i = 0; i < count; i++) {
    const Finding *finding = analysis_finding(analysis, i);
    require(is_span(text, finding->start, finding->end), "a finding covers whole characters");
    require(!strpbrk(finding->message, "\r\n"), "a message is one line");
    size_t start;
    size_t end;
    analysis_target_name(analysis, finding, &end);
    // A page takes longer than all the rest.
    Buffer page = {0};
    if (count - i <= MOST_HOVERS)
      analysis_hover(analysis, finding->start, i % 2 ? PAGE_MARKDOWN : PAGE_TEXT, &page, &start,
                     &end);
    buffer_free(&page);
  }
  analysis_definitions(analysis);
}
