// Every element option, once. The library's checks, DPI, the formal model, the command's parsing,
// help and search, the ${NAME}s of option files and the explorer all read these rows.
#pragma once

#include "format.h"

typedef enum {
    OPTION_CHOICE, // the number of one of the argument's words
    OPTION_SWITCH, // takes no argument
    OPTION_NUMBER,
    OPTION_SET, // a bit for each of the argument's words
    OPTION_NAN, // a choice, some of whose words end in the policy's nan_code
} option_kind;

// A row: the member of cvt_policy, its ${NAME}, its bits when packed, its range; then the option's
// kind, name, argument and help. A value below `first` is the default, and has no word.
// clang-format off
//      member             ${NAME}            bits  least  first  most
#define CVT_OPTIONS(ROW) \
    ROW(round,             "ROUND",             32,     0,     0, CVT_SR,             CHOICE, "round",       "rne|rna|rtz|rup|rdn|rto|sr", "the rounding mode (rne; rtz to an integer; rna to hif8)") \
    ROW(flush,             "FLUSH",             32,     0,     0, CVT_FLUSH_AFTER,    CHOICE, "flush",       "none|before|after", "give zero below the least normal, judged before or after rounding") \
    ROW(daz,               "DAZ",                1,     0,     0, 1,                  SWITCH, "daz",         NULL, "a subnormal input counts as zero") \
    ROW(saturate_overflow, "SATURATE_OVERFLOW",  1,     0,     0, 1,                  CHOICE, "overflow",    "ieee|saturate", "the result of a finite value that is too large") \
    ROW(saturate_inf,      "SATURATE_INF",       1,     0,     0, 1,                  CHOICE, "inf",         "ieee|saturate", "the result of an infinite input") \
    ROW(nan,               "NAN_RULE",          32,     0,     0, CVT_NAN_ALL_CODE,   NAN,    "nan",         "signed|payload|inf|CODE|signed:CODE|any|quiet|all:CODE", "the result of NaN") \
    ROW(positive_zero,     "POSITIVE_ZERO",      1,     0,     0, 1,                  CHOICE, "zero",        "signed|positive", "the sign of a zero result") \
    ROW(scale,             "SCALE",             32, -4096, -4096, CVT_MAX_SCALE,      NUMBER, "scale",       "N", "multiply by 2^N first") \
    ROW(sr_width,          "SR_WIDTH",          32,     0,     1, CVT_MAX_SR_WIDTH,   NUMBER, "sr-width",    "N", "the number of random bits") \
    ROW(sr_low,            "SR_LOW",             1,     0,     0, 1,                  CHOICE, "sr-bits",     "high|low", "the end of the seed that they come from") \
    ROW(sr_variant,        "SR_VARIANT",        32,     0,     0, CVT_SR_C,           CHOICE, "sr-variant",  "a|b|c", "cut the fraction to that width downward, to nearest, or to nearest-even") \
    ROW(negative,          "NEGATIVE",          32,     0,     1, CVT_NEGATIVE_ABS,   CHOICE, "negative",    "nan|zero|abs", "what an unsigned float makes of a value below zero (nan; abs for e8m0)") \
    ROW(int_invalid,       "INT_INVALID",       32,     0,     0, CVT_INT_TOP_BIT,    CHOICE, "int-invalid", "zero|max|indefinite|top-bit", "the integer for NaN, Inf or a value out of range") \
    ROW(tininess_before,   "TININESS",           1,     0,     0, 1,                  CHOICE, "tininess",    "after|before", "judge underflow after or before rounding") \
    ROW(flag_rules,        "FLAG_RULES",        32,     0,     0, 0x1F,               SET,    "flags",       "none|inf-silent|nan-signals|flush-exact|overflow-invalid", "departures from IEEE 754's flags, with commas")
// clang-format on

#define OPTION_ID(member, ...) OPTION_##member,
typedef enum { CVT_OPTIONS(OPTION_ID) OPTION_COUNT } option_id;

typedef struct {
    const char *variable;
    unsigned bits;
    int least, first, most;
    option_kind kind;
    const char *name, *argument, *help;
} element_option;

#define OPTION_ROW(member, variable, bits, least, first, most, kind, name, argument, help)         \
    {variable, bits, least, first, most, OPTION_##kind, name, argument, help},
__attribute__((unused)) static const element_option element_options[] = {CVT_OPTIONS(OPTION_ROW)};

INLINE int option_value(const cvt_policy *policy, option_id id)
{
#define GET_OPTION(member, ...) id == OPTION_##member ? (int)policy->member:
    return CVT_OPTIONS(GET_OPTION) 0;
}

INLINE void set_option_value(cvt_policy *policy, option_id id, int value)
{
#define SET_OPTION(member, ...)                                                                    \
    if (id == OPTION_##member)                                                                     \
        policy->member = (__typeof__(policy->member))value;
    CVT_OPTIONS(SET_OPTION)
}

INLINE bool option_in_range(const cvt_policy *policy, option_id id)
{
    int value = option_value(policy, id);
    return value >= element_options[id].least && value <= element_options[id].most;
}

INLINE bool names_a_code(cvt_nan_rule rule)
{
    return rule == CVT_NAN_CODE || rule == CVT_NAN_SIGNED_CODE || rule == CVT_NAN_ALL_CODE;
}

// ---- Defaults that depend on the formats ----

// An integer source has as many random bits as f32 would.
INLINE unsigned random_width(const cvt_format_row *src, const cvt_format_row *dst,
                             const cvt_policy *policy)
{
    unsigned from = is_integer(src) ? row_of(CVT_F32).mantissa_bits : src->mantissa_bits;
    unsigned to = is_integer(dst) ? 0 : dst->mantissa_bits, lost = from > to ? from - to : 0;
    unsigned by_default = lost < CVT_MAX_SR_WIDTH ? lost : CVT_MAX_SR_WIDTH;
    return policy->sr_width ? policy->sr_width : by_default;
}

// The command and the profiles truncate to an integer, as a cast in C does. To hif8 they round
// as its makers do.
INLINE cvt_policy default_policy(cvt_format dst)
{
    bool to_integer = row_of(dst).specials == CVT_SPECIALS_INTEGER;
    return (cvt_policy){.round = to_integer ? CVT_RTZ : dst == CVT_HIF8 ? CVT_RNA : CVT_RNE};
}

INLINE cvt_negative negative_rule(cvt_format dst, const cvt_policy *policy)
{
    return policy->negative != CVT_NEGATIVE_USUAL ? policy->negative
           : dst == CVT_E8M0                      ? CVT_NEGATIVE_ABS
                                                  : CVT_NEGATIVE_NAN;
}

// ---- A policy as one vector of bits: nan_code, then the rows from the first up ----

#define OPTION_BITS(member, name, bits, ...)                                                       \
    +(bits) // NOLINT(bugprone-macro-parentheses): one of a sum
enum { PACKED_POLICY_WORDS = (64 CVT_OPTIONS(OPTION_BITS) + 31) / 32 };

INLINE void pack_policy(const cvt_policy *policy, uint32_t words[PACKED_POLICY_WORDS])
{
    for (unsigned i = 0; i < PACKED_POLICY_WORDS; i++)
        words[i] = i < 2 ? (uint32_t)(policy->nan_code >> 32 * i) : 0;
    for (unsigned id = 0, at = 64; id < OPTION_COUNT; id++) {
        for (unsigned bit = 0; bit < element_options[id].bits; bit++, at++)
            words[at / 32] |= ((uint32_t)option_value(policy, id) >> bit & 1) << at % 32;
    }
}

INLINE cvt_policy unpack_policy(const uint32_t words[PACKED_POLICY_WORDS])
{
    cvt_policy policy = {.nan_code = (uint64_t)words[1] << 32 | words[0]};
    unsigned at = 64;
#pragma GCC unroll 64
    for (unsigned id = 0; id < OPTION_COUNT; id++) {
        unsigned bits = element_options[id].bits;
        uint64_t both = (uint64_t)words[(at + bits - 1) / 32] << 32 | words[at / 32];
        set_option_value(&policy, id, (int)(both >> at % 32 & low_bits(bits)));
        at += bits;
    }
    return policy;
}
