// What `prove` compares a design with: the library's own calls, each argument a port.
// The build compiles this file to LLVM IR, and translate.c turns that into Verilog.
// NOLINTBEGIN(bugprone-suspicious-include): as one unit, so that all of it can be inlined
#include "../convert.c"
#include "../units.c"
// NOLINTEND(bugprone-suspicious-include)

// `policy` is as pack_policy leaves it.
__attribute__((flatten)) void cvt_model_element(uint32_t src, uint32_t dst,
                                                const uint32_t *restrict policy, uint64_t x,
                                                uint32_t seed, uint64_t *y, uint8_t *flags,
                                                uint8_t *status)
{
    cvt_policy unpacked = unpack_policy(policy);
    cvt_result result = {0};
    *status = (uint8_t)cvt_convert(src, x, dst, seed, &unpacked, &result);
    *y = result.y;
    *flags = (uint8_t)result.flags;
}

__attribute__((flatten)) void cvt_model_cdna3(uint8_t op, uint32_t src0, uint32_t src1,
                                              uint32_t old, uint8_t sel, uint8_t abs, uint8_t neg,
                                              uint8_t ovfl, uint64_t *dst, uint8_t *status)
{
    *status =
        (uint8_t)cvt_cdna3(op, &(cvt_cdna3_operands){src0, src1, old, sel, abs, neg, ovfl}, dst);
}

__attribute__((flatten)) void cvt_model_ascend(uint8_t op, const uint8_t *restrict src,
                                               const uint8_t *restrict mask, uint8_t part,
                                               uint8_t round, uint8_t *restrict dst,
                                               uint8_t *restrict status)
{
    *status = (uint8_t)cvt_ascend(op, src, mask, part, round, dst);
}
