// What a verdict is limited to, and what it is of.
#include "base/cache.h"
#include "base/supervisor.h"
#include "ops/policy.h"
#include "reports/report.h"

// The options that narrow a claim, and the lists of the scope that hold them.
static const struct {
    const char *option;
    unsigned list;
    const char *only_value;
} limits[] = {
    {"range", SCOPE_RANGES, NULL},   {"set", SCOPE_SETS, NULL},
    {"tie", SCOPE_TIES, NULL},       {"ignore", SCOPE_IGNORED, NULL},
    {"waive", SCOPE_WAIVERS, NULL},  {"handshake", SCOPE_OTHERS, "loose"},
    {"nan", SCOPE_OTHERS, "any"},    {"reset-cycles", SCOPE_OTHERS, NULL},
    {"assumes", SCOPE_OTHERS, NULL}, {"timing", SCOPE_OTHERS, NULL},
    {"block", SCOPE_OTHERS, NULL},   {"param", SCOPE_OTHERS, NULL},
    {"define", SCOPE_OTHERS, NULL},  {"sr-source", SCOPE_OTHERS, "internal"},
};

static char *spelled(const setting *s, bool with_section)
{
    GString *text = g_string_new(NULL);
    if (s->section && with_section)
        g_string_printf(text, "[%s] ", s->section);
    g_string_append_printf(text, "--%s", s->row->name);
    append_word(text, s->value);
    return g_string_free(text, false);
}

scope *empty_scope(void)
{
    scope *whole = NEW(scope, .sources = g_ptr_array_new());
    for (unsigned list = 0; list < SCOPE_LISTS; list++)
        whole->limits[list] = g_ptr_array_new();
    return whole;
}

// Whether a later tie of the same port takes this one's place.
static bool is_overridden(const setting *s, const GPtrArray *settings)
{
    bool is_later = false;
    FOR_EACH(const setting, other, settings) {
        if (is_later && g_str_equal(s->row->name, "tie") &&
            strncmp(s->value, other->value, strcspn(s->value, "=") + 1) == 0)
            return true;
        is_later |= other == s;
    }
    return false;
}

scope *with_limits_of(const op *o, scope *whole, bool names_sections)
{
    for (size_t i = 0; i < G_N_ELEMENTS(limits); i++) {
        for (unsigned m = 0; m < o->member_count; m++) {
            g_autoptr(GPtrArray) settings = option_settings(limits[i].option, o->members[m]->name);
            FOR_EACH(setting, s, settings) {
                bool counts = !limits[i].only_value ||
                              (s == settings->pdata[settings->len - 1] &&
                               g_ascii_strcasecmp(s->value, limits[i].only_value) == 0);
                bool is_for_member = o->kind == OP_UNIT && g_strcmp0(s->section, o->name) != 0;
                g_autofree char *text = spelled(s, names_sections || is_for_member);
                GPtrArray *list = whole->limits[limits[i].list];
                if (counts && !is_overridden(s, settings) &&
                    !g_ptr_array_find_with_equal_func(list, text, g_str_equal, NULL))
                    g_ptr_array_add(list, g_steal_pointer(&text));
            }
        }
    }
    return whole;
}

verdict *verdict_new(const op *o)
{
    verdict *v =
        NEW(verdict, .command = shared->command, .op = o ? o->name : shared->op,
            .options = o ? policy_text(o, &o->policy, NULL) : "", .arguments = shared->arguments,
            .seed = shared->seed, .tools = g_ptr_array_new(),
            .scope = o ? with_limits_of(o, empty_scope(), false) : NULL);
    g_ptr_array_add(v->tools, NEW(tool_used, "cvtsim", CVT_VERSION));
    return v;
}

void report_source(verdict *v, const char *path)
{
    g_ptr_array_add(v->scope->sources, NEW(source_checked, path, hash_of_file(path)));
}

void report_design(verdict *v, const design *d, const char *engine_name)
{
    v->design = NEW(design_checked, .name = d->top, .engine = engine_name,
                    .timing = !d->has[CLOCK]       ? "combinational"
                              : has_cycle_model(d) ? "cycle model"
                                                   : "in order",
                    .is_built_in = d->is_built_in,
                    .latency = d->latency_varies || d->latency < 0 ? NONE : (uint64_t)d->latency,
                    .assumed = d->assumed, .open_outputs = d->open_outputs);
    g_autoptr(GPtrArray) files = files_read(d);
    FOR_EACH(const char, path, files)
        report_source(v, path);
}
