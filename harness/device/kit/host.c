// Runs vectors.txt on the device, and copies it to results.txt with the device's results in place
// of the model's. It knows no op: a vector is some hex fields, of which the last is the result.
//
//   #assumption A1                      declares one
//   #instruction v_cvt_f32_fp8          starts a line of the report
//   // cvtsim 1 OP OPTIONS count=N      the header of its vectors
//   #kernel v_cvt_f32_fp8__sel0         runs what follows
//   00000080 0 FFC00000 # assumes A4    a vector, with any remark for outcomes.c
//   #sweep FIRST COUNT DIGEST           the model's digest of a block of inputs
//   #not-run cvt.rn.tf32.f32 needs ...  an instruction that the kit's target lacks
//   #end
#include "digest.h"
#include "kit.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define UNFINISHED "results.part"
#define HEX_DIGITS "0123456789ABCDEF"
enum { MOST_WORDS = 256, MOST_DIGITS = 8 * MOST_WORDS };

static FILE *results;
static unsigned agreeing, disagreeing, not_run; // instructions

// The instruction that is being run.
static struct instruction {
    const char *name, *header, *kernel;
    int operand_digits, result_digits;
    size_t vectors, differing;
    uint64_t swept, differing_blocks, digest;
} now;

void fail(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    fflush(stdout);
    fputs("error: ", stderr);
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
    va_end(arguments);
    remove(UNFINISHED);
    exit(2);
}

static void *allocate(size_t count, size_t size)
{
    void *memory = calloc(count ? count : 1, size);
    if (!memory)
        fail("out of memory");
    return memory;
}

// ---- Text ----

// The list ends with NULL.
static char **read_lines(const char *path)
{
    FILE *file = fopen(path, "rb");
    long size = file && fseek(file, 0, SEEK_END) == 0 ? ftell(file) : -1;
    char *text = allocate((size_t)(size + 1), 1);
    if (size < 0 || fseek(file, 0, SEEK_SET) || fread(text, 1, (size_t)size, file) != (size_t)size)
        fail("cannot read %s", path);
    fclose(file);
    size_t count = 0;
    for (const char *at = text; *at; at++)
        count += *at == '\n' || *at == '\r';
    char **lines = allocate(count + 2, sizeof *lines), **next = lines;
    for (char *line = strtok(text, "\r\n"); line; line = strtok(NULL, "\r\n"))
        *next++ = line;
    return lines;
}

const char *after(const char *prefix, const char *text)
{
    return strncmp(text, prefix, strlen(prefix)) == 0 ? text + strlen(prefix) : NULL;
}

static bool is_vector(const char *line)
{
    return line && strspn(line, HEX_DIGITS);
}

typedef struct {
    uint32_t words[MOST_WORDS]; // of the operands, then of the result
    size_t operand_words, result_words;
    const char *result, *remark;
    int result_digits;
} vector;

static void parse_vector(const char *line, vector *v)
{
    *v = (vector){.remark = ""};
    const char *at = line;
    for (size_t digits; (digits = strspn(at, HEX_DIGITS)); at += digits + (at[digits] == ' ')) {
        v->operand_words += v->result_words; // that field was not the last
        v->result_words = (digits + 7) / 8;
        v->result = at;
        v->result_digits = (int)digits;
        if (v->operand_words + v->result_words > MOST_WORDS)
            fail("this vector is too long: %s", line);
        for (size_t i = 0; i < digits; i++) {
            char letter = at[digits - 1 - i];
            uint32_t digit = (uint32_t)(letter <= '9' ? letter - '0' : letter - 'A' + 10);
            v->words[v->operand_words + i / 8] |= digit << i % 8 * 4;
        }
    }
    if (*at)
        v->remark = after("# ", at);
    if (!v->remark || !v->operand_words)
        fail("this is no vector: %s", line);
}

// With more digits than asked for, if the device set bits above them.
static void write_hex(char *text, const uint32_t *words, size_t count, int digits)
{
    text += sprintf(text, "%0*" PRIX32, digits - 8 * (int)(count - 1), words[count - 1]);
    while (--count)
        text += sprintf(text, "%08" PRIX32, words[count - 1]);
}

// ---- Vectors ----

static launch new_launch(size_t count, size_t operand_words, size_t result_words)
{
    if (!now.kernel || !now.header)
        fail("there are vectors without a kernel or a header");
    return (launch){now.kernel,
                    count,
                    operand_words,
                    result_words,
                    allocate(count, 4 * operand_words),
                    allocate(count, 4 * result_words)};
}

static void run_vectors(char *const *lines, size_t count)
{
    vector v;
    parse_vector(lines[0], &v);
    now.operand_digits = (int)(v.result - lines[0]) - 1;
    now.result_digits = v.result_digits;
    launch rows = new_launch(count, v.operand_words, v.result_words);
    for (size_t i = 0; i < count; i++) {
        parse_vector(lines[i], &v);
        if (v.operand_words != rows.operand_words || v.result_words != rows.result_words)
            fail("this vector is unlike the others: %s", lines[i]);
        memcpy(rows.operands + i * v.operand_words, v.words, 4 * v.operand_words);
    }
    device_run(&rows);
    for (size_t i = 0; i < count; i++) {
        char expected[MOST_DIGITS + 1], seen[MOST_DIGITS + 1];
        parse_vector(lines[i], &v);
        write_hex(expected, v.words + v.operand_words, v.result_words, v.result_digits);
        write_hex(seen, rows.results + i * v.result_words, v.result_words, v.result_digits);
        fprintf(results, "%.*s%s%s\n", (int)(v.result - lines[i]), lines[i], seen,
                v.result + v.result_digits);
        bool differs = strcmp(expected, seen) != 0;
        count_vector(v.remark, seen, differs);
        now.differing += differs;
    }
    now.vectors += count;
    free(rows.operands);
    free(rows.results);
}

// ---- Sweeps ----

// A digest says only that something in its block differs, so cvtsim gets the block itself.
static void record_block(uint32_t first, uint32_t count)
{
    launch rows = new_launch(count, now.operand_digits > 8 ? 2 : 1, now.result_digits > 8 ? 2 : 1);
    for (uint32_t i = 0; i < count; i++) {
        for (size_t word = 0; word < rows.operand_words; word++)
            rows.operands[i * rows.operand_words + word] =
                (uint32_t)(swept_operand(first + i) >> 32 * word);
    }
    device_run(&rows);
    fprintf(results, "%.*s=%" PRIu32 "\n", (int)strcspn(now.header, "="), now.header, count);
    for (size_t i = 0; i < count; i++) {
        char x[MOST_DIGITS + 1], y[MOST_DIGITS + 1];
        write_hex(x, rows.operands + i * rows.operand_words, rows.operand_words,
                  now.operand_digits);
        write_hex(y, rows.results + i * rows.result_words, rows.result_words, now.result_digits);
        fprintf(results, "%s %s\n", x, y);
    }
    free(rows.operands);
    free(rows.results);
}

static void sweep_block(const char *text)
{
    char *end;
    uint32_t first = (uint32_t)strtoul(text, &end, 16), count = (uint32_t)strtoul(end, &end, 16);
    uint64_t expected = strtoull(end, &end, 16);
    if (*end || !count || count > SWEEP_BLOCK || !now.vectors || now.operand_digits > 16)
        fail("this is no block to sweep: %s", text);
    uint64_t seen = device_digest(now.kernel, first, count);
    if (seen != expected && now.differing_blocks++ == 0)
        record_block(first, count);
    now.swept += count;
    now.digest += seen;
}

// ---- The report ----

static void finish_instruction(void)
{
    const char *count = now.header ? strchr(now.header, '=') : NULL;
    if (!count || !now.vectors || now.vectors != strtoull(count + 1, NULL, 10))
        fail("vectors.txt does not hold all the vectors of %s", now.name);
    printf("%-44s %7zu vectors", now.name, now.vectors);
    if (now.swept) {
        printf(" %10" PRIu64 " swept", now.swept);
        fprintf(results, "#swept %" PRIu64 " %016" PRIX64 "\n", now.swept, now.digest);
    }
    if (now.differing || now.differing_blocks) {
        printf("  DIFFERS in %zu vectors", now.differing);
        if (now.swept)
            printf(" and %" PRIu64 " blocks", now.differing_blocks);
        disagreeing++;
    } else {
        printf("  agrees");
        agreeing++;
    }
    putchar('\n');
    fflush(stdout);
    now = (struct instruction){0};
}

static void obey(const char *line)
{
    const char *rest;
    if ((rest = after("#sweep ", line))) {
        sweep_block(rest);
        return;
    }
    if (now.name && !after("#kernel ", line) && !after("// cvtsim ", line))
        finish_instruction();
    fprintf(results, "%s\n", line);
    if ((rest = after("#instruction ", line))) {
        now.name = rest;
    } else if (after("// cvtsim ", line) && now.name) {
        now.header = line;
    } else if ((rest = after("#kernel ", line))) {
        now.kernel = rest;
    } else if ((rest = after("#assumption ", line))) {
        declare_assumption(rest);
    } else if ((rest = after("#not-run ", line))) {
        int length = (int)strcspn(rest, " ");
        printf("%-44.*s not run:%s\n", length, rest, rest + length);
        not_run++;
    } else if (strcmp(line, "#end") != 0) {
        fail("vectors.txt has a line that means nothing: %s", line);
    }
}

int main(void)
{
    remove("results.txt");
    char **line = read_lines("vectors.txt");
    const char *device = device_open();
    results = fopen(UNFINISHED, "w");
    if (!results)
        fail("cannot write " UNFINISHED);
    printf("device  %s\n\n", device);
    fprintf(results, "#device %s\n", device);
    const char *last = "";
    for (size_t count; *line; line += count ? count : 1) {
        last = *line;
        for (count = 0; is_vector(line[count]);)
            count++;
        if (count)
            run_vectors(line, count);
        else
            obey(*line);
    }
    if (agreeing + disagreeing == 0 || strcmp(last, "#end") != 0)
        fail("vectors.txt is cut short");
    if (ferror(results) || fclose(results) != 0 || rename(UNFINISHED, "results.txt") != 0)
        fail("cannot write results.txt");
    print_outcomes();
    printf("\n%s: of the instructions, %u agree, %u differ and %u were not run.\n"
           "`cvtsim ver results.txt` %s.\n",
           disagreeing ? "FAIL" : "PASS", agreeing, disagreeing, not_run,
           disagreeing ? "says how they differ" : "checks the vectors again");
    return disagreeing != 0;
}
