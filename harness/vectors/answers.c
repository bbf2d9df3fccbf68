// A file of results, held against the stimulus that it answers.
#include "base/fail.h"
#include "ops/number.h"
#include "vectors/reader.h"

// Either of two files of whole vectors could be the log, so the other must be no log.
static void check_golden(const reader *stimulus, batch *sent)
{
    if (stimulus->other_options ||
        stimulus->layout.fields[stimulus->layout.count - 1] < sent->result)
        return;
    sent->checked_flags = 0;
    run_model(stimulus->op, sent);
    if (seen_differs(sent, 0, sent->count, sent->column))
        fail("the results in %s are not the model's. Is that the log, and the other file the "
             "stimulus? If not, write it with --operands-only",
             stimulus->name);
}

static void check_operands(const reader *log, const reader *stimulus, const batch *sent,
                           const batch *b, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        for (unsigned f = 0; f < b->result; f++) {
            const field *operand = &log->op->fields[f];
            if (memcmp(cell(sent, f, i), cell(b, f, b->count + i), b->bytes[f]) != 0)
                fail("%s:%" G_GUINT64_FORMAT ": the operand %s is not that of vector %s of %s, "
                     "which is %.40s%s",
                     log->name, (uint64_t)b->place[b->count + i].line, operand->name,
                     count_text(stimulus->count - sent->count + i + 1), stimulus->name,
                     hex_text(cell(sent, f, i), operand->width),
                     log->names_line
                         ? ""
                         : "; if the file has no operands, name its columns in a first row");
        }
    }
}

void read_answers(reader *log, const reader *stimulus, batch *b, size_t count)
{
    // A log that repeats the operands is read over those of the stimulus.
    bool may_repeat = log->kind == READ_VECTORS || !log->count;
    g_autoptr(batch) sent = batch_new(log->op, may_repeat ? count : 0);
    for (; may_repeat && sent->count < count; sent->count++)
        copy_row(sent, sent->count, b, b->count + sent->count);
    size_t answers = reader_read(log, b, b->count, MAX(count, 1));
    if (log->kind == READ_VECTORS && count) {
        check_operands(log, stimulus, sent, b, MIN(answers, count));
        check_golden(stimulus, sent);
    }
    if (answers != count)
        fail("%s has %s results than %s has vectors: %s ends after %s", log->name,
             answers < count ? "fewer" : "more", stimulus->name,
             answers < count ? log->name : stimulus->name,
             count_text(MIN(log->count, stimulus->count)));
}
