// The C side of cvt_dpi_pkg.sv. It needs no simulator's header, because the standard fixes the
// types: a bit vector is an array of 32-bit words, lowest first.
// Each function returns an empty string, or what was wrong.
#include "../options.h"

#pragma GCC visibility push(default)
const char *cvt_dpi_convert(const char *src, uint64_t x, const char *dst, const uint32_t *policy,
                            uint32_t seed, uint64_t *y, uint32_t *flags);
const char *cvt_dpi_profile(const char *name, const char *src, const char *dst, uint32_t *policy);
const char *cvt_dpi_cdna3(uint32_t op, uint32_t src0, uint32_t src1, uint32_t old, uint8_t sel,
                          uint8_t abs, uint8_t neg, uint8_t ovfl, uint64_t *dst);
const char *cvt_dpi_ascend(uint32_t op, const uint32_t *src, const uint32_t *mask, uint32_t part,
                           uint32_t round, uint32_t *dst);
#pragma GCC visibility pop

static const char *complaint(cvt_status status)
{
    return status == CVT_OK ? "" : cvt_status_text(status);
}

static cvt_status formats_named(const char *src, const char *dst, cvt_format *from, cvt_format *to)
{
    cvt_status status = cvt_format_named(src, from);
    return status == CVT_OK ? cvt_format_named(dst, to) : status;
}

const char *cvt_dpi_convert(const char *src, uint64_t x, const char *dst, const uint32_t *policy,
                            uint32_t seed, uint64_t *y, uint32_t *flags)
{
    const cvt_policy unpacked = unpack_policy(policy);
    cvt_format from, to;
    cvt_result result = {0};
    cvt_status status = formats_named(src, dst, &from, &to);
    if (status == CVT_OK)
        status = cvt_convert(from, x, to, seed, &unpacked, &result);
    *y = result.y;
    *flags = result.flags;
    return complaint(status);
}

const char *cvt_dpi_profile(const char *name, const char *src, const char *dst, uint32_t *policy)
{
    cvt_policy found = {0};
    cvt_format from, to;
    cvt_status status = formats_named(src, dst, &from, &to);
    if (status == CVT_OK)
        status = cvt_profile(name, from, to, &found);
    pack_policy(&found, policy);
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
