// Any bytes on standard input. How they are cut into reads must not change the frames.
#include "protocol/framing.h"
#include "protocol/utf8.h"
#include "protocol/wire.h"
#include "tests/fuzz/fuzz.h"

// A header that is longer may lose its start while it waits for its end.
enum { LONGEST_HEADER = 8 * 1024, LONGEST_READ = 64 };

static void check_quoting(Str text) {
  Buffer quoted = {0};
  wire_put_str(&quoted, text);
  json_t *read = json_loadb(quoted.data, quoted.length, JSON_DECODE_ANY | JSON_ALLOW_NUL, NULL);
  require(read, "any bytes can be written as a JSON string");
  require(utf8_valid_length(text) < text.length || str_equal(wire_str(read), text),
          "UTF-8 is read back as it was written");
  json_decref(read);
  buffer_free(&quoted);
}

static Buffer frames_of(Str input, size_t read_size) {
  Framer framer = {0};
  Buffer record = {0};
  for (size_t at = 0; at < input.length; at += read_size) {
    framer_feed(&framer, str_slice(input, at,
                                   input.length - at < read_size ? input.length : at + read_size));
    for (FrameStatus status = FRAME_BODY; status != FRAME_INCOMPLETE;) {
      Str body = {0};
      status = framer_next(&framer, &body);
      if (status != FRAME_INCOMPLETE)
        buffer_printf(&record, "%d %zu ", (int)status, body.length);
      buffer_add(&record, body);
    }
  }
  framer_free(&framer);
  return record;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  Str input = {(const char *)data, size};
  Buffer whole = frames_of(input, size);
  Buffer cut = frames_of(input, 1 + size % LONGEST_READ);
  require(size > LONGEST_HEADER || str_equal(buffer_str(&whole), buffer_str(&cut)),
          "the frames do not depend on the reads");
  buffer_free(&whole);
  buffer_free(&cut);
  check_quoting(input);
  return 0;
}
