// How each of the model's assumptions came out. Its probes decide, and the other vectors that rest
// on it must bear them out.
#include "kit.h"

#include <stdio.h>
#include <string.h>

enum { MOST_ASSUMPTIONS = 15, SETS = 1 << MOST_ASSUMPTIONS, NAME_BYTES = 16 };

// A set has a bit for each assumption.
static struct {
    char name[NAME_BYTES];
    unsigned probes;
    char answer[1024]; // of the first probe that differed
    unsigned others;   // the set that this probe rests on as well
} assumptions[MOST_ASSUMPTIONS];
static unsigned assumption_count;
static unsigned suspects; // the set of those with a probe that differed

// By the set that a vector rests on.
static size_t checked[SETS], differing[SETS];

void declare_assumption(const char *name)
{
    if (assumption_count == MOST_ASSUMPTIONS)
        fail("there are too many assumptions");
    snprintf(assumptions[assumption_count++].name, NAME_BYTES, "%s", name);
}

// The number of the one whose name starts the text, which then moves past it.
static unsigned take_assumption(const char **text)
{
    char name[NAME_BYTES] = "";
    int length = 0;
    if (sscanf(*text, " %15[A-Z0-9]%n", name, &length) == 1)
        *text += length;
    for (unsigned a = 0; a < assumption_count; a++) {
        if (strcmp(name, assumptions[a].name) == 0)
            return a;
    }
    fail("a vector names the unknown assumption '%s'", name);
}

void count_vector(const char *remark, const char *seen, bool differs)
{
    unsigned set = 0;
    const char *rest = after("assumes", remark);
    while (rest && *rest == ' ')
        set |= 1U << take_assumption(&rest);
    rest = after("; probes", rest ? rest : remark);
    if (!rest) {
        checked[set]++;
        differing[set] += differs;
        return;
    }
    unsigned a = take_assumption(&rest);
    assumptions[a].probes++;
    if (differs && !(suspects >> a & 1)) {
        suspects |= 1U << a;
        assumptions[a].others = set & ~(1U << a);
        snprintf(assumptions[a].answer, sizeof assumptions[a].answer, "%s\n%14sThe probe%s", seen,
                 "", rest);
    }
}

static void print_outcome(unsigned a)
{
    // A vector that also rests on a suspect says nothing about this one.
    size_t vectors = 0, wrong = 0;
    for (unsigned set = 0; set < SETS; set++) {
        if ((set >> a & 1) && !(set & suspects)) {
            vectors += checked[set];
            wrong += differing[set];
        }
    }
    printf("%-4s", assumptions[a].name);
    if (assumptions[a].others & suspects)
        printf("OPEN      a probe that rests on another doubtful assumption too gave %s\n",
               assumptions[a].answer);
    else if (suspects >> a & 1)
        printf("REFUTED   a probe gave %s\n", assumptions[a].answer);
    else if (wrong)
        printf("OPEN      no probe differs, but %zu of the %zu vectors that rest on it do\n", wrong,
               vectors);
    else if (!assumptions[a].probes)
        printf("not run   this kit has none of its probes\n");
    else
        printf("holds     on its probes and %zu vectors\n", vectors);
}

void print_outcomes(void)
{
    if (!assumption_count)
        return;
    putchar('\n');
    for (unsigned a = 0; a < assumption_count; a++)
        print_outcome(a);
    if (differing[0])
        printf("But %zu vectors that rest on no assumption differ, and their cause may have "
               "decided a probe too.\n",
               differing[0]);
}
