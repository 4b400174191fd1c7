#include "protocol/utf8.h"

size_t utf8_character_length(Str text, size_t offset) {
  const unsigned char *bytes = (const unsigned char *)text.data + offset;
  unsigned char lead = bytes[0];
  if (lead < 0x80)
    return 1;
  size_t length = lead >= 0xF0 ? 4 : lead >= 0xE0 ? 3 : 2;
  if (lead < 0xC2 || lead > 0xF4 || length > text.length - offset)
    return 0;
  // The second byte's range rules out overlong forms, surrogates and points past U+10FFFF.
  int lowest = lead == 0xE0 ? 0xA0 : lead == 0xF0 ? 0x90 : 0x80;
  int highest = lead == 0xED ? 0x9F : lead == 0xF4 ? 0x8F : 0xBF;
  if (bytes[1] < lowest || bytes[1] > highest)
    return 0;
  for (size_t i = 2; i < length; i++)
    if (!utf8_is_continuation(text.data[offset + i]))
      return 0;
  return length;
}

size_t utf8_valid_length(Str text) {
  size_t at = 0;
  while ((at += str_ascii_length(str_slice(text, at, text.length))) < text.length) {
    size_t length = utf8_character_length(text, at);
    if (!length)
      break;
    at += length;
  }
  return at;
}
