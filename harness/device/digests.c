// The model's side of a sweep: a digest of its results for each block of inputs.
#include "base/config.h"
#include "base/hash.h"
#include "base/tool.h"
#include "device/device.h"
#include "device/kit/digest.h"

enum { ROWS_AT_ONCE = 1 << 11 };

typedef struct {
    uint32_t first, count;
    uint64_t digest;
} block;

typedef struct {
    const op *op;
    block *blocks;
} sweep_job;

// Each call names its width as a constant, so that its loop is vectorised.
static inline void fill_operands(batch *b, unsigned bytes, uint32_t first)
{
    uint8_t *column = b->column[0];
    for (size_t row = 0, count = b->count; row < count; row++)
        write_bytes(column + row * bytes, bytes, swept_operand(first + (uint32_t)row));
}

static inline uint64_t sum_of_terms(const batch *b, unsigned bytes, uint32_t first)
{
    uint64_t sum = 0;
    for (size_t row = 0; row < b->count; row++)
        sum += digest_term(first + (uint32_t)row,
                           read_bytes(b->column[b->result] + row * bytes, bytes));
    return sum;
}

VECTORISED static uint64_t digest_of_rows(const op *o, batch *b, uint32_t first)
{
    if (b->bytes[0] == 8)
        fill_operands(b, 8, first);
    else if (b->bytes[0] == 4)
        fill_operands(b, 4, first);
    else
        fill_operands(b, b->bytes[0], first);
    run_model(o, b);
    unsigned bytes = b->bytes[b->result];
    return bytes == 8   ? sum_of_terms(b, 8, first)
           : bytes == 4 ? sum_of_terms(b, 4, first)
           : bytes == 2 ? sum_of_terms(b, 2, first)
                        : sum_of_terms(b, 1, first);
}

static void digest_block(unsigned index, void *data)
{
    const sweep_job *job = data;
    block *inputs = &job->blocks[index];
    g_autoptr(batch) b = batch_new(job->op, ROWS_AT_ONCE);
    b->checked_flags = 0;
    for (uint32_t done = 0; done < inputs->count; done += ROWS_AT_ONCE) {
        b->count = MIN(ROWS_AT_ONCE, inputs->count - done);
        inputs->digest += digest_of_rows(job->op, b, inputs->first + done);
    }
}

// The NaNs are the top codes of each sign, so a block can only end in them.
static uint32_t count_before_nans(cvt_format format, uint32_t first, uint32_t count)
{
    uint64_t infinity = limits_of(format)->infinity, magnitude = first & ~limits_of(format)->sign;
    return magnitude > infinity ? 0 : (uint32_t)MIN(count, infinity + 1 - magnitude);
}

char *sweep_lines(const instruction *in)
{
    uint64_t inputs = ones(MIN(in->op->fields[0].width, 32)) + 1;
    uint32_t size = (uint32_t)MIN(inputs, SWEEP_BLOCK);
    unsigned count = (unsigned)(inputs / size);
    g_autofree block *blocks = g_new0(block, count);
    for (unsigned i = 0; i < count; i++) {
        blocks[i].first = i * size;
        blocks[i].count = in->omits_nans ? count_before_nans(in->op->src, i * size, size) : size;
    }
    in_parallel(count, config.jobs, digest_block, &(sweep_job){in->op, blocks});
    GString *lines = g_string_new(NULL);
    for (const block *b = blocks; b < blocks + count; b++) {
        if (b->count)
            g_string_append_printf(lines, "#sweep %08X %X %016" G_GINT64_MODIFIER "X\n", b->first,
                                   b->count, b->digest);
    }
    return g_string_free(lines, false);
}
