#include "server/cli/statistics.h"

#include "protocol/wire.h"
#include "server/cli/report.h"
#include "server/cli/terminal.h"

#include <stdlib.h>

enum { COLUMN_WIDTH = 8 };

static size_t total_of(const Tally *tally) {
  return tally->counts[FIX_SAFE] + tally->counts[FIX_REVIEW] + tally->counts[FIX_NONE];
}

static void count(Statistics *statistics, Tallies *list, Str key, Str name,
                  const Finding *finding) {
  Arena *arena = &statistics->arena;
  Tally *tally = table_get(&statistics->by_key, key);
  if (!tally) {
    tally = ARENA_NEW(arena, Tally);
    *tally = (Tally){finding->code, str_copy(arena, name), finding->category};
    table_put(arena, &statistics->by_key, str_join(arena, key, "", (Str){0}), tally);
    VEC_PUSH(arena, *list, tally);
  }
  tally->counts[finding->fix]++;
  tally->files += tally->last_file != statistics->files;
  tally->last_file = statistics->files;
}

void statistics_add_file(Statistics *statistics, FindingList findings) {
  Arena scratch = {0};
  bool is_blocked = false;
  statistics->files++;
  for (size_t i = 0; i < findings.count; i++) {
    const Finding *finding = &findings.items[i];
    bool is_use = strcmp(finding->code, category_code(finding->category)) == 0;
    if (finding->is_import)
      continue;
    is_blocked |= finding->fix == FIX_NONE;
    statistics->uses.counts[finding->fix] += is_use;
    count(statistics, is_use ? &statistics->categories : &statistics->others,
          str_from(finding->code), finding_title(finding), finding);
    // The space keeps a library that is called `missing` apart from the code.
    if (is_use && finding->fix == FIX_NONE)
      count(statistics, &statistics->blocking, str_from(str_format(&scratch, " %s", finding->api)),
            str_from(finding->api), finding);
  }
  statistics->files_with_findings += findings.count > 0;
  statistics->files_unblocked += findings.count && !is_blocked;
  arena_free(&scratch);
}

// Those without a category go last.
static int by_category(const void *a, const void *b) {
  return (*(Tally *const *)a)->category - 1U < (*(Tally *const *)b)->category - 1U ? -1 : 1;
}

static int by_frequency(const void *a, const void *b) {
  const Tally *one = *(Tally *const *)a;
  const Tally *other = *(Tally *const *)b;
  return total_of(one) != total_of(other) ? (total_of(one) > total_of(other) ? -1 : 1)
                                          : strcmp(one->name, other->name);
}

static void sort(Tallies *list, int (*compare)(const void *, const void *)) {
  if (list->count)
    qsort((void *)list->items, list->count, sizeof(Tally *), compare);
}

// Rounded down, so that only all of it is 100.
static double percent_of(const Tally *tally, FixClass fix) {
  size_t tenths = total_of(tally) ? 1000 * tally->counts[fix] / total_of(tally) : 0;
  return (double)tenths / 10;
}

static void put_json_counts(Buffer *out, const Tally *tally) {
  for (FixClass fix = FIX_SAFE; fix <= FIX_NONE; fix++)
    buffer_printf(out, ", \"%s\": %zu", fix_class_name(fix), tally->counts[fix]);
}

static void put_json_list(Buffer *out, const char *key, const char *name_key, const Tallies *list,
                          bool by_class) {
  buffer_printf(out, ",\n \"%s\": [", key);
  for (size_t i = 0; i < list->count; i++) {
    const Tally *tally = list->items[i];
    buffer_printf(out, "%s\n  {\"%s\": ", i ? "," : "", name_key);
    wire_put_string(out, tally->name);
    buffer_printf(out, tally->category ? ", \"category\": %d" : ", \"category\": null",
                  (int)tally->category);
    buffer_printf(out, ", \"code\": \"%s\", \"count\": %zu, \"files\": %zu", tally->code,
                  total_of(tally), tally->files);
    if (by_class)
      put_json_counts(out, tally);
    buffer_puts(out, "}");
  }
  buffer_puts(out, "]");
}

static void put_json(const Statistics *statistics, Buffer *out) {
  const Tally *uses = &statistics->uses;
  buffer_printf(out,
                "{\"files\": %zu, \"files_with_findings\": %zu, \"files_unblocked\": %zu,\n"
                " \"uses\": %zu",
                statistics->files, statistics->files_with_findings, statistics->files_unblocked,
                total_of(uses));
  put_json_counts(out, uses);
  buffer_printf(out, total_of(uses) ? ", \"safe_percent\": %.1f" : ", \"safe_percent\": null",
                percent_of(uses, FIX_SAFE));
  put_json_list(out, "categories", "title", &statistics->categories, true);
  put_json_list(out, "blocking", "api", &statistics->blocking, false);
  put_json_list(out, "other", "title", &statistics->others, false);
  buffer_puts(out, "}\n");
}

// `columns` are separated by spaces.
static void put_heading(Buffer *out, const char *columns, const char *subject) {
  buffer_puts(out, "\n");
  while (*columns) {
    Str column = {columns, strcspn(columns, " ")};
    buffer_repeat(out, ' ', COLUMN_WIDTH - str_display_width(column));
    buffer_add(out, column);
    columns += column.length + (columns[column.length] == ' ');
  }
  buffer_printf(out, "  %s\n", subject);
}

static void put_rows(Buffer *out, const Tallies *list, bool by_class) {
  for (size_t i = 0; i < list->count; i++) {
    const Tally *tally = list->items[i];
    buffer_printf(out, "%*zu", COLUMN_WIDTH, total_of(tally));
    for (FixClass fix = FIX_SAFE; by_class && fix <= FIX_NONE; fix++)
      buffer_printf(out, "%*zu", COLUMN_WIDTH, tally->counts[fix]);
    buffer_printf(out, by_class ? "  " : "%*zu  ", COLUMN_WIDTH, tally->files);
    terminal_put_text(out, str_from(tally->name));
    buffer_printf(out, " (%s)\n", tally->code);
  }
}

static void put_text(const Statistics *statistics, Buffer *out, Language language) {
  static const char *const classes[][2] = {
      [FIX_SAFE] = {"port by themselves (safe)", "可自动迁移（safe）"},
      [FIX_REVIEW] = {"port, with one thing to check (review)", "可迁移，但需复核（review）"},
      [FIX_NONE] = {"have no rewrite (none)", "无法自动转写（none）"}};
  const Tally *uses = &statistics->uses;
  buffer_printf(out,
                SAY(language,
                    "Files: %zu read, %zu with findings, %zu of those with nothing blocked.\n",
                    "文件：读取 %zu 个，其中 %zu 个有待迁移的内容，%zu 个可以全部转写。\n"),
                statistics->files, statistics->files_with_findings, statistics->files_unblocked);
  buffer_printf(out,
                SAY(language, "Uses of torch to port, imports aside: %zu.\n",
                    "待迁移的 torch 用法（不含导入）：%zu 处。\n"),
                total_of(uses));
  for (FixClass fix = FIX_SAFE; total_of(uses) && fix <= FIX_NONE; fix++)
    buffer_printf(out, "%s%*zu%*.1f%%  %s\n", fix ? "" : "\n", COLUMN_WIDTH, uses->counts[fix],
                  COLUMN_WIDTH - 1, percent_of(uses, fix), classes[fix][language]);
  if (statistics->categories.count)
    put_heading(out, SAY(language, "uses safe review none", "用法 safe review none"),
                SAY(language, "Category", "分类"));
  put_rows(out, &statistics->categories, true);
  if (statistics->blocking.count)
    put_heading(out, SAY(language, "uses files", "用法 文件"),
                SAY(language, "Blocking API", "阻碍迁移的 API"));
  put_rows(out, &statistics->blocking, false);
  if (statistics->others.count)
    put_heading(out, SAY(language, "count files", "数量 文件"),
                SAY(language, "Other findings", "其他问题"));
  put_rows(out, &statistics->others, false);
}

void statistics_finish(Statistics *statistics, Buffer *out, bool as_json, Language language) {
  sort(&statistics->categories, by_category);
  sort(&statistics->blocking, by_frequency);
  sort(&statistics->others, by_frequency);
  if (as_json)
    put_json(statistics, out);
  else
    put_text(statistics, out, language);
  arena_free(&statistics->arena);
}
