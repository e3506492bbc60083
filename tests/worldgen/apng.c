/* Plays an animated PNG as the specification says, and compares it with its frames. */
#include <stdlib.h>
#include <string.h>

#include "formats/apng.h"
#include "formats/deflate.h"
#include "formats/png.h"
#include "test.h"

enum {
    WIDTH = 40,
    HEIGHT = 30,
    FRAMES = 5,
    FRAME_BYTES = 3 * WIDTH * HEIGHT
};

/* A square crosses a still background, and rests in the last frame. */
static uint8_t *make_frames(void)
{
    uint8_t *pixels = test_alloc(FRAMES, FRAME_BYTES), *rgb = pixels;
    for (int frame = 0; frame < FRAMES; frame++) {
        for (int i = 0; i < WIDTH * HEIGHT; i++, rgb += 3) {
            int x = i % WIDTH, y = i / WIDTH, left = 3 * (frame < 3 ? frame : 3);
            rgb[0] = x >= left && x < left + 5 && y >= 10 && y < 15 ? 255 : 0;
            rgb[1] = (uint8_t)(x / 4 * 20);
            rgb[2] = (uint8_t)(y / 3 * 20);
        }
    }
    return pixels;
}

static void blend(const uint8_t *control, const uint8_t *data, size_t size, const png_image *still,
                  uint8_t *screen)
{
    size_t width = read_big_u32(control + 4), height = read_big_u32(control + 8);
    size_t corner = read_big_u32(control + 16) * WIDTH + read_big_u32(control + 12);
    uint8_t *rows = test_alloc(width + 1, height);
    EXPECT(inflate_zlib(data, size, rows, (width + 1) * height, &(report){0}));
    for (size_t y = 0; y < height; y++) {
        for (size_t x = 0; x < width; x++) {
            const uint8_t *rgba = still->palette[rows[y * (width + 1) + 1 + x]];
            if (rgba[3] > 0)
                memcpy(screen + 3 * (corner + y * WIDTH + x), rgba, 3);
        }
    }
}

TEST(an_animation_of_few_colours_plays_back_exactly_from_its_changes)
{
    animation a = {make_frames(), WIDTH, HEIGHT, FRAMES, 100, 900, 0};
    buffer file = {0};
    png_image still;
    EXPECT(apng_encode(&a, &file) && png_decode(file.bytes, file.size, &still, &(report){0}));
    uint8_t *screen = test_alloc(1, FRAME_BYTES);
    const uint8_t *control = NULL;
    size_t frame = 0, sequence = 0;
    for (const uint8_t *at = file.bytes + 8; at < file.bytes + file.size;
         at += read_big_u32(at) + 12) {
        bool later = memcmp(at + 4, "fdAT", 4) == 0, is_control = memcmp(at + 4, "fcTL", 4) == 0;
        EXPECT(!(later || is_control) || read_big_u32(at + 8) == sequence++);
        control = is_control ? at + 8 : control;
        if (!later && memcmp(at + 4, "IDAT", 4) != 0)
            continue;
        EXPECT(control && (!later || read_big_u32(control + 4) <= 8));
        blend(control, at + (later ? 12 : 8), read_big_u32(at) - (later ? 4 : 0), &still, screen);
        EXPECT(memcmp(screen, a.pixels + frame++ * FRAME_BYTES, FRAME_BYTES) == 0);
    }
    EXPECT(frame == FRAMES);
    png_free(&still);
    buffer_free(&file);
}
