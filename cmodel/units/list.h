// Every unit. NAME's rows are in NAME.c here, and rtl/NAME.ini describes its RTL.
#pragma once

#include "../unit.h"

#define UNITS(UNIT) UNIT(cdna3) UNIT(ascend) UNIT(cdna4)

#define DECLARE_UNIT(name) extern const cvt_unit cvt_##name##_unit;
UNITS(DECLARE_UNIT)
