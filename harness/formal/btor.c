// Reads BTOR2, the word-level netlist that Yosys writes, and builds each operator from gates.
// Constants fold as we go, so this takes milliseconds where Yosys's own mapping takes a minute.
#include "base/fail.h"
#include "formal/aig.h"

#include <string.h>

enum { WIDEST_WORD = 1 << 20, MOST_WORDS = 6 };

typedef struct {
    unsigned width;
    lit *bits;      // NULL for a sort
    unsigned latch; // of a state: the number of its first flip-flop, plus one
} word;

typedef struct {
    netlist *netlist;
    aig *graph;
    GArray *words; // by line number
    const char *name;
    char *tokens[MOST_WORDS];
} builder;

static void require(const builder *b, bool condition)
{
    if (!condition)
        fail("%s: cannot make gates of line %s, '%s'", b->name, b->tokens[0], b->tokens[1]);
}

static unsigned number_at(const builder *b, unsigned token, unsigned most)
{
    guint64 value = 0;
    require(b, g_ascii_string_to_unsigned(b->tokens[token], 10, 0, most, &value, NULL));
    return (unsigned)value;
}

// `width` 0 takes any.
static word word_at(const builder *b, unsigned token, unsigned width)
{
    word w = g_array_index(b->words, word, number_at(b, token, b->words->len - 1));
    require(b, w.bits && (!width || w.width == width));
    return w;
}

// Adds `addend`, inverted or not, into `sum`. In the bits of a sign extension the carry has
// settled, and leaving it alone there lets those bits share their gates.
static void add(aig *g, lit *sum, const lit *addend, unsigned width, lit invert)
{
    lit carry = invert;
    gate before = {UINT32_MAX, UINT32_MAX};
    for (unsigned i = 0; i < width; i++) {
        gate pair = {sum[i], addend[i] ^ invert};
        lit differ = aig_xor(g, pair.left, pair.right);
        sum[i] = aig_xor(g, differ, carry);
        if (pair.left != before.left || pair.right != before.right)
            carry = aig_mux(g, differ, carry, pair.right);
        before = pair;
    }
}

static lit is_less(aig *g, word a, word b, bool is_signed)
{
    lit less = LOW;
    for (unsigned i = 0; i < a.width; i++) {
        lit flip = is_signed && i + 1 == a.width;
        if (i > 0 && !flip && a.bits[i] == a.bits[i - 1] && b.bits[i] == b.bits[i - 1])
            continue;
        lit low = aig_not(a.bits[i] ^ flip), high = b.bits[i] ^ flip, here = aig_and(g, low, high);
        less = aig_or(g, here, aig_and(g, less, aig_or(g, low, high)));
    }
    return less;
}

static void shift(aig *g, lit *bits, word places, bool left, lit fill)
{
    unsigned width = places.width;
    lit too_far = LOW;
    for (unsigned stage = 0; stage < width; stage++) {
        unsigned by = stage < 31 ? 1U << stage : width;
        too_far = by < width ? too_far : aig_or(g, too_far, places.bits[stage]);
        for (unsigned n = 0; by < width && n < width; n++) {
            unsigned i = left ? width - 1 - n : n;
            bits[i] = aig_mux(g, places.bits[stage],
                              n + by >= width ? fill : bits[left ? i - by : i + by], bits[i]);
        }
    }
    for (unsigned i = 0; i < width; i++)
        bits[i] = aig_mux(g, too_far, fill, bits[i]);
}

static void multiply(aig *g, lit *product, word a, word b)
{
    g_autofree lit *row = g_new(lit, a.width);
    for (unsigned k = 0; k < a.width; k++) {
        for (unsigned i = 0; i + k < a.width; i++)
            row[i] = aig_and(g, a.bits[i], b.bits[k]);
        add(g, product + k, row, a.width - k, LOW);
    }
}

#define IS(name) g_str_equal(b->tokens[1], name)

static void compare(const builder *b, word a, word other, lit *result)
{
    const char *name = b->tokens[1];
    if (IS("eq") || IS("neq")) {
        *result = aig_differ(b->graph, a.bits, other.bits, a.width) ^ IS("eq");
        return;
    }
    // ult, ulte, ugt, ugte and their signed twins
    require(b,
            strlen(name) >= 3 && strchr("us", name[0]) && strchr("lg", name[1]) && name[2] == 't');
    bool or_equal = name[3] == 'e', is_reversed = (name[1] == 'g') != or_equal;
    *result = is_less(b->graph, is_reversed ? other : a, is_reversed ? a : other, *name == 's') ^
              or_equal;
}

static void binary(const builder *b, word a, word out)
{
    aig *g = b->graph;
    word other = word_at(b, 4, a.width);
    lit (*bitwise)(aig *, lit, lit) = IS("and") || IS("nand")   ? aig_and
                                      : IS("or") || IS("nor")   ? aig_or
                                      : IS("xor") || IS("xnor") ? aig_xor
                                                                : NULL;
    bool is_shift = IS("sll") || IS("srl") || IS("sra");
    if (!bitwise && !is_shift && !IS("add") && !IS("sub") && !IS("mul")) {
        compare(b, a, other, out.bits);
        return;
    }
    require(b, out.width == a.width);
    lit invert = IS("nand") || IS("nor") || IS("xnor") || IS("sub");
    for (unsigned i = 0; !IS("mul") && i < a.width; i++)
        out.bits[i] = bitwise ? bitwise(g, a.bits[i], other.bits[i]) ^ invert : a.bits[i];
    if (is_shift)
        shift(g, out.bits, other, IS("sll"), IS("sra") ? a.bits[a.width - 1] : LOW);
    else if (IS("mul"))
        multiply(g, out.bits, a, other);
    else if (!bitwise)
        add(g, out.bits, other.bits, a.width, invert);
}

static void operate(const builder *b, word out)
{
    aig *g = b->graph;
    word a = word_at(b, 3, 0);
    if (IS("slice")) {
        unsigned low = number_at(b, 5, a.width - 1);
        require(b, low + out.width <= a.width);
        memcpy(out.bits, a.bits + low, out.width * sizeof(lit));
    } else if (IS("concat")) {
        require(b, a.width < out.width);
        word low = word_at(b, 4, out.width - a.width);
        memcpy(out.bits, low.bits, low.width * sizeof(lit));
        memcpy(out.bits + low.width, a.bits, a.width * sizeof(lit));
    } else if (IS("uext") || IS("sext") || IS("not") || IS("neg")) {
        lit fill = IS("sext") ? a.bits[a.width - 1] : LOW, invert = IS("not") || IS("neg"),
            carry = IS("neg");
        for (unsigned i = 0; i < out.width; i++) {
            lit bit = (i < a.width ? a.bits[i] : fill) ^ invert;
            out.bits[i] = aig_xor(g, bit, carry);
            carry = aig_and(g, bit, carry);
        }
    } else if (IS("redor") || IS("redand") || IS("redxor")) {
        lit (*join)(aig *, lit, lit) = IS("redor") ? aig_or : IS("redand") ? aig_and : aig_xor;
        for (unsigned i = 0; i < a.width; i++)
            *out.bits = i ? join(g, *out.bits, a.bits[i]) : a.bits[0];
    } else if (IS("ite")) {
        word high = word_at(b, 4, out.width), low = word_at(b, 5, out.width);
        for (unsigned i = 0; i < out.width; i++)
            out.bits[i] = aig_mux(g, *a.bits, high.bits[i], low.bits[i]);
    } else {
        binary(b, a, out);
    }
}

static void add_port(GArray *bits, GPtrArray *names, word w, const char *name)
{
    g_array_append_vals(bits, w.bits, w.width);
    for (unsigned i = 0; i < w.width; i++)
        g_ptr_array_add(names, g_strdup_printf("%s[%u]", name, i));
}

static void connect_state(const builder *b)
{
    word state = word_at(b, 3, 0), value = word_at(b, 4, state.width);
    require(b, state.latch);
    for (unsigned i = 0; i < state.width; i++) {
        latch *l = &LATCH(b->netlist, state.latch - 1 + i);
        if (IS("next"))
            l->next = value.bits[i];
        else if (value.bits[i] <= HIGH)
            l->start = value.bits[i];
    }
}

static word read_line(const builder *b)
{
    netlist *n = b->netlist;
    if (IS("sort")) {
        require(b, g_str_equal(b->tokens[2], "bitvec"));
        return (word){.width = number_at(b, 3, WIDEST_WORD)};
    }
    if (IS("output"))
        add_port(n->outputs, n->output_names, word_at(b, 2, 0), b->tokens[3]);
    else if (IS("next") || IS("init"))
        connect_state(b);
    if (IS("output") || IS("next") || IS("init"))
        return (word){0};

    unsigned width = g_array_index(b->words, word, number_at(b, 2, b->words->len - 1)).width;
    require(b, width > 0 && (!IS("const") || strlen(b->tokens[3]) == width));
    word out = {width, g_new0(lit, width), IS("state") ? n->latches->len + 1 : 0};
    bool is_input = IS("input"), is_constant = IS("const");
    for (unsigned i = 0; (is_input || is_constant || out.latch) && i < width; i++) {
        int digit = is_constant ? b->tokens[3][width - 1 - i] : 0;
        bool is_known = digit == '0' || digit == '1';
        lit bit = out.bits[i] = is_known ? digit == '1' : aig_variable(b->graph);
        if (is_constant && !is_known) // Yosys writes a z as it stands
            add_port(n->inputs, n->input_names, (word){1, &bit, 0}, "");
        if (out.latch)
            g_array_append_val(n->latches, ((latch){bit, UINT32_MAX, bit}));
    }
    if (is_input)
        add_port(n->inputs, n->input_names, out, b->tokens[3]);
    else if (!is_constant && !out.latch)
        operate(b, out);
    return out;
}

netlist *parse_btor(char *text, const char *name)
{
    g_autoptr(GArray) words = g_array_set_size(g_array_new(false, true, sizeof(word)), 1);
    builder b = {.graph = aig_new(), .words = words, .name = name};
    netlist *n = b.netlist = netlist_new(b.graph);
    for (char *line; (line = strsep(&text, "\n"));) {
        line = g_strstrip(g_strdelimit(line, ";", '\0'));
        if (!*line)
            continue;
        for (unsigned i = 0; i < MOST_WORDS; i++)
            b.tokens[i] = line ? strsep(&line, " ") : "";
        require(&b, number_at(&b, 0, MOST_NODES) >= words->len);
        word w = read_line(&b);
        g_array_set_size(words, number_at(&b, 0, MOST_NODES));
        g_array_append_val(words, w);
    }
    for (unsigned i = n->latches->len; i-- > 0;) { // a state with no next value is a free input
        if (LATCH(n, i).next == UINT32_MAX) {
            add_port(n->inputs, n->input_names, (word){1, &LATCH(n, i).now, 0}, "");
            g_array_remove_index(n->latches, i);
        }
    }
    for (unsigned i = 0; i < words->len; i++)
        g_free(g_array_index(words, word, i).bits);
    return n;
}
