// The C side of cvt_dpi_pkg.sv. It needs no simulator's header, because the standard fixes the
// types: a bit vector is an array of 32-bit words, lowest first.
// Each function returns an empty string, or what was wrong.
#include "../cvt.h"

// The package's policy_t.
typedef struct {
    uint32_t round, nan, flush;
    int32_t scale;
    uint32_t nan_code_low, nan_code_high, sr_width;
    uint32_t switches; // from bit 0 up: the bools of cvt_policy
} packed_policy;

enum { SR_LOW = 1, SATURATE_OVERFLOW = 2, SATURATE_INF = 4, DAZ = 8, POSITIVE_ZERO = 16 };

#pragma GCC visibility push(default)
const char *cvt_dpi_convert(const char *src, uint64_t x, const char *dst,
                            const packed_policy *policy, uint32_t seed, uint64_t *y,
                            uint32_t *flags);
const char *cvt_dpi_profile(const char *name, const char *src, const char *dst,
                            packed_policy *policy);
const char *cvt_dpi_cdna3(uint32_t op, uint32_t src0, uint32_t src1, uint32_t old, uint8_t sel,
                          uint8_t abs, uint8_t neg, uint8_t ovfl, uint64_t *dst);
const char *cvt_dpi_ascend(uint32_t op, const uint32_t *src, const uint32_t *mask, uint32_t part,
                           uint32_t round, uint32_t *dst);
#pragma GCC visibility pop

static const char *complaint(cvt_status status)
{
    return status == CVT_OK ? "" : cvt_status_text(status);
}

// An unknown name gives an invalid format, which the call that takes it reports.
static cvt_format format_named(const char *name)
{
    cvt_format format;
    return cvt_format_named(name, &format) == CVT_OK ? format : CVT_FORMAT_COUNT;
}

const char *cvt_dpi_convert(const char *src, uint64_t x, const char *dst,
                            const packed_policy *policy, uint32_t seed, uint64_t *y,
                            uint32_t *flags)
{
    const cvt_policy unpacked = {
        .round = policy->round,
        .nan = policy->nan,
        .flush = policy->flush,
        .scale = policy->scale,
        .nan_code = (uint64_t)policy->nan_code_high << 32 | policy->nan_code_low,
        .sr_width = policy->sr_width,
        .sr_low = policy->switches & SR_LOW,
        .saturate_overflow = policy->switches & SATURATE_OVERFLOW,
        .saturate_inf = policy->switches & SATURATE_INF,
        .daz = policy->switches & DAZ,
        .positive_zero = policy->switches & POSITIVE_ZERO,
    };
    cvt_result result = {0};
    cvt_status status =
        cvt_convert(format_named(src), x, format_named(dst), seed, &unpacked, &result);
    *y = result.y;
    *flags = result.flags;
    return complaint(status);
}

const char *cvt_dpi_profile(const char *name, const char *src, const char *dst,
                            packed_policy *policy)
{
    cvt_policy found = {0};
    cvt_status status = cvt_profile(name, format_named(src), format_named(dst), &found);
    *policy = (packed_policy){
        .round = found.round,
        .nan = found.nan,
        .flush = found.flush,
        .scale = found.scale,
        .nan_code_low = (uint32_t)found.nan_code,
        .nan_code_high = (uint32_t)(found.nan_code >> 32),
        .sr_width = found.sr_width,
        .switches = (uint32_t)(found.sr_low * SR_LOW | found.saturate_overflow * SATURATE_OVERFLOW |
                               found.saturate_inf * SATURATE_INF | found.daz * DAZ |
                               found.positive_zero * POSITIVE_ZERO),
    };
    return complaint(status);
}

const char *cvt_dpi_cdna3(uint32_t op, uint32_t src0, uint32_t src1, uint32_t old, uint8_t sel,
                          uint8_t abs, uint8_t neg, uint8_t ovfl, uint64_t *dst)
{
    const cvt_cdna3_operands in = {src0, src1, old, sel, abs, neg, ovfl};
    return complaint(cvt_cdna3(op, &in, dst));
}

const char *cvt_dpi_ascend(uint32_t op, const uint32_t *src, const uint32_t *mask, uint32_t part,
                           uint32_t round, uint32_t *dst)
{
    return complaint(
        cvt_ascend(op, (const uint8_t *)src, (const uint8_t *)mask, part, round, (uint8_t *)dst));
}
