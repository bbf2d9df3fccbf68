#include "base/braces.h"

#include "base/fail.h"
#include "base/patterns.h"

#include <string.h>

enum { MOST_BRACES = 64 };

typedef struct {
    GPtrArray *words;
    const char *origin;
} expansion;

static void expand(const expansion *e, const char *word);

static void expand_with(const expansion *e, char **around, const char *choice)
{
    g_autofree char *word = g_strconcat(around[1], choice, around[3], NULL);
    expand(e, word);
}

static void expand_choices(const expansion *e, char **around)
{
    g_auto(GStrv) ends =
        g_regex_split_simple("^(-?\\d{1,9})\\.\\.(-?\\d{1,9})$", around[2], BYTES_IN_LINES, 0);
    if (g_strv_length(ends) < 3) {
        g_auto(GStrv) choices = g_regex_split_simple(" *, *", around[2], BYTES_IN_LINES, 0);
        for (char **choice = choices; *choice; choice++)
            expand_with(e, around, *choice);
        return;
    }
    long first = strtol(ends[1], NULL, 10), last = strtol(ends[2], NULL, 10);
    for (long i = 0; i <= labs(last - first); i++) {
        g_autofree char *number = g_strdup_printf("%ld", first < last ? first + i : first - i);
        expand_with(e, around, number);
    }
}

// The first pair of braces with none inside is replaced by each of its choices.
static void expand(const expansion *e, const char *word)
{
    g_auto(GStrv) around =
        g_regex_split_simple("^(.*?)\\{([^{}]+)\\}(.*)$", word, BYTES_IN_LINES, 0);
    if (g_strv_length(around) > 3)
        expand_choices(e, around);
    else if (strpbrk(word, "{}"))
        fail("%s: the braces in '%s' are empty or do not pair up", e->origin, word);
    else if (e->words->len == MOST_WORDS)
        fail("%s: the list has more than %d words", e->origin, MOST_WORDS);
    else
        g_ptr_array_add(e->words, g_strdup(word));
}

GStrv expanded_words(const char *text, const char *origin)
{
    // A space after a comma is how people type choices, so it ends no word.
    g_auto(GStrv) words = g_regex_split_simple("(?<![,\\s])\\s+", text, BYTES_IN_LINES, 0);
    expansion e = {g_ptr_array_new(), origin};
    for (char **word = words; *word; word++) {
        unsigned braces = 0;
        for (const char *at = *word; *at; at++)
            braces += *at == '{';
        if (braces > MOST_BRACES)
            fail("%s: a word has more than %d pairs of braces", origin, MOST_BRACES);
        if (**word)
            expand(&e, *word);
    }
    g_ptr_array_add(e.words, NULL);
    return (GStrv)g_ptr_array_free(e.words, false);
}
