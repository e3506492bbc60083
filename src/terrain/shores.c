/* Keeping the sea off the centres of land cells.
 *
 * A sheet only approximates its cells, and the types and the added relief also cut into the ground,
 * so by a steep or a very low coast a land cell may come out under the sea. The finished ground is
 * measured there, and the sheets are raised by what it lacks. */
#include "planet/region.h"
#include "terrain/features/internal.h"
#include "terrain/terrain.h"

/* Metres above the sea at which a centre is dry enough. One that is not is raised to this share of
 * its cell's elevation, or to twice as many metres if that is more. */
#define DRY 0.2
#define RESTORED 0.5

/* Raising the ground changes the types on it, so it is measured again, up to so many times. A
 * valley or a lake's rim hides part of each rise, so each is this much bolder than the last. */
#define MOST_ROUNDS 12
#define BOOST 1.4

/* Inland, no cell above this many metres is in danger. */
#define LOWLAND 30.0f

/* Where a river has more than this say in the ground, raising the sheets does little. */
#define RIVERS_OWN 0.95f

#define BATCH 64

/* The cells of one surface, and the sheets that were made from them. */
typedef struct source {
    lw_terrain *terrain;
    const lw_surface *surface;
    const lw_planet *region; /* NULL for the surface under all others. */
    uint32_t number, first_sheet, sheet_count;
    const float *elevation;
    const uint8_t *water;
} source;

static bool is_in_danger(const source *s, uint32_t cell)
{
    if (s->water ? s->water[cell] == LW_WATER_SEA || s->water[cell] == LW_WATER_LAKE
                 : s->elevation[cell] <= 0)
        return false;
    bool low = s->elevation[cell] < LOWLAND;
    lwi_ring ring = lwi_surface_ring(s->surface, cell);
    for (uint32_t k = 0; k < ring.count && !low; k++)
        low = (s->elevation + cell)[ring.step[k]] < 0;
    return low;
}

static lwi_vec3 centre_of(const source *s, uint32_t cell)
{
    lwi_vec3 at = lwi_surface_position(s->surface, cell);
    return s->region ? lwi_region_to_parent(s->region->region, at.x, at.z) : at;
}

/* A point's column and row on a sheet. False if it is not on it. */
static bool find_texel(const lw_terrain *terrain, const lwi_sheet_place *place, lwi_vec3 at,
                       double texel[2])
{
    lwi_vec3 up = lwi_unit(at), offset = lwi_sub(at, place->centre);
    double facing = lwi_dot(up, place->centre);
    if (terrain->radius > 0 && facing <= place->horizon)
        return false;
    for (int axis = 0; axis < 2; axis++) {
        double x = axis ? offset.z : offset.x, period = lwi_terrain_period(terrain, axis);
        if (terrain->radius > 0)
            x = lwi_dot(up, place->axes[axis]) / (place->bias + facing);
        else if (period > 0)
            x -= floor(x / period + 0.5) * period;
        texel[axis] = x * place->scale[axis] + lwi_sheet_middle(place, axis);
        if (!(texel[axis] >= 1 && texel[axis] <= place->size[axis] - 2.0))
            return false;
    }
    return true;
}

/* Across a seam the apron repeats the far side, so a texel may have copies. */
static void raise_texel(lwi_sheet *sheet, uint32_t wrap, size_t column, size_t row, double rise)
{
    size_t columns = sheet->place.size[0], rows = sheet->place.size[1];
    size_t across = wrap & LW_WRAP_X ? columns - 2 * (size_t)LWI_APRON : columns;
    size_t down = wrap & LW_WRAP_Z ? rows - 2 * (size_t)LWI_APRON : rows;
    for (size_t j = row % down; j < rows; j += down) {
        for (size_t i = column % across; i < columns; i += across) {
            float *ground = &sheet->texels[j * columns + i].ground;
            *ground = lwi_tidy(LWI_MIN(*ground + rise, LW_PLANET_MAX_HEIGHT));
        }
    }
}

/* The least change to a spline's coefficients that raises it by `rise` at a point. */
static void raise_sheet(lwi_sheet *sheet, uint32_t wrap, const double texel[2], double rise)
{
    double weights[2][3], squares[2] = {0, 0};
    size_t first[2];
    for (int axis = 0; axis < 2; axis++) {
        double nearest = floor(texel[axis] + 0.5), x = texel[axis] - nearest;
        first[axis] = (size_t)nearest - 1;
        weights[axis][0] = (0.5 - x) * (0.5 - x) / 2;
        weights[axis][1] = 0.75 - x * x;
        weights[axis][2] = (0.5 + x) * (0.5 + x) / 2;
        for (int k = 0; k < 3; k++)
            squares[axis] += weights[axis][k] * weights[axis][k];
    }
    rise /= squares[0] * squares[1];
    for (size_t k = 0; k < 9; k++)
        raise_texel(sheet, wrap, first[0] + k % 3, first[1] + k / 3,
                    rise * weights[0][k % 3] * weights[1][k / 3]);
}

/* How much of the ground is a region's own, where it fades in. */
static double share_at(const lwi_sheet_place *place, const double texel[2])
{
    double share = 1;
    for (int axis = 0; axis < 2; axis++) {
        double middle = lwi_sheet_middle(place, axis);
        share *=
            lwi_smoothstep(0, place->fade, middle - place->margin - fabs(texel[axis] - middle));
    }
    return share;
}

static bool is_drowned(const source *s, uint32_t cell, double height)
{
    return height < lwi_clamp(RESTORED * s->elevation[cell], DRY / 10, DRY);
}

/* False if the centre is dry by now, or is not the sea's to cover, or lies in an estuary. */
static bool raise_centre(const source *s, uint32_t cell, double boost)
{
    lw_terrain *terrain = s->terrain;
    const lwi_features *features = terrain->features;
    lwi_vec3 at = centre_of(s, cell);
    lwi_pull pull = {0};
    double height;
    terrain->kernels->heights(terrain, &at.x, 1, 0, &height);
    lwi_features_pull(features, &at, 1, 0, &pull);
    if (!is_drowned(s, cell, height) || pull.weight > RIVERS_OWN ||
        lwi_plots_source(&features->plots, &features->datum, at) != s->number)
        return false;
    lwi_lake_sample lake;
    lwi_lake_at(features, at, &lake);
    if (lake.hollow || lake.fill > 1)
        return false;
    double wanted = LWI_MAX(RESTORED * s->elevation[cell], 2 * DRY), texel[2];
    /* In a valley the ground follows the sheets only in part, so it is just brought clear. */
    double rise = boost * (lwi_lerp(wanted, 2 * DRY, pull.weight) - height);
    uint32_t first = s->first_sheet, end = first + s->sheet_count;
    /* Where a region is only fading in, the sheets under it are what holds the ground down. */
    const lwi_sheet_place *own = &terrain->sheets[first].place;
    if (s->region && find_texel(terrain, own, at, texel) && share_at(own, texel) < 0.5)
        first = 0;
    for (uint32_t i = first; i < end; i++)
        if (find_texel(terrain, &terrain->sheets[i].place, at, texel))
            raise_sheet(&terrain->sheets[i], i == 0 ? terrain->wrap : 0, texel, rise);
    return true;
}

static bool dry_centre(const source *s, uint32_t cell)
{
    int round = 0;
    for (double boost = 1; round < MOST_ROUNDS && raise_centre(s, cell, boost); boost *= BOOST)
        round++;
    return round > 0;
}

static void dry_batch(const source *s, const uint32_t *cells, uint32_t count)
{
    lwi_vec3 centres[BATCH];
    double heights[BATCH];
    for (uint32_t i = 0; i < count; i++)
        centres[i] = centre_of(s, cells[i]);
    s->terrain->kernels->heights(s->terrain, (const double *)centres, count, 0, heights);
    for (uint32_t i = 0; i < count; i++) {
        if (!is_drowned(s, cells[i], heights[i]) || !dry_centre(s, cells[i]))
            continue;
        /* The types on the cells beside it have changed too, and may lie lower. */
        lwi_ring ring = lwi_surface_ring(s->surface, cells[i]);
        for (uint32_t k = 0; k < ring.count; k++)
            if (is_in_danger(s, cells[i] + (uint32_t)ring.step[k]))
                dry_centre(s, cells[i] + (uint32_t)ring.step[k]);
    }
}

static void dry_source(source *s)
{
    s->elevation = lwi_surface_layer(s->surface, "elevation", LW_LAYER_F32);
    s->water = lwi_surface_layer(s->surface, "water", LW_LAYER_U8);
    uint32_t cells[BATCH], count = 0;
    for (uint32_t cell = 0; cell < s->surface->count; cell++) {
        if (is_in_danger(s, cell))
            cells[count++] = cell;
        if (count == BATCH || (count > 0 && cell + 1 == s->surface->count)) {
            dry_batch(s, cells, count);
            count = 0;
        }
    }
}

void lwi_sheets_dry_land(lw_terrain *terrain, const lw_planet *planet, const lw_surface *surface)
{
    uint32_t regions = planet ? planet->region_count : 0, own = terrain->sheet_count - regions;
    if (!surface || terrain->detail == 0)
        return;
    dry_source(&(source){.terrain = terrain, .surface = surface, .sheet_count = own});
    for (uint32_t i = 0; i < regions; i++)
        dry_source(&(source){.terrain = terrain,
                             .surface = planet->regions[i]->surface,
                             .region = planet->regions[i],
                             .number = i + 1,
                             .first_sheet = own + i,
                             .sheet_count = 1});
}
