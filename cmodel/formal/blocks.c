// What `prove` compares a block's design with: the three parts of block/block.h. The build compiles
// this file once for each SCALING, mx or nvfp4, and translate.c turns it into Verilog.
//
// `policy` is as pack_policy leaves it, and `options` has a word for each row of CVT_BLOCK_OPTIONS.
// They must have passed check_block. MX ignores `tensor`.
#include "../block/parts.c" // NOLINT(bugprone-suspicious-include): so that all of it can be inlined

#ifndef SCALING
#define SCALING mx
#endif
#define JOIN_NOW(a, b, c) a##b##c
#define JOIN(a, b, c) JOIN_NOW(a, b, c)
#define ENTRY(part) JOIN(cvt_model_, SCALING, _##part)

enum { mx_scaling = CVT_MX, nvfp4_scaling = CVT_NVFP4 };

INLINE block_plan plan_of(cvt_format element, cvt_format format, block_direction way,
                          cvt_policy policy, const uint32_t *options)
{
    cvt_block block = {
        .scaling = (cvt_scaling)JOIN(SCALING, _scaling, ), .element = element, .policy = policy};
#pragma GCC unroll 16
    for (block_option_id id = 0; id < BLOCK_OPTION_COUNT; id++)
        set_block_option_value(&block, id, (int)options[id]);
    block_plan plan;
    make_block_plan(&block, format, way, &plan);
    return plan;
}

// A port is only as wide as what is read of it, so an entry reads the last word of each.
#define WHOLE(words, count) (void)((const volatile uint32_t *)(words))[(count)-1]

void ENTRY(scale)(uint32_t src, uint32_t dst, const uint32_t *restrict policy,
                  const uint32_t *restrict options, uint32_t x, uint32_t tensor, uint8_t *scale)
{
    WHOLE(policy, PACKED_POLICY_WORDS);
    WHOLE(options, BLOCK_OPTION_COUNT);
    const block_plan plan = plan_of(dst, src, QUANTIZE, unpack_policy(policy), options);
    *scale = cvt_scale_alone(&plan, x, tensor);
}

void ENTRY(element)(uint32_t src, uint32_t dst, const uint32_t *restrict policy,
                    const uint32_t *restrict options, uint32_t x, uint8_t scale, uint32_t tensor,
                    uint32_t seed, uint8_t *y)
{
    WHOLE(policy, PACKED_POLICY_WORDS);
    WHOLE(options, BLOCK_OPTION_COUNT);
    const block_plan plan = plan_of(dst, src, QUANTIZE, unpack_policy(policy), options);
    *y = cvt_quantize_element(&plan, x, scale, tensor, seed);
}

void ENTRY(value)(uint32_t src, uint32_t dst, const uint32_t *restrict options, uint8_t x,
                  uint8_t scale, uint32_t tensor, uint32_t *y)
{
    WHOLE(options, BLOCK_OPTION_COUNT);
    const block_plan plan = plan_of(src, dst, DEQUANTIZE, (cvt_policy){0}, options);
    *y = cvt_dequantize_element(&plan, x, scale, tensor);
}
