// What to write instead, where the options do not fit a design's ports.
#pragma once

#include "design/wiring.h"

// For a whole field that is mapped to a slice of another width. NULL if a part-select is the best.
char *advice_on_width(const wiring *w, unsigned f, slice s);
// For a block that is wider than the design's ports. NULL if they hold no equal share of it.
char *advice_on_beats(const wiring *w);
// For an input that nothing drives.
char *advice_on_open_input(const wiring *w, const port *p);
