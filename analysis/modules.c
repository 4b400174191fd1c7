#include "analysis/modules.h"

#include "analysis/import_scan.h"
#include "analysis/project_state.h"
#include "mappings/lexer.h"

enum {
  MOST_USERS = 48, // files that one question may have parsed
  FEW_USERS = 8,
};

// What one analysis has of a file.
typedef struct {
  Module *module; // NULL for a file that was only searched
  Table answers;  // to what it has asked about the file
} Visit;

ChunkStore *modules_chunk_store(const Project *project) {
  return project ? project->chunks : NULL;
}

static Visit *visit_in(Arena *arena, Table *visits, const char *path) {
  Visit *visit = table_get(visits, str_from(path));
  if (!visit) {
    visit = ARENA_NEW(arena, Visit);
    table_put(arena, visits, str_from(path), visit);
  }
  return visit;
}

static Visit *consult(Context *context, const char *path) {
  return visit_in(context->arena, &context->consulted, path);
}

static const Program *program_at(Context *context, const char *path) {
  if (!path)
    return NULL;
  if (strcmp(path, context->program->path) == 0)
    return context->program;
  Visit *visit = consult(context, path);
  if (!visit->module)
    visit->module = project_hold(context->project, path);
  return visit->module ? visit->module->program : NULL;
}

// Each use of an imported name asks again, so the answers are kept.
static const char *path_of(Context *context, const Program *importer, Str module) {
  if (!context->project || !importer->path)
    return NULL;
  Table *paths = &visit_in(context->arena, &context->importers, importer->path)->answers;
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

// `word` must last as long as the analysis. A star stands for a star import.
static bool file_has_word(Context *context, const char *path, Str word) {
  static bool answers[] = {false, true};
  Table *words = &visit_in(context->arena, &context->searched, path)->answers;
  bool *known = table_get(words, word);
  if (!known) {
    Str text = text_at(context, path);
    known = &answers[str_is(word, "*") ? import_scan_may_star(text) : has_word(text, word)];
    table_put(context->arena, words, word, known);
  }
  return *known;
}

static bool may_hold(Context *context, const char *path, Str name) {
  return strcmp(path, context->program->path) == 0 ||
         project_may_hold(context->project, path, name);
}

const Program *modules_find_offering(Context *context, const Program *importer, Str module,
                                     Str name) {
  const char *path = path_of(context, importer, module);
  return path && (may_hold(context, path, name) || file_has_word(context, path, str_from("*")))
             ? program_at(context, path)
             : NULL;
}

const Program *modules_find_starred(Context *context, const Program *importer, Str module,
                                    Str name) {
  const char *path = path_of(context, importer, module);
  const ProjectFiles *files = path ? &context->project->files : NULL;
  return files && files->may_offer(files->context, path, name)
             ? modules_find_offering(context, importer, module, name)
             : NULL;
}

static void add_once(Context *context, ModulePaths *paths, const char *path) {
  for (size_t i = 0; i < paths->count; i++)
    if (paths->items[i] == path)
      return;
  VEC_PUSH(context->arena, *paths, path);
}

// `member` is a name, and `owner` what must stand before it with a dot, if anything.
static bool file_uses(Context *context, const char *path, Str owner, Str member) {
  return may_hold(context, path, member) &&
         file_has_word(context, path,
                       owner.length ? str_join(context->arena, owner, ".", member) : member);
}

// It goes by the files' imports and words, so that only the likely ones are parsed.
static Users search_users(Context *context, const char *path, Str name, Str word) {
  ModulePaths providers = {0};
  Users users = {.is_whole = true};
  VEC_PUSH(context->arena, providers, path);
  for (size_t i = 0; i < providers.count && users.found.count <= MOST_USERS; i++) {
    Importers importers = {0};
    users.is_whole &= importers_of(context, providers.items[i], &importers);
    for (size_t k = 0; k < importers.count && users.found.count <= MOST_USERS; k++) {
      const Importer *importer = &importers.items[k];
      bool takes = str_equal(importer->name, name) || str_is(importer->name, "*");
      if ((!takes && importer->name.length) || strcmp(importer->path, path) == 0)
        continue;
      VEC_PUSH(context->arena, users.searched, importer->path);
      if (takes)
        add_once(context, &providers, importer->path);
      if ((takes || file_uses(context, importer->path, importer->alias, name)) &&
          (!word.length || file_uses(context, importer->path, (Str){0}, word)))
        add_once(context, &users.found, importer->path);
    }
  }
  users.is_whole &= users.found.count <= MOST_USERS;
  // Of too many, the nearest few still show that the name is in use.
  users.found.count = users.found.count <= MOST_USERS ? users.found.count : FEW_USERS;
  return users;
}

// A port analyses texts that the project has not been shown.
static bool is_as_in_project(Context *context) {
  const ProjectFiles *files = &context->project->files;
  Str text;
  if (!context->is_compared)
    context->is_as_in_project = files->read(files->context, context->program->path, &text) &&
                                str_equal(text, context->program->syntax.text);
  context->is_compared = true;
  return context->is_as_in_project;
}

// Many files ask the same about a class that they all extend.
static const Users *users_of(Context *context, const char *path, Str name, Str word) {
  Str key =
      str_join(context->arena, str_join(context->arena, name, " ", word), " ", str_from(path));
  const Users *users = table_get(&context->users, key);
  if (users)
    return users;
  users = is_as_in_project(context) ? project_recall_users(context->project, key) : NULL;
  Users *own = ARENA_NEW(context->arena, Users);
  if (users) {
    own->is_whole = users->is_whole;
    for (size_t i = 0; i < users->found.count; i++)
      VEC_PUSH(context->arena, own->found, users->found.items[i]);
  } else {
    *own = search_users(context, path, name, word);
    users = own;
    if (is_as_in_project(context))
      project_keep_users(context->project, key, users);
  }
  for (size_t i = 0; i < users->searched.count; i++)
    if (strcmp(users->searched.items[i], context->program->path) != 0)
      consult(context, users->searched.items[i]);
  table_put(context->arena, &context->users, key, own);
  return own;
}

bool modules_using(Context *context, const Program *module, Str name, Str word, Programs *users) {
  if (!context->project || !module->path)
    return true;
  const Users *known = users_of(context, module->path, name, word);
  for (size_t i = 0; i < known->found.count; i++) {
    const Program *program = program_at(context, known->found.items[i]);
    if (program)
      VEC_PUSH(context->arena, *users, program);
  }
  return known->is_whole;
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
    const Visit *visit = context->consulted.slots[i].value;
    module_release(visit ? visit->module : NULL);
  }
}
