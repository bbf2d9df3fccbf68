// Writes a stream of vectors to a file.
#include "stimulus/export.h"
#include "base/fail.h"
#include "base/patterns.h"
#include "base/tool.h"
#include "ops/number.h"
#include "vectors/writer.h"

#include <unistd.h>

enum { MOST_WRITERS = 4 }; // more would only wait for the file

// Each thread makes whole batches, and waits for its turn to write them.
typedef struct {
    source *source;
    writer *writer;
    uint64_t written; // the number of the next vector in the file
    GMutex lock;
    GCond has_written;
} relay;

static void make_and_write(unsigned job G_GNUC_UNUSED, void *data)
{
    relay *r = data;
    g_autoptr(GByteArray) text = g_byte_array_new();
    cursor at = {.source = r->source};
    for (batch *b; (b = cursor_next(&at));) {
        if (!r->writer->operands_only)
            run_model(r->source->op, b);
        format_rows(r->writer, b, 0, b->count, text);
        g_mutex_lock(&r->lock);
        while (r->written != b->first)
            g_cond_wait(&r->has_written, &r->lock);
        output_write(&r->writer->out, text->data, text->len);
        r->written += b->count;
        g_cond_broadcast(&r->has_written);
        g_mutex_unlock(&r->lock);
    }
    cursor_clear(&at);
}

void write_vectors(source *s, const char *path)
{
    writer w = {s->op, format_for(path), config.operands_only, output_open(path)};
    if (w.format == FORMAT_BIN && isatty(fileno(w.out.file)))
        fail("binary vectors are not for a terminal; name a file with -o");
    if (path && config.format == FORMAT_BY_NAME &&
        g_regex_match_simple("\\.(hex|mem)$", path, BYTES_IN_LINES, 0))
        note("Writing text, a word a field. For one $readmemh word a vector, add --format memh.");
    if (!config.bare)
        write_header(&w, s->end - s->begin);
    s->is_dealt_by_batch = true;
    unsigned jobs = MIN(config.jobs, MOST_WRITERS);
    in_parallel(jobs, jobs, make_and_write, &(relay){s, &w, .written = s->begin});
    output_close(&w.out);
}
