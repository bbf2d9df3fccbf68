#include "stimulus/block_sweep.h"

#include "base/fail.h"
#include "base/hash.h"
#include "ops/block.h"

// A large prime. Multiplying by it deals out any shorter list, with neighbours far apart.
#define SPREAD UINT64_C(2654435761)

// ---- Dequantising: every code, at every scale, in every lane ----

static uint64_t codes_of(const op *o)
{
    return ones(o->src_bits) + 1;
}

static void fill_codes(const recipe *r, batch *b)
{
    const op *o = r->op;
    for (size_t row = 0; row < b->count; row++) {
        uint64_t number = b->first + row, pass = number >> o->src_bits, code = number;
        unsigned f = scale_field(o);
        set_field(b, f, row, domain_value(&r->domain->fields[f], pass, NULL));
        for (unsigned k = 0; k < o->lanes; k++) {
            code += 1 + hash64(r->seed + pass, k) % ones(o->src_bits);
            put_bits(cell(b, 0, row), k * o->src_bits, o->src_bits, code);
        }
    }
}

// ---- From 16 bits: every value, at every scale that it can have, in every lane ----
//
// For each scale there is a ring of all the values that allow it. Once a block's length, the ring
// has one more, an anchor, which demands that scale. The rows are a window that slides around it:
//
//   ring   A a b c A d e f      rows   A a b c,  a b c A,  b c A d, ...

static uint64_t ring_length(const op *o, uint64_t values)
{
    return (values + o->lanes - 2) / (o->lanes - 1) * o->lanes;
}

static void sort_by_scale(block_sweep *sweep, const recipe *r, uint32_t tensor)
{
    const op *o = r->op;
    const field_domain *allowed = r->domain->fields[0].elements;
    g_autofree uint8_t *scales = g_malloc(codes_of(o));
    uint32_t ends[SCALE_CODES] = {0};
    for (uint32_t code = 0; code < codes_of(o); code++) {
        scales[code] = scale_alone(o, code, tensor);
        ends[scales[code]] += !allowed || domain_holds(allowed, code);
    }
    for (unsigned s = 0; s < SCALE_CODES; s++) {
        uint32_t own = ends[s];
        ends[s] = sweep->first_code[s];
        sweep->first_code[s + 1] = sweep->first_code[s] + own;
        sweep->first_row[s + 1] =
            sweep->first_row[s] + (own ? ring_length(o, sweep->first_code[s + 1]) : 0);
    }
    sweep->codes = g_new(uint16_t, codes_of(o));
    for (uint32_t code = 0; code < codes_of(o); code++) {
        if (!allowed || domain_holds(allowed, code))
            sweep->codes[ends[scales[code]]++] = (uint16_t)code;
    }
}

static uint16_t ring_entry(const block_sweep *sweep, const recipe *r, unsigned scale, uint64_t at)
{
    uint64_t own = sweep->first_code[scale], end = sweep->first_code[scale + 1];
    uint64_t anchors = at / r->op->lanes;
    if (at % r->op->lanes == 0)
        return sweep->codes[own + hash64(r->seed, anchors) % (end - own)];
    return sweep->codes[(at - anchors - 1) * SPREAD % end];
}

static void fill_rings(const block_sweep *sweep, const recipe *r, batch *b)
{
    unsigned lanes = r->op->lanes, scale = 0;
    g_autofree uint16_t *stretch = g_new(uint16_t, b->count + lanes);
    for (size_t row = 0, rows; row < b->count; row += rows) {
        while (sweep->first_row[scale + 1] <= b->first + row)
            scale++;
        uint64_t length = sweep->first_row[scale + 1] - sweep->first_row[scale];
        uint64_t start = b->first + row - sweep->first_row[scale];
        rows = MIN(b->count - row, length - start);
        for (size_t i = 0; i < rows + lanes; i++)
            stretch[i] = ring_entry(sweep, r, scale, (start + i) % length);
        for (size_t i = 0; i < rows; i++)
            memcpy(cell(b, 0, row + i), stretch + i, lanes * sizeof *stretch);
    }
}

// ---- From f32: every value once ----
//
// In a tile of 256 rows each lane keeps one sign and mantissa, and takes every exponent. The finite
// exponents are cut into bands as wide as an element's range, at places that differ from tile to
// tile. Each lane goes through a band from a start of its own, so a block holds many distances.

enum { F32_MANTISSA = 23, TILE_ROWS = 256, SPECIAL_ROW = 255, PATTERNS = 1 << (F32_MANTISSA + 1) };

VECTORISED static void fill_tile_row(const uint32_t *restrict patterns,
                                     const uint32_t *restrict starts, unsigned lanes, uint32_t low,
                                     uint32_t width, uint32_t step, uint32_t *restrict to)
{
    for (unsigned k = 0; k < lanes; k++) {
        uint32_t within = step + (starts[k] * width >> 16);
        to[k] = patterns[k] | (low + (within < width ? within : within - width)) << F32_MANTISSA;
    }
}

static void fill_tiles(const recipe *r, batch *b)
{
    unsigned lanes = r->op->lanes;
    int band = (int)element_binades(r->op) + 1;
    for (size_t row = 0; row < b->count;) {
        uint64_t tile = (b->first + row) / TILE_ROWS, key = hash64(r->seed, tile);
        uint32_t patterns[CVT_MAX_LANES], starts[CVT_MAX_LANES];
        for (unsigned k = 0; k < lanes; k++) {
            uint32_t pattern = (uint32_t)((tile * lanes + k) * SPREAD % PATTERNS);
            patterns[k] = pattern >> F32_MANTISSA << 31 | (pattern & (uint32_t)ones(F32_MANTISSA));
            starts[k] = hash32(key, k) >> 16;
        }
        int offset = (int)(key % (unsigned)band);
        for (int at = (int)((b->first + row) % TILE_ROWS); at < TILE_ROWS && row < b->count; at++) {
            int edge = at - (at + offset) % band;
            int low = at == SPECIAL_ROW ? at : MAX(edge, 0);
            int end = at == SPECIAL_ROW ? at + 1 : MIN(edge + band, SPECIAL_ROW);
            fill_tile_row(patterns, starts, lanes, (uint32_t)low, (uint32_t)(end - low),
                          (uint32_t)(at - low), (uint32_t *)cell(b, 0, row++));
        }
    }
}

// ---- The suite ----

static uint32_t the_tensor(const recipe *r)
{
    int f = field_with_role(r->op, ROLE_TENSOR);
    if (f >= 0 && !r->domain->fields[f].pinned)
        fail("a sweep of %s needs one tensor scale; give it with --set tensor=VALUE, or sweep it "
             "with --over tensor",
             r->op->name);
    return f < 0 ? 0 : (uint32_t)get_bits(r->domain->fields[f].pinned, 0, 32);
}

const block_sweep *block_sweep_of(const recipe *r)
{
    const op *o = r->op;
    if (!is_block_op(o) || r->swept != 0 || r->domain->fields[0].restricted)
        return NULL;
    uint32_t tensor = the_tensor(r);
    g_autofree char *values =
        g_strconcat(r->domain->fields[0].elements ? "allowed " : "", format_name(o->src), NULL);
    const char *rest = o->policy.round == CVT_SR ? "neighbours and seeds" : "neighbours";
    block_sweep *sweep = g_new0(block_sweep, 1);
    if (!quantizes(o)) {
        const field_domain *scales = &r->domain->fields[scale_field(o)];
        sweep->count = codes_of(o) * (domain_last_index(scales) + 1);
        sweep->covers = g_strdup_printf(
            "Each %s code was in each position under each %sscale, with one choice of neighbours.",
            values, scales->restricted ? "allowed " : "");
    } else if (o->src_bits == 16) {
        sort_by_scale(sweep, r, tensor);
        sweep->count = sweep->first_row[SCALE_CODES];
        sweep->covers = g_strdup_printf("Each %s value was in each position under each scale that "
                                        "its block can have, with one choice of %s.",
                                        values, rest);
    } else {
        sweep->count = (uint64_t)(PATTERNS + o->lanes - 1) / o->lanes * TILE_ROWS;
        sweep->covers = g_strdup_printf(
            "Each %s value was in one position under one scale, with one choice of %s.", values,
            rest);
    }
    return sweep;
}

void fill_block_sweep(const block_sweep *sweep, const recipe *r, batch *b)
{
    // The other operands are random. A field that is pinned but not restricted is left alone.
    op_domain others = *r->domain;
    others.fields[0].pinned = cell(b, 0, 0);
    fill_random(&(recipe){r->op, &others, r->seed, false, 0}, b);
    if (!quantizes(r->op))
        fill_codes(r, b);
    else if (sweep->codes)
        fill_rings(sweep, r, b);
    else
        fill_tiles(r, b);
}
