#include "server/crew.h"

#include <stdio.h>
#include <stdlib.h>
#include <uv.h>

// The engine recurses over expressions, and some systems give a thread very little.
enum { STACK_BYTES = 16 << 20 };

typedef struct {
  const Catalog *original;
  Catalog *copy;
} CatalogCopy;

struct Worker {
  Crew *crew;
  uv_thread_t thread;
  Vec(CatalogCopy) catalogs;
};

struct Crew {
  Project *project;
  void (*notify)(void *context);
  void *context;
  size_t most_workers;
  Vec(Worker *) workers;
  uv_mutex_t lock; // of what follows, and of each task's `next` and `is_done`
  uv_cond_t has_work, has_finished;
  Task *first, *last; // of those that are yet to start
  size_t unfinished;
  bool is_closing;
};

static void must_start(int error) {
  if (error) {
    fprintf(stderr, "torchport: cannot start a thread: %s\n", uv_strerror(error));
    abort();
  }
}

Crew *crew_new(Project *project) {
  Crew *crew = memory_new(sizeof *crew);
  crew->project = project;
  crew->most_workers = uv_available_parallelism();
  must_start(uv_mutex_init(&crew->lock));
  must_start(uv_cond_init(&crew->has_work));
  must_start(uv_cond_init(&crew->has_finished));
  return crew;
}

Crew *crew_new_single(Project *project, void (*notify)(void *context), void *context) {
  Crew *crew = crew_new(project);
  crew->most_workers = 1;
  crew->notify = notify;
  crew->context = context;
  return crew;
}

// NULL once the crew closes.
static Task *take_task(Crew *crew) {
  uv_mutex_lock(&crew->lock);
  while (!crew->first && !crew->is_closing)
    uv_cond_wait(&crew->has_work, &crew->lock);
  Task *task = crew->first;
  crew->first = task ? task->next : NULL;
  uv_mutex_unlock(&crew->lock);
  return task;
}

static void work(void *context) {
  Worker *worker = context;
  Crew *crew = worker->crew;
  for (Task *task; (task = take_task(crew));) {
    task->run(task, worker);
    uv_mutex_lock(&crew->lock);
    task->is_done = true;
    crew->unfinished--;
    uv_mutex_unlock(&crew->lock);
    uv_cond_broadcast(&crew->has_finished);
    if (crew->notify)
      crew->notify(crew->context);
  }
}

static void hire(Crew *crew) {
  Worker *worker = memory_new(sizeof *worker);
  worker->crew = crew;
  VEC_PUSH(NULL, crew->workers, worker);
  uv_thread_options_t options = {UV_THREAD_HAS_STACK_SIZE, STACK_BYTES};
  must_start(uv_thread_create_ex(&worker->thread, &options, work, worker));
}

void crew_add(Crew *crew, Task *task) {
  uv_mutex_lock(&crew->lock);
  *task = (Task){task->run};
  *(crew->first ? &crew->last->next : &crew->first) = task;
  crew->last = task;
  size_t unfinished = ++crew->unfinished;
  uv_mutex_unlock(&crew->lock);
  uv_cond_signal(&crew->has_work);
  if (crew->workers.count < unfinished && crew->workers.count < crew->most_workers)
    hire(crew);
}

bool crew_is_done(Crew *crew, const Task *task) {
  uv_mutex_lock(&crew->lock);
  bool is_done = task->is_done;
  uv_mutex_unlock(&crew->lock);
  return is_done;
}

void crew_wait(Crew *crew, const Task *task) {
  uv_mutex_lock(&crew->lock);
  while (!task->is_done)
    uv_cond_wait(&crew->has_finished, &crew->lock);
  uv_mutex_unlock(&crew->lock);
}

void crew_free(Crew *crew) {
  if (!crew)
    return;
  uv_mutex_lock(&crew->lock);
  crew->is_closing = true;
  uv_mutex_unlock(&crew->lock);
  uv_cond_broadcast(&crew->has_work);
  for (size_t i = 0; i < crew->workers.count; i++) {
    Worker *worker = crew->workers.items[i];
    uv_thread_join(&worker->thread);
    for (size_t k = 0; k < worker->catalogs.count; k++)
      catalog_close(worker->catalogs.items[k].copy);
    free(worker->catalogs.items);
    free(worker);
  }
  free(crew->workers.items);
  uv_cond_destroy(&crew->has_work);
  uv_cond_destroy(&crew->has_finished);
  uv_mutex_destroy(&crew->lock);
  free(crew);
}

static Catalog *own_catalog(Worker *worker, const Catalog *original) {
  for (size_t i = 0; i < worker->catalogs.count; i++)
    if (worker->catalogs.items[i].original == original)
      return worker->catalogs.items[i].copy;
  Catalog *copy = catalog_copy(original);
  VEC_PUSH(NULL, worker->catalogs, (CatalogCopy){original, copy});
  return copy;
}

Analysis *worker_analyse(Worker *worker, Source *source, AnalysisOptions options) {
  options.catalog = own_catalog(worker, options.catalog);
  options.project = worker->crew->project;
  return analysis_run(source, &options);
}
