// The explorer's view of libcvt, compiled with it to WebAssembly.
//
// A call takes plain numbers, and answers by handing named values to the page, which collects
// them in an object. So no struct layout is repeated in JavaScript.
#include "word.h"

#include "block/block.h"
#include "block/options.h"
#include "options.h"
#include "tapered.h"
#include "unit.h"

// Supplied by model.js.
void put_flag(const char *name, bool value);
void put_number(const char *name, double value);
void put_bits(const char *name, uint64_t value);
void put_text(const char *name, const char *value);
void put_exact(const char *name, bool negative, uint64_t significand, int exponent);

#define PUT(type, record, member) put_##type(#member, (record).member)

// ---- Tables ----

// The page writes a format's name here.
char typed_name[64];

cvt_status describe_format(cvt_format format)
{
    cvt_format_row row;
    cvt_limits limits;
    char name[CVT_NAME_BYTES];
    if (cvt_format_describe(format, &row) != CVT_OK)
        return CVT_BAD_FORMAT;
    cvt_format_limits(format, &limits);
    cvt_format_name(format, name);
    put_number("id", format);
    put_text("name", name);
    PUT(number, row, exponent_bits);
    PUT(number, row, mantissa_bits);
    PUT(number, row, pad);
    PUT(number, limits, bits);
    PUT(flag, limits, is_integer);
    PUT(bits, limits, sign);
    PUT(bits, limits, largest);
    PUT(bits, limits, infinity);
    PUT(bits, limits, lowest);
    PUT(bits, limits, least_normal);
    put_bits("top_magnitude", limits.is_integer ? limits.largest : largest_rank(&row));
    put_flag("is_tapered", is_tapered(&row));
    put_flag("is_nosub", row.low == CVT_LOW_NOSUB);
    return CVT_OK;
}

bool describe_listed_format(unsigned index)
{
    return cvt_format_listed(index) && describe_format(cvt_format_listed(index)->format) == CVT_OK;
}

cvt_status describe_typed_format(void)
{
    cvt_format format;
    cvt_status status = cvt_format_named(typed_name, &format);
    return status == CVT_OK ? describe_format(format) : status;
}

#define MEMBER_NAME(member, ...) #member,
static const char *const members[] = {CVT_OPTIONS(MEMBER_NAME)};

bool describe_option(option_id id)
{
    if (id >= OPTION_COUNT)
        return false;
    const element_option *row = &element_options[id];
    put_text("member", members[id]);
    PUT(text, *row, name);
    PUT(number, *row, kind);
    PUT(number, *row, first);
    PUT(number, *row, most);
    put_text("words", row->argument ? row->argument : "off|on");
    return true;
}

static void put_policy(const cvt_policy *policy)
{
    for (option_id id = 0; id < OPTION_COUNT; id++)
        put_number(members[id], option_value(policy, id));
    PUT(bits, *policy, nan_code);
}

void describe_default_policy(cvt_format dst)
{
    cvt_policy policy = default_policy(dst);
    put_policy(&policy);
}

bool describe_profile(unsigned index)
{
    const cvt_profile_row *row = cvt_profile_info(index);
    if (!row)
        return false;
    PUT(text, *row, name);
    PUT(text, *row, description);
    PUT(text, *row, pairs);
    return true;
}

cvt_status profile_policy(unsigned index, cvt_format src, cvt_format dst)
{
    const cvt_profile_row *row = cvt_profile_info(index);
    cvt_policy policy = {0};
    cvt_status status = cvt_profile(row ? row->name : "", src, dst, &policy);
    put_policy(&policy);
    return status;
}

// ---- One element ----

static cvt_value value_of(cvt_format format, uint64_t code)
{
    cvt_value value = {0};
    cvt_classify(format, code, &value);
    return value;
}

void classify(cvt_format format, uint64_t code)
{
    cvt_value value = value_of(format, code);
    PUT(number, value, kind);
    put_exact("exact", value.negative, value.significand, value.exponent);
}

static void put_stages(const cvt_stages *stages)
{
    PUT(flag, *stages, sign);
    PUT(flag, *stages, is_inf);
    PUT(flag, *stages, is_nan);
    PUT(number, *stages, power);
    PUT(number, *stages, exponent);
    PUT(bits, *stages, significand);
    PUT(number, *stages, point);
    PUT(number, *stages, below_normal);
    PUT(number, *stages, shift);
    PUT(bits, *stages, kept);
    PUT(flag, *stages, guard);
    PUT(flag, *stages, sticky);
    PUT(bits, *stages, random);
    PUT(bits, *stages, truncated);
    PUT(bits, *stages, magnitude);
    PUT(flag, *stages, is_odd);
    PUT(flag, *stages, round_up);
    PUT(flag, *stages, tiny);
    PUT(flag, *stages, flushed);
    PUT(flag, *stages, under_range);
    PUT(flag, *stages, overflow);
    put_flag("has_inner", stages->has_neighbour[0]);
    PUT(bits, stages->result, y);
    PUT(number, stages->result, flags);
}

// The input's value and those around it, as if the exponent range had no top.
static void put_neighbours(const cvt_stages *s)
{
    int exponent = s->power - (int)s->point;
    int step = exponent + (int)s->shift;
    put_exact("exact", s->sign, s->significand, exponent);
    put_exact("inner", s->sign, s->kept, step);
    put_exact("tie", s->sign, 2 * s->kept + 1, step - 1);
    put_exact("outer", s->sign, s->kept + 1, step);
}

// Only a stochastic trace keeps the fraction of an input far below one step, so
// `rest` is taken from here in every mode.
static void put_odds(cvt_format src, uint64_t x, cvt_format dst, cvt_policy policy)
{
    cvt_plan plan;
    cvt_stages stages;
    policy.round = CVT_SR;
    if (cvt_prepare(src, dst, &policy, &plan) != CVT_OK) { // the pair has no default width
        policy.sr_width = CVT_MAX_SR_WIDTH;
        cvt_prepare(src, dst, &policy, &plan);
    }
    cvt_trace(&plan, x, 0, &stages);
    PUT(bits, stages, rest);
    PUT(number, stages, random_bits);
    PUT(bits, stages, chances);
    put_number("fraction", (double)stages.rest * 0x1p-64);
}

// The page writes the options here, in the order of their rows.
int option_values[OPTION_COUNT];

cvt_status trace(cvt_format src, uint64_t x, cvt_format dst, uint32_t seed, uint64_t nan_code)
{
    cvt_policy policy = {.nan_code = nan_code};
    for (option_id id = 0; id < OPTION_COUNT; id++)
        set_option_value(&policy, id, option_values[id]);
    cvt_plan plan;
    cvt_status status = cvt_prepare(src, dst, &policy, &plan);
    if (status != CVT_OK)
        return status;
    cvt_stages stages;
    cvt_trace(&plan, x, seed, &stages);
    put_stages(&stages);
    put_neighbours(&stages);
    put_odds(src, x, dst, policy);
    return CVT_OK;
}

// A magnitude is a code without its sign and padding; of hif8, its place in the order of values.
void code_of_magnitude(cvt_format format, uint64_t magnitude)
{
    put_bits("code",
             format == CVT_HIF8 ? code_of_rank(magnitude) : magnitude << row_of(format).pad);
}

// The step from a finite code to the next larger magnitude, which may lie past the largest.
void step_from(cvt_format format, uint64_t code)
{
    cvt_value value = value_of(format, code);
    put_exact("start", value.negative, value.significand, value.exponent);
    put_exact("end", value.negative, value.significand + 1, value.exponent);
}

// ---- Instructions, numbered through all units ----

// One vector, which the page writes and reads in the module's memory.
static uint8_t vector[MAX_FIELDS][MAX_FIELD_BYTES], *cells[MAX_FIELDS];

static const cvt_op *instruction(unsigned index)
{
    const cvt_unit *const *unit = cvt_units;
    for (; *unit && index >= (*unit)->op_count; unit++)
        index -= (*unit)->op_count;
    for (unsigned f = 0; f < MAX_FIELDS; f++)
        cells[f] = vector[f];
    return *unit ? &(*unit)->ops[index] : NULL;
}

bool describe_instruction(unsigned index)
{
    const cvt_op *op = instruction(index);
    if (!op)
        return false;
    PUT(text, *op, name);
    put_text("unit", op->unit->name);
    put_number("source", op->src);
    put_number("destination", op->dst);
    PUT(number, *op, lanes);
    put_flag("converts", op->lane);
    return true;
}

bool describe_field(unsigned index, unsigned column)
{
    const cvt_op *op = instruction(index);
    cvt_column described;
    if (!cvt_op_column(op, column, &described))
        return false;
    const field own = field_of(op, FIRST_FIELD + column);
    PUT(text, described, name);
    PUT(number, described, bits);
    PUT(number, described, bytes);
    PUT(flag, described, is_result);
    PUT(number, own, role);
    PUT(number, own, values);
    put_number("address", (double)(uintptr_t)cells[FIRST_FIELD + column]);
    return true;
}

bool describe_assumption(unsigned index, unsigned number)
{
    const cvt_unit *unit = instruction(index)->unit;
    if (number >= unit->assumption_count)
        return false;
    PUT(text, unit->assumptions[number], name);
    PUT(text, unit->assumptions[number], mismatches);
    return true;
}

// An op that converts nothing is followed from its first field to its last.
static lane lane_of(const cvt_op *op, unsigned k)
{
    return op->lane ? op->lane(op, cells, k)
                    : (lane){.field = FIRST_FIELD, .result_field = op->unit->field_count - 1};
}

cvt_status describe_lane(unsigned index, unsigned k)
{
    const cvt_op *op = instruction(index);
    const lane l = lane_of(op, k);
    put_text("operand", op->unit->fields[l.field].name);
    put_number("from", l.bit);
    put_text("result", op->unit->fields[l.result_field].name);
    put_number("to", l.result_bit);
    PUT(flag, l, masked_off);
    PUT(number, l, mask_bit);
    PUT(bits, l, x);
    PUT(bits, l, seed);
    put_number("rests_on", op->rests_on ? op->rests_on(op, &l, NULL) : 0);
    return CVT_OK;
}

cvt_status describe_lane_policy(unsigned index, unsigned k)
{
    const cvt_op *op = instruction(index);
    const lane l = lane_of(op, k);
    put_policy(&l.policy);
    return CVT_OK;
}

// Answers only where the op departs from its policy.
cvt_status describe_own_rule(unsigned index, unsigned k)
{
    const cvt_op *op = instruction(index);
    const lane l = lane_of(op, k);
    cvt_stages stages;
    const char *rule = op->lane ? trace_unit_lane(op, &l, &stages) : NULL;
    if (rule) {
        put_stages(&stages);
        put_text(l.own_rounding ? "rounding_rule" : "packing_rule", rule);
    }
    return CVT_OK;
}

cvt_status execute(unsigned index)
{
    const cvt_op *op = instruction(index);
    op->model(op, cells);
    return CVT_OK;
}

// ---- Blocks ----

// The page writes f32 values here, and reads what an MX block makes of them.
uint32_t block_values[CVT_MAX_LANES];

cvt_status through_block(cvt_format element, cvt_scale_rule rule, unsigned count)
{
    cvt_block block = default_block(CVT_MX, element);
    block.scale_rule = rule;
    block_plan in, out;
    cvt_status status = cvt_prepare_block(&block, CVT_F32, QUANTIZE, &in);
    if (status != CVT_OK ||
        (status = cvt_prepare_block(&block, CVT_F32, DEQUANTIZE, &out)) != CVT_OK)
        return status;
    uint8_t scale = cvt_scale_of_block(&in, block_values, sizeof *block_values, count, 0);
    for (unsigned i = 0; i < count; i++) {
        uint8_t code = cvt_quantize_element(&in, block_values[i], scale, 0, 0);
        block_values[i] = cvt_dequantize_element(&out, code, scale, 0);
    }
    const cvt_format_row row = row_of(element);
    put_number("scale", scale);
    put_bits("least", cvt_dequantize_element(&out, 1, scale, 0));
    put_bits("most", cvt_dequantize_element(&out, (uint8_t)largest_code(&row), scale, 0));
    return CVT_OK;
}
