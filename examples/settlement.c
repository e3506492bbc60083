/* Settles a region of a planet, and writes its centuries as an animated PNG.
 *
 *     example_settlement [--seed N] [--cells N] [--years N] [--frames N] [--size N] [--out FILE]
 *
 * --cells and --size are along a side, of the region and of the picture. worldgen draws the maps.
 */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <world/world.h>

#include "formats/apng.h"
#include "formats/file.h"
#include "worldgen/map.h"

/* Colours may stray this far, out of 255, before a pixel is stored again. */
#define TOLERANCE 22

typedef struct film {
    uint64_t seed;
    uint32_t cells, years, frames, size;
    const char *path;
} film;

static bool read_options(int count, char **words, film *f, report *why)
{
    bool ok = count % 2 == 1 || FAIL(why, "%s needs a value", words[count - 1]);
    for (int i = 1; ok && i < count; i += 2) {
        argument a = {words[i], words[i + 1], why};
        if (strcmp(a.name, "--out") == 0)
            f->path = a.value;
        else
            ok = strcmp(a.name, "--seed") == 0     ? value_seed(a, &f->seed)
                 : strcmp(a.name, "--cells") == 0  ? value_count(a, 16, 2048, &f->cells)
                 : strcmp(a.name, "--years") == 0  ? value_count(a, 1, 10000, &f->years)
                 : strcmp(a.name, "--frames") == 0 ? value_count(a, 1, 200, &f->frames)
                 : strcmp(a.name, "--size") == 0   ? value_count(a, 16, 2048, &f->size)
                                                   : FAIL(why, "%s is not an option", a.name);
    }
    return ok;
}

/* The planet owns the region. A larger one is worth a finer planet. */
static bool make_land(const film *f, lw_planet **planet, lw_planet **region, report *why)
{
    lw_planet_desc desc;
    lw_planet_desc_init(&desc, sizeof desc);
    desc.seed = f->seed;
    desc.cells = f->cells < 128 ? 2000 : desc.cells;
    lw_region_desc place;
    lw_region_desc_init(&place, sizeof place);
    place.columns = place.rows = f->cells;
    lw_error error;
    return !(lw_planet_create(NULL, &desc, planet, &error) ||
             lw_planet_run(*planet, LW_STAGE_LAND, LW_STAGE_BIOMES, NULL, NULL, &error) ||
             lw_planet_suggest_region(*planet, &place, place.centre, &error) ||
             lw_planet_add_region(*planet, &place, NULL, NULL, region, &error)) ||
           FAIL(why, "%s", error.message);
}

static bool run_history(const film *f, world *land, uint8_t *pixels, report *why)
{
    lw_settlement_desc desc;
    lw_settlement_desc_init(&desc, sizeof desc);
    desc.seed = f->seed;
    lw_error error;
    desc.surface = land->surface;
    if (lw_settlement_create(NULL, &desc, &land->settlement, &error) != LW_OK)
        return FAIL(why, "%s", error.message);

    lw_settlement_info info = {0};
    for (uint32_t frame = 0; frame < f->frames; frame++) {
        uint32_t year = f->years * (frame + 1) / f->frames;
        if (lw_settlement_run(land->settlement, year - info.year, NULL, NULL, &error) != LW_OK)
            return FAIL(why, "%s", error.message);
        lw_settlement_get_info(land->settlement, &info, sizeof info);
        printf("year %u: %llu people in %u places, %u markets, %u ruins\n", info.year,
               (unsigned long long)info.population, info.living_count, info.market_count,
               info.town_count - info.living_count);
        /* The loop starts with the last year, which is all that a still viewer shows. */
        size_t slot = (frame + 1) % f->frames;
        if (!map_draw(land, (extent){f->size, f->size}, pixels + slot * f->size * f->size * 3, why))
            return false;
    }
    return true;
}

static bool write_film(const film *f, const uint8_t *pixels, report *why)
{
    animation frames = {pixels, f->size, f->size, f->frames, 4000, 500, TOLERANCE};
    buffer bytes = {0};
    FILE *file = apng_encode(&frames, &bytes) ? file_open(f->path, true) : NULL;
    bool ok = file && fwrite(bytes.bytes, 1, bytes.size, file) == bytes.size;
    ok = file && fclose(file) == 0 && ok;
    buffer_free(&bytes);
    return ok || FAIL(why, "cannot write %s", f->path);
}

int main(int count, char **words)
{
    char message[512] = "out of memory";
    report why = {message, sizeof message};
    film f = {.cells = 64, .years = 100, .frames = 4, .size = 192, .path = "settlement.png"};
    lw_planet *planet = NULL, *region = NULL;
    bool ok = read_options(count, words, &f, &why) && make_land(&f, &planet, &region, &why);
    uint8_t *pixels = ok ? calloc((size_t)f.frames * f.size, (size_t)f.size * 3) : NULL;
    world land = pixels ? world_of_planet(NULL, region) : (world){0};
    ok = pixels && run_history(&f, &land, pixels, &why) && write_film(&f, pixels, &why);
    if (!ok)
        fprintf(stderr, "%s\n", message);
    free(pixels);
    lw_settlement_destroy(land.settlement);
    lw_planet_destroy(planet);
    return !ok;
}
