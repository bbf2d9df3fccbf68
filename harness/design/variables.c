// The ${NAME}s of option files, through which one file serves a parameterised design.
#include "base/fail.h"
#include "design/design.h"

#include <string.h>

char *expanded(const design *d, const setting *s)
{
    const op *o = d->op;
    const cvt_policy *p = &o->policy;
    const struct {
        const char *name;
        int value;
    } numbers[] = {
        {"LATENCY", d->latency},
        {"OP_BITS", o->fields[0].role == ROLE_OP ? (int)o->fields[0].width : 0},
        {"SRC_ID", (int)o->src},
        {"DST_ID", (int)o->dst},
        {"SRC_BITS", (int)o->src_bits},
        {"DST_BITS", (int)o->dst_bits},
        {"ROUND", (int)p->round},
        {"FLUSH", (int)p->flush},
        {"DAZ", p->daz},
        {"SATURATE_OVERFLOW", p->saturate_overflow},
        {"SATURATE_INF", p->saturate_inf},
        {"NAN_RULE", (int)p->nan},
        {"POSITIVE_ZERO", p->positive_zero},
        {"SCALE", p->scale},
        {"SR_WIDTH", (int)p->sr_width},
        {"SR_LOW", p->sr_low},
    };
    GString *text = g_string_new(s->value);
    for (size_t i = 0; i < G_N_ELEMENTS(numbers); i++) {
        g_autofree char *name = g_strdup_printf("${%s}", numbers[i].name);
        g_autofree char *value = g_strdup_printf("%d", numbers[i].value);
        g_string_replace(text, name, value, 0);
    }
    g_autofree char *src = g_ascii_strup(cvt_format_info(o->src)->name, -1);
    g_autofree char *dst = g_ascii_strup(cvt_format_info(o->dst)->name, -1);
    g_autofree char *code = g_strdup_printf("64'h%" G_GINT64_MODIFIER "x", p->nan_code);
    g_string_replace(text, "${SRC}", src, 0);
    g_string_replace(text, "${DST}", dst, 0);
    g_string_replace(text, "${NAN_CODE}", code, 0);
    if (strstr(text->str, "${"))
        fail("%s: '%s' holds a ${NAME} that does not exist", s->origin, s->value);
    return g_string_free(text, false);
}
