#include "base/fail.h"
#include "commands/commands.h"
#include "ops/number.h"
#include "vectors/writer.h"

#include <unistd.h>

void write_vectors(source *s, const char *path)
{
    writer w = {s->op, format_for(path), option_is_on("operands-only"), output_open(path), NULL};
    if (w.format == FORMAT_BIN && isatty(fileno(w.out.file)))
        fail("binary vectors are not for a terminal; name a file with -o");
    if (path && !option("format") && g_regex_match_simple("\\.(hex|mem)$", path, G_REGEX_RAW, 0))
        note("Writing text, a word a field. For one $readmemh word a vector, add --format memh.");
    if (!option_is_on("bare"))
        write_header(&w, s->end - s->begin);
    cursor at = {.source = s};
    for (batch *b; (b = cursor_next(&at));) {
        if (!w.operands_only)
            run_model(s->op, b);
        write_batch(&w, b);
    }
    cursor_clear(&at);
    output_close(&w.out);
}

int command_gen(char **arguments)
{
    if (option("publish")) {
        if (arguments[0] || all_settings()->len > 1)
            fail("--publish writes the one conformance suite, and takes no op and no other option");
        publish_suite(option("publish"));
    } else {
        write_vectors(source_from_options(domain_from_options(op_argument(arguments, 0))),
                      option("output"));
    }
    return EXIT_AGREED;
}
