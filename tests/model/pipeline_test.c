// The cycle model against a pipeline that is simulated stage by stage.
#include "testing.h"

// Slot 0 is the input port, and slots 1 to `depth` are the stages.
typedef struct {
    unsigned depth;
    struct {
        bool valid;
        uint64_t operation;
    } slots[CVT_MAX_DEPTH + 1];
} stages;

static cvt_cycle clock_stages(stages *s, bool in_valid, bool out_ready, bool reset)
{
    s->slots[0].valid = in_valid;
    cvt_cycle cycle = {.in_ready = out_ready,
                       .out_valid = s->slots[s->depth].valid,
                       .operation = s->slots[s->depth].operation};
    for (unsigned i = s->depth; i > 0; i--) {
        cycle.in_ready |= !s->slots[i].valid; // so far: whether stage i is ready
        if (cycle.in_ready)
            s->slots[i] = s->slots[i - 1];
        s->slots[i].valid &= !reset;
    }
    s->slots[0].operation += in_valid && cycle.in_ready;
    return cycle;
}

static void test_random_traffic(void)
{
    for (unsigned depth = 0; depth <= CVT_MAX_DEPTH; depth++) {
        cvt_pipeline model = {.depth = depth};
        stages naive = {.depth = depth};
        // Bubbles and stalls each come in turn always, never, and in between.
        for (unsigned cycle = 0; cycle < 25 * 400 && !g_test_failed(); cycle++) {
            bool in_valid = random_below(4) < cycle / 400 % 5;
            bool out_ready = random_below(4) < cycle / 2000, reset = one_in(300);
            cvt_cycle seen = cvt_pipeline_clock(&model, in_valid, out_ready, reset);
            cvt_cycle right = clock_stages(&naive, in_valid, out_ready, reset);
            g_assert_cmpint(seen.in_ready, ==, right.in_ready);
            g_assert_cmpint(seen.out_valid, ==, right.out_valid);
            if (right.out_valid)
                g_assert_cmpuint(seen.operation, ==, right.operation);
        }
    }
}

static void test_latency_is_depth(void)
{
    for (unsigned depth = 0; depth <= CVT_MAX_DEPTH; depth++) {
        cvt_pipeline model = {.depth = depth};
        for (unsigned cycle = 0; cycle <= depth + 1; cycle++)
            g_assert_cmpint(cvt_pipeline_clock(&model, cycle == 0, true, false).out_valid, ==,
                            cycle == depth);
    }
}

int main(int argc, char **argv)
{
    start_tests(&argc, &argv);
    add_test("/pipeline/random-traffic", test_random_traffic);
    add_test("/pipeline/latency-is-depth", test_latency_is_depth);
    return g_test_run();
}
