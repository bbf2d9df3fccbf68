// The operand check that the reference and array calls share.
#pragma once

#include "format.h"

INLINE bool ascend_operands_valid(cvt_ascend_op op, unsigned part, cvt_ascend_round round)
{
    return (unsigned)op < CVT_ASCEND_OP_COUNT && part < 4 && (unsigned)round < CVT_CAST_COUNT;
}
