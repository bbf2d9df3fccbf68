// The reader of a device kit's vectors.txt. The kit is a program of its own, so its sources are
// included with another `main`, and an `exit` that only refuses the input.
#include "fuzz.h"

#include "base/fail.h"

#include <glib.h>
#include <stdlib.h>

G_NORETURN static void refuse(void);

#define main run_kit
#define fail fail_in_kit
#define exit(status) refuse()
// NOLINTBEGIN(bugprone-suspicious-include)
#include "device/kit/host.c"
#include "device/kit/outcomes.c"
// NOLINTEND(bugprone-suspicious-include)
#undef fail

static void refuse(void)
{
    if (results)
        fclose(results);
    fail("refused");
}

const char *device_open(void)
{
    return "one that sets every bit";
}

void device_run(const launch *rows)
{
    memset(rows->results, 0xFF, rows->count * rows->result_words * sizeof *rows->results);
}

// A block that differs is written out, which is slow for a long one.
uint64_t device_digest(const char *kernel G_GNUC_UNUSED, uint32_t first G_GNUC_UNUSED,
                       uint32_t count)
{
    if (count > 256)
        refuse();
    return 0;
}

void try_input(uint8_t choice G_GNUC_UNUSED, const uint8_t *bytes G_GNUC_UNUSED,
               size_t size G_GNUC_UNUSED, const char *path)
{
    results = NULL;
    now = (struct instruction){0};
    agreeing = disagreeing = assumption_count = suspects = 0;
    enter_folder_with(path, "vectors.txt");
    run_kit();
}
