/* A rendered picture as a PNG file. */
#include <errno.h>
#include <string.h>

#include "formats/file.h"
#include "formats/png.h"
#include "render.h"

bool picture_write(const char *path, const uint8_t *pixels, uint32_t width, uint32_t height,
                   report *why)
{
    buffer png = {0};
    bool ok = (pixels && png_encode(pixels, PNG_PIXELS_RGB8, width, height, &png)) ||
              FAIL(why, "out of memory");
    if (ok) {
        FILE *file = file_open(path, true);
        ok = file && fwrite(png.bytes, 1, png.size, file) == png.size;
        ok = (file && fclose(file) == 0 && ok) ||
             FAIL(why, "cannot write %s: %s", path, strerror(errno));
    }
    buffer_free(&png);
    return ok;
}
