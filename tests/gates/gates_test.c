// The netlist compiler and the induction by draining, against plain evaluation of random netlists.
#include "../model/testing.h"
#include "base/fail.h"
#include "engines/kernel_source.h"
#include "formal/draining.h"

#include <dlfcn.h>
#include <glib/gstdio.h>

void fail(const char *format, ...)
{
    g_error("%s", format);
}

// Mostly a recent one, so that the logic is deep.
static lit random_literal(const aig *g)
{
    unsigned back = random_below(one_in(3) ? g->count : MIN(g->count, 8));
    return 2 * (g->count - 1 - back) + one_in(2);
}

static owned_netlist *random_netlist(unsigned inputs, unsigned flip_flops, unsigned gates,
                                     unsigned outputs)
{
    aig *g = aig_new();
    netlist *n = netlist_new(g);
    for (unsigned i = 0; i < inputs; i++)
        g_array_append_val(n->inputs, (lit){aig_variable(g)});
    for (unsigned i = 0; i < flip_flops; i++)
        g_array_append_val(n->latches, ((latch){aig_variable(g), LOW, LOW}));
    for (unsigned i = 0; i < gates; i++) {
        lit a = random_literal(g), b = random_literal(g), c = random_literal(g);
        (void)(one_in(2) ? aig_and(g, a, b) : one_in(2) ? aig_xor(g, a, b) : aig_mux(g, a, b, c));
    }
    for (unsigned i = 0; i < flip_flops; i++) // some only take over another's value
        LATCH(n, i).next =
            one_in(4) ? LATCH(n, i && one_in(2) ? i - 1 : random_below(flip_flops)).now ^ one_in(2)
                      : random_below(2 * g->count);
    for (unsigned i = 0; i < outputs; i++)
        g_array_append_val(n->outputs, (lit){random_below(2 * g->count)});
    return n;
}

// ---- Kernels ----

enum { PORTS = 24, FLIP_FLOPS = 200 };
typedef void step_function(const void *inputs, void *outputs, void *state, void *work);

static step_function *compiled(const netlist *n, size_t bytes)
{
    g_autoptr(netlist) open = netlist_new(n->graph);
    g_array_append_vals(open->inputs, n->inputs->data, PORTS);
    g_array_append_vals(open->outputs, n->outputs->data, PORTS);
    for (unsigned i = 0; i < FLIP_FLOPS; i++) {
        g_array_append_val(open->inputs, LATCH(n, i).now);
        g_array_append_val(open->outputs, LATCH(n, i).next);
    }
    unsigned planes[PORTS];
    for (unsigned i = 0; i < PORTS; i++)
        planes[i] = i;
    g_autofree char *source =
        kernel_source(open, FLIP_FLOPS, (plane_map){planes, planes, bytes}, bytes);
    g_assert_nonnull(strstr(source, "part3")); // so values cross between functions
    g_autofree char *folder = g_dir_make_tmp(NULL, NULL);
    g_autofree char *file = g_build_filename(folder, "kernel.c", NULL),
                    *library = g_build_filename(folder, "kernel.so", NULL);
    g_assert_true(g_file_set_contents(file, source, -1, NULL));
    char *command[] = {"gcc", "-O1", "-shared", "-fPIC",
                       file,  "-o",  library,   bytes == 64 ? "-mavx512f" : NULL,
                       NULL};
    int status;
    g_assert_true(g_spawn_sync(NULL, command, NULL, G_SPAWN_SEARCH_PATH, NULL, NULL, NULL, NULL,
                               &status, NULL));
    g_assert_cmpint(status, ==, 0);
    step_function *step = (step_function *)dlsym(dlopen(library, RTLD_NOW), "step");
    g_assert_true(!g_remove(file) && !g_remove(library) && !g_rmdir(folder));
    return step;
}

// The last bit of each plane is followed through some cycles.
static void check_kernel(size_t bytes)
{
    g_autoptr(owned_netlist) n = random_netlist(PORTS, FLIP_FLOPS, 2500, PORTS);
    step_function *step = compiled(n, bytes);
    static _Alignas(64) uint8_t in[PORTS * 64], out[PORTS * 64], planes[FLIP_FLOPS * 64],
        work[4096 * 64];
    lit inputs[PORTS], outputs[PORTS], state[FLIP_FLOPS];
    g_autoptr(aig) constants = aig_new();
    for (unsigned cycle = 0; cycle < 200; cycle++) {
        random_fill(in, sizeof in);
        if (cycle % 4 == 0)
            random_fill(planes, sizeof planes);
        for (unsigned i = 0; i < PORTS; i++)
            inputs[i] = in[(i + 1) * bytes - 1] >> 7;
        for (unsigned i = 0; i < FLIP_FLOPS; i++)
            state[i] = planes[(i + 1) * bytes - 1] >> 7;
        step(in, out, planes, work);
        netlist_step(n, constants, inputs, state, outputs, state);
        for (unsigned i = 0; i < PORTS; i++)
            g_assert_cmpuint(out[(i + 1) * bytes - 1] >> 7, ==, outputs[i]);
        for (unsigned i = 0; i < FLIP_FLOPS; i++)
            g_assert_cmpuint(planes[(i + 1) * bytes - 1] >> 7, ==, state[i]);
    }
}

static void test_kernels_of_two_inputs(void)
{
    check_kernel(16);
}

static void test_kernels_of_three_inputs(void)
{
    if (cvt_best_isa() == CVT_ISA_AVX512)
        check_kernel(64);
    else
        g_test_skip("they need AVX-512");
}

// ---- Draining ----

// Whether an output is 1 in some state that can be reached, under some inputs.
static bool ever_gives_one(const netlist *n)
{
    g_autoptr(aig) constants = aig_new();
    g_autofree lit *outputs = g_new(lit, n->outputs->len + 1);
    uint64_t reached = 1, visited = 0;
    while (reached != visited) {
        unsigned from = __builtin_ctzll(reached & ~visited);
        visited |= UINT64_C(1) << from;
        for (unsigned value = 0; value < 1U << n->inputs->len; value++) {
            lit inputs[16], state[6];
            for (unsigned i = 0; i < n->inputs->len; i++)
                inputs[i] = value >> i & 1;
            for (unsigned i = 0; i < n->latches->len; i++)
                state[i] = from >> i & 1;
            netlist_step(n, constants, inputs, state, outputs, state);
            for (unsigned i = 0; i < n->outputs->len; i++) {
                if (outputs[i])
                    return true;
            }
            unsigned to = 0;
            for (unsigned i = 0; i < n->latches->len; i++)
                to |= state[i] << i;
            reached |= UINT64_C(1) << to;
        }
    }
    return false;
}

static void test_draining_proves_nothing_false(void)
{
    unsigned proved = 0, failing = 0;
    for (unsigned trial = trials(20000); trial > 0; trial--) {
        g_autoptr(owned_netlist) miter = random_netlist(3, 3, 6, 1);
        lit *output = &LIT(miter->outputs, 0); // seldom 1, as in a real miter
        *output = aig_and(miter->graph, *output, LATCH(miter, 0).now);
        drain_plan plan = {2, random_below(4), random_between(1, 3)};
        g_autoptr(owned_netlist) claims = induction_by_draining(miter, plan);
        bool fails = ever_gives_one(miter), is_proved = !ever_gives_one(claims);
        g_assert_false(fails && is_proved);
        proved += is_proved && *output != LOW;
        failing += fails;
    }
    g_assert_cmpuint(proved, >, 10);
    g_assert_cmpuint(failing, >, 10);
}

int main(int argc, char **argv)
{
    start_tests(&argc, &argv);
    add_test("/gates/kernels-of-two-inputs", test_kernels_of_two_inputs);
    add_test("/gates/kernels-of-three-inputs", test_kernels_of_three_inputs);
    add_test("/gates/draining-proves-nothing-false", test_draining_proves_nothing_false);
    return g_test_run();
}
