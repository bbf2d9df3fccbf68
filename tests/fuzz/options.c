// The option-file reader.
#include "fuzz.h"

#include "base/option_file.h"
#include "base/options.h"
#include "design/sections.h"

void try_input(uint8_t choice G_GNUC_UNUSED, const uint8_t *bytes G_GNUC_UNUSED,
               size_t size G_GNUC_UNUSED, const char *path)
{
    g_autoptr(GPtrArray) settings = read_option_file(path, sections_titled);
    g_ptr_array_unref(settings_among(settings, NULL, "cdna3"));
}
