// A line that is a file of the user's rules, or an api_mapping.json, and then Python that uses
// them.
#include "analysis/explain.h"
#include "analysis/python_check.h"
#include "mappings/own_rules.h"
#include "protocol/utf8.h"
#include "tests/fuzz/fuzz.h"
#include "tests/fuzz/ports.h"

static void use_rules(Catalog *catalog, json_t *rules, Str text) {
  const char *name = NULL;
  json_t *rule = NULL;
  json_object_foreach(rules, name, rule) {
    Buffer page = {0};
    explain_write(&page, catalog, name, &(PageOptions){text.length % 2 ? PAGE_JSON : PAGE_TEXT});
    buffer_free(&page);
  }
  Source *source = source_new(text);
  Analysis *analysis = analysis_run(source, &(AnalysisOptions){catalog});
  check_findings(analysis, text);
  apply_checked(source, analysis, analysis_port(analysis, &(PortRequest){0}));
  source_free(source);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  Str text = {(const char *)data, size};
  Str line = take_until(&text, '\n');
  json_t *rules = json_loadb(line.data, line.length, JSON_REJECT_DUPLICATES, NULL);
  if (json_is_object(rules) && utf8_valid_length(text) == text.length) {
    Catalog *catalog = catalog_open("paddle");
    RuleFile file = {"rules.json", LANGUAGE_EN, text_is_python};
    if (!catalog_add_prefix_swaps(catalog, rules, &file) ||
        !catalog_add_own_rules(catalog, rules, &file))
      use_rules(catalog, rules, text);
    catalog_close(catalog);
  }
  json_decref(rules);
  return 0;
}
