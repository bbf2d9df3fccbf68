// Lays the corners of a conversion out as vectors of an op.
#include "base/hash.h"
#include "stimulus/suites.h"

enum { FEW_CORNERS = 256, FEW_ELEMENTS = 1 << 13, ROWS_A_CONTROL = 8 };
enum { MOST_ELEMENTS = 1 << 22 };
// A unit with more ops than this has leaner suites, since its ops share their hardware.
enum { FEW_OPS = 8, KEPT_ONE_IN = 8 };
enum { SCALES = 256, ROWS_A_SCALE = 3, ROWS_A_WIDENING_SCALE = 12, ROWS_AN_END_SCALE = 32 };
enum { CONTROLS = 1 << ROLE_SELECT | 1 << ROLE_MODIFIER };

typedef struct {
    recipe recipe;
    batch *suite;
    uint64_t draws;
    uint64_t mode;  // which combination of the mode operands the next rows have
    unsigned scale; // and which e8m0, if the op is an instruction that takes one
} builder;

static uint64_t draw(builder *c)
{
    return hash64(hash64(c->recipe.seed, c->recipe.op->number), c->draws++);
}

// A vector with every lane on, no modifier, and noise in the bits that should not matter.
static size_t add_row(builder *c)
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
        if (operand->role == ROLE_SCALE && (!o->unit || draw(c) % KEPT_ONE_IN == 0))
            set_field(c->suite, f, row, draw(c) & field_highest(operand));
    }
    set_controls(&c->recipe, c->suite, row, 1 << ROLE_MODE, c->mode);
    set_instruction_scale(o, c->suite, row, c->scale);
    return row;
}

// Where the lanes share a seed, only the one that `leads` gets that of its corner.
static void put_corner(const op *o, batch *b, size_t row, unsigned k, corner value, bool leads)
{
    if (!o->lane) {
        put_bits(cell(b, (unsigned)field_with_role(o, ROLE_VALUE), row), 0, o->src_bits, value.x);
        return;
    }
    lane l = o->lane(o, b, row, k);
    put_bits(cell(b, l.field, row), l.bit, o->src_bits, value.x);
    bool is_shared = l.seed_field >= 0 && o->unit && row_of_op(o)->seed_for_lane;
    if (l.seed_field >= 0 && (leads || !is_shared))
        put_bits(cell(b, (unsigned)l.seed_field, row), l.seed_bit,
                 MIN(o->fields[l.seed_field].width - l.seed_bit, 32),
                 is_shared ? row_of_op(o)->seed_for_lane(k, value.seed) : value.seed);
}

static void shuffle_corners(builder *c, GArray *corners)
{
    corner *values = (corner *)corners->data;
    for (unsigned i = corners->len; i > 1; i--) {
        corner *other = &values[draw(c) % i], last = values[i - 1];
        values[i - 1] = *other;
        *other = last;
    }
}

// Lane 0 takes corner `first`, and the next lanes the next ones.
static void put_rotation(builder *c, size_t row, const GArray *corners, unsigned first)
{
    const op *o = c->recipe.op;
    uint64_t leader = hash64(o->number, c->draws + first) % o->lanes;
    for (unsigned k = 0, next = first; k < o->lanes; k++) {
        put_corner(o, c->suite, row, k, g_array_index(corners, corner, next), k == leader);
        next = next + 1 < corners->len ? next + 1 : 0;
    }
}

// Each row is the one before moved along by a lane, so every corner visits every lane. Where that
// would make too long a suite, the rows move by several lanes.
static void add_rotations(builder *c, GArray *corners)
{
    const op *o = c->recipe.op;
    if (o->lanes > 1)
        shuffle_corners(c, corners);
    uint64_t stride = MIN((uint64_t)corners->len * o->lanes / MOST_ELEMENTS + 1, o->lanes);
    // A few corners meet every selection; many take them in turn.
    bool are_few = corners->len <= FEW_CORNERS && corners->len * o->lanes <= FEW_ELEMENTS;
    uint64_t turns = are_few ? count_controls(&c->recipe, 1 << ROLE_SELECT) : 1;
    for (uint64_t i = 0; i < corners->len; i += stride) {
        for (uint64_t turn = 0; turn < turns; turn++) {
            size_t row = add_row(c);
            set_controls(&c->recipe, c->suite, row, 1 << ROLE_SELECT, i + i / 8 + turn);
            put_rotation(c, row, corners, (unsigned)i);
        }
    }
}

// Under one of many scales, some of the rotations must do.
static void add_some_rotations(builder *c, GArray *corners)
{
    const op *o = c->recipe.op;
    unsigned most = c->scale == 0 || c->scale == SCALES - 1 ? ROWS_AN_END_SCALE
                    : o->src_bits < o->dst_bits             ? ROWS_A_WIDENING_SCALE
                                                            : ROWS_A_SCALE;
    unsigned rows = MIN(corners->len, most);
    shuffle_corners(c, corners);
    for (unsigned i = 0; i < rows; i++) {
        size_t row = add_row(c);
        set_controls(&c->recipe, c->suite, row, 1 << ROLE_SELECT, draw(c));
        put_rotation(c, row, corners, i * corners->len / rows);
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

static void add_controls(builder *c, const GArray *corners)
{
    const op *o = c->recipe.op;
    uint64_t rows_each = ROWS_A_CONTROL * (corners->len <= FEW_CORNERS ? 4 : 1);
    uint64_t rows = count_controls(&c->recipe, CONTROLS) * rows_each;
    for (uint64_t i = 0; i < rows; i++) {
        size_t row = add_row(c);
        set_controls(&c->recipe, c->suite, row, CONTROLS, i / rows_each);
        vary_mask(c, row, i);
        for (unsigned k = 0; k < o->lanes; k++)
            put_corner(o, c->suite, row, k, g_array_index(corners, corner, draw(c) % corners->len),
                       k == i % o->lanes);
    }
}

unsigned next_set(const unsigned *sets, size_t count, unsigned after)
{
    unsigned next = NO_SET;
    for (size_t i = 0; i < count; i++)
        next = sets[i] > after ? MIN(next, sets[i]) : next;
    return next;
}

// The first lane of a vector that has this corner, under a mode and the builder's scale.
static lane lane_with(const builder *c, batch *scratch, uint64_t mode, corner value)
{
    const op *o = c->recipe.op;
    if (!o->lane)
        return (lane){0};
    set_controls(&c->recipe, scratch, 0, 1 << ROLE_MODE, mode);
    set_instruction_scale(o, scratch, 0, c->scale);
    put_corner(o, scratch, 0, 0, value, true);
    lane l = o->lane(o, scratch, 0, 0);
    l.masked_off = false;
    return l;
}

// Corners that rest on an assumption share vectors only with each other, so that the others
// can be published as settled.
static void add_by_assumption(builder *c, batch *scratch, const GArray *all, bool is_main_scale)
{
    const op *o = c->recipe.op;
    g_autofree unsigned *sets = g_new0(unsigned, all->len);
    for (unsigned i = 0; o->unit && i < all->len; i++) {
        lane l = lane_with(c, scratch, c->mode, g_array_index(all, corner, i));
        sets[i] = assumptions_of_lane(o, &l, NULL);
    }
    for (unsigned set = 0; set != NO_SET; set = next_set(sets, all->len, set)) {
        g_autoptr(GArray) chosen = g_array_new(false, false, sizeof(corner));
        for (unsigned i = 0; i < all->len; i++) {
            if (sets[i] == set)
                g_array_append_val(chosen, g_array_index(all, corner, i));
        }
        if (is_main_scale && o->kind == OP_INSTRUCTION && set == 0 && chosen->len)
            add_controls(c, chosen);
        if (is_main_scale)
            add_rotations(c, chosen);
        else
            add_some_rotations(c, chosen);
    }
}

// A mode that rounds as an earlier one does keeps the corners whose result it changes, Inf, and a
// few.
static void drop_repeats(builder *c, batch *scratch, GArray *corners)
{
    const op *o = c->recipe.op;
    lane own = lane_with(c, scratch, c->mode, (corner){0});
    uint64_t earlier = c->mode;
    for (uint64_t mode = 0; mode < c->mode; mode++) {
        lane other = lane_with(c, scratch, mode, (corner){0});
        if (other.policy.round == own.policy.round && other.own_rounding == own.own_rounding)
            earlier = mode;
    }
    unsigned kept = 0;
    for (unsigned i = 0; earlier < c->mode && i < corners->len; i++) {
        corner value = g_array_index(corners, corner, i);
        lane now = lane_with(c, scratch, c->mode, value),
             then = lane_with(c, scratch, earlier, value);
        const cvt_stages s = trace_lane(o, &now);
        if (draw(c) % KEPT_ONE_IN == 0 || s.is_inf || s.result.y != trace_lane(o, &then).result.y)
            g_array_index(corners, corner, kept++) = value;
    }
    g_array_set_size(corners, earlier < c->mode ? kept : corners->len);
}

static uint64_t result_of(const builder *c, batch *scratch, uint64_t x)
{
    lane l = lane_with(c, scratch, c->mode, (corner){x, 0});
    return trace_lane(c->recipe.op, &l).result.y;
}

// No format tells where an op's own way of rounding turns, so such places are found by bisection.
static void add_turning_points(builder *c, batch *scratch, GArray *corners)
{
    enum { TRIES = 1024 };
    unsigned known = corners->len, mantissa_bits = limits_of(c->recipe.op->src)->digits - 1;
    for (unsigned i = 0; i < TRIES; i++) {
        uint64_t a = g_array_index(corners, corner, draw(c) % known).x;
        a ^= draw(c) & ones(mantissa_bits);
        uint64_t b = a ^ (draw(c) & ones(mantissa_bits * 2 / 3)), of_a = result_of(c, scratch, a);
        if (of_a == result_of(c, scratch, b))
            continue;
        for (uint64_t middle; (middle = (a + b) / 2) != MIN(a, b);)
            *(result_of(c, scratch, middle) == of_a ? &a : &b) = middle;
        g_array_append_vals(corners, ((corner[]){{a, 0}, {b, 0}}), 2);
    }
}

// Takes the scale that comes nearest to multiplying by 2^power, and returns the policy under it.
static cvt_policy choose_scale(builder *c, batch *scratch, int power)
{
    cvt_policy nearest = {.scale = INT16_MAX};
    unsigned chosen = 0;
    for (c->scale = 0; c->scale < SCALES - 1; c->scale++) {
        cvt_policy policy = lane_with(c, scratch, c->mode, (corner){0}).policy;
        if (ABS(policy.scale - power) < ABS(nearest.scale - power)) {
            nearest = policy;
            chosen = c->scale;
        }
    }
    c->scale = chosen;
    return nearest;
}

// A subnormal's bits show only under a scale that lifts it: to the least tie, or for random bits
// into the normals. Since the lanes share a seed, each then needs a vector of its own.
static void add_lifted_subnormals(builder *c, batch *scratch, bool is_stochastic)
{
    const op *o = c->recipe.op;
    const cvt_limits *from = limits_of(o->src), *to = limits_of(o->dst);
    int target = to->min_exponent - (is_stochastic ? 0 : (int)to->digits);
    unsigned leaders = is_stochastic ? o->lanes : 1;
    for (unsigned bit = 0; bit + 1 < from->digits; bit++) {
        cvt_policy policy =
            choose_scale(c, scratch, target - (from->min_exponent + 1 - (int)(from->digits - bit)));
        g_autoptr(GArray) some = subnormal_corner_values(o->src, o->dst, &policy, bit);
        for (unsigned i = 0; i < some->len * leaders; i++) {
            size_t row = add_row(c);
            for (unsigned k = 0; k < o->lanes; k++)
                put_corner(o, c->suite, row, k, g_array_index(some, corner, i / leaders),
                           k == i % leaders);
        }
    }
}

static void add_mode(builder *c, batch *scratch)
{
    const op *o = c->recipe.op;
    bool is_lean = o->unit && o->unit->member_count > FEW_OPS;
    int scale = instruction_scale_field(o);
    const uint8_t *pinned = scale >= 0 ? c->recipe.domain->fields[scale].pinned : NULL;
    c->scale = (unsigned)(pinned ? get_bits(pinned, row_of_op(o)->scale_bit, 8)
                                 : limits_of(CVT_E8M0)->one);

    lane l = lane_with(c, scratch, c->mode, (corner){0});
    // For an op that does not round: bf16's corners lie in every binade.
    g_autoptr(GArray) all = (is_lean ? fewer_corner_values : corner_values)(
        o->src, o->lane ? o->dst : CVT_BF16, &l.policy);
    if (l.own_rounding)
        add_turning_points(c, scratch, all);
    if (is_lean)
        drop_repeats(c, scratch, all);
    add_by_assumption(c, scratch, all, true);

    for (c->scale = 0; scale >= 0 && !pinned && c->scale < SCALES; c->scale++) {
        l = lane_with(c, scratch, c->mode, (corner){0});
        g_autoptr(GArray) some = scale_corner_values(o->src, o->dst, &l.policy);
        add_by_assumption(c, scratch, some, false);
    }
    if (scale >= 0 && !pinned && c->mode == 0 && o->src_bits > o->dst_bits)
        add_lifted_subnormals(c, scratch, l.policy.round == CVT_SR);
}

static void add_modes(builder *c)
{
    g_autoptr(batch) scratch = batch_new(c->recipe.op, 1);
    uint64_t modes = count_controls(&c->recipe, 1 << ROLE_MODE);
    for (c->mode = 0; c->mode < modes; c->mode++)
        add_mode(c, scratch);
}

static void add_range_ends(builder *c)
{
    for (unsigned f = 0; f < c->suite->result; f++) {
        const field_domain *values = &c->recipe.domain->fields[f];
        for (unsigned i = 0; values->restricted && !values->pinned && i < values->intervals->len;
             i++) {
            interval run = g_array_index(values->intervals, interval, i);
            c->mode = i;
            c->scale = (unsigned)limits_of(CVT_E8M0)->one;
            set_field(c->suite, f, add_row(c), run.low);
            set_field(c->suite, f, add_row(c), run.high);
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

// Shuffling may leave out a pair of ops that have few corners, so each such pair is appended.
static void add_missing_pairs(const op *unit, batch *suite)
{
    size_t capacity = batch_capacity(unit), some_row[MAX_MEMBERS] = {0};
    bool follows[MAX_MEMBERS][MAX_MEMBERS] = {{false}};
    for (size_t row = 0; row < suite->count; row++) {
        some_row[*cell(suite, 0, row)] = row;
        if (row % capacity) // coverage looks within a batch
            follows[*cell(suite, 0, row - 1)][*cell(suite, 0, row)] = true;
    }
    for (unsigned before = 0; before < unit->member_count; before++) {
        for (unsigned after = 0; after < unit->member_count; after++) {
            if (follows[before][after])
                continue;
            do
                copy_row(suite, batch_append(suite), suite, some_row[before]);
            while (suite->count % capacity == 0);
            copy_row(suite, batch_append(suite), suite, some_row[after]);
        }
    }
}

batch *corner_suite(const domain *d, uint64_t seed)
{
    batch *suite = batch_new(d->op, 1024);
    for (unsigned m = 0; m < d->op->member_count; m++) {
        const op *member = d->op->members[m];
        builder c = {{.op = member, .domain = domain_of(d, member), .seed = seed}, .suite = suite};
        size_t first_row = suite->count;
        if (member->kind == OP_BLOCK)
            add_block_corners(&c.recipe, suite);
        else
            add_modes(&c);
        add_range_ends(&c);
        suite->first = 0 - first_row; // so that an op's vectors are the same alone as in its unit
        confine(&c.recipe, suite, first_row);
        confine_elements(&c.recipe, suite, first_row);
    }
    suite->first = 0;
    if (d->op->kind == OP_UNIT) {
        shuffle(suite, seed);
        add_missing_pairs(d->op, suite);
    }
    return suite;
}
