// The settings that hold for a file: torchport.json, with the editor's or the flags laid over it.
#ifndef SERVER_SETTINGS_H
#define SERVER_SETTINGS_H

#include "analysis/analysis.h"
#include "protocol/shapes.h"
#include "server/files.h"

#define SETTINGS_FILE_NAME "torchport.json"

typedef struct {
  AnalysisOptions analysis; // without a project or a path
  const char *target;
  const char *file;              // the torchport.json, or NULL
  json_t *severities, *excluded; // as settings_read() gives them
  bool inlay_hints, code_lens, workspace_diagnostics;
  bool is_faulty; // some of it could not be read
} Settings;

// SEVERITY_OFF for a finding that is not to be shown.
Severity settings_severity(const Settings *settings, const Finding *finding);
// `path` is absolute.
bool settings_exclude(const Settings *settings, const char *path);

// Is told each fault in the settings, once. `path` is the file at fault, or NULL. A doubt
// is about a setting that is valid and may not do what was meant.
typedef void SettingsComplaint(void *context, const char *path, const char *cause, bool is_doubt);

typedef struct Configuration Configuration;

// `language` is what holds when no setting names one.
Configuration *configuration_new(Language language, SettingsComplaint *complain, void *context);
void configuration_free(Configuration *configuration);

// For an absolute path, or for NULL the overrides alone. Kept until configuration_forget().
const Settings *configuration_for(Configuration *configuration, const char *path);
// Whether a file that the settings came from has changed, or a nearer one has appeared.
bool configuration_is_stale(const Configuration *configuration);
// Frees the settings and their catalogs, so every analysis must be freed first.
void configuration_forget(Configuration *configuration);

// Lays settings over every torchport.json, from the next configuration_forget() on. Their paths
// start at the first of `folders` and their patterns at each, and `prefix` stands before their keys
// in messages. Returns whether they differ.
bool configuration_override(Configuration *configuration, json_t *section, Paths folders,
                            const char *prefix);

#endif
