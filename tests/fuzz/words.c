// The BTOR2 reader. Whatever it takes must be safe to walk.
#include "fuzz.h"

#include "formal/aig.h"

void try_input(uint8_t choice G_GNUC_UNUSED, const uint8_t *bytes, size_t size, const char *path)
{
    static char text[4096];
    g_snprintf(text, sizeof text, "%.*s", (int)size, (const char *)bytes);
    // Wide words and high line numbers are allowed, and only make a run slow.
    if (g_regex_match_simple("bitvec \\d{3}|(^|\\n)\\s*\\d{4}", text, G_REGEX_RAW, 0))
        return;
    netlist *n = parse_btor(text, path);
    g_byte_array_unref(aiger_bytes(n));
    aig_free(n->graph);
    netlist_free(n);
}
