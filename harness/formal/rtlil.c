#include "formal/rtlil.h"

#include "base/each.h"
#include "base/fail.h"
#include "base/tool.h"

#include <string.h>

enum { WIDEST_SIGNAL = 1 << 24 };

typedef struct {
    char *rest; // of the line
    unsigned line_number;
    GHashTable *modules;
    rtlil_module *module;
    rtlil_cell *cell;
    // From the attributes that stand before the next wire, memory or cell.
    unsigned line;
    signal_bits start;
    bool is_parallel_case;
} parser;

static void require(const parser *p, bool condition)
{
    if (!condition)
        fail("cannot read line %u of Yosys's netlist", p->line_number);
}

static char *next_word(parser *p)
{
    p->rest += strspn(p->rest, " ");
    char *word = p->rest;
    for (p->rest += *word == '"'; *word == '"' && *p->rest && *p->rest != '"'; p->rest++)
        p->rest += *p->rest == '\\' && p->rest[1];
    p->rest += strcspn(p->rest, " ");
    if (*p->rest)
        *p->rest++ = '\0';
    return word;
}

static GHashTable *new_table(void)
{
    return g_hash_table_new(g_str_hash, g_str_equal);
}

signal_bits port_of(const rtlil_cell *cell, const char *name)
{
    const signal_bits *found = g_hash_table_lookup(cell->ports, name);
    return found ? *found : (signal_bits){0};
}

uint64_t parameter_of(const rtlil_cell *cell, const char *name)
{
    signal_bits value = port_of(cell, name);
    uint64_t number = 0;
    for (unsigned i = 0; i < MIN(value.width, 64); i++)
        number |= (uint64_t)(value.bits[i] == NET_1) << i;
    return number;
}

// 8'0000xx01, of which a leading x stands for all above it; a 32-bit integer; or a string.
static signal_bits parse_constant(const parser *p, const char *word)
{
    g_autofree char *text = unquoted(word);
    require(p, text || *word != '"');
    const char *digits = text ? NULL : strchr(word, '\'');
    long long number = strtoll(word, NULL, 10);
    require(p, !digits || (number >= 0 && number <= WIDEST_SIGNAL));
    signal_bits s = {text ? 8 * (unsigned)strlen(text) : digits ? (unsigned)number : 32, NULL};
    s.bits = g_new(net, s.width + 1);
    digits = digits ? digits + 1 + (digits[1] == 's') : NULL;
    size_t length = digits ? strlen(digits) : 0;
    for (unsigned i = 0; i < s.width; i++) {
        int digit = text             ? '0' + (text[(s.width - 1 - i) / 8] >> i % 8 & 1)
                    : !digits        ? '0' + (int)(number >> i & 1)
                    : i < length     ? digits[length - 1 - i]
                    : *digits == '1' ? '0'
                                     : *digits;
        s.bits[i] = digit == '0' ? NET_0 : digit == '1' ? NET_1 : NET_X;
    }
    return s;
}

// A constant, a wire with perhaps [HIGH:LOW] or [BIT] after it, or { several, the highest first }.
static signal_bits parse_signal(parser *p, const char *word)
{
    require(p, *word);
    if (*word == '{') {
        GArray *bits = g_array_new(true, false, sizeof(net));
        while (*(word = next_word(p)) != '}') {
            signal_bits part = parse_signal(p, word);
            g_array_prepend_vals(bits, part.bits, part.width);
        }
        unsigned width = bits->len;
        return (signal_bits){width, (net *)g_array_free(bits, false)};
    }
    if (*word != '\\' && *word != '$')
        return parse_constant(p, word);
    const rtlil_wire *w = g_hash_table_lookup(p->module->wires, word);
    require(p, w);
    if (p->rest[strspn(p->rest, " ")] != '[')
        return w->bits;
    char *end;
    unsigned long high = strtoul(next_word(p) + 1, &end, 10);
    unsigned long low = *end == ':' ? strtoul(end + 1, NULL, 10) : high;
    require(p, low <= high && high < w->bits.width);
    return (signal_bits){(unsigned)(high - low + 1), w->bits.bits + low};
}

static void add_drivers(const rtlil_module *m, signal_bits to, const rtlil_cell *cell,
                        const char *port, const net *from)
{
    rtlil_driver *drivers = g_new(rtlil_driver, to.width);
    for (unsigned i = 0; i < to.width; i++) {
        rtlil_net *driven = &g_array_index(m->nets, rtlil_net, to.bits[i]);
        drivers[i] = (rtlil_driver){cell, port, cell ? i : from[i], driven->drivers};
        driven->drivers = &drivers[i];
    }
}

// Such as "design.sv:7.15-7.19|design.sv:7.11-7.31", where some lines may be 0.
static unsigned first_line(const char *places)
{
    static const char file[] = "design.sv:";
    unsigned line = 0;
    for (const char *at = places; !line && (at = strstr(at, file)); at++)
        line = (unsigned)strtoul(at + strlen(file), NULL, 10);
    return line;
}

static void parse_attribute(parser *p)
{
    const char *name = next_word(p), *value = next_word(p);
    if (g_str_equal(name, "\\src"))
        p->line = first_line(value);
    else if (g_str_equal(name, "\\init"))
        p->start = parse_constant(p, value);
    p->is_parallel_case |= g_str_equal(name, "\\parallel_case");
}

// Both are options, of which some take a number, and then a name.
static void parse_wire_or_memory(parser *p, bool is_wire)
{
    rtlil_wire w = {.bits.width = 1, .start = p->start, .line = p->line};
    rtlil_memory m = {.line = p->line};
    while (*(w.name = next_word(p)) != '\\' && *w.name != '$') {
        bool is_switch = g_str_equal(w.name, "upto") || g_str_equal(w.name, "signed");
        long long number = is_switch ? 0 : strtoll(next_word(p), NULL, 10);
        require(p, *w.name && llabs(number) <= INT32_MAX);
        w.bits.width = g_str_equal(w.name, "width") ? (unsigned)number : w.bits.width;
        m.words = g_str_equal(w.name, "size") ? (unsigned)number : m.words;
        m.first_address = g_str_equal(w.name, "offset") ? number : m.first_address;
        w.is_input |= g_str_equal(w.name, "input") || g_str_equal(w.name, "inout");
        w.is_output |= g_str_equal(w.name, "output") || g_str_equal(w.name, "inout");
    }
    require(p, w.bits.width <= WIDEST_SIGNAL);
    if (!is_wire) {
        m.width = w.bits.width;
        m.ports = g_ptr_array_new();
        g_hash_table_insert(p->module->memories, (char *)w.name, g_memdup2(&m, sizeof m));
        return;
    }
    w.bits.bits = g_new(net, w.bits.width + 1);
    rtlil_net each = {g_memdup2(&w, sizeof w), NULL};
    for (unsigned i = 0; i < w.bits.width; i++) {
        w.bits.bits[i] = p->module->nets->len;
        g_array_append_val(p->module->nets, each);
    }
    g_hash_table_insert(p->module->wires, (char *)w.name, (rtlil_wire *)each.wire);
}

static void parse_line_of_cell(parser *p, const char *keyword)
{
    if (g_str_equal(keyword, "end")) {
        p->cell = NULL;
        return;
    }
    char *name = next_word(p);
    while (g_ascii_isalpha(*name)) // signed or real
        name = next_word(p);
    const char *word = next_word(p);
    require(p, *name && *word);
    if (g_str_equal(name, "\\MEMID")) {
        g_autofree char *memory = unquoted(word);
        require(p, memory);
        p->cell->memory = g_hash_table_lookup(p->module->memories, memory);
        require(p, p->cell->memory);
        g_ptr_array_add(p->cell->memory->ports, p->cell);
    }
    // "assert" or "assume", which a simulator checks alike
    p->cell->is_assertion |= g_str_equal(name, "\\FLAVOR") && g_str_has_prefix(word, "\"ass");
    signal_bits value = parse_signal(p, word);
    g_hash_table_insert(p->cell->ports, name + 1, g_memdup2(&value, sizeof value));
}

static void parse_line(parser *p, const char *keyword)
{
    if (g_str_equal(keyword, "module")) {
        rtlil_module m = {new_table(), new_table(), g_ptr_array_new(),
                          g_array_set_size(g_array_new(false, true, sizeof(rtlil_net)), FIRST_NET)};
        g_hash_table_insert(p->modules, next_word(p), p->module = g_memdup2(&m, sizeof m));
        return;
    }
    require(p, p->module);
    if (g_str_equal(keyword, "wire") || g_str_equal(keyword, "memory")) {
        parse_wire_or_memory(p, *keyword == 'w');
    } else if (g_str_equal(keyword, "cell")) {
        rtlil_cell cell = {next_word(p), new_table(), .number = p->module->cells->len,
                           .line = p->line, .is_parallel_case = p->is_parallel_case};
        cell.is_assertion = g_str_equal(cell.type, "$assert") || g_str_equal(cell.type, "$assume");
        g_ptr_array_add(p->module->cells, p->cell = g_memdup2(&cell, sizeof cell));
    } else if (g_str_equal(keyword, "connect")) {
        signal_bits to = parse_signal(p, next_word(p)), from = parse_signal(p, next_word(p));
        require(p, to.width == from.width);
        add_drivers(p->module, to, NULL, NULL, from.bits);
    } else {
        require(p, g_str_equal(keyword, "parameter") || g_str_equal(keyword, "end"));
    }
}

static int by_precedence(const void *a, const void *b)
{
    const rtlil_cell *cells[] = {*(const rtlil_cell *const *)a, *(const rtlil_cell *const *)b};
    uint64_t left = parameter_of(cells[0], "PRIORITY") + parameter_of(cells[0], "PORTID");
    uint64_t right = parameter_of(cells[1], "PRIORITY") + parameter_of(cells[1], "PORTID");
    return (left > right) - (left < right);
}

// Which of an instance's ports are outputs is known only once its module has been read.
static void link_module(void *name G_GNUC_UNUSED, void *module, void *modules)
{
    const rtlil_module *m = module;
    FOR_EACH(rtlil_cell, cell, m->cells) {
        cell->module = g_hash_table_lookup(modules, cell->type);
        GHashTableIter each;
        void *port, *bits;
        for (g_hash_table_iter_init(&each, cell->ports);
             g_hash_table_iter_next(&each, &port, &bits);) {
            const char *wire_name = (const char *)port - 1; // with its backslash
            const rtlil_wire *w =
                cell->module ? g_hash_table_lookup(cell->module->wires, wire_name) : NULL;
            bool reads_memory = g_str_equal(port, "DATA") && g_str_has_prefix(cell->type, "$memrd");
            if (cell->module ? w && w->is_output
                             : reads_memory || g_str_equal(port, "Y") || g_str_equal(port, "Q"))
                add_drivers(m, *(signal_bits *)bits, cell, wire_name, NULL);
        }
    }
    g_autoptr(GList) memories = g_hash_table_get_values(m->memories);
    for (const GList *each = memories; each; each = each->next)
        g_ptr_array_sort(((rtlil_memory *)each->data)->ports, by_precedence);
}

GHashTable *parse_rtlil(char *text)
{
    parser p = {.modules = new_table()};
    while ((p.rest = strsep(&text, "\n"))) {
        p.line_number++;
        const char *keyword = next_word(&p);
        if (g_str_equal(keyword, "attribute")) {
            parse_attribute(&p);
            continue;
        }
        if (p.cell)
            parse_line_of_cell(&p, keyword);
        else if (*keyword && *keyword != '#' && !g_str_equal(keyword, "autoidx"))
            parse_line(&p, keyword);
        p.line = p.start.width = p.is_parallel_case = 0;
    }
    g_hash_table_foreach(p.modules, link_module, p.modules);
    return p.modules;
}
