#include "engines/kernel.h"

#include "base/cache.h"
#include "base/fail.h"
#include "base/tool.h"
#include "engines/kernel_source.h"
#include "engines/verilator.h"

size_t kernel_bytes(void)
{
    return cvt_best_isa() == CVT_ISA_AVX512 ? 64 : cvt_best_isa() == CVT_ISA_AVX2 ? 32 : 16;
}

static netlist *optimised(const netlist *n)
{
    static const char script[] = "&r plain.aig; &dc2; &dc2; &w small.aig";
    g_autoptr(GByteArray) bytes = aiger_bytes(n);
    g_autofree char *digest =
        g_compute_checksum_for_data(G_CHECKSUM_SHA256, bytes->data, bytes->len);
    cache_entry entry = cache_find("optimised", ARGUMENTS(tool_version("yosys"), script, digest));
    if (entry.missing) {
        write_aiger(n, entry.folder, "plain.aig");
        g_free(tool_run(entry.folder, ARGUMENTS("yosys-abc", "-s", "-q", script),
                        "ABC cannot optimise the netlist"));
        cache_publish(&entry, ARGUMENTS("small.aig"));
    }
    netlist *small = read_aiger(entry.folder, "small.aig");
    if (small->inputs->len != n->inputs->len || small->outputs->len != n->outputs->len)
        fail("ABC changed the ports of the netlist");
    return small;
}

kernel compile_netlist(const netlist *whole, plane_map planes)
{
    // With its flip-flops as ports, ABC optimises the logic and leaves the state as it is.
    g_autoptr(netlist) n = netlist_new(whole->graph);
    unsigned flip_flops = whole->latches->len;
    g_array_append_vals(n->inputs, whole->inputs->data, whole->inputs->len);
    g_array_append_vals(n->outputs, whole->outputs->data, whole->outputs->len);
    for (unsigned i = 0; i < flip_flops; i++) {
        g_array_append_val(n->inputs, LATCH(whole, i).now);
        g_array_append_val(n->outputs, LATCH(whole, i).next);
    }
    g_autoptr(owned_netlist) small = optimised(n);
    g_autofree char *source = kernel_source(small, flip_flops, planes, kernel_bytes());
    cache_entry entry = cache_find("kernel", ARGUMENTS(tool_version("gcc"), source));
    if (entry.missing) {
        write_in(entry.folder, "kernel.c", source);
        const char *const *isa = processor_flags();
        g_free(tool_run(entry.folder,
                        ARGUMENTS("gcc", "-O1", "-fno-tree-ter", "-fno-tree-reassoc", "-shared",
                                  "-fPIC", "-o", "kernel.so", "kernel.c", isa[0], isa[1]),
                        "gcc cannot compile the netlist"));
        cache_publish(&entry, ARGUMENTS("kernel.so"));
    }
    g_autofree char *library = g_build_filename(entry.folder, "kernel.so", NULL);
    const unsigned *slots = load_symbol(library, "slots");
    return (kernel){load_symbol(library, "step"), kernel_bytes(), *slots * kernel_bytes()};
}
