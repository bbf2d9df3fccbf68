#include "engines/verilator.h"

#include "base/cache.h"
#include "base/fail.h"
#include "base/output.h"
#include "base/tool.h"

#include <dlfcn.h>
#include <string.h>

G_STATIC_ASSERT((int)SHIM_FIELDS == (int)MAX_FIELDS);

const char *const *processor_flags(void)
{
    static const char *const flags[][3] = {
        [CVT_ISA_AVX2] = {"-mavx2", NULL}, [CVT_ISA_AVX512] = {"-mavx512f", "-mavx512vl", NULL}};
    return flags[cvt_best_isa()];
}

void *load_symbol(const char *library, const char *name)
{
    g_autofree char *path = g_canonicalize_filename(library, NULL);
    void *handle = dlopen(path, RTLD_NOW | RTLD_LOCAL),
         *symbol = handle ? dlsym(handle, name) : NULL;
    if (!symbol)
        fail("cannot load %s: %s", name, dlerror());
    return symbol;
}

// The inputs pass through registers on the falling edge. Verilator then works out the design's
// input logic once a cycle, where a plain port would have it do so on both edges.
static char *bench_text(const design *d, unsigned instances)
{
    const op *o = d->op;
    g_autoptr(GString) ports = g_string_new(NULL);
    g_autoptr(GString) body = g_string_new(NULL);
    g_autoptr(GString) connections = g_string_new(NULL);
    for (unsigned f = 0; f < o->field_count; f++) {
        unsigned width = MAX(wrapper_field(o, f)->width, 1);
        g_string_append_printf(ports, "  %s logic [%u:0] field%u [%u],\n",
                               f < o->result ? "input" : "output", 8 * o->bytes[f] - 1, f,
                               instances);
        g_string_append_printf(body, "    logic [%u:0] f%u;\n", width - 1, f);
        if (f < o->result)
            g_string_append_printf(body, "    always @(negedge clock) f%u <= field%u[i][%u:0];\n",
                                   f, f, width - 1);
        else
            g_string_append_printf(body, "    assign field%u[i] = %u'(f%u);\n", f, 8 * o->bytes[f],
                                   f);
        g_string_append_printf(connections, ".f%u, ", f);
    }
    return g_strdup_printf(
        "%smodule cvtsim_bench (\n%s"
        "  input logic clock, reset, in_valid, out_ready,\n"
        "  input logic [7:0] result_op,\n"
        "  input logic [%zu:0] noise [%u],\n"
        "  output logic [%zu:0] extra [%u],\n"
        "  output logic [63:0] in_ready, out_valid\n);\n"
        "  logic reset_q, in_valid_q, out_ready_q;\n"
        "  logic [7:0] result_op_q;\n"
        "  logic [%u:0] ready, valid;\n"
        "  always @(negedge clock) begin\n"
        "    reset_q <= reset; in_valid_q <= in_valid; out_ready_q <= out_ready;\n"
        "    result_op_q <= result_op;\n  end\n"
        "  assign in_ready = 64'(ready);\n  assign out_valid = 64'(valid);\n"
        "  for (genvar i = 0; i < %u; i++) begin : copy\n%s"
        "    logic [%u:0] noise_q;\n    always @(negedge clock) noise_q <= noise[i][%u:0];\n"
        "    logic [%u:0] own_extra;\n    assign extra[i] = %zu'(own_extra);\n"
        "    cvtsim_wrapper wrapper (%s.clock, .reset(reset_q), .in_valid(in_valid_q),\n"
        "      .out_ready(out_ready_q), .in_ready(ready[i]), .out_valid(valid[i]),\n"
        "      .result_op(result_op_q), .noise(noise_q), .extra(own_extra));\n"
        "  end\nendmodule\n",
        d->wrapper, ports->str, 8 * word_bytes(d->noise_bits) - 1, instances,
        8 * word_bytes(d->extra_bits) - 1, instances, instances - 1, instances, body->str,
        MAX(d->noise_bits, 1) - 1, MAX(d->noise_bits, 1) - 1, MAX(d->extra_bits, 1) - 1,
        8 * word_bytes(d->extra_bits), connections->str);
}

typedef struct {
    const char *folder;
    GPtrArray *commands;
} compilation;

static void add_compile(compilation *c, const char *include, const char *const *own)
{
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_autofree char *standard = g_build_filename(include, "vltstd", NULL);
    g_strv_builder_add_many(builder, "g++", "-std=gnu++17", "-w", "-fPIC", "-fvisibility=hidden",
                            "-DVL_USER_FINISH", "-DVL_USER_STOP", "-DVL_USER_FATAL",
                            "-DVL_PRINTF=cvtsim_print",
                            "-DVL_VPRINTF(...)=vfprintf(stderr,__VA_ARGS__)", "-I", ".", "-I",
                            include, "-I", standard, NULL);
    g_strv_builder_addv(builder, (const char **)processor_flags());
    g_strv_builder_addv(builder, (const char **)own);
    g_ptr_array_add(c->commands, g_strv_builder_end(builder));
}

static void run_compile(unsigned i, void *data)
{
    const compilation *c = data;
    g_free(tool_run(c->folder, c->commands->pdata[i], "g++ cannot compile Verilator's output"));
}

static void compile_all(compilation *c)
{
    in_parallel(c->commands->len, config.jobs, run_compile, c);
    g_ptr_array_unref(c->commands);
}

#define PRINT_DECLARED "int cvtsim_print(const char *format, ...);\n"

// Verilator's own library and its precompiled header, which all designs share.
static char *runtime_folder(const char *include, const char *tools, bool with_wave)
{
    static const char common[] = PRINT_DECLARED "#include \"verilated.h\"\n#include <mutex>\n";
    cache_entry entry =
        cache_find(with_wave ? "wave-runtime" : "runtime", ARGUMENTS(tools, include, common));
    if (!entry.missing)
        return entry.folder;
    compilation c = {entry.folder, g_ptr_array_new()};
    write_in(c.folder, "common.h", common);
    write_in(c.folder, "runtime.cpp",
             with_wave ? PRINT_DECLARED "#include \"verilated_vcd_c.cpp\"\n"
                       : PRINT_DECLARED
                 "#include \"verilated.cpp\"\n#include \"verilated_threads.cpp\"\n");
    add_compile(&c, include, ARGUMENTS(with_wave ? "-O0" : "-O1", "-c", "runtime.cpp"));
    if (!with_wave) // g++ silently passes over a header that was compiled under other macros
        add_compile(&c, include, ARGUMENTS("-O2", "-DVM_TRACE=0", "-x", "c++-header", "common.h"));
    compile_all(&c);
    cache_publish(&entry, with_wave ? ARGUMENTS("runtime.o")
                                    : ARGUMENTS("runtime.o", "common.h", "common.h.gch"));
    return entry.folder;
}

// Two translation units: what runs every cycle, and what runs once.
static void write_units(const char *folder, const design *d, unsigned instances)
{
    // Later releases make each x random, whatever start values are asked for, unless told so.
    static const char x_as_start_value[] =
        "#define VL_SCOPED_RAND_RESET_ASSIGN_I VL_SCOPED_RAND_RESET_I\n"
        "#define VL_SCOPED_RAND_RESET_ASSIGN_Q VL_SCOPED_RAND_RESET_Q\n"
        "#define VL_SCOPED_RAND_RESET_ASSIGN_W VL_SCOPED_RAND_RESET_W\n";
    g_autoptr(GString) fast = g_string_new(x_as_start_value);
    g_autoptr(GString) slow = g_string_new(x_as_start_value);
    g_string_append_printf(fast, "#define INSTANCES %u\n#define FIELDS", instances);
    for (unsigned f = 0; f < d->op->field_count; f++)
        g_string_append_printf(fast, " FIELD(%u)", f);
    g_string_append(fast, "\n#include \"shim.cpp\"\n");
    g_autoptr(GDir) files = g_dir_open(folder, 0, NULL);
    for (const char *name; files && (name = g_dir_read_name(files));) {
        if (g_str_has_prefix(name, "Vbench") && g_str_has_suffix(name, ".cpp"))
            g_string_append_printf(strstr(name, "Slow") || strstr(name, "__Syms") ? slow : fast,
                                   "#include \"%s\"\n", name);
    }
    write_in(folder, "fast.cpp", fast->str);
    write_in(folder, "slow.cpp", slow->str);
}

// Data decides the design's multiplexers, so as branches they would often be mispredicted.
#define FEWER_BRANCHES                                                                             \
    "-fno-thread-jumps", "-fno-tree-sink", "-fno-tree-pre",                                        \
        "--param=max-rtl-if-conversion-insns=99",                                                  \
        "--param=max-rtl-if-conversion-unpredictable-cost=200"

static void build(const design *d, const char *folder, const char *bench, unsigned instances,
                  bool with_wave, const char *tools)
{
    write_for_verilator(d, d->simulated->text, folder, bench);
    // What a flip-flop powers up with is left to each instance, so that 0 cannot be a lucky value.
    tool_result result = run_verilator(
        folder,
        ARGUMENTS("design.sv", "wrapper.sv", "-Wno-lint", "--cc", "--prefix", "Vbench",
                  "--top-module", "cvtsim_bench", "-O3", "--x-assign", "unique", "--x-initial",
                  "unique", "--no-decoration", "--inline-mult", instances > 1 ? "0" : "2000",
                  with_wave ? "--trace" : "--no-trace", "--trace-max-width", "2048"));
    if (!result.ok)
        fail("Verilator cannot compile %s:%s", d->top, tool_complaint(result));
    write_units(folder, d, instances);

    g_autofree char *root = g_strstrip(tool_run(
        NULL, ARGUMENTS("verilator", "--getenv", "VERILATOR_ROOT"), "Verilator does not run"));
    g_autofree char *include = g_build_filename(root, "include", NULL);
    g_autofree char *shim = data_path("shim");
    const char *runtime = runtime_folder(include, tools, false);
    g_autofree char *object = g_build_filename(runtime, "runtime.o", NULL);
    g_autofree char *wave_object =
        with_wave ? g_build_filename(runtime_folder(include, tools, true), "runtime.o", NULL)
                  : NULL;
    const char *trace = with_wave ? "-DVM_TRACE=1" : "-DVM_TRACE=0";

    compilation c = {folder, g_ptr_array_new()};
    add_compile(&c, include,
                ARGUMENTS(with_wave ? "-O1" : "-O2", FEWER_BRANCHES, trace, "-I", runtime, "-I",
                          shim, "-include", "common.h", "-c", "fast.cpp"));
    add_compile(&c, include,
                ARGUMENTS("-O1", "-fno-inline", "-U__NO_INLINE__", trace, "-I", runtime, "-include",
                          "common.h", "-c", "slow.cpp"));
    compile_all(&c);
    g_free(tool_run(folder,
                    ARGUMENTS("g++", "-shared", "-Wl,-z,defs,--wrap=fopen", "-o", "design.so",
                              "fast.o", "slow.o", "-pthread", object, wave_object),
                    "g++ cannot link the design"));
}

static shim_create *load_build(const design *d, unsigned instances, bool with_wave)
{
    g_autofree char *bench = bench_text(d, instances);
    g_autofree char *flags = g_strjoinv(" ", (char **)processor_flags());
    g_autofree char *tools =
        g_strjoin("\n", tool_version("verilator"), tool_version("g++"), flags, NULL);
    g_autofree char *shim_path = data_path("shim/shim.cpp"), *shim = read_text(shim_path);
    g_autofree char *header_path = data_path("shim/shim.h"), *header = read_text(header_path);
    cache_entry entry = cache_find(with_wave ? "wave" : "verilated",
                                   ARGUMENTS(tools, shim, header, d->simulated->text, bench));
    if (entry.missing) {
        note("Building %s with Verilator...", d->top);
        build(d, entry.folder, bench, instances, with_wave, tools);
        cache_publish(&entry, ARGUMENTS("design.so"));
    }
    g_autofree char *library = g_build_filename(entry.folder, "design.so", NULL);
    return (shim_create *)load_symbol(library, "cvtsim_create");
}

verilated verilate(const design *d, unsigned instances, bool with_wave)
{
    if (!d->bare)
        return (verilated){d, load_build(d, instances, with_wave)};
    g_assert(instances == 1 && !with_wave);
    if (!d->bare->simulator)
        d->bare->simulator = (void (*)(void))load_build(d->bare, 1, false);
    return (verilated){d, (shim_create *)d->bare->simulator};
}

static void stop(const char *what, const char *file, int line)
{
    fail("the design stopped the simulation at %s:%d: %s", file ? file : "", line, what);
}

static bool always_counts(const void *d, const char *file, int line)
{
    return stops_at_start(d, file, (unsigned)line);
}

static const char *locate(const void *d, const char *name)
{
    const char *path = table_path(d, name);
    if (!path)
        fail("the design reads %s, which is not in the current folder, beside a source or in an "
             "include folder",
             name);
    return path;
}

pins *instantiate(const verilated *v, start_values start, uint64_t seed, const char *wave_path)
{
    pins *real = v->create(start, (int)(seed % INT32_MAX) + 1, wave_path,
                           (shim_host){v->design, stop, always_counts, locate});
    return v->design->bare ? rewired_pins(v->design, real) : real;
}
