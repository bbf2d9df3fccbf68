// An array of elements takes the quickest way that is exact: the processor's own instruction, the
// short cut for ordinary numbers, a table, or the whole core on the narrowest channels.
#include "../plan.h"
#include "kernels.h"
#include "plain.h"

// The way that suits any input.
typedef struct {
    const kernel_set *kernels;
    element_kernel *core;
    cvt_plan plan;
    bool has_table;
    uint64_t results[256];
    uint8_t flags[256];
} route;

static void fill_table(route *r, element_run run)
{
    uint8_t codes[256];
    for (unsigned code = 0; code < 256; code++)
        codes[code] = (uint8_t)code;
    r->core(&r->plan, (element_run){codes, r->results, NULL, run.flags ? r->flags : NULL, 256, 1,
                                    run.out_bytes});
}

static void run_steps(const route *r, element_run run)
{
    if (!r->has_table) {
        r->core(&r->plan, run);
        return;
    }
    r->kernels->lookup(r->results, run);
    if (run.flags)
        r->kernels->lookup(r->flags, (element_run){run.in, run.flags, NULL, NULL, run.count, 1, 1});
}

// Copies pieces of a run together, pads them to whole steps, and converts those.
static void run_pieces(const route *r, element_run run, const size_t *starts, size_t count,
                       size_t length)
{
    uint64_t in[MOST_LEFT], out[MOST_LEFT];
    uint32_t seeds[MOST_LEFT];
    uint8_t flags[MOST_LEFT];
    element_run joined = {in,
                          out,
                          seeds,
                          run.flags ? flags : NULL,
                          (count * length + STEP - 1) / STEP * STEP,
                          run.in_bytes,
                          run.out_bytes};
    size_t last_step = joined.count - STEP;
    __builtin_memset((uint8_t *)in + last_step * run.in_bytes, 0, (size_t)STEP * run.in_bytes);
    if (run.seeds)
        __builtin_memset(seeds + last_step, 0, STEP * sizeof *seeds);
    for (size_t i = 0; i < count; i++) {
        element_run piece = part_of(run, starts[i], length);
        __builtin_memcpy((uint8_t *)in + i * length * run.in_bytes, piece.in,
                         length * run.in_bytes);
        if (run.seeds)
            __builtin_memcpy(seeds + i * length, piece.seeds, length * sizeof *seeds);
    }
    run_steps(r, joined);
    for (size_t i = 0; i < count; i++) {
        element_run piece = part_of(run, starts[i], length),
                    done = part_of(joined, i * length, length);
        __builtin_memcpy(piece.out, done.out, length * run.out_bytes);
        if (run.flags)
            __builtin_memcpy(piece.flags, done.flags, length);
    }
}

// A few elements are not worth a vector's set-up.
static void run_one_by_one(const cvt_plan *plan, element_run run)
{
    for (size_t i = 0; i < run.count; i++) {
        element_run one = part_of(run, i, 1);
        uint64_t x = 0;
        for (unsigned byte = 0; byte < run.in_bytes; byte++)
            x |= (uint64_t)((const uint8_t *)one.in)[byte] << 8 * byte;
        cvt_result result = cvt_apply(plan, x, one.seeds ? *one.seeds : 0);
        for (unsigned byte = 0; byte < run.out_bytes; byte++)
            ((uint8_t *)one.out)[byte] = (uint8_t)(result.y >> 8 * byte);
        if (one.flags)
            *one.flags = (uint8_t)result.flags;
    }
}

static void run_whole(const route *r, element_run run)
{
    size_t tail = run.count % STEP, steps_end = run.count - tail;
    if (steps_end)
        run_steps(r, part_of(run, 0, steps_end));
    if (tail)
        run_pieces(r, run, &steps_end, 1, tail);
}

// Ordinary numbers are normal in both formats and in the top binade of neither, so that no option
// but the rounding mode touches them.
static span ordinary_span(const cvt_plan *plan)
{
    int64_t rebias = (int64_t)plan->rebias, lowest = plan->dst_low == CVT_LOW_NOSUB ? 2 : 1;
    int64_t first = lowest - rebias > 1 ? lowest - rebias : 1;
    int64_t src_top = (int64_t)(plan->src_largest >> plan->src_mantissa);
    int64_t dst_top = (int64_t)plan->top_field - rebias,
            end = src_top < dst_top ? src_top : dst_top;
    bool keeps_negative_zero =
        !plan->nan_is_negative_zero && !plan->unsigned_zero && plan->dst_sign;
    uint64_t padding = (plan->src_magnitude & -plan->src_magnitude) - 1;
    return (span){(uint64_t)first << plan->src_mantissa,
                  end > first ? (uint64_t)(end - first) << plan->src_mantissa : 0,
                  ~(padding | (keeps_negative_zero ? plan->src_sign : 0)),
                  padding | (plan->drops_sign ? plan->src_sign : 0), 0};
}

// To an integer, ordinary numbers lie under the largest one, and need a shift to the right. The
// span is empty unless zero is among them, and the subnormals are far too small to matter.
static span span_to_integers(const cvt_plan *plan, cvt_format src, cvt_format dst,
                             unsigned channel_bits)
{
    const cvt_format_row from = row_of(src);
    int hidden_bit = (int)channel_bits - 1 - CAST_HEADROOM;
    int scale = (int)plan->rebias - plan->dst_bias + from.bias;
    int top_field = hidden_bit - 1 + from.bias - scale;
    if (plan->stochastic || plan->zero_below || plan->nan_is_negative_zero || from.pad ||
        (int)from.mantissa_bits > hidden_bit || top_field < (int)channel_bits ||
        top_field > INT16_MAX)
        return (span){0};
    cvt_result largest = {0};
    cvt_convert(dst, plan->dst_largest[0], src, 0, &(cvt_policy){.round = CVT_RTZ, .scale = -scale},
                &largest);
    bool is_cut_short = largest.y >> from.mantissa_bits > (uint64_t)top_field;
    return (span){.count =
                      is_cut_short ? ((uint64_t)top_field + 1) << from.mantissa_bits : largest.y,
                  .top_field = (uint64_t)top_field};
}

// Returns how many elements it converted, which is all but less than a step.
static size_t run_short_cut(const route *r, ordinary_kernel *kernel, const cvt_plan *plan,
                            span ordinary, element_run run)
{
    // Where over a fifth of the vectors are done twice, the short cut rests for a while.
    enum { REST = 64 * MOST_LEFT };
    size_t at = 0;
    while (ordinary.count && run.count - at >= STEP) {
        leftovers left;
        element_run ahead = part_of(run, at, (run.count - at) / STEP * STEP);
        size_t done = kernel(plan, ordinary, ahead, &left);
        if (left.count)
            run_pieces(r, ahead, left.starts, left.count, left.length);
        size_t rest = ahead.count - done < REST ? ahead.count - done : REST;
        rest = 5 * left.count * left.length > done ? rest : 0;
        run_whole(r, part_of(ahead, done, rest));
        at += done + rest;
    }
    return at;
}

// Whether f32 may first be rounded to odd into bf16. The guard bit must lie above the sticky
// one, which a normalised subnormal could not promise.
static bool folds_to_bf16(const cvt_plan *plan)
{
    return (int64_t)plan->rebias < 0 && plan->dst_mantissa + 2 <= row_of(CVT_BF16).mantissa_bits;
}

static cvt_format high_half(cvt_format format)
{
    return format == CVT_F32 ? CVT_BF16 : format;
}

static channel_width channels_holding(unsigned bits)
{
    return bits <= 16 ? CHANNELS_16 : bits <= 32 ? CHANNELS_32 : CHANNELS_64;
}

// The core compares a float's magnitudes as signed numbers, and its exponents need room to move.
static unsigned bits_to_work_on(cvt_format format)
{
    const cvt_format_row f = row_of(format);
    unsigned code_bits = format_bits(&f) + (f.is_unsigned && !is_integer(&f));
    return code_bits > f.exponent_bits + 3 ? code_bits : f.exponent_bits + 3;
}

// The shortest channels on which the whole core is exact. Fits the plan to them.
static channel_width channels_for_core(cvt_plan *plan, cvt_format src, cvt_format dst)
{
    unsigned from = bits_to_work_on(src), to = bits_to_work_on(dst);
    for (channel_width channels = channels_holding(from > to ? from : to);; channels++) {
        unsigned bits = 16U << channels;
        plan_word(plan, bits);
        if (channels == CHANNELS_16 ? !plan->stochastic && !plan->fills_word
                                    : !hides_jam(plan, bits))
            return channels;
    }
}

static bool suits_bytes_kernel(const cvt_plan *plan, element_run run)
{
    bool is_from_16_bits = plan->src_sign == 0x8000 && plan->src_magnitude == 0x7FFF &&
                           has_plain_source(plan) && plan->least_field == 1;
    bool is_to_a_byte = run.out_bytes == 1 && has_plain_destination(plan) && !plan->dst_is_integer;
    int64_t code_of_inf =
        (int64_t)(((plan->src_largest + 1) >> plan->drop) + (plan->rebias << plan->dst_mantissa));
    return is_from_16_bits && is_to_a_byte && !run.flags && !plan->flush && !plan->extend &&
           code_of_inf > (int64_t)plan->dst_largest[0];
}

static bool is_plain_half(const cvt_arrays *a)
{
    bool is_plain = !a->flags && ((a->src == CVT_F32 && a->dst == CVT_F16) ||
                                  (a->src == CVT_F16 && a->dst == CVT_F32));
    for (option_id id = 0; is_plain && a->policy && id < OPTION_COUNT; id++)
        is_plain = option_value(a->policy, id) == 0;
    return is_plain;
}

cvt_status cvt_convert_arrays(const cvt_arrays *arrays)
{
    enum { WORTH_A_VECTOR = 6, WORTH_THE_SHORT_CUT = 256, WORTH_A_TABLE = 1024 };
    route r;
    cvt_status status = cvt_prepare(arrays->src, arrays->dst, arrays->policy, &r.plan);
    r.kernels = cvt_kernels_for(arrays->isa);
    if (status != CVT_OK || !r.kernels)
        return status != CVT_OK ? status : CVT_NO_SUCH_ISA;
    if (r.plan.stochastic && !arrays->seeds)
        return CVT_NO_SEEDS;
    if (!arrays->in || !arrays->out)
        return arrays->count ? CVT_BAD_OPERAND : CVT_OK;

    const cvt_format_row src = row_of(arrays->src), dst = row_of(arrays->dst);
    element_run run = {arrays->in,        arrays->out,   r.plan.stochastic ? arrays->seeds : NULL,
                       arrays->flags,     arrays->count, format_bytes(&src),
                       format_bytes(&dst)};
    if (run.count >= STEP && r.kernels->half && is_plain_half(arrays)) {
        r.kernels->half(part_of(run, 0, run.count / STEP * STEP));
        run = part_of(run, run.count / STEP * STEP, run.count % STEP);
    }
    if (run.count < WORTH_A_VECTOR) {
        run_one_by_one(&r.plan, run);
        return CVT_OK;
    }
    unsigned widest = run.in_bytes > run.out_bytes ? run.in_bytes : run.out_bytes;
    unsigned narrowest = run.in_bytes + run.out_bytes - widest;
    // In 16-bit channels, bf16 stands for the high half of an f32. It has a guard bit for i8 at
    // most.
    bool has_halves = (arrays->src == CVT_F32 || arrays->dst == CVT_F32) && narrowest <= 2 &&
                      !run.seeds && !(r.plan.dst_is_integer && r.plan.dst_largest[0] > INT8_MAX);
    cvt_plan short_plan = has_halves ? make_plan(high_half(arrays->src), high_half(arrays->dst),
                                                 arrays->policy ? arrays->policy : &(cvt_policy){0})
                                     : r.plan;
    bool folds = has_halves && arrays->src == CVT_F32 && folds_to_bf16(&r.plan) &&
                 bits_to_work_on(arrays->dst) <= 16;
    r.plan = folds ? short_plan : r.plan;
    channel_width channels =
        channels_for_core(&r.plan, folds ? CVT_BF16 : arrays->src, arrays->dst);
    r.core = channels == CHANNELS_16 && suits_bytes_kernel(&r.plan, run)
                 ? r.kernels->bytes
                 : r.kernels->elements[channels];
    r.has_table = run.in_bytes == 1 && !run.seeds && run.count >= WORTH_A_TABLE;
    if (r.has_table)
        fill_table(&r, run);

    bool takes_short_cut = src.low != CVT_LOW_NOZERO && !run.flags && !is_tapered(&src) &&
                           !is_tapered(&dst) && run.count >= WORTH_THE_SHORT_CUT &&
                           !(r.has_table && (r.kernels->prefers_tables || format_bits(&src) < 8));
    size_t done = 0;
    if (takes_short_cut) {
        channels = has_halves ? CHANNELS_16 : run.seeds ? channels : channels_holding(8 * widest);
        span ordinary = r.plan.dst_is_integer
                            ? span_to_integers(&short_plan, has_halves ? CVT_BF16 : arrays->src,
                                               arrays->dst, 16U << channels)
                            : ordinary_span(&short_plan);
        done = run_short_cut(&r, r.kernels->ordinary[channels], &short_plan, ordinary, run);
    }
    run_whole(&r, part_of(run, done, run.count - done));
    return CVT_OK;
}

cvt_status cvt_convert_array(cvt_format src, const void *in, cvt_format dst, void *out,
                             size_t count, const cvt_policy *policy)
{
    return cvt_convert_arrays(&(cvt_arrays){
        .src = src, .dst = dst, .in = in, .out = out, .count = count, .policy = policy});
}
