// File lists, and with an odd choice the tables of $readmemh.
#include "fuzz.h"

#include "base/output.h"
#include "design/sources.h"

#include <sys/stat.h>

static void read_list(const char *path)
{
    enter_folder_with(path, "input");
    if (mkdir("sources", 0777) == 0) {
        write_file("a.sv", "");
        write_file("sources/b.sv", "");
        write_file("sources/b.f", "b.sv");
        g_setenv("SOURCES", "sources", true);
    }
    g_autoptr(GPtrArray) settings = g_ptr_array_new();
    g_ptr_array_add(settings, &(setting){option_row_named("file-list"), "input", .origin = "-f"});
    gather_sources(&(design){.op = &(op){.name = "op"}, .settings = settings});
}

static void read_table(const char *path)
{
    g_autoptr(GHashTable) tables = g_hash_table_new(g_str_hash, g_str_equal);
    g_hash_table_insert(tables, "table", (char *)path);
    is_whole_table("table", 4, &(design){.tables = tables});
}

void try_input(uint8_t choice, const uint8_t *bytes G_GNUC_UNUSED, size_t size G_GNUC_UNUSED,
               const char *path)
{
    // A list that reaches outside its folder might read anything, such as a terminal.
    static const char outside[] = "\\.\\.|(?<![\\w.)}/*])/+[\\w.$\"]|\\$(?![({]?SOURCES)";
    g_autofree char *text = read_typed_text(path);
    if (choice % 2)
        read_table(path);
    else if (!g_regex_match_simple(outside, text, G_REGEX_RAW, 0))
        read_list(path);
}
