#include "stimulus/timing.h"

#include "base/config.h"
#include "base/fail.h"
#include "base/hash.h"

#include <string.h>

enum { STRETCH = 32, STORMY_START = 1024 };

const char *pattern_from_options(void)
{
    const setting *s = config.timing;
    if (!s || g_str_equal(s->value, "random"))
        return NULL;
    if (g_str_equal(s->value, "steady"))
        return "";
    if (s->value[strspn(s->value, TIMING_LETTERS)])
        fail("%s: '%s' is not random, steady or a pattern of the letters %s", s->origin, s->value,
             TIMING_LETTERS);
    return s->value;
}

// Ones for a whole stretch, most of it, half of it, or little of it.
static uint32_t with_density(uint64_t bits, uint64_t density)
{
    uint32_t a = (uint32_t)bits, b = (uint32_t)(bits >> 32);
    return density == 0 ? UINT32_MAX : density == 1 ? a | b : density == 2 ? a : a & b;
}

// Each stretch has its own weather, so that pipelines both run dry and fill right up.
static void start_stretch(timing *t)
{
    uint64_t choice = hash64(t->key, t->cycle);
    bool is_calm = t->cycle >= STORMY_START && choice % 16 < t->calm;
    t->offers = with_density(hash64(choice, 0), is_calm ? 0 : choice >> 8 & 3);
    t->takes = with_density(hash64(choice, 1), is_calm ? 0 : choice >> 10 & 3);
    if (!is_calm && (choice >> 12 & 7) == 0) // one long stall
        t->takes = UINT32_MAX << (choice >> 16 & 31) << 1;
    t->resets = !is_calm && (choice >> 24 & 7) == 0 ? 1U << (choice >> 28 & 31) : 0;
    t->awaits = !is_calm && (choice >> 36 & 3) == 0 ? 1U << (choice >> 40 & 31) : 0;
}

void begin_long_pause(timing *t, bool can_stall, bool can_idle)
{
    bool is_gap = t->pauses++ % 4 == 1;
    t->pause_actions = is_gap ? DO_TAKE : DO_OFFER;
    t->pause_left = (is_gap ? can_idle : can_stall) ? PAUSE_CYCLES : 0;
}

unsigned timing_next(timing *t)
{
    if (t->pause_left) {
        t->pause_left--;
        return t->pause_actions;
    }
    if (t->pattern && *t->pattern)
        return (unsigned)(strchr(TIMING_LETTERS, *t->pattern++) - TIMING_LETTERS);
    if (t->pattern)
        return DO_OFFER | DO_TAKE;
    if (t->cycle % STRETCH == 0)
        start_stretch(t);
    unsigned at = t->cycle++ % STRETCH;
    return (t->offers >> at & 1 ? DO_OFFER : 0) | (t->takes >> at & 1 ? DO_TAKE : 0) |
           (t->resets >> at & 1 ? DO_RESET : 0) | (t->awaits >> at & 1 ? DO_AWAIT : 0);
}
