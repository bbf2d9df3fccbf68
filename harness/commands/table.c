// Truth tables. Within one sign and class of input the result never comes back to an earlier
// value, so the end of a run can be found by bisection, even among 2^64 inputs.
#include "base/fail.h"
#include "base/output.h"
#include "commands/commands.h"
#include "ops/number.h"
#include "ops/policy.h"

typedef struct {
    const op *op;
    batch *vector;
    uint64_t highest;
    uint32_t seed;
} function;

static uint64_t result_for(const function *f, uint64_t x)
{
    if (f->op->kind == OP_ELEMENT) // a model is slow on one row
        return cvt_apply(&f->op->plan, x, f->seed).y;
    set_field(f->vector, 0, 0, x);
    run_model(f->op, f->vector);
    return get_field(f->vector, f->op->result, 0);
}

static uint64_t class_of(const function *f, uint64_t x)
{
    cvt_value value = value_of(f->op->src, x);
    cvt_stages stages = {0};
    if (f->op->kind == OP_ELEMENT) // what is out of range is a class of its own
        cvt_trace(&f->op->plan, x, f->seed, &stages);
    return 4 * value.kind + 2 * stages.overflow + value.negative;
}

static uint64_t end_of_run(const function *f, uint64_t first)
{
    uint64_t last = first, y = result_for(f, first), kind = class_of(f, first);
    bool may_skip = f->op->src != CVT_HIF8; // whose codes are not in order of value
    // The stride doubles while it stays inside the run, and then halves.
    for (uint64_t stride = 1, growing = true; may_skip && stride;
         stride = growing ? stride * 2 : stride / 2) {
        if (stride <= f->highest - last && class_of(f, last + stride) == kind &&
            result_for(f, last + stride) == y)
            last += stride;
        else
            growing = false;
    }
    return last < f->highest && result_for(f, last + 1) == y ? end_of_run(f, last + 1) : last;
}

static function function_of(const op *o)
{
    if (o->kind == OP_UNIT || o->unit || o->lanes > 1)
        fail("table is for a format or an op of one element, such as f32_to_e4m3");
    function f = {o, batch_new(o, 1), ones(o->fields[0].width), 0};
    batch_append(f.vector);
    const op_domain *given = domain_of(domain_from_options(o), o);
    int seed = field_with_role(o, ROLE_SEED);
    if (given->fields[0].restricted)
        fail("a table is always whole; only the seed can be --set");
    if (seed >= 0 && !given->fields[seed].pinned)
        fail("under --round sr a table is for one seed; give it with --set seed=VALUE");
    if (seed >= 0) {
        f.seed = (uint32_t)get_bits(given->fields[seed].pinned, 0, 32);
        set_field(f.vector, (unsigned)seed, 0, f.seed);
    }
    return f;
}

static void print_runs(const op *o, output *out)
{
    function f = function_of(o);
    int x_digits = (int)field_digits(o, 0), y_digits = 2 * (int)o->bytes[o->result];
    for (uint64_t first = 0, last;; first = last + 1) {
        last = end_of_run(&f, first);
        g_autofree char *line = g_strdup_printf(
            "%0*" G_GINT64_MODIFIER "x %0*" G_GINT64_MODIFIER "x %0*" G_GINT64_MODIFIER "x\n",
            x_digits, first, x_digits, last, y_digits, result_for(&f, first));
        output_write(out, line, strlen(line));
        if (last == f.highest)
            break;
    }
}

// The reals behind a run of doubles. A threshold is a double that ends in zeros, so an end that is
// one step away from such a double is open.
static char *interval_text(uint64_t first, uint64_t last)
{
    bool open_first = first & 1, open_last = (last & 0xFF) == 0xFF, negative = first >> 63;
    g_autofree char *inner = number_text(CVT_F64, first - open_first),
                    *outer = number_text(CVT_F64, last + open_last);
    return negative
               ? g_strdup_printf("%c%s, %s%c", "[("[open_last], outer, inner, "])"[open_first])
               : g_strdup_printf("%c%s, %s%c", "[("[open_first], inner, outer, "])"[open_last]);
}

// By code: the finite and infinite inputs that round to it.
static char **rounding_intervals(cvt_format format, uint64_t codes)
{
    char **intervals = g_new0(char *, codes);
    if (!fits_under_f64(limits_of(format)))
        return intervals;
    g_autofree char *name = g_strconcat("f64_to_", format_name(format), NULL);
    function f = function_of(op_from_options(name));
    const cvt_limits *f64 = limits_of(CVT_F64);
    for (unsigned negative = 0; negative <= 1; negative++) {
        uint64_t sign = negative ? f64->sign : 0;
        for (uint64_t first = sign, last; first <= (f64->infinity | sign); first = last + 1) {
            last = MIN(end_of_run(&f, first), f64->infinity | sign);
            char **known = &intervals[result_for(&f, first) >> limits_of(format)->pad];
            g_autofree char *text = interval_text(first, last), *earlier = *known;
            *known = earlier ? g_strconcat(text, " and ", earlier, NULL) : g_strdup(text);
        }
    }
    return intervals;
}

static void print_codes(cvt_format format, output *out)
{
    const cvt_limits *limits = limits_of(format);
    uint64_t codes = ones(limits->bits - limits->pad) + 1;
    if (limits->bits - limits->pad > 16)
        fail("%s has too many codes to list; try `cvtsim table %s_to_e4m3 --runs`",
             format_name(format), format_name(format));
    g_autofree char **intervals = rounding_intervals(format, codes);
    int bits_width = (int)limits->bits + 2 + (limits->pad > 0);
    fprintf(out->file, "%-4s  %-*s  %-14s  %s\n", "code", bits_width, "bits", "class",
            fits_under_f64(limits) ? "value              what rounds to it" : "value");
    for (uint64_t i = 0; i < codes; i++) {
        uint64_t code = i << limits->pad;
        g_autofree char *hex = code_text(code, limits->bits), *bits = fields_text(format, code);
        g_autofree char *value = number_text(format, code);
        g_autofree char *line = g_strdup_printf("%-4s  %-*s  %-14s  %-17s  %s", hex, bits_width,
                                                bits, class_names[value_of(format, code).kind],
                                                value, intervals[i] ? intervals[i] : "");
        fprintf(out->file, "%s\n", g_strchomp(line));
    }
}

int command_table(char **arguments)
{
    cvt_format format;
    bool is_format =
        arguments[0] && !arguments[1] && cvt_format_named(arguments[0], &format) == CVT_OK;
    cvt_block block;
    if (arguments[0] && cvt_block_named(arguments[0], &block) == CVT_OK)
        fail("%s is a block format; `cvtsim table %s` lists the codes of its elements",
             arguments[0], format_name(block.element));
    if (is_format && option("runs"))
        fail("--runs is for an op, such as f32_to_%s", format_name(format));
    const op *o = is_format ? NULL : op_argument(arguments, 0);
    output out = output_open(config.output);
    if (is_format)
        print_codes(format, &out);
    else
        print_runs(o, &out);
    output_close(&out);
    return EXIT_AGREED;
}
