#include "ops/block_options.h"

#include "base/options.h"
#include "ops/formats.h"

#include <string.h>

static bool is_choice(block_option_id id)
{
    return strchr(block_options[id].argument, '|');
}

static bool is_code(block_option_id id)
{
    return g_str_equal(block_options[id].argument, "CODE");
}

// The row, with the range of numbers that this block's elements allow.
static block_option row_for(const cvt_block *block, block_option_id id)
{
    block_option row = block_options[id];
    if (id == BLOCK_OPTION_fill) {
        row.least = 0;
        row.most = (int)ones(limits_of(block->element)->bits);
    } else if (id == BLOCK_OPTION_int_min) {
        row.most = default_block(block->scaling, block->element).int_min;
        row.least = row.most - 1;
    }
    return row;
}

static bool parse_value(const cvt_block *block, block_option_id id, const char *text, gint64 *value)
{
    const block_option row = row_for(block, id);
    if (is_choice(id)) {
        g_auto(GStrv) words = g_strsplit(row.argument, "|", -1);
        for (*value = 0; words[*value] && g_ascii_strcasecmp(words[*value], text) != 0;)
            ++*value;
        return words[*value];
    }
    if (id == BLOCK_OPTION_fill && g_ascii_strcasecmp(text, "any") == 0) {
        *value = CVT_FILL_ANY;
        return true;
    }
    if (!is_code(id))
        return g_ascii_string_to_signed(text, 10, row.least, row.most, value, NULL);
    uint64_t code = 0;
    bool is_valid = parse_unsigned(text, &code) && code <= (uint64_t)row.most;
    *value = (gint64)code;
    return is_valid;
}

bool set_block_option(cvt_block *block, block_option_id id, const char *text)
{
    gint64 value = 0;
    bool is_valid = parse_value(block, id, text, &value);
    if (is_valid)
        set_block_option_value(block, id, (int)value);
    return is_valid;
}

char *block_option_values(const cvt_block *block, block_option_id id)
{
    const block_option row = row_for(block, id);
    if (is_choice(id))
        return g_strdup(row.argument);
    if (is_code(id))
        return g_strdup_printf("0 to 0x%x%s", row.most, id == BLOCK_OPTION_fill ? ", or any" : "");
    return g_strdup_printf("%d to %d", row.least, row.most);
}

static char *value_text(block_option_id id, int value)
{
    g_auto(GStrv) words = g_strsplit(block_options[id].argument, "|", -1);
    if (is_choice(id))
        return g_strdup(words[value]);
    if (is_code(id))
        return value == CVT_FILL_ANY ? g_strdup("any") : g_strdup_printf("0x%x", value);
    return g_strdup_printf("%d", value);
}

void append_block_options(GString *text, const cvt_block *block, const cvt_block *instead_of)
{
    const cvt_block usual = default_block(block->scaling, block->element);
    for (block_option_id id = 0; id < BLOCK_OPTION_COUNT; id++) {
        int value = block_option_value(block, id);
        g_autofree char *shown = value_text(id, value);
        if (value != block_option_value(&usual, id) || value != block_option_value(instead_of, id))
            g_string_append_printf(text, " --%s %s", block_options[id].name, shown);
    }
}
