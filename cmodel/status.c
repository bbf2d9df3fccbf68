#include "cvt.h"

const char *cvt_status_text(cvt_status status)
{
    static const char *const texts[] = {
        [CVT_OK] = "no error",
        [CVT_BAD_FORMAT] = "no such format",
        [CVT_SOURCE_ONLY] = "a scale format can only be a source",
        [CVT_BAD_POLICY] = "no such rounding mode, NaN rule or flush rule",
        [CVT_BAD_NAN_CODE] = "the NaN code is wider than the destination format",
        [CVT_BAD_SCALE] = "the scale must lie between -4096 and 4096",
        [CVT_BAD_SR_WIDTH] =
            "the sr width must be 1 to 32, and given where no mantissa bit is lost",
        [CVT_NO_SEEDS] = "stochastic rounding needs seeds",
        [CVT_BAD_OPERAND] = "an op or operand is out of range",
        [CVT_BAD_PROFILE] = "no such profile",
        [CVT_PAIR_NOT_IN_PROFILE] = "the profile does not convert between these formats",
        [CVT_NO_SUCH_ISA] = "this processor lacks the instruction set",
        [CVT_TOO_MANY_RANDOM_BITS] =
            "an integer of 2^60 or more goes to f64 with at most 3 random bits",
    };
    return (unsigned)status < sizeof texts / sizeof *texts ? texts[status] : "unknown status";
}
