// Option files: the command line's options as INI, with an [OP] section for each op's own.
#pragma once

#include <glib.h>

// Returns the settings. `op_name` turns a section's title into the op's usual name, or NULL if
// there is no such op.
GPtrArray *read_option_file(const char *path, const char *(*op_name)(const char *title));
