// Messages, and the one way out after an error.
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

enum { EXIT_AGREED = 0, EXIT_MISMATCH = 1, EXIT_TROUBLE = 2 };

// Ends the run with status 2, from any thread. The supervisor cleans up and writes the reports.
G_NORETURN void fail(const char *format, ...) G_GNUC_PRINTF(1, 2);

// One line on standard error.
void note(const char *format, ...) G_GNUC_PRINTF(1, 2);
