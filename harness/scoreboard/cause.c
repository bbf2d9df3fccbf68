#include "scoreboard/cause.h"

#include "base/config.h"
#include "base/fail.h"

static const cause_row cause_rows[CAUSE_FLAG_FAULT] = {
    [CAUSE_HANDSHAKE] = {"handshake", "faults of timing or of the handshake"},
    [CAUSE_UNKNOWN] = {"unknown", "results with an x or z digit"},
    [CAUSE_FILE] = {"file", "vectors whose result in the file is not the model's"},
    [CAUSE_SIDE_RESULT] = {"side-result", "vectors with a wrong result beside the elements"},
    [CAUSE_PLACEMENT] = {"placement", "results with wrong bits outside the converted elements"},
    [CAUSE_NAN] = {"nan", "NaN inputs"},
    [CAUSE_INF] = {"inf", "infinite inputs"},
    [CAUSE_ZERO] = {"zero", "zero results with the wrong sign"},
    [CAUSE_NEGATIVE] = {"negative", "inputs below zero, for an unsigned result"},
    [CAUSE_OVERFLOW] = {"overflow", "inputs at or past the overflow edge"},
    [CAUSE_TIE] = {"tie", "ties that went the other way"},
    [CAUSE_TINY] = {"tiny", "tiny inputs that should give zero"},
    [CAUSE_STICKY] = {"sticky", "inputs that round as if their sticky bits were lost"},
    [CAUSE_SUBNORMAL] = {"subnormal", "inputs that are subnormal, or whose results should be"},
    [CAUSE_ROUNDING] = {"rounding", "inputs that rounded to the other neighbour"},
    [CAUSE_VALUE] = {"value", "results that are neither neighbour of the input"},
    [CAUSE_FLAGS] = {"flags", "results with a flag that no conversion raises"},
    [CAUSE_SCALE_TOO_SMALL] = {"scale", "blocks whose scale is too small"},
    [CAUSE_SCALE_TOO_LARGE] = {"scale", "blocks whose scale is too large"},
    [CAUSE_POISON_MISSED] = {"scale", "blocks whose scale should be NaN"},
    [CAUSE_POISON_RAISED] = {"scale", "blocks whose scale should not be NaN"},
    [CAUSE_FILL] = {"placement", "blocks with a NaN scale whose elements are not --block-fill's"},
    [CAUSE_INF_TO_FINITE] = {"inf", "infinite inputs that become finite"},
};

cause_row describe_cause(const cvt_unit *unit, cause c)
{
    if (c < CAUSE_ASSUMPTION || (c >= GENERAL_CAUSES && c < CAUSE_FLAG_FAULT))
        return cause_rows[c];
    if (c >= CAUSE_FLAG_FAULT)
        return (cause_row){"flags", flag_fault_text(flag_fault_numbered(c - CAUSE_FLAG_FAULT))};
    if (!unit || c - CAUSE_ASSUMPTION >= unit->assumption_count)
        return (cause_row){"", ""};
    const assumption *a = &unit->assumptions[c - CAUSE_ASSUMPTION];
    return (cause_row){a->name, a->mismatches};
}

cause cause_described(const cvt_unit *unit, cause_row row)
{
    for (cause c = CAUSE_COUNT - 1; c > 0; c--) {
        cause_row known = describe_cause(unit, c);
        if (g_str_equal(row.name, known.name) &&
            (c < GENERAL_CAUSES || g_str_equal(row.text, known.text)))
            return c;
    }
    return CAUSE_HANDSHAKE;
}

// NO_CAUSE if the word names none that can be waived.
static cause waivable_cause(const cvt_unit *unit, const char *word)
{
    cause c = *word ? CAUSE_PLACEMENT : NO_CAUSE;
    while (c < GENERAL_CAUSES && g_ascii_strcasecmp(word, describe_cause(unit, c).name) != 0)
        c++;
    return c < GENERAL_CAUSES ? c : NO_CAUSE;
}

// Another unit's assumption is no mistake, so that one option file can serve several.
static void check_waiver(const setting *s, const char *word)
{
    g_autoptr(GString) names = g_string_new(NULL);
    for (cause c = CAUSE_PLACEMENT; c < CAUSE_ASSUMPTION; c++)
        g_string_append_printf(names, " %s", cause_rows[c].name);
    g_string_append(names, " mixed-modes");
    if (g_ascii_strcasecmp(word, "mixed-modes") == 0) // `check` then mixes none
        return;
    for (const cvt_unit *const *unit = cvt_units; *unit; unit++) {
        if (waivable_cause(*unit, word) != NO_CAUSE)
            return;
        for (unsigned a = 0; a < (*unit)->assumption_count; a++)
            g_string_append_printf(names, " %s", (*unit)->assumptions[a].name);
    }
    fail("%s: '%s' is not a cause that can be waived; those are:%s", s->origin, word, names->str);
}

uint32_t waivers_from_options(const op *o)
{
    const GPtrArray *settings = config.waivers;
    uint32_t waivers = 0;
    for (unsigned i = 0; i < settings->len; i++) {
        const setting *s = settings->pdata[i];
        g_auto(GStrv) words = g_strsplit(*s->value ? s->value : " ", ",", -1);
        for (char **word = words; *word; word++) {
            if (strchr(*word, ':')) // a hazard's
                continue;
            if (!command_takes(FOR_VERDICT) && s->level == LEVEL_COMMAND_LINE)
                fail("%s: this command takes no waiver of mismatches; give it options or ranges",
                     s->origin);
            check_waiver(s, g_strstrip(*word));
            cause c = waivable_cause(o->rows, *word);
            waivers |= c == NO_CAUSE ? 0 : 1U << c;
        }
    }
    return command_takes(FOR_VERDICT) ? waivers : 0;
}
