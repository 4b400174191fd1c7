// Cuts a byte stream into messages by their Content-Length headers.
#ifndef PROTOCOL_FRAMING_H
#define PROTOCOL_FRAMING_H

#include "base/text.h"

enum { FRAME_SIZE_LIMIT = 64 * 1024 * 1024 };

typedef enum {
  FRAME_INCOMPLETE,
  FRAME_BODY,
  FRAME_NO_LENGTH,
  FRAME_TOO_LARGE, // comes as soon as the header has
  FRAME_SKIPPED,   // bytes that belong to no readable frame; the body is their two ends
} FrameStatus;

// A zeroed Framer is ready.
typedef struct {
  Buffer input;
  size_t consumed;
  size_t to_skip; // what is left of a body that was too large
  Buffer ends;    // of the bytes that are being skipped
  bool gave_ends;
} Framer;

void framer_feed(Framer *framer, Str bytes);
// `body` is borrowed until the next call of either. Reading can go on after any fault.
FrameStatus framer_next(Framer *framer, Str *body);
void framer_free(Framer *framer);

// Makes a frame of what `out` holds from `start` on.
void frame_close(Buffer *out, size_t start);

#endif
