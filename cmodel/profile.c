// Vendors' converters as sets of element options. A function chooses them by the pair of formats,
// and returns false for a pair that the converter lacks.
#include "names.h"
#include "options.h"

#define ARM_ALTERNATIVE_HALF CVT_FLOAT(0, 5, 10, 15, CVT_SPECIALS_NONE, CVT_LOW_SUBNORMALS, 0)

typedef bool chooser(const cvt_format_row *src, const cvt_format_row *dst, cvt_policy *policy);

static bool is_amd_fp8(const cvt_format_row *f)
{
    return f->format == CVT_E4M3FNUZ || f->format == CVT_E5M2FNUZ;
}

static bool is_ocp_fp8(const cvt_format_row *f)
{
    return f->format == CVT_E4M3 || f->format == CVT_E5M2;
}

static bool is_f32_or_f64(const cvt_format_row *f)
{
    return f->format == CVT_F32 || f->format == CVT_F64;
}

static bool is_16_bit(const cvt_format_row *f)
{
    return f->format == CVT_F16 || f->format == CVT_BF16;
}

static void set_nan(cvt_policy *policy, cvt_nan_rule rule, const cvt_format_row *dst, uint64_t code)
{
    policy->nan = rule;
    policy->nan_code = code << dst->pad;
}

// ---- AMD and Huawei ----

static bool cdna3(const cvt_format_row *src, const cvt_format_row *dst, cvt_policy *policy)
{
    (void)policy;
    return (src->format == CVT_F32 && is_amd_fp8(dst)) ||
           (is_amd_fp8(src) && dst->format == CVT_F32);
}

static bool cdna3_ovfl(const cvt_format_row *src, const cvt_format_row *dst, cvt_policy *policy)
{
    policy->saturate_overflow = policy->saturate_inf = true;
    return cdna3(src, dst, policy);
}

static bool hip(const cvt_format_row *src, const cvt_format_row *dst, cvt_policy *policy)
{
    bool widens = is_amd_fp8(src);
    const cvt_format_row *wide = widens ? dst : src;
    policy->saturate_overflow = policy->sr_low = true;
    if (widens)
        set_nan(policy, CVT_NAN_CODE, dst, beyond_largest(dst) + 1);
    return (widens || is_amd_fp8(dst)) && (is_f32_or_f64(wide) || is_16_bit(wide));
}

static bool rocblas(const cvt_format_row *src, const cvt_format_row *dst, cvt_policy *policy)
{
    return hip(src, dst, policy) && cdna3(src, dst, policy);
}

static bool hip_bf16(const cvt_format_row *src, const cvt_format_row *dst, cvt_policy *policy)
{
    policy->nan = CVT_NAN_PAYLOAD;
    return (is_f32_or_f64(src) && dst->format == CVT_BF16) ||
           (src->format == CVT_BF16 && is_f32_or_f64(dst));
}

static bool ascend(const cvt_format_row *src, const cvt_format_row *dst, cvt_policy *policy)
{
    (void)policy;
    cvt_format other = src->format == CVT_BF16 ? dst->format : src->format;
    return (src->format == CVT_BF16 || dst->format == CVT_BF16) &&
           (other == CVT_E1M2 || other == CVT_E2M1);
}

// ---- NVIDIA ----

static bool ptx(const cvt_format_row *src, const cvt_format_row *dst, cvt_policy *policy)
{
    if (is_integer(dst)) {
        policy->int_invalid = format_bits(dst) == 64 ? CVT_INT_TOP_BIT : CVT_INT_ZERO;
        return src->format == CVT_F32;
    }
    set_nan(policy, CVT_NAN_CODE, dst, magnitude_mask(dst));
    if (is_ocp_fp8(dst)) { // only .satfinite exists
        policy->saturate_overflow = policy->saturate_inf = true;
        return src->format == CVT_F32 || src->format == CVT_F16;
    }
    return (src->format == CVT_F32 && (is_16_bit(dst) || dst->format == CVT_TF32)) ||
           (is_ocp_fp8(src) && dst->format == CVT_F16);
}

// ---- Instruction sets and standards. Cores extend them, so each takes any pair. ----

static bool riscv(const cvt_format_row *src, const cvt_format_row *dst, cvt_policy *policy)
{
    if (is_integer(dst)) {
        policy->int_invalid = CVT_INT_MAX;
    } else if (is_ocp_fp8(dst)) { // Zvfofp8min
        set_nan(policy, CVT_NAN_ALL_CODE, dst, 0x7F);
        policy->flag_rules = CVT_FLAGS_INF_SILENT;
    } else if (has_nan(dst)) {
        set_nan(policy, is_ieee(dst) ? CVT_NAN_CODE : CVT_NAN_ALL_CODE, dst, quiet_nan_code(dst));
    }
    if (is_ocp_fp8(src) && dst->format == CVT_BF16)
        policy->flag_rules = CVT_FLAGS_NONE;
    return true;
}

static bool arm(const cvt_format_row *src, const cvt_format_row *dst, cvt_policy *policy)
{
    if (is_integer(dst))
        return true;
    policy->tininess_before = true;
    policy->nan = CVT_NAN_QUIET;
    if (dst->format == ARM_ALTERNATIVE_HALF) {
        set_nan(policy, CVT_NAN_SIGNED_CODE, dst, 0);
        policy->flag_rules = CVT_FLAGS_OVERFLOW_INVALID;
    } else if (is_ocp_fp8(dst) || (is_ocp_fp8(src) && is_16_bit(dst))) { // FEAT_FP8
        set_nan(policy, CVT_NAN_CODE, dst, quiet_nan_code(dst));
        policy->flag_rules = is_ocp_fp8(dst) ? CVT_FLAGS_INF_SILENT : CVT_FLAGS_NAN_SIGNALS;
    }
    return true;
}

static bool x86(const cvt_format_row *src, const cvt_format_row *dst, cvt_policy *policy)
{
    if (is_integer(dst)) {
        policy->int_invalid = CVT_INT_INDEFINITE;
        return true;
    }
    policy->nan = CVT_NAN_QUIET;
    if (src->format == CVT_F32 && dst->format == CVT_BF16) { // VCVTNEPS2BF16
        policy->daz = true;
        policy->flag_rules = CVT_FLAGS_NONE;
    } else if (src->format == CVT_F16 && is_ocp_fp8(dst)) { // AVX10.2; the seed is the bias byte
        policy->sr_width = 8;
        policy->sr_low = true;
        policy->flag_rules = CVT_FLAGS_NONE;
    } else if (src->format == CVT_E4M3 && dst->format == CVT_F16) { // VCVTHF82PH
        set_nan(policy, CVT_NAN_SIGNED_CODE, dst, 0x7F80);
        policy->flag_rules = CVT_FLAGS_NONE;
    }
    return true;
}

static bool p3109(const cvt_format_row *src, const cvt_format_row *dst, cvt_policy *policy)
{
    (void)src;
    policy->flag_rules = CVT_FLAGS_NONE;
    if (is_integer(dst))
        return true;
    policy->saturate_overflow = policy->saturate_inf = !has_inf(dst);
    policy->negative = dst->is_unsigned ? CVT_NEGATIVE_NAN : CVT_NEGATIVE_USUAL;
    if (has_nan(dst) && !nan_is_negative_zero(dst) && !dst->is_unsigned)
        set_nan(policy, CVT_NAN_CODE, dst, quiet_nan_code(dst)); // its NaN has no sign
    policy->positive_zero = !nan_is_negative_zero(dst) && !dst->is_unsigned;
    return true;
}

static const struct {
    cvt_profile_row row;
    chooser *choose;
} profiles[] = {
    {{"cdna3", "the CDNA3 unit with FP16_OVFL 0", "f32 to and from FNUZ"}, cdna3},
    {{"cdna3-ovfl", "the CDNA3 unit with FP16_OVFL 1", "f32 to and from FNUZ"}, cdna3_ovfl},
    {{"hip", "HIP's host FP8 types, saturating", "f64, f32, f16, bf16 to and from FNUZ"}, hip},
    {{"rocblas", "rocBLAS's host f8 and bf8", "f32 to and from FNUZ"}, rocblas},
    {{"hip-bf16", "HIP's portable bfloat16 casts", "f64, f32 to and from bf16"}, hip_bf16},
    {{"ascend", "Ascend's fp4 element", "bf16 to and from e1m2, e2m1"}, ascend},
    {{"ptx", "NVIDIA's cvt",
      "f32 to f16, bf16, tf32, e4m3, e5m2, integers; f16 to and from e4m3, e5m2"},
     ptx},
    {{"riscv", "RISC-V, with Zvfofp8min", "any pair"}, riscv},
    {{"arm", "AArch64 with FPCR 0, and FEAT_FP8", "any pair"}, arm},
    {{"x86", "SSE, F16C, AVX512-BF16 and AVX10.2", "any pair"}, x86},
    {{"p3109", "IEEE P3109's draft, with SatNone", "any pair"}, p3109},
};

const cvt_profile_row *cvt_profile_info(unsigned index)
{
    return index < sizeof profiles / sizeof *profiles ? &profiles[index].row : NULL;
}

cvt_status cvt_profile(const char *name, cvt_format src, cvt_format dst, cvt_policy *policy)
{
    if (!is_format(src) || !is_format(dst))
        return CVT_BAD_FORMAT;
    const cvt_format_row from = row_of(src), to = row_of(dst);
    for (unsigned i = 0; cvt_profile_info(i); i++) {
        if (!is_one_of(name, profiles[i].row.name))
            continue;
        cvt_policy chosen = default_policy(dst);
        if (!profiles[i].choose(&from, &to, &chosen))
            return CVT_PAIR_NOT_IN_PROFILE;
        *policy = chosen;
        return CVT_OK;
    }
    return CVT_BAD_PROFILE;
}
