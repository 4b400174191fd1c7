#include "server/cli/report.h"

#include "protocol/utf8.h"
#include "protocol/wire.h"
#include "server/cli/terminal.h"

// Bytes shown before, of and after a finding, so that a generated line does not fill the screen.
enum { EXCERPT_LIMIT = 160 };

static const char *const fix_colours[] = {
    [FIX_SAFE] = COLOUR_GREEN, [FIX_REVIEW] = COLOUR_YELLOW, [FIX_NONE] = COLOUR_RED};

Report report_begin(const Command *command, FILE *stream) {
  if (command->format == FORMAT_SARIF) {
    Buffer start = {0};
    sarif_put_start(&start);
    terminal_print(stream, &start);
  }
  return (Report){command, stream, command->format, command->language,
                  terminal_wants_colour(stream)};
}

static void put_number(Buffer *out, const char *key, size_t number) {
  buffer_puts(out, key);
  wire_put_size(out, number);
}

static void put_string(Buffer *out, const char *key, const char *text) {
  buffer_puts(out, key);
  wire_put_string(out, text);
}

static void put_json(Buffer *out, const Place *place, const Finding *finding) {
  Stretch at = place_in_code(place);
  put_string(out, "{\"path\": ", place->input->path);
  if (place->cell)
    put_number(out, ", \"cell\": ", place->cell);
  put_number(out, ", \"line\": ", at.start.line);
  put_number(out, ", \"column\": ", at.start.column);
  put_number(out, ", \"end_line\": ", at.end.line);
  put_number(out, ", \"end_column\": ", at.end.column);
  put_string(out, ", \"api\": ", finding->api);
  if (finding->category == CATEGORY_NONE)
    buffer_puts(out, ", \"category\": null");
  else
    put_number(out, ", \"category\": ", finding->category);
  put_string(out, ", \"code\": ", finding->code);
  put_string(out, ", \"message\": ", finding->message);
  put_string(out, ", \"fix\": ", fix_class_name(finding->fix));
  buffer_puts(out, "}");
}

static void put_coloured(const Report *report, Buffer *out, const char *colour, Str text) {
  terminal_put_coloured(out, report->colour ? colour : NULL, text);
}

static size_t character_start(Str text, size_t offset) {
  while (offset < text.length && offset && utf8_is_continuation(text.data[offset]))
    offset--;
  return offset;
}

static size_t excerpt_end(Str text, size_t start, size_t end) {
  return end - start > EXCERPT_LIMIT ? character_start(text, start + EXCERPT_LIMIT) : end;
}

// Appends the text and returns the cells that it takes.
static size_t put_measured(Buffer *out, Str text) {
  size_t start = out->length;
  terminal_put_text(out, text);
  return str_display_width(str_slice(buffer_str(out), start, out->length));
}

static void put_excerpt(const Report *report, Buffer *out, const Place *place, size_t line,
                        FixClass fix) {
  Str text = place->lines.text;
  size_t line_start = lines_start(&place->lines, line);
  size_t line_end = lines_end(&place->lines, line);
  size_t start = place->start < line_end ? place->start : line_end;
  size_t end = excerpt_end(text, start, place->end < line_end ? place->end : line_end);
  size_t from = start - line_start > EXCERPT_LIMIT ? character_start(text, start - EXCERPT_LIMIT)
                                                   : line_start;
  size_t to = excerpt_end(text, end, line_end);

  char gutter[32];
  int gutter_width = snprintf(gutter, sizeof gutter, "%5zu | ", line + 1);
  put_coloured(report, out, COLOUR_DIM, str_from(gutter));
  size_t indent = put_measured(out, str_from(from > line_start ? "..." : ""));
  indent += put_measured(out, str_slice(text, from, start));
  size_t width = put_measured(out, str_slice(text, start, end));
  terminal_put_text(out, str_slice(text, end, to));
  buffer_puts(out, to < line_end ? "...\n" : "\n");

  snprintf(gutter, sizeof gutter, "%*s", gutter_width, "| ");
  put_coloured(report, out, COLOUR_DIM, str_from(gutter));
  buffer_repeat(out, ' ', indent);
  Buffer carets = {0};
  buffer_repeat(&carets, '^', width ? width : 1);
  put_coloured(report, out, fix_colours[fix], buffer_str(&carets));
  buffer_free(&carets);
  buffer_puts(out, "\n\n");
}

static void put_text(const Report *report, Buffer *out, const Place *place,
                     const Finding *finding) {
  Position start = lines_position(&place->lines, place->start);
  put_coloured(report, out, COLOUR_BOLD, str_from(place->input->path));
  if (place->cell)
    buffer_printf(out, SAY(report->language, ":cell %zu", ":单元格 %zu"), place->cell);
  buffer_printf(out, ":%zu:%zu: ", start.line + 1, start.column + 1);
  put_coloured(report, out, fix_colours[finding->fix], str_from(fix_class_name(finding->fix)));
  buffer_puts(out, ": ");
  terminal_put_text(out, str_from(finding->message));
  buffer_puts(out, "\n");
  put_excerpt(report, out, place, start.line, finding->fix);
}

static void put_finding(Report *report, Buffer *out, Place *place, const Finding *finding,
                        Severity severity) {
  place_move(place, finding->start, finding->end);
  if (report->format == FORMAT_JSON) {
    buffer_puts(out, report->total ? ",\n  " : "[\n  ");
    put_json(out, place, finding);
  } else if (report->format == FORMAT_GITHUB) {
    github_put_finding(out, place, finding, severity);
  } else if (report->format == FORMAT_SARIF) {
    sarif_put_finding(&report->sarif, out, place, finding, severity);
  } else {
    put_text(report, out, place, finding);
  }
}

void report_file(Report *report, const Input *input, FindingList findings) {
  size_t earlier = report->total;
  Place place = {input};
  Buffer out = {0};
  if (report->command->statistics)
    statistics_add_file(&report->statistics, findings);
  for (size_t i = 0; i < findings.count; i++) {
    const Finding *finding = &findings.items[i];
    Severity severity = settings_severity(input->settings, finding);
    if (severity == SEVERITY_OFF)
      continue;
    if (!report->command->statistics)
      put_finding(report, &out, &place, finding, severity);
    report->counts[finding->fix]++;
    report->total++;
  }
  report->files_read++;
  report->files_with_findings += report->total > earlier;
  if (out.length)
    terminal_print(report->stream, &out);
  place_free(&place);
}

static void put_summary(const Report *report, Buffer *out, bool after_fix) {
  bool chinese = report->language == LANGUAGE_ZH;
  size_t files = report->total ? report->files_with_findings : report->files_read;
  if (!report->total && after_fix)
    buffer_puts(out, SAY(report->language, "Nothing is left to port.", "没有剩余问题。"));
  else if (!report->total && chinese)
    buffer_printf(out, "检查了 %zu 个文件，没有需要迁移的内容。", files);
  else if (!report->total)
    buffer_printf(out, "Nothing to port in %zu file%s.", files, plural(files));
  else if (chinese)
    buffer_printf(out, "%zu 个文件中%s %zu 处问题：", files, after_fix ? "还剩" : "共有",
                  report->total);
  else
    buffer_printf(out, "%zu finding%s%s in %zu file%s: ", report->total, plural(report->total),
                  after_fix ? " left" : "", files, plural(files));
  if (report->total)
    buffer_printf(out,
                  SAY(report->language, "%zu safe, %zu to review, %zu with no rewrite.",
                      "%zu 处可安全转写，%zu 处需复核，%zu 处无法自动转写。"),
                  report->counts[FIX_SAFE], report->counts[FIX_REVIEW], report->counts[FIX_NONE]);
  buffer_puts(out, "\n");
}

int report_end(Report *report, const char *fixed) {
  Buffer out = {0};
  if (report->command->statistics) {
    statistics_finish(&report->statistics, &out, report->format == FORMAT_JSON, report->language);
  } else if (report->format == FORMAT_JSON) {
    buffer_puts(&out, report->total ? "\n]\n" : "[]\n");
  } else if (report->format == FORMAT_SARIF) {
    sarif_put_end(&report->sarif, &out, !report->command->failed);
  } else if (report->format == FORMAT_TEXT) {
    if (fixed)
      buffer_printf(&out, "%s\n", fixed);
    put_summary(report, &out, fixed != NULL);
  }
  terminal_print(report->stream, &out);
  return report->total ? STATUS_FINDINGS : STATUS_CLEAN;
}
