// The C side of cvt_dpi_pkg.sv. It needs no simulator's header, because the standard fixes the
// types: a bit vector is an array of 32-bit words, lowest first.
// Each function returns an empty string, or what was wrong.
#include "../block/options.h"
#include "../unit.h"

enum { PACKED_BITS = 8192 }; // of the package's fields_t

#pragma GCC visibility push(default)
const char *cvt_dpi_convert(const char *src, uint64_t x, const char *dst, const uint32_t *policy,
                            uint32_t seed, uint64_t *y, uint32_t *flags);
const char *cvt_dpi_profile(const char *name, const char *src, const char *dst, uint32_t *policy);
const char *cvt_dpi_cdna3(uint32_t op, uint32_t src0, uint32_t src1, uint32_t old, uint8_t sel,
                          uint8_t abs, uint8_t neg, uint8_t ovfl, uint64_t *dst);
const char *cvt_dpi_ascend(uint32_t op, const uint32_t *src, const uint32_t *mask, uint32_t part,
                           uint32_t round, uint32_t *dst);
const char *cvt_dpi_run(const char *name, const uint32_t *operands, uint32_t *results);
const char *cvt_dpi_block(const char *name, const char *profile, uint32_t *policy,
                          uint32_t *options);
const char *cvt_dpi_quantize(const char *src, const uint32_t *x, const char *name,
                             const uint32_t *policy, const uint32_t *options, const uint32_t *seeds,
                             uint32_t tensor, uint8_t *scale, uint32_t *y);
const char *cvt_dpi_dequantize(const char *name, const uint32_t *x, uint8_t scale, const char *dst,
                               const uint32_t *options, uint32_t tensor, uint32_t *y);
#pragma GCC visibility pop

static const char *complaint(cvt_status status)
{
    return status == CVT_OK ? "" : cvt_status_text(status);
}

static cvt_status formats_named(const char *src, const char *dst, cvt_format *from, cvt_format *to)
{
    cvt_status status = cvt_format_named(src, from);
    return status == CVT_OK ? cvt_format_named(dst, to) : status;
}

const char *cvt_dpi_convert(const char *src, uint64_t x, const char *dst, const uint32_t *policy,
                            uint32_t seed, uint64_t *y, uint32_t *flags)
{
    const cvt_policy unpacked = unpack_policy(policy);
    cvt_format from, to;
    cvt_result result = {0};
    cvt_status status = formats_named(src, dst, &from, &to);
    if (status == CVT_OK)
        status = cvt_convert(from, x, to, seed, &unpacked, &result);
    *y = result.y;
    *flags = result.flags;
    return complaint(status);
}

const char *cvt_dpi_profile(const char *name, const char *src, const char *dst, uint32_t *policy)
{
    cvt_policy found = {0};
    cvt_format from, to;
    cvt_status status = formats_named(src, dst, &from, &to);
    if (status == CVT_OK)
        status = cvt_profile(name, from, to, &found);
    pack_policy(&found, policy);
    return complaint(status);
}

const char *cvt_dpi_cdna3(uint32_t op, uint32_t src0, uint32_t src1, uint32_t old, uint8_t sel,
                          uint8_t abs, uint8_t neg, uint8_t ovfl, uint64_t *dst)
{
    const cvt_cdna3_operands in = {src0, src1, old, sel, abs, neg, ovfl};
    return complaint(cvt_cdna3(op, &in, dst));
}

const char *cvt_dpi_ascend(uint32_t op, const uint32_t *src, const uint32_t *mask, uint32_t part,
                           uint32_t round, uint32_t *dst)
{
    return complaint(
        cvt_ascend(op, (const uint8_t *)src, (const uint8_t *)mask, part, round, (uint8_t *)dst));
}

// The bits that are set go into a `to` that holds zeros.
static void copy_bits(uint8_t *to, unsigned to_bit, const uint8_t *from, unsigned from_bit,
                      unsigned count)
{
    for (; count > 0; count--, to_bit++, from_bit++)
        to[to_bit / 8] |= (uint8_t)((from[from_bit / 8] >> from_bit % 8 & 1) << to_bit % 8);
}

static bool is_zero_from(const uint32_t *packed, unsigned bit)
{
    uint32_t above = 0;
    for (unsigned i = bit / 32; i < PACKED_BITS / 32; i++)
        above |= i == bit / 32 ? packed[i] >> bit % 32 : packed[i];
    return !above;
}

// Operands and results are each a concatenation of the op's own fields, so the last lies lowest.
const char *cvt_dpi_run(const char *name, const uint32_t *operands, uint32_t *results)
{
    const cvt_op *op = cvt_op_named(name);
    if (!op)
        return "no unit has this op";
    const field *fields = op->unit->fields;
    _Alignas(uint64_t) uint8_t cells[MAX_FIELDS][MAX_FIELD_BYTES] = {{0}};
    void *columns[MAX_FIELDS];
    unsigned at[MAX_FIELDS] = {0}, operand_bits = 0, result_bits = 0;
    for (unsigned f = op->unit->field_count; f-- > FIRST_FIELD;) {
        unsigned *end = is_result(&fields[f]) ? &result_bits : &operand_bits;
        at[f] = *end;
        *end += op->widths[f];
        if (*end > PACKED_BITS)
            return "its fields do not fit fields_t";
        columns[f - FIRST_FIELD] = cells[f];
        if (!is_result(&fields[f]))
            copy_bits(cells[f], 0, (const uint8_t *)operands, at[f], op->widths[f]);
    }
    if (!is_zero_from(operands, operand_bits))
        return "the operands are wider than the op's";
    cvt_status status = cvt_run(op, columns, 1, CVT_ISA_BEST);
    __builtin_memset(results, 0, PACKED_BITS / 8);
    for (unsigned f = FIRST_FIELD; f < op->unit->field_count; f++) {
        if (is_result(&fields[f]))
            copy_bits((uint8_t *)results, at[f], cells[f], 0, op->widths[f]);
    }
    return complaint(status);
}

// ---- Blocks. `options` has a word for each row of CVT_BLOCK_OPTIONS. ----

const char *cvt_dpi_block(const char *name, const char *profile, uint32_t *policy,
                          uint32_t *options)
{
    cvt_block block = {0};
    cvt_status status = cvt_block_named(name, &block);
    if (status == CVT_OK && *profile)
        status = cvt_block_profile(profile, &block);
    pack_policy(&block.policy, policy);
    for (block_option_id id = 0; id < BLOCK_OPTION_COUNT; id++)
        options[id] = (uint32_t)block_option_value(&block, id);
    return complaint(status);
}

// Describes one block as a tensor, whose elements are packed.
static const char *one_block(const char *name, const char *format, const uint32_t *options,
                             cvt_block *block, cvt_tensor *t)
{
    cvt_status status = cvt_block_named(name, block);
    if (status == CVT_OK)
        status = cvt_format_named(format, &t->format);
    for (block_option_id id = 0; id < BLOCK_OPTION_COUNT; id++)
        set_block_option_value(block, id, (int)options[id]);
    t->block = block;
    t->count = block->size;
    t->packed = true;
    return complaint(status);
}

static const char *length_complaint(const uint32_t *x, const cvt_tensor *t, cvt_format format)
{
    const cvt_format_row f = row_of(format);
    return is_zero_from(x, t->block->size * format_bits(&f)) ? "" : "x is longer than a block";
}

const char *cvt_dpi_quantize(const char *src, const uint32_t *x, const char *name,
                             const uint32_t *policy, const uint32_t *options, const uint32_t *seeds,
                             uint32_t tensor, uint8_t *scale, uint32_t *y)
{
    cvt_block block = {0};
    cvt_tensor t = {.scale = tensor, .seeds = seeds};
    const char *error = one_block(name, src, options, &block, &t);
    block.policy = unpack_policy(policy);
    __builtin_memset(y, 0, PACKED_BITS / 8);
    error = *error ? error : complaint(cvt_quantize(&t, x, scale, (uint8_t *)y));
    return *error ? error : length_complaint(x, &t, t.format);
}

const char *cvt_dpi_dequantize(const char *name, const uint32_t *x, uint8_t scale, const char *dst,
                               const uint32_t *options, uint32_t tensor, uint32_t *y)
{
    cvt_block block = {0};
    cvt_tensor t = {.scale = tensor};
    const char *error = one_block(name, dst, options, &block, &t);
    __builtin_memset(y, 0, PACKED_BITS / 8);
    error = *error ? error : complaint(cvt_dequantize(&t, &scale, (const uint8_t *)x, y));
    return *error ? error : length_complaint(x, &t, block.element);
}
