// A strip holds one format's inputs in the order of their values, on a logarithmic scale each side
// of zero. Positions are percentages of its width, so that its text keeps its size on any screen.
//
//   [] [=======negative=======] [] [=======positive=======] []  []
//  -Inf     -256    -1          0            1     256     Inf  NaN
#include "reports/plot.h"

#include <math.h>

typedef enum { MINUS_INF, NEGATIVE, ZERO, POSITIVE, PLUS_INF, NOT_A_NUMBER, REGIONS } region;

static const struct {
    double left, right;
    const char *label;
} regions[REGIONS] = {
    [MINUS_INF] = {2, 5.5, "&#x2212;Inf"}, [NEGATIVE] = {7.5, 43.5, NULL},
    [ZERO] = {44.75, 47.25, "0"},          [POSITIVE] = {48.5, 84.5, NULL},
    [PLUS_INF] = {86.5, 90, "Inf"},        [NOT_A_NUMBER] = {94.5, 98, "NaN"},
};

enum { BAR_TOP = 16, BAR_HEIGHT = 16, LABEL_LINE = 47, PLOT_HEIGHT = 52 };

typedef struct {
    GString *page;
    cvt_format format;
    double least, most; // powers of two at the ends of the scale
} plot;

static region region_of(cvt_format format, uint64_t code)
{
    cvt_value v = value_of(format, code);
    return v.kind >= CVT_QUIET_NAN  ? NOT_A_NUMBER
           : v.kind == CVT_INFINITE ? v.negative ? MINUS_INF : PLUS_INF
           : v.kind == CVT_ZERO     ? ZERO
           : v.negative             ? NEGATIVE
                                    : POSITIVE;
}

static double power_of(cvt_format format, uint64_t code)
{
    cvt_value v = value_of(format, code);
    return log2((double)v.significand) + v.exponent;
}

static double position(const plot *p, region side, double power)
{
    double along = CLAMP((power - p->least) / MAX(p->most - p->least, 1), 0, 1);
    double width = regions[side].right - regions[side].left;
    return side == POSITIVE ? regions[side].left + along * width
                            : regions[side].right - along * width;
}

static void put_bar(const plot *p, const char *class, double left, double right)
{
    g_string_append_printf(
        p->page, "<rect class=\"%s\" x=\"%.2f%%\" y=\"%d\" width=\"%.2f%%\" height=\"%d\"/>", class,
        left, BAR_TOP, MAX(right - left, 0.05), BAR_HEIGHT);
}

static void put_number(const plot *p, region side, double power, const char *class, double x, int y)
{
    long double value = exp2l(power);
    g_autofree char *digits = g_strdup_printf(value >= 1 && value < 1e5 ? "%.5Lg" : "%.2Lg", value);
    g_string_append_printf(p->page, "<text class=\"%s\" x=\"%.2f%%\" y=\"%d\">%s%s</text>", class,
                           x, y, side == NEGATIVE ? "&#x2212;" : "", digits);
}

static void put_tick(const plot *p, region side, double power, const char *class)
{
    double x = position(p, side, power);
    g_string_append_printf(p->page,
                           "<line class=\"%s\" x1=\"%.2f%%\" x2=\"%.2f%%\" y1=\"%d\" y2=\"%d\"/>",
                           class, x, x, BAR_TOP + BAR_HEIGHT, BAR_TOP + BAR_HEIGHT + 4);
    put_number(p, side, power, class, x, LABEL_LINE);
}

// The scale's ends are named above it. Under it are three ticks, of which a phone shows the middle
// one: that is 1 wherever 1 is near the middle.
static void put_scale(const plot *p, region side)
{
    bool is_positive = side == POSITIVE;
    put_number(p, side, p->least, is_positive ? "start" : "end", position(p, side, p->least),
               BAR_TOP - 5);
    put_number(p, side, p->most, is_positive ? "end" : "start", position(p, side, p->most),
               BAR_TOP - 5);
    double quarter = (p->most - p->least) / 4, middle = round(p->least + 2 * quarter);
    middle = fabs(middle) < quarter * 0.6 ? 0 : middle;
    put_tick(p, side, middle, "major");
    if (quarter >= 1) {
        put_tick(p, side, round((p->least + middle) / 2), "minor");
        put_tick(p, side, round((middle + p->most) / 2), "minor");
    }
}

// The last code from this one on that is in the same region. A region's codes of one sign bit are
// consecutive, so it can be found by halving.
static uint64_t end_of_region(cvt_format format, uint64_t code, uint64_t limit)
{
    uint64_t low = code, high = MIN(limit, code | ones(limits_of(format)->bits - 1));
    while (low < high) {
        uint64_t middle = high - (high - low) / 2;
        if (region_of(format, middle) == region_of(format, code))
            low = middle;
        else
            high = middle - 1;
    }
    return low;
}

static void put_range(const plot *p, interval range, bool is_marked[REGIONS])
{
    range.high = MIN(range.high, ones(limits_of(p->format)->bits));
    for (uint64_t code = range.low, end = 0; code <= range.high; code = end + 1) {
        region r = region_of(p->format, code);
        end = end_of_region(p->format, code, range.high);
        if (!regions[r].label) {
            double a = position(p, r, power_of(p->format, code)),
                   b = position(p, r, power_of(p->format, end));
            put_bar(p, "wrong", MIN(a, b), MAX(a, b));
        } else if (!is_marked[r]) {
            put_bar(p, "wrong", regions[r].left, regions[r].right);
        }
        is_marked[r] = true;
        if (end == UINT64_MAX)
            break;
    }
}

void put_plot(GString *page, cvt_format format, const GArray *ranges)
{
    const cvt_limits *limits = limits_of(format);
    bool has[REGIONS] = {0}, is_marked[REGIONS] = {0};
    for (uint64_t code = 0, last = ones(limits->bits), end = 0; end < last; code = end + 1) {
        has[region_of(format, code)] = true;
        end = end_of_region(format, code, last);
    }
    uint64_t least = region_of(format, 0) == ZERO ? UINT64_C(1) << limits->pad : 0;
    plot p = {page, format, power_of(format, least), power_of(format, limits->largest)};
    g_string_append_printf(page,
                           "<svg role=\"img\" aria-label=\"the inputs of %s that hold mismatches\" "
                           "width=\"100%%\" height=\"%d\">",
                           format_name(format), PLOT_HEIGHT);
    for (region r = 0; r < REGIONS; r++) {
        if (!has[r])
            continue;
        put_bar(&p, "inputs", regions[r].left, regions[r].right);
        if (regions[r].label)
            g_string_append_printf(page, "<text x=\"%.2f%%\" y=\"%d\">%s</text>",
                                   (regions[r].left + regions[r].right) / 2, LABEL_LINE,
                                   regions[r].label);
        else
            put_scale(&p, r);
    }
    for (unsigned i = 0; i < ranges->len; i++)
        put_range(&p, g_array_index(ranges, interval, i), is_marked);
    g_string_append(page, "</svg>\n");
}
