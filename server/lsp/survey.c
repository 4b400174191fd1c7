#include "server/lsp/survey.h"

#include "protocol/uri.h"
#include "protocol/utf8.h"
#include "server/python_file.h"

#include <stdlib.h>

// The few files that a save touches are done before anyone could read a progress bar.
enum { FILES_WITHOUT_PROGRESS = 40 };

static void begin_listing(Server *server) {
  Survey *survey = server->survey;
  listing_free(&survey->listing);
  for (size_t i = 0; i < server->folders.count; i++)
    listing_add_folder(&survey->listing, server->folders.items[i]);
  survey->stage = SURVEY_LISTING;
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
  for (size_t i = 0; i < server->survey->files.count; i++)
    server->survey->files.items[i]->analysed_at = 0;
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
    file->analysed_at = 0;
  }
}

static bool is_current(const Server *server, const SurveyedFile *file) {
  bool current = file->analysed_at &&
                 !workspace_changed_since(server->workspace, file->project_path, file->analysed_at);
  for (size_t i = 0; current && i < file->consulted.count; i++)
    current =
        !workspace_changed_since(server->workspace, file->consulted.items[i], file->analysed_at);
  return current;
}

// A file that cannot be read has no findings here; `check` says why.
static void analyse(Server *server, SurveyedFile *file) {
  const Settings *settings = settings_at(server, file->path);
  Arena arena = {0};
  PythonFile saved = {0};
  Buffer list = {0};
  buffer_puts(&list, "[");
  file->consulted.count = 0;
  if (!python_file_read(&arena, file->path, LANGUAGE_EN, &saved)) {
    Source *source =
        source_new(str_slice(saved.text, utf8_bom_length(saved.text), saved.text.length));
    Analysis *analysis =
        project_analyse(server, source, settings, file->project_path, settings->analysis.style);
    View view = {.lines = lines_of_client(&server->client)};
    lines_index(&view.lines, source_text(source));
    for (size_t i = 0; i < analysis_finding_count(analysis); i++)
      diagnostics_put(&list, server, settings, &view, analysis_finding(analysis, i));
    const Table *read = analysis_files_read(analysis);
    for (size_t i = 0; i < read->capacity; i++)
      if (read->slots[i].value)
        VEC_PUSH(NULL, file->consulted, read->slots[i].key.data);
    lines_free(&view.lines);
    analysis_free(analysis);
    source_free(source);
  }
  file->analysed_at = workspace_clock(server->workspace);
  record(server, file, str_slice(buffer_str(&list), 1, list.length),
         settings->workspace_diagnostics);
  buffer_free(&list);
  arena_free(&arena);
}

static bool needs_analysis(Server *server, const SurveyedFile *file) {
  return file->is_listed && !is_current(server, file) &&
         !sync_find_path(server, file->project_path);
}

const SurveyedFile *survey_consult(Server *server, Str uri) {
  Arena arena = {0};
  const char *path = workspace_path(server->workspace, uri_to_path(&arena, uri));
  SurveyedFile *file = table_get(&server->survey->by_path, str_from(path));
  arena_free(&arena);
  if (file && needs_analysis(server, file))
    analyse(server, file);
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
  file->analysed_at = 0;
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
      survey->files.items[i]->analysed_at = 0;
    }
  }
  survey->stage = SURVEY_ANALYSING;
  survey->next = survey->analysed_count = 0;
}

static void finish(Server *server) {
  Survey *survey = server->survey;
  progress_end(server, &survey->progress);
  if (survey->is_outdated) {
    begin_listing(server);
    return;
  }
  survey->stage = SURVEY_IDLE;
  survey_answer(server);
  if (survey->has_news && server->client.follows_findings)
    rpc_notify(&server->output, "torchport/findingsChanged", (Str){0});
  survey->has_news = false;
}

void survey_step(Server *server) {
  Survey *survey = server->survey;
  if (survey->stage == SURVEY_LISTING) {
    if (!listing_step(server, &survey->listing))
      take_listing(server);
    return;
  }
  while (survey->next < survey->files.count &&
         !needs_analysis(server, survey->files.items[survey->next]))
    survey->next++;
  if (survey->next == survey->files.count) {
    finish(server);
    return;
  }
  analyse(server, survey->files.items[survey->next++]);
  if (++survey->analysed_count == FILES_WITHOUT_PROGRESS)
    progress_start(server, &survey->progress, NULL,
                   SAY(server_language(server), "Checking the workspace", "正在检查工作区"), false);
  progress_report(server, &survey->progress, (unsigned)(100 * survey->next / survey->files.count));
}

void survey_free(Server *server) {
  Survey *survey = server->survey;
  survey_cancel(server, NULL);
  progress_end(server, &survey->progress);
  for (size_t i = 0; i < survey->files.count; i++) {
    buffer_free(&survey->files.items[i]->diagnostics);
    free(survey->files.items[i]->consulted.items);
  }
  free(survey->waiters.items);
  listing_free(&survey->listing);
  arena_free(&survey->arena);
  free(survey);
}
