/* The window as a PNG file. */
#include <errno.h>

#include "formats/file.h"
#include "formats/png.h"
#include "viewer.h"

static bool write_file(const char *path, const buffer *bytes)
{
    FILE *file = file_open(path, true);
    if (!file)
        return false;
    bool whole = fwrite(bytes->bytes, 1, bytes->size, file) == bytes->size;
    whole &= fclose(file) == 0;
    int cause = errno;
    if (!whole)
        file_remove(path);
    errno = cause;
    return whole;
}

bool screenshot(const viewer *v, const char *name, report *why)
{
    const char *folder = v->settings.out;
    if (!folder_exists(folder) && !folder_create(folder))
        return FAIL(why, "cannot make the folder %s: %s", folder, strerror(errno));
    size_t row = 3 * (size_t)v->width, rows = (size_t)v->height;
    uint8_t *upturned = zeros(rows, row), *pixels = zeros(rows, row);
    gl.ReadPixels(0, 0, v->width, v->height, GL_RGB, GL_UNSIGNED_BYTE, upturned);
    for (size_t y = 0; y < rows; y++)
        memcpy(pixels + y * row, upturned + (rows - 1 - y) * row, row);
    buffer png = {0};
    if (!png_encode(pixels, PNG_PIXELS_RGB8, (uint32_t)v->width, (uint32_t)v->height, &png))
        give_up("out of memory");
    free(upturned);
    free(pixels);
    char path[4200];
    snprintf(path, sizeof path, "%s/%s.png", folder, name);
    bool written =
        write_file(path, &png) || FAIL(why, "cannot write %s: %s", path, strerror(errno));
    buffer_free(&png);
    if (written)
        printf("Wrote %s\n", path);
    return written;
}
