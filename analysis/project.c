#include "analysis/project_state.h"

#include "analysis/word_filter.h"

#include <stdlib.h>

// Of parsed text, which takes some twenty times that in memory. A run soon gives it back.
enum { MOST_KEPT_BYTES = 6 << 20, MOST_KEPT_BYTES_IN_RUN = 16 << 20 };

// A larger file is generated data.
enum { LARGEST_MODULE = 2 << 20 };

typedef struct Slot {
  Module *module; // NULL until it is read, and once it is forgotten
  size_t used_at;
  WordFilter *words; // NULL until it is searched
} Slot;

void module_release(Module *module) {
  if (!module || --module->holders)
    return;
  source_free(module->source);
  arena_free(&module->arena);
  free(module);
}

static void empty_slot(Project *project, size_t index) {
  Slot *slot = project->filled.items[index];
  project->filled.items[index] = project->filled.items[--project->filled.count];
  project->kept_bytes -= source_text(slot->module->source).length;
  module_release(slot->module);
  slot->module = NULL;
}

static void empty_least_used(Project *project) {
  size_t oldest = 0;
  for (size_t i = 1; i < project->filled.count; i++)
    if (project->filled.items[i]->used_at < project->filled.items[oldest]->used_at)
      oldest = i;
  empty_slot(project, oldest);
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

void project_forget_users(Project *project) {
  arena_free(&project->users_arena);
  project->users = (Table){0};
}

static void forget_words(Slot *slot) {
  if (!slot)
    return;
  free(slot->words);
  slot->words = NULL;
}

void project_forget(Project *project, const char *path) {
  Slot *slot = table_get(&project->slots, str_from(path));
  forget_words(slot);
  for (size_t i = 0; slot && slot->module; i++)
    if (project->filled.items[i] == slot)
      empty_slot(project, i);
  project_forget_users(project);
}

void project_forget_all(Project *project) {
  while (project->filled.count)
    empty_slot(project, 0);
  for (size_t i = 0; i < project->slots.capacity; i++)
    forget_words(project->slots.slots[i].value);
  project_forget_users(project);
}

void project_free(Project *project) {
  project_forget_all(project);
  chunk_store_free(project->chunks);
  arena_free(&project->arena);
  free(project);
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

// Call it under the lock.
static Slot *slot_of(Project *project, const char *path) {
  Slot *slot = table_get(&project->slots, str_from(path));
  if (!slot) {
    slot = ARENA_NEW(&project->arena, Slot);
    table_put(&project->arena, &project->slots, str_from(path), slot);
  }
  return slot;
}

// The project's module for the path, held once more. Where it has none, it takes `fresh`.
static Module *hold(Project *project, const char *path, Module *fresh) {
  lock_acquire(&project->lock);
  Slot *slot = slot_of(project, path);
  if (!slot->module && fresh) {
    while (project->kept_bytes > (project->chunks ? MOST_KEPT_BYTES_IN_RUN : MOST_KEPT_BYTES))
      empty_least_used(project);
    project->kept_bytes += source_text(fresh->source).length;
    VEC_PUSH(&project->arena, project->filled, slot);
    slot->module = fresh;
    fresh = NULL;
  }
  slot->used_at = ++project->clock;
  Module *module = slot->module;
  if (module)
    module->holders++;
  lock_release(&project->lock);
  module_release(fresh);
  return module;
}

Module *project_hold(Project *project, const char *path) {
  Module *module = hold(project, path, NULL);
  // It is read without the lock, so another thread may finish the same file first.
  return module ? module : hold(project, path, read_module(project, path));
}

// The project's filter for the path. Where it has none, it takes `fresh`.
static const WordFilter *words_of(Project *project, const char *path, WordFilter *fresh) {
  lock_acquire(&project->lock);
  Slot *slot = slot_of(project, path);
  if (slot->words)
    free(fresh);
  else
    slot->words = fresh;
  const WordFilter *words = slot->words;
  lock_release(&project->lock);
  return words;
}

bool project_may_hold(Project *project, const char *path, Str name) {
  const WordFilter *words = words_of(project, path, NULL);
  Str text;
  if (!words && project->files.read(project->files.context, path, &text))
    words = words_of(project, path, word_filter_new(text));
  return words && word_filter_may_hold(words, name);
}

const Users *project_recall_users(Project *project, Str key) {
  lock_acquire(&project->lock);
  const Users *users = table_get(&project->users, key);
  lock_release(&project->lock);
  return users;
}

static ModulePaths copy_of(Arena *arena, ModulePaths paths) {
  ModulePaths copy = {ARENA_ARRAY(arena, const char *, paths.count), paths.count, paths.count};
  for (size_t i = 0; i < paths.count; i++)
    copy.items[i] = paths.items[i];
  return copy;
}

void project_keep_users(Project *project, Str key, const Users *users) {
  Arena *arena = &project->users_arena;
  lock_acquire(&project->lock);
  Users *copy = ARENA_NEW(arena, Users);
  *copy = (Users){copy_of(arena, users->found), copy_of(arena, users->searched), users->is_whole};
  table_put(arena, &project->users, (Str){str_copy(arena, key), key.length}, copy);
  lock_release(&project->lock);
}
