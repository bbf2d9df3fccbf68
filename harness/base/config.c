#include "base/config.h"

#include "base/fail.h"
#include "base/supervisor.h"

#include <sched.h>

enum { MOST_SHARDS = 1 << 20, MOST_SECONDS = 100000000 };
enum { DEFAULT_MUTANTS = 1000, MOST_MUTANTS = 20000 };

configuration config;

static bool is_on(const char *name)
{
    return g_strcmp0(option(name), "true") == 0;
}

static uint64_t number(const char *name, uint64_t least, uint64_t most, uint64_t otherwise)
{
    const setting *s = option_setting(name);
    return s ? number_of_setting(s, least, most) : otherwise;
}

static unsigned choice(const char *name, unsigned otherwise)
{
    const setting *s = option_setting(name);
    return s ? choice_of_setting(s) : otherwise;
}

// The cores that we may use, which under a batch system are fewer than the machine's.
static unsigned usable_cores(void)
{
    cpu_set_t cores;
    return sched_getaffinity(0, sizeof cores, &cores) == 0 ? (unsigned)CPU_COUNT(&cores) : 1;
}

static double seconds_of(const setting *s)
{
    char *end = NULL;
    double seconds = s ? g_ascii_strtod(s->value, &end) : 0;
    if (s && (*end || !(seconds > 0 && seconds <= MOST_SECONDS)))
        fail("%s: '%s' is not a number of seconds above 0", s->origin, s->value);
    return seconds;
}

static shard shard_of(const setting *s)
{
    shard part = {0, 1};
    g_auto(GStrv) numbers = s ? g_strsplit(s->value, "/", -1) : NULL;
    if (s && (g_strv_length(numbers) != 2 || !parse_unsigned(numbers[0], &part.index) ||
              !parse_unsigned(numbers[1], &part.count) || part.index >= part.count ||
              part.count > MOST_SHARDS))
        fail("%s: '%s' is not I/N with I from 0 to N-1 and N at most %d", s->origin, s->value,
             MOST_SHARDS);
    return part;
}

void configure(void)
{
    config = (configuration){
        .seed = number("seed", 0, INT64_MAX, 1),
        .jobs = (unsigned)number("jobs", 1, MAX_JOBS, usable_cores()),
        .timeout = seconds_of(option_setting("timeout")),
        .cache = option("cache"),

        .suite = choice("suite", option("count") ? SUITE_RANDOM : SUITE_CORNER),
        .has_suite = option("suite"),
        .count = number("count", 1, INT64_MAX, 0),
        .assumes = option_setting("assumes"),
        .over = option_setting("over"),
        .shard = shard_of(option_setting("shard")),
        .is_shard = option("shard"),
        .is_one_segment = option("block"),
        .segment = number("block", 0, UINT32_MAX, 0),

        .vectors = option_settings("vectors", NULL),
        .format = choice("format", FORMAT_BY_NAME),
        .fields = option_setting("fields"),
        .prefix = option("prefix"),
        .output = option("output"),
        .publish = option("publish"),
        .operands_only = is_on("operands-only"),
        .bare = is_on("bare"),

        .has_own_design = option("rtl") || option("file-list"),
        .library = option("lib"),
        .symbol = option("symbol"),
        .engine = choice("engine", command_takes(FOR_SUITE) ? ENGINE_VERILATOR : ENGINE_NETLIST),
        .timing = option_setting("timing"),
        .wave = option("wave"),
        .waivers = option_settings("waive", NULL),
        .mutants = (unsigned)number("mutants", 1, MOST_MUTANTS, DEFAULT_MUTANTS),

        .runs = is_on("runs"),
        .signals = is_on("signals"),
    };
}
