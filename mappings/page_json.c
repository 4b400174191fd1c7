// Lays a mapping page out as JSON.
#include "mappings/page_content.h"

#include <jansson.h>
#include <stdlib.h>

static json_t *json_strings(const char *const *items, size_t count) {
  json_t *array = json_array();
  for (size_t i = 0; i < count; i++)
    json_array_append_new(array, json_string(items[i]));
  return array;
}

static json_t *json_side(const PageSide *side) {
  return !side->name
             ? json_null()
             : json_pack("{ss ss? so}", "name", side->name, "link", side->link, "signatures",
                         json_strings(side->signatures.items, side->signatures.count));
}

static json_t *json_members(const PageContent *page) {
  json_t *members = json_array();
  for (size_t i = 0; i < page->members.count; i++) {
    const PageMember *member = &page->members.items[i];
    json_array_append_new(members,
                          json_pack("{ss ss ss?}", "api", member->name, "code",
                                    category_code(member->category), "target", member->target));
  }
  return members;
}

static json_t *json_examples(const PageContent *page) {
  json_t *examples = json_array();
  for (size_t i = 0; i < page->examples.count; i++) {
    const PageExample *example = &page->examples.items[i];
    json_array_append_new(examples,
                          json_pack("{ss? ss ss ss ss}", "parameter", example->parameter,
                                    "variables", example->variables, "torch", example->torch,
                                    "target", example->target, "fix", example->fix));
  }
  return examples;
}

static json_t *json_rows(const PageContent *page, const char *parameter) {
  json_t *rows = json_array();
  for (size_t i = 0; i < page->rows.count; i++) {
    const char *const *cells = page->rows.items[i].cells;
    json_array_append_new(
        rows, json_pack("{ss? ss? ss}", "torch", cells[0], "target", cells[1], "remark", cells[2]));
    if (page_row_is_of(&page->rows.items[i], parameter))
      json_object_set_new(json_array_get(rows, i), "picked", json_true());
  }
  return rows;
}

static json_t *json_api(const PageContent *page, const char *parameter) {
  json_t *rows = json_rows(page, parameter);
  Category category = page->api->category;
  return json_pack("{ss so ss ss so so ss so so so}", "api", page->api->name, "category",
                   category ? json_integer(category) : json_null(), "code", category_code(category),
                   "title", page->title, "torch", json_side(&page->torch), "target",
                   json_side(&page->target), "summary", page->summary, "parameters", rows, "notes",
                   json_strings(page->notes.items, page->notes.count), "examples",
                   json_examples(page));
}

static json_t *json_category(const PageMember *first) {
  return json_pack("{si ss ss}", "category", (int)first->category, "code",
                   category_code(first->category), "title", first->title);
}

void page_write_json(Buffer *out, const PageContent *page, const char *parameter) {
  json_t *json = page->api          ? json_api(page, parameter)
                 : page->rows.count ? json_pack("{ss so}", "title", page->title, "parameters",
                                                json_rows(page, NULL))
                                    : json_category(page->members.items);
  if (page->api && page->provenance)
    json_object_set_new(json, "rule_file", json_string(page->api->rule_file));
  json_object_set_new(json, "members", json_members(page));
  char *text = json_dumps(json, JSON_INDENT(2));
  buffer_printf(out, "%s\n", text);
  free(text);
  json_decref(json);
}
