// cvtsim COMMAND OP [options]
#include "base/fail.h"
#include "base/option_file.h"
#include "base/output.h"
#include "base/supervisor.h"
#include "commands/commands.h"
#include "design/sections.h"

#include <sys/stat.h>

enum {
    GENERATES = FOR_ELEMENT | FOR_OPERANDS | FOR_SUITE,
    CHECKS = FOR_ELEMENT | FOR_OPERANDS | FOR_VERDICT | FOR_REPORT,
    INSPECTS = FOR_ELEMENT | FOR_OPERANDS | FOR_DESIGN | FOR_REPORT,
};

typedef struct {
    const char *name, *arguments;
    command_function *run;
    unsigned groups;
    const char *summary;
} command_row;

// clang-format off
static const command_row commands[] = {
    {"list", "[OP | FORMAT]", command_list, FOR_ELEMENT, "the formats, ops and profiles; one op's fields; one format's limits"},
    {"eval", "OP [NAME=VALUE...]", command_eval, FOR_ELEMENT, "convert the arguments, or each line of standard input"},
    {"explain", "OP NAME=VALUE...", command_explain, FOR_ELEMENT | FOR_EXPLAIN | FOR_DESIGN, "one conversion, stage by stage"},
    {"table", "FORMAT | OP --runs", command_table, FOR_ELEMENT | FOR_OPERANDS | FOR_TABLE, "a format's codes, or an op's whole truth table"},
    {"gen", "OP", command_gen, GENERATES | FOR_GEN, "write vectors"},
    {"ver", "OP [FILE] | FILE", command_ver, CHECKS | FOR_FILES | FOR_VER, "check results that something else produced"},
    {"check", "[OP]", command_check, CHECKS | FOR_DESIGN | FOR_CASES | FOR_PAGE | FOR_CHECK, "sign off a design: every op and mode, by the strongest check that fits"},
    {"sim", "OP", command_sim, GENERATES | CHECKS | FOR_FILES | FOR_DESIGN | FOR_SIM, "check a design in Verilator, cycle by cycle"},
    {"sweep", "OP", command_sweep, CHECKS | FOR_DESIGN | FOR_SWEEP, "check a design on every value of an operand"},
    {"prove", "OP", command_prove, INSPECTS, "prove a design equal to the C model"},
    {"mutate", "OP", command_mutate, GENERATES | INSPECTS | FOR_FILES | FOR_MUTATE, "count the injected faults that vectors catch"},
    {"testbench", "[OP] -o DIR", command_testbench, GENERATES | FOR_DESIGN | FOR_CASES | FOR_TESTBENCH, "write a self-checking bench that runs without cvtsim"},
    {"kit", "TARGET -o DIR", command_kit, FOR_KIT, "write a kit that runs the vectors on a GPU without cvtsim"},
    {"synth", "OP", command_synth, INSPECTS, "a design's gates, flip-flops, depth and FPGA clock rate"},
    {"merge", "REPORT...", command_merge, FOR_REPORT | FOR_PAGE, "join the JSON reports of shards"},
};
// clang-format on

static void print_usage(FILE *to)
{
    fputs("cvtsim checks number-conversion hardware against a bit-accurate model.\n\n", to);
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++)
        fprintf(to, "  cvtsim %-9s %-19s %s\n", commands[i].name, commands[i].arguments,
                commands[i].summary);
    fputs("\nOP is a conversion such as f32_to_e4m3, a vendor op, or a unit: ", to);
    for (const cvt_unit *const *unit = cvt_units; *unit; unit++)
        fprintf(to, "%s%s", unit == cvt_units ? "" : unit[1] ? ", " : " or ", (*unit)->name);
    fputs(".\n`cvtsim COMMAND --help` lists a command's options.\n"
          "Exit status: 0 agreed, 1 a mismatch or a surviving mutant, 2 anything else.\n",
          to);
}

// Settings that the command has no use for are left out, so that one file serves all commands.
static void read_option_files(unsigned groups)
{
    g_autoptr(GPtrArray) files = option_settings("config", NULL);
    for (unsigned i = 0; i < files->len; i++) {
        g_autoptr(GPtrArray) found =
            read_option_file(((const setting *)files->pdata[i])->value, sections_titled);
        for (unsigned k = 0; k < found->len; k++) {
            const setting *s = found->pdata[k];
            if (s->row->groups & groups)
                add_setting(*s);
        }
    }
}

static bool is_same_file(const char *a, const char *b)
{
    struct stat first, second;
    return stat(a, &first) == 0 && stat(b, &second) == 0 && S_ISREG(first.st_mode) &&
           first.st_dev == second.st_dev && first.st_ino == second.st_ino;
}

static const char *const outputs[] = {"json", "junit", "html", "wave", "output", NULL};

static void check_output_names(void)
{
    for (const char *const *a = outputs; *a; a++) {
        if (option(*a) && !*option(*a))
            fail("--%s needs a file name, and has an empty one", *a);
        for (const char *const *b = a + 1; option(*a) && *b; b++) {
            if (option(*b) && (is_same_file(option(*a), option(*b)) ||
                               (is_standard_output(option(*a)) && is_standard_output(option(*b)))))
                fail("--%s and --%s both name %s", *a, *b, option(*b));
        }
    }
}

// Refuses, before anything is written, an output that would replace an input.
static void check_outputs(const GPtrArray *arguments)
{
    g_autoptr(GPtrArray) inputs = g_ptr_array_copy((GPtrArray *)arguments, NULL, NULL);
    for (unsigned i = 0; i < all_settings()->len; i++) {
        const setting *s = all_settings()->pdata[i];
        if (g_strcmp0(s->row->argument, "FILE") == 0 && !g_strv_contains(outputs, s->row->name))
            g_ptr_array_add(inputs, s->value);
    }
    g_ptr_array_add(inputs, "/dev/stdin");
    for (const char *const *name = outputs; *name; name++) {
        for (unsigned i = 0; option(*name) && i < inputs->len; i++) {
            if (is_same_file(option(*name), inputs->pdata[i])) {
                *shared->json = *shared->junit = *shared->html = '\0';
                fail("--%s would overwrite %s, which this run reads", *name, option(*name));
            }
        }
    }
}

// For reports: the files and options that say what is checked, and not how or where to.
static void name_run(const GPtrArray *arguments)
{
    g_autoptr(GString) words = g_string_new(NULL);
    for (unsigned i = 1; arguments && i < arguments->len; i++)
        append_word(words, arguments->pdata[i]);
    g_autofree char *typed =
        options_as_typed(~(unsigned)(FOR_ELEMENT | FOR_REPORT | FOR_PAGE),
                         ARGUMENTS("shard", "jobs", "timeout", "cache", "wave"));
    g_strlcpy(shared->arguments, g_strchug(g_string_append(words, typed)->str),
              sizeof shared->arguments);
    g_strlcpy(shared->shard, option("shard") ? option("shard") : "", sizeof shared->shard);
}

static int run_row(const command_row *row, int argc, char **argv)
{
    GPtrArray *arguments = g_ptr_array_new();
    const char *complaint = parse_options(argc, argv, row->groups | FOR_ALL, arguments);
    if (option("help")) {
        printf("cvtsim %s %s [options]: %s\n\n", row->name, row->arguments, row->summary);
        print_option_help(row->groups | FOR_ALL);
        return EXIT_AGREED;
    }
    g_strlcpy(shared->op, arguments->len && row->run != command_merge ? arguments->pdata[0] : "",
              sizeof shared->op);
    name_run(row->run == command_merge ? NULL : arguments);
    // An error in an option file gets its report too, and the file may itself name one.
    for (int pass = 0; pass < 2; pass++) {
        check_outputs(arguments);
        g_strlcpy(shared->json, option("json") ? option("json") : "", sizeof shared->json);
        g_strlcpy(shared->junit, option("junit") ? option("junit") : "", sizeof shared->junit);
        g_strlcpy(shared->html, option("html") ? option("html") : "", sizeof shared->html);
        if (complaint)
            fail("%s; see `cvtsim %s --help`", complaint, row->name);
        if (pass == 0) {
            read_option_files(row->groups | FOR_ALL);
            select_sections(shared->op);
        }
    }
    write_unfinished_reports();
    check_output_names();
    configure();
    shared->timeout = config.timeout;
    if (config.timeout > 0)
        limit_time(config.timeout);
    g_ptr_array_add(arguments, NULL);
    return row->run((char **)arguments->pdata);
}

static int run_command(void *words)
{
    char **argv = words;
    int argc = (int)g_strv_length(argv);
    const char *name = argc > 1 ? argv[1] : "";
    shared->seed = 1;
    g_strlcpy(shared->command, name, sizeof shared->command);
    int status = -1;
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++) {
        if (g_str_equal(name, commands[i].name))
            status = run_row(&commands[i], argc - 1, argv + 1);
    }
    if (g_str_equal(name, "--version")) {
        puts("cvtsim " CVT_VERSION);
    } else if (g_str_equal(name, "--help") || g_str_equal(name, "-h") ||
               g_str_equal(name, "help")) {
        print_usage(stdout);
    } else if (status < 0) {
        print_usage(stderr);
        fail(*name ? "unknown command '%s'" : "no command was given%s", name);
    }
    flush_standard_output();
    return MAX(status, EXIT_AGREED);
}

int main(int argc G_GNUC_UNUSED, char **argv)
{
    int status = supervise(run_command, argv);
    if (status == EXIT_TROUBLE) {
        note("cvtsim: %s", shared->error);
        write_error_reports();
    }
    return status;
}
