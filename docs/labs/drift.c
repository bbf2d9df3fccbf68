// Adds 1/8 again and again to a sum that is kept in e4m3fnuz.
#include <cvt.h>

#include <stdio.h>
#include <string.h>

enum { MOST_TERMS = 512, RUNS = 1000 };
static const float term = 0.125F;

// The high half of Knuth's 64-bit linear congruential generator.
static uint32_t next_seed(void)
{
    static uint64_t state;
    state = state * 6364136223846793005U + 1442695040888963407U;
    return (uint32_t)(state >> 32);
}

// The e4m3fnuz value that x rounds to.
static float rounded(float x, const cvt_policy *policy)
{
    uint32_t bits;
    cvt_result narrow = {0}, wide = {0};
    memcpy(&bits, &x, sizeof bits);
    cvt_convert(CVT_F32, bits, CVT_E4M3FNUZ, next_seed(), policy, &narrow);
    cvt_convert(CVT_E4M3FNUZ, narrow.y, CVT_F32, 0, NULL, &wide);
    bits = (uint32_t)wide.y;
    memcpy(&x, &bits, sizeof x);
    return x;
}

static double mean_sum(int terms, int runs, cvt_policy policy)
{
    double total = 0;
    policy.saturate_overflow = true;
    for (int run = 0; run < runs; run++) {
        float sum = 0;
        for (int i = 0; i < terms; i++)
            sum = rounded(sum + term, &policy);
        total += sum;
    }
    return total / runs;
}

int main(void)
{
    const cvt_policy nearest = {.round = CVT_RNE}, sr20 = {.round = CVT_SR, .sr_width = 20},
                     sr4 = {.round = CVT_SR, .sr_width = 4};
    puts("terms  exact  nearest  20 bits, once  20 bits, mean  4 bits, mean");
    for (int terms = 8; terms <= MOST_TERMS; terms *= 2) {
        printf("%5d %6.1f %8.1f", terms, terms * (double)term, mean_sum(terms, 1, nearest));
        printf(" %14.1f", mean_sum(terms, 1, sr20));
        printf(" %14.1f", mean_sum(terms, RUNS, sr20));
        printf(" %13.1f\n", mean_sum(terms, RUNS, sr4));
    }
    return 0;
}
