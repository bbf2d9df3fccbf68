// Mistakes in a bench or in the wiring, which spoil a whole stream of results in one way.
#include "ops/number.h"
#include "scoreboard/check.h"

enum { FEWEST_WRONG = 32, FARTHEST = 8 };

// The rows whose result is not the one expected `late` rows before.
static size_t misfits(const batch *b, int late)
{
    size_t count = 0;
    for (size_t row = FARTHEST; row + FARTHEST < b->count; row++)
        count += !has_results_of(b, row, b->column, row - (size_t)late);
    return count;
}

char *common_mistake(const op *o, const batch *sample)
{
    size_t rows = sample->count, bytes = sample->bytes[o->result], wrong = misfits(sample, 0);
    if (wrong < FEWEST_WRONG)
        return NULL;
    const uint8_t *seen = sample->seen[o->result];
    if (2 * wrong > rows && memcmp(seen, seen + bytes, (rows - 1) * bytes) == 0) {
        g_autofree char *count = count_text(rows),
                        *value = hex_text(seen, o->fields[o->result].width);
        return g_strdup_printf("Each of the %s results looked at is %s. Is the output connected, "
                               "and the design out of reset?",
                               count, value);
    }
    for (int late = -FARTHEST; late <= FARTHEST; late++) {
        if (20 * misfits(sample, late) < wrong)
            return g_strdup_printf("The results come %d vector%s too %s. Is the latency right?",
                                   abs(late), abs(late) > 1 ? "s" : "",
                                   late > 0 ? "late" : "early");
    }
    return NULL;
}
