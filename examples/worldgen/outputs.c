#include "outputs.h"

#include <errno.h>
#include <stdarg.h>
#include <string.h>
#include <world/core.h>

#include "formats/file.h"
#include "formats/number.h"
#include "platform.h"

enum {
    FLUSH_BYTES = 1 << 18
};

typedef char path_text[MAX_OUTPUT_PATH];

static void final_path(const outputs *out, int index, path_text path)
{
    snprintf(path, MAX_OUTPUT_PATH, "%s/%s", out->folder, out->names[index]);
}

static void temporary_path(const outputs *out, int index, path_text path)
{
    snprintf(path, MAX_OUTPUT_PATH, "%s/.worldgen-%08x-%d.tmp", out->folder, out->tag, index);
}

static bool ends_a_folder(const char *path, size_t length)
{
#ifdef _WIN32
    if (path[length] == '\\')
        return true;
#endif
    return path[length] == '/' || path[length] == 0;
}

static bool make_folders(outputs *out, report *why)
{
    for (size_t length = 1; length <= strlen(out->folder); length++) {
        path_text path;
        snprintf(path, sizeof path, "%.*s", (int)length, out->folder);
        if (!ends_a_folder(out->folder, length) || folder_exists(path))
            continue;
        if (folder_create(path)) {
            out->first_made = out->first_made ? out->first_made : length;
            continue;
        }
        int fault = errno;
        if (!folder_exists(path))
            return FAIL(why, "cannot make the folder %s: %s", path,
                        fault == EEXIST ? "a file has that name" : strerror(fault));
    }
    return true;
}

static void remove_made_folders(const outputs *out)
{
    for (size_t length = strlen(out->folder); length >= out->first_made; length--) {
        path_text path;
        snprintf(path, sizeof path, "%.*s", (int)length, out->folder);
        if (ends_a_folder(out->folder, length))
            folder_remove(path);
    }
}

bool outputs_open(outputs *out, const char *folder, report *why)
{
    if (strlen(folder) + MAX_OUTPUT_NAME + 2 > MAX_OUTPUT_PATH)
        return FAIL(why, "--out is too long for a path");
    out->folder = folder;
    out->tag = (uint32_t)lw_random((uint64_t)(platform_seconds() * 1e9), (uintptr_t)out, 0);
    if (!make_folders(out, why))
        return false;
    path_text path;
    temporary_path(out, 0, path);
    FILE *trial = file_open(path, true);
    if (!trial)
        return FAIL(why, "cannot write in %s: %s", folder, strerror(errno));
    fclose(trial);
    file_remove(path);
    return true;
}

bool outputs_commit(outputs *out, report *why)
{
    if (platform_interrupted())
        return FAIL(why, "interrupted");
    for (int i = 0; i < out->count; i++) {
        path_text from, to;
        temporary_path(out, i, from);
        final_path(out, i, to);
        if (!file_rename(from, to))
            return FAIL(why, "cannot replace %s: %s", to, strerror(errno));
    }
    out->committed = true;
    return true;
}

void outputs_close(outputs *out)
{
    if (out->file)
        fclose(out->file);
    buffer_free(&out->pending);
    for (int i = 0; i < out->count && !out->committed; i++) {
        path_text path;
        temporary_path(out, i, path);
        file_remove(path);
    }
    if (out->first_made && !out->committed)
        remove_made_folders(out);
}

bool output_begin(outputs *out, const char *stem, const char *extension, report *why)
{
    if (out->count == MAX_OUTPUTS)
        return FAIL(why, "there are more than %d files to write", MAX_OUTPUTS);
    char *name = out->names[out->count];
    snprintf(name, MAX_OUTPUT_NAME, "%s%s", stem, extension);
    if (strpbrk(name, "/\\:"))
        return FAIL(why, "\"%s\" cannot be the name of a file", name);
    for (int i = 0; i < out->count; i++)
        if (strcmp(out->names[i], name) == 0)
            return FAIL(why, "two outputs would both be named %s", name);

    /* Found now, a folder in the way cannot stop the renaming halfway. */
    path_text path;
    final_path(out, out->count, path);
    if (folder_exists(path))
        return FAIL(why, "cannot write %s: a folder has that name", path);
    temporary_path(out, out->count, path);
    out->file = file_open(path, true);
    if (!out->file)
        return FAIL(why, "cannot write %s/%s: %s", out->folder, name, strerror(errno));
    out->count++;
    out->fault = 0;
    return true;
}

static void note_fault(outputs *out, bool failed)
{
    if (failed && !out->fault)
        out->fault = errno ? errno : EIO;
}

static void write_through(outputs *out, const void *bytes, size_t size)
{
    if (size > 0 && !out->fault)
        note_fault(out, fwrite(bytes, 1, size, out->file) != size);
}

static void flush_pending(outputs *out)
{
    if (out->pending.failed && !out->fault)
        out->fault = ENOMEM;
    write_through(out, out->pending.bytes, out->pending.size);
    out->pending.size = 0;
}

bool output_end(outputs *out, report *why)
{
    flush_pending(out);
    note_fault(out, !file_sync(out->file));
    note_fault(out, fclose(out->file) != 0);
    out->file = NULL;
    if (platform_interrupted())
        return FAIL(why, "interrupted");
    return !out->fault || FAIL(why, "cannot write %s/%s: %s", out->folder,
                               out->names[out->count - 1], strerror(out->fault));
}

bool output_is_sound(const outputs *out)
{
    return !out->fault && !platform_interrupted();
}

bool output_bytes(outputs *out, const void *bytes, size_t size)
{
    if (out->pending.size + size > FLUSH_BYTES)
        flush_pending(out);
    if (size > FLUSH_BYTES)
        write_through(out, bytes, size);
    else
        buffer_append(&out->pending, bytes, size);
    return !out->fault;
}

void output_text(outputs *out, const char *text)
{
    output_bytes(out, text, strlen(text));
}

void output_format(outputs *out, const char *format, ...)
{
    char text[512];
    va_list arguments;
    va_start(arguments, format);
    /* The analyser loses track of va_start when it is given several files. */
    vsnprintf(text, sizeof text, format, arguments); // NOLINT(clang-analyzer-valist.*)
    va_end(arguments);
    output_text(out, text);
}

/* `text` holds `before`, and then a number of that length. */
static void output_number(outputs *out, const char *text, size_t length)
{
    output_bytes(out, text + !text[0], length + (text[0] != 0));
}

void output_float(outputs *out, char before, float value)
{
    char text[NUMBER_CAPACITY + 1] = {before};
    output_number(out, text, number_print_float(text + 1, value));
}

void output_fixed(outputs *out, char before, double value, int decimals)
{
    char text[NUMBER_CAPACITY + 1] = {before};
    output_number(out, text, number_print_fixed(text + 1, value, decimals));
}

void output_integer(outputs *out, char before, int64_t value)
{
    char text[NUMBER_CAPACITY + 1] = {before};
    output_number(out, text, number_print_integer(text + 1, value));
}

bool output_png(outputs *out, const char *stem, const void *pixels, png_pixels format, extent size,
                report *why)
{
    buffer file = {0};
    bool ok = (png_encode(pixels, format, size.width, size.height, &file) ||
               FAIL(why, "out of memory for %s.png", stem)) &&
              output_begin(out, stem, ".png", why);
    if (ok) {
        output_bytes(out, file.bytes, file.size);
        ok = output_end(out, why);
    }
    buffer_free(&file);
    return ok;
}
