#include "base/fail.h"
#include "commands/commands.h"
#include "ops/number.h"
#include "vectors/writer.h"

#include <unistd.h>

// For a person at a terminal; a pipe gets only the vector.
static void note_numbers(const op *o, const batch *b)
{
    for (unsigned k = 0; o->lane && o->lanes <= 4 && k < o->lanes; k++) {
        lane l = o->lane(o, b, 0, k);
        cvt_result result = trace_lane(o, &l).result;
        g_autofree char *x = number_text(o->src, l.x), *y = number_text(o->dst, result.y);
        g_autofree char *flags = flags_text(result.flags);
        note("%s -> %s%s%s", x, y, o->unit ? "" : "; flags: ", o->unit ? "" : flags);
    }
}

int command_eval(char **arguments)
{
    const op *o = op_argument(arguments, MAX_FIELDS);
    writer w = {o, FORMAT_TEXT, false, output_open(NULL)};
    if (arguments[1]) {
        g_autoptr(batch) b = vector_from_arguments(o, arguments + 1);
        run_model(o, b);
        write_batch(&w, b);
        output_close(&w.out);
        if (isatty(STDOUT_FILENO))
            note_numbers(op_of_row(o, b, 0), b);
        return EXIT_AGREED;
    }
    if (isatty(STDIN_FILENO))
        note("Type %s in hex, a vector a line; Ctrl-D ends.", field_names(o, 0, o->result));
    reader *r = reader_open(o, "-", READ_OPERANDS);
    r->eager = true; // another program may wait for each answer
    g_autoptr(batch) b = batch_new(o, batch_capacity(o));
    while ((b->count = reader_read(r, b, 0, b->capacity))) {
        run_model(o, b);
        write_batch(&w, b);
        flush_standard_output();
    }
    return EXIT_AGREED;
}
