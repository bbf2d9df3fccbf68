#include "syntax/tree.h"

#include "base/tool.h"

#include <stdio.h>
#include <string.h>

bool is_listed_in(const char *kind, const char *kinds)
{
    size_t length = strlen(kind);
    for (const char *at = kinds; (at = strstr(at, kind)); at++) {
        if ((at == kinds || at[-1] == ' ') && (at[length] == ' ' || !at[length]))
            return true;
    }
    return false;
}

const node *child(const node *n, unsigned i)
{
    return n && i < n->children->len ? n->children->pdata[i] : NULL;
}

const char *attribute(const node *n, const char *key)
{
    const json_t *value = json_object_get(n->attributes, key);
    return json_is_true(value) ? "true" : json_is_string(value) ? json_string_value(value) : "";
}

const node *enclosing(const node *n, const char *kinds)
{
    do
        n = n->parent;
    while (n && !is(n, kinds));
    return n;
}

void collect(const node *n, const char *kinds, GPtrArray *found)
{
    if (is(n, kinds))
        g_ptr_array_add(found, (node *)n);
    FOR_CHILDREN(each, n)
        collect(each, kinds, found);
}

const node *plain_type(const node *type)
{
    while (type && !is(type, "PACKARRAYDTYPE UNPACKARRAYDTYPE") && type->target &&
           type->target != type)
        type = type->target;
    return type && is(type, "PARAMTYPEDTYPE") && type->type != type ? plain_type(type->type) : type;
}

bool bounds_of(const node *type, int *left, int *right)
{
    const node *range = child(type, 0);
    uint64_t ends[2] = {0, 0};
    if (is(range, "RANGE") && number_of(child(range, 0), ends) &&
        number_of(child(range, 1), ends + 1)) {
        *left = (int)ends[0];
        *right = (int)ends[1];
        return true;
    }
    *left = *right = 0;
    sscanf(attribute(type, "range"), "%d:%d", left, right);
    return is(type, "BASICDTYPE") && !strstr("real shortreal string chandle event", type->name);
}

uint64_t width_of(const node *n)
{
    const node *type = plain_type(g_str_has_suffix(n->kind, "DTYPE") ? n : n->type);
    int left, right;
    uint64_t width = 0;
    if (type && bounds_of(type, &left, &right))
        return (uint64_t)(llabs((long long)left - right) + 1) * (is(type, "BASICDTYPE") ? 1
                                                                 : type->target
                                                                     ? width_of(type->target)
                                                                     : 0);
    if (type && is(type, "STRUCTDTYPE UNIONDTYPE")) {
        FOR_CHILDREN(member, type)
            width =
                is(type, "UNIONDTYPE") ? MAX(width, width_of(member)) : width + width_of(member);
    }
    return width;
}

static bool has_direction(const node *variable, const char *direction)
{
    return is(variable, "VAR") &&
           g_ascii_strcasecmp(attribute(variable, "direction"), direction) == 0;
}

bool is_input(const node *variable)
{
    return has_direction(variable, "input") || has_direction(variable, "inout") ||
           has_direction(variable, "ref");
}

bool is_output(const node *variable)
{
    return has_direction(variable, "output") || has_direction(variable, "inout") ||
           has_direction(variable, "ref");
}

bool is_parameter(const node *variable)
{
    return *attribute(variable, "isParam");
}

bool is_expression(const node *n)
{
    return n->type && !g_str_has_prefix(n->kind, "ASSIGN") && !is(n, "VAR TASKREF");
}

bool is_assignment(const node *n)
{
    return is(n, "ASSIGN ASSIGNW ASSIGNDLY ASSIGNFORCE ASSIGNCONT READMEM") &&
           !is(child(n, 0), "CRESET");
}

const node *loop_test(const node *n)
{
    // A WHILE has BEGINs, one of which holds only its condition. A LOOP has a LOOPTEST.
    for (unsigned i = 0; is(n, "WHILE LOOP") && child(n, i); i++) {
        const node *first = child(child(n, i), 0);
        if (is(child(n, i), is(n, "WHILE") ? "BEGIN" : "LOOPTEST") && first && is_expression(first))
            return first;
    }
    return NULL;
}

// Verilator writes 8'h2a, 32'sh1, or 4'b10xz.
char *digits_of(const node *constant)
{
    const char *base = strchr(constant->name, '\'');
    unsigned width = (unsigned)strtoul(constant->name + strspn(constant->name, "?"), NULL, 10);
    if (!is(constant, "CONST") || !base || !width)
        return g_strdup("");
    base += 1 + (base[1] == 's');
    unsigned each = *base == 'h' ? 4 : 1, length = (unsigned)strlen(base + 1);
    char *digits = g_strnfill(width, '0');
    for (unsigned bit = 0; bit < MIN(width, each * length); bit++) {
        char digit = base[length - bit / each];
        int value = g_ascii_xdigit_value(digit);
        digits[width - 1 - bit] = (char)(value < 0 ? digit : '0' + (value >> bit % each & 1));
    }
    return digits;
}

bool number_of(const node *constant, uint64_t *value)
{
    g_autofree char *digits = constant ? digits_of(constant) : NULL;
    return digits && strlen(digits) <= 64 &&
           g_ascii_string_to_unsigned(digits, 2, 0, UINT64_MAX, value, NULL);
}

char *string_of(const node *constant)
{
    while (is(constant, "CVTPACKSTRING"))
        constant = child(constant, 0);
    if (!is(constant, "CONST"))
        return NULL;
    if (strchr(constant->name, '"'))
        return unquoted(constant->name);
    g_autofree char *digits = digits_of(constant);
    GString *text = g_string_new(NULL);
    unsigned byte = 0;
    for (size_t i = 0, length = strlen(digits); i < length; i++) {
        byte = (byte << 1 | (digits[i] == '1')) & 0xFF;
        if ((length - i) % 8 == 1 && byte)
            g_string_append_c(text, (char)byte);
    }
    return g_string_free(text, false);
}
