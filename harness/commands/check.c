#include "checks/cases.h"
#include "commands/commands.h"
int command_check(char **arguments)
{
    GPtrArray *cases = cases_from_options(arguments[0]);
    load_designs(cases, false);
    printf("%u\n", cases->len);
    return 2;
}
