// The baseline: the harness that anyone would write first. Default Verilator flags, one instance,
// random operands, two eval() calls a vector, and no model or comparison.
// Prints vectors a second. Its arguments are the number of a unit's op, and for CDNA4 how many
// registers of src0 and of src1 that op reads.
#include "Vplain.h"

#include <chrono>
#include <cstdio>
#include <cstdlib>

static uint64_t state = 1;
static int op, src0_words, src1_words;

static uint32_t random_word()
{
    state = state * 6364136223846793005 + 1442695040888963407;
    return static_cast<uint32_t>(state >> 32);
}

static void drive(Vplain &top)
{
#if defined UNIT_element
    top.x_i = random_word();
#elif defined UNIT_cdna3
    uint32_t controls = random_word();
    top.op_i = op;
    top.src0_i = random_word();
    top.src1_i = random_word();
    top.old_i = random_word();
    top.sel_i = controls & 1;
    top.abs_i = controls >> 1 & 3;
    top.neg_i = controls >> 3 & 3;
    top.ovfl_i = controls >> 5 & 1;
#elif defined UNIT_cdna4
    uint32_t controls = random_word();
    top.op_i = op;
    for (int i = 0; i < src0_words; i++)
        top.src0_i[i] = random_word();
    for (int i = 0; i < src1_words; i++)
        top.src1_i[i] = random_word();
    top.seed_i = random_word();
    top.scale_i = random_word();
    top.old_i = random_word();
    top.sel_i = controls & 1;
    top.ovfl_i = controls >> 1 & 1;
#else
    top.op_i = op;
    for (int i = 0; i < 64; i++)
        top.src_i[i] = random_word();
    for (int i = 0; i < 8; i++)
        top.mask_i[i] = UINT32_MAX;
    top.part_i = random_word() % 4;
    top.round_i = random_word() % 5;
#endif
}

int main(int argc, char **argv)
{
    op = argc > 1 ? std::atoi(argv[1]) : 0;
    src0_words = argc > 2 ? std::atoi(argv[2]) : 0;
    src1_words = argc > 3 ? std::atoi(argv[3]) : 0;
    using clock = std::chrono::steady_clock;
    Vplain top;
    top.rst_ni = top.in_valid_i = top.out_ready_i = 1;
    auto start = clock::now();
    std::chrono::duration<double> taken{};
    long vectors = 0;
    for (; taken.count() < 0.5; taken = clock::now() - start) {
        for (int i = 0; i < 1000; i++, vectors++) {
            drive(top);
            top.clk_i = 0;
            top.eval();
            top.clk_i = 1;
            top.eval();
        }
    }
    std::printf("%.0f\n", static_cast<double>(vectors) / taken.count());
}
