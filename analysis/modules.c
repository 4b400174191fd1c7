#include "analysis/modules.h"

#include "mappings/lexer.h"

#include <stdatomic.h>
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
  atomic_size_t holders;
} Module;

typedef struct {
  Module *module; // NULL until it is read, and once it is forgotten
  Table answers;  // to what one analysis has asked about the file
} Slot;

struct Project {
  ProjectFiles files;
  ChunkStore *chunks; // or NULL
  Lock lock;          // of what follows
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

void project_forget_all(Project *project) {
  for (size_t i = 0; i < project->slots.capacity; i++)
    empty_slot(project, project->slots.slots[i].value);
}

Project *project_new(ProjectFiles files, Lock lock) {
  Project *project = memory_new(sizeof *project);
  project->files = files;
  project->lock = lock;
  return project;
}

void project_keep_parses(Project *project) {
  project->chunks = chunk_store_new(project->lock);
}

void project_free(Project *project) {
  project_forget_all(project);
  chunk_store_free(project->chunks);
  arena_free(&project->arena);
  free(project);
}

void project_forget(Project *project, const char *path) {
  empty_slot(project, table_get(&project->slots, str_from(path)));
}

ChunkStore *modules_chunk_store(const Project *project) {
  return project ? project->chunks : NULL;
}

static Slot *slot_in(Arena *arena, Table *slots, const char *path) {
  Slot *slot = table_get(slots, str_from(path));
  if (!slot) {
    slot = ARENA_NEW(arena, Slot);
    table_put(arena, slots, str_from(path), slot);
  }
  return slot;
}

static Module *read_module(Project *project, const char *path) {
  Str text;
  if (!project->files.read(project->files.context, path, &text) || text.length > LARGEST_MODULE)
    return NULL;
  Module *module = memory_new(sizeof *module);
  module->source = source_new(text);
  Program *program = program_read(&module->arena, module->source, project->chunks);
  source_drop_parse(module->source);
  program->path = path;
  module->program = program;
  module->holders = 1;
  return module;
}

// The project's module for the path, held once more. Where it has none, it takes `fresh`.
static Module *hold(Project *project, const char *path, Module *fresh) {
  lock_acquire(&project->lock);
  Slot *slot = slot_in(&project->arena, &project->slots, path);
  if (!slot->module && fresh) {
    if (project->kept_bytes > MOST_KEPT_BYTES)
      project_forget_all(project);
    project->kept_bytes += source_text(fresh->source).length;
    slot->module = fresh;
    fresh = NULL;
  }
  Module *module = slot->module;
  if (module)
    module->holders++;
  lock_release(&project->lock);
  release(fresh);
  return module;
}

// Its module stays NULL for a file that was only searched.
static Slot *consult(Context *context, const char *path) {
  return slot_in(context->arena, &context->consulted, path);
}

static const Program *program_at(Context *context, const char *path) {
  if (!path)
    return NULL;
  if (strcmp(path, context->program->path) == 0)
    return context->program;
  Slot *slot = consult(context, path);
  if (!slot->module)
    slot->module = hold(context->project, path, NULL);
  // It is read without the lock, so another thread may finish the same file first.
  if (!slot->module)
    slot->module = hold(context->project, path, read_module(context->project, path));
  return slot->module ? slot->module->program : NULL;
}

// Each use of an imported name asks again, so the answers are kept.
static const char *path_of(Context *context, const Program *importer, Str module) {
  if (!context->project || !importer->path)
    return NULL;
  Table *paths = &slot_in(context->arena, &context->importers, importer->path)->answers;
  const char *path = table_get(paths, module);
  if (!path) {
    const ProjectFiles *files = &context->project->files;
    path = files->find(files->context, importer->path, module);
    table_put(context->arena, paths, module, (void *)(path ? path : ""));
  }
  return path && *path ? path : NULL;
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
  for (size_t at = 0; word.length && (at = str_find(text, word, at)) < text.length; at++) {
    size_t after = at + word.length;
    if ((after == text.length || !is_name_byte(text.data[after])) &&
        (!at || !is_name_byte(text.data[at - 1])))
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

// `word` must last as long as the analysis.
static bool file_has_word(Context *context, const char *path, Str word) {
  static bool answers[] = {false, true};
  Table *words = &slot_in(context->arena, &context->searched, path)->answers;
  bool *known = table_get(words, word);
  if (!known) {
    known = &answers[has_word(text_at(context, path), word)];
    table_put(context->arena, words, word, known);
  }
  return *known;
}

const Program *modules_find_offering(Context *context, const Program *importer, Str module,
                                     Str name) {
  const char *path = path_of(context, importer, module);
  return path && (file_has_word(context, path, name) ||
                  file_has_word(context, path, str_from("import *")))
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
      if (strcmp(importer->path, context->program->path) != 0)
        consult(context, importer->path);
      if (takes)
        add_once(context, &providers, importer->path);
      if ((takes || file_has_word(context, importer->path,
                                  str_join(context->arena, importer->alias, ".", name))) &&
          (!word.length || file_has_word(context, importer->path, word)))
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
