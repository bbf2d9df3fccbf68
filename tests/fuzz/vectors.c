// The vector reader, as `ver` and `sim` use it.
#include "fuzz.h"

#include "base/config.h"
#include "ops/policy.h"
#include "vectors/reader.h"

enum { ROWS = 7 };

void try_input(uint8_t choice, const uint8_t *bytes G_GNUC_UNUSED, size_t size G_GNUC_UNUSED,
               const char *path)
{
    static const char *const names[] = {"f16_to_e5m2", "f64_to_e2m1", "cdna3", "ascend"};
    static batch *batches[G_N_ELEMENTS(names)];
    static const op *ops[G_N_ELEMENTS(names)];
    unsigned which = choice & 3;
    if (!ops[which]) {
        ops[which] = op_named(names[which]);
        batches[which] = batch_new(ops[which], ROWS);
    }
    configure();
    config.format = choice & 0x10 ? FORMAT_BIN : FORMAT_BY_NAME;
    config.prefix = choice & 0x20 ? "v:" : NULL;

    reader *r = reader_open(ops[which], path, choice >> 2 & 3);
    while (reader_read(r, batches[which], 0, ROWS) == ROWS) {
    }
    reader_free(r);
}
