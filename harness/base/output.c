#include "base/output.h"

#include "base/fail.h"
#include "base/supervisor.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

G_NORETURN static void cannot_write(const output *out)
{
    fail("cannot write %s: %s", out->path, g_strerror(errno));
}

bool is_standard_output(const char *path)
{
    return g_str_equal(path, "-") || g_str_equal(path, "/dev/stdout");
}

output output_open(const char *path)
{
    if (!path || is_standard_output(path))
        return (output){.file = stdout, .path = g_strdup("to standard output")};

    output out = {.path = realpath(path, NULL)}; // a symbolic link stays one
    if (!out.path)
        out.path = g_strdup(path);
    struct stat old;
    bool exists = stat(path, &old) == 0;
    if (exists && !S_ISREG(old.st_mode)) {
        out.file = fopen(path, "we");
    } else {
        out.temporary = g_strconcat(out.path, ".XXXXXX", NULL);
        int descriptor = g_mkstemp_full(out.temporary, O_WRONLY | O_CLOEXEC,
                                        exists ? (int)old.st_mode & 0777 : 0666);
        if (descriptor < 0)
            cannot_write(&out);
        remove_at_exit(out.temporary);
        out.file = fdopen(descriptor, "w");
    }
    if (!out.file)
        cannot_write(&out);
    return out;
}

void output_write(output *out, const void *bytes, size_t size)
{
    if (fwrite(bytes, 1, size, out->file) != size)
        cannot_write(out);
}

void output_close(output *out)
{
    if (fflush(out->file) != 0 || ferror(out->file) || (out->file != stdout && fclose(out->file)))
        cannot_write(out);
    if (out->temporary) {
        if (rename(out->temporary, out->path) != 0)
            cannot_write(out);
        forget_scratch(out->temporary);
    }
    g_free(out->temporary);
    g_free(out->path);
}

void write_file(const char *path, const char *text)
{
    output out = output_open(path);
    output_write(&out, text, strlen(text));
    output_close(&out);
}

bool write_or_remove(const char *path, const char *text)
{
    // Without O_NONBLOCK, a named pipe that nobody reads would hold us for ever.
    int descriptor = is_standard_output(path)
                         ? dup(STDOUT_FILENO)
                         : open(path, O_WRONLY | O_CREAT | O_TRUNC | O_NONBLOCK, 0666);
    bool is_written = descriptor >= 0 && dprintf(descriptor, "%s", text) >= 0;
    is_written &= descriptor >= 0 && close(descriptor) == 0;
    if (!is_written && !is_standard_output(path) && g_file_test(path, G_FILE_TEST_IS_REGULAR))
        unlink(path);
    return is_written;
}

void flush_standard_output(void)
{
    output out = output_open(NULL);
    output_close(&out);
}

char *read_text(const char *path)
{
    enum { MOST_BYTES = 64 << 20 };
    FILE *file = fopen(path, "re");
    if (!file)
        fail("cannot read %s: %s", path, g_strerror(errno));
    g_autoptr(GString) text = g_string_new(NULL);
    char chunk[1 << 16];
    for (size_t size; text->len <= MOST_BYTES && (size = fread(chunk, 1, sizeof chunk, file));)
        g_string_append_len(text, chunk, (gssize)size);
    if (ferror(file))
        fail("cannot read %s: %s", path, g_strerror(errno));
    fclose(file);
    if (text->len > MOST_BYTES)
        fail("%s is larger than the limit of %d MB", path, MOST_BYTES >> 20);

    if (g_str_has_prefix(text->str, "\xFF\xFE") || g_str_has_prefix(text->str, "\xFE\xFF")) {
        g_autofree char *utf8 =
            g_convert(text->str, (gssize)text->len, "UTF-8", "UTF-16", NULL, NULL, NULL);
        if (utf8)
            g_string_assign(text, utf8);
    }
    if (strlen(text->str) != text->len)
        fail("%s is not a text file: it holds a zero byte", path);
    g_auto(GStrv) lines =
        g_strsplit(text->str + (g_str_has_prefix(text->str, "\xEF\xBB\xBF") ? 3 : 0), "\r\n", -1);
    return g_strdelimit(g_strjoinv("\n", lines), "\r", '\n');
}

char *read_typed_text(const char *path)
{
    g_autofree char *saved = read_text(path);
    GString *text = g_string_new(saved);
    g_string_replace(text, "\u00A0", " ", 0);
    g_string_replace(text, "\uFEFF", "", 0);
    return g_string_free(text, false);
}
