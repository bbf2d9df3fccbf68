#include "ops/domain.h"

#include "base/config.h"
#include "base/fail.h"
#include "base/patterns.h"
#include "ops/block.h"
#include "ops/number.h"

#include <math.h>

#define INTERVAL(array, i) g_array_index(array, interval, i)

static void allow(field_domain *d, uint64_t low, uint64_t high)
{
    if (!d->restricted)
        g_array_set_size(d->intervals, 0);
    d->restricted = true;
    if (low <= high)
        g_array_append_val(d->intervals, ((interval){low, high}));
}

domain *whole_domain(const op *o)
{
    domain *d = g_new0(domain, 1);
    d->op = o;
    for (unsigned m = 0; m < o->member_count; m++) {
        const op *member = o->members[m];
        for (unsigned f = 0; f < o->result; f++) {
            const field *operand = &member->fields[f];
            field_domain *values = &d->members[member->number].fields[f];
            bool is_op = member->unit && f == 0;
            if (operand->width <= 64) {
                values->intervals = g_array_new(false, false, sizeof(interval));
                interval all = {is_op ? member->number : 0,
                                is_op ? member->number : field_highest(operand)};
                if (operand->width && operand->role == ROLE_TENSOR)
                    all = (interval){limits_of(CVT_F32)->least_normal, limits_of(CVT_F32)->largest};
                g_array_append_val(values->intervals, all);
            }
            if (is_op || !operand->width) {
                values->pinned = g_malloc0(MAX_FIELD_BYTES + 8);
                values->pinned[0] = is_op ? (uint8_t)member->number : 0;
            }
        }
    }
    return d;
}

// How many of a format's magnitudes are below a bound, or with `or_equal` not above it.
static uint64_t magnitudes_under(cvt_format format, double bound, bool or_equal)
{
    uint64_t low = 0, end = MAX(limits_of(format)->largest, limits_of(format)->infinity) + 1;
    while (low < end) {
        uint64_t middle = low + (end - low) / 2;
        double value = as_double(format, middle);
        if (value < bound || (or_equal && value == bound))
            low = middle + 1;
        else
            end = middle;
    }
    return low;
}

static void allow_magnitudes(cvt_format format, field_domain *d, uint64_t sign, double least,
                             double most)
{
    if (format == CVT_HIF8) { // whose codes are not in order of value
        for (uint64_t code = 0; code < limits_of(format)->sign; code++) {
            if (as_double(format, code) >= least && as_double(format, code) <= most)
                allow(d, code ? sign + code : 0, code ? sign + code : 0);
        }
        return;
    }
    uint64_t first = magnitudes_under(format, least, false),
             end = magnitudes_under(format, most, true);
    if (sign && limits_of(format)->quiet_nan == sign && first == 0 && end > 0) {
        allow(d, 0, 0); // the only zero is of both signs
        first = UINT64_C(1) << limits_of(format)->pad;
    }
    if (first < end)
        allow(d, sign + first, sign + end - 1);
}

// Numbers from low to high are up to two runs of codes, one for each sign.
static void allow_numbers(const op *o, field_domain *d, char **ends, const char *origin)
{
    double bounds[2], nearest[2];
    for (unsigned i = 0; i < 2; i++) {
        uint64_t code = 0;
        nearest[i] =
            parse_decimal(ends[i], CVT_F64, CVT_RNE, &code) ? as_double(CVT_F64, code) : NAN;
        parse_decimal(ends[i], CVT_F64, i ? CVT_RDN : CVT_RUP, &code);
        bounds[i] = as_double(CVT_F64, code);
        if (fabs(nearest[i]) > as_double(o->src, limits_of(o->src)->largest) &&
            !parse_decimal(ends[i], o->src, CVT_RNE, &code))
            fail("%s: %s:%s is beyond the range of %s", origin, ends[0], ends[1],
                 format_name(o->src));
    }
    if (!(nearest[0] <= nearest[1]))
        fail("%s: %s:%s is not a range of numbers, lowest first", origin, ends[0], ends[1]);
    allow(d, 1, 0); // it is restricted, even if to nothing
    if (!signbit(bounds[1]))
        allow_magnitudes(o->src, d, 0, bounds[0], bounds[1]);
    if (signbit(bounds[0]) && limits_of(o->src)->sign)
        allow_magnitudes(o->src, d, limits_of(o->src)->sign, -bounds[1], -bounds[0]);
}

static uint64_t operand_value(const op *o, unsigned f, const char *text, const char *origin)
{
    uint64_t value = 0;
    parse_operand(o, f, text, origin, (uint8_t *)&value);
    return value;
}

static void apply_range(const op *o, unsigned f, field_domain *d, const char *text,
                        const char *origin)
{
    g_auto(GStrv) ends = g_strsplit(text, ":", -1);
    if (g_strv_length(ends) != 2)
        fail("%s: expected FIELD=LO:HI, not '%s'", origin, text);
    if (!d->intervals)
        fail("%s: %s has over 64 bits, so it can only be pinned with --set", origin,
             o->fields[f].name);
    bool bits[] = {g_ascii_strncasecmp(ends[0], "0x", 2) == 0,
                   g_ascii_strncasecmp(ends[1], "0x", 2) == 0};
    if (holds_numbers(o, f) && !bits[0] && !bits[1]) {
        if (o->fields[f].width != o->src_bits)
            fail("%s: %s holds several numbers, so give the range as 0x bits", origin,
                 o->fields[f].name);
        allow_numbers(o, d, ends, origin);
        return;
    }
    // The bits of a negative number lie above those of the positive ones.
    if (*ends[1] == '-' && (*ends[0] != '-' || holds_numbers(o, f)))
        fail("%s: the range %s is empty; give the lower end first, and both ends in one way",
             origin, text);
    if (*ends[0] == '-' && holds_numbers(o, f))
        fail("%s: give both ends of %s as numbers, or both as 0x bits", origin, text);
    uint64_t low = operand_value(o, f, ends[0], origin),
             high = operand_value(o, f, ends[1], origin);
    if (low > high && *ends[0] == '-' && *ends[1] != '-' && !holds_numbers(o, f)) {
        allow(d, low, ones(o->fields[f].width)); // signed integers on both sides of zero
        low = 0;
    }
    if (low > high)
        fail("%s: the range %s is empty; give the lower bits first", origin, text);
    allow(d, low, high);
}

int by_low_end(const void *a, const void *b)
{
    uint64_t left = ((const interval *)a)->low, right = ((const interval *)b)->low;
    return (left > right) - (left < right);
}

static void tidy(const op *o, unsigned f, field_domain *d)
{
    GArray *runs = d->intervals;
    g_array_sort(runs, by_low_end);
    for (unsigned i = 1; i < runs->len; i++) {
        interval *before = &INTERVAL(runs, i - 1), next = INTERVAL(runs, i);
        if (next.low <= before->high || next.low == before->high + 1) {
            before->high = MAX(before->high, next.high);
            g_array_remove_index(runs, i--);
        }
    }
    if (runs->len == 0)
        fail("--range leaves no value of %s", o->fields[f].name);
    if (d->pinned && !domain_holds(d, get_bits(d->pinned, 0, 64)))
        fail("--set and --range leave no value of %s", o->fields[f].name);
    if (d->pinned) {
        d->restricted = false;
        allow(d, get_bits(d->pinned, 0, 64), get_bits(d->pinned, 0, 64));
    } else if (domain_last_index(d) == 0) {
        d->pinned = g_malloc0(MAX_FIELD_BYTES + 8);
        put_bits(d->pinned, 0, 64, INTERVAL(runs, 0).low);
    }
}

// A range for a block's values is one for each of them.
static void restrict_elements(const op *o, field_domain *d, const char *text, const char *origin)
{
    const op *one = part_of_block_op(o, PART_ELEMENT);
    if (!d->elements)
        d->elements = &whole_domain(one)->members[0].fields[0];
    apply_range(one, 0, d->elements, text, origin);
}

static void restrict_member(const op *o, const op *member, op_domain *d)
{
    g_autoptr(GPtrArray) settings = option_settings(NULL, member->name);
    for (unsigned i = 0; i < settings->len; i++) {
        const setting *s = settings->pdata[i];
        bool pins = g_str_equal(s->row->name, "set");
        if (!pins && !g_str_equal(s->row->name, "range"))
            continue;
        g_auto(GStrv) parts = g_strsplit(s->value, "=", 2);
        int found = parts[0] && parts[1] ? field_named(o, g_strstrip(parts[0])) : -1;
        unsigned f = (unsigned)found;
        if (found < 0 || f >= o->result || o->fields[f].role == ROLE_OP)
            fail("%s: '%s' is not %s for an operand of %s, which has: %s", s->origin, s->value,
                 s->row->argument, o->name, field_names(o, o->kind == OP_UNIT, o->result));
        if (!member->fields[f].width)
            continue;
        d->restricted = true;
        if (pins) {
            d->fields[f].pinned = g_malloc0(MAX_FIELD_BYTES + 8);
            parse_operand(member, f, g_strstrip(parts[1]), s->origin, d->fields[f].pinned);
        } else if (is_block_op(member) && f == 0) {
            restrict_elements(member, &d->fields[f], g_strstrip(parts[1]), s->origin);
        } else {
            apply_range(member, f, &d->fields[f], g_strstrip(parts[1]), s->origin);
        }
    }
    for (unsigned f = 0; f < o->result; f++) {
        field_domain *values = &d->fields[f];
        bool given = member->fields[f].width && member->fields[f].role != ROLE_OP;
        if (given && values->intervals)
            tidy(member, f, values);
        if (values->elements)
            tidy(member, f, values->elements);
        if (values->pinned) // a replay sets one block
            values->elements = NULL;
        values->restricted = given && (values->restricted || values->pinned);
    }
}

// The default is a setting like any other, so that a report shows it. `ver` takes what a file has.
static void pin_tensor_by_default(const op *o)
{
    if (field_with_role(o, ROLE_TENSOR) < 0 || command_takes(FOR_VER))
        return;
    g_autoptr(GPtrArray) settings = option_settings(NULL, o->name);
    for (unsigned i = 0; i < settings->len; i++) {
        const setting *s = settings->pdata[i];
        bool restricts = g_str_equal(s->row->name, "set") || g_str_equal(s->row->name, "range");
        if (restricts && g_regex_match_simple("^\\s*tensor\\s*=", s->value,
                                              BYTES_IN_LINES | G_REGEX_CASELESS, 0))
            return;
    }
    if (config.over && g_ascii_strcasecmp(config.over->value, "tensor") == 0)
        return;
    g_autofree char *number = number_text(CVT_F32, neutral_tensor(o));
    add_setting((setting){option_row_named("set"), g_strconcat("tensor=", number, NULL), LEVEL_FILE,
                          g_strdup(o->name), "the default tensor scale"});
}

domain *domain_from_options(const op *o)
{
    pin_tensor_by_default(o);
    domain *d = whole_domain(o);
    for (unsigned m = 0; m < o->member_count; m++) {
        op_domain *values = &d->members[o->members[m]->number];
        restrict_member(o, o->members[m], values);
        d->restricted |= values->restricted;
    }
    return d;
}

bool domain_holds(const field_domain *d, uint64_t value)
{
    for (unsigned i = 0; i < d->intervals->len; i++) {
        if (value >= INTERVAL(d->intervals, i).low && value <= INTERVAL(d->intervals, i).high)
            return true;
    }
    return false;
}

bool domain_holds_row(const domain *d, const batch *b, size_t row)
{
    const op_domain *member = domain_of(d, op_of_row(d->op, b, row));
    for (unsigned f = 0; member->restricted && f < b->result; f++) {
        const field_domain *values = &member->fields[f];
        for (unsigned k = 0, bits = d->op->src_bits; values->elements && k < d->op->lanes; k++) {
            if (!domain_holds(values->elements, get_bits(cell(b, f, row), k * bits, bits)))
                return false;
        }
        if (values->restricted &&
            (values->pinned ? memcmp(values->pinned, cell(b, f, row), b->bytes[f]) != 0
                            : !domain_holds(values, get_field(b, f, row))))
            return false;
    }
    return true;
}

uint64_t domain_last_index(const field_domain *d)
{
    uint64_t last = d->intervals->len - 1;
    for (unsigned i = 0; i < d->intervals->len; i++)
        last += INTERVAL(d->intervals, i).high - INTERVAL(d->intervals, i).low;
    return last;
}

uint64_t domain_value(const field_domain *d, uint64_t index, uint64_t *following)
{
    const interval *run = &INTERVAL(d->intervals, 0);
    for (; index > run->high - run->low; run++)
        index -= run->high - run->low + 1;
    if (following)
        *following = run->high - run->low - index;
    return run->low + index;
}
