#include "checks/mixture.h"

#include "base/cache.h"
#include "base/fail.h"
#include "base/output.h"
#include "base/supervisor.h"
#include "design/bare.h"

mixture new_mixture(const design *bare, const batch *idle)
{
    return (mixture){batch_new(bare->op, 1), g_ptr_array_new(), .idle = idle};
}

void add_to_mixture(mixture *m, const batch *from, size_t row, const test_case *owner)
{
    copy_operands(m->vectors, batch_append(m->vectors), from, row, 1);
    g_ptr_array_add(m->owners, (test_case *)owner);
}

// The bare design's pins, showing only the outputs that the case of the result now due checks.
typedef struct {
    pins pins;
    pins *real;
    const mixture *mixture;
    const driver *driver;
} adapter;

static void settle(pins *p)
{
    const adapter *a = (adapter *)p;
    const mixture *m = a->mixture;
    const driver *dr = a->driver;
    const unsigned *bytes = m->vectors->bytes;
    size_t letter = m->script ? (size_t)(dr->timing.pattern - m->pattern) - 1 : 0;
    if (m->script && dr->is_checking && !*p->in_valid)
        memcpy(p->field[BARE_INPUTS],
               cell(m->script, BARE_INPUTS, MIN(letter, m->script->count - 1)), bytes[BARE_INPUTS]);
    a->real->is_muted = p->is_muted;
    a->real->settle(a->real);
    const design *due = ((const test_case *)m->owners->pdata[dr->due])->design;
    for (unsigned i = 0; 8 * i < dr->design->op->fields[BARE_OUTPUTS].width; i++)
        p->field[BARE_OUTPUTS][i] = a->real->field[BARE_OUTPUTS][i] & checked_outputs(due)[i];
}

static void take_edge(pins *p)
{
    ((adapter *)p)->real->clock(((adapter *)p)->real);
}

static void record(pins *p, uint64_t time)
{
    ((adapter *)p)->real->record(((adapter *)p)->real, time);
}

static handshake_fault run_mixture(const mixture *m, const design *d)
{
    verilated v = m->wave ? verilate(d->bare, 1, true) : verilate(d, 1, false);
    v.design = d->bare;
    g_autofree uint8_t *outputs = g_malloc0(m->vectors->bytes[BARE_OUTPUTS]);
    shared->visits[0].count++;
    adapter a = {.real = instantiate(&v, START_RANDOM, config.seed, m->wave), m};
    driver dr = {d->bare,
                 &a.pins,
                 m->idle,
                 .timing = {.pattern = m->pattern, .key = config.seed},
                 .record_from = m->wave_cycle - MIN(m->wave_cycle, CYCLES_BEFORE),
                 .record_to = m->wave_cycle + CYCLES_AFTER};
    a.driver = &dr;
    a.pins = *a.real;
    a.pins.field[BARE_OUTPUTS] = outputs;
    a.pins.settle = settle;
    a.pins.clock = take_edge;
    a.pins.record = m->wave ? record : NULL;
    driver_start(&dr);
    driver_run(&dr, m->vectors);
    a.real->destroy(a.real);
    shared->visits[0].count++;
    return dr.fault;
}

mixing_fault find_mixing_fault(const mixture *m, const test_case *own)
{
    const design *d = own->design;
    g_autoptr(batch) operands = idle_operands(d->domain, config.seed),
                     idle = batch_new(d->bare->op, IDLE_ROWS);
    for (size_t row = 0; row < IDLE_ROWS; row++)
        append_bare_row(d, operands, row, idle);
    mixture alone = new_mixture(d->bare, idle);
    alone.pattern = "";
    for (size_t row = 0; row < m->vectors->count; row++) {
        if (m->owners->pdata[row] == own)
            add_to_mixture(&alone, m->vectors, row, own);
    }
    if (!alone.vectors->count || run_mixture(&alone, d).text[0])
        return (mixing_fault){0}; // that is no fault of mixing, and the case's own run reports it
    mixing_fault found = {run_mixture(m, d), NULL, NULL};
    for (size_t row = 0, n = 0; !found.fault.text[0] && row < m->vectors->count; row++) {
        if (m->owners->pdata[row] != own)
            continue;
        const uint8_t *mixed = seen_cell(m->vectors, BARE_OUTPUTS, row);
        const uint8_t *by_itself = seen_cell(alone.vectors, BARE_OUTPUTS, n++);
        size_t size = m->vectors->bytes[BARE_OUTPUTS], padded = size + sizeof(uint64_t);
        if (memcmp(mixed, by_itself, size) != 0)
            found = (mixing_fault){{"a result changes", m->vectors->cycle[row], .row = row},
                                   g_memdup2(mixed, padded),
                                   g_memdup2(by_itself, padded)};
    }
    return found;
}

// Random timing becomes a pattern that has its bubbles and resets.
static char *pattern_without_stalls(const mixture *m)
{
    GString *pattern = g_string_new(m->pattern);
    timing random = {.key = config.seed};
    for (size_t i = 0; !m->pattern && i < 2 * m->vectors->count; i++)
        g_string_append_c(pattern, TIMING_LETTERS[timing_next(&random) & ~(unsigned)DO_AWAIT]);
    for (char *letter = pattern->str; *letter; letter++) {
        unsigned actions = (unsigned)(strchr(TIMING_LETTERS, *letter) - TIMING_LETTERS);
        *letter = TIMING_LETTERS[(actions & ~(unsigned)DO_AWAIT) | DO_TAKE];
    }
    return g_string_free(pattern, false);
}

bool fails_without_stalls(const mixture *m, const test_case *own)
{
    g_autofree char *pattern = pattern_without_stalls(m);
    mixture unstalled = *m;
    unstalled.pattern = pattern;
    return find_mixing_fault(&unstalled, own).fault.text[0];
}

void write_wave_of_mixture(const mixture *m, const design *d, uint64_t cycle, const char *path)
{
    g_autofree char *folder = scratch_folder(), *file = g_build_filename(folder, "wave.vcd", NULL);
    mixture recorded = *m;
    recorded.wave = file;
    recorded.wave_cycle = cycle;
    run_mixture(&recorded, d);
    g_autofree char *text = read_text(file);
    write_file(path, text);
    note("Wrote %s; cycle N starts at 10 N ns.", path);
}
