// Just enough of GLib and libc to run the model's array tests on a PC with no operating system.
// It prints TAP through the emulator's console port.
#include <cvt.h>
#include <glib.h>
#include <math.h>
#include <stdint.h>
#include <string.h>

enum { CONSOLE_PORT = 0xE9, SHUTDOWN_PORT = 0x8900, HEAP = 0x2000000, MOST_TESTS = 64 };

static void send(uint16_t port, const char *text)
{
    for (; *text; text++)
        __asm__ volatile("outb %0, %1" : : "a"(*text), "Nd"(port));
}

static void print_line(const char *start, const char *rest)
{
    send(CONSOLE_PORT, start);
    send(CONSOLE_PORT, rest);
    send(CONSOLE_PORT, "\n");
}

int main(int argc, char **argv);

void start(void)
{
    __builtin_cpu_init();
    if (cvt_best_isa() == CVT_ISA_AVX512 && main(0, NULL) == 0)
        print_line("\n# passed with AVX-512", "");
    send(SHUTDOWN_PORT, "Shutdown");
}

// ---- libc ----

void *memcpy(void *dest, const void *src, size_t n)
{
    for (size_t i = 0; i < n; i++)
        ((char *)dest)[i] = ((const char *)src)[i];
    return dest;
}

void *memset(void *s, int c, size_t n)
{
    for (size_t i = 0; i < n; i++)
        ((char *)s)[i] = (char)c;
    return s;
}

int memcmp(const void *s1, const void *s2, size_t n)
{
    const uint8_t *a = s1, *b = s2;
    for (size_t i = 0; i < n; i++) {
        if (a[i] != b[i])
            return a[i] - b[i];
    }
    return 0;
}

double ldexp(double x, int exponent)
{
    long double scaled;
    __asm__("fscale" : "=t"(scaled) : "0"((long double)x), "u"((long double)exponent));
    return (double)scaled;
}

int ilogb(double x)
{
    long double significand, exponent;
    __asm__("fxtract" : "=t"(significand), "=u"(exponent) : "0"((long double)x));
    return (int)exponent;
}

// ---- GLib ----

// The tests hold few blocks at a time and none for long, so memory is handed out in a circle.
void *g_malloc(gsize n_bytes)
{
    enum { SLOTS = 64, SLOT_BYTES = 1 << 16 };
    static size_t count;
    return n_bytes > SLOT_BYTES ? NULL : (void *)(HEAP + count++ % SLOTS * SLOT_BYTES);
}

void *g_malloc_n(gsize n_blocks, gsize n_block_bytes)
{
    return g_malloc(n_blocks * n_block_bytes);
}

void *g_malloc0(gsize n_bytes)
{
    return memset(g_malloc(n_bytes), 0, n_bytes);
}

void(g_free)(void *mem G_GNUC_UNUSED)
{
}

char *g_strconcat(const char *string1, ...)
{
    static char space[4096], *end = space;
    char *joined = end;
    va_list rest;
    va_start(rest, string1);
    for (const char *part = string1; part; part = va_arg(rest, const char *)) {
        while (*part)
            *end++ = *part++;
    }
    va_end(rest);
    *end++ = '\0';
    return joined;
}

guint g_str_hash(const void *v)
{
    guint hash = 0;
    for (const uint8_t *at = v; *at; at++)
        hash = hash * 33 + *at;
    return hash;
}

static uint64_t random_state;

void g_random_set_seed(guint32 seed)
{
    random_state = seed;
}

guint32 g_random_int(void) // Knuth's generator for MMIX
{
    random_state = random_state * 6364136223846793005U + 1442695040888963407U;
    return (guint32)(random_state >> 32);
}

const char *g_getenv(const char *variable G_GNUC_UNUSED) // CVT_TEST_SAMPLED is set
{
    return "1";
}

static struct test {
    const char *path;
    const void *data;
    GTestDataFunc run;
    gboolean failed;
} tests[MOST_TESTS], *current = tests;

const GTestConfig *const g_test_config_vars = &(GTestConfig){.test_quick = TRUE};

void(g_test_init)(int *argc G_GNUC_UNUSED, char ***argv G_GNUC_UNUSED, ...)
{
}

void g_test_set_nonfatal_assertions(void)
{
}

#define STARTS_WITH(text, start) (memcmp(text, start, sizeof(start) - 1) == 0)

// The other tests are of the scalar calls, or need MPFR.
void g_test_add_data_func(const char *testpath, const void *test_data, GTestDataFunc test_func)
{
    if (STARTS_WITH(testpath, "/arrays/") || STARTS_WITH(testpath, "/cdna3/array-paths") ||
        STARTS_WITH(testpath, "/ascend/several-registers"))
        *current++ = (struct test){testpath, test_data, test_func, FALSE};
}

const char *g_test_get_path(void)
{
    return current->path;
}

gboolean g_test_failed(void)
{
    return current->failed;
}

void g_test_fail_printf(const char *format G_GNUC_UNUSED, ...)
{
    current->failed = TRUE;
}

int g_test_run(void)
{
    int failed = !tests[0].path;
    for (current = tests; current->path; current++) {
        current->run(current->data);
        print_line(current->failed ? "\nnot ok " : "\nok ", current->path);
        failed |= current->failed;
    }
    long count = current - tests;
    print_line("1..", (char[]){(char)('0' + count / 10), (char)('0' + count % 10), '\0'});
    return failed;
}
