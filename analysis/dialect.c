#include "analysis/dialect.h"

#include "analysis/ignore.h"
#include "analysis/modules.h"
#include "analysis/resolve.h"

enum { MOST_NEIGHBOURS = 32 };

void dialect_link_imports(Context *context) {
  const Bindings *imports = &context->program->imports;
  for (size_t i = 0; context->project && i < imports->count; i++) {
    Binding *import = imports->items[i];
    if (!import->variable || import->target->parent->kind != NODE_IMPORT_FROM)
      continue;
    Meaning meaning = resolve_binding(context, import);
    if (meaning.kind == MEANS_TORCH && meaning.origin) {
      import->path = meaning.path;
      import->is_relayed = true;
    }
  }
}

bool dialect_is_declared(const Uses *uses) {
  for (size_t i = 0; i < uses->count; i++)
    if (uses->items[i]->kind == USE_IMPORT)
      return true;
  return false;
}

// What the file's own imports say: MEANS_TORCH, MEANS_PORTED or MEANS_NOTHING.
static MeaningKind own_dialect(Context *context, const Program *program) {
  MeaningKind dialect = program->helpers.count ? MEANS_PORTED : MEANS_NOTHING;
  for (size_t i = 0; i < program->imports.count; i++) {
    const Binding *import = program->imports.items[i];
    if (resolve_imports_torch(context, import))
      return MEANS_TORCH;
    if (resolve_names_port(context, import->path))
      dialect = MEANS_PORTED;
  }
  return dialect;
}

static bool reads_torch_name(Context *context, const Table *reads) {
  for (size_t i = 0; i < reads->capacity; i++) {
    const Nodes *nodes = reads->slots[i].value;
    if (nodes && resolve(context, nodes->items[0])->kind == MEANS_TORCH)
      return true;
  }
  return false;
}

static void add_new(Context *context, Programs *programs, const Program *program) {
  for (size_t i = 0; i < programs->count; i++)
    if (programs->items[i] == program)
      return;
  if (program && programs->count < MOST_NEIGHBOURS)
    VEC_PUSH(context->arena, *programs, program);
}

static Programs imported_by(Context *context, const Program *program) {
  Programs imported = {0};
  for (size_t i = 0; i < program->imports.count; i++) {
    Str path = program->imports.items[i]->path;
    const Program *module = modules_find(context, program, path);
    add_new(context, &imported,
            module ? module : modules_find(context, program, resolve_module_part(path)));
  }
  return imported;
}

// Follows imports one way, through files that import neither framework.
static MeaningKind dialect_along(Context *context, Programs (*step)(Context *, const Program *)) {
  Programs reached = {0};
  MeaningKind found = MEANS_NOTHING;
  add_new(context, &reached, context->program);
  for (size_t i = 0; i < reached.count; i++) {
    Programs next = step(context, reached.items[i]);
    for (size_t k = 0; k < next.count; k++) {
      MeaningKind dialect = own_dialect(context, next.items[k]);
      if (dialect == MEANS_TORCH)
        return dialect;
      if (dialect)
        found = dialect;
      else
        add_new(context, &reached, next.items[k]);
    }
  }
  return found;
}

bool dialect_may_be_borrowed(Context *context) {
  const Program *program = context->program;
  if ((program->star_imports.count && reads_torch_name(context, &program->unbound)) ||
      reads_torch_name(context, &program->attributes))
    return true;
  if (!context->project || !program->path || own_dialect(context, program))
    return false;
  MeaningKind callers = dialect_along(context, modules_importing);
  return (callers ? callers : dialect_along(context, imported_by)) == MEANS_TORCH;
}

static bool has_something_to_port(Context *context, const Program *program) {
  Source *source = source_new(program->syntax.text);
  Analysis *analysis = analysis_run(source, &(AnalysisOptions){.catalog = context->catalog,
                                                               .project = context->project,
                                                               .path = program->path,
                                                               .ignored = context->ignores->names});
  bool has_fix = false;
  for (size_t i = 0; i < analysis_finding_count(analysis); i++)
    has_fix |= analysis_finding(analysis, i)->action != NULL;
  analysis_free(analysis);
  source_free(source);
  return has_fix;
}

const char *dialect_dependent(Context *context, const Table *ported_too) {
  if (!context->project)
    return NULL;
  Programs neighbours = modules_importing(context, context->program);
  size_t importers = neighbours.count;
  add_new(context, &neighbours, context->program);
  for (size_t i = 0; i < neighbours.count; i++) {
    const Program *program = neighbours.items[i];
    if (program != context->program) {
      if (own_dialect(context, program))
        continue;
      if (!(ported_too && table_get(ported_too, str_from(program->path))) &&
          has_something_to_port(context, program))
        return program->path;
    }
    Programs next = i < importers ? (Programs){0} : imported_by(context, program);
    for (size_t k = 0; k < next.count; k++)
      add_new(context, &neighbours, next.items[k]);
  }
  return NULL;
}

bool dialect_is_shown(Context *context, const Uses *uses) {
  for (size_t i = 0; i < uses->count; i++) {
    const Use *use = uses->items[i];
    if (!use->receiver || use->member.certain || infer(context, use->receiver).shows_tensor)
      return true;
    // A call that fits a method which only tensors have.
    if (use->site->kind == NODE_CALL && !use->member.shared && use->reported &&
        use->api == catalog_member(context->catalog, catalog_receiver_class(context->catalog, 0),
                                   text_of(context, use->name)))
      return true;
  }
  return false;
}
