// Random vectors. Uniform f32 bits nearly always overflow or vanish in a minifloat, so most
// elements are aimed at the binades where the destination has values.
#include "base/hash.h"
#include "stimulus/suites.h"

enum { CHUNK = 1024 };

// A format's top 32 bits at most, and the exponent fields worth aiming at.
typedef struct {
    unsigned mantissa_bits, exponent_bits, lowest, span;
} target;

static target target_of(const op *o)
{
    const cvt_format_row src = description_of(o->src);
    const cvt_limits *dst = limits_of(o->dst);
    int low = dst->is_integer ? -2 : dst->min_exponent - (int)dst->digits - 1;
    low = o->dst == CVT_HIF8 ? value_of(o->dst, 0).exponent - 2 : low;
    int high = dst->is_integer ? (int)dst->bits : dst->max_exponent + 1;
    int top = MAX((int)ones(src.exponent_bits) - 1, 0);
    low = CLAMP(low - o->policy.scale + src.bias, 0, top);
    high = CLAMP(high - o->policy.scale + src.bias, 0, top);
    return (target){src.mantissa_bits + src.pad - (MAX(o->src_bits, 32) - 32), src.exponent_bits,
                    (unsigned)low, (unsigned)(high - low + 1)};
}

VECTORISED static void uniform_words(uint64_t key, uint32_t *words)
{
    for (uint32_t i = 0; i < CHUNK; i++)
        words[i] = hash32(key, i);
}

// Of 256 elements, 8 keep their uniform exponent and 8 get the lowest or the highest. In 64 a
// run of low bits is all zeros or all ones, which makes exact values, ties and long carries.
VECTORISED static void aim_words(uint64_t key, target t, uint32_t *words)
{
    uint32_t mantissa = (1U << t.mantissa_bits) - 1, top = (1U << t.exponent_bits) - 1;
    for (uint32_t i = 0; i < CHUNK; i++) {
        uint32_t choice = hash32(~key, i), kind = choice >> 24, bits = words[i];
        uint32_t exponent = t.lowest + ((choice & 0xFFF) * t.span >> 12);
        exponent = kind < 4 ? 0 : kind < 8 ? top : exponent;
        exponent = kind >= 248 ? bits >> t.mantissa_bits & top : exponent;
        uint32_t run = (choice >> 20 & 3) ? 0 : mantissa >> (choice >> 12 & 7) * (kind & 1 ? 1 : 2);
        bits = choice >> 16 & 3 ? bits & ~run : bits | run;
        words[i] = (bits & ~(top << t.mantissa_bits)) | exponent << t.mantissa_bits;
    }
}

VECTORISED static void narrow_words(const uint32_t *restrict words, size_t count, unsigned bytes,
                                    uint32_t mask, uint8_t *restrict to)
{
    for (size_t i = 0; bytes == 1 && i < count; i++)
        to[i] = (uint8_t)(words[i] & mask);
    for (size_t i = 0; bytes == 2 && i < count; i++)
        ((uint16_t *)to)[i] = (uint16_t)(words[i] & mask);
    for (size_t i = 0; bytes == 4 && i < count; i++)
        ((uint32_t *)to)[i] = words[i] & mask;
}

// A word is the top of a longer code. The rest follows its last byte into all zeros or all ones.
static void lengthen_words(const uint32_t *words, size_t count, uint64_t key, uint64_t at,
                           bool aimed, unsigned width, uint64_t *to)
{
    for (size_t i = 0; i < count; i++) {
        uint32_t last = words[i] & 0xFF, low = (uint32_t)hash64(key, at + i);
        if (aimed && (last == 0 || last == 0xFF) && low % 4)
            low = last ? UINT32_MAX : 0;
        to[i] = ((uint64_t)words[i] << 32 | low) >> (64 - MIN(width, 64));
    }
}

static void fill_field(const recipe *r, batch *b, unsigned f)
{
    const op *o = r->op;
    const field *operand = &o->fields[f];
    bool aimed = !r->uniform && operand->role == ROLE_VALUE && o->src_bits > 8 &&
                 o->kind != OP_BLOCK && !limits_of(o->src)->is_integer;
    bool bytewise = operand->role == ROLE_VALUE && o->kind == OP_ELEMENT; // as in a pack of fp6
    unsigned own = o->unit ? cell_bytes(operand) : b->bytes[f];
    unsigned bytes =
        aimed || (bytewise && o->src_bits > 4) ? limits_of(o->src)->bytes : MIN(own, 8);
    unsigned width = bytes < own && bytewise ? o->src_bits : operand->width;
    size_t a_row = own / bytes, total = b->count * a_row;
    uint64_t stream = hash64(hash64(r->seed, o->number), f);

    for (size_t done = 0, count; done < total; done += count) {
        uint64_t at = b->first * a_row + done, key = hash64(stream, at / CHUNK);
        uint32_t words[CHUNK], *from = words + at % CHUNK;
        count = MIN(CHUNK - at % CHUNK, total - done);
        uniform_words(key, words);
        if (aimed)
            aim_words(key, target_of(o), words);
        for (size_t i = 0; operand->values && i < count; i++)
            from[i] = (from[i] >> 16) * operand->values >> 16;
        if (bytes == 8)
            lengthen_words(from, count, stream, at, aimed, width, (uint64_t *)b->column[f] + done);
        else
            narrow_words(from, count, bytes, (uint32_t)ones(width), b->column[f] + done * bytes);
    }
    for (size_t row = b->count; own < b->bytes[f] && row-- > 1;) // a unit's cells may be wider
        copy_bytes(cell(b, f, row), b->column[f] + row * own, own);
}

// A column's cells may be wider than the field, and a nibble than its element.
static void clear_spare_bits(const op *o, batch *b, unsigned f)
{
    unsigned width = o->fields[f].width, bytes = (width + 7) / 8;
    bool has_nibbles =
        o->fields[f].role == ROLE_VALUE && o->lanes > 1 && o->src_bits < 4 && o->kind != OP_BLOCK;
    for (size_t i = 0; has_nibbles && i < b->count * b->bytes[f]; i++)
        b->column[f][i] &= (uint8_t)(ones(o->src_bits) * 0x11);
    // Any other field is drawn as one word of just its width.
    bool has_parts = o->unit ? o->fields[f].role == ROLE_VALUE || b->bytes[f] > 8 : o->lanes > 1;
    for (size_t row = 0; has_parts && width && width < 8 * b->bytes[f] && row < b->count; row++) {
        memset(cell(b, f, row) + bytes, 0, b->bytes[f] - bytes);
        cell(b, f, row)[bytes - 1] &= (uint8_t)ones(width - 8 * (bytes - 1));
    }
}

// Integers of every length.
static void shorten_integers(const recipe *r, batch *b)
{
    const op *o = r->op;
    bool is_signed = limits_of(o->src)->sign;
    unsigned value = (unsigned)field_with_role(o, ROLE_VALUE);
    for (size_t row = 0; row < b->count; row++) {
        for (unsigned k = 0; k < o->lanes; k++) {
            uint64_t choice = hash64(r->seed + k, b->first + row);
            lane l = o->lane ? o->lane(o, b, row, k)
                             : (lane){.field = value, .x = get_field(b, value, row)};
            uint64_t shorter = l.x >> choice % o->src_bits;
            put_bits(cell(b, l.field, row), l.bit, o->src_bits,
                     is_signed && choice >> 63 ? -shorter : shorter);
        }
    }
}

// Multiplies the normal elements of a cell by 2^power, where they stay normal. The exponent lies in
// an element's top 16 bits.
VECTORISED static void move_elements(const cvt_limits *src, uint16_t *halves, unsigned count,
                                     int power)
{
    unsigned exponent_bits = src->bits - src->digits, last = src->bits / 16 - 1;
    uint16_t one = (uint16_t)(1U << (15 - exponent_bits)), top = (uint16_t)(0x8000 - one);
    for (unsigned i = 0; i < count; i++) {
        int exponent = halves[i] & top, moved = exponent + power * one;
        bool stays_normal = (exponent > 0) & (exponent < top) & (moved > 0) & (moved < top);
        halves[i] = (uint16_t)(halves[i] + (stays_normal && (i & last) == last ? power * one : 0));
    }
}

// One scale in eight stays uniform, and one is 00 or FF. The others lie near 1, or anywhere that
// the aimed elements can follow.
static void aim_scales(const recipe *r, batch *b, unsigned scale)
{
    const op *o = r->op;
    const cvt_limits *src = limits_of(o->src);
    int one = (int)limits_of(CVT_E8M0)->one, far = src->max_exponent;
    for (size_t row = 0; row < b->count && !r->domain->fields[scale].restricted; row++) {
        uint64_t choice = hash64(r->seed + scale, b->first + row);
        unsigned kind = choice % 8;
        int reach = kind < 5 ? 2 : o->src_bits > 8 ? MIN(far, one) : one;
        int power = (int)((choice >> 32) * (uint64_t)(2 * reach + 1) >> 32) - reach;
        if (kind > 0)
            set_instruction_scale(o, b, row,
                                  kind > 1     ? (unsigned)(one + power)
                                  : choice & 8 ? 0xFF
                                               : 0);
        for (unsigned f = 0; kind >= 5 && o->src_bits % 16 == 0 && f < o->result; f++) {
            if (o->fields[f].role == ROLE_VALUE && !r->domain->fields[f].restricted)
                move_elements(src, (uint16_t *)cell(b, f, row), o->fields[f].width / 16, power);
        }
    }
}

// Masks that leave most lanes on.
static void open_masks(const recipe *r, batch *b, unsigned f)
{
    for (size_t row = 0; row < b->count; row++) {
        if (hash64(r->seed, b->first + row) % 4)
            set_all_ones(r->op, b, f, row);
    }
}

void confine_elements(const recipe *r, batch *b, size_t first_row)
{
    const field_domain *values = r->domain->fields[0].elements;
    unsigned lanes = r->op->lanes, bits = r->op->src_bits;
    for (size_t n = first_row * lanes; values && n < b->count * lanes; n++) {
        uint8_t *block = cell(b, 0, n / lanes);
        unsigned at = (unsigned)(n % lanes) * bits;
        uint64_t index = hash64(r->seed + b->first, n) % (domain_last_index(values) + 1);
        if (!domain_holds(values, get_bits(block, at, bits)))
            put_bits(block, at, bits, domain_value(values, index, NULL));
    }
}

void confine(const recipe *r, batch *b, size_t first_row)
{
    for (unsigned f = 0; f < b->result; f++) {
        const field_domain *values = &r->domain->fields[f];
        if (values->pinned && (b->bytes[f] == 1 || !r->op->fields[f].width)) {
            memset(cell(b, f, first_row), *values->pinned, (b->count - first_row) * b->bytes[f]);
            continue;
        }
        bool has_bounds = values->restricted || r->op->fields[f].role == ROLE_TENSOR;
        for (size_t row = first_row; has_bounds && row < b->count; row++) {
            if (values->pinned) {
                copy_bytes(cell(b, f, row), values->pinned, b->bytes[f]);
            } else if (!domain_holds(values, get_field(b, f, row))) {
                uint64_t index = hash64(r->seed + f, b->first + row);
                set_field(b, f, row,
                          domain_value(values, index % (domain_last_index(values) + 1), NULL));
            }
        }
    }
}

void fill_random(const recipe *r, batch *b)
{
    for (unsigned f = 0; f < b->result; f++) {
        if (r->domain->fields[f].pinned)
            continue;
        fill_field(r, b, f);
        clear_spare_bits(r->op, b, f);
        field_role role = r->op->fields[f].role;
        if (!r->uniform && role == ROLE_VALUE && limits_of(r->op->src)->is_integer &&
            !r->op->block.size)
            shorten_integers(r, b);
        if (!r->uniform && role == ROLE_MASK)
            open_masks(r, b, f);
    }
    if (!r->uniform && instruction_scale_field(r->op) >= 0)
        aim_scales(r, b, (unsigned)instruction_scale_field(r->op));
    confine(r, b, 0);
    if (r->op->kind == OP_BLOCK && !r->uniform)
        aim_blocks(r, b);
    b->pool = 0;
}

static bool has_role_among(const field *operand, unsigned roles)
{
    return operand->width && (roles >> operand->role & 1);
}

uint64_t count_controls(const recipe *r, unsigned roles)
{
    uint64_t combinations = 1;
    for (unsigned f = 0; f < r->op->result; f++) {
        if (has_role_among(&r->op->fields[f], roles))
            combinations *= domain_last_index(&r->domain->fields[f]) + 1;
    }
    return combinations;
}

void set_controls(const recipe *r, batch *b, size_t row, unsigned roles, uint64_t index)
{
    for (unsigned f = 0; f < b->result; f++) {
        if (has_role_among(&r->op->fields[f], roles)) {
            uint64_t values = domain_last_index(&r->domain->fields[f]) + 1;
            set_field(b, f, row, domain_value(&r->domain->fields[f], index % values, NULL));
            index /= values;
        }
    }
}
