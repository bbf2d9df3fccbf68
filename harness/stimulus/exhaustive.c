// Every value of one operand, the others random. An operand of over 32 bits that holds several
// elements is a register: there, every element value visits every lane under every control.
#include "base/hash.h"
#include "stimulus/suites.h"

// In a long sweep this many batches share their random operands, which are costly to make and
// to hand to a netlist. 2^32 values still meet 2^24 different settings.
enum { POOL_BATCHES = 256, LONG_SWEEP = 1 << 24 };
enum { LEAST_REGISTER_PERIOD = 4096 };

static bool is_register(const recipe *r)
{
    const field *swept = &r->op->fields[r->swept];
    return swept->role == ROLE_VALUE && swept->width > 32 && r->op->lanes > 1 &&
           !r->domain->fields[r->swept].restricted;
}

// The lanes whose elements come from the swept field, and where each lies in it.
static unsigned swept_lanes(const recipe *r, const batch *b, size_t row, unsigned *bits)
{
    unsigned count = 0;
    for (unsigned k = 0; k < r->op->lanes; k++) {
        lane l = r->op->lane(r->op, b, row, k);
        if (l.field == r->swept)
            bits[count++] = l.bit;
    }
    return count;
}

// An instruction's f32 values are too many for that, so they are dealt among its lanes: each value
// meets one lane under every mode.
static bool is_dealt(const recipe *r)
{
    return r->op->unit && r->op->src_bits == 32;
}

static unsigned register_controls(const recipe *r)
{
    return 1 << ROLE_MODE | (is_dealt(r) ? 0 : 1 << ROLE_SELECT);
}

// Few values are gone through several times, against different neighbours.
static uint64_t register_period(const recipe *r)
{
    uint64_t values = ones(r->op->src_bits) + 1;
    return is_dealt(r) ? values / (r->op->fields[r->swept].width / 32)
                       : MAX(values, LEAST_REGISTER_PERIOD);
}

uint64_t exhaustive_count(const recipe *r)
{
    if (!is_register(r)) {
        const field_domain *values = &r->domain->fields[r->swept];
        return values->intervals ? domain_last_index(values) + 1 : values->pinned != NULL;
    }
    uint64_t passes = count_controls(r, register_controls(r));
    // One more pass has random controls and masks.
    return r->op->src_bits < 64 ? register_period(r) * (passes + !is_dealt(r)) : 0;
}

VECTORISED static void count_up(uint64_t value, size_t count, unsigned bytes, uint8_t *to)
{
    for (uint32_t i = 0; bytes == 1 && i < count; i++)
        to[i] = (uint8_t)(value + i);
    for (uint32_t i = 0; bytes == 2 && i < count; i++)
        ((uint16_t *)to)[i] = (uint16_t)(value + i);
    // In stretches, so that no addition waits for the one before.
    enum { STRETCH = 128 };
    size_t at = 0;
    for (; bytes == 4 && at + STRETCH <= count; at += STRETCH) {
        for (uint32_t i = 0; i < STRETCH; i++)
            ((uint32_t *)to)[at + i] = (uint32_t)(value + at) + i;
    }
    for (; bytes == 4 && at < count; at++)
        ((uint32_t *)to)[at] = (uint32_t)(value + at);
    for (size_t i = 0; bytes == 8 && i < count; i++)
        ((uint64_t *)to)[i] = value + i;
    for (size_t i = 0; bytes > 8 && i < count; i++) // the narrow field of a wide cell
        ((uint64_t *)to)[i * (bytes / 8)] = value + i;
}

static void fill_counting(const recipe *r, batch *b)
{
    const field_domain *values = &r->domain->fields[r->swept];
    g_assert(b->capacity);
    for (size_t row = 0, count; values->intervals && row < b->count; row += count) {
        uint64_t following, value = domain_value(values, b->first + row, &following);
        count = MIN(b->count - row - 1, following) + 1;
        count_up(value, count, b->bytes[r->swept], cell(b, r->swept, row));
        b->counting = count == b->capacity && value % b->capacity == 0;
    }
}

// What each lane adds to the counter. Neighbouring lanes get different offsets.
static void choose_offsets(const recipe *r, uint64_t round, uint64_t *offsets)
{
    uint64_t highest = ones(r->op->src_bits), offset = 0;
    for (unsigned k = 0; k < r->op->lanes; k++) {
        offset += 1 + hash64(r->seed + round, k) % highest;
        offsets[k] = offset & highest;
    }
}

VECTORISED static void add_to_lanes(const uint16_t *restrict start, uint16_t step, size_t lanes,
                                    uint16_t *restrict to)
{
    for (size_t k = 0; k < lanes; k++)
        to[k] = (uint16_t)(start[k] + step);
}

// Rows from `first` to `end` share their controls and their lanes' offsets.
static void fill_register_run(const recipe *r, batch *b, size_t first, size_t end)
{
    const op *o = r->op;
    uint64_t offsets[CVT_MAX_LANES] = {0};
    unsigned bits[CVT_MAX_LANES], lanes = swept_lanes(r, b, first, bits);
    uint16_t packed[CVT_MAX_LANES];
    choose_offsets(r, (b->first + first) >> o->src_bits, offsets);
    for (unsigned k = 0; k < lanes; k++)
        packed[k] = (uint16_t)offsets[k];
    bool dense = o->src_bits == 16 && o->fields[r->swept].width == 16 * lanes;
    for (size_t row = first; row < end; row++) {
        uint8_t *to = cell(b, r->swept, row);
        if (dense)
            add_to_lanes(packed, (uint16_t)(b->first + row), lanes, (uint16_t *)to);
        for (unsigned k = 0; !dense && k < lanes; k++)
            put_bits(to, bits[k], o->src_bits, offsets[k] + b->first + row);
    }
}

// An odd factor permutes the values, so that each lane gets some of every kind.
VECTORISED static void deal_values(uint64_t first, size_t count, unsigned lanes, size_t stride,
                                   uint32_t *to)
{
    const uint32_t odd = 0x9E3779B1;
    for (size_t row = 0; row < count; row++, to += stride) {
        uint32_t start = (uint32_t)(first + row) * odd, spacing = UINT32_MAX / lanes + 1;
        for (uint32_t k = 0; k < lanes; k++)
            to[k] = start + k * spacing * odd;
    }
}

// Gives the batch its random operands, unless it still has those of its pool. Returns whether it
// did.
static bool renew_pool(const recipe *r, const recipe *random, batch *b)
{
    uint64_t first = b->first, index = first / b->capacity;
    bool pooled = exhaustive_count(r) > LONG_SWEEP && (!is_register(r) || is_dealt(r));
    uint64_t pool = pooled && b->count == b->capacity ? index / POOL_BATCHES + 1 : 0;
    bool is_new = !pool || pool != b->pool;
    if (is_new) {
        b->first = pooled ? index / POOL_BATCHES * b->capacity + first % b->capacity : first;
        fill_random(random, b);
        b->first = first;
    }
    b->pool = pool;
    b->swept = r->swept;
    b->counting = false;
    return is_new;
}

static void fill_register(const recipe *r, batch *b)
{
    const op *o = r->op;
    uint64_t period = register_period(r), values = ones(o->src_bits) + 1;
    uint64_t pass = b->first / period; // a batch never spans two
    bool is_last = pass == count_controls(r, register_controls(r));

    // Where the elements fill the register, random bits under them would be wasted work.
    op_domain others = *r->domain;
    op without = *o;
    if (!is_last && o->fields[r->swept].width <= o->lanes * o->src_bits) {
        static uint8_t zeros[MAX_FIELD_BYTES];
        others.fields[r->swept].pinned = zeros;
        without.fields[r->swept].width = 0;
    }
    bool is_new = renew_pool(r, &(recipe){&without, &others, r->seed, false, 0}, b);
    if (is_last)
        return;

    int mask = field_with_role(o, ROLE_MASK);
    for (size_t row = 0; is_new && row < b->count; row++) {
        if (mask >= 0 && !r->domain->fields[mask].restricted)
            set_all_ones(o, b, (unsigned)mask, row);
        set_controls(r, b, row, register_controls(r), pass);
    }
    if (is_dealt(r))
        deal_values(b->first, b->count, o->fields[r->swept].width / 32, b->bytes[r->swept] / 4,
                    (uint32_t *)b->column[r->swept]);
    for (size_t first = 0, end; !is_dealt(r) && first < b->count; first = end) {
        end = first + MIN(b->count - first, values - ((b->first + first) & (values - 1)));
        fill_register_run(r, b, first, end);
    }
}

void fill_exhaustive(const recipe *r, batch *b)
{
    if (is_register(r)) {
        fill_register(r, b);
        return;
    }
    renew_pool(r, r, b);
    fill_counting(r, b);
}
