// What a design costs: in generic gates, and on an iCE40 FPGA where nextpnr is installed.
#include "base/cache.h"
#include "base/fail.h"
#include "base/output.h"
#include "base/supervisor.h"
#include "base/tool.h"
#include "commands/commands.h"
#include "ops/number.h"
#include "ops/policy.h"

enum { LUTS_THAT_FIT = 6000, GATES_WORTH_TRYING = 20000 };

// ABC's script is Yosys 0.23's own, but with a limit on conflicts. Without one, &fraig sets out to
// prove that no element exceeds a combinational block's maximum, which takes it minutes at least.
static const char gate_script[] =
    "synth -flatten -noabc -top cvtsim_wrapper\ndelete t:$scopeinfo\ndffunmap\n"
    "abc -g AND,NAND,OR,NOR,XOR,XNOR,MUX -script +strash;&get,-n;&fraig,-x,-C,1000;&put;scorr;dc2;"
    "dretime;strash;&get,-n;&dch,-f;&nf;&put\nopt_clean\n"
    "tee -q -o flip_flops select -count t:$_*DFF* t:$_*LATCH*\n"
    "tee -q -o gates select -count t:* t:$_*DFF* t:$_*LATCH* %u %d\n"
    "tee -q -o depth ltp -noff\n";

// An older nextpnr would try to place the $scopeinfo cells that a newer Yosys leaves.
static const char fpga_script[] =
    "design -save wrapper\nsynth_ice40 -nobram -top cvtsim_wrapper\n"
    "tee -q -o luts select -count t:SB_LUT4\n"
    "design -load wrapper\nread_verilog -sv timed.sv\nsynth_ice40 -nobram -top timed\n"
    "delete t:$scopeinfo\nwrite_json timed.json\n";

// Puts registers on all ports, so that the clock rate covers the paths from and to them, and
// chains those registers so that any design needs three pins.
static char *timed_wrapper(const design *d)
{
    g_autoptr(GString) ports = g_string_new(".clock(clock)");
    unsigned used[2] = {0, 0};
    for (unsigned i = RESET; i < CONTROL_COUNT + d->op->field_count + 2; i++) {
        unsigned f = i - CONTROL_COUNT, extra = f - d->op->field_count;
        bool is_control = i < CONTROL_COUNT, is_field = !is_control && f < d->op->field_count;
        bool is_output = is_control ? i >= IN_READY : is_field && f >= d->op->result;
        unsigned width = is_control ? 1
                         : is_field ? wrapper_field(d->op, f)->width
                         : extra    ? d->noise_bits
                                    : RESULT_OP_BITS;
        g_autofree char *name = is_field ? g_strdup_printf("f%u", f)
                                         : g_strdup(is_control ? control_names[i]
                                                    : extra    ? "noise"
                                                               : "result_op");
        g_string_append_printf(ports, ", .%s(%s[%u+:%u])", name, is_output ? "out" : "in",
                               used[is_output], MAX(width, 1));
        used[is_output] += MAX(width, 1);
    }
    if (d->extra_bits) {
        g_string_append_printf(ports, ", .extra(out[%u+:%u])", used[1], d->extra_bits);
        used[1] += d->extra_bits;
    }
    return g_strdup_printf(
        "module timed (input clock, input first, output last);\n"
        "  reg [%u:0] in;\n  wire [%u:0] out;\n  reg [%u:0] held, chain;\n"
        "  always @(posedge clock) begin\n    in <= {in, first};\n    held <= out;\n"
        "    chain <= (chain << 1) ^ held;\n  end\n  assign last = chain[%u];\n"
        "  cvtsim_wrapper wrapper (%s);\nendmodule\n",
        used[0] - 1, used[1] - 1, used[1] - 1, used[1] - 1, ports->str);
}

// The number after the last `before` in a tool's output.
static double figure(const char *text, const char *before)
{
    const char *at = g_strrstr(text, before);
    if (!at)
        fail("a tool's output lacks the figure after '%s'", before);
    return g_ascii_strtod(*before ? at + strlen(before) : text, NULL);
}

static uint64_t count_in(const char *folder, const char *name, const char *before)
{
    g_autofree char *text = read_in(folder, name);
    return (uint64_t)figure(text, before);
}

static void must_run_yosys(const design *d, const char *folder, const char *script)
{
    char *why_not;
    if (!run_yosys(d, (yosys_reading){0}, folder, script, &why_not))
        fail("Yosys cannot synthesize %s:%s", d->top, why_not);
}

static bool is_too_large(design_cost cost)
{
    return cost.gates > GATES_WORTH_TRYING || (cost.luts != NONE && cost.luts > LUTS_THAT_FIT);
}

static design_cost measure(const design *d, const char *folder, bool has_nextpnr)
{
    must_run_yosys(d, folder, gate_script);
    design_cost cost = {count_in(folder, "gates", ""), count_in(folder, "flip_flops", ""),
                        count_in(folder, "depth", "length="), .luts = NONE};
    if (!has_nextpnr || is_too_large(cost))
        return cost;
    g_autofree char *wrapper = timed_wrapper(d);
    write_in(folder, "timed.sv", wrapper);
    must_run_yosys(d, folder, fpga_script);
    cost.luts = count_in(folder, "luts", "");
    if (is_too_large(cost))
        return cost;
    tool_result placed =
        tool_try(folder, ARGUMENTS("nextpnr-ice40", "--hx8k", "--package", "ct256", "--json",
                                   "timed.json", "--seed", "1", "--timing-allow-fail"));
    const char *rate = g_strrstr(placed.err, "Max frequency for clock");
    if (placed.ok && rate)
        cost.mhz = g_ascii_strtod(strstr(rate, "': ") + 3, NULL);
    else
        note("nextpnr-ice40 gave no clock rate:%s", tool_complaint(placed));
    return cost;
}

#define COUNT "%" G_GUINT64_FORMAT " "
#define FIGURES(rate) COUNT COUNT COUNT COUNT rate

int command_synth(char **arguments)
{
    const op *o = op_argument(arguments, 0);
    const design *d = design_from_options(domain_from_options(o));
    g_autofree char *nextpnr = g_find_program_in_path("nextpnr-ice40"),
                    *fingerprint = synthesis_fingerprint(d, (yosys_reading){0});
    cache_entry entry =
        cache_find("cost", ARGUMENTS(fingerprint, gate_script, fpga_script, FIGURES(""),
                                     nextpnr ? tool_version("nextpnr-ice40") : ""));
    if (entry.missing) {
        note("Synthesizing %s with Yosys...", d->top);
        design_cost cost = measure(d, entry.folder, nextpnr);
        g_autofree char *figures = g_strdup_printf(FIGURES("%f"), cost.gates, cost.flip_flops,
                                                   cost.depth, cost.luts, cost.mhz);
        write_in(entry.folder, "figures", figures);
        cache_publish(&entry, ARGUMENTS("figures"));
    }
    verdict *report = verdict_new(o);
    report_design(report, d, "Yosys");
    design_cost *cost = report->cost = g_new0(design_cost, 1);
    g_autofree char *figures = read_in(entry.folder, "figures");
    sscanf(figures, FIGURES("%lf"), &cost->gates, &cost->flip_flops, &cost->depth, &cost->luts,
           &cost->mhz);
    cost->ice40 = !nextpnr              ? "nextpnr-ice40 is not installed"
                  : cost->mhz > 0       ? "HX8K"
                  : is_too_large(*cost) ? "it does not fit an HX8K"
                                        : "nextpnr-ice40 gave no clock rate";
    return report_finish(report);
}
