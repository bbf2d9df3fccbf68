// Option files: the command line's options as INI, with sections for those that only some runs get.
#pragma once

#include <glib.h>

// Returns the settings. `sections` turns a title into the sections that it stands for.
GPtrArray *read_option_file(const char *path,
                            GStrv (*sections)(const char *title, const char *origin));
// "true" or "false".
const char *switch_value(const char *origin, const char *value);
