// Just enough arithmetic to unroll a loop and to bound an index.
#include "syntax/access.h"

#include <string.h>

static uint64_t mask_of(const node *n)
{
    return width_of(n) < 64 ? (UINT64_C(1) << width_of(n)) - 1 : UINT64_MAX;
}

static int64_t as_signed(uint64_t value, const node *n)
{
    return (int64_t)(value > mask_of(n) / 2 ? value | ~mask_of(n) : value);
}

static bool apply(const node *n, uint64_t a, uint64_t b, uint64_t *value)
{
    int64_t signed_a = as_signed(a, child(n, 0));
    int64_t signed_b = child(n, 1) ? as_signed(b, child(n, 1)) : 0;
    bool divides = b && signed_a >= 0 && signed_b > 0;
    const struct {
        const char *kinds;
        uint64_t value;
    } operators[] = {
        {"EXTEND", a},
        {"EXTENDS", (uint64_t)signed_a},
        {"NEGATE", -a},
        {"NOT", ~a},
        {"LOGNOT", !a},
        {"REDOR", a != 0},
        {"ADD", a + b},
        {"SUB", a - b},
        {"MUL MULS", a * b},
        {divides ? "DIV DIVS" : "", divides ? a / b : 0},
        {divides ? "MODDIV MODDIVS" : "", divides ? a % b : 0},
        {a == 2 ? "POW POWSS POWSU POWUS" : "", b < 64 ? UINT64_C(1) << b : 0},
        {"AND LOGAND", a & b},
        {"OR LOGOR", a | b},
        {"XOR", a ^ b},
        {"SHIFTL", b < 64 ? a << b : 0},
        {"SHIFTR SEL", b < 64 ? a >> b : 0},
        {"EQ", a == b},
        {"NEQ", a != b},
        {"LT", a < b},
        {"LTE", a <= b},
        {"GT", a > b},
        {"GTE", a >= b},
        {"LTS", signed_a < signed_b},
        {"LTES", signed_a <= signed_b},
        {"GTS", signed_a > signed_b},
        {"GTES", signed_a >= signed_b},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(operators); i++) {
        if (is(n, operators[i].kinds)) {
            *value = operators[i].value & mask_of(n);
            return true;
        }
    }
    return false;
}

bool value_at(const fact *facts, const node *n, uint64_t *value)
{
    if (is(n, "VARREF")) {
        while (facts && facts->written.variable != n->target)
            facts = facts->earlier;
        *value = facts ? facts->value : 0;
        return facts && facts->has_value;
    }
    if (!child(n, 0))
        return number_of(n, value);
    uint64_t a, b = 0;
    return value_at(facts, child(n, 0), &a) && (!child(n, 1) || value_at(facts, child(n, 1), &b)) &&
           apply(n, a, b, value);
}

// A part-select that the user wrote has a narrower constant than this.
bool is_cut_down(const node *n)
{
    return is(n, "SEL") && g_str_equal(child(n, 1)->name, "32'h0");
}

// The least and the most. An end that would wrap around is left as it is.
static range arithmetic_range(const fact *facts, const node *n)
{
    range a = range_at(facts, child(n, 0)), b = range_at(facts, child(n, 1));
    if (MIN(a.least, b.least) < 0 || MAX(a.most, b.most) > INT32_MAX)
        return (range){INT32_MIN, UINT32_MAX};
    if (is(n, "ADD"))
        return (range){a.least + b.least, a.most + b.most};
    if (is(n, "SUB"))
        return (range){a.least - b.most, a.most - b.least};
    if (is(n, "SHIFTL"))
        return (range){a.least << MIN(b.least, 32), a.most << MIN(b.most, 32)};
    return (range){a.least * b.least, a.most * b.most};
}

range range_at(const fact *facts, const node *n)
{
    uint64_t value;
    if (is_cut_down(n) || is(n, "EXTEND"))
        return range_at(facts, child(n, 0));
    if (is(n, "ADD SUB MUL MULS SHIFTL") && (width_of(n) < 32 || !value_at(facts, n, &value)))
        return arithmetic_range(facts, n);
    if (value_at(facts, n, &value))
        return (range){(int64_t)MIN(value, UINT32_MAX), (int64_t)MIN(value, UINT32_MAX)};
    return (range){0, (int64_t)MIN(mask_of(n), UINT32_MAX)};
}
