// The AIGER reader. Whatever it takes must be safe to walk.
#include "fuzz.h"

#include "formal/aig.h"

void try_input(uint8_t choice G_GNUC_UNUSED, const uint8_t *bytes, size_t size, const char *path)
{
    netlist *n = parse_aiger(bytes, size, path);
    g_autoptr(GByteArray) written = aiger_bytes(n);
    netlist *again = parse_aiger(written->data, written->len, path);
    g_assert(again->outputs->len == n->outputs->len && again->latches->len == n->latches->len);
    aig_free(again->graph);
    aig_free(n->graph);
    netlist_free(again);
    netlist_free(n);
}
