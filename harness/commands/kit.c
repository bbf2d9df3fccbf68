// Writes a folder that runs the vectors on a GPU, with nothing of ours installed.
#include "base/braces.h"
#include "base/cache.h"
#include "base/fail.h"
#include "base/output.h"
#include "base/tool.h"
#include "commands/commands.h"
#include "device/device.h"

#include <errno.h>

static const char *const copied[] = {"README",     "run.sh",   "kit.h",     "host.c",
                                     "outcomes.c", "digest.h", "launch.cu", "kernel.cuh"};

// Those of the ops that --ops names, or without it all.
static GPtrArray *chosen_among(GPtrArray *instructions, const char *target)
{
    const setting *list = option_setting("ops");
    if (!list)
        return instructions;
    GPtrArray *chosen = g_ptr_array_new();
    g_auto(GStrv) names = expanded_words(list->value, list->origin);
    for (char **name = names; *name; name++) {
        const char *usual = usual_op_name(*name);
        bool runs = false;
        FOR_EACH(instruction, in, instructions) {
            if (g_strcmp0(in->op->name, usual) != 0)
                continue;
            runs |= in->kernels != NULL;
            if (!g_ptr_array_find(chosen, in, NULL))
                g_ptr_array_add(chosen, in);
        }
        if (!runs)
            fail("%s: %s has no instruction for '%s'", list->origin, target, *name);
    }
    if (!chosen->len)
        fail("the list of ops is empty");
    return chosen;
}

// An older kit's vectors go first, so that a run that ends early leaves no mix of the two.
static void prepare_folder(const char *folder, const char *target)
{
    if (g_mkdir_with_parents(folder, 0777) != 0)
        fail("cannot make the folder %s: %s", folder, g_strerror(errno));
    for (const char *const *name = ARGUMENTS("vectors.txt", "results.txt"); *name; name++) {
        g_autofree char *path = g_build_filename(folder, *name, NULL);
        if (remove(path) != 0 && errno != ENOENT)
            fail("cannot remove %s: %s", path, g_strerror(errno));
    }
    g_autofree char *originals = data_path("kit"), *line = g_strconcat(target, "\n", NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(copied); i++) {
        g_autofree char *text = read_in(originals, copied[i]);
        write_in(folder, copied[i], text);
    }
    write_in(folder, "target", line);
}

static bool may_write_into(const char *folder)
{
    g_autoptr(GDir) entries = g_dir_open(folder, 0, NULL);
    g_autofree char *mark = g_build_filename(folder, "kernel.cuh", NULL);
    return !entries || !g_dir_read_name(entries) || g_file_test(mark, G_FILE_TEST_EXISTS);
}

int command_kit(char **arguments)
{
    refuse_more_arguments(arguments, 1);
    const char *target = arguments[0] ? arguments[0] : "", *folder = config.output;
    GPtrArray *nvidia = nvidia_instructions(target);
    GPtrArray *instructions = nvidia ? nvidia : amd_instructions(target);
    if (!instructions)
        fail("kit needs a target: gfx942, gfx950, or an NVIDIA architecture from sm_75 on");
    if (!folder || is_standard_output(folder))
        fail("kit needs a folder to write into: -o DIR");
    if (!may_write_into(folder))
        fail("%s holds other files than a kit; name a new folder", folder);
    const setting *sweep = option_setting("every-input");
    bool every_input = sweep && !is_switched_off(sweep);
    if (every_input && !nvidia)
        fail("--every-input is for NVIDIA's targets, whose instructions have one operand");
    instructions = chosen_among(instructions, target);

    prepare_folder(folder, target);
    g_autofree char *kernels = g_build_filename(folder, "kernels.cu", NULL);
    g_autofree char *vectors = g_build_filename(folder, "vectors.txt", NULL);
    write_kernels(instructions, kernels);
    write_script(instructions, every_input, vectors);
    printf("Wrote a kit for %s. Copy %s to a machine with that GPU and %s, and there run:\n"
           "  sh run.sh\n",
           target, folder, nvidia ? "nvcc" : "hipcc");
    return EXIT_AGREED;
}
