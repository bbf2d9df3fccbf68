// The only C++: it shows Verilator's generated class to C.
#include "shim.h"

#include "Vbench.h"
#include "verilated.h"
#if VM_TRACE
#include "verilated_vcd_c.h"
#endif

#include <mutex>

namespace
{

std::mutex construction; // Verilator's random start values come from shared state

struct bench : pins {
    shim_host host;
    std::string held_message; // of an assertion that failed while muted
    VerilatedContext context;
    std::unique_ptr<Vbench> top;
#if VM_TRACE
    VerilatedVcdC wave;
#endif
};

thread_local bench *current;

// Verilator keeps one current context for each thread, and a thread may have several benches.
bench &enter(pins *p)
{
    bench &b = *static_cast<bench *>(p);
    if (Verilated::threadContextp() != &b.context)
        Verilated::threadContextp(&b.context);
    current = &b;
    return b;
}

void set_clock(bench &b, bool level)
{
    b.top->clock = level;
    b.top->eval();
}

} // namespace

void vl_finish(const char *file, int line, const char *)
{
    current->host.stop("called $finish", file, line);
}

void vl_stop(const char *file, int line, const char *)
{
    if (current->is_muted && !current->host.always_counts(current->host.design, file, line))
        return;
    fputs(current->is_muted ? current->held_message.c_str() : "", stderr);
    current->host.stop("an assertion failed, or it called $stop, $error or $fatal", file, line);
}

void vl_fatal(const char *file, int line, const char *, const char *message)
{
    current->host.stop(message, file, line);
}

// Standard output may hold a report, so the design prints to standard error.
int cvtsim_print(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *text = nullptr;
    int length = vasprintf(&text, format, arguments);
    va_end(arguments);
    if (length >= 0 && current && current->is_muted &&
        (strstr(text, "%Error") || strstr(text, "%Fatal")))
        current->held_message = text;
    else if (length >= 0)
        fputs(text, stderr);
    free(text);
    return length;
}

// The linker sends Verilator's calls of fopen here.
extern "C" FILE *__real_fopen(const char *name, const char *mode);
extern "C" FILE *__wrap_fopen(const char *name, const char *mode)
{
    return __real_fopen(
        *mode == 'r' && current ? current->host.locate(current->host.design, name) : name, mode);
}

extern "C" __attribute__((visibility("default"))) pins *
cvtsim_create(start_values start, int seed, const char *wave_path, shim_host host)
{
    std::lock_guard<std::mutex> lock(construction);
    current = nullptr;
    bench *b = new bench();
    b->host = host;
    b->is_muted = true;
    b->context.commandArgs(0, static_cast<char **>(nullptr)); // or $test$plusargs would stop
    b->context.threads(1);
    b->context.randReset(start);
    b->context.randSeed(seed);
    b->context.traceEverOn(VM_TRACE);
    b->top = std::make_unique<Vbench>(&b->context);
    Vbench &top = *b->top;
    b->reset = &top.reset;
    b->in_valid = &top.in_valid;
    b->out_ready = &top.out_ready;
    b->result_op = &top.result_op;
    b->noise = reinterpret_cast<uint8_t *>(&top.noise[0]);
    b->extra = reinterpret_cast<uint8_t *>(&top.extra[0]);
    b->in_ready = &top.in_ready;
    b->out_valid = &top.out_valid;
#define FIELD(f) b->field[f] = reinterpret_cast<uint8_t *>(&top.field##f[0]);
    FIELDS
    b->instances = INSTANCES;
    b->settle = [](pins *p) { set_clock(enter(p), false); };
    b->clock = [](pins *p) { set_clock(*static_cast<bench *>(p), true); }; // always follows settle
    b->destroy = [](pins *p) {
        std::lock_guard<std::mutex> held(construction);
        enter(p).top.reset();
        current = nullptr;
        delete static_cast<bench *>(p);
    };
#if VM_TRACE
    top.trace(&b->wave, 99);
    b->wave.set_time_unit("1ps");
    b->wave.set_time_resolution("1ps");
    b->wave.open(wave_path);
    b->record = [](pins *p, uint64_t time) { static_cast<bench *>(p)->wave.dump(time); };
#else
    (void)wave_path;
#endif
    set_clock(enter(b), true);
    return b;
}
