#include "server/lsp/survey.h"

#include "protocol/uri.h"

#include <stdlib.h>

// The few files that a save touches are done before anyone could read a progress bar.
enum { FILES_WITHOUT_PROGRESS = 40 };

void survey_initialize(Server *server) {
  server->survey = memory_new(sizeof *server->survey);
  server->survey->surveyor = surveyor_new(server);
}

static void begin_listing(Server *server) {
  Survey *survey = server->survey;
  listing_free(&survey->listing);
  for (size_t i = 0; i < server->folders.count; i++)
    listing_add_folder(&survey->listing, server->folders.items[i]);
  survey->stage = SURVEY_LISTING;
  survey->next = 0;
  survey->is_outdated = false;
}

static bool is_wanted(Server *server) {
  Arena arena = {0};
  bool wanted = false;
  for (size_t i = 0; i < server->folders.count; i++)
    wanted |= settings_at(server, path_join(&arena, server->folders.items[i], SETTINGS_FILE_NAME))
                  ->workspace_diagnostics;
  for (size_t i = 0; i < server->survey->files.count; i++)
    wanted |= server->survey->files.items[i]->is_shown;
  arena_free(&arena);
  return wanted;
}

void survey_start(Server *server, bool is_asked) {
  if (server->survey->stage != SURVEY_IDLE)
    server->survey->is_outdated = true;
  else if (is_asked || is_wanted(server))
    begin_listing(server);
}

void survey_forget_results(Server *server) {
  surveyor_rest(server->survey->surveyor);
  server->survey->pending.file = NULL;
  for (size_t i = 0; i < server->survey->files.count; i++)
    server->survey->files.items[i]->basis.time = 0;
}

static void push(Server *server, SurveyedFile *file) {
  bool has_any = file->is_shown && file->diagnostics.length && !server->client.pulls_workspace;
  if (has_any || file->is_pushed)
    diagnostics_publish(server, file->uri, NULL,
                        has_any ? buffer_str(&file->diagnostics) : (Str){0});
  file->is_pushed = has_any;
}

static void record(Server *server, SurveyedFile *file, Str diagnostics, bool is_shown) {
  if (str_equal(diagnostics, buffer_str(&file->diagnostics)) && is_shown == file->is_shown)
    return;
  buffer_free(&file->diagnostics);
  buffer_add(&file->diagnostics, diagnostics);
  file->is_shown = is_shown;
  file->result_id = ++server->last_revision;
  server->survey->has_news = true;
  push(server, file);
}

void survey_hand_over(Server *server, const Document *document) {
  SurveyedFile *file = table_get(&server->survey->by_path, str_from(document->project_path));
  if (file) {
    record(server, file, (Str){0}, false);
    file->basis.time = 0;
  }
  if (file == server->survey->pending.file)
    server->survey->pending.file = NULL;
}

static void begin_analysis(Server *server, SurveyedFile *file) {
  Survey *survey = server->survey;
  const Settings *settings = settings_at(server, file->path);
  survey->pending.file = file;
  survey->pending.is_shown = settings->workspace_diagnostics;
  buffer_splice(&survey->pending.list, 0, survey->pending.list.length, str_from("["));
  surveyor_begin(survey->surveyor, file->path, settings, &survey->pending.basis,
                 &survey->pending.list);
}

static void take_analysis(Server *server) {
  Survey *survey = server->survey;
  surveyor_wait(survey->surveyor);
  SurveyedFile *file = survey->pending.file;
  if (!file)
    return;
  Str list = buffer_str(&survey->pending.list);
  record(server, file, str_slice(list, 1, list.length), survey->pending.is_shown);
  free(file->basis.files.items);
  file->basis = survey->pending.basis;
  survey->pending.basis = (Basis){0};
  survey->pending.file = NULL;
}

static bool needs_analysis(Server *server, const SurveyedFile *file) {
  return file->is_listed && !surveyor_is_current(server->survey->surveyor, &file->basis) &&
         !sync_find_path(server, file->project_path);
}

const SurveyedFile *survey_consult(Server *server, Str uri) {
  Arena arena = {0};
  const char *path = workspace_path(server->workspace, uri_to_path(&arena, uri));
  SurveyedFile *file = table_get(&server->survey->by_path, str_from(path));
  arena_free(&arena);
  if (!file)
    return NULL;
  do
    take_analysis(server);
  while (surveyor_catch_up(server->survey->surveyor));
  if (needs_analysis(server, file))
    begin_analysis(server, file);
  take_analysis(server);
  return file;
}

static SurveyedFile *file_at(Server *server, const char *path) {
  Survey *survey = server->survey;
  SurveyedFile *file = table_get(&survey->by_path, str_from(path));
  if (file && strcmp(file->path, path) == 0)
    return file;
  const char *project_path = workspace_path(server->workspace, path);
  file = table_get(&survey->by_path, str_from(project_path));
  if (file) {
    record(server, file, (Str){0}, false); // under the name that it had
  } else {
    file = ARENA_NEW(&survey->arena, SurveyedFile);
    VEC_PUSH(&survey->arena, survey->files, file);
    table_put(&survey->arena, &survey->by_path, str_from(project_path), file);
  }
  file->path = str_copy(&survey->arena, str_from(path));
  table_put(&survey->arena, &survey->by_path, str_from(file->path), file);
  file->project_path = project_path;
  file->uri = uri_from_path(&survey->arena, path);
  file->basis.time = 0;
  return file;
}

static void take_listing(Server *server) {
  Survey *survey = server->survey;
  for (size_t i = 0; i < survey->files.count; i++)
    survey->files.items[i]->is_listed = false;
  for (size_t i = 0; i < survey->listing.files.count; i++)
    file_at(server, survey->listing.files.items[i])->is_listed = true;
  listing_free(&survey->listing);
  for (size_t i = 0; i < survey->files.count; i++) {
    if (!survey->files.items[i]->is_listed) {
      record(server, survey->files.items[i], (Str){0}, false);
      survey->files.items[i]->basis.time = 0;
    }
  }
  survey->stage = SURVEY_ANALYSING;
  survey->next = survey->analysed_count = 0;
}

static void list_more(Server *server) {
  Survey *survey = server->survey;
  bool has_more = listing_step(server, &survey->listing);
  // Meeting a file asks the disk, which must not be left to one long step at the end.
  while (survey->next < survey->listing.files.count)
    file_at(server, survey->listing.files.items[survey->next++]);
  if (!has_more)
    take_listing(server);
}

static void finish(Server *server) {
  Survey *survey = server->survey;
  progress_end(server, &survey->progress);
  if (survey->is_outdated) {
    begin_listing(server);
    return;
  }
  survey->stage = SURVEY_IDLE;
  surveyor_rest(survey->surveyor);
  survey_answer(server);
  if (survey->has_news && server->client.follows_findings)
    rpc_notify(&server->output, "torchport/findingsChanged", (Str){0});
  survey->has_news = false;
}

void survey_step(Server *server) {
  Survey *survey = server->survey;
  take_analysis(server);
  if (survey->stage == SURVEY_LISTING) {
    list_more(server);
    return;
  }
  if (surveyor_catch_up(survey->surveyor))
    return;
  while (survey->next < survey->files.count &&
         !needs_analysis(server, survey->files.items[survey->next]))
    survey->next++;
  if (survey->next == survey->files.count) {
    finish(server);
    return;
  }
  begin_analysis(server, survey->files.items[survey->next++]);
  if (++survey->analysed_count == FILES_WITHOUT_PROGRESS)
    progress_start(server, &survey->progress, NULL,
                   SAY(server_language(server), "Checking the workspace", "正在检查工作区"), false);
  progress_report(server, &survey->progress, (unsigned)(100 * survey->next / survey->files.count));
}

void survey_free(Server *server) {
  Survey *survey = server->survey;
  surveyor_free(survey->surveyor);
  buffer_free(&survey->pending.list);
  free(survey->pending.basis.files.items);
  survey_cancel(server, NULL);
  progress_end(server, &survey->progress);
  for (size_t i = 0; i < survey->files.count; i++) {
    buffer_free(&survey->files.items[i]->diagnostics);
    free(survey->files.items[i]->basis.files.items);
  }
  free(survey->waiters.items);
  listing_free(&survey->listing);
  arena_free(&survey->arena);
  free(survey);
}
