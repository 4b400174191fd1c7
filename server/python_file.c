#include "server/python_file.h"

#include "protocol/lines.h"
#include "protocol/utf8.h"
#include "server/files.h"

#include <ctype.h>
#include <errno.h>
#include <iconv.h>

// The NAME of a comment's "coding: NAME" or "coding=NAME", in lower case and with hyphens.
static char *coding_in(Arena *arena, const char *comment) {
  for (const char *at = comment; (at = strstr(at, "coding"));) {
    at += strlen("coding");
    if (*at != ':' && *at != '=')
      continue;
    at += 1 + strspn(at + 1, " \t");
    char *name = str_copy(arena, str_from(at));
    char *end = name;
    for (; *end && (isalnum((unsigned char)*end) || strchr("-_.", *end)); end++)
      *end = (char)(*end == '_' ? '-' : tolower((unsigned char)*end));
    *end = '\0';
    if (*name)
      return name;
  }
  return NULL;
}

// PEP 263: a comment on the first line, or on the second if no code comes before it.
static const char *declared_coding(Arena *arena, const char *text) {
  for (int line = 0; line < 2; line++) {
    text += strspn(text, " \t\f");
    size_t length = strcspn(text, "\r\n");
    if (length && *text != '#')
      return NULL;
    const char *name = coding_in(arena, str_copy(arena, (Str){text, length}));
    if (name)
      return name;
    text += length;
    text += *text == '\r';
    text += *text == '\n';
  }
  return NULL;
}

// Python's tokenizer gives these two families of names a meaning of its own ("utf-8-unix").
static bool is_in_family(const char *name, const char *family) {
  size_t length = strlen(family);
  return strncmp(name, family, length) == 0 && (!name[length] || name[length] == '-');
}

static const char *declared_encoding(Arena *arena, const char *text) {
  const char *name = declared_coding(arena, text);
  if (!name || is_in_family(name, "utf-8") || strcmp(name, "utf8") == 0)
    return NULL;
  // iconv's Shift-JIS has no backslash or tilde, and Python's has.
  if (str_in_words(str_from(name), "shift-jis shiftjis sjis s-jis"))
    return "cp932";
  return is_in_family(name, "latin-1") || is_in_family(name, "iso-latin-1") ? "iso-8859-1" : name;
}

// Returns 0, EILSEQ with `out` holding what came before the fault, or ENOENT for an unknown name.
static int convert(Arena *arena, const char *to, const char *from, Str in, Str *out) {
  iconv_t converter = iconv_open(to, from);
  if (converter == (iconv_t)-1) // NOLINT(performance-no-int-to-ptr): iconv's own error value.
    return ENOENT;
  size_t room = 4 * in.length;
  char *start = arena_alloc(arena, room + 1);
  char *end = start;
  char *rest = (char *)in.data;
  // The second call flushes what a stateful encoding holds back.
  bool converted = iconv(converter, &rest, &in.length, &end, &room) == 0 &&
                   iconv(converter, NULL, NULL, &end, &room) == 0;
  iconv_close(converter);
  *out = (Str){start, (size_t)(end - start)};
  return converted ? 0 : EILSEQ;
}

static size_t last_line_number(Str text) {
  Lines lines = {0};
  lines_index(&lines, text);
  size_t count = lines.starts.count;
  lines_free(&lines);
  return count;
}

static const char *decode(Arena *arena, Language language, PythonFile *file) {
  Str bytes = file->bytes;
  size_t bom = utf8_bom_length(bytes);
  const char *encoding = declared_encoding(arena, bytes.data + bom);
  file->encoding = encoding;
  if (!encoding) {
    file->text = str_slice(bytes, 0, utf8_valid_length(bytes));
    if (file->text.length == bytes.length)
      return NULL;
    return str_format(arena,
                      SAY(language,
                          "line %zu is not valid UTF-8; save the file as UTF-8, or declare its "
                          "encoding in a coding line",
                          "第 %zu 行不是有效的 UTF-8；请另存为 UTF-8，或用 coding 行声明编码"),
                      last_line_number(file->text));
  }
  if (bom)
    return str_format(arena,
                      SAY(language, "the file has a UTF-8 BOM, but its coding line says %s",
                          "文件带有 UTF-8 BOM，但 coding 行声明的是 %s"),
                      encoding);
  int error = convert(arena, "UTF-8", encoding, bytes, &file->text);
  if (error == ENOENT)
    return str_format(arena,
                      SAY(language, "the coding line names %s, which iconv does not know",
                          "coding 行声明的编码 %s 不被 iconv 支持"),
                      encoding);
  if (error)
    return str_format(arena,
                      SAY(language, "line %zu is not valid %s, which the coding line declares",
                          "第 %zu 行不符合 coding 行声明的编码 %s"),
                      last_line_number(file->text), encoding);
  return NULL;
}

const char *python_file_read(Arena *arena, const char *path, Language language, PythonFile *file) {
  Buffer bytes = {0};
  int error = file_read(path, &bytes);
  if (error) {
    buffer_free(&bytes);
    return file_error_text(error, language);
  }
  size_t length = bytes.length;
  *file = (PythonFile){.bytes = {buffer_finish(&bytes, arena), length}};
  const char *cause = decode(arena, language, file);
  if (cause || !str_contains(file->text, '\0'))
    return cause;
  return str_format(arena,
                    SAY(language, "line %zu holds a NUL byte, which Python refuses",
                        "第 %zu 行含有 NUL 字节，Python 无法读取"),
                    last_line_number(str_from(file->text.data)));
}

bool python_file_declares_same(Arena *arena, const PythonFile *file, Str text) {
  const char *declared = declared_encoding(arena, str_copy(arena, text) + utf8_bom_length(text));
  return str_equal(str_from(declared), str_from(file->encoding));
}

bool python_file_encode(Arena *arena, const PythonFile *file, Str text, Str *bytes) {
  *bytes = text;
  return !file->encoding || convert(arena, file->encoding, "UTF-8", text, bytes) == 0;
}
