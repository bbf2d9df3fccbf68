// Name matching for a freestanding library, which has no strcasecmp.
#pragma once

#include "format.h"

// Moves `text` past a lower-case word, if it starts with that word in any letter case. The word
// ends at a space.
INLINE bool skip_word(const char **text, const char *word)
{
    const char *letter = *text;
    for (; *word && *word != ' '; word++, letter++) {
        if (*word != (*letter >= 'A' && *letter <= 'Z' ? *letter - 'A' + 'a' : *letter))
            return false;
    }
    *text = letter;
    return true;
}

// Whether `name` is one of the space-separated `words`.
INLINE bool is_one_of(const char *name, const char *words)
{
    for (bool starts_word = true; name && *words; starts_word = *words++ == ' ') {
        const char *rest = name;
        if (starts_word && skip_word(&rest, words) && !*rest)
            return true;
    }
    return false;
}
