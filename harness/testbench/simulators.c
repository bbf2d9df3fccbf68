// The commands that run a bench in Icarus and in Verilator.
#include "testbench/bench.h"

#include <string.h>

static void add_once(GPtrArray *words, char *word)
{
    if (!g_ptr_array_find_with_equal_func(words, word, g_str_equal, NULL))
        g_ptr_array_add(words, word);
}

// The sources of all builds, with the files of the folders in which Verilator has found modules.
static void append_sources(GString *command, const GPtrArray *streams, const char *library_option)
{
    g_autoptr(GPtrArray) words = g_ptr_array_new(), libraries = g_ptr_array_new();
    FOR_EACH(const stream, s, streams) {
        FOR_EACH(char, definition, s->bare->definitions) {
            if (g_str_has_prefix(definition, "-D") && s == streams->pdata[0])
                g_ptr_array_add(words, definition);
        }
        FOR_EACH(const char, folder, s->bare->folders)
            add_once(words, g_strconcat("-I", folder, NULL));
        FOR_EACH(char, path, s->bare->files)
            add_once(words, path);
        FOR_EACH(char, path, s->bare->simulated->libraries)
            add_once(g_ptr_array_find(s->bare->library_files, path, NULL) ? libraries : words,
                     path);
    }
    FOR_EACH(const char, path, libraries) {
        append_word(command, library_option);
        append_word(command, path);
    }
    FOR_EACH(const char, word, words)
        append_word(command, word);
    append_word(command, "tb.sv");
}

char *simulator_commands(const GPtrArray *streams)
{
    bool is_old = ((const stream *)streams->pdata[0])->bare->is_verilog_2005;
    GString *text = g_string_new("iverilog -g2012 -grelative-include -s tb -o tb.vvp");
    g_string_append(text, is_old ? " " OLD_KEYWORDS_FILE : "");
    append_sources(text, streams, "-l");
    g_string_append(text, " && vvp -N tb.vvp\n");

    // Verilator has no x, so it gets random bits in their place.
    g_string_append(text, "verilator --binary --top-module tb -Wno-fatal -Wno-lint -Wno-BLKANDNBLK "
                          "-Wno-ENUMVALUE --no-assert --relative-includes --x-assign unique");
    g_string_append(text, is_old ? " --default-language 1364-2005 +1800-2017ext+sv" : "");
    append_sources(text, streams, "-v");
    g_string_append(text, " && obj_dir/Vtb +verilator+rand+reset+2\n");
    return g_string_free(text, false);
}
