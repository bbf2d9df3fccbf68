// Lays the corners of a conversion out as vectors of an op.
#include "base/hash.h"
#include "stimulus/suites.h"

enum { FEW_CORNERS = 256, ROWS_A_CONTROL = 8 };
enum { MOST_ELEMENTS = 1 << 22 };
enum { CONTROLS = 1 << ROLE_SELECT | 1 << ROLE_MODIFIER };

typedef struct {
    recipe recipe;
    batch *suite;
    uint64_t draws;
} builder;

static uint64_t draw(builder *c)
{
    return hash64(hash64(c->recipe.seed, c->recipe.op->number), c->draws++);
}

// A vector with every lane on, no modifier, and noise in the bits that should not matter.
static size_t add_row(builder *c, uint64_t mode)
{
    const op *o = c->recipe.op;
    size_t row = batch_append(c->suite);
    for (unsigned f = 0; f < o->result; f++) {
        const field *operand = &o->fields[f];
        bool has_gaps = o->kind == OP_INSTRUCTION && operand->width > o->lanes * o->src_bits;
        bool is_noise = operand->role == ROLE_KEPT || (operand->role == ROLE_VALUE && has_gaps);
        for (unsigned bit = 0; (is_noise || operand->role == ROLE_MASK) && bit < operand->width;
             bit += 32)
            put_bits(cell(c->suite, f, row), bit, MIN(operand->width - bit, 32),
                     is_noise ? draw(c) : UINT64_MAX);
        if (operand->role == ROLE_SCALE)
            set_field(c->suite, f, row, draw(c) & field_highest(operand));
    }
    set_controls(&c->recipe, c->suite, row, 1 << ROLE_MODE, mode);
    return row;
}

static void put_corner(builder *c, size_t row, unsigned k, corner value)
{
    const op *o = c->recipe.op;
    if (!o->lane) {
        put_bits(cell(c->suite, 0, row), 0, o->src_bits, value.x);
        return;
    }
    lane l = o->lane(o, c->suite, row, k);
    put_bits(cell(c->suite, l.field, row), l.bit, o->src_bits, value.x);
    if (l.seed_field >= 0)
        put_bits(cell(c->suite, (unsigned)l.seed_field, row), l.seed_bit,
                 MIN(o->fields[l.seed_field].width - l.seed_bit, 32), value.seed);
}

// Each row is the one before moved along by a lane, so every corner visits every lane. Where that
// would make too long a suite, the rows move by several lanes.
static void add_rotations(builder *c, uint64_t mode, GArray *corners)
{
    const op *o = c->recipe.op;
    corner *values = (corner *)corners->data;
    for (unsigned i = corners->len; o->lanes > 1 && i > 1; i--) {
        corner *other = &values[draw(c) % i], last = values[i - 1];
        values[i - 1] = *other;
        *other = last;
    }
    uint64_t stride = MIN((uint64_t)corners->len * o->lanes / MOST_ELEMENTS + 1, o->lanes);
    for (uint64_t i = 0; i < corners->len; i += stride) {
        // A few corners meet every selection; many take them in turn.
        for (uint64_t turn = 0, turns = 1; turn < turns; turn++) {
            size_t row = add_row(c, mode);
            uint64_t selections =
                set_controls(&c->recipe, c->suite, row, 1 << ROLE_SELECT, i + i / 8 + turn);
            turns = corners->len <= FEW_CORNERS ? selections : 1;
            for (unsigned k = 0, next = (unsigned)i; k < o->lanes; k++) {
                put_corner(c, row, k, values[next]);
                next = next + 1 < corners->len ? next + 1 : 0;
            }
        }
    }
}

// Of every four rows, two switch whole groups of four mask bits, and one switches single bits.
static void vary_mask(builder *c, size_t row, uint64_t turn)
{
    int f = field_with_role(c->recipe.op, ROLE_MASK);
    for (unsigned bit = 0; f >= 0 && turn % 4 && bit < c->recipe.op->fields[f].width; bit += 4) {
        uint64_t bits = draw(c);
        put_bits(cell(c->suite, (unsigned)f, row), bit, MIN(c->recipe.op->fields[f].width - bit, 4),
                 turn % 4 == 3 ? bits : 0 - bits % 2);
    }
}

static void add_controls(builder *c, uint64_t mode, const GArray *corners)
{
    const op *o = c->recipe.op;
    uint64_t rows_each = ROWS_A_CONTROL * (corners->len <= FEW_CORNERS ? 4 : 1);
    for (uint64_t i = 0, combinations = 1; i < combinations * rows_each; i++) {
        size_t row = add_row(c, mode);
        combinations = set_controls(&c->recipe, c->suite, row, CONTROLS, i / rows_each);
        vary_mask(c, row, i);
        for (unsigned k = 0; k < o->lanes; k++)
            put_corner(c, row, k, g_array_index(corners, corner, draw(c) % corners->len));
    }
}

unsigned next_set(const unsigned *sets, size_t count, unsigned after)
{
    unsigned next = NO_SET;
    for (size_t i = 0; i < count; i++)
        next = sets[i] > after ? MIN(next, sets[i]) : next;
    return next;
}

// Corners that rest on an assumption share vectors only with each other, so that the others
// can be published as settled.
static void add_mode(builder *c, uint64_t mode, const batch *controls)
{
    const op *o = c->recipe.op;
    lane l = o->lane ? o->lane(o, controls, 0, 0) : (lane){0};
    l.masked_off = false;
    // For an op that does not round: bf16's corners lie in every binade.
    g_autoptr(GArray) all = corner_values(o->src, o->lane ? o->dst : CVT_BF16, &l.policy);
    g_autofree unsigned *sets = g_new(unsigned, all->len);
    for (unsigned i = 0; i < all->len; i++) {
        l.x = g_array_index(all, corner, i).x;
        l.seed = g_array_index(all, corner, i).seed;
        sets[i] = assumptions_of_lane(o, &l, NULL);
    }
    for (unsigned set = 0; set != NO_SET; set = next_set(sets, all->len, set)) {
        g_autoptr(GArray) chosen = g_array_new(false, false, sizeof(corner));
        for (unsigned i = 0; i < all->len; i++) {
            if (sets[i] == set)
                g_array_append_val(chosen, g_array_index(all, corner, i));
        }
        if (o->kind == OP_INSTRUCTION && set == 0 && chosen->len)
            add_controls(c, mode, chosen);
        add_rotations(c, mode, chosen);
    }
}

static void add_modes(builder *c, batch *controls)
{
    for (uint64_t mode = 0; mode < set_controls(&c->recipe, controls, 0, 1 << ROLE_MODE, mode);
         mode++)
        add_mode(c, mode, controls);
}

static void add_range_ends(builder *c)
{
    for (unsigned f = 0; f < c->suite->result; f++) {
        const field_domain *values = &c->recipe.domain->fields[f];
        for (unsigned i = 0; values->restricted && !values->pinned && i < values->intervals->len;
             i++) {
            interval run = g_array_index(values->intervals, interval, i);
            set_field(c->suite, f, add_row(c, i), run.low);
            set_field(c->suite, f, add_row(c, i), run.high);
        }
    }
}

static void shuffle(batch *suite, uint64_t seed)
{
    size_t count = suite->count, spare = batch_append(suite);
    for (size_t i = count; i > 1; i--) {
        size_t other = hash64(seed, i) % i;
        copy_row(suite, spare, suite, other);
        copy_row(suite, other, suite, i - 1);
        copy_row(suite, i - 1, suite, spare);
    }
    suite->count = count;
}

batch *corner_suite(const domain *d, uint64_t seed)
{
    batch *suite = batch_new(d->op, 1024);
    g_autoptr(batch) controls = batch_new(d->op, 1);
    for (unsigned m = 0; m < d->op->member_count; m++) {
        const op *member = d->op->members[m];
        builder c = {{.op = member, .domain = domain_of(d, member), .seed = seed}, suite, 0};
        size_t first_row = suite->count;
        if (member->kind == OP_BLOCK)
            add_block_corners(&c.recipe, suite);
        else
            add_modes(&c, controls);
        add_range_ends(&c);
        suite->first = 0 - first_row; // so that an op's vectors are the same alone as in its unit
        confine(&c.recipe, suite, first_row);
        confine_elements(&c.recipe, suite, first_row);
    }
    suite->first = 0;
    if (d->op->kind == OP_UNIT)
        shuffle(suite, seed);
    return suite;
}
