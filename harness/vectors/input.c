#include "vectors/input.h"

#include "base/fail.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

enum { BUFFER_BYTES = 4 * LONGEST_LINE, PADDING = 16, MOST_COPIED = 256 << 20 };

static input input_of(const char *name, int descriptor)
{
    struct stat file;
    if (descriptor < 0 || fstat(descriptor, &file) != 0)
        fail("cannot read %s: %s", name, g_strerror(errno));
    char *buffer = g_malloc0(BUFFER_BYTES + PADDING);
    int64_t start = S_ISREG(file.st_mode) ? lseek(descriptor, 0, SEEK_CUR) : 0;
    return (input){.name = name,
                   .descriptor = descriptor,
                   .buffer = buffer,
                   .at = buffer,
                   .end = buffer,
                   .size = S_ISREG(file.st_mode) ? file.st_size - start : -1,
                   .start = start,
                   .copy = -1};
}

input input_open(const char *path, bool keep_copy)
{
    input in = g_str_equal(path, "-") ? input_of("standard input", dup(STDIN_FILENO))
                                      : input_of(g_strdup(path), open(path, O_RDONLY | O_CLOEXEC));
    if (in.size < 0 && keep_copy)
        in.copy = open(g_get_tmp_dir(), O_TMPFILE | O_RDWR | O_CLOEXEC, 0600);
    if (in.size < 0)
        fcntl(in.descriptor, F_SETPIPE_SZ, 1 << 20); // fewer switches between the two ends
    return in;
}

bool input_again(const input *old, input *fresh)
{
    int descriptor = old->size < 0 ? old->copy : old->descriptor;
    if (descriptor < 0 || lseek(descriptor, old->start, SEEK_SET) < 0)
        return false;
    *fresh = input_of(old->name, dup(descriptor));
    return true;
}

bool input_fill(input *in)
{
    size_t kept = (size_t)(in->end - in->at);
    memmove(in->buffer, in->at, kept);
    in->at = in->buffer;
    in->end = in->buffer + kept;
    ssize_t got = in->ended ? 0 : read(in->descriptor, in->end, BUFFER_BYTES - kept);
    if (got < 0)
        fail("cannot read %s: %s", in->name, g_strerror(errno));
    in->copied += got;
    if (in->copy >= 0 &&
        (in->copied > MOST_COPIED || write(in->copy, in->end, (size_t)got) != got)) {
        close(in->copy);
        in->copy = -1;
    }
    in->end += got;
    *in->end = '\0';
    in->ended = got == 0;
    return got > 0;
}

static void convert_from_utf16(input *in)
{
    g_autoptr(GString) raw = g_string_new(NULL);
    do {
        g_string_append_len(raw, in->at, in->end - in->at);
        in->at = in->end;
    } while (raw->len <= MOST_COPIED && input_fill(in));
    gsize length = 0;
    g_autofree char *text =
        in->ended ? g_convert(raw->str, (gssize)raw->len, "UTF-8", "UTF-16", NULL, &length, NULL)
                  : NULL;
    int descriptor = memfd_create("utf-8", MFD_CLOEXEC);
    if (!text || pwrite(descriptor, text, length, 0) != (ssize_t)length)
        fail("%s is UTF-16 that is damaged or over %d MB; save it as UTF-8", in->name,
             MOST_COPIED >> 20);
    input_close(in);
    *in = input_of(in->name, descriptor);
}

void input_decode(input *in)
{
    // Wait for more only after a byte that may start a mark, so that typed lines are answered.
    while (in->end - in->at < (*in->at & 0x80 ? 3 : 1) && input_fill(in)) {
    }
    if (g_str_has_prefix(in->at, "\xFF\xFE") || g_str_has_prefix(in->at, "\xFE\xFF"))
        convert_from_utf16(in);
    else if (g_str_has_prefix(in->at, "\xEF\xBB\xBF"))
        in->at += 3;
}

char *input_line(input *in, size_t *length, size_t *ending)
{
    for (*length = 0;;) {
        char *stop = in->at + *length;
        while ((stop += strcspn(stop, "\r\n")) < in->end && !*stop)
            stop++;
        *length = (size_t)(stop - in->at);
        // After a carriage return we must see whether a line feed follows.
        bool is_whole = stop + (*stop == '\r') < in->end;
        if (is_whole || *length > LONGEST_LINE || !input_fill(in))
            break;
    }
    char *line = in->at, *stop = line + *length;
    *ending = stop == in->end ? 0 : stop[0] == '\r' && stop[1] == '\n' ? 2 : 1;
    in->at = stop + *ending;
    return *length + *ending ? line : NULL;
}

void input_close(input *in)
{
    close(in->descriptor);
    if (in->copy >= 0)
        close(in->copy);
    g_free(in->buffer);
}
