// Threads that analyse the files of one project. Each has catalogs of its own, since a catalog
// fills in as it is used.
#ifndef SERVER_CREW_H
#define SERVER_CREW_H

#include "analysis/analysis.h"

typedef struct Crew Crew;
typedef struct Worker Worker;

// The first member of whatever describes a piece of work.
typedef struct Task {
  void (*run)(struct Task *task, Worker *worker);
  // Kept by the crew:
  struct Task *next;
  bool is_done;
} Task;

// One thread for each core. `project` may be NULL where no task analyses.
Crew *crew_new(Project *project);
// One thread. `notify`, unless it is NULL, is called on that thread after each task.
Crew *crew_new_single(Project *project, void (*notify)(void *context), void *context);
// Finishes the tasks first. The catalogs that they were given must last until then.
void crew_free(Crew *crew);

// Tasks start in the order in which they are added.
void crew_add(Crew *crew, Task *task);
bool crew_is_done(Crew *crew, const Task *task);
// A task may wait too, for one that was added before it.
void crew_wait(Crew *crew, const Task *task);

// As analysis_run(), in the project. Free the result within the task.
Analysis *worker_analyse(Worker *worker, Source *source, AnalysisOptions options);

#endif
