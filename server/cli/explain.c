// `torchport explain`.
#include "analysis/explain.h"
#include "server/cli/command.h"
#include "server/cli/terminal.h"

int explain_run(Command *command) {
  static const PageFormat formats[] = {
      [FORMAT_TEXT] = PAGE_TEXT, [FORMAT_JSON] = PAGE_JSON, [FORMAT_MARKDOWN] = PAGE_MARKDOWN};
  Catalog *catalog = command_settings(command, SETTINGS_FILE_NAME)->analysis.catalog;
  Language language = command->language;
  const char *api = command->operands.items[0];
  Buffer page = {0};
  if (explain_write(&page, catalog, api, &(PageOptions){formats[command->format], language})) {
    if (!str_ends_with(buffer_str(&page), "\n"))
      buffer_puts(&page, "\n");
    terminal_print(stdout, &page);
    return STATUS_CLEAN;
  }
  const char *cause = SAY(language, "not a known torch API", "不是已知的 torch API");
  const char *near = page_suggest(catalog, api);
  if (near)
    cause = str_format(&command->arena, SAY(language, "%s; did you mean %s?", "%s；是否想查 %s？"),
                       cause, near);
  command_fail(command, api, cause);
  return STATUS_FAILED;
}
