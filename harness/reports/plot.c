// A strip holds one format's inputs in the order of their values, on a logarithmic scale each side
// of zero. Positions are percentages of its width, so that its text keeps its size on any screen.
//
//         -512 to -496                        496 to 512
//   []   [##.................]  []  [.................##]   []    []
//  -Inf  -65504    -1    -6e-08  0  6e-08    1     65504   Inf   NaN
#include "reports/plot.h"

#include <math.h>

typedef enum { MINUS_INF, NEGATIVE, ZERO, POSITIVE, PLUS_INF, NOT_A_NUMBER, REGIONS } region;

static const struct {
    double left, right;
    const char *label;
} regions[REGIONS] = {
    [MINUS_INF] = {1, 4.5, "&#x2212;Inf"},
    [NEGATIVE] = {8, 43, NULL},
    [ZERO] = {44.5, 47, "0"},
    [POSITIVE] = {48.5, 83.5, NULL},
    [PLUS_INF] = {87, 90.5, "Inf"},
    [NOT_A_NUMBER] = {95.5, 99, "NaN"},
};

enum { BAR_TOP = 16, BAR_HEIGHT = 16, LABEL_LINE = 47, PLOT_HEIGHT = 54 };

typedef struct {
    bool is_marked;
    double least, most; // as powers of two
} extent;

typedef struct {
    GString *page;
    cvt_format format;
    double least, most; // powers of two at the ends of the scale
    extent wrong[REGIONS];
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

static char *value_text(region side, double power, int digits)
{
    long double value = exp2l(power);
    return g_strdup_printf("%s%.*Lg", side == NEGATIVE ? "&#x2212;" : "",
                           value >= 1 && value < 1e6 ? 6 : digits, value);
}

static void put_label(const plot *p, const char *class, double x, int y, const char *text)
{
    g_string_append_printf(p->page, "<text class=\"%s\" x=\"%.2f%%\" y=\"%d\">%s</text>", class, x,
                           y, text);
}

static void put_tick(const plot *p, region side, double power, const char *class)
{
    double x = position(p, side, power);
    g_string_append_printf(p->page,
                           "<line class=\"%s\" x1=\"%.2f%%\" x2=\"%.2f%%\" y1=\"%d\" y2=\"%d\"/>",
                           class, x, x, BAR_TOP + BAR_HEIGHT, BAR_TOP + BAR_HEIGHT + 4);
    g_autofree char *text = value_text(side, power, 2);
    put_label(p, class, x, LABEL_LINE, text);
}

// The two ends, and a tick between them: at 1 wherever that is near the middle. A phone has no
// room for that one.
static void put_scale(const plot *p, region side)
{
    put_tick(p, side, p->least, side == POSITIVE ? "start" : "end");
    put_tick(p, side, p->most, side == POSITIVE ? "end" : "start");
    double span = p->most - p->least, middle = round(p->least + span / 2);
    if (span >= 4)
        put_tick(p, side, fabs(middle) < span * 0.15 ? 0 : middle, "middle");
}

// Names the first and the last wrong value of one sign, over the nearest third of its bar.
static void put_extent(const plot *p, region side)
{
    const extent *e = &p->wrong[side];
    g_autofree char *left = value_text(side, side == POSITIVE ? e->least : e->most, 3),
                    *right = value_text(side, side == POSITIVE ? e->most : e->least, 3);
    g_autofree char *text =
        g_strconcat(left, g_str_equal(left, right) ? NULL : " to ", right, NULL);
    double from = regions[side].left, width = regions[side].right - from;
    int third =
        CLAMP((int)((position(p, side, (e->least + e->most) / 2) - from) / width * 3), 0, 2);
    static const char *const classes[] = {"extent start", "extent", "extent end"};
    put_label(p, classes[third], from + third * width / 2, BAR_TOP - 5, text);
}

// The last code from this one on that is in the same region. A region's codes of one sign bit are
// consecutive, so it can be found by halving.
static uint64_t end_of_region(cvt_format format, uint64_t code, uint64_t limit)
{
    uint64_t low = code, high = MIN(limit, code | ones(limits_of(format)->bits - 1));
    while (low < high && format != CVT_HIF8) { // whose codes each stand alone, in no order
        uint64_t middle = high - (high - low) / 2;
        if (region_of(format, middle) == region_of(format, code))
            low = middle;
        else
            high = middle - 1;
    }
    return low;
}

static void put_range(plot *p, interval range)
{
    range.high = MIN(range.high, ones(limits_of(p->format)->bits));
    for (uint64_t code = range.low, end = 0; code <= range.high; code = end + 1) {
        region r = region_of(p->format, code);
        end = end_of_region(p->format, code, range.high);
        extent *all = &p->wrong[r];
        if (!regions[r].label) {
            double a = power_of(p->format, code), b = power_of(p->format, end);
            double x = position(p, r, a), other_x = position(p, r, b);
            put_bar(p, "wrong", MIN(x, other_x), MAX(x, other_x));
            all->least = fmin(fmin(a, b), all->is_marked ? all->least : INFINITY);
            all->most = fmax(fmax(a, b), all->is_marked ? all->most : -INFINITY);
        } else if (!all->is_marked) {
            put_bar(p, "wrong", regions[r].left, regions[r].right);
        }
        all->is_marked = true;
        if (end == UINT64_MAX)
            break;
    }
}

void put_plot(GString *page, cvt_format format, const GArray *ranges)
{
    const cvt_limits *limits = limits_of(format);
    bool has[REGIONS] = {0};
    for (uint64_t code = 0, last = ones(limits->bits), end = 0; end < last; code = end + 1) {
        has[region_of(format, code)] = true;
        end = end_of_region(format, code, last);
    }
    uint64_t least = region_of(format, 0) == ZERO ? UINT64_C(1) << limits->pad : 0;
    plot p = {page, format, power_of(format, least), power_of(format, limits->largest), {{0}}};
    g_string_append_printf(page,
                           "<svg role=\"img\" aria-label=\"the inputs of %s that hold mismatches\" "
                           "width=\"100%%\" height=\"%d\">",
                           format_name(format), PLOT_HEIGHT);
    for (region r = 0; r < REGIONS; r++) {
        if (!has[r])
            continue;
        put_bar(&p, "inputs", regions[r].left, regions[r].right);
        if (regions[r].label)
            put_label(&p, "special", (regions[r].left + regions[r].right) / 2, LABEL_LINE,
                      regions[r].label);
        else
            put_scale(&p, r);
    }
    for (unsigned i = 0; i < ranges->len; i++)
        put_range(&p, g_array_index(ranges, interval, i));
    for (region r = 0; r < REGIONS; r++) {
        if (p.wrong[r].is_marked && !regions[r].label)
            put_extent(&p, r);
    }
    g_string_append(page, "</svg>\n");
}
