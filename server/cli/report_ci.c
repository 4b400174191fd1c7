#include "server/cli/report_ci.h"

#include "protocol/uri.h"
#include "protocol/wire.h"
#include "server/cli/report.h"

#include <stdlib.h>

static const char *message_of(Arena *arena, const Place *place, const Finding *finding) {
  if (!place->cell)
    return finding->message;
  return str_format(arena,
                    SAY(place->input->settings->analysis.language, "%s (cell %zu, line %zu)",
                        "%s（第 %zu 个单元格，第 %zu 行）"),
                    finding->message, place->cell, place_in_code(place).start.line);
}

static void put_escaped(Buffer *out, const char *text, const char *special) {
  for (; *text; text++)
    buffer_printf(out, (unsigned char)*text < ' ' || strchr(special, *text) ? "%%%02X" : "%c",
                  *text);
}

void github_put_finding(Buffer *out, Place *place, const Finding *finding, Severity severity) {
  Arena arena = {0};
  Stretch at = place_in_file(place);
  buffer_printf(out, "::%s file=",
                severity == SEVERITY_ERROR     ? "error"
                : severity == SEVERITY_WARNING ? "warning"
                                               : "notice");
  put_escaped(out, path_from_here(&arena, place->input->path), "%:,");
  buffer_printf(out, ",line=%zu,endLine=%zu", at.start.line, at.end.line);
  // GitHub takes columns only within one line.
  if (at.start.line == at.end.line)
    buffer_printf(out, ",col=%zu,endColumn=%zu", at.start.column, at.end.column);
  buffer_printf(out, ",title=torchport (%s)::", finding->code);
  put_escaped(out, message_of(&arena, place, finding), "%");
  buffer_puts(out, "\n");
  arena_free(&arena);
}

void sarif_put_start(Buffer *out) {
  buffer_puts(out, "{\"version\": \"2.1.0\",\n"
                   " \"$schema\": \"https://json.schemastore.org/sarif-2.1.0.json\",\n"
                   " \"runs\": [{\"columnKind\": \"unicodeCodePoints\",\n  \"results\": [");
}

static size_t rule_index(Sarif *sarif, const Finding *finding) {
  for (size_t i = 0; i < sarif->codes.count; i++)
    if (strcmp(sarif->codes.items[i], finding->code) == 0)
      return i;
  buffer_printf(&sarif->rules, "%s\n   {\"id\": \"%s\", \"shortDescription\": {\"text\": ",
                sarif->codes.count ? "," : "", finding->code);
  wire_put_str(&sarif->rules, finding_title(finding));
  buffer_puts(&sarif->rules, "}}");
  VEC_PUSH(NULL, sarif->codes, finding->code);
  return sarif->codes.count - 1;
}

// A single brace would open a placeholder, and `](` would end a link's text.
static const char *as_plain_text(Arena *arena, const char *text) {
  Buffer plain = {0};
  for (; *text; text++) {
    buffer_puts(&plain, text[0] == ']' && text[1] == '(' ? "\\" : "");
    buffer_repeat(&plain, *text, strchr("{}", *text) ? 2 : 1);
  }
  return buffer_finish(&plain, arena);
}

void sarif_put_finding(Sarif *sarif, Buffer *out, Place *place, const Finding *finding,
                       Severity severity) {
  Arena arena = {0};
  Stretch at = place_in_file(place);
  const char *path = path_from_here(&arena, place->input->path);
  const char *separator = sarif->codes.count ? "," : "";
  buffer_printf(out,
                "%s\n   {\"ruleId\": \"%s\", \"ruleIndex\": %zu, \"level\": \"%s\", "
                "\"message\": {\"text\": ",
                separator, finding->code, rule_index(sarif, finding),
                severity == SEVERITY_ERROR     ? "error"
                : severity == SEVERITY_WARNING ? "warning"
                                               : "note");
  wire_put_string(out, as_plain_text(&arena, message_of(&arena, place, finding)));
  buffer_printf(out,
                "}, \"locations\": [{\"physicalLocation\": {\"artifactLocation\": {\"uri\": "
                "\"%s\"}, \"region\": {\"startLine\": %zu, \"startColumn\": %zu, \"endLine\": %zu, "
                "\"endColumn\": %zu}}}], \"properties\": {\"fix\": \"%s\", \"api\": ",
                uri_from_path(&arena, path) + (path_is_absolute(path) ? 0 : strlen("file:///")),
                at.start.line, at.start.column, at.end.line, at.end.column,
                fix_class_name(finding->fix));
  wire_put_string(out, finding->api);
  if (place->cell)
    buffer_printf(out, ", \"cell\": %zu", place->cell);
  buffer_puts(out, "}}");
  arena_free(&arena);
}

void sarif_put_end(Sarif *sarif, Buffer *out, bool succeeded) {
  buffer_printf(out,
                "],\n  \"invocations\": [{\"executionSuccessful\": %s}],\n"
                "  \"tool\": {\"driver\": {\"name\": \"torchport\", \"version\": "
                "\"" TORCHPORT_VERSION "\", \"rules\": [%.*s]}}}]}\n",
                succeeded ? "true" : "false", STR_ARG(buffer_str(&sarif->rules)));
  buffer_free(&sarif->rules);
  free(sarif->codes.items);
}
