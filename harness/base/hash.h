// Random numbers that are a function of a key and a counter. Any part of a stream can then be
// made alone, so a seed gives the same vectors with any number of jobs or shards.
#pragma once

#include <stdint.h>

// Marks a function whose loops should use the widest vector instructions of the processor.
#ifdef __x86_64__
#define VECTORISED __attribute__((target_clones("arch=x86-64-v4", "avx2", "default")))
#else
#define VECTORISED
#endif

// SplitMix64's output function.
static inline uint64_t hash64(uint64_t key, uint64_t counter)
{
    uint64_t z = key + (counter + 1) * UINT64_C(0x9E3779B97F4A7C15);
    z = (z ^ z >> 30) * UINT64_C(0xBF58476D1CE4E5B9);
    z = (z ^ z >> 27) * UINT64_C(0x94D049BB133111EB);
    return z ^ z >> 31;
}

// MurmurHash3's finaliser, keyed between its rounds; 32-bit products are cheap in vectors.
static inline uint32_t hash32(uint64_t key, uint32_t counter)
{
    uint32_t z = counter + (uint32_t)key;
    z = (z ^ z >> 16) * 0x85EBCA6BU ^ (uint32_t)(key >> 32);
    z = (z ^ z >> 13) * 0xC2B2AE35U;
    return z ^ z >> 16;
}
