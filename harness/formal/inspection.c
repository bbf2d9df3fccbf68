#include "formal/inspection.h"

#include "base/each.h"
#include "base/fail.h"
#include "base/patterns.h"
#include "design/bare.h"
#include "formal/undefined.h"

#include <string.h>

#define HAZARD(array, i) g_array_index(array, hazard, i)

char *waiver_of(const hazard *h)
{
    g_autofree char *file = g_path_get_basename(h->file);
    return g_strdup_printf("%s:%s:%u", hazard_rows[h->kind].name, file, h->line);
}

// KIND:FILE, or KIND:FILE:LINE, where FILE is the end of a path. With no hazard, checks the words.
static bool is_waived(const hazard *h)
{
    const GPtrArray *settings = config.waivers;
    bool is_named = false;
    FOR_EACH(const setting, s, settings) {
        g_auto(GStrv) words = g_strsplit(s->value, ",", -1);
        for (char **word = words; *word; word++) {
            g_auto(GStrv) parts = g_regex_split_simple("^\\s*(\\w+):(.+?)(?::(\\d+))?\\s*$", *word,
                                                       BYTES_IN_LINES, 0);
            hazard_kind kind = 0;
            while (parts[0] && parts[1] && kind < HAZARD_KINDS &&
                   !g_str_equal(parts[1], hazard_rows[kind].name))
                kind++;
            if (strchr(*word, ':') && (!parts[1] || kind == HAZARD_KINDS))
                fail("%s: '%s' is not KIND:FILE or KIND:FILE:LINE for a hazard, such as "
                     "latch:cvt.sv:12",
                     s->origin, *word);
            if (!h || !strchr(*word, ':') || kind != h->kind)
                continue;
            g_autofree char *end = g_strconcat(*parts[2] == '/' ? "" : "/", parts[2], NULL);
            is_named |= g_str_has_suffix(h->file, end) &&
                        (!*parts[3] || strtoul(parts[3], NULL, 10) == h->line);
        }
    }
    return is_named;
}

void check_hazard_waivers(void)
{
    is_waived(NULL);
}

static void leave_undecided(inspection *found, hazard h)
{
    add_hazard(is_waived(&h) ? found->waived : found->undecided, h);
}

static bool has_kind(const GArray *hazards, hazard_kind kind)
{
    for (unsigned i = 0; i < hazards->len; i++) {
        if (HAZARD(hazards, i).kind == kind)
            return true;
    }
    return false;
}

static bool is_listed(const GArray *hazards, hazard h)
{
    for (unsigned i = 0; i < hazards->len; i++) {
        if (is_same_hazard(HAZARD(hazards, i), h))
            return true;
    }
    return false;
}

// A netlist knows the statement around an undefined value, or only its net, and makes an x of many
// kinds. The tree knows the line and the kind, so the nearest of its hazards names it.
static hazard as_in_tree(hazard h, const GArray *in_tree)
{
    enum { OTHER_KIND = 3, OTHER_FILE = 1 << 20 };
    hazard nearest = h;
    long least = LONG_MAX;
    for (unsigned i = 0; i < in_tree->len; i++) {
        hazard each = HAZARD(in_tree, i);
        bool is_like = each.kind == h.kind || (each.kind <= HAZARD_LATCH &&
                                               (h.kind == HAZARD_X || h.kind == HAZARD_UNDRIVEN));
        long distance =
            (g_str_equal(each.file, h.file) ? labs((long)each.line - h.line) : OTHER_FILE) *
                OTHER_KIND +
            (each.kind != h.kind);
        if (is_like && distance < least) {
            least = distance;
            nearest = each;
        }
    }
    return nearest;
}

static outcome ask_and_free(circuit *alarmed)
{
    outcome result = find_alarm(alarmed);
    free_alarmed(alarmed);
    return result;
}

// Whether some of the circuit's undefined values, those of one origin or all, can change an output.
static outcome can_be_seen(const circuit *c, const hazard *origin)
{
    g_autofree bool *chosen = g_new(bool, c->undefined->len);
    for (unsigned i = 0; i < c->undefined->len; i++) {
        chosen[i] = !origin || is_same_hazard(HAZARD(c->undefined, i), *origin);
    }
    circuit *followed = with_x_followed(c, chosen);
    if (!origin && c->netlist->latches->len && never_stores_x(followed)) {
        free_alarmed(followed);
        return (outcome){.answer = NEVER};
    }
    outcome result = ask_and_free(followed);
    return result.answer == NEVER || !origin ? result : ask_and_free(side_by_side(c, c, chosen));
}

static void decide_undefined(inspection *found, const circuit *c, const GArray *in_tree)
{
    if (!c->undefined->len || can_be_seen(c, NULL).answer == NEVER)
        return;
    g_autoptr(GArray) origins = g_array_new(false, false, sizeof(hazard));
    for (unsigned i = 0; i < c->undefined->len; i++)
        add_hazard(origins, HAZARD(c->undefined, i));
    for (unsigned i = 0; i < origins->len && !found->faults->len; i++) {
        outcome seen = can_be_seen(c, &HAZARD(origins, i));
        hazard h = as_in_tree(HAZARD(origins, i), in_tree);
        // A net that only Yosys finds undriven may be one that it has misread.
        bool is_in_doubt = h.kind == HAZARD_UNDRIVEN && !has_kind(in_tree, HAZARD_UNDRIVEN);
        if (seen.answer == SOMETIMES && !is_in_doubt &&
            !(h.kind == HAZARD_LATCH && is_waived(&h))) {
            add_hazard(found->faults, h);
            found->witness = seen;
        } else if (seen.answer != NEVER) {
            leave_undecided(found, h);
        }
        if (seen.answer == SOMETIMES && !found->faults->len)
            found->why_not =
                g_strdup_printf("Yosys's has %s (%s:%u)", hazard_rows[h.kind].text, h.file, h.line);
    }
}

static outcome compare_netlists(const circuit *synthesized, yosys_reading how)
{
    char *why_not;
    how.is_as_simulated = true;
    circuit *simulated = synthesized ? synthesize(synthesized->design, how, &why_not) : NULL;
    if (!simulated)
        return (outcome){.answer = UNDECIDED};
    add_valid_signal(simulated);
    return ask_and_free(side_by_side(synthesized, simulated, NULL));
}

static GArray *new_hazards(void)
{
    return g_array_new(false, false, sizeof(hazard));
}

// Lint and our tests hold the built-in designs to this, so their trees need not be read.
static GArray *hazards_to_decide(const design *d)
{
    return d->is_built_in ? new_hazards() : hazards_of(d);
}

static yosys_reading reading_for(const GArray *hazards)
{
    return (yosys_reading){.keeps_drivers_apart = has_kind(hazards, HAZARD_DRIVERS)};
}

static bool has_yosys(void)
{
    g_autofree char *yosys = g_find_program_in_path("yosys");
    return yosys;
}

const circuit *prepare_inspection(const design *d)
{
    if (!has_yosys())
        return NULL;
    g_autoptr(GArray) in_tree = hazards_to_decide(d);
    yosys_reading how = reading_for(in_tree);
    char *why_not;
    const circuit *plain = bare_circuit(d->bare, how, &why_not);
    how.is_as_simulated = true;
    if (plain && has_kind(in_tree, HAZARD_SYNTHESIS))
        bare_circuit(d->bare, how, &why_not);
    if (plain && assertions_of(d).exist)
        bare_circuit(d->bare, WITH_ASSERTIONS, &why_not);
    return plain;
}

circuit *circuit_of_all(const GPtrArray *cases)
{
    const circuit *bare = prepare_inspection(cases->pdata[0]);
    if (!bare || !can_be_mixed(bare->design))
        return NULL;
    circuit *any = circuit_of_any_case(cases, bare);
    add_valid_signal(any);
    return any;
}

void rule_out_undefined(const GPtrArray *cases)
{
    const circuit *any = circuit_of_all(cases);
    ((const design *)cases->pdata[0])->bare->hides_undefined =
        any && (!any->undefined->len || can_be_seen(any, NULL).answer == NEVER);
}

inspection inspect(const design *d)
{
    inspection found = {new_hazards(), .undecided = new_hazards(), .waived = new_hazards()};
    g_autoptr(GArray) in_tree = hazards_to_decide(d);
    yosys_reading how = reading_for(in_tree);
    found.why_not = "yosys is not installed, or not on PATH";
    circuit *c = has_yosys() ? synthesize(d, how, &found.why_not) : NULL;
    if (c) {
        add_valid_signal(c);
        if (!d->bare || !d->bare->hides_undefined)
            decide_undefined(&found, c, in_tree);
    }
    outcome views = {.answer = UNDECIDED};
    if (has_kind(in_tree, HAZARD_SYNTHESIS) && !found.faults->len)
        views = compare_netlists(c, how);
    found.witness = views.answer == SOMETIMES ? views : found.witness;
    for (unsigned i = 0; i < in_tree->len; i++) {
        hazard h = HAZARD(in_tree, i);
        bool is_in_netlist = c && h.kind <= HAZARD_LATCH && (c->is_from_slang || !h.needs_slang);
        if (h.kind == HAZARD_SYNTHESIS && views.answer == SOMETIMES)
            add_hazard(found.faults, h);
        else if (h.kind == HAZARD_SYNTHESIS ? views.answer != NEVER
                                            : !is_in_netlist && !is_listed(found.faults, h))
            leave_undecided(&found, h);
    }
    found.circuit = c && !found.why_not ? with_zeros_for_undefined(c) : NULL;
    return found;
}
