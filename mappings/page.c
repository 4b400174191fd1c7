// Lays a mapping page out as text or Markdown.
#include "mappings/page.h"

#include "mappings/page_content.h"

#include <ctype.h>

enum { PAGE_WIDTH = 78, COLUMN_GAP = 2, NARROWEST_REMARK = 24 };

// The end of the piece at `at` that a line must not break within: a word, or a wide character
// with the punctuation after it.
static size_t piece_end(Str text, size_t at) {
  if (!(text.data[at] & 0x80))
    while (at < text.length && text.data[at] != ' ' && !(text.data[at] & 0x80))
      at++;
  else
    for (at++; at < text.length && (text.data[at] & 0xC0) == 0x80;)
      at++;
  while (at + 3 <= text.length && str_in_words(str_slice(text, at, at + 3), "。 ， 、 ； ： ）"))
    at += 3;
  return at;
}

// Continues a line that has reached column `start`, and indents further lines by `indent`.
static void write_wrapped(Buffer *out, const char *sentence, size_t start, size_t indent) {
  size_t limit = indent + NARROWEST_REMARK > PAGE_WIDTH ? indent + NARROWEST_REMARK : PAGE_WIDTH;
  Str text = str_from(sentence);
  size_t column = start;
  for (size_t at = 0; at < text.length;) {
    size_t spaces = strspn(sentence + at, " ");
    at += spaces;
    Str piece = str_slice(text, at, piece_end(text, at));
    size_t width = str_display_width(piece);
    if (column > indent && column + spaces + width > limit) {
      buffer_puts(out, "\n");
      column = 0;
      spaces = indent;
    }
    buffer_repeat(out, ' ', spaces);
    buffer_add(out, piece);
    column += spaces + width;
    at += piece.length;
  }
  buffer_puts(out, "\n");
}

// A numbered page has two more columns, on the left.
enum { EXTRA_COLUMNS = 2, REMARK_COLUMN = EXTRA_COLUMNS + PAGE_COLUMNS - 1 };

static size_t first_column(const PageContent *page) {
  return page->is_numbered ? 0 : EXTRA_COLUMNS;
}

static const char *cell_of(const PageRow *row, size_t column) {
  if (column < EXTRA_COLUMNS)
    return column ? row->number : row->kind;
  return row->cells[column - EXTRA_COLUMNS] ? row->cells[column - EXTRA_COLUMNS] : "-";
}

#define PICKED_MARK "▶ "

static void write_padded_row(Buffer *out, const PageRow *row, const size_t *widths,
                             const char *margin) {
  buffer_puts(out, margin);
  size_t column = str_display_width(str_from(margin));
  for (size_t i = 0; i < REMARK_COLUMN; i++) {
    if (!widths[i])
      continue;
    buffer_puts(out, cell_of(row, i));
    buffer_repeat(out, ' ', widths[i] - str_display_width(str_from(cell_of(row, i))));
    column += widths[i];
  }
  write_wrapped(out, cell_of(row, REMARK_COLUMN), column, column);
}

static void write_columns(Buffer *out, const PageContent *page, const char *parameter) {
  const char *margin = "";
  for (size_t i = 0; i < page->rows.count; i++)
    margin = page_row_is_of(&page->rows.items[i], parameter) ? "  " : margin;
  size_t widths[REMARK_COLUMN] = {0};
  for (size_t i = 0; i <= page->rows.count; i++) {
    for (size_t k = first_column(page); k < REMARK_COLUMN; k++) {
      const PageRow *row = i ? &page->rows.items[i - 1] : &page->header;
      size_t width = str_display_width(str_from(cell_of(row, k))) + COLUMN_GAP;
      widths[k] = width > widths[k] ? width : widths[k];
    }
  }
  write_padded_row(out, &page->header, widths, margin);
  buffer_puts(out, margin);
  for (size_t k = first_column(page); k < REMARK_COLUMN; k++) {
    buffer_repeat(out, '-', widths[k] - COLUMN_GAP);
    buffer_repeat(out, ' ', COLUMN_GAP);
  }
  buffer_repeat(out, '-', str_display_width(str_from(cell_of(&page->header, REMARK_COLUMN))));
  buffer_puts(out, "\n");
  for (size_t i = 0; i < page->rows.count; i++)
    write_padded_row(out, &page->rows.items[i], widths,
                     page_row_is_of(&page->rows.items[i], parameter) ? PICKED_MARK : margin);
}

// The backtick that closes the code which a lone one opens at `at`; or NULL.
static const char *code_end(const char *sentence, const char *at) {
  bool is_lone = at[0] == '`' && at[1] != '`' && (at == sentence || at[-1] != '`');
  const char *end = is_lone ? strchr(at + 1, '`') : NULL;
  return end && end[1] != '`' ? end : NULL;
}

// Whether the character would start a heading, a quotation or a list.
static bool starts_block(const char *sentence, const char *at) {
  if (at == sentence)
    return strchr("#>+-", *at);
  return strchr(".)", *at) && at[1] == ' ' && at == sentence + strspn(sentence, "0123456789");
}

// A pair of backticks marks code, and all else stays text.
static void write_markdown(Buffer *out, const char *sentence, bool in_table) {
  const char *end = NULL;
  sentence += strspn(sentence, " ");
  for (const char *at = sentence; *at; at++) {
    end = end ? end : code_end(sentence, at);
    bool within_word =
        at > sentence && isalnum((unsigned char)at[-1]) && isalnum((unsigned char)at[1]);
    if ((in_table && *at == '|') ||
        (!end && (strchr("\\*<[&~`", *at) || (*at == '_' && !within_word) ||
                  (!in_table && starts_block(sentence, at)))))
      buffer_puts(out, "\\");
    buffer_add(out, (Str){at, 1});
    end = at == end ? NULL : end;
  }
}

static void write_table(Buffer *out, const PageContent *page, const char *parameter) {
  for (size_t i = 0; i <= page->rows.count; i++) {
    const PageRow *row = i ? &page->rows.items[i - 1] : &page->header;
    for (size_t k = first_column(page); k <= REMARK_COLUMN; k++) {
      // A remark that ends in Chinese punctuation would not close its emphasis everywhere.
      bool is_bold = i && page_row_is_of(row, parameter) && k >= EXTRA_COLUMNS &&
                     k < REMARK_COLUMN && row->cells[k - EXTRA_COLUMNS];
      buffer_printf(out, "| %s%s", is_bold && k == EXTRA_COLUMNS ? PICKED_MARK : "",
                    is_bold ? "**" : "");
      write_markdown(out, cell_of(row, k), true);
      buffer_puts(out, is_bold ? "** " : " ");
    }
    buffer_puts(out, "|\n");
    for (size_t k = first_column(page); !i && k <= REMARK_COLUMN; k++)
      buffer_puts(out, k < REMARK_COLUMN ? "|:--" : "|:--|\n");
  }
}

static void write_paragraph(Buffer *out, const char *sentence, PageFormat format) {
  buffer_puts(out, "\n");
  if (format == PAGE_TEXT) {
    write_wrapped(out, sentence, 0, 0);
    return;
  }
  write_markdown(out, sentence, false);
  buffer_puts(out, "\n");
}

// The fence is longer than any run of backticks in the user's code.
static void write_code(Buffer *out, Str code, PageFormat format) {
  size_t fence = 3;
  for (size_t i = 0, run = 0; i < code.length; i++) {
    run = code.data[i] == '`' ? run + 1 : 0;
    fence = run >= fence ? run + 1 : fence;
  }
  if (format != PAGE_TEXT) {
    buffer_repeat(out, '`', fence);
    buffer_puts(out, "python\n");
  }
  buffer_add(out, code);
  buffer_puts(out, "\n");
  if (format != PAGE_TEXT) {
    buffer_repeat(out, '`', fence);
    buffer_puts(out, "\n");
  }
}

static void write_name(Buffer *out, const PageSide *side, PageFormat format) {
  if (format == PAGE_TEXT)
    buffer_puts(out, side->name);
  else if (format == PAGE_MARKDOWN && side->link)
    buffer_printf(out, "[`%s`](%s)", side->name, side->link);
  else
    buffer_printf(out, "`%s`", side->name);
}

static void write_heading(Buffer *out, const PageContent *page, PageFormat format) {
  buffer_printf(out, format == PAGE_TEXT ? "[%s] " : "**%s** · ", page->title);
  write_name(out, &page->torch, format);
  if (page->target.name) {
    buffer_puts(out, " → ");
    write_name(out, &page->target, format);
  }
  buffer_puts(out, "\n");
}

static void write_signatures(Buffer *out, const PageContent *page, PageFormat format) {
  const PageSide *sides[] = {&page->torch, &page->target};
  Buffer signatures = {0};
  for (size_t i = 0; i < COUNT_OF(sides); i++)
    for (size_t k = 0; k < sides[i]->signatures.count; k++)
      write_wrapped(&signatures, sides[i]->signatures.items[k], 0, 4);
  if (signatures.length) {
    buffer_puts(out, "\n");
    write_code(out, str_trim(buffer_str(&signatures)), format);
  }
  buffer_free(&signatures);
}

// Terminal editors count a hidden link's address when they wrap a line, so there it goes last.
static void write_links(Buffer *out, const PageContent *page, PageFormat format) {
  const PageSide *sides[] = {&page->torch, &page->target};
  buffer_puts(out, "\n");
  for (size_t i = 0; i < COUNT_OF(sides); i++)
    if (sides[i]->link)
      buffer_printf(out, format == PAGE_TEXT ? "%s\n" : "<%s>\n", sides[i]->link);
}

static void write_example_group(Buffer *out, const PageContent *page, const PageExample *group,
                                size_t count, const PageOptions *options) {
  Language language = options->language;
  const char *way = SAY(language, "", " 写法");
  const char *helper = SAY(language, ", with a helper that the fix adds", "（辅助代码由修复添加）");
  Arena arena = {0};
  Buffer text = {0};
  buffer_puts(&text, SAY(language, "Rewrite of ", "转写示例："));
  for (size_t i = 0; i < count; i++)
    buffer_printf(&text, "%s%s", i ? SAY(language, ", ", "、") : "", group[i].title);
  buffer_puts(&text, SAY(language, ":", ""));
  write_paragraph(out, buffer_finish(&text, &arena), options->format);
  buffer_printf(&text, "# PyTorch%s", way);
  for (size_t i = 0; i < count; i++)
    buffer_printf(&text, "\n%s", group[i].torch);
  buffer_printf(&text, "\n# %s%s%s", page->header.cells[1], way,
                group->helper.length ? helper : "");
  for (size_t i = 0; i < count; i++)
    buffer_printf(&text, "\n%s", group[i].target);
  buffer_puts(out, "\n");
  write_code(out, str_from(buffer_finish(&text, &arena)), options->format);
  arena_free(&arena);
}

// Examples that go to the same helper look alike, so they share a block.
static void write_examples(Buffer *out, const PageContent *page, const PageOptions *options) {
  for (size_t i = 0, count = 0; i < page->examples.count; i += count) {
    const PageExample *first = &page->examples.items[i];
    for (count = 1; i + count < page->examples.count && first->helper.length &&
                    str_equal(first->helper, first[count].helper);)
      count++;
    write_example_group(out, page, first, count, options);
  }
  if (page->helper_source.length) {
    write_paragraph(out, SAY(options->language, "The helper:", "辅助代码："), options->format);
    buffer_puts(out, "\n");
    write_code(out, page->helper_source, options->format);
  }
}

static void write_members(Buffer *out, const PageContent *page, PageFormat format) {
  for (size_t i = 0; i < page->members.count; i++) {
    const PageMember *member = &page->members.items[i];
    if (!i || member->category != member[-1].category)
      buffer_printf(out, format == PAGE_TEXT ? "%s[%s]\n" : "%s**%s**\n\n", out->length ? "\n" : "",
                    member->title);
    buffer_printf(out, format == PAGE_TEXT ? "  %s" : "- `%s`", member->name);
    if (member->target)
      buffer_printf(out, format == PAGE_TEXT ? " → %s" : " → `%s`", member->target);
    buffer_puts(out, "\n");
  }
}

static void write_rows(Buffer *out, const PageContent *page, const PageOptions *options) {
  PageFormat format = options->format;
  if (!page->rows.count)
    return;
  buffer_puts(out, format == PAGE_FENCED_COLUMNS ? "\n```text\n" : "\n");
  (format == PAGE_MARKDOWN ? write_table : write_columns)(out, page, options->parameter);
  buffer_puts(out, format == PAGE_FENCED_COLUMNS ? "```\n" : "");
}

static void write_prose(Buffer *out, const PageContent *page, const PageOptions *options) {
  PageFormat format = options->format;
  write_heading(out, page, format);
  if (page->provenance)
    write_paragraph(out, page->provenance, format);
  // A hover is small, so it leads with the call at hand and ends with the signatures.
  if (options->verdict)
    write_paragraph(out, options->verdict, format);
  else
    write_signatures(out, page, format);
  if (options->rewritten.length) {
    buffer_puts(out, "\n");
    write_code(out, options->rewritten, format);
  }
  write_paragraph(out, page->summary, format);
  write_rows(out, page, options);
  for (size_t i = 0; i < page->notes.count; i++)
    if (!options->verdict || !strstr(options->verdict, page->notes.items[i]))
      write_paragraph(out, page->notes.items[i], format);
  write_examples(out, page, options);
  if (options->verdict)
    write_signatures(out, page, format);
  if (format != PAGE_MARKDOWN)
    write_links(out, page, format);
}

void page_write(Buffer *out, const PageContent *page, const PageOptions *options) {
  if (options->format == PAGE_JSON) {
    page_write_json(out, page, options->parameter);
    return;
  }
  if (page->api) {
    write_prose(out, page, options);
  } else if (page->rows.count) {
    buffer_printf(out, options->format == PAGE_TEXT ? "[%s]\n" : "**%s**\n", page->title);
    write_rows(out, page, options);
  }
  write_members(out, page, options->format);
}
