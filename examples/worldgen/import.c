#include "import.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "scalar.h"

/* Metres. Earth's highest ground is below this, so more suggests a missing scale. */
#define TALLER_THAN_EARTH 12000
/* Ground at exactly 0 on this share of a map is probably a sea that was given no depth. */
#define LEVEL_SEA_SHARE 0.02

static bool check_heights(world *w, const options *o, const heightmap *map, report *why)
{
    size_t count = (size_t)map->columns * map->rows, at_zero = 0;
    float highest = -INFINITY, lowest = INFINITY;
    for (size_t i = 0; i < count; i++) {
        float height = map->samples[i];
        if (fabsf(height) > LW_PLANET_MAX_HEIGHT)
            return FAIL(why, "%s: row %zu, column %zu: the height is %g m, and the limit is %d",
                        o->input, i / map->columns + 1, i % map->columns + 1, height,
                        LW_PLANET_MAX_HEIGHT);
        at_zero += height == 0;
        highest = fmaxf(highest, height);
        lowest = fminf(lowest, height);
    }
    if (highest > TALLER_THAN_EARTH)
        world_note(w, "note: the ground reaches %.0f m; --height-scale sets the metres a unit",
                   highest);
    if (lowest == 0 && (double)at_zero > LEVEL_SEA_SHARE * (double)count)
        world_note(w,
                   "note: %zu cells are at exactly 0 m, which is land; --height-offset %g makes "
                   "them sea",
                   at_zero, o->heightmap.offset - 0.5);
    return true;
}

static void note_file(world *w, const heightmap *map)
{
    if (map->bit_depth > 0 && map->bit_depth <= 8)
        world_note(w,
                   "warning: %u-bit relief has at most %u heights, so it will terrace; export 16 "
                   "bits if you can",
                   map->bit_depth, 1u << map->bit_depth);
    if (map->from_colour)
        world_note(w, "warning: the image is in colour, so its brightness is taken as height; "
                      "see --packed-rgb");
    if (map->filled_cells)
        world_note(w, "note: %zu cells without data were filled from their surroundings",
                   map->filled_cells);
    if (map->sea_cells)
        world_note(w, "note: %zu cells without data were made sea; see --no-data", map->sea_cells);
    if (map->outside_cells)
        world_note(w,
                   "note: %zu cells without data around the land were laid level with its lowest "
                   "edge; see --no-data",
                   map->outside_cells);
}

static bool create_grid(world *w, const heightmap *map, double cell_x, double cell_z,
                        lw_surface **grid, report *why)
{
    lw_error error;
    lw_surface_desc desc;
    lw_surface_desc_init(&desc, sizeof desc);
    desc.kind = LW_SURFACE_GRID;
    desc.columns = map->columns;
    desc.rows = map->rows;
    desc.cell_size_x = cell_x;
    desc.cell_size_z = cell_z;
    return succeeded(lw_surface_create(w->context, &desc, grid, &error), &error, why) &&
           succeeded(lw_surface_set_layer(*grid, "relief", LW_LAYER_F32, map->samples,
                                          (size_t)map->columns * map->rows, &error),
                     &error, why);
}

static bool import_flat(world *w, const options *o, const heightmap *map, lw_planet_desc desc,
                        report *why)
{
    double cell_x = map->cell_x, cell_z = map->cell_z;
    if (o->cell_size[0] > 0) {
        cell_x = o->cell_size[0];
        cell_z = o->cell_size[1];
    } else if (cell_z == 0) {
        cell_x = cell_z = DEFAULT_CELL_SIZE;
        world_note(w, "note: the file gives no cell size, so it is %g m; --cell-size sets it",
                   cell_x);
    } else if (map->units_guessed) {
        world_note(w,
                   "note: with no .prj file, the cell size %g is taken as degrees, or %.4g x %.4g "
                   "m; --cell-size sets it",
                   map->place.step_y, cell_x, cell_z);
    }
    w->place = map->place;
    if (map->place.units == MAP_UNITS_DEGREES && !o->latitude_given) {
        double north = map->place.south + map->rows * map->place.step_y;
        desc.north_latitude = fmin(radians(north), PI / 2);
        desc.south_latitude = fmax(radians(map->place.south), -PI / 2);
    }
    lw_surface *grid = NULL;
    bool ok = create_grid(w, map, cell_x, cell_z, &grid, why);
    if (!ok)
        report_prefix(why, o->input);
    desc.surface = grid;
    ok = ok && world_create_planet(w, &desc, why);
    lw_surface_destroy(grid);
    return ok;
}

/* A grid that starts at another meridian, as those from 0 to 360 do, is turned to start at -180. */
static bool start_at_date_line(heightmap *map, report *why)
{
    size_t columns = map->columns;
    size_t shift = (size_t)fmax(round((map->place.west + 180) / map->place.step_x), 0) % columns;
    float *kept = malloc(columns * sizeof *kept);
    if (!kept)
        return FAIL(why, "out of memory");
    for (size_t y = 0; y < map->rows; y++) {
        float *row = map->samples + y * columns;
        memcpy(kept, row, columns * sizeof *kept);
        for (size_t x = 0; x < columns; x++)
            row[(x + shift) % columns] = kept[x];
    }
    free(kept);
    return true;
}

static bool import_globe(world *w, const options *o, heightmap *map, const lw_planet_desc *desc,
                         report *why)
{
    if (map->place.units == MAP_UNITS_DEGREES) {
        double across = map->columns * map->place.step_x, down = map->rows * map->place.step_y;
        if (across < 359 || down < 179)
            return FAIL(why,
                        "%s: --globe needs the whole planet, but it covers %.4g x %.4g degrees",
                        o->input, across, down);
        if (!start_at_date_line(map, why))
            return false;
    } else if (fabs(map->columns - 2.0 * map->rows) > 2) {
        world_note(w, "note: a planet's map is usually twice as wide as high; this is %u x %u",
                   map->columns, map->rows);
    }
    /* Averaging keeps a much finer file from aliasing. */
    bool finer = (double)map->columns * map->rows > 4.0 * desc->cells;
    lw_error error;
    lw_surface *grid = NULL;
    bool ok = create_grid(w, map, 1, 1, &grid, why) && world_create_planet(w, desc, why) &&
              succeeded(lw_surface_resample(grid, "relief", lw_planet_edit_surface(w->planet), NULL,
                                            finer ? LW_RESAMPLE_MEAN : LW_RESAMPLE_SMOOTH, &error),
                        &error, why);
    lw_surface_destroy(grid);
    return ok;
}

bool import_heightmap(world *w, const options *o, report *why)
{
    heightmap map;
    if (!heightmap_read_with(o->input, &o->heightmap, &map, why->text, why->capacity))
        return false;
    lw_planet_desc desc = o->planet;
    if (!o->erosion_given)
        desc.erosion = 0;
    w->first_stage = LW_STAGE_EROSION;
    note_file(w, &map);
    bool ok = check_heights(w, o, &map, why) &&
              (o->source == SOURCE_GLOBE ? import_globe(w, o, &map, &desc, why)
                                         : import_flat(w, o, &map, desc, why));
    heightmap_free(&map);
    return ok;
}

bool import_guide(world *w, const char *path, report *why)
{
    heightmap map;
    if (!heightmap_read_with(path, &(heightmap_options){0}, &map, why->text, why->capacity))
        return false;
    /* A picture runs from black to white, and a grid of numbers is taken as it is. */
    float white = map.bit_depth ? ldexpf(1, (int)map.bit_depth) - 1 : 0;
    size_t count = (size_t)map.columns * map.rows;
    for (size_t i = 0; i < count; i++)
        map.samples[i] = clamp(white > 0 ? 2 * map.samples[i] / white - 1 : map.samples[i], -1, 1);
    uint32_t mode = count / 4 > w->shape.cell_count ? LW_RESAMPLE_MEAN : LW_RESAMPLE_SMOOTH;
    lw_error error;
    lw_surface *grid = NULL;
    bool ok = create_grid(w, &map, 1, 1, &grid, why) &&
              succeeded(lw_surface_resample(grid, "relief", lw_planet_edit_surface(w->planet),
                                            "guide", mode, &error),
                        &error, why);
    lw_surface_destroy(grid);
    heightmap_free(&map);
    return ok;
}
