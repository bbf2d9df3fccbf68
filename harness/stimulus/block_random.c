// Random blocks. Of uniform bits, nearly every element would vanish beside the maximum, so each
// block gets a top binade and its elements lie under that, where the element format has values.
#include "base/hash.h"
#include "ops/block.h"
#include "stimulus/suites.h"

// The exponent fields of the source, and how far under the top one the elements may lie.
typedef struct {
    unsigned mantissa_bits, exponent_mask, top, depth;
} target;

// Of 16 blocks, 2 have a top near the lower clamp and 1 near the upper. NVFP4's scale spans few
// binades, so most of its blocks go there.
static unsigned top_field(const op *o, uint64_t choice, uint32_t tensor)
{
    const cvt_format_row src = description_of(o->src);
    int last = (int)ones(src.exponent_bits) - 1, draw = (int)(choice >> 8 & 0xFFFF);
    int first = 0, count = last + 1;
    unsigned kind = choice & 0xF;
    if (o->block.scaling == CVT_NVFP4 && kind >= 2) {
        int power = (int)(tensor >> 23) - MX_BIAS;
        first = src.bias - 9 + (o->block.arithmetic == CVT_ARITHMETIC_TE ? -power : power);
        count = 22;
    } else if (o->block.scaling == CVT_MX && kind < 3) {
        count = kind == 0 ? 2 : MAX(limits_of(o->dst)->max_exponent, 0) + 3;
        first = kind == 0 ? last - 1 : 0;
    }
    return (unsigned)CLAMP(first + (draw * count >> 16), 0, last);
}

// Of 16 elements, 1 is a zero and 1 lies anywhere under the top. In 6 a run of low bits is all
// zeros or all ones, which makes exact values, ties and long carries.
VECTORISED static void aim_values(uint64_t key, target t, unsigned count, uint32_t *values)
{
    uint32_t mantissa = (1U << t.mantissa_bits) - 1, exponent = t.exponent_mask << t.mantissa_bits;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t choice = hash32(key, i), kind = choice >> 28, bits = values[i];
        uint32_t down = (choice & 0xFFF) * (kind == 1 ? t.top + 1 : t.depth) >> 12;
        uint32_t binade = down < t.top ? t.top - down : 0;
        uint32_t run = kind >= 10 ? mantissa >> (choice >> 12 & 7) : 0;
        bits = choice >> 16 & 3 ? bits & ~run : bits | run;
        bits = (bits & ~exponent) | binade << t.mantissa_bits;
        values[i] = kind == 0 ? bits & ~(exponent | mantissa) : bits;
    }
}

// Of 64 blocks, 1 is all zeros, and 4 hold Inf or NaN.
static void add_specials(const op *o, uint64_t choice, uint32_t *values)
{
    const cvt_limits *src = limits_of(o->src);
    unsigned kind = choice >> 24 & 0x3F;
    uint32_t *one = &values[(choice >> 32 & 0xFF) * o->lanes >> 8];
    uint32_t *other = &values[(choice >> 40 & 0xFF) * o->lanes >> 8];
    for (unsigned k = 0; kind == 0 && k < o->lanes; k++)
        values[k] &= (uint32_t)src->sign;
    if (kind >= 1 && kind <= 3)
        *one = (uint32_t)((*one & src->sign) | src->infinity);
    if (kind == 3 || kind == 4)
        *other |=
            (uint32_t)(src->infinity | UINT64_C(1) << (choice >> 48 & 0xFF) % (src->digits - 1));
}

void aim_blocks(const recipe *r, batch *b)
{
    const op *o = r->op;
    if (!quantizes(o) || r->domain->fields[0].restricted || r->domain->fields[0].pinned)
        return;
    const cvt_format_row src = description_of(o->src);
    unsigned binades = element_binades(o);
    int tensor = field_with_role(o, ROLE_TENSOR);
    for (size_t row = 0; row < b->count; row++) {
        uint64_t choice = hash64(~r->seed, b->first + row);
        uint32_t values[CVT_MAX_LANES] = {0};
        for (unsigned k = 0; k < o->lanes; k++)
            values[k] = (uint32_t)get_bits(cell(b, 0, row), k * o->src_bits, o->src_bits);
        uint32_t scale = tensor < 0 ? 0 : (uint32_t)get_field(b, (unsigned)tensor, row);
        // A quarter of the blocks are crowded, so that the maximum is a close call.
        target t = {src.mantissa_bits, (unsigned)ones(src.exponent_bits),
                    top_field(o, choice, scale), choice >> 62 ? binades + 2 : 2};
        aim_values(hash64(choice, 0), t, o->lanes, values);
        add_specials(o, choice, values);
        for (unsigned k = 0; k < o->lanes; k++)
            put_bits(cell(b, 0, row), k * o->src_bits, o->src_bits, values[k]);
    }
}
