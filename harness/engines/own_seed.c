#include "engines/own_seed.h"

#include "ops/element.h"

neighbours neighbours_of(const op *o, const lane *l)
{
    neighbours both;
    cvt_policy policy = l->policy;
    policy.sr_variant = 0; // which with a seed of 0 never rounds up
    cvt_convert(o->src, l->x, o->dst, 0, &policy, &both.inward);
    policy.round = value_of(o->src, l->x).negative ? CVT_RDN : CVT_RUP;
    cvt_convert(o->src, l->x, o->dst, 0, &policy, &both.outward);
    return both;
}

static void accept_neighbours(const op *o, batch *b, size_t row)
{
    unsigned flags = 0;
    for (unsigned k = 0; k < o->lanes; k++) {
        lane l = o->lane(o, b, row, k);
        neighbours both = neighbours_of(o, &l);
        uint64_t seen = get_bits(seen_cell(b, Y, row), l.result_bit, o->dst_bits);
        cvt_result taken = seen == both.outward.y ? both.outward : both.inward;
        flags |= taken.flags;
        if (seen == taken.y) // this lane is no part of any mismatch
            put_bits(seen_cell(b, Y, row), l.result_bit, o->dst_bits,
                     get_bits(cell(b, Y, row), l.result_bit, o->dst_bits));
    }
    if (*seen_cell(b, FLAGS, row) == (flags & b->checked_flags))
        *seen_cell(b, FLAGS, row) = *cell(b, FLAGS, row) & (uint8_t)b->checked_flags;
    else
        *cell(b, FLAGS, row) = (uint8_t)(flags & b->checked_flags);
}

void follow_own_seed(const design *d, batch *b)
{
    if (d->shows_seed)
        run_model(d->op, b);
    for (size_t row = 0; row < b->count; row++) {
        if (d->shows_seed)
            *cell(b, FLAGS, row) &= (uint8_t)b->checked_flags;
        else
            accept_neighbours(d->op, b, row);
    }
}

bool draws_new_bits(driver *dr)
{
    g_autoptr(batch) first = idle_operands(dr->design->domain, config.seed);
    g_autoptr(batch) second = batch_copy(dr->design->op, first);
    return driver_run(dr, first) && driver_run(dr, second) &&
           seen_differs(first, 0, first->count, second->seen);
}

batch *probe_operands(const design *d, const domain *operands)
{
    const op *o = d->op;
    batch *b = idle_operands(operands, config.seed);
    for (size_t n = 0; d->makes_seed && n < b->count * o->lanes; n++) {
        lane l = o->lane(o, b, n / o->lanes, (unsigned)(n % o->lanes));
        cvt_result exact = {0};
        cvt_convert(o->dst, neighbours_of(o, &l).inward.y, o->src, 0,
                    &(cvt_policy){.scale = -l.policy.scale}, &exact);
        l.x = exact.y;
        neighbours both = neighbours_of(o, &l);
        put_bits(cell(b, X, n / o->lanes), l.bit, o->src_bits,
                 both.inward.y == both.outward.y ? l.x : 0);
    }
    return b;
}
