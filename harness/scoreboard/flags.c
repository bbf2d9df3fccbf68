#include "scoreboard/flags.h"

static const struct {
    const char *name, *text;
} classes[INPUT_CLASSES] = {
    [INPUT_SIGNALLING_NAN] = {"signalling-nan", "signalling NaN inputs"},
    [INPUT_QUIET_NAN] = {"quiet-nan", "quiet NaN inputs"},
    [INPUT_INFINITE] = {"inf", "infinite inputs"},
    [INPUT_ZERO] = {"zero", "zero inputs"},
    [INPUT_OVERFLOWING] = {"overflow", "overflowing inputs"},
    [INPUT_TINY] = {"tiny", "tiny inputs"},
    [INPUT_ORDINARY] = {"ordinary", "ordinary inputs"},
    [INPUT_MIXED] = {"mixed", "packs of mixed inputs"},
};

unsigned number_of_flag_fault(flag_fault fault)
{
    return (fault.input * 2 + fault.is_missed) * FLAG_COUNT + fault.flag;
}

flag_fault flag_fault_numbered(unsigned number)
{
    return (flag_fault){number / FLAG_COUNT / 2, number / FLAG_COUNT % 2, number % FLAG_COUNT};
}

const char *flag_fault_text(flag_fault fault)
{
    g_autofree char *text = g_strdup_printf("%s that %s %s", classes[fault.input].text,
                                            fault.is_missed ? "fail to raise" : "wrongly raise",
                                            flag_rows[fault.flag].name);
    return g_intern_string(text);
}

const char *input_class_name(input_class input)
{
    return classes[input].name;
}

static bool is_below_normal(const op *o, const cvt_stages *s, uint64_t steps_up)
{
    const cvt_limits *dst = limits_of(o->dst);
    return !dst->is_integer && (s->under_range || s->truncated + steps_up <
                                                      magnitude_of_code(o->dst, dst->least_normal));
}

input_class class_of_input(const op *o, const lane *l, const cvt_stages *s)
{
    cvt_class kind = value_of(o->src, l->x).kind;
    return kind == CVT_SIGNALLING_NAN ? INPUT_SIGNALLING_NAN
           : kind == CVT_QUIET_NAN    ? INPUT_QUIET_NAN
           : kind == CVT_INFINITE     ? INPUT_INFINITE
           : kind == CVT_ZERO         ? INPUT_ZERO
           : s->overflow              ? INPUT_OVERFLOWING
           : is_below_normal(o, s, 0) ? INPUT_TINY
                                      : INPUT_ORDINARY;
}

unsigned flags_that_follow(const op *o, const lane *l, const cvt_stages *s, uint64_t seen)
{
    input_class input = class_of_input(o, l, s);
    cvt_class wanted = value_of(o->dst, s->result.y).kind, got = value_of(o->dst, seen).kind;
    if (input == INPUT_SIGNALLING_NAN || input == INPUT_ZERO)
        return 0;
    if (s->is_nan || s->is_inf) // invalid says whether it has left its class
        return wanted != got && MAX(wanted, got) >= CVT_INFINITE ? CVT_INVALID : 0;
    if (!s->guard && !s->sticky && !s->overflow) // any other value is inexact
        return (CVT_INEXACT | (input == INPUT_TINY ? CVT_UNDERFLOW : 0U)) & ~s->result.flags;
    // Within a step of an edge, the way that a value rounds decides which side it is on.
    if (s->has_neighbour[0] && !s->has_neighbour[1])
        return CVT_OVERFLOW | CVT_INVALID | (limits_of(o->dst)->is_integer ? CVT_INEXACT : 0U);
    return input == INPUT_TINY && !is_below_normal(o, s, 1) ? CVT_UNDERFLOW : 0;
}
