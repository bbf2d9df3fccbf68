// An option file, and all that `check` makes of its values: cases, operands, waivers, and the
// wiring of one design.
#include "fuzz.h"

#include "base/cache.h"
#include "base/option_file.h"
#include "checks/cases.h"
#include "design/sections.h"
#include "formal/inspection.h"
#include "scoreboard/cause.h"
#include "stimulus/source.h"
#include "stimulus/timing.h"

enum { MOST_WIRED = 2 };

static const char design_text[] =
    "typedef union packed { logic [31:0] bits; logic [3:0][7:0] bytes; } word_t;\n"
    "typedef struct packed { logic [0:1] mode; word_t word; } request_t;\n"
    "module ports(input clk, rst_n, in_valid, input request_t request,\n"
    "             input [7:0] codes[2:1], output out_valid, output [3:0][7:0] answer);\n"
    "  localparam ONE = 1;\n"
    "endmodule\n";

// Verilator reads the design once, and is too slow to be asked about each expression.
// NOLINTNEXTLINE(bugprone-reserved-identifier)
char *__wrap_elaborate(design *d G_GNUC_UNUSED, view *v G_GNUC_UNUSED,
                       const char *probe G_GNUC_UNUSED, char **complaint)
{
    *complaint = "";
    return NULL;
}

// Returns how many settings it makes.
static unsigned give_command_line(void)
{
    const char *folder = g_get_user_cache_dir();
    g_mkdir_with_parents(folder, 0777);
    write_in(folder, "ports.sv", design_text);
    char *words[] = {"check", "--jobs=1", "--top=ports",
                     g_strdup_printf("--rtl=%s/ports.sv", folder)};
    parse_options(G_N_ELEMENTS(words), words, FOR_ALL | FOR_DESIGN | FOR_CASES | FOR_VERDICT, NULL);
    return all_settings()->len;
}

static void take_settings(const char *path)
{
    // These would have Verilator run again, or name places outside the test's own.
    static const char *const left_out[] = {"rtl", "file-list", "include", "define",
                                           "top", "param",     "cache",   NULL};
    static unsigned typed;
    typed = typed ? typed : give_command_line();
    g_ptr_array_set_size((GPtrArray *)all_settings(), (int)typed);
    g_autoptr(GPtrArray) settings = read_option_file(path, sections_titled);
    FOR_EACH(const setting, s, settings) {
        if (!g_strv_contains(left_out, s->row->name))
            add_setting(*s);
    }
}

void try_input(uint8_t choice G_GNUC_UNUSED, const uint8_t *bytes G_GNUC_UNUSED,
               size_t size G_GNUC_UNUSED, const char *path)
{
    take_settings(path);
    configure();
    const GPtrArray *cases = cases_from_options(option("ops") ? NULL : "f16_to_e5m2");
    for (unsigned i = 0; i < MIN(cases->len, MOST_WIRED); i++) {
        const test_case *c = cases->pdata[i];
        select_case(c);
        waivers_from_options(c->op);
        check_hazard_waivers();
        pattern_from_options();
        swept_field_from_options(c->op);
        design_from_options(domain_from_options(c->op));
    }
}
