// Writes tb.sv: the checker, each build's wrapper, and the module `tb` that joins them.
#include "base/hash.h"
#include "base/output.h"
#include "base/patterns.h"
#include "design/bare.h"
#include "design/wiring.h"
#include "testbench/bench.h"

static char *replaced(const char *text, const char *pattern, const char *replacement)
{
    g_autoptr(GRegex) regex = g_regex_new(pattern, BYTES_IN_LINES | G_REGEX_MULTILINE, 0, NULL);
    return g_regex_replace(regex, text, -1, 0, replacement, 0, NULL);
}

// Each build needs modules of its own, so their names get its number.
static void append_wrapper(GString *text, const design *bare, unsigned number)
{
    g_autofree char *caller =
        replaced(bare->function_caller ? bare->function_caller : "", "^`line .*\\n", "");
    g_autofree char *modules = g_strconcat(caller, "\n", bare->wrapper, NULL);
    g_autofree char *numbered = g_strdup_printf("\\0_%u", number);
    g_autofree char *renamed = replaced(
        modules, NOT_IN_TEXT "\\bcvtsim_(?:wrapper|function|adapter|beats|inner)\\b", numbered);
    g_string_append(text, renamed);
}

static void append_parameters(GString *text, const stream *s, unsigned number)
{
    const design *d = s->bare;
    const struct {
        const char *name;
        unsigned value;
    } parameters[] = {
        {"LINES", s->lines},
        {"INPUT_BITS", d->op->fields[BARE_INPUTS].width},
        {"OUTPUT_BITS", d->op->fields[BARE_OUTPUTS].width},
        {"HAS_RESET", d->has[RESET]},
        {"HAS_IN_VALID", d->has[IN_VALID]},
        {"HAS_IN_READY", d->has[IN_READY]},
        {"HAS_OUT_VALID", d->has[OUT_VALID]},
        {"HAS_OUT_READY", d->has[OUT_READY]},
        {"LATENCY", (unsigned)MAX(d->latency, 0)},
        {"TIMED", d->latency_was_given},
        {"PREDICTED", has_cycle_model(d)},
        {"LOOSE", d->is_loose},
        {"BUSY_RESET", resets_in_stream(d)},
        {"RESET_CYCLES", reset_length(d)},
        {"SEED", (unsigned)(hash64(config.seed, number) % INT32_MAX) + 1},
    };
    g_string_append_printf(text, "      .FILE(\"%s\")", s->file);
    for (size_t i = 0; i < G_N_ELEMENTS(parameters); i++)
        g_string_append_printf(text, ",\n      .%s(%u)", parameters[i].name, parameters[i].value);
}

// A port's bits among the checker's `expected` or `seen`, as a concatenation. NULL if it has none.
static char *port_bits(const design *bare, unsigned port_index, const char *word)
{
    unsigned width = ((const port *)bare->ports->pdata[port_index])->shape.width;
    g_autofree wire *bits = g_new0(wire, width);
    bool is_checked = false;
    for (unsigned k = 0; k < bare->op->fields[BARE_OUTPUTS].width; k++) {
        wire w = bare->wiring->results[BARE_OUTPUTS][k];
        if (w.index == port_index) {
            bits[w.bit] = (wire){FROM_NOISE, .bit = k};
            is_checked = true;
        }
    }
    GString *text = g_string_new("{");
    for (unsigned high = width, low; high > 0; high = low) {
        for (low = high - 1; low > 0 && bits[low - 1].source == bits[low].source &&
                             (!bits[low].source || bits[low - 1].bit + 1 == bits[low].bit);)
            low--;
        if (bits[low].source)
            g_string_append_printf(text, "%s[%u:%u]", word, bits[high - 1].bit, bits[low].bit);
        else
            g_string_append_printf(text, "%u'b0", high - low);
        g_string_append(text, low ? ", " : "}");
    }
    return g_string_free(text, !is_checked);
}

static void append_port_messages(GString *text, const design *bare)
{
    for (unsigned i = 0; i < bare->ports->len; i++) {
        g_autofree char *expected = port_bits(bare, i, "expected");
        g_autofree char *seen = port_bits(bare, i, "seen");
        g_autofree char *name =
            g_strescape(((const port *)bare->ports->pdata[i])->shape.name, NULL);
        if (expected)
            g_string_append_printf(text,
                                   "      if (%2$s !== %3$s)\n"
                                   "        $display(\"%%s should be %%h, and is %%h\", \"%1$s\", "
                                   "%2$s, %3$s);\n",
                                   name, expected, seen);
    }
}

static void append_stream(GString *text, const stream *s, unsigned number)
{
    const field *fields = s->bare->op->fields;
    g_string_append_printf(
        text,
        "\n  if (1) begin : stream_%u\n"
        "    wire clock, reset, in_valid, in_ready, out_valid, out_ready, differs;\n"
        "    wire [%u:0] inputs;\n"
        "    wire [%u:0] outputs, expected, seen;\n\n"
        "    cvtsim_checker #(\n",
        number, fields[BARE_INPUTS].width - 1, fields[BARE_OUTPUTS].width - 1);
    append_parameters(text, s, number);
    g_string_append_printf(
        text,
        "\n    ) driver (\n"
        "      .clock, .reset, .in_valid, .in_ready, .inputs, .out_valid, .out_ready, .outputs,\n"
        "      .differs, .expected, .seen, .done(done[%1$u])\n"
        "    );\n\n"
        "    cvtsim_wrapper_%1$u wrapper (\n"
        "      .clock, .reset, .in_valid, .in_ready, .f0(inputs), .out_valid, .out_ready,\n"
        "      .f1(outputs), .extra(), .result_op(8'b0), .noise(1'b0)\n"
        "    );\n\n"
        "    always @(posedge differs) begin\n",
        number);
    append_port_messages(text, s->bare);
    g_string_append(text, "    end\n  end\n");
}

static void append_top(GString *text, const GPtrArray *streams)
{
    g_string_append_printf(text, "\nmodule tb;\n  wire [%u:0] done;\n", streams->len - 1);
    unsigned vectors = 0;
    for (unsigned i = 0; i < streams->len; i++) {
        append_stream(text, streams->pdata[i], i);
        vectors += ((const stream *)streams->pdata[i])->texts->len;
    }
    g_string_append_printf(
        text,
        "\n  initial begin\n"
        "    #1 wait (&done);\n"
        "    $display(\"PASS: %u vector%s checked, 0 mismatches\");\n"
        "    $finish(0);\n"
        "  end\n\n"
        "  final if (&done !== 1'b1) $fatal(1, \"FAIL: the bench did not reach its end\");\n"
        "endmodule\n",
        vectors, vectors == 1 ? "" : "s");
}

char *bench_source(const GPtrArray *streams)
{
    GString *text =
        g_string_new("// A self-checking bench, written by cvtsim " CVT_VERSION
                     ". Its top module is tb, at the end.\n"
                     "// Compile it after the design's sources, and run it from this folder.\n\n");
    bool has_timescale = false, has_old_keywords = false;
    FOR_EACH(const stream, s, streams) {
        has_timescale |= strstr(s->bare->simulated->text, "`timescale") != NULL;
        has_old_keywords |= s->bare->is_verilog_2005;
    }
    g_string_append(text, has_old_keywords ? "`begin_keywords \"1800-2012\"\n" : "");
    g_string_append(text, has_timescale ? "`timescale 1ns / 1ps\n" : "");
    g_autofree char *path = data_path("bench/cvtsim_checker.sv"), *checker = read_text(path);
    g_string_append(text, checker);
    for (unsigned i = 0; i < streams->len; i++)
        append_wrapper(text, ((const stream *)streams->pdata[i])->bare, i);
    append_top(text, streams);
    return g_string_free(g_string_append(text, has_old_keywords ? "`end_keywords\n" : ""), false);
}
