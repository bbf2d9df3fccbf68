// The values of --tie, --expect and --param.
#include "base/cache.h"
#include "base/fail.h"
#include "base/patterns.h"
#include "design/wiring.h"
#include "ops/batch.h"
#include "ops/number.h"

#include <string.h>

bool is_identifier(const char *text)
{
    return g_regex_match_simple("\\A[A-Za-z_][A-Za-z0-9_$]*\\z", text, BYTES_IN_LINES, 0);
}

void check_expression(const char *text, const char *origin)
{
    // Balanced brackets, and no comment, macro, semicolon or system call but these two.
    static const char pattern[] =
        "\\A((?:[\\w \\t'+\\-*%<>=!&|^~?:.,]|/(?![/*])|\\$(?:clog2|bits)\\b|"
        "\"[\\w ./+-]*\"|\\((?1)\\)|\\{(?1)\\}|\\[(?1)\\])++)\\z";
    if (!g_regex_match_simple(pattern, text, BYTES_IN_LINES, 0))
        fail("%s: '%s' is not a plain SystemVerilog expression", origin, text);
}

char *imports_for(const design *d, const char *expressions)
{
    // Yosys 0.23 takes no import, so there is none unless a name stands alone.
    static const char bare_name[] =
        "(?:\"[^\"]*\"|(?:[.$']|::)\\w+|\\w+::\\w+|\\b(?:logic|bit|int|signed)\\b)(*SKIP)(*F)|"
        "\\b[A-Za-z_]";
    GString *imports = g_string_new(NULL);
    g_autoptr(GRegex) package =
        g_regex_new("\\bpackage\\s+(?:automatic\\s+)?(\\w+)\\s*;", BYTES_IN_LINES, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    bool is_needed = g_regex_match_simple(bare_name, expressions, BYTES_IN_LINES, 0);
    for (g_regex_match(package, is_needed ? d->simulated->text : "", 0, &match);
         g_match_info_matches(match); g_match_info_next(match, NULL)) {
        g_autofree char *name = g_match_info_fetch(match, 1);
        g_string_append_printf(imports, "  import %s::*;\n", name);
    }
    return g_string_free(imports, false);
}

// Takes binary digits, of which those above the width must repeat `fill`.
static uint8_t *bytes_of(const char *digits, unsigned width, char fill)
{
    size_t length = strlen(digits), spare = length > width ? length - width : 0;
    if (strspn(digits, (char[]){fill, 0}) < spare + (fill == '1') || digits[strspn(digits, "01")])
        return NULL;
    uint8_t *bytes = g_malloc0(word_bytes(width));
    for (unsigned bit = 0; bit < width; bit++)
        put_bits(bytes, bit, 1, (bit < length ? digits[length - 1 - bit] : fill) == '1');
    return bytes;
}

// Verilator works it out twice: by itself, to see whether it fits, and as the port would take it.
// Release 5.006 crashes on a parameter whose whole value is an enum's name.
static uint8_t *expression_value(const design *d, const char *text, unsigned width,
                                 const char *origin)
{
    check_expression(text, origin);
    g_autofree char *imports = imports_for(d, text);
    g_autofree char *probe =
        g_strdup_printf("module cvtsim_probe;\n%s  localparam ALONE = $unsigned(%s);\n  localparam "
                        "IS_NEGATIVE = (%s) < 0;\n"
                        "  localparam TAKEN = $unsigned(%u'(%s));\nendmodule\n",
                        imports, text, text, width, text);
    char *complaint = NULL;
    design trial = *d;
    const char *folder = elaborate(&trial, d->simulated, probe, &complaint);
    if (!folder)
        fail("%s: Verilator cannot work out '%s':%s", origin, text, complaint);
    g_autoptr(GPtrArray) values = g_ptr_array_new();
    collect(probe_of(read_tree(folder)), "VAR", values);
    g_autofree char *alone = digits_of(child(values->pdata[0], 0));
    g_autofree char *is_negative = digits_of(child(values->pdata[1], 0));
    g_autofree char *taken = digits_of(child(values->pdata[2], 0));
    g_autofree uint8_t *fits = *alone ? bytes_of(alone, width, *is_negative) : NULL;
    g_autofree char *warnings = read_in(folder, "warnings");
    bool is_cut = g_regex_match_simple("wrapper\\.sv:.*(too large|Too many digits)", warnings,
                                       BYTES_IN_LINES, 0);
    return fits && !is_cut ? bytes_of(taken, width, '0') : NULL;
}

// The digits of a parameter of the top module, such as one that names an opcode; or NULL.
static char *own_constant(const design *d, const char *name)
{
    if (d->is_built_in || !is_identifier(name))
        return NULL;
    FOR_CHILDREN(variable, flow_of_view(d, d->simulated, NULL)->top) {
        if (is(variable, "VAR") && g_str_equal(variable->name, name) && is_parameter(variable) &&
            is(child(variable, 0), "CONST"))
            return digits_of(child(variable, 0));
    }
    return NULL;
}

uint8_t *constant_value(const design *d, const char *text, unsigned width, const char *origin)
{
    g_autoptr(GRegex) hex = g_regex_new("^(?:0x|(\\d+)'h)([0-9a-f_]+)$", G_REGEX_CASELESS, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    gint64 number;
    if (g_regex_match(hex, text, 0, &match)) {
        g_auto(GStrv) parts = g_match_info_fetch_all(match);
        uint8_t *bytes = g_malloc0(word_bytes(width));
        unsigned size = *parts[1] ? (unsigned)MIN(strtoul(parts[1], NULL, 10), width) : width;
        return parse_hex(parts[2], size, bytes) ? bytes : NULL;
    }
    if (g_ascii_string_to_signed(text, 10, INT64_MIN, INT64_MAX, &number, NULL)) {
        g_autofree char *digits = binary_text((uint64_t)number, 64);
        return bytes_of(digits, width, *digits);
    }
    g_autofree char *own = own_constant(d, text);
    if (own)
        return bytes_of(own, width, '0');
    // The cases of a check ask for the same few names again and again.
    static GHashTable *known;
    known = known ? known : g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    char *question = g_strdup_printf("%p %u %s", (void *)d->simulated, width, text);
    uint8_t *bytes = g_hash_table_lookup(known, question);
    bytes = bytes ? bytes : expression_value(d, text, width, origin);
    g_hash_table_insert(known, question, bytes);
    return g_memdup2(bytes, word_bytes(width));
}
