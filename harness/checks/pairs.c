// A design with a clock can remember, as one does that skips its work when an operand repeats.
// Neither the corner suite nor a sweep sends much alike vectors in a row, so this does.
#include "base/hash.h"
#include "checks/checks.h"

enum { BATCHES = 8, LONGEST_HISTORY = 64 };

// Corners, each followed by itself with one bit of one operand flipped.
static batch *close_pairs(const design *d, const source *corners)
{
    batch *pairs = batch_new(d->op, 1);
    for (uint64_t n = 0; n < BATCHES * corners->capacity / 2; n++) {
        uint64_t choices = hash64(corners->seed, n);
        size_t which = n % corners->stored->count;
        const op *member = op_of_row(d->op, corners->stored, which);
        unsigned f = hash32(choices, 0) % member->result;
        const field *flipped = &member->fields[f];
        if (!flipped->width || flipped->role == ROLE_OP)
            continue;
        copy_operands(pairs, batch_append(pairs), corners->stored, which, 1);
        size_t row = batch_append(pairs);
        copy_operands(pairs, row, corners->stored, which, 1);
        unsigned bit = hash32(choices, 1) % flipped->width;
        cell(pairs, f, row)[bit / 8] ^= (uint8_t)(1U << bit % 8);
        if (get_field(pairs, f, row) > field_highest(flipped) ||
            !domain_holds_row(d->domain, pairs, row))
            copy_operands(pairs, row, corners->stored, which, 1);
    }
    return pairs;
}

// The fewest vectors that lead up to this one and fail by themselves, as a command.
static char *short_replay(design *d, const batch *pairs, size_t last)
{
    g_autoptr(batch) vectors = batch_new(d->op, LONGEST_HISTORY);
    g_autoptr(GPtrArray) noises = g_ptr_array_new_with_free_func(g_free);
    outcome history = {.vectors = vectors, .noises = noises, .timing = "steady"};
    for (size_t length = 2; length <= LONGEST_HISTORY; length *= 2) {
        vectors->count = MIN(length, last + 1);
        copy_operands(vectors, 0, pairs, last + 1 - vectors->count, vectors->count);
        g_ptr_array_set_size(noises, 0);
        for (size_t number = last + 1 - vectors->count; number <= last; number++) {
            g_ptr_array_add(noises, g_malloc(word_bytes(d->noise_bits)));
            draw_noise(d, number, noises->pdata[noises->len - 1]);
        }
        if (tally_failures(simulate_counterexample(d, history)))
            break;
    }
    return piped_replay(d, history);
}

void check_close_pairs(verdict *report, design *d, const source *corners)
{
    if (!d || d->is_built_in || !d->has[CLOCK] || !corners->stored || !corners->stored->count ||
        conclusion_of(report) != VERDICT_PASS)
        return;
    g_autoptr(batch) pairs = close_pairs(d, corners);
    const tally *found =
        simulate_counterexample(d, (outcome){.vectors = pairs, .timing = "steady"});
    report->close_pairs = tally_checked(found) / 2;
    if (!tally_failures(found))
        return;
    report->causes = causes_of(found, (replay){NULL, NULL, true});
    FOR_EACH(cause_found, c, report->causes) {
        c->example.replay = short_replay(d, pairs, c->example.number);
        c->example.cycle = NONE;
    }
    report->from_cross_check = true;
    report->from_close_pairs = true;
}
