// A kernel for each op of an AMD unit under each value of its controls. The instruction is written
// in assembly, so that the compiler can choose no other.
#include "device/device.h"

static const struct {
    const char *target, *unit;
} targets[] = {{"gfx942", "cdna3"}, {"gfx950", "cdna4"}};

// The compiler cannot see the hazards inside an assembly block, so wait states surround each step.
#define WAIT "s_nop 7"
// Bits 7:0 of MODE: keep subnormals, and round to nearest-even, as the model does.
#define SET_ARITHMETIC "s_setreg_imm32_b32 hwreg(HW_REG_MODE, 0, 8), 0xF0"
#define SET_FP16_OVFL "s_setreg_imm32_b32 hwreg(HW_REG_MODE, 23, 1), "

static bool is_control(const field *f)
{
    return f->width && (f->role == ROLE_MODE || f->role == ROLE_SELECT || f->role == ROLE_MODIFIER);
}

static bool is_source(const op *o, unsigned f)
{
    return is_in_vector(o, f) && !is_control(&o->fields[f]) && o->fields[f].role != ROLE_KEPT;
}

// Where field `end` starts among the controls, which lie side by side with the first lowest.
static unsigned control_bits_before(const op *o, unsigned end)
{
    unsigned bits = 0;
    for (unsigned f = 0; f < end; f++)
        bits += is_control(&o->fields[f]) ? o->fields[f].width : 0;
    return bits;
}

uint64_t controls_of(const op *o, const batch *b, size_t row)
{
    uint64_t controls = 0;
    for (unsigned f = 0; f < o->result; f++) {
        if (is_control(&o->fields[f]))
            controls |= get_field(b, f, row) << control_bits_before(o, f);
    }
    return controls;
}

// A control that the op lacks counts as 0.
static unsigned control(const op *o, uint64_t controls, const char *name)
{
    int f = field_named(o, name);
    return f < 0 ? 0
                 : (unsigned)(controls >> control_bits_before(o, (unsigned)f) &
                              ones(o->fields[f].width));
}

// ---- The instruction ----

static bool widens(const op *o)
{
    return o->src_bits < o->dst_bits;
}

// The widenings without a scale have no op_sel, and pick their source by SDWA.
static bool uses_sdwa(const op *o)
{
    return widens(o) && field_named(o, "scale") < 0;
}

// A source is picked by OPSEL[1:0], a byte of the result by OPSEL[3:2], and a half by OPSEL[3].
// The assembler's list has a bit for each source and then OPSEL[3].
static void append_op_sel(GString *text, const op *o, unsigned sel, unsigned sources)
{
    unsigned sel_bits = o->fields[field_named(o, "sel")].width;
    unsigned op_sel = widens(o) ? (sel & 3) | (sel & 4) << 1 : sel << (4 - sel_bits);
    unsigned listed = !widens(o) && sel_bits == 2 ? 3 : sources;
    g_string_append(text, " op_sel:[");
    for (unsigned bit = 0; bit < listed; bit++)
        g_string_append_printf(text, "%u,", op_sel >> bit & 1);
    g_string_append_printf(text, "%u]", op_sel >> 3);
}

static char *assembly_of(const char *mnemonic, const op *o, uint64_t controls)
{
    GString *text = g_string_new(NULL);
    g_string_printf(text, "%s%s %%0", mnemonic, uses_sdwa(o) ? "_sdwa" : "");
    unsigned sources = 0, sel = control(o, controls, "sel");
    for (unsigned f = 0; f < o->result; f++) {
        if (!is_source(o, f))
            continue;
        const char *minus = control(o, controls, "neg") >> sources & 1 ? "-" : "";
        const char *bar = control(o, controls, "abs") >> sources & 1 ? "|" : "";
        g_string_append_printf(text, ", %s%s%%%u%s", minus, bar, ++sources, bar);
    }
    if (uses_sdwa(o))
        g_string_append_printf(text, " src0_sel:%s_%u",
                               o->lanes * o->src_bits == 8 ? "BYTE" : "WORD", sel);
    else if (field_named(o, "sel") >= 0)
        append_op_sel(text, o, sel, sources);
    return g_string_free(text, false);
}

// ---- The kernel ----

static char *body_of(const char *mnemonic, const op *o, uint64_t controls)
{
    GString *body = g_string_new(NULL);
    g_autoptr(GString) sources = g_string_new(NULL);
    for (unsigned f = 0; f < o->result; f++) {
        if (is_source(o, f))
            g_string_append_printf(sources, "%s\"v\"(load<%u>(in + %u))", sources->len ? ", " : "",
                                   words_of_field(o, f), words_before(o, f));
    }
    // Without `old` it starts as the host's filler, which shows if the instruction writes nothing.
    int old = field_with_role(o, ROLE_KEPT);
    unsigned words = words_of_field(o, o->result);
    if (old < 0)
        g_string_printf(body, "    auto dst = load<%u>(out);\n", words);
    else
        g_string_printf(body, "    auto dst = load<%u>(in + %u);\n", words,
                        words_before(o, (unsigned)old));

    g_autofree char *assembly = assembly_of(mnemonic, o, controls);
    const char *ovfl = control(o, controls, "ovfl") ? SET_FP16_OVFL "1" : SET_FP16_OVFL "0";
    const char *const steps[] = {SET_ARITHMETIC, ovfl, assembly};
    g_string_append(body, "    asm volatile(\n");
    for (size_t i = 0; i < G_N_ELEMENTS(steps); i++)
        g_string_append_printf(body, "        \"%s\\n" WAIT "\\n\"\n", steps[i]);
    g_string_append_printf(body, "        : \"+&v\"(dst) : %s);\n", sources->str);
    g_string_append_printf(body, "    __builtin_memcpy(out, &dst, %u);\n", 4 * words);
    return g_string_free(body, false);
}

static char *name_of(const char *mnemonic, const op *o, uint64_t controls)
{
    GString *name = g_string_new(mnemonic);
    for (const field *f = o->fields; f < o->fields + o->result; f++) {
        if (is_control(f))
            g_string_append_printf(name, "__%s%u", f->name, control(o, controls, f->name));
    }
    return g_string_free(name, false);
}

static instruction *instruction_of(const op *o)
{
    const char *mnemonic = strchr(o->name, '.') + 1;
    GPtrArray *kernels = g_ptr_array_new();
    for (uint64_t controls = 0; controls <= ones(control_bits_before(o, o->result)); controls++)
        g_ptr_array_add(kernels, NEW(kernel, name_of(mnemonic, o, controls),
                                     body_of(mnemonic, o, controls), controls));
    return NEW(instruction, mnemonic, o, .kernels = kernels);
}

GPtrArray *amd_instructions(const char *target)
{
    const op *unit = NULL;
    for (size_t i = 0; i < G_N_ELEMENTS(targets); i++)
        unit = g_str_equal(target, targets[i].target) ? op_named(targets[i].unit) : unit;
    GPtrArray *instructions = unit ? g_ptr_array_new() : NULL;
    for (unsigned m = 0; unit && m < unit->member_count; m++)
        g_ptr_array_add(instructions, instruction_of(unit->members[m]));
    return instructions;
}
