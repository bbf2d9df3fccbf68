// What `prove` compares an element's design with: the library's own call, each argument a port.
// The build compiles this file to LLVM IR, and translate.c turns that into Verilog.
#include "../convert.c" // NOLINT(bugprone-suspicious-include): so that all of it can be inlined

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
