// A report for people.
#include "ops/number.h"
#include "reports/report.h"

enum { MOST_RANGES = 6, MOST_SURVIVORS = 40, LONGEST_VECTOR = 100, LINE_WIDTH = 100 };

static const char *counted(const json_t *object, const char *key)
{
    g_autofree char *text = count_text(count_at(object, key));
    return g_intern_string(text);
}

static void put_list(GString *text, const char *label, const json_t *words, const char *separator)
{
    for (size_t i = 0; i < json_array_size(words); i++) {
        const char *word = json_string_value(json_array_get(words, i));
        g_string_append_printf(text, "%s%s%s", i ? separator : label, word ? word : "",
                               i + 1 == json_array_size(words) ? "\n" : "");
    }
}

static const char *mismatches(const json_t *object)
{
    g_autofree char *text = g_strdup_printf("%s mismatch%s", counted(object, "mismatches"),
                                            count_at(object, "mismatches") == 1 ? "" : "es");
    return g_intern_string(text);
}

// Options fill their lines, and a sentence has one to itself.
static void put_assumed(GString *text, const json_t *assumed)
{
    size_t line_start = text->len;
    bool follows_option = false;
    for (size_t i = 0; i < json_array_size(assumed); i++) {
        const char *words = json_string_value(json_array_get(assumed, i));
        if (!follows_option || *words != '-' ||
            text->len - line_start + strlen(words) >= LINE_WIDTH) {
            line_start = text->len + (i > 0);
            g_string_append(text, i ? "\n          " : "assumed   ");
        }
        g_string_append_printf(text, " %s", words);
        follows_option = *words == '-';
    }
    g_string_append(text, json_array_size(assumed) ? "\n" : "");
}

static void put_design(GString *text, const json_t *report)
{
    const json_t *d = json_object_get(report, "design");
    if (d) {
        g_string_append_printf(text, "design     %s%s", text_at(d, "name"),
                               json_is_true(json_object_get(d, "built_in")) ? " (built in)" : "");
        if (count_at(d, "latency"))
            g_string_append_printf(text, ", latency %s", counted(d, "latency"));
        g_string_append_printf(text, "%s%s; engine: %s\n", *text_at(d, "timing") ? ", " : "",
                               text_at(d, "timing"), text_at(d, "engine"));
        put_assumed(text, json_object_get(d, "assumed"));
    }
    if (*text_at(report, "options"))
        g_string_append_printf(text, "options    %s\n", text_at(report, "options"));
    put_list(text, "unchecked  the outputs ", json_object_get(d, "open_outputs"), ", ");
    put_list(text, "unchecked  the flags ", json_object_get(report, "unchecked_flags"), ", ");
    if (json_is_true(json_object_get(report, "unchecked_count")))
        g_string_append(
            text, "unchecked  whether vectors are missing: there is no header and no --vectors\n");
    if (count_at(report, "skipped"))
        g_string_append_printf(text, "skipped    %s vectors outside --set and --range\n",
                               counted(report, "skipped"));
}

static const json_t *first_fault(const json_t *report)
{
    const json_t *first = json_array_get(json_object_get(report, "hazards"), 0);
    return g_str_equal(text_at(first, "status"), "fault") ? first : NULL;
}

static void put_hazards(GString *text, const json_t *report)
{
    const json_t *each;
    size_t i;
    json_array_foreach(json_object_get(report, "hazards"), i, each) g_string_append_printf(
        text, "%-10s %s:%" G_GUINT64_FORMAT ": %s\n", text_at(each, "status"),
        text_at(each, "file"), count_at(each, "line"), text_at(each, "text"));
}

static void put_ops(GString *text, const json_t *report)
{
    const json_t *ops = json_object_get(report, "ops"), *row;
    bool is_proof = g_str_equal(text_at(report, "command"), "prove");
    if (first_fault(report)) // nothing ran
        return;
    if (json_array_size(ops) && !is_proof)
        g_string_append_printf(text, "%s%-26s %15s %15s\n", text->len ? "\n" : "", "op", "vectors",
                               "mismatches");
    g_string_append(text, is_proof ? "\n" : "");
    size_t i;
    json_array_foreach(ops, i, row)
    {
        if (is_proof)
            g_string_append_printf(text, "%-26s %s\n", text_at(row, "op"), text_at(row, "values"));
        else
            g_string_append_printf(text, "%-26s %15s %15s  %s\n", text_at(row, "op"),
                                   counted(row, "checked"), counted(row, "mismatches"),
                                   count_at(row, "mismatches") ? "differs"
                                   : count_at(row, "checked")  ? "agrees"
                                                               : "not run");
    }
}

static void put_backing(GString *text, const json_t *report)
{
    const char *name;
    const json_t *group, *cross = json_object_get(report, "cross_check");
    bool is_clocked =
        !g_str_equal(text_at(json_object_get(report, "design"), "timing"), "combinational");
    const char *separator = "\ncoverage   ";
    json_object_foreach(json_object_get(report, "coverage"), name, group)
    {
        g_string_append_printf(text, "%s%s %s/%s", separator, name, counted(group, "hit"),
                               counted(group, "goals"));
        separator = ", ";
    }
    g_string_append(text, *separator == ',' ? "\n" : "");
    if (cross)
        g_string_append_printf(text, "\nVerilator ran the corner suite too%s: %s vectors, %s.\n",
                               is_clocked ? ", with stalls and resets" : "",
                               counted(cross, "checked"), mismatches(cross));
    if (count_at(report, "close_pairs"))
        g_string_append_printf(text, "Verilator ran %s pairs of vectors that differ in one bit.\n",
                               counted(report, "close_pairs"));
    if (*text_at(report, "handshake"))
        g_string_append_printf(text, "%-26s %s\n", "order and handshake",
                               text_at(report, "handshake"));
    if (*text_at(report, "assertions"))
        g_string_append_printf(text, "%-26s %s\n", "its own assertions",
                               text_at(report, "assertions"));
    put_list(text, "covers reached             ", json_object_get(report, "covers"), ", ");
}

static void put_example(GString *text, const json_t *e)
{
    g_string_append_printf(text, "    operands  %s\n    expected  %s\n", text_at(e, "operands"),
                           text_at(e, "expected"));
    if (*text_at(e, "seen"))
        g_string_append_printf(text, "    seen      %s\n", text_at(e, "seen"));
    if (strlen(text_at(e, "vector")) <= LONGEST_VECTOR)
        g_string_append_printf(text, "    vector    %s\n", text_at(e, "vector"));
    const char *separator = "    at        ";
    static const char *const places[] = {"cycle", "lane", "copy"};
    for (size_t i = 0; i < G_N_ELEMENTS(places); i++) {
        if (json_object_get(e, places[i])) {
            g_string_append_printf(text, "%s%s %" G_GUINT64_FORMAT, separator, places[i],
                                   count_at(e, places[i]));
            separator = ", ";
        }
    }
    if (*text_at(e, "line"))
        g_string_append_printf(text, "%s%s", separator, text_at(e, "line"));
    g_string_append_printf(text, "%s    replay    %s\n",
                           *separator == ',' || *text_at(e, "line") ? "\n" : "",
                           text_at(e, "replay"));
}

static void put_cause(GString *text, const json_t *found, bool name_op)
{
    bool is_handshake = is_lone_fault(found);
    g_string_append_printf(
        text, "\n%s%s%s: %s%s%s%s\n", name_op ? text_at(found, "op") : "", name_op ? ", " : "",
        text_at(found, "cause"), is_handshake ? "" : counted(found, "count"),
        is_handshake                    ? ""
        : count_at(found, "count") == 1 ? " of the "
                                        : " ",
        text_at(found, "text"), json_is_true(json_object_get(found, "waived")) ? " (waived)" : "");
    const json_t *ranges = json_object_get(found, "ranges");
    for (size_t i = 0; i < MIN(json_array_size(ranges), MOST_RANGES); i++) {
        const char *low = "", *high = "";
        json_unpack(json_array_get(ranges, i), "[ss]", &low, &high);
        bool is_one = g_str_equal(low, high);
        g_string_append_printf(text, "%s%s%s%s", i ? " " : "    inputs in ", low, is_one ? "" : ":",
                               is_one ? "" : high);
    }
    if (json_array_size(ranges) > MOST_RANGES)
        g_string_append_printf(text, " and %zu more ranges", json_array_size(ranges) - MOST_RANGES);
    g_string_append(text, json_array_size(ranges) ? "\n" : "");
    put_example(text, json_object_get(found, "example"));
}

static void put_causes(GString *text, const json_t *report, const json_t *causes,
                       bool only_lone_faults)
{
    const json_t *found;
    size_t i;
    json_array_foreach(causes, i, found)
    {
        if (!only_lone_faults || is_lone_fault(found))
            put_cause(text, found, json_array_size(json_object_get(report, "ops")) > 1);
    }
}

static void put_nearest(GString *text, const json_t *report)
{
    const json_t *near = json_object_get(report, "nearest");
    const char *options =
        *text_at(near, "options") ? text_at(near, "options") : "the default options";
    if (*text_at(report, "likely_mistake")) {
        g_string_append_printf(text, "\n%s\n", text_at(report, "likely_mistake"));
    } else if (json_is_string(json_object_get(report, "matching_options"))) {
        g_string_append_printf(
            text, "\nThe design agrees with %s%s%s in a full run%s.\n",
            *text_at(near, "options") ? "`" : "", options, *text_at(near, "options") ? "`" : "",
            json_array_size(json_object_get(near, "causes")) ? ", flags and waivers aside" : "");
    } else if (json_is_false(json_object_get(near, "confirmed"))) {
        g_string_append_printf(
            text, "\nThe first vectors fit `%s` best. Run again with that to confirm it.\n",
            options);
    } else if (near) {
        g_string_append_printf(
            text, "\nNo options fit. The nearest are `%s`, which leave %s wrong values:\n", options,
            counted(near, "mismatches"));
        put_causes(text, report, json_object_get(near, "causes"), false);
    } else if (json_is_true(json_object_get(report, "searched"))) {
        g_string_append(
            text,
            "\nNo other options fit much better, so these are faults and not another rule.\n");
    }
}

static void put_mutants(GString *text, const json_t *report)
{
    const json_t *survivors = json_object_get(report, "survivors");
    uint64_t real = count_at(report, "mutants") - count_at(report, "equivalent");
    uint64_t per_mille =
        count_at(report, "killed") * 1000 / MAX(real, 1); // never rounded up to 100%
    g_string_append_printf(text,
                           "\nvectors    %s\nmutants    %s\nequivalent %s, by proof\nkilled     %s "
                           "of %" G_GUINT64_FORMAT " (%.1f%%)\n",
                           counted(report, "checked"), counted(report, "mutants"),
                           counted(report, "equivalent"), counted(report, "killed"), real,
                           (double)per_mille / 10);
    for (size_t i = 0; i < MIN(json_array_size(survivors), MOST_SURVIVORS); i++) {
        const json_t *s = json_array_get(survivors, i);
        g_string_append_printf(
            text, "\nsurvivor   %s: %s\n    %s%s\n", text_at(s, "source"), text_at(s, "change"),
            *text_at(s, "vector") ? "caught by " : text_at(s, "note"), text_at(s, "vector"));
    }
    if (json_array_size(survivors) > MOST_SURVIVORS)
        g_string_append_printf(text, "\n...and %zu more, which --json lists.\n",
                               json_array_size(survivors) - MOST_SURVIVORS);
}

static void put_cost(GString *text, const json_t *report)
{
    g_string_append_printf(text, "\ngates      %s\nflip-flops %s\ndepth      %s gates\niCE40      ",
                           counted(report, "gates"), counted(report, "flip_flops"),
                           counted(report, "depth"));
    if (json_object_get(report, "luts"))
        g_string_append_printf(text, "%s LUTs, ", counted(report, "luts"));
    if (json_object_get(report, "mhz"))
        g_string_append_printf(text, "%.1f MHz on an ",
                               json_number_value(json_object_get(report, "mhz")));
    g_string_append_printf(text, "%s\n", text_at(report, "ice40"));
}

static char *claim_text(const json_t *report)
{
    bool passed = g_str_equal(text_at(report, "verdict"), "pass");
    const json_t *fault = first_fault(report);
    if (fault)
        return g_strdup_printf("FAIL: %s:%" G_GUINT64_FORMAT ": %s can change a checked output",
                               text_at(fault, "file"), count_at(fault, "line"),
                               text_at(fault, "text"));
    size_t survivors = json_array_size(json_object_get(report, "survivors"));
    if (json_object_get(report, "mutants"))
        return passed ? g_strdup("PASS: the vectors catch every fault that can be seen")
                      : g_strdup_printf("FAIL: %zu %s", survivors,
                                        survivors == 1 ? "mutant survives" : "mutants survive");
    if (g_str_equal(text_at(report, "command"), "prove"))
        return g_strdup(!passed ? "FAIL: there is a counterexample"
                        : limits_operands(report)
                            ? "PASS: proved equal to the C model for some operands"
                            : "PASS: proved equal to the C model for all valid operands");
    g_autofree char *waived = g_strdup_printf(", %s of them waived", counted(report, "waived"));
    const char *where = json_object_get(report, "from_close_pairs")   ? " in the pairs"
                        : json_object_get(report, "from_cross_check") ? " in Verilator's corner run"
                                                                      : "";
    return g_strdup_printf("%s: %s vector%s checked, %s%s%s (%.2f s)", passed ? "PASS" : "FAIL",
                           counted(report, "checked"), count_at(report, "checked") == 1 ? "" : "s",
                           mismatches(report), count_at(report, "waived") ? waived : "", where,
                           json_number_value(json_object_get(report, "seconds")));
}

char *verdict_text(const json_t *report)
{
    g_autofree char *claim = claim_text(report);
    GString *text = g_string_new(claim);
    g_autoptr(GPtrArray) limits = limits_of_report(report);
    for (unsigned i = 0; i < limits->len; i++)
        g_string_append_printf(text, "%s %s", i ? "" : ", under", (const char *)limits->pdata[i]);
    if (g_str_has_prefix(text_at(report, "assertions"), "simulated"))
        g_string_append(text, "; its own assertions were only simulated");
    return g_string_free(text, false);
}

char *report_text(const json_t *report)
{
    GString *text = g_string_new(NULL);
    put_design(text, report);
    if (json_object_get(report, "gates")) {
        put_cost(text, report);
        return g_string_free(text, false);
    }
    put_hazards(text, report);
    put_ops(text, report);
    put_backing(text, report);
    put_causes(text, report, json_object_get(report, "causes"), false);
    if (!json_is_true(json_object_get(report, "from_cross_check")))
        put_causes(text, report, json_object_get(json_object_get(report, "cross_check"), "causes"),
                   true);
    if (json_is_true(json_object_get(report, "undefined_bits")))
        g_string_append(text,
                        "\nSome results change with bits that the design leaves undefined: an "
                        "undriven net, an x, or a\nflip-flop that no reset reaches.\n");
    put_nearest(text, report);
    if (json_object_get(report, "mutants"))
        put_mutants(text, report);
    g_autofree char *verdict = verdict_text(report);
    g_string_append_printf(text, "\n%s\n", *text_at(report, "error") ? "NO VERDICT" : verdict);
    return g_string_free(text, false);
}
