// A kit's kernels.cu: the kernels, and their list for launch.cu.
#include "base/output.h"
#include "device/device.h"

void write_kernels(const GPtrArray *instructions, const char *path)
{
    g_autoptr(GString) text =
        g_string_new("// Written by cvtsim from its rows of ops.\n#include \"kernel.cuh\"\n");
    g_autoptr(GString) list = g_string_new("\n#define KERNELS(ROW)");
    FOR_EACH(const instruction, in, instructions) {
        FOR_EACH(const kernel, k, in->kernels) {
            g_autofree char *row =
                g_strdup_printf("(%s, %u, %u)", k->name, words_before(in->op, in->op->result),
                                words_of_field(in->op, in->op->result));
            g_string_append_printf(text, "\nKERNEL%s\n{\n%s}\n", row, k->body);
            g_string_append_printf(list, " \\\n    ROW%s", row);
        }
    }
    g_string_append_printf(text, "%s\n", list->str);
    write_file(path, text->str);
}
