#include "analysis/modules.h"

#include "mappings/lexer.h"

#include <stdlib.h>

enum {
  MOST_USERS = 48, // files that one question may have parsed
  FEW_USERS = 8,
  MOST_KEPT_BYTES = 6 << 20, // of parsed text, which takes some twenty times that in memory
  LARGEST_MODULE = 2 << 20,  // a larger file is generated data
};

typedef Vec(const char *) Paths;

// One version of a file. Analyses only read it.
typedef struct Module {
  Arena arena;
  Source *source;
  const Program *program;
  size_t holders;
} Module;

typedef struct {
  Module *module; // NULL until it is read, and once it is forgotten
} Slot;

struct Project {
  ProjectFiles files;
  Arena arena;
  Table slots;
  size_t kept_bytes;
};

static void release(Module *module) {
  if (!module || --module->holders)
    return;
  source_free(module->source);
  arena_free(&module->arena);
  free(module);
}

static void empty_slot(Project *project, Slot *slot) {
  if (!slot || !slot->module)
    return;
  project->kept_bytes -= source_text(slot->module->source).length;
  release(slot->module);
  slot->module = NULL;
}

static void empty_all_slots(Project *project) {
  for (size_t i = 0; i < project->slots.capacity; i++)
    empty_slot(project, project->slots.slots[i].value);
}

Project *project_new(ProjectFiles files) {
  Project *project = memory_new(sizeof *project);
  project->files = files;
  return project;
}

void project_free(Project *project) {
  empty_all_slots(project);
  arena_free(&project->arena);
  free(project);
}

void project_forget(Project *project, const char *path) {
  empty_slot(project, table_get(&project->slots, str_from(path)));
}

static Module *parsed_module(Project *project, const char *path) {
  Slot *slot = table_get(&project->slots, str_from(path));
  if (!slot) {
    slot = ARENA_NEW(&project->arena, Slot);
    table_put(&project->arena, &project->slots, str_from(path), slot);
  }
  Str text;
  if (slot->module || !project->files.read(project->files.context, path, &text) ||
      text.length > LARGEST_MODULE)
    return slot->module;
  if (project->kept_bytes > MOST_KEPT_BYTES)
    empty_all_slots(project);
  Module *module = memory_new(sizeof *module);
  module->source = source_new(text);
  Program *program = program_read(&module->arena, module->source);
  source_drop_parse(module->source);
  program->path = path;
  module->program = program;
  module->holders = 1;
  project->kept_bytes += text.length;
  return slot->module = module;
}

// Its module stays NULL for a file that was only searched.
static Slot *consult(Context *context, const char *path) {
  Slot *slot = table_get(&context->consulted, str_from(path));
  if (!slot) {
    slot = ARENA_NEW(context->arena, Slot);
    table_put(context->arena, &context->consulted, str_from(path), slot);
  }
  return slot;
}

static const Program *program_at(Context *context, const char *path) {
  if (!path)
    return NULL;
  if (strcmp(path, context->program->path) == 0)
    return context->program;
  Slot *slot = consult(context, path);
  if (!slot->module && (slot->module = parsed_module(context->project, path)))
    slot->module->holders++;
  return slot->module ? slot->module->program : NULL;
}

static const char *path_of(Context *context, const Program *importer, Str module) {
  const ProjectFiles *files = context->project ? &context->project->files : NULL;
  return files && importer->path ? files->find(files->context, importer->path, module) : NULL;
}

const Program *modules_find(Context *context, const Program *importer, Str module) {
  return program_at(context, path_of(context, importer, module));
}

bool modules_exist(Context *context, const Program *importer, Str module) {
  return path_of(context, importer, module) != NULL;
}

static bool importers_of(Context *context, const char *path, Importers *importers) {
  const ProjectFiles *files = context->project ? &context->project->files : NULL;
  return !files || !path || files->importers(files->context, path, importers);
}

Programs modules_importing(Context *context, const Program *module) {
  Importers importers = {0};
  Programs programs = {0};
  importers_of(context, module->path, &importers);
  for (size_t i = 0; i < importers.count && programs.count < FEW_USERS; i++) {
    const Program *program = program_at(context, importers.items[i].path);
    if (program && (!programs.count || programs.items[programs.count - 1] != program))
      VEC_PUSH(context->arena, programs, program);
  }
  return programs;
}

static bool has_word(Str text, Str word) {
  const char *end = text.data + text.length;
  for (const char *at = text.data; (size_t)(end - at) >= word.length; at++) {
    at = memchr(at, word.data[0], (size_t)(end - at) - word.length + 1);
    if (!at)
      break;
    const char *after = at + word.length;
    if (memcmp(at, word.data, word.length) == 0 && (after == end || !is_name_byte(*after)) &&
        (at == text.data || !is_name_byte(at[-1])))
      return true;
  }
  return false;
}

static Str text_at(Context *context, const char *path) {
  const ProjectFiles *files = &context->project->files;
  Str text = context->program->syntax.text;
  if (strcmp(path, context->program->path) == 0)
    return text;
  consult(context, path);
  return files->read(files->context, path, &text) ? text : str_from("");
}

const Program *modules_find_offering(Context *context, const Program *importer, Str module,
                                     Str name) {
  const char *path = path_of(context, importer, module);
  Str text = path ? text_at(context, path) : (Str){0};
  return path && (has_word(text, name) || has_word(text, str_from("import *")))
             ? program_at(context, path)
             : NULL;
}

static void add_once(Context *context, Paths *paths, const char *path) {
  for (size_t i = 0; i < paths->count; i++)
    if (paths->items[i] == path)
      return;
  VEC_PUSH(context->arena, *paths, path);
}

// It goes by the files' imports and words, so that only the likely ones are parsed.
bool modules_using(Context *context, const Program *module, Str name, Str word, Programs *users) {
  Paths providers = {0};
  Paths found = {0};
  VEC_PUSH(context->arena, providers, module->path);
  bool is_whole = true;
  for (size_t i = 0; i < providers.count && found.count <= MOST_USERS; i++) {
    Importers importers = {0};
    is_whole &= importers_of(context, providers.items[i], &importers);
    for (size_t k = 0; k < importers.count && found.count <= MOST_USERS; k++) {
      const Importer *importer = &importers.items[k];
      bool takes = str_equal(importer->name, name) || str_is(importer->name, "*");
      if (strcmp(importer->path, module->path) == 0 || (!takes && importer->name.length))
        continue;
      Str text = text_at(context, importer->path);
      if (takes)
        add_once(context, &providers, importer->path);
      if ((takes || has_word(text, str_join(context->arena, importer->alias, ".", name))) &&
          (!word.length || has_word(text, word)))
        add_once(context, &found, importer->path);
    }
  }
  // Of too many, the nearest few still show that the name is in use.
  for (size_t i = 0; i < (found.count <= MOST_USERS ? found.count : FEW_USERS); i++) {
    const Program *program = program_at(context, found.items[i]);
    if (program)
      VEC_PUSH(context->arena, *users, program);
  }
  return is_whole && found.count <= MOST_USERS;
}

bool modules_any_holds(Context *context, const char *text) {
  const ProjectFiles *files = context->project ? &context->project->files : NULL;
  const char *path = context->program->path;
  return files && path && files->any_holds(files->context, path, text);
}

const char *modules_file_name(const char *path) {
  const char *slash = strrchr(path, '/');
  return slash ? slash + 1 : path;
}

void modules_release(Context *context) {
  for (size_t i = 0; i < context->consulted.capacity; i++) {
    const Slot *slot = context->consulted.slots[i].value;
    release(slot ? slot->module : NULL);
  }
}
