#include "vectors/format.h"

#include "base/config.h"

file_format format_for(const char *path)
{
    g_autofree char *name = g_ascii_strdown(path ? path : "", -1);
    return config.format != FORMAT_BY_NAME   ? config.format
           : g_str_has_suffix(name, ".memh") ? FORMAT_MEMH
           : g_str_has_suffix(name, ".csv")  ? FORMAT_CSV
           : g_str_has_suffix(name, ".bin")  ? FORMAT_BIN
                                             : FORMAT_TEXT;
}

layout layout_of(const op *o, unsigned first, unsigned end)
{
    layout l = {0};
    for (unsigned f = first; f < end; f++) {
        if (is_in_vector(o, f))
            l.fields[l.count++] = f;
    }
    return l;
}

char *layout_names(const op *o, const layout *l)
{
    GString *names = g_string_new(NULL);
    for (unsigned i = 0; i < l->count; i++)
        g_string_append_printf(names, "%s%s", i ? " " : "", o->fields[l->fields[i]].name);
    return g_string_free(names, false);
}

size_t layout_digits(const op *o, const layout *l)
{
    size_t digits = 0;
    for (unsigned i = 0; i < l->count; i++)
        digits += field_digits(o, l->fields[i]);
    return digits;
}

size_t record_bytes(const op *o, const layout *l)
{
    size_t bytes = 0;
    for (unsigned i = 0; i < l->count; i++)
        bytes += field_bytes(o, l->fields[i]);
    return bytes;
}
