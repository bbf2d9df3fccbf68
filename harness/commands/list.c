#include "base/fail.h"
#include "commands/commands.h"
#include "ops/block.h"
#include "ops/number.h"
#include "ops/policy.h"

#include <math.h>
#include <stdio.h>

static void print_limit(cvt_format format, uint64_t code, bool exists)
{
    g_autofree char *text = !exists ? g_strdup("-")
                            : isnormal(as_double(format, code)) || format == CVT_F64
                                ? g_strdup_printf("%.6g", as_double(format, code))
                                : number_text(format, code);
    printf(" %13s", text);
}

static void print_format_heading(void)
{
    printf("%-9s %3s %3s %4s %13s %13s %13s  %-10s  %s\n", "format", "exp", "man", "bias",
           "largest", "least normal", "subnormal", "has", "also named");
}

static void print_format(cvt_format f)
{
    const cvt_format_row row = description_of(f);
    const cvt_limits *limits = limits_of(f);
    if (is_tapered(&row))
        printf("%-9s 0-%u 0-%u %4s", format_name(f), row.exponent_bits, row.mantissa_bits, "-");
    else
        printf("%-9s %3u %3u %4d", format_name(f), row.exponent_bits, row.mantissa_bits, row.bias);
    print_limit(f, limits->largest, true);
    print_limit(f, limits->least_normal, true);
    print_limit(f, limits->least_subnormal, limits->least_subnormal);
    printf("  %-3s %-3s %-2s  %s\n", limits->infinity ? "Inf" : "", limits->quiet_nan ? "NaN" : "",
           limits->has_negative_zero ? "-0" : "", row.aliases ? row.aliases : "");
}

static void print_formats(void)
{
    print_format_heading();
    for (unsigned i = 0; cvt_format_listed(i); i++)
        print_format(cvt_format_listed(i)->format);
    printf("\nany other format; `cvtsim list FORMAT` shows its row\n"
           "[u]eEmM[bBIAS][ieee|fn|fin|fnuz|inuz][-nosub|-nozero][-padN], such as e6m5b20fn\n"
           "binaryKpP{s,u}{e,f}, P3109's, such as binary8p4se\n"
           "iN and uN, integers of 2 to 64 bits\n");
}

static void print_ops(void)
{
    static const char *const families[][2] = {
        {"SRC_to_DST", "one element, such as f32_to_e4m3; one format may be an integer"},
        {"SRCxN_to_DSTxN", "a pack of up to 128 lanes, element 0 lowest"},
        {"SRC_to_mxFORMAT",
         "quantise an MX block of f32, bf16 or f16: f32_to_mxe4m3, bf16_to_mxint8"},
        {"mxFORMAT_to_DST", "dequantise one"},
        {"SRC_to_nvfp4, nvfp4_to_DST", "the same for NVFP4"},
        {"classify_SRC", "zero, subnormal, normal, Inf, quiet or signalling NaN"},
    };
    printf("\nop\n");
    for (size_t i = 0; i < G_N_ELEMENTS(families); i++)
        printf("%-27s %s\n", families[i][0], families[i][1]);
    for (const cvt_unit *const *row = cvt_units; *row; row++) {
        printf("%-27s %s: the ops below, mixed\n", (*row)->name, (*row)->summary);
        for (unsigned m = 0; m < (*row)->op_count; m++)
            printf("%-27s %s\n", (*row)->ops[m].name, (*row)->ops[m].summary);
    }
    printf("\nprofile\n");
    for (unsigned i = 0; cvt_profile_info(i); i++)
        printf("%-11s %s; %s\n", cvt_profile_info(i)->name, cvt_profile_info(i)->description,
               cvt_profile_info(i)->pairs);
    printf("\nprofile of blocks\n");
    const cvt_profile_row *row;
    for (unsigned i = 0; (row = cvt_block_profile_info(i)); i++)
        printf("%-14s %s; %s\n", row->name, row->description, row->pairs);
}

static void print_block_options(const op *o)
{
    printf("\noptions ");
    for (block_option_id id = 0; id < BLOCK_OPTION_COUNT; id++) {
        if (block_option_applies(&o->block, o->direction, id))
            printf(" --%s", block_options[id].name);
    }
    printf(quantizes(o) ? "\nelement " : "");
    for (option_id id = 0; id < OPTION_COUNT; id++) {
        if (element_option_applies(o->direction, id))
            printf(" --%s", element_options[id].name);
    }
    printf("\n");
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
                                        [ROLE_SCALE] = "the block's scale",
                                        [ROLE_TENSOR] = "the tensor's scale, in f32",
                                        [ROLE_RESULT] = "the result",
                                        [ROLE_SIDE_RESULT] = "a result beside the elements",
                                        [ROLE_FLAGS] =
                                            "01 inexact, 02 underflow, 04 overflow, 10 invalid"};
    g_autofree char *name = op_text(o);
    printf("%s: %s\n\n%-8s %-6s %5s  %s\n", name, o->summary, "", "field", "bits", "meaning");
    for (unsigned f = 0; f < o->field_count; f++) {
        const field *each = &o->fields[f];
        if (!is_in_vector(o, f))
            continue;
        printf("%-8s %-6s %5u  %s", f < o->result ? "operand" : "result", each->name, each->width,
               o->rows && each->role == ROLE_SCALE ? "an f32 whose exponent scales the elements"
                                                   : roles[each->role]);
        if (each->values)
            printf(", 0 to %u", each->values - 1);
        if (o->lane && (each->role == ROLE_VALUE || each->role == ROLE_RESULT))
            printf(", in %s", format_name(is_result(each) ? o->dst : o->src));
        if (is_block_op(o) && f == scale_field(o))
            printf(", in %s", format_name(scale_format(o)));
        printf("\n");
    }
    if (o->block.size)
        print_block_options(o);
    for (unsigned m = 0; o->kind == OP_UNIT && m < o->member_count; m++) {
        g_autofree char *operands = field_names(o->members[m], 0, o->result);
        printf("%sop %u  %-24s %s\n", m ? "" : "\n", m, o->members[m]->name, operands);
    }
}

int command_list(char **arguments)
{
    cvt_format format;
    if (arguments[0] && !arguments[1] && cvt_format_named(arguments[0], &format) == CVT_OK) {
        print_format_heading();
        print_format(format);
    } else if (arguments[0]) {
        print_fields(op_argument(arguments, 0));
    } else {
        print_formats();
        print_ops();
    }
    return EXIT_AGREED;
}
