#include "server/lsp/surveyor.h"

#include "protocol/utf8.h"
#include "server/crew.h"
#include "server/python_file.h"

#include <stdlib.h>

// A document that is or was open.
typedef struct {
  const char *path;
  Buffer text;
  json_int_t revision; // 0 once it is closed
} Copy;

struct Surveyor {
  Task task;
  Server *server; // its thread reads only what the client said at the start
  Crew *crew;     // NULL until there is work
  Workspace *workspace;
  Arena arena;
  Table folders, copies_by_path, copied_names;
  Vec(Copy *) open_copies;
  bool doubts_disk;
  // The file in hand:
  const char *path;
  const Settings *settings;
  Basis *basis;
  Buffer *list;
};

static bool copied_text(void *context, const char *path, Str *text) {
  const Surveyor *surveyor = context;
  if (!table_get(&surveyor->copied_names, str_from(path_name(path))))
    return false;
  // An import may have led here through a link to the folder.
  Arena arena = {0};
  const Copy *copy = table_get(&surveyor->copies_by_path, str_from(path));
  if (!copy)
    copy = table_get(&surveyor->copies_by_path, str_from(path_absolute(&arena, path)));
  arena_free(&arena);
  if (copy && copy->revision)
    *text = buffer_str(&copy->text);
  return copy && copy->revision;
}

Surveyor *surveyor_new(Server *server) {
  Surveyor *surveyor = memory_new(sizeof *surveyor);
  surveyor->server = server;
  surveyor->workspace = workspace_new(copied_text, surveyor);
  return surveyor;
}

void surveyor_rest(Surveyor *surveyor) {
  crew_free(surveyor->crew);
  surveyor->crew = NULL;
  project_forget_all(workspace_project(surveyor->workspace));
}

void surveyor_free(Surveyor *surveyor) {
  crew_free(surveyor->crew);
  for (size_t i = 0; i < surveyor->open_copies.count; i++)
    buffer_free(&surveyor->open_copies.items[i]->text);
  workspace_free(surveyor->workspace);
  arena_free(&surveyor->arena);
  free(surveyor);
}

bool surveyor_is_busy(Surveyor *surveyor) {
  return surveyor->crew && !crew_is_done(surveyor->crew, &surveyor->task);
}

void surveyor_wait(Surveyor *surveyor) {
  if (surveyor->crew)
    crew_wait(surveyor->crew, &surveyor->task);
}

void surveyor_doubt_disk(Surveyor *surveyor) {
  surveyor->doubts_disk = true;
}

static void set_to_work(Surveyor *surveyor, void (*run)(Task *task, Worker *worker)) {
  const Server *server = surveyor->server;
  if (!surveyor->crew)
    surveyor->crew =
        crew_new_single(workspace_project(surveyor->workspace), server->wake, server->wake_context);
  surveyor->task.run = run;
  crew_add(surveyor->crew, &surveyor->task);
}

static Copy *copy_at(Surveyor *surveyor, const char *path) {
  Copy *copy = table_get(&surveyor->copies_by_path, str_from(path));
  if (!copy) {
    copy = ARENA_NEW(&surveyor->arena, Copy);
    copy->path = path;
    table_put(&surveyor->arena, &surveyor->copies_by_path, str_from(path), copy);
    table_put(&surveyor->arena, &surveyor->copied_names, str_from(path_name(path)), copy);
  }
  return copy;
}

static void copy_documents(Surveyor *surveyor) {
  Server *server = surveyor->server;
  Arena arena = {0};
  Table open = {0};
  for (size_t i = 0; i < server->documents.count; i++) {
    const Document *document = server->documents.items[i];
    Str path = str_from(document->project_path);
    if (!path.data || document->is_notebook || table_get(&open, path))
      continue;
    Copy *copy = copy_at(surveyor, path.data);
    table_put(&arena, &open, path, copy);
    if (copy->revision == document->edit_revision)
      continue;
    if (!copy->revision)
      VEC_PUSH(&surveyor->arena, surveyor->open_copies, copy);
    copy->revision = document->edit_revision;
    buffer_splice(&copy->text, 0, copy->text.length, source_text(document->source));
    workspace_change(surveyor->workspace, copy->path);
  }
  for (size_t i = surveyor->open_copies.count; i--;) {
    Copy *copy = surveyor->open_copies.items[i];
    if (table_get(&open, str_from(copy->path)))
      continue;
    copy->revision = 0;
    buffer_free(&copy->text);
    workspace_change(surveyor->workspace, copy->path);
    surveyor->open_copies.items[i] = surveyor->open_copies.items[--surveyor->open_copies.count];
  }
  arena_free(&arena);
}

static void refresh(Task *task, Worker *worker) {
  (void)worker;
  workspace_refresh(((Surveyor *)task)->workspace, true);
}

bool surveyor_catch_up(Surveyor *surveyor) {
  const Paths *folders = &surveyor->server->folders;
  for (size_t i = 0; i < folders->count; i++) {
    if (!table_get(&surveyor->folders, str_from(folders->items[i]))) {
      table_put(&surveyor->arena, &surveyor->folders, str_from(folders->items[i]), surveyor);
      workspace_add_folder(surveyor->workspace, folders->items[i]);
    }
  }
  copy_documents(surveyor);
  if (!surveyor->doubts_disk)
    return false;
  surveyor->doubts_disk = false;
  set_to_work(surveyor, refresh);
  return true;
}

bool surveyor_is_current(Surveyor *surveyor, const Basis *basis) {
  bool is_current = basis->time > 0;
  for (size_t i = 0; is_current && i < basis->files.count; i++)
    is_current = !workspace_changed_since(surveyor->workspace, basis->files.items[i], basis->time);
  return is_current;
}

// A file that cannot be read has no findings here; `check` says why.
static void analyse(Task *task, Worker *worker) {
  const Surveyor *surveyor = (Surveyor *)task;
  Basis *basis = surveyor->basis;
  AnalysisOptions options = surveyor->settings->analysis;
  options.path = workspace_path(surveyor->workspace, surveyor->path);
  basis->time = workspace_clock(surveyor->workspace);
  basis->files.count = 0;
  VEC_PUSH(NULL, basis->files, options.path);
  Arena arena = {0};
  PythonFile saved = {0};
  if (!python_file_read(&arena, surveyor->path, LANGUAGE_EN, &saved)) {
    Source *source =
        source_new(str_slice(saved.text, utf8_bom_length(saved.text), saved.text.length));
    Analysis *analysis = worker_analyse(worker, source, options);
    View view = {.lines = lines_of_client(&surveyor->server->client)};
    lines_index(&view.lines, source_text(source));
    for (size_t i = 0; i < analysis_finding_count(analysis); i++)
      diagnostics_put(surveyor->list, surveyor->server, surveyor->settings, &view,
                      analysis_finding(analysis, i));
    const Table *read = analysis_files_read(analysis);
    for (size_t i = 0; i < read->capacity; i++)
      if (read->slots[i].value)
        VEC_PUSH(NULL, basis->files, read->slots[i].key.data);
    lines_free(&view.lines);
    analysis_free(analysis);
    source_free(source);
  }
  arena_free(&arena);
}

void surveyor_begin(Surveyor *surveyor, const char *path, const Settings *settings, Basis *basis,
                    Buffer *list) {
  surveyor->path = path;
  surveyor->settings = settings;
  surveyor->basis = basis;
  surveyor->list = list;
  set_to_work(surveyor, analyse);
}
