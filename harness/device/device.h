// What a device kit is made from: a target's instructions, each with its op and its kernels.
#pragma once

#include "ops/batch.h"
#include "reports/verdict.h"

// One encoding of an instruction. Its body reads a vector's operands from the words `in`, each
// field starting a new word, and writes the result to the words `out`.
typedef struct {
    const char *name, *body;
    uint64_t controls; // what controls_of gives for the vectors that it runs
} kernel;

typedef struct {
    const char *mnemonic;
    const op *op;       // with the options under which the model gives the same results
    GPtrArray *kernels; // NULL if the target lacks the instruction
    unsigned least_sm;  // NVIDIA's first architecture that has it
    bool omits_nans;    // the model does not claim to know what it makes of a NaN
} instruction;

static inline unsigned words_of_field(const op *o, unsigned f)
{
    return is_in_vector(o, f) ? (o->fields[f].width + 31) / 32 : 0;
}

static inline unsigned words_before(const op *o, unsigned end)
{
    unsigned words = 0;
    for (unsigned f = 0; f < end; f++)
        words += words_of_field(o, f);
    return words;
}

// Each returns NULL for a target that is not its vendor's.
GPtrArray *nvidia_instructions(const char *target);
GPtrArray *amd_instructions(const char *target);

// The operands that are part of an instruction's encoding or of the wave's mode, as one number.
uint64_t controls_of(const op *o, const batch *b, size_t row);

// Write a kit's kernels.cu and its vectors.txt.
void write_kernels(const GPtrArray *instructions, const char *path);
void write_script(const GPtrArray *instructions, bool every_input, const char *path);
// The model's digests of all the instruction's inputs, as `#sweep` lines.
char *sweep_lines(const instruction *in);
