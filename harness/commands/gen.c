#include "base/fail.h"
#include "commands/commands.h"
#include "stimulus/export.h"

int command_gen(char **arguments)
{
    if (config.publish) {
        if (arguments[0] || all_settings()->len > 1)
            fail("--publish writes the one conformance suite, and takes no op and no other option");
        publish_suite(config.publish);
    } else {
        write_vectors(source_from_options(domain_from_options(op_argument(arguments, 0))),
                      config.output);
    }
    return EXIT_AGREED;
}
