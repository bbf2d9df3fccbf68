#include "cvt.h"

const char *cvt_status_text(cvt_status status)
{
    static const char *const texts[] = {
        [CVT_OK] = "no error",
        [CVT_BAD_FORMAT] = "no such format",
        [CVT_TWO_INTEGERS] = "one of the two formats must be a float",
        [CVT_BAD_POLICY] = "no such rounding mode, NaN rule or other choice",
        [CVT_BAD_NAN_CODE] =
            "the NaN code is wider than the destination format, or sets its padding",
        [CVT_BAD_SCALE] = "the scale must lie between -4096 and 4096",
        [CVT_BAD_SR_WIDTH] =
            "the sr width must be 1 to 32, and given where no mantissa bit is lost",
        [CVT_NO_SEEDS] = "stochastic rounding needs seeds",
        [CVT_BAD_OPERAND] = "an op or operand is out of range",
        [CVT_BAD_PROFILE] = "no such profile",
        [CVT_PAIR_NOT_IN_PROFILE] = "the profile does not convert between these formats",
        [CVT_NO_SUCH_ISA] = "this processor lacks the instruction set",
        [CVT_NOT_FOR_INTEGERS] =
            "an integer result has no rule for flush, nan or negative; see int-invalid",
        [CVT_BAD_EXPONENT_BITS] = "a float needs 1 to 16 exponent bits",
        [CVT_FORMAT_TOO_WIDE] = "a float has at most 63 bits besides its sign",
        [CVT_BAD_BIAS] = "with E exponent bits, the bias must be 2^(E-1) plus -2048 to 2047",
        [CVT_BAD_PADDING] = "a format has at most 31 bits of padding",
        [CVT_IEEE_NEEDS_MANTISSA] = "IEEE's specials need a mantissa bit, to tell NaN from Inf",
        [CVT_NAN_NEEDS_ZERO] = "fnuz and inuz spend the code of -0 on NaN, and nozero has no -0",
        [CVT_NO_NORMALS] = "its Inf and NaN leave no code for a normal number",
        [CVT_BAD_INTEGER_BITS] = "an integer has 2 to 64 bits",
        [CVT_BAD_P3109_NAME] =
            "binaryKpP needs K > 2, 0 < P <= K (P < K if signed), then se, sf, ue or uf",
        [CVT_BAD_ELEMENT] =
            "an element has a sign, a zero, no padding and at most 8 bits; NVFP4's is e2m1",
        [CVT_BAD_BLOCK_VALUES] = "blocks convert from and to f32, bf16 and f16",
        [CVT_BAD_BLOCK_SIZE] = "a block has 2 to 128 elements",
        [CVT_BAD_BLOCK_FILL] = "the block's fill is wider than an element",
        [CVT_BAD_INT_MIN] = "int-min must be one of the element's two lowest integers",
        [CVT_NOT_FOR_THIS_BLOCK] = "an option does not apply to this block format",
        [CVT_BAD_TENSOR_SCALE] = "the tensor scale must be a positive, finite, normal f32",
    };
    return (unsigned)status < sizeof texts / sizeof *texts ? texts[status] : "unknown status";
}
