// Name matching for a freestanding library, which has no strcasecmp.
#pragma once

#include "format.h"

// Whether `name`, in any letter case, is one of the lower-case, space-separated `words`.
INLINE bool is_one_of(const char *name, const char *words)
{
    while (name && *words) {
        const char *letter = name;
        for (; *words && *words != ' '; words++) {
            if (letter && *letter >= 'A' && *letter <= 'Z')
                letter = *letter - 'A' + 'a' == *words ? letter + 1 : NULL;
            else if (letter)
                letter = *letter == *words ? letter + 1 : NULL;
        }
        if (letter && !*letter)
            return true;
        words += *words == ' ';
    }
    return false;
}
