// From a format's name to its description, and back.
#include "names.h"

static const char *const specials_words[] = {[CVT_SPECIALS_IEEE] = "ieee",
                                             [CVT_SPECIALS_FN] = "fn",
                                             [CVT_SPECIALS_FNUZ] = "fnuz",
                                             [CVT_SPECIALS_NONE] = "fin",
                                             [CVT_SPECIALS_INUZ] = "inuz"};
static const char *const low_words[] = {
    [CVT_LOW_SUBNORMALS] = "", [CVT_LOW_NOSUB] = "-nosub", [CVT_LOW_NOZERO] = "-nozero"};

// P3109's formats are those of these two kinds that have the usual bias and subnormals.
static bool has_p3109_specials(const cvt_format_row *f)
{
    return f->specials == CVT_SPECIALS_FNUZ || f->specials == CVT_SPECIALS_INUZ;
}

static int usual_bias(const cvt_format_row *f)
{
    bool has_one = f->exponent_bits >= 1 && f->exponent_bits <= MOST_EXPONENT_BITS;
    return has_one ? (1 << (f->exponent_bits - 1)) - !has_p3109_specials(f) : 0;
}

// ---- Reading ----

// A number too long for any format is cut to one that is still too large.
static bool skip_number(const char **text, unsigned *number)
{
    enum { TOO_LARGE = 1000000 };
    const char *start = *text;
    for (*number = 0; **text >= '0' && **text <= '9'; ++*text)
        *number = *number < TOO_LARGE ? *number * 10 + (unsigned)(**text - '0') : *number;
    return *text != start;
}

static cvt_status parse_integer(const char *text, cvt_format_row *f)
{
    *f = (cvt_format_row){.specials = CVT_SPECIALS_INTEGER, .is_unsigned = skip_word(&text, "u")};
    bool has_letter = skip_word(&text, "int") || skip_word(&text, "i") || f->is_unsigned;
    return has_letter && skip_number(&text, &f->mantissa_bits) && !*text ? check_row(f)
                                                                         : CVT_BAD_FORMAT;
}

static cvt_status parse_p3109(const char *text, cvt_format_row *f)
{
    unsigned bits, precision;
    if (!skip_word(&text, "binary") || !skip_number(&text, &bits) || !skip_word(&text, "p") ||
        !skip_number(&text, &precision))
        return CVT_BAD_FORMAT;
    bool is_unsigned = is_one_of(text, "ue uf");
    if (!is_one_of(text, "se sf ue uf") || bits < 3 || precision < 1 ||
        precision >= bits + is_unsigned)
        return CVT_BAD_P3109_NAME;
    *f = (cvt_format_row){.exponent_bits = bits - precision + is_unsigned,
                          .mantissa_bits = precision - 1,
                          .specials =
                              is_one_of(text, "se ue") ? CVT_SPECIALS_INUZ : CVT_SPECIALS_FNUZ,
                          .is_unsigned = is_unsigned};
    f->bias = usual_bias(f);
    return check_row(f);
}

static cvt_status parse_float(const char *text, cvt_format_row *f)
{
    skip_word(&text, "float8_"); // as ml_dtypes and PyTorch write them
    *f = (cvt_format_row){.is_unsigned = skip_word(&text, "u")};
    if (!skip_word(&text, "e") || !skip_number(&text, &f->exponent_bits) ||
        !skip_word(&text, "m") || !skip_number(&text, &f->mantissa_bits))
        return CVT_BAD_FORMAT;
    unsigned bias = 0;
    bool has_bias = skip_word(&text, "b"), is_negative = has_bias && skip_word(&text, "-");
    if (has_bias && !skip_number(&text, &bias))
        return CVT_BAD_FORMAT;
    f->specials = CVT_SPECIALS_INUZ; // downward, so that "fnuz" is tried before "fn"
    while (!skip_word(&text, specials_words[f->specials]) && f->specials != CVT_SPECIALS_IEEE)
        f->specials--;
    f->low = CVT_LOW_NOZERO;
    while (!skip_word(&text, low_words[f->low]))
        f->low--;
    if ((skip_word(&text, "-pad") && !skip_number(&text, &f->pad)) || *text)
        return CVT_BAD_FORMAT;
    f->bias = !has_bias ? usual_bias(f) : is_negative ? -(int)bias : (int)bias;
    return check_row(f);
}

cvt_status cvt_format_named(const char *name, cvt_format *format)
{
    if (!name)
        return CVT_BAD_FORMAT;
    const cvt_format_row *listed;
    for (unsigned i = 0; (listed = cvt_format_listed(i)); i++) {
        if (is_one_of(name, listed->name) || is_one_of(name, listed->aliases)) {
            *format = listed->format;
            return CVT_OK;
        }
    }
    cvt_format_row f;
    cvt_status status = parse_integer(name, &f);
    status = status == CVT_BAD_FORMAT ? parse_p3109(name, &f) : status;
    status = status == CVT_BAD_FORMAT ? parse_float(name, &f) : status;
    if (status != CVT_OK)
        return status;
    *format = is_integer(&f) ? CVT_INTEGER(f.is_unsigned, f.mantissa_bits)
                             : CVT_FLOAT(f.is_unsigned, f.exponent_bits, f.mantissa_bits,
                                         (unsigned)f.bias, f.specials, f.low, f.pad);
    return CVT_OK;
}

// ---- Writing ----

// Each returns the new end of the text.
static char *put_word(char *end, const char *word)
{
    while ((*end = *word++))
        end++;
    return end;
}

static char *put_number(char *end, const char *before, unsigned number)
{
    end = number >= 10 ? put_number(end, before, number / 10) : put_word(end, before);
    return put_word(end, (char[]){(char)('0' + number % 10), '\0'});
}

static void put_p3109_name(char *name, const cvt_format_row *f)
{
    char *end = put_number(name, "binary", format_bits(f));
    end = put_number(end, "p", f->mantissa_bits + 1);
    end = put_word(end, f->is_unsigned ? "u" : "s");
    put_word(end, has_inf(f) ? "e" : "f");
}

static void put_float_name(char *name, const cvt_format_row *f, bool with_bias)
{
    char *end = put_number(name, f->is_unsigned ? "ue" : "e", f->exponent_bits);
    end = put_number(end, "m", f->mantissa_bits);
    if (with_bias)
        end =
            put_number(end, f->bias < 0 ? "b-" : "b", (unsigned)(f->bias < 0 ? -f->bias : f->bias));
    end = put_word(end, is_ieee(f) ? "" : specials_words[f->specials]);
    end = put_word(end, low_words[f->low]);
    if (f->pad)
        put_number(end, "-pad", f->pad);
}

cvt_status cvt_format_name(cvt_format format, char name[CVT_NAME_BYTES])
{
    cvt_format_row f;
    cvt_format read_back;
    if (cvt_format_describe(format, &f) != CVT_OK)
        return CVT_BAD_FORMAT;
    if (f.name) {
        put_word(name, f.name);
        return CVT_OK;
    }
    if (is_integer(&f)) {
        put_number(name, f.is_unsigned ? "u" : "i", f.mantissa_bits);
        return CVT_OK;
    }
    // The first spelling that means this format: e2m1b1 is not the listed e2m1.
    put_p3109_name(name, &f);
    for (int with_bias = false; with_bias <= true; with_bias++) {
        if (cvt_format_named(name, &read_back) != CVT_OK || read_back != format)
            put_float_name(name, &f, with_bias);
    }
    return CVT_OK;
}
