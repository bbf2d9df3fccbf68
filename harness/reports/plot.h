// Where along the inputs a fault's mismatches lie, as SVG.
#pragma once

#include "reports/verdict.h"

// `ranges` are intervals of the format's codes.
void put_plot(GString *page, cvt_format format, const GArray *ranges);
