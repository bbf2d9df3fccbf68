// The device, through CUDA's runtime or HIP's, whose calls differ only in their prefix.
#ifdef __HIP__
#include <hip/hip_runtime.h>
#define GPU(name) hip##name
typedef hipDeviceProp_t properties;
#else
#include <cuda_runtime.h>
#define GPU(name) cuda##name
typedef cudaDeviceProp properties;
#endif

#include "digest.h"
#include "kernels.cu"
#include "kit.h"

#include <stdio.h>
#include <string.h>

enum { FILLER = 0xA5 }; // in each byte of a result, until a kernel writes it
enum { SUMMING_BLOCKS = 64 };

typedef struct {
    const char *name;
    void (*function)(const uint32_t *in, uint32_t *out, uint32_t count);
    size_t operand_words, result_words;
} kernel_row;

#define KERNEL_ROW(name, operand_words, result_words) {#name, name, operand_words, result_words},

static void check(GPU(Error_t) error, const char *what)
{
    if (error != GPU(Success))
        fail("%s: %s", what, GPU(GetErrorString)(error));
}

static kernel_row kernel_named(const char *name)
{
    const kernel_row kernels[] = {KERNELS(KERNEL_ROW)};
    for (const kernel_row &k : kernels) {
        if (strcmp(k.name, name) == 0)
            return k;
    }
    fail("there is no kernel %s", name);
}

static uint32_t *allocate(size_t words)
{
    void *memory;
    check(GPU(Malloc)(&memory, 4 * words), "cannot allocate on the device");
    return (uint32_t *)memory;
}

static uint32_t blocks_for(uint32_t count)
{
    return (count + THREADS - 1) / THREADS;
}

static void convert(const kernel_row &k, const uint32_t *in, uint32_t *out, uint32_t count)
{
    void *arguments[] = {&in, &out, &count};
    check(GPU(Memset)(out, FILLER, 4 * k.result_words * count), k.name);
    check(GPU(LaunchKernel)((const void *)k.function, blocks_for(count), THREADS, arguments, 0, 0),
          k.name);
    check(GPU(DeviceSynchronize)(), k.name);
}

const char *device_open(void)
{
    static char name[600];
    properties device;
    int count = 0, runtime;
    check(GPU(GetDeviceCount)(&count), "no device");
    if (count == 0)
        fail("no device");
    check(GPU(GetDeviceProperties)(&device, 0), "no device");
    check(GPU(RuntimeGetVersion)(&runtime), "no runtime");
#ifdef __HIP__
    snprintf(name, sizeof name, "%s, %s, HIP %d", device.name, device.gcnArchName, runtime);
#else
    snprintf(name, sizeof name, "%s, sm_%d%d, CUDA %d.%d", device.name, device.major, device.minor,
             runtime / 1000, runtime % 1000 / 10);
#endif
    return name;
}

void device_run(const launch *rows)
{
    kernel_row k = kernel_named(rows->kernel);
    if (rows->operand_words != k.operand_words || rows->result_words != k.result_words)
        fail("the vectors do not fit the kernel %s", k.name);
    size_t in_words = rows->count * k.operand_words, out_words = rows->count * k.result_words;
    uint32_t *in = allocate(in_words), *out = allocate(out_words);
    check(GPU(Memcpy)(in, rows->operands, 4 * in_words, GPU(MemcpyHostToDevice)), k.name);
    convert(k, in, out, (uint32_t)rows->count);
    check(GPU(Memcpy)(rows->results, out, 4 * out_words, GPU(MemcpyDeviceToHost)), k.name);
    check(GPU(Free)(in), k.name);
    check(GPU(Free)(out), k.name);
}

// ---- Sweeps, whose operands and results have one word or two ----

static __global__ void fill_operands(uint32_t *in, size_t words, uint32_t first, uint32_t count)
{
    uint32_t row = blockIdx.x * THREADS + threadIdx.x;
    for (size_t word = 0; row < count && word < words; word++)
        in[row * words + word] = (uint32_t)(swept_operand(first + row) >> 32 * word);
}

static __global__ void add_terms(const uint32_t *out, size_t words, uint32_t first, uint32_t count,
                                 unsigned long long *digest)
{
    unsigned long long sum = 0;
    for (uint32_t row = blockIdx.x * THREADS + threadIdx.x; row < count;
         row += SUMMING_BLOCKS * THREADS) {
        uint64_t high = words == 2 ? out[2 * row + 1] : 0;
        sum += digest_term(first + row, high << 32 | out[words * row]);
    }
    atomicAdd(digest, sum);
}

uint64_t device_digest(const char *kernel, uint32_t first, uint32_t count)
{
    static uint32_t *in = allocate(2 * SWEEP_BLOCK), *out = allocate(2 * SWEEP_BLOCK);
    static unsigned long long *sum = (unsigned long long *)allocate(2);
    kernel_row k = kernel_named(kernel);
    if (k.operand_words > 2 || k.result_words > 2)
        fail("the kernel %s is too wide to sweep", k.name);
    fill_operands<<<blocks_for(count), THREADS>>>(in, k.operand_words, first, count);
    check(GPU(GetLastError)(), k.name);
    convert(k, in, out, count);
    check(GPU(Memset)(sum, 0, sizeof *sum), k.name);
    add_terms<<<SUMMING_BLOCKS, THREADS>>>(out, k.result_words, first, count, sum);
    check(GPU(GetLastError)(), k.name);
    uint64_t digest;
    check(GPU(Memcpy)(&digest, sum, sizeof digest, GPU(MemcpyDeviceToHost)), k.name);
    return digest;
}
