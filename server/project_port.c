#include "server/project_port.h"

#include "server/crew.h"

#include <stdlib.h>

enum { MOST_ROUNDS = 8 };

static HelperModule *find_helper_module(const ProjectPort *project, const char *path) {
  for (size_t i = 0; i < project->helper_modules.count; i++)
    if (strcmp(project->helper_modules.items[i]->path, path) == 0)
      return project->helper_modules.items[i];
  return NULL;
}

static bool other_text(const ProjectPort *project, const char *path, Str *text) {
  return project->unsaved_text && project->unsaved_text(project->context, path, text);
}

static bool helper_text(void *context, const char *path, Str *text) {
  const HelperModule *module = find_helper_module(context, path);
  if (module)
    *text = buffer_str(&module->text);
  return module || other_text(context, path, text);
}

static bool shown_text(void *context, const char *path, Str *text) {
  const ProjectPort *project = context;
  const PortedFile *file = table_get(&project->files_by_path, str_from(path));
  if (file)
    *text = file->shown;
  return file || other_text(project, path, text);
}

ProjectPort *project_port_new(bool safe_only, const char *ceiling) {
  ProjectPort *project = memory_new(sizeof *project);
  *project = (ProjectPort){safe_only, workspace_new(shown_text, project)};
  project->placement = (Placement){ceiling, helper_text, project};
  return project;
}

void project_port_free(ProjectPort *project) {
  for (size_t i = 0; i < project->files.count; i++)
    arena_free(&project->files.items[i]->arena);
  for (size_t i = 0; i < project->helper_modules.count; i++)
    buffer_free(&project->helper_modules.items[i]->text);
  placement_free(&project->placement);
  workspace_free(project->workspace);
  arena_free(&project->arena);
  free(project);
}

PortedFile *project_port_add(ProjectPort *project, const char *path, const char *destination,
                             Str original, AnalysisOptions options) {
  PortedFile *file = ARENA_NEW(&project->arena, PortedFile);
  *file = (PortedFile){workspace_path(project->workspace, path),
                       destination,
                       original,
                       options,
                       .ported = original,
                       .shown = original};
  VEC_PUSH(&project->arena, project->files, file);
  if (file->path)
    table_put(&project->arena, &project->files_by_path, str_from(file->path), file);
  return file;
}

Analysis *project_port_analyse(ProjectPort *project, const PortedFile *file, Source *source) {
  AnalysisOptions options = file->options;
  options.project = workspace_project(project->workspace);
  options.path = file->path;
  return analysis_run(source, &options);
}

static HelperModule *add_helpers(ProjectPort *project, const PlacedPort *placed) {
  HelperModule *module = find_helper_module(project, placed->helper_path);
  if (!module) {
    module = ARENA_NEW(&project->arena, HelperModule);
    module->path = str_copy(&project->arena, str_from(placed->helper_path));
    module->original_length = placed->helper_text.length;
    buffer_add(&module->text, placed->helper_text);
    VEC_PUSH(&project->arena, project->helper_modules, module);
  }
  buffer_add(&module->text, placed->port.helper_module_addition);
  return module;
}

static void apply(ProjectPort *project, PortedFile *file, const PlacedPort *placed) {
  Buffer text = {0};
  port_apply(&placed->port, file->ported, &text);
  file->ported.length = text.length;
  file->ported.data = buffer_finish(&text, &file->arena);
  size_t fixed_count = file->port.fixed_count + placed->port.fixed_count;
  file->port = ports_compose(&file->arena, &file->port, &placed->port, file->ported);
  file->port.fixed_count = fixed_count;
  file->last_round = project->round;
  // One that needs no new helper may still use those that an earlier file added.
  if (placed->port.helper_module_addition.length)
    file->helpers = add_helpers(project, placed);
  else if (placed->shared_path && !file->helpers)
    file->helpers = find_helper_module(project, placed->shared_path);
}

static void give_up(PortedFile *file, const Finding *error) {
  file->broken_by = file->port.edit_count ? str_copy(&file->arena, str_from(error->message)) : NULL;
  file->has_syntax_error = !file->broken_by;
  file->syntax_error_at = error->start;
  file->ported = file->original;
  file->port = (Port){0};
}

// Returns whether the file is to be edited.
static bool take_stock(const ProjectPort *project, PortedFile *file, Analysis *analysis) {
  const Finding *error = analysis_syntax_error(analysis);
  file->is_closed = error || !analysis_may_speak_torch(analysis);
  file->goes_first |= analysis_borrows_dialect(analysis);
  file->is_settled = !analysis_finding_count(analysis);
  if (error && (!file->is_settled || file->port.edit_count)) {
    give_up(file, error);
    file->is_settled = false;
    return false;
  }
  return project->round < MOST_ROUNDS && !file->is_settled;
}

// Files take turns at this, in order, since each may add to a helper module.
static void edit(ProjectPort *project, PortedFile *file, Analysis *analysis) {
  Arena arena = {0};
  PlacedPort placed = placement_port(
      &project->placement, &arena, analysis, file->destination,
      (PortRequest){.safe_only = project->safe_only, .ported_too = &project->files_by_path});
  if (placed.port.edit_count)
    apply(project, file, &placed);
  arena_free(&arena);
}

static bool show_ports(ProjectPort *project) {
  bool any_changed = false;
  for (size_t i = 0; i < project->files.count; i++) {
    PortedFile *file = project->files.items[i];
    if (file->shown.data == file->ported.data)
      continue;
    file->shown = file->ported;
    if (file->path)
      workspace_change(project->workspace, file->path);
    any_changed = true;
  }
  return any_changed;
}

// An import that another file takes can go only after that file is ported, and less can be inferred
// of ported code. So files that still speak torch go round again, which leaves nothing for a second
// run.
static bool begin_round(ProjectPort *project) {
  if (project->round == MOST_ROUNDS || !show_ports(project))
    return false;
  project->round++;
  project->next = 0;
  return true;
}

bool project_port_step(ProjectPort *project) {
  while (project->next < project->files.count && project->files.items[project->next]->is_closed)
    project->next++;
  if (project->next == project->files.count)
    return begin_round(project);
  PortedFile *file = project->files.items[project->next++];
  Source *source = source_new(file->ported);
  Analysis *analysis = project_port_analyse(project, file, source);
  if (take_stock(project, file, analysis))
    edit(project, file, analysis);
  analysis_free(analysis);
  source_free(source);
  return true;
}

// A step, as a crew takes it.
typedef struct Turn {
  Task task;
  Crew *crew;
  ProjectPort *project;
  PortedFile *file;
  const struct Turn *previous;
  bool edits;
} Turn;

static void take_turn(Task *task, Worker *worker) {
  Turn *turn = (Turn *)task;
  AnalysisOptions options = turn->file->options;
  options.path = turn->file->path;
  Source *source = source_new(turn->file->ported);
  Analysis *analysis = worker_analyse(worker, source, options);
  turn->edits = take_stock(turn->project, turn->file, analysis);
  // An earlier turn that edited has waited for all those before it.
  for (const Turn *other = turn->previous; turn->edits && other;) {
    crew_wait(turn->crew, &other->task);
    other = other->edits ? NULL : other->previous;
  }
  if (turn->edits)
    edit(turn->project, turn->file, analysis);
  analysis_free(analysis);
  source_free(source);
}

void project_port_run(ProjectPort *project, void (*report)(void *context, unsigned percent),
                      void *context) {
  project_keep_parses(workspace_project(project->workspace));
  Crew *crew = crew_new(workspace_project(project->workspace));
  Turn *turns = ARENA_ARRAY(&project->arena, Turn, project->files.count);
  do {
    Turn *previous = NULL;
    for (size_t i = 0; i < project->files.count; i++) {
      PortedFile *file = project->files.items[i];
      turns[i] = (Turn){{take_turn}, crew, project, file->is_closed ? NULL : file, previous};
      if (turns[i].file) {
        previous = &turns[i];
        crew_add(crew, &previous->task);
      }
    }
    for (; project->next < project->files.count; project->next++) {
      report(context, project_port_percent(project));
      if (turns[project->next].file)
        crew_wait(crew, &turns[project->next].task);
    }
  } while (begin_round(project));
  crew_free(crew);
}

// Each round is taken to be two thirds of the work that was left.
unsigned project_port_percent(const ProjectPort *project) {
  double left = 1 - 2.0 * (double)project->next / (3.0 * (double)project->files.count + 1);
  for (int round = 0; round < project->round; round++)
    left /= 3;
  return (unsigned)(100 * (1 - left));
}
