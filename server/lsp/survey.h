// The findings of the workspace's files that are not open, kept up to date between messages.
#ifndef SERVER_LSP_SURVEY_H
#define SERVER_LSP_SURVEY_H

#include "server/lsp/listing.h"
#include "server/lsp/progress.h"
#include "server/lsp/surveyor.h"

typedef struct {
  const char *path, *project_path, *uri;
  Buffer diagnostics; // the items of a JSON array
  json_int_t result_id;
  Basis basis;
  bool is_listed;
  bool is_shown;  // the settings want it among the workspace's diagnostics
  bool is_pushed; // the client holds diagnostics that were pushed for it
} SurveyedFile;

typedef struct {
  json_t *id, *params;
  bool wants_report; // it is workspace/diagnostic, and not torchport/findings
} Waiter;

typedef struct Survey {
  Arena arena;
  Vec(SurveyedFile *) files;
  Table by_path; // by `project_path`, and by `path`, which spares resolving it at every survey
  enum { SURVEY_IDLE, SURVEY_LISTING, SURVEY_ANALYSING } stage;
  bool is_outdated; // something changed while it ran, so it runs again
  bool has_news;
  Listing listing;
  size_t next, analysed_count;
  Progress progress;
  Vec(Waiter) waiters;
  Surveyor *surveyor;
  // What the surveyor is working on. Only its thread touches `basis` and `list` meanwhile.
  struct {
    SurveyedFile *file; // NULL when the outcome is not wanted
    bool is_shown;
    Basis basis;
    Buffer list;
  } pending;
} Survey;

// survey.c
void survey_initialize(Server *server);
void survey_free(Server *server);
// Looks the workspace over again, if the settings want its diagnostics or `is_asked` for.
void survey_start(Server *server, bool is_asked);
// Waits first for the file that is being analysed.
void survey_step(Server *server);
// Must come before the settings are freed.
void survey_forget_results(Server *server);
// Leaves a file to its open document.
void survey_hand_over(Server *server, const Document *document);
// The file at this URI with its findings of this moment, or NULL.
const SurveyedFile *survey_consult(Server *server, Str uri);

// survey_reports.c
Handler survey_report, survey_list_findings;
void survey_answer(Server *server);
// Refuses the waiting request with this id, or all of them for NULL.
void survey_cancel(Server *server, const json_t *id);

#endif
