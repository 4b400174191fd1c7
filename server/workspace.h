// The files that the engine may read: where a project begins, and who imports what in it.
#ifndef SERVER_WORKSPACE_H
#define SERVER_WORKSPACE_H

#include "analysis/import_scan.h"
#include "analysis/project.h"

#include <stdint.h>

// Gives the text that a file has in memory, if any, which wins over the disk.
typedef bool UnsavedText(void *context, const char *path, Str *text);

typedef struct Workspace Workspace;

// `unsaved_text` may be NULL.
Workspace *workspace_new(UnsavedText *unsaved_text, void *context);
void workspace_free(Workspace *workspace);
// Several threads may use it and workspace_path() at once, while nothing else here is called.
Project *workspace_project(Workspace *workspace);

// A folder that the user opened or named, all of which is then one project.
void workspace_add_folder(Workspace *workspace, const char *folder);
// The one absolute path by which the project knows a file, which need not exist. NULL for NULL.
const char *workspace_path(Workspace *workspace, const char *path);

// Whether the file's project is large, and is asked about for the first time, so slow to read.
bool workspace_meet(Workspace *workspace, const char *path);

// Takes note of a change to a file's unsaved text. Returns whether its imports changed too.
bool workspace_change(Workspace *workspace, const char *path);
// Counts the changes that were noted, from 1.
uint64_t workspace_clock(const Workspace *workspace);
// Whether the file, or who imports whom, has changed since the clock showed `time`.
bool workspace_changed_since(Workspace *workspace, const char *path, uint64_t time);
// Takes note of what changed on disk. Returns whether anything that was read did.
bool workspace_refresh(Workspace *workspace, bool finds_new_files);

#endif
