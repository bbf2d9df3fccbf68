// A loop over a GPtrArray that does not change meanwhile.
#pragma once

#include <glib.h>

#define FOR_EACH(type, item, array)                                                                \
    for (type * item, **item##_at = (type **)(array)->pdata,                                       \
                      **item##_end = item##_at ? item##_at + (array)->len : NULL;                  \
         item##_at != item##_end && (item = *item##_at, 1); item##_at++)
