// Faults that show in the shape of many results: mistakes in a bench or in the wiring, clamps, and
// scales that are all off alike.
#include "ops/block.h"
#include "ops/number.h"
#include "scoreboard/check.h"

#include <math.h>

enum { FEWEST_WRONG = 32, FARTHEST = 8, FEWEST_CLAMPED = 4 };

// The rows whose result is not the one expected `late` rows before.
static size_t misfits(const batch *b, int late)
{
    size_t count = 0;
    for (size_t row = FARTHEST; row + FARTHEST < b->count; row++)
        count += !has_results_of(b, row, b->column, row - (size_t)late);
    return count;
}

typedef enum { IN_ORDER, REVERSED, PAIRS_SWAPPED } element_order;

// The elements that are not those expected, if a block or a pack holds them in this order.
static size_t misplaced(const op *o, const batch *b, element_order order)
{
    size_t count = 0;
    for (unsigned k = 0; k < o->lanes; k++) {
        unsigned other = order == REVERSED ? o->lanes - 1 - k : order == IN_ORDER ? k : k ^ 1;
        lane here = o->lane(o, b, 0, k), there = o->lane(o, b, 0, MIN(other, o->lanes - 1));
        for (size_t row = 0; row < b->count; row++)
            count += get_bits(seen_cell(b, here.result_field, row), here.result_bit, o->dst_bits) !=
                     get_bits(cell(b, there.result_field, row), there.result_bit, o->dst_bits);
    }
    return count;
}

static const char *wrong_order(const op *o, const batch *sample)
{
    size_t wrong = o->lanes > 1 ? misplaced(o, sample, IN_ORDER) : 0;
    if (wrong < FEWEST_WRONG)
        return NULL;
    if (10 * misplaced(o, sample, REVERSED) < wrong)
        return "The elements come in reverse order. Element 0 belongs in the lowest bits, of the "
               "operand and of the result.";
    if (10 * misplaced(o, sample, PAIRS_SWAPPED) >= wrong)
        return NULL;
    return MIN(o->src_bits, o->dst_bits) == 4
               ? "The two elements of each byte are swapped. The even one belongs in the low "
                 "nibble."
               : "The elements are swapped in pairs. The even one belongs in the lower bits.";
}

static bool lacks_scale_bias(const op *o, const batch *sample)
{
    enum { BIAS = 127 };
    if (!is_block_op(o) || !quantizes(o) || o->block.scaling != CVT_MX)
        return false;
    size_t numbers = 0, unbiased = 0;
    for (size_t row = 0; row < sample->count; row++) {
        uint8_t right = *cell(sample, scale_field(o), row);
        numbers += right <= MX_TOP;
        unbiased +=
            right <= MX_TOP && *seen_cell(sample, scale_field(o), row) == (uint8_t)(right - BIAS);
    }
    return 2 * unbiased > numbers;
}

char *common_mistake(const op *o, const batch *sample)
{
    size_t rows = sample->count, bytes = sample->bytes[o->result], wrong = misfits(sample, 0);
    if (wrong < FEWEST_WRONG)
        return NULL;
    if (lacks_scale_bias(o, sample))
        return g_strdup(
            "The scales are exponents in two's complement, without e8m0's bias of 127.\n"
            "If that is meant, check the RTL with `--scale-code signed`.");
    const uint8_t *seen = sample->seen[o->result];
    if (2 * wrong > rows && memcmp(seen, seen + bytes, (rows - 1) * bytes) == 0) {
        g_autofree char *count = count_text(rows),
                        *value = hex_text(seen, o->fields[o->result].width);
        return g_strdup_printf("Each of the %s results looked at is %s. Is the output connected, "
                               "and the design out of reset?",
                               count, value);
    }
    for (int late = -FARTHEST; late <= FARTHEST; late++) {
        if (20 * misfits(sample, late) < wrong)
            return g_strdup_printf("The results come %d vector%s too %s. Is the latency right?",
                                   abs(late), abs(late) > 1 ? "s" : "",
                                   late > 0 ? "late" : "early");
    }
    return g_strdup(wrong_order(o, sample));
}

// What one lane of a sample gave for a finite input.
typedef struct {
    uint64_t seen;
    double size, least_size; // of that, and of the input when it is cut toward zero and saturated
} conversion;

static GArray *conversions_of_sign(const op *o, const batch *sample, bool negative)
{
    GArray *all = g_array_new(false, false, sizeof(conversion));
    const cvt_policy cut = {.round = CVT_RTZ, .scale = o->policy.scale, .saturate_overflow = true};
    cvt_plan plan;
    bool has_plan = cvt_prepare(o->src, o->dst, &cut, &plan) == CVT_OK;
    for (size_t i = 0; has_plan && i < sample->count * o->lanes; i++) {
        size_t row = i / o->lanes;
        lane l = o->lane(o, sample, row, (unsigned)(i % o->lanes));
        cvt_value x = value_of(o->src, l.x);
        if (x.kind >= CVT_INFINITE || x.negative != negative ||
            (sample->place[row].marks & MARK_UNKNOWN))
            continue;
        uint64_t seen = get_bits(seen_cell(sample, o->result, row), l.result_bit, o->dst_bits);
        conversion c = {seen, fabs(as_double(o->dst, seen)),
                        fabs(as_double(o->dst, cvt_apply(&plan, l.x, 0).y))};
        g_array_append_val(all, c);
    }
    return all;
}

// Whether every input past the largest result of one sign gives that result, which is then `code`.
static bool is_clamped(const op *o, const batch *sample, bool negative, uint64_t *code)
{
    g_autoptr(GArray) all = conversions_of_sign(o, sample, negative);
    const conversion *each = (const conversion *)all->data;
    conversion top = {0};
    for (unsigned i = 0; i < all->len; i++)
        top = each[i].size > top.size && isfinite(each[i].size) ? each[i] : top;
    unsigned clamped = 0;
    for (unsigned i = 0; i < all->len; i++) {
        if (each[i].least_size > top.size && each[i].seen != top.seen)
            return false;
        clamped += each[i].least_size > top.size;
    }
    *code = top.seen;
    return top.size > 0 && clamped >= FEWEST_CLAMPED &&
           value_of(o->dst, top.seen).negative == negative;
}

static void put_code(GString *text, const op *o, uint64_t code)
{
    g_autofree char *bits = code_text(code, o->dst_bits), *value = number_text(o->dst, code);
    g_string_append_printf(text, "%s%s (%s)", text->len ? " and " : "", bits, value);
}

char *low_clamp(const op *o, const batch *sample)
{
    const cvt_limits *dst = limits_of(o->dst);
    g_autoptr(GString) clamps = g_string_new(NULL), ends = g_string_new(NULL);
    for (int negative = false; negative <= (dst->sign != 0); negative++) {
        uint64_t code;
        if (is_clamped(o, sample, negative, &code)) {
            put_code(clamps, o, code);
            put_code(ends, o, negative ? dst->lowest : dst->largest);
        }
    }
    return clamps->len ? g_strdup_printf("The results look clamped at %s, but %s goes on to %s.",
                                         clamps->str, format_name(o->dst), ends->str)
                       : NULL;
}

typedef struct {
    size_t numbers, wrong; // blocks whose scale should not be NaN, and of those the wrong ones
    size_t off, held;      // by just the offset; and by less, since the scale can go no further
} scale_census;

enum { OFFSETS = 2 * UINT8_MAX + 1 }; // from -UINT8_MAX up

static scale_census count_scales(const op *o, const batch *sample, int offset, size_t *by_offset)
{
    scale_census census = {0};
    int top = o->block.scaling == CVT_MX ? MX_TOP : NVFP4_TOP;
    for (size_t row = 0; row < sample->count; row++) {
        int right = scale_of_row(o, sample, row), seen = *seen_cell(sample, scale_field(o), row);
        if (right > top || (sample->place[row].marks & MARK_UNKNOWN))
            continue;
        bool is_off = seen == right + offset && seen <= top; // a NaN is no larger than a number
        census.numbers++;
        census.wrong += seen != right;
        census.off += is_off;
        census.held += !is_off && seen == CLAMP(right + offset, 0, top);
        by_offset[UINT8_MAX + seen - right] += seen != right && seen <= top;
    }
    return census;
}

char *scale_offset(const op *o, const batch *sample)
{
    size_t by_offset[OFFSETS] = {0};
    count_scales(o, sample, 0, by_offset);
    int commonest = 0;
    for (int i = 1; i < OFFSETS; i++)
        commonest = by_offset[i] > by_offset[commonest] ? i : commonest;
    int offset = commonest - UINT8_MAX;
    scale_census c = count_scales(o, sample, offset, by_offset);
    if (2 * c.off <= c.wrong)
        return NULL;
    g_autofree char *off = count_text(c.off), *all = count_text(c.numbers);
    g_autofree char *where = c.off + c.held < c.numbers
                                 ? g_strdup_printf("%s of the %s blocks", off, all)
                                 : g_strdup("every block");
    return g_strdup_printf("The scale is too %s by %d on %s looked at%s%s.",
                           offset < 0 ? "small" : "large", abs(offset), where,
                           c.held && c.off + c.held == c.numbers ? ", as far as its range allows"
                                                                 : "",
                           c.numbers < sample->count ? ", NaN scales aside" : "");
}
