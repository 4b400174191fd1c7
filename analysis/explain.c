#include "analysis/explain.h"

#include "analysis/use.h"
#include "mappings/page_content.h"

// False when the engine has no rewrite for it.
static bool port_example(Catalog *catalog, Arena *arena, const Api *api, PageExample *example) {
  const char *program =
      str_format(arena, "import %.*s\ndef example(%s):\n    return %s\n",
                 STR_ARG(str_first_part(str_from(api->name))), example->variables, example->torch);
  if (!api->is_listed)
    program = str_format(arena, "import %s\n%s", catalog_torch_root(catalog), program);
  size_t end = strlen(program) - 1;
  Source *source = source_new(str_from(program));
  Analysis *analysis = analysis_run(source, &(AnalysisOptions){catalog});
  const Uses *uses = analysis_uses(analysis);
  for (size_t i = 0; i < uses->count; i++) {
    const Use *use = uses->items[i];
    if (use->api == api && use->site->end == end && use->plan.fix != FIX_NONE) {
      Str shown = analysis_shown_rewrite(analysis, use);
      example->target = shown.length ? str_copy(arena, shown) : example->torch;
      example->fix = fix_class_name(use->plan.fix);
      for (size_t k = 0; k < use->plan.rewrite.pieces.count && !example->helper.length; k++) {
        const Piece *piece = &use->plan.rewrite.pieces.items[k];
        if (piece->kind == PIECE_NAME && str_starts_with(piece->text, "@"))
          example->helper = str_from(str_copy(arena, str_first_part(piece->text)) + 1);
      }
    }
  }
  analysis_free(analysis);
  source_free(source);
  return example->target != NULL;
}

bool explain_write(Buffer *out, Catalog *catalog, const char *name, const PageOptions *options) {
  Arena arena = {0};
  const Api *api = page_find_api(catalog, &arena, name);
  PageContent page = api ? page_content(catalog, &arena, api, options->language)
                         : page_of_category(catalog, &arena, name, options->language);
  if (!api && !page.members.count)
    page = page_of_common_differences(catalog, name, &arena, options->language);
  size_t kept = 0;
  for (size_t i = 0; api && i < page.examples.count; i++)
    if (port_example(catalog, &arena, api, &page.examples.items[i]))
      page.examples.items[kept++] = page.examples.items[i];
  page.examples.count = kept;
  if (api && !options->verdict) {
    page_add_helper_source(catalog, &page);
    page_add_members(catalog, &arena, &page, options->language);
  }
  bool is_known = api || page.members.count || page.rows.count;
  if (is_known)
    page_write(out, &page, options);
  arena_free(&arena);
  return is_known;
}
