// The words of a command line: an op, its options, and NAME=VALUE for its operands. What is
// written of an op must read back as that op.
#include "fuzz.h"

#include "ops/batch.h"
#include "ops/number.h"
#include "ops/policy.h"

static void check_name(cvt_format format)
{
    cvt_format again;
    g_assert_cmpint(cvt_format_named(format_name(format), &again), ==, CVT_OK);
    g_assert_cmphex(again, ==, format);
}

static void check_text(const op *o)
{
    g_autofree char *text = op_text(o);
    g_auto(GStrv) words = g_strsplit(text, " ", -1);
    const op *again = op_from_words(words);
    g_autofree char *text_again = again ? op_text(again) : NULL;
    g_assert_cmpstr(text_again, ==, text);
}

void try_input(uint8_t choice G_GNUC_UNUSED, const uint8_t *bytes, size_t size,
               const char *path G_GNUC_UNUSED)
{
    g_autofree char *text = g_strndup((const char *)bytes, size);
    g_auto(GStrv) words = g_strsplit(text, " ", -1);
    unsigned count = 0;
    while (words[count] && !strchr(words[count], '='))
        count++;
    g_autofree char **before_operands = g_memdup2(words, (count + 1) * sizeof *words);
    before_operands[count] = NULL;
    const op *o = op_from_words(before_operands);
    if (!o)
        o = op_from_options(count ? words[0] : ""); // which says why it is none
    check_name(o->src);
    check_name(o->dst);
    check_text(o);
    batch_free(vector_from_arguments(o, words + count));
}
