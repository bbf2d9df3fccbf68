// The values of the ports that are tied to `random`, and those that they had in a failing run.
#include "base/fail.h"
#include "base/hash.h"
#include "design/wiring.h"
#include "ops/batch.h"
#include "ops/number.h"

void read_tie_values(design *d)
{
    g_autoptr(GPtrArray) settings = settings_among(d->settings, "tie-values", d->op->name);
    FOR_EACH(const setting, s, settings) {
        g_auto(GStrv) words = g_strsplit_set(s->value, "=,", -1);
        slice target;
        if (!words[0] || !words[1] || parse_slice(d, words[0], &target) ||
            target.width != target.port->shape.width || !target.port->is_random)
            fail("%s: '%s' is not %s for a whole port with a random tie", s->origin, s->value,
                 s->row->argument);
        target.port->tie_values = g_ptr_array_new();
        for (char **word = words + 1; *word; word++) {
            uint8_t *bytes = constant_value(d, *word, target.width, s->origin);
            if (!bytes)
                fail("%s: '%s' is no value of %u bits", s->origin, *word, target.width);
            g_ptr_array_add(target.port->tie_values, bytes);
        }
    }
}

void draw_noise(const design *d, uint64_t number, uint8_t *noise)
{
    for (size_t i = 0; i < word_bytes(d->noise_bits) / sizeof(uint64_t); i++)
        put_bits(noise + i * sizeof(uint64_t), 0, 64, hash64(hash64(d->noise_seed, number), i));
    FOR_EACH(const port, p, d->ports) {
        bool is_given = p->tie_values && number < p->tie_values->len;
        for (unsigned bit = 0; is_given && bit < p->shape.width; bit++)
            put_bits(noise, p->noise_at + bit, 1, bit_of(p->tie_values->pdata[number], bit));
    }
}

void expected_extras(const design *d, const batch *b, size_t row, uint64_t number, uint8_t *extra)
{
    const wire *expected = d->expected[op_of_row(d->op, b, row)->number];
    uint8_t noise[MOST_PORT_BITS / 8 + 8];
    draw_noise(d, number, noise);
    memset(extra, 0, word_bytes(d->extra_bits));
    for (unsigned k = 0; k < d->extra_bits; k++) {
        const wire *w = &expected[k];
        bool bit = w->source == FROM_FIELD ? bit_of(cell(b, w->index, row), w->bit)
                                           : w->source == FROM_NOISE && bit_of(noise, w->bit);
        extra[k / 8] |= (uint8_t)((bit ^ w->inverted) << k % 8);
    }
}

design *with_tie_values(const design *d, const GPtrArray *noises)
{
    design *copy = copy_of_design(d);
    FOR_EACH(port, p, copy->ports) {
        p->tie_values = p->is_random ? g_ptr_array_new() : NULL;
        for (unsigned i = 0; p->is_random && i < noises->len; i++) {
            uint8_t *bytes = g_malloc0(word_bytes(p->shape.width));
            for (unsigned bit = 0; noises->pdata[i] && bit < p->shape.width; bit++)
                put_bits(bytes, bit, 1, bit_of(noises->pdata[i], p->noise_at + bit));
            g_ptr_array_add(p->tie_values, bytes);
        }
    }
    return copy;
}

void append_tie_values(GString *command, const design *d, const GPtrArray *noises)
{
    const design *replayed = with_tie_values(d, noises);
    FOR_EACH(const port, p, replayed->ports) {
        g_autoptr(GString) value = g_string_new(p->shape.name);
        for (unsigned i = 0; p->is_random && i < noises->len; i++) {
            g_autofree char *hex = hex_text(p->tie_values->pdata[i], p->shape.width);
            g_string_append_printf(value, "%c0x%s", i ? ',' : '=', hex);
        }
        if (p->is_random && noises->len) {
            append_word(command, "--tie-values");
            append_word(command, value->str);
        }
    }
}
