// Ports many files together, in memory. Each is analysed beside the others' originals, so that the
// result does not depend on their order.
#ifndef SERVER_PROJECT_PORT_H
#define SERVER_PROJECT_PORT_H

#include "server/placement.h"
#include "server/workspace.h"

// A helper module that has gained helpers.
typedef struct {
  const char *path;
  size_t original_length;
  Buffer text;
} HelperModule;

typedef struct {
  const char *path;        // in the workspace, or NULL
  const char *destination; // absolute; where the port will be, which decides where its helpers go
  Str original;
  AnalysisOptions options;
  // The outcome:
  Arena arena;
  Port port; // of the original; it has no edits for a file that stays as it is
  Str ported;
  HelperModule *helpers; // what must be written before it, or NULL
  bool goes_first;       // once the other files are written, its findings can no longer be seen
  int last_round;        // in which it changed; it may rest on ports of the rounds before
  bool is_settled;       // it has no finding left
  const char *broken_by; // why its port would not parse, or NULL
  bool has_syntax_error;
  size_t syntax_error_at;
  Str shown;      // what the other files see of it
  bool is_closed; // no later round can change it
} PortedFile;

typedef struct {
  bool safe_only;
  Workspace *workspace;
  Placement placement;
  Arena arena;
  Vec(PortedFile *) files;
  Table files_by_path;
  Vec(HelperModule *) helper_modules;
  UnsavedText *unsaved_text; // of files other than its own; may be left NULL
  void *context;
  int round;
  size_t next; // the file whose turn it is in this round
} ProjectPort;

// Nothing is placed above `ceiling`, unless that is NULL.
ProjectPort *project_port_new(bool safe_only, const char *ceiling);
void project_port_free(ProjectPort *project);

// `original` must outlive the port.
PortedFile *project_port_add(ProjectPort *project, const char *path, const char *destination,
                             Str original, AnalysisOptions options);
// Gives one file its turn. Returns false once the port is complete.
bool project_port_step(ProjectPort *project);
// Does all the steps, on all cores. It tells `report` how much is done as it goes.
void project_port_run(ProjectPort *project, void (*report)(void *context, unsigned percent),
                      void *context);
// How much of the work is done, from 0 to 100.
unsigned project_port_percent(const ProjectPort *project);
// Analyses a text that stands for the file, beside the other files' ports.
Analysis *project_port_analyse(ProjectPort *project, const PortedFile *file, Source *source);

#endif
