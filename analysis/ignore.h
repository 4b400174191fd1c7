// What the user has silenced: by `# torchport: ignore` comments, and by the settings.
#ifndef ANALYSIS_IGNORE_H
#define ANALYSIS_IGNORE_H

#include "analysis/context.h"

typedef struct Ignore {
  const Node *comment;
  size_t start, end; // the text that it covers
  const char *names; // APIs and codes, with spaces between; NULL for every finding
  bool in_whole_file, is_used;
} Ignore;

typedef struct Ignores {
  Vec(Ignore) comments;
  const char *names; // from the settings, or NULL
} Ignores;

Ignores ignores_read(Context *context, const char *names);
// Whether a finding is silenced. `last` is where its whole call ends.
bool ignores_cover(Ignores *ignores, const char *api, const char *code, size_t start, size_t last);

// Where to add a line before the one that starts at `line`, so that no comment comes to cover it.
size_t ignores_place_above(const Ignores *ignores, size_t line);

// The edit that writes a comment to silence this finding, or its API in the whole file.
Edit ignore_insertion(Context *context, const Finding *finding, bool in_whole_file);
// The edit that deletes the comment which an "unused-ignore" finding is about.
Edit ignore_removal(Context *context, const Finding *finding);

#endif
