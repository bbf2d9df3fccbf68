// Block formats by name, and libraries' and vendors' quantisers as sets of options.
#include "../names.h"
#include "options.h"

cvt_status cvt_block_named(const char *name, cvt_block *block)
{
    bool is_nvfp4 = is_one_of(name, "nvfp4");
    cvt_format element = CVT_E2M1;
    if (!is_nvfp4 && !is_one_of(name, "mxfp4")) {
        cvt_status status =
            name && skip_word(&name, "mx") ? cvt_format_named(name, &element) : CVT_BAD_FORMAT;
        if (status != CVT_OK)
            return status;
    }
    cvt_scaling scaling = is_nvfp4 ? CVT_NVFP4 : CVT_MX;
    if (!is_element(scaling, element))
        return CVT_BAD_ELEMENT;
    *block = default_block(scaling, element);
    return CVT_OK;
}

#define ANY_MX "any MX format"
#define OCP_FLOATS "mxe4m3 mxe5m2 mxe2m3 mxe3m2 mxe2m1"
#define OCP OCP_FLOATS " mxint8"

// Each row's options are those that are not the defaults.
// clang-format off
static const struct profile {
    cvt_profile_row row;
    cvt_block options;
    bool has_least_integer;
} profiles[] = {
    {.row = {"ocp", "OCP's MX v1.0", ANY_MX}},
    {.row = {"microxcaling", "Microsoft's microxcaling", OCP},
     {.policy.round = CVT_RNA, .fill = CVT_FILL_ANY}},
    {.row = {"gfloat", "Graphcore's gfloat", OCP},
     {.inf = CVT_BLOCK_TOP, .fill = CVT_FILL_ANY}, .has_least_integer = true},
    {.row = {"torchao-floor", "torchao's to_mx, as by default", OCP_FLOATS},
     {.fill = CVT_FILL_ANY}},
    {.row = {"torchao-ceil", "the same with CEIL", OCP_FLOATS},
     {.scale_rule = CVT_SCALE_CEIL, .fill = CVT_FILL_ANY}},
    {.row = {"torchao-even", "the same with EVEN", OCP_FLOATS},
     {.scale_rule = CVT_SCALE_EVEN, .fill = CVT_FILL_ANY}},
    {.row = {"torchao-rceil", "the same with RCEIL", OCP_FLOATS},
     {.scale_rule = CVT_SCALE_RCEIL, .fill = CVT_FILL_ANY}},
    {.row = {"nvidia", "Transformer Engine's MXFP8", "mxe4m3 mxe5m2"},
     {.scale_rule = CVT_SCALE_RCEIL, .nan = CVT_BLOCK_SKIP, .inf = CVT_BLOCK_TOP,
      .policy = {.nan = CVT_NAN_CODE, .nan_code = 0x7F}}},
    {.row = {"amd-even", "Quark, and aiter's Triton kernel", "mxe2m1 mxe4m3"},
     {.scale_rule = CVT_SCALE_EVEN, .inf = CVT_BLOCK_TOP}},
    {.row = {"amd-rceil", "aiter's HIP kernels", "mxe2m1 mxe4m3"},
     {.scale_rule = CVT_SCALE_RCEIL, .fill = CVT_FILL_ANY}},
    {.row = {"ascend-0", "Ascend's DynamicMxQuant, scaleAlg 0", "mxe4m3 mxe5m2 mxe2m1 mxe1m2"},
     {.zero_if_tiny = true}},
    {.row = {"ascend-1", "the same with scaleAlg 1", "mxe4m3 mxe5m2"},
     {.scale_rule = CVT_SCALE_RCEIL}},
    {.row = {"torchao-nvfp4", "torchao's nvfp4_quantize", "nvfp4"},
     {.arithmetic = CVT_ARITHMETIC_TORCHAO, .scale_min = 0x08, .fill = CVT_FILL_ANY}},
    {.row = {"nvidia-nvfp4", "Transformer Engine's NVFP4", "nvfp4"},
     {.arithmetic = CVT_ARITHMETIC_TE, .nan = CVT_BLOCK_SKIP,
      .policy = {.nan = CVT_NAN_CODE, .nan_code = 0x7}}},
};
// clang-format on

const cvt_profile_row *cvt_block_profile_info(unsigned index)
{
    return index < sizeof profiles / sizeof *profiles ? &profiles[index].row : NULL;
}

static bool has_format(const struct profile *p, const cvt_block *block)
{
    const char *formats = p->row.pairs;
    if (skip_word(&formats, "any"))
        return block->scaling == CVT_MX;
    char name[2 + CVT_NAME_BYTES] = "mx";
    cvt_format_name(block->element, name + 2);
    bool is_int8 = block->element == CVT_INTEGER(false, 8);
    return is_one_of(block->scaling == CVT_NVFP4 ? "nvfp4" : is_int8 ? "mxint8" : name, formats);
}

cvt_status cvt_block_profile(const char *name, cvt_block *block)
{
    if (!is_element(block->scaling, block->element))
        return CVT_BAD_ELEMENT;
    for (unsigned i = 0; cvt_block_profile_info(i); i++) {
        const struct profile *p = &profiles[i];
        if (!is_one_of(name, p->row.name))
            continue;
        if (!has_format(p, block))
            return CVT_PAIR_NOT_IN_PROFILE;
        cvt_block chosen = p->options;
        chosen.scaling = block->scaling;
        chosen.element = block->element;
        chosen.size = block->size;
        chosen.policy.saturate_overflow = chosen.policy.saturate_inf = true;
        chosen.int_min = default_block(block->scaling, block->element).int_min -
                         (p->has_least_integer && has_integers(block));
        *block = chosen;
        return CVT_OK;
    }
    return CVT_BAD_PROFILE;
}
