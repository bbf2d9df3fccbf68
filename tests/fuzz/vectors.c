// The vector readers, as `ver` and `sim` use them.
#include "fuzz.h"

#include "base/config.h"
#include "base/each.h"
#include "device/results.h"
#include "vectors/reader.h"

enum { ROWS = 7 };
// The bits of the choice. Between the op's and the others lies the kind of reading.
enum { OP_BITS = 0x07, BINARY = 0x20, PREFIXED = 0x40, BY_HEADERS = 0x80 };

static void read_to_end(reader *r)
{
    g_autoptr(batch) b = batch_new(r->op, ROWS);
    while (reader_read(r, b, 0, ROWS) == ROWS) {
    }
    reader_free(r);
}

static void read_by_headers(const char *path)
{
    g_autoptr(GPtrArray) cases = cases_in_file(path);
    FOR_EACH(const results_case, c, cases) {
        g_autoptr(GPtrArray) readers = readers_of_case(c);
        FOR_EACH(reader, r, readers)
            read_to_end(r);
    }
}

void try_input(uint8_t choice, const uint8_t *bytes G_GNUC_UNUSED, size_t size G_GNUC_UNUSED,
               const char *path)
{
    static const char *const names[] = {"f16_to_e5m2",    "f64_to_e2m1", "cdna3",
                                        "ascend",         "cdna4",       "f32_to_i8",
                                        "bf16_to_mxe2m1", "nvfp4_to_f16"};
    static const op *ops[G_N_ELEMENTS(names)];
    unsigned which = choice & OP_BITS;
    if (!ops[which])
        ops[which] = op_named(names[which]);
    configure();
    config.format = choice & BINARY ? FORMAT_BIN : FORMAT_BY_NAME;
    config.prefix = choice & PREFIXED ? "v:" : NULL;

    if (choice == BY_HEADERS)
        read_by_headers(path);
    else
        read_to_end(reader_open(ops[which], path, choice >> 3 & 3));
}
