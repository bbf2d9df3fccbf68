// Vendors' converters as sets of element options.
#include "names.h"

#define ONLY(format) (1U << CVT_##format)
#define FNUZ (ONLY(E4M3FNUZ) | ONLY(E5M2FNUZ))

typedef struct {
    cvt_profile_row row;
    cvt_policy policy;
    unsigned wide, narrow; // sets of formats
    bool widens;
    bool widens_nan_to_signalling;
} profile;

static const profile profiles[] = {
    {.row = {"cdna3", "the CDNA3 unit with FP16_OVFL 0", "f32 to and from FNUZ"},
     .wide = ONLY(F32),
     .narrow = FNUZ,
     .widens = true},
    {.row = {"cdna3-ovfl", "the CDNA3 unit with FP16_OVFL 1", "f32 to and from FNUZ"},
     .policy = {.saturate_overflow = true, .saturate_inf = true},
     .wide = ONLY(F32),
     .narrow = FNUZ,
     .widens = true},
    {.row = {"hip", "HIP's host FP8 types, saturating", "f64, f32, f16, bf16 to and from FNUZ"},
     .policy = {.saturate_overflow = true, .sr_low = true},
     .wide = ONLY(F64) | ONLY(F32) | ONLY(F16) | ONLY(BF16),
     .narrow = FNUZ,
     .widens = true,
     .widens_nan_to_signalling = true},
    {.row = {"rocblas", "rocBLAS's host f8 and bf8", "f32 to and from FNUZ"},
     .policy = {.saturate_overflow = true, .sr_low = true},
     .wide = ONLY(F32),
     .narrow = FNUZ,
     .widens = true,
     .widens_nan_to_signalling = true},
    {.row = {"hip-bf16", "HIP's portable bfloat16 casts", "f64, f32 to and from bf16"},
     .policy = {.nan = CVT_NAN_PAYLOAD},
     .wide = ONLY(F64) | ONLY(F32),
     .narrow = ONLY(BF16),
     .widens = true},
    {.row = {"ascend", "Ascend's fp4 element", "bf16 to and from e1m2, e2m1"},
     .wide = ONLY(BF16),
     .narrow = ONLY(E1M2) | ONLY(E2M1),
     .widens = true},
    {.row = {"ptx", "NVIDIA's cvt.rn.satfinite", "f32 to e4m3, e5m2"},
     .policy =
         {.saturate_overflow = true, .saturate_inf = true, .nan = CVT_NAN_CODE, .nan_code = 0x7F},
     .wide = ONLY(F32),
     .narrow = ONLY(E4M3) | ONLY(E5M2)},
};

const cvt_profile_row *cvt_profile_info(unsigned index)
{
    return index < sizeof profiles / sizeof *profiles ? &profiles[index].row : NULL;
}

cvt_status cvt_profile(const char *name, cvt_format src, cvt_format dst, cvt_policy *policy)
{
    if (!is_format(src) || !is_format(dst))
        return CVT_BAD_FORMAT;
    for (unsigned i = 0; cvt_profile_info(i); i++) {
        const profile *p = &profiles[i];
        if (!is_one_of(name, p->row.name))
            continue;
        bool narrowing = (p->wide >> src & 1) && (p->narrow >> dst & 1);
        bool widening = p->widens && (p->narrow >> src & 1) && (p->wide >> dst & 1);
        if (!narrowing && !widening)
            return CVT_PAIR_NOT_IN_PROFILE;
        *policy = p->policy;
        if (widening && p->widens_nan_to_signalling) {
            policy->nan = CVT_NAN_CODE;
            policy->nan_code = beyond_largest(&format_rows[dst]) + 1;
        }
        return CVT_OK;
    }
    return CVT_BAD_PROFILE;
}
