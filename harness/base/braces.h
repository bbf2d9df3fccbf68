// Lists of words with a shell's braces, such as {f32,f16}_to_e4m3 or {-8..7}.
#pragma once

#include <glib.h>

enum { MOST_WORDS = 4096 };

// The words that spaces separate, with their braces expanded. `origin` is for messages.
GStrv expanded_words(const char *text, const char *origin);
