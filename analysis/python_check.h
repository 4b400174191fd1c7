// Whether a piece of text parses.
#ifndef ANALYSIS_PYTHON_CHECK_H
#define ANALYSIS_PYTHON_CHECK_H

#include <stdbool.h>

bool text_is_python(const char *text);

#endif
