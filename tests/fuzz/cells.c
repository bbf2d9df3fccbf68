// The reader of Yosys's RTLIL.
#include "fuzz.h"

#include "formal/rtlil.h"

void try_input(uint8_t choice G_GNUC_UNUSED, const uint8_t *bytes, size_t size,
               const char *path G_GNUC_UNUSED)
{
    static char text[4096];
    g_snprintf(text, sizeof text, "%.*s", (int)size, (const char *)bytes);
    // Wide signals are allowed, and only make a run slow.
    if (!g_regex_match_simple("\\d{4}", text, G_REGEX_RAW, 0))
        parse_rtlil(text);
}
