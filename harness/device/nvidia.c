// The forms of PTX's cvt that the profile `ptx` describes.
#include "base/fail.h"
#include "device/device.h"

enum { FIRST_SM = 75 }; // the oldest that CUDA 13 compiles for

enum { RN = 1 << CVT_RNE, RNA = 1 << CVT_RNA, RZ = 1 << CVT_RTZ };
enum { IEEE_MODES = RN | RZ | 1 << CVT_RUP | 1 << CVT_RDN };

static const char *const mode_suffixes[] = {
    [CVT_RNE] = ".rn", [CVT_RNA] = ".rna", [CVT_RTZ] = ".rz", [CVT_RUP] = ".rp", [CVT_RDN] = ".rm"};

typedef struct {
    const char *op_name, *types;
    unsigned modes;
    bool satfinite;
    unsigned least_sm;
} form;

// clang-format off
static const form forms[] = {
    {"f32_to_f16",       "f16.f32",      IEEE_MODES, false,  75},
    {"f32_to_f16",       "f16.f32",      RN | RZ,    true,   75},
    {"f32x2_to_f16x2",   "f16x2.f32",    RN | RZ,    false,  80},
    {"f32x2_to_f16x2",   "f16x2.f32",    RN | RZ,    true,   80},
    {"f32_to_bf16",      "bf16.f32",     IEEE_MODES, false,  80},
    {"f32_to_bf16",      "bf16.f32",     RN | RZ,    true,   80},
    {"f32x2_to_bf16x2",  "bf16x2.f32",   RN | RZ,    false,  80},
    {"f32x2_to_bf16x2",  "bf16x2.f32",   RN | RZ,    true,   80},
    {"f32_to_tf32",      "tf32.f32",     RNA,        false,  80},
    {"f32_to_tf32",      "tf32.f32",     RNA,        true,   80},
    {"f32_to_tf32",      "tf32.f32",     RN | RZ,    false,  90},
    {"f32_to_tf32",      "tf32.f32",     RN | RZ,    true,  100},
    {"f32x2_to_e4m3x2",  "e4m3x2.f32",   RN,         true,   89},
    {"f32x2_to_e5m2x2",  "e5m2x2.f32",   RN,         true,   89},
    {"f16x2_to_e4m3x2",  "e4m3x2.f16x2", RN,         true,   89},
    {"f16x2_to_e5m2x2",  "e5m2x2.f16x2", RN,         true,   89},
    {"e4m3x2_to_f16x2",  "f16x2.e4m3x2", RN,         false,  89},
    {"e5m2x2_to_f16x2",  "f16x2.e5m2x2", RN,         false,  89},
    {"f32_to_i8",        "s8.f32",       IEEE_MODES, false,  75},
    {"f32_to_u8",        "u8.f32",       IEEE_MODES, false,  75},
    {"f32_to_i16",       "s16.f32",      IEEE_MODES, false,  75},
    {"f32_to_u16",       "u16.f32",      IEEE_MODES, false,  75},
    {"f32_to_i32",       "s32.f32",      IEEE_MODES, false,  75},
    {"f32_to_u32",       "u32.f32",      IEEE_MODES, false,  75},
    {"f32_to_i64",       "s64.f32",      IEEE_MODES, false,  75},
    {"f32_to_u64",       "u64.f32",      IEEE_MODES, false,  75},
};
// clang-format on

static const op *op_of_form(const form *f, cvt_round round)
{
    const op *plain = op_named(f->op_name);
    cvt_policy policy;
    cvt_status status = cvt_profile("ptx", plain->src, plain->dst, &policy);
    if (status != CVT_OK)
        fail("%s: %s", f->op_name, cvt_status_text(status));
    policy.round = round;
    policy.saturate_overflow |= f->satfinite;
    policy.saturate_inf |= f->satfinite;
    return op_with_policy(plain, &policy, &status);
}

static const kernel *kernel_of(const char *mnemonic, const op *o)
{
    unsigned x_bits = o->fields[0].width, y_bits = o->fields[o->result].width;
    // Of two f32, the one that is written first lands in the upper half.
    const char *sources = x_bits == 64   ? "\"r\"(in[1]), \"r\"(in[0])"
                          : x_bits == 32 ? "\"r\"(in[0])"
                                         : "\"h\"((uint16_t)in[0])";
    // There are no 8-bit registers, so such a result arrives extended.
    unsigned register_bits = MAX(y_bits, 16);
    GString *body = g_string_new(NULL);
    g_string_printf(body, "    uint%u_t y;\n    asm(\"%s %%0, %%1%s;\" : \"=%c\"(y) : %s);\n",
                    register_bits, mnemonic, x_bits == 64 ? ", %2" : "", "hrl"[register_bits / 32],
                    sources);
    g_string_append_printf(body, "    out[0] = (uint%u_t)y;\n%s", MIN(y_bits, 32),
                           y_bits == 64 ? "    out[1] = (uint32_t)(y >> 32);\n" : "");
    return NEW(kernel, g_strdelimit(g_strdup(mnemonic), ".", '_'), g_string_free(body, false), 0);
}

static instruction *instruction_of(const form *f, cvt_round round, unsigned sm)
{
    const op *o = op_of_form(f, round);
    char *mnemonic =
        g_strconcat("cvt", mode_suffixes[round], limits_of(o->dst)->is_integer ? "i" : "",
                    f->satfinite ? ".satfinite." : ".", f->types, NULL);
    instruction *in =
        NEW(instruction, mnemonic, o, .least_sm = f->least_sm, .omits_nans = round == CVT_RNA);
    if (sm >= f->least_sm) {
        in->kernels = g_ptr_array_new();
        g_ptr_array_add(in->kernels, (kernel *)kernel_of(mnemonic, o));
    }
    return in;
}

GPtrArray *nvidia_instructions(const char *target)
{
    guint64 sm;
    if (!g_str_has_prefix(target, "sm_") ||
        !g_ascii_string_to_unsigned(target + strlen("sm_"), 10, FIRST_SM, 999, &sm, NULL))
        return NULL;
    GPtrArray *instructions = g_ptr_array_new();
    for (const form *f = forms; f < forms + G_N_ELEMENTS(forms); f++) {
        for (cvt_round round = 0; round < G_N_ELEMENTS(mode_suffixes); round++) {
            if (f->modes >> round & 1)
                g_ptr_array_add(instructions, instruction_of(f, round, (unsigned)sm));
        }
    }
    return instructions;
}
