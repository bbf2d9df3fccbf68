// For regular expressions over users' text, which may be in any encoding.
#pragma once

#include <glib.h>
#include <stdbool.h>

// In UTF-8 the bytes 85 and A0 are parts of letters. GLib would take the first for the end of a
// line, and even with these flags \s takes both for spaces.
#define BYTES_IN_LINES (G_REGEX_RAW | G_REGEX_NEWLINE_ANYCRLF)

// Whether a pattern is found in a name, in any letter case.
static inline bool name_matches(const char *pattern, const char *name)
{
    return g_regex_match_simple(pattern, name, BYTES_IN_LINES | G_REGEX_CASELESS, 0);
}
