// Faults of the flags, told apart by the flag, the direction and the class of the input.
#pragma once

#include "ops/number.h"

typedef enum {
    INPUT_SIGNALLING_NAN,
    INPUT_QUIET_NAN,
    INPUT_INFINITE,
    INPUT_ZERO,
    INPUT_OVERFLOWING,
    INPUT_TINY,
    INPUT_ORDINARY,
    INPUT_MIXED, // a pack has one set of flags, so any of its lanes may have raised one
    INPUT_CLASSES,
} input_class;

typedef struct {
    input_class input;
    bool is_missed;
    unsigned flag; // its row in flag_rows
} flag_fault;

enum { FLAG_FAULTS = INPUT_CLASSES * 2 * FLAG_COUNT };

unsigned number_of_flag_fault(flag_fault fault);
flag_fault flag_fault_numbered(unsigned number);
// Such as "infinite inputs that wrongly raise inexact".
const char *flag_fault_text(flag_fault fault);
const char *input_class_name(input_class input);

input_class class_of_input(const op *o, const lane *l, const cvt_stages *s);
// The flags that are wrong only because a lane gave this wrong value, and so are no second fault.
unsigned flags_that_follow(const op *o, const lane *l, const cvt_stages *s, uint64_t seen);
