/* Each frame after the first holds only the box in which something changed, and is transparent
 * wherever nothing did. Rows are not filtered, since that seldom helps indices. */
#include "apng.h"

#include <stdlib.h>
#include <string.h>

#include "deflate.h"
#include "palette.h"
#include "png.h"

enum {
    UNCHANGED = 0, /* The transparent index; the palette's colours follow it. */
    KEEP_THE_LAST_FRAME = 0,
    BLEND_OVER = 1
};

typedef struct box {
    uint32_t left, top, right, bottom; /* The last two lie just outside. */
} box;

typedef struct writer {
    const animation *animation;
    palette *palette;
    uint8_t *shown, *changes; /* An index a pixel. */
    uint32_t sequence;
    buffer rows, chunk, *out;
} writer;

static void end_chunk(writer *w, const char *name)
{
    w->out->failed |= w->chunk.failed || w->rows.failed;
    png_put_chunk(w->out, name, w->chunk.bytes, w->chunk.size);
    w->chunk.size = 0;
}

static void write_head(writer *w)
{
    static const uint8_t BLACK[3] = {0}, FORMAT[5] = {8, PNG_PALETTE};
    buffer_append(w->out, PNG_SIGNATURE, 8);
    buffer_append_big_u32(&w->chunk, w->animation->width);
    buffer_append_big_u32(&w->chunk, w->animation->height);
    buffer_append(&w->chunk, FORMAT, sizeof FORMAT);
    end_chunk(w, "IHDR");
    buffer_append_big_u32(&w->chunk, w->animation->frames);
    buffer_append_big_u32(&w->chunk, 0);
    end_chunk(w, "acTL");
    buffer_append(&w->chunk, BLACK, sizeof BLACK);
    buffer_append(&w->chunk, w->palette->colours, 3 * (size_t)w->palette->count);
    end_chunk(w, "PLTE");
    png_put_chunk(w->out, "tRNS", BLACK, 1);
}

static bool is_near(const writer *w, uint8_t index, const uint8_t rgb[3])
{
    for (int k = 0; k < 3; k++)
        if (index == UNCHANGED ||
            abs(w->palette->colours[index - 1][k] - rgb[k]) > w->animation->tolerance)
            return false;
    return true;
}

/* A frame cannot be empty, so one in which nothing changed is a single pixel. */
static box find_changes(writer *w, const uint8_t *rgb)
{
    box b = {UINT32_MAX, UINT32_MAX, 0, 0};
    size_t i = 0;
    for (uint32_t y = 0; y < w->animation->height; y++) {
        for (uint32_t x = 0; x < w->animation->width; x++, i++, rgb += 3) {
            uint8_t index = (uint8_t)(w->palette->nearest[palette_key(rgb)] + 1);
            w->changes[i] = UNCHANGED;
            if (index == w->shown[i] || is_near(w, w->shown[i], rgb))
                continue;
            w->changes[i] = w->shown[i] = index;
            b = (box){x < b.left ? x : b.left, y < b.top ? y : b.top, x < b.right ? b.right : x + 1,
                      y + 1};
        }
    }
    return b.right > 0 ? b : (box){0, 0, 1, 1};
}

static void write_frame(writer *w, uint32_t frame)
{
    static const uint8_t NO_FILTER = 0, OPERATIONS[2] = {KEEP_THE_LAST_FRAME, BLEND_OVER};
    const animation *a = w->animation;
    box b = find_changes(w, a->pixels + (size_t)frame * a->width * a->height * 3);
    uint32_t delay = frame > 0 ? a->milliseconds : a->first_milliseconds;
    const uint32_t control[] = {w->sequence++, b.right - b.left,  b.bottom - b.top, b.left,
                                b.top,         delay << 16 | 1000};
    for (size_t i = 0; i < COUNT_OF(control); i++)
        buffer_append_big_u32(&w->chunk, control[i]);
    buffer_append(&w->chunk, OPERATIONS, sizeof OPERATIONS);
    end_chunk(w, "fcTL");

    w->rows.size = 0;
    for (size_t y = b.top; y < b.bottom; y++) {
        buffer_append(&w->rows, &NO_FILTER, 1);
        buffer_append(&w->rows, w->changes + y * a->width + b.left, b.right - b.left);
    }
    if (frame > 0)
        buffer_append_big_u32(&w->chunk, w->sequence++);
    w->out->failed |= !deflate_zlib(w->rows.bytes, w->rows.size, &w->chunk);
    end_chunk(w, frame > 0 ? "fdAT" : "IDAT");
}

bool apng_encode(const animation *a, buffer *out)
{
    if (!png_size_fits(a->width, a->height) || a->frames == 0)
        return false;
    size_t area = (size_t)a->width * a->height;
    writer w = {.animation = a, .shown = calloc(area, 1), .changes = malloc(area), .out = out};
    w.palette = palette_choose(a->pixels, area * a->frames);
    bool ok = w.palette && w.shown && w.changes;
    if (ok) {
        write_head(&w);
        for (uint32_t frame = 0; frame < a->frames && !out->failed; frame++)
            write_frame(&w, frame);
        end_chunk(&w, "IEND");
    }
    free(w.palette);
    free(w.shown);
    free(w.changes);
    buffer_free(&w.rows);
    buffer_free(&w.chunk);
    return ok && !out->failed;
}
