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

void (*stop_simulation)(const char *what, const char *file, int line);
std::mutex construction; // Verilator's random start values come from shared state

struct bench : pins {
    VerilatedContext context;
    std::unique_ptr<Vbench> top;
#if VM_TRACE
    VerilatedVcdC wave;
#endif
};

// Verilator keeps one current context for each thread, and a thread may have several benches.
bench &enter(pins *p)
{
    bench &b = *static_cast<bench *>(p);
    if (Verilated::threadContextp() != &b.context)
        Verilated::threadContextp(&b.context);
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
    stop_simulation("called $finish", file, line);
}

void vl_stop(const char *file, int line, const char *)
{
    stop_simulation("called $stop, $error or $fatal", file, line);
}

void vl_fatal(const char *file, int line, const char *, const char *message)
{
    stop_simulation(message, file, line);
}

extern "C" __attribute__((visibility("default"))) pins *
cvtsim_create(start_values start, int seed, const char *wave_path,
              void (*stop)(const char *, const char *, int))
{
    std::lock_guard<std::mutex> lock(construction);
    stop_simulation = stop;
    bench *b = new bench();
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
    b->clock(b);
    return b;
}
