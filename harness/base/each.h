// A loop over a GPtrArray, or NULL for none, that does not change meanwhile.
#pragma once

#include <glib.h>

static inline void **first_item(const GPtrArray *array)
{
    return array ? array->pdata : NULL;
}

static inline void **past_last_item(const GPtrArray *array)
{
    return array && array->pdata ? array->pdata + array->len : NULL;
}

// NOLINTBEGIN(bugprone-macro-parentheses): these are a type and a name
#define FOR_EACH(type, item, array)                                                                \
    for (type * item, **item##_at = (type **)first_item(array),                                    \
                      **item##_end = (type **)past_last_item(array);                               \
         item##_at != item##_end && (item = *item##_at, 1); item##_at++)
// NOLINTEND(bugprone-macro-parentheses)
