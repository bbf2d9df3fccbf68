#include "base/fail.h"
#include "commands/commands.h"
#include "ops/number.h"
#include "ops/policy.h"

static void print_limit(cvt_format format, uint64_t code, bool exists)
{
    g_autofree char *text =
        exists ? g_strdup_printf("%.6g", as_double(format, code)) : g_strdup("-");
    printf(" %13s", text);
}

static void print_formats(void)
{
    printf("%-9s %3s %3s %4s %13s %13s %13s  %-10s  %s\n", "format", "exp", "man", "bias",
           "largest", "least normal", "subnormal", "has", "also named");
    for (cvt_format f = 0; f < CVT_FORMAT_COUNT; f++) {
        const cvt_format_row *row = cvt_format_info(f);
        const cvt_limits *limits = limits_of(f);
        printf("%-9s %3u %3u %4d", row->name, row->exponent_bits, row->mantissa_bits, row->bias);
        print_limit(f, limits->largest, true);
        print_limit(f, limits->least_normal, true);
        print_limit(f, limits->least_subnormal, limits->least_subnormal);
        printf("  %-3s %-3s %-2s  %s\n", limits->infinity ? "Inf" : "",
               limits->quiet_nan ? "NaN" : "", limits->has_negative_zero ? "-0" : "", row->aliases);
    }
}

static void print_ops(void)
{
    static const char *const families[][2] = {
        {"SRC_to_DST",
         "one element between any two formats, such as f32_to_e4m3; e8m0 is a source only"},
        {"SRCx2_to_DSTx2, ...x4", "a pack of two or four, element 0 lowest"},
        {"SRC_to_i8, u16_to_DST, ...", "to and from integers of 4, 8, 16, 32 or 64 bits"},
        {"classify_SRC", "zero, subnormal, normal, Inf, quiet or signalling NaN"},
    };
    printf("\nop\n");
    for (size_t i = 0; i < G_N_ELEMENTS(families); i++)
        printf("%-27s %s\n", families[i][0], families[i][1]);
    for (const unit_row *const *row = unit_rows; *row; row++) {
        printf("%-27s %s: the ops below, mixed\n", (*row)->name, (*row)->summary);
        for (unsigned m = 0; m < (*row)->op_count; m++)
            printf("%-27s %s\n", (*row)->ops[m].name, (*row)->ops[m].summary);
    }
    printf("\nprofile\n");
    for (unsigned i = 0; cvt_profile_info(i); i++)
        printf("%-11s %s; %s\n", cvt_profile_info(i)->name, cvt_profile_info(i)->description,
               cvt_profile_info(i)->pairs);
}

static void print_fields(const op *o)
{
    static const char *const roles[] = {[ROLE_OP] = "which op",
                                        [ROLE_VALUE] = "what is converted",
                                        [ROLE_SEED] = "random bits",
                                        [ROLE_KEPT] = "kept around the result",
                                        [ROLE_MASK] = "switches elements off",
                                        [ROLE_MODE] = "how to convert",
                                        [ROLE_SELECT] = "which bytes",
                                        [ROLE_MODIFIER] = "changes the sign first",
                                        [ROLE_RESULT] = "the result",
                                        [ROLE_FLAGS] =
                                            "01 inexact, 02 underflow, 04 overflow, 10 invalid"};
    g_autofree char *name = op_text(o);
    printf("%s: %s\n\n%-8s %-6s %5s  %s\n", name, o->summary, "", "field", "bits", "meaning");
    for (unsigned f = 0; f < o->field_count; f++) {
        const field *each = &o->fields[f];
        if (!is_in_vector(o, f))
            continue;
        printf("%-8s %-6s %5u  %s", f < o->result ? "operand" : "result", each->name, each->width,
               roles[each->role]);
        if (each->values)
            printf(", 0 to %u", each->values - 1);
        if (o->lane && (each->role == ROLE_VALUE || f == o->result))
            printf(", in %s", cvt_format_info(f == o->result ? o->dst : o->src)->name);
        printf("\n");
    }
    for (unsigned m = 0; o->kind == OP_UNIT && m < o->member_count; m++) {
        g_autofree char *operands = field_names(o->members[m], 0, o->result);
        printf("%sop %u  %-24s %s\n", m ? "" : "\n", m, o->members[m]->name, operands);
    }
}

int command_list(char **arguments)
{
    if (arguments[0]) {
        print_fields(op_argument(arguments, 0));
    } else {
        print_formats();
        print_ops();
    }
    return EXIT_AGREED;
}
