// The model in the place of a kit's launch.cu. As on a device, only the kernel's name tells what is
// done to the operands. $PLANTED names a way in which it departs from the model.
#include "../../harness/device/kit/digest.h"
#include "../../harness/device/kit/kit.h"
#include "unit.h"

#include <glib.h>
#include <stdlib.h>

static const char *planted = "";

static bool is_planted(const char *name)
{
    return g_str_equal(planted, name);
}

const char *device_open(void)
{
    const char *given = getenv("PLANTED");
    planted = given ? given : "";
    if (is_planted("no-device"))
        fail("no device");
    return "the model";
}

// ---- The other reading of each assumption, on one element ----

static bool is_nan(cvt_format format, uint64_t code)
{
    cvt_value value;
    cvt_classify(format, code, &value);
    return value.kind >= CVT_QUIET_NAN;
}

static uint64_t converted(const cvt_op *op, const lane *l)
{
    cvt_result result;
    cvt_convert(op->src, l->x, op->dst, l->seed, &l->policy, &result);
    return result.y;
}

static bool has_scale(const cvt_op *op)
{
    return strstr(op->name, "scale");
}

static uint64_t narrowed_otherwise(const cvt_op *op, lane l, uint64_t y)
{
    const cvt_format_row dst = row_of(op->dst);
    uint64_t magnitude = l.x & INT32_MAX, exponent = 0x7F & ~low_bits(dst.mantissa_bits);
    bool is_stochastic = l.policy.round == CVT_SR;
    if (has_scale(op) || format_bits(&dst) != 8)
        return y;
    if (is_nan(op->src, l.x))
        return is_planted("B2") ? 0x7F | (l.x >> 24 & 0x80) : y;
    if (is_planted("A2") && is_stochastic && !is_nan(op->dst, y)) {
        l.policy.round = CVT_RTZ;
        uint64_t below = converted(op, &l);
        return !((below ^ y) & exponent) ? y : below & exponent ? below & (0x80 | exponent) : 0;
    }
    if (is_planted("A3") && is_stochastic && magnitude < 0x39000000 && op->dst == CVT_E4M3FNUZ)
        return 0;
    if (is_planted("B4 for large values") && is_stochastic && magnitude >> 23 == 130)
        l.policy.sr_low = true;
    l.policy.sr_low |= is_planted("A1") || is_planted("B4");
    l.policy.saturate_inf &= !is_planted("A5") && !is_planted("B3");
    return converted(op, &l);
}

static uint64_t widened_otherwise(const cvt_op *op, lane l, uint64_t y)
{
    const cvt_format_row dst = row_of(op->dst);
    bool is_poisoned = has_scale(op) && l.block_scale == 0xFF;
    if (is_planted("A4") && is_nan(op->dst, y))
        return 0x7F800001;
    if (is_planted("B1") && is_nan(op->dst, y) && op->src != CVT_BF16)
        return y & ~sign_bit(&dst);
    if (is_planted("B6") && is_poisoned && op->lanes == 32)
        return 0xA5A5A5A5 & low_bits(format_bits(&dst));
    if (is_planted("B5") && op->dst == CVT_F16 && !is_nan(op->dst, y)) {
        l.policy.saturate_overflow = false;
        return converted(op, &l);
    }
    return y;
}

static void plant_in_lanes(const cvt_op *op, uint8_t *const *cells)
{
    const cvt_format_row src = row_of(op->src), dst = row_of(op->dst);
    unsigned bits = format_bits(&dst);
    for (unsigned k = 0; op->lane && bits >= 8 && k < op->lanes; k++) {
        lane l = op->lane(op, cells, k);
        uint8_t *place = cells[l.result_field] + l.result_bit / 8;
        uint64_t y = read_bytes(place, bits / 8);
        write_bytes(place, bits / 8,
                    format_bits(&src) < bits ? widened_otherwise(op, l, y)
                                             : narrowed_otherwise(op, l, y));
    }
}

// ---- AMD: v_cvt_pk_fp8_f32__sel1__abs0... ----

static void run_amd(const launch *rows)
{
    g_auto(GStrv) words = g_strsplit(rows->kernel, "__", -1);
    g_autofree char *name = g_strconcat(getenv("UNIT"), ".", words[0], NULL);
    const cvt_op *op = cvt_op_named(name);
    if (!op)
        fail("%s: invalid device function", rows->kernel);
    static uint64_t storage[MAX_FIELDS][MAX_FIELD_BYTES / 8];
    uint8_t *cells[MAX_FIELDS];
    for (unsigned f = 0; f < MAX_FIELDS; f++)
        cells[f] = (uint8_t *)storage[f];
    unsigned dst = op->unit->field_count - 1;
    for (size_t row = 0; row < rows->count; row++) {
        const uint32_t *in = rows->operands + row * rows->operand_words;
        char **control = words + 1;
        for (unsigned f = FIRST_FIELD; f < dst; f++) {
            size_t count = (op->widths[f] + 31) / 32;
            memcpy(cells[f], in, 4 * count);
            in += count;
            if (count && op->widths[f] < 32)
                *cells[f] = (uint8_t)strtoul(after(op->unit->fields[f].name, *control++), NULL, 10);
        }
        memset(cells[dst], 0, 4 * rows->result_words);
        op->model(op, cells);
        if (*planted)
            plant_in_lanes(op, cells);
        memcpy(rows->results + row * rows->result_words, cells[dst], 4 * rows->result_words);
    }
}

// ---- NVIDIA: cvt_rn_satfinite_e4m3x2_f32 ----

static cvt_format format_of_type(char *type)
{
    cvt_format format;
    type[strcspn(type, "x")] = '\0';
    if (cvt_format_named(g_strdelimit(type, "s", 'i'), &format) != CVT_OK)
        fail("no type %s", type);
    return format;
}

static void run_nvidia(const launch *rows)
{
    g_auto(GStrv) words = g_strsplit(rows->kernel, "_", -1);
    bool satfinite = g_str_equal(words[2], "satfinite");
    unsigned lanes = strstr(rows->kernel, "x2") ? 2 : 1;
    const cvt_format_row dst = row_of(format_of_type(words[2 + satfinite]));
    const cvt_format_row src = row_of(format_of_type(words[3 + satfinite]));
    cvt_policy policy;
    cvt_profile("ptx", src.format, dst.format, &policy);
    policy.saturate_overflow = policy.saturate_inf = satfinite;
    policy.round = g_str_equal(words[1], "rna") ? CVT_RNA
                   : words[1][1] == 'z'         ? CVT_RTZ
                   : words[1][1] == 'p'         ? CVT_RUP
                   : words[1][1] == 'm'         ? CVT_RDN
                                                : CVT_RNE;
    policy.daz = is_planted("daz");
    cvt_plan plan;
    cvt_prepare(src.format, dst.format, &policy, &plan);
    for (size_t row = 0; row < rows->count; row++) {
        uint64_t x = 0, y = 0;
        memcpy(&x, rows->operands + row * rows->operand_words, 4 * rows->operand_words);
        for (unsigned k = 0; k < lanes; k++)
            y |= cvt_apply(&plan, x >> k * format_bits(&src), 0).y << k * format_bits(&dst);
        y ^= is_planted("one-input") && x == 0x1234;
        memcpy(rows->results + row * rows->result_words, &y, 4 * rows->result_words);
    }
}

void device_run(const launch *rows)
{
    static unsigned launches;
    bool is_second = ++launches == 2;
    if (is_second && is_planted("failed-launch"))
        fail("%s: launch failure", rows->kernel);
    if (is_second && (is_planted("exit 0") || is_planted("exit 1")))
        exit(is_planted("exit 1"));
    if (after("cvt_", rows->kernel))
        run_nvidia(rows);
    else
        run_amd(rows);
    if (is_second && is_planted("last-bit"))
        rows->results[rows->count * rows->result_words - 1] ^= 1U << 31;
}

// Only for kernels of one word each way.
uint64_t device_digest(const char *kernel, uint32_t first, uint32_t count)
{
    g_autofree uint32_t *in = g_new(uint32_t, count), *out = g_new0(uint32_t, count);
    for (uint32_t i = 0; i < count; i++)
        in[i] = (uint32_t)swept_operand(first + i);
    run_nvidia(&(launch){kernel, count, 1, 1, in, out});
    uint64_t digest = 0;
    for (uint32_t i = 0; i < count; i++)
        digest += digest_term(first + i, out[i]);
    return digest;
}
