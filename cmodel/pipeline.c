// The cycle model: a stage is ready when it is empty or the next one is ready.
#include "format.h"

cvt_cycle cvt_pipeline_clock(cvt_pipeline *pipeline, bool in_valid, bool out_ready, bool reset)
{
    // The input counts as one more stage, which makes depth 0 no special case.
    uint64_t stages = low_bits(pipeline->depth);
    uint64_t valid = pipeline->full | (in_valid ? stages + 1 : 0);
    cvt_cycle cycle = {
        .in_ready = out_ready || pipeline->full != stages,
        .out_valid = valid & 1,
        .operation = pipeline->oldest,
    };

    // A stall holds the unbroken run of full stages at the output; all behind the first gap move.
    uint64_t held = out_ready ? 0 : pipeline->full & ~(pipeline->full + 1);
    pipeline->full = held | (valid & ~held) >> 1;
    pipeline->entered += in_valid && cycle.in_ready;
    pipeline->oldest += cycle.out_valid && out_ready;
    if (reset) {
        pipeline->full = 0;
        pipeline->oldest = pipeline->entered;
    }
    return cycle;
}
