/* Laying a surface and its regions out as sheets. */
#include "core/jobs.h"
#include "planet/region.h"
#include "terrain/terrain.h"

/* Texels across a cell in the middle of a cube's face, and the fewest across a face. */
#define FACE_DETAIL 1.1
#define LEAST_FACE 16

/* The share of its side over which a region fades in, and the most cells. */
#define REGION_FADE 0.08
#define MOST_FADE 48.0

/* A planet's added relief returns over this many of its cells beyond a region. */
#define CALM 1.2

/* Beside land the sea is no deeper than so many times the land's height, plus this slope over a
 * cell, or so many metres if that is less. */
#define SHELF_SHARE 3.0
#define SHELF_SLOPE 0.15
#define SHELF_DEPTH 200.0

#define PLAIN_CELL 400.0
#define ROW_GRAIN 16

typedef struct fill {
    lwi_sheet *sheet;
    const lw_surface *surface;
    const lwi_texel *cells;
} fill;

static lwi_vec3 texel_position(const fill *f, size_t column, size_t row)
{
    const lwi_sheet_place *place = &f->sheet->place;
    const lw_surface *surface = f->surface;
    double u = (double)column - lwi_sheet_middle(place, 0),
           v = (double)row - lwi_sheet_middle(place, 1);
    if (surface->kind == LW_SURFACE_SPHERE)
        return lwi_add(place->centre, lwi_add(lwi_scale(place->axes[0], u / place->scale[0]),
                                              lwi_scale(place->axes[1], v / place->scale[1])));
    return (lwi_vec3){surface->width * (0.5 + u / (place->size[0] - 2 * LWI_APRON)), 0,
                      surface->depth * (0.5 + v / (place->size[1] - 2 * LWI_APRON))};
}

static lwi_texel interpolate(const lwi_texel *cells, const lwi_stencil *stencil)
{
    int nearest = 0;
    for (int k = 1; k < 4; k++)
        nearest = stencil->weight[k] > stencil->weight[nearest] ? k : nearest;
    lwi_texel texel = cells[stencil->cell[nearest]];
    double sums[LWI_SMOOTH_CHANNELS] = {0};
    for (int k = 0; k < 4; k++)
        for (int channel = 0; channel < LWI_SMOOTH_CHANNELS; channel++)
            sums[channel] +=
                stencil->weight[k] * lwi_texel_number(&cells[stencil->cell[k]], channel);
    texel.ground = lwi_tidy(sums[LWI_GROUND]);
    texel.ruggedness = (uint16_t)(sums[LWI_RUGGEDNESS] + 0.5);
    for (int channel = LWI_ROOM; channel < LWI_SMOOTH_CHANNELS; channel++)
        texel.bytes[channel - LWI_ROOM] = (uint8_t)(sums[channel] + 0.5);
    return texel;
}

static void fill_rows(void *data, size_t begin, size_t end)
{
    const fill *f = data;
    size_t columns = f->sheet->place.size[0];
    uint32_t hint = LW_NO_CELL;
    for (size_t row = begin; row < end; row++) {
        for (size_t column = 0; column < columns; column++) {
            lwi_stencil stencil;
            lwi_surface_stencil(f->surface, texel_position(f, column, row), &hint, &stencil);
            f->sheet->texels[row * columns + column] = interpolate(f->cells, &stencil);
        }
    }
}

/* Turns heights into the coefficients of a spline that passes through them (Unser 1999). */
static void sharpen_line(lwi_texel *line, size_t count, size_t stride)
{
    const double pole = -0.1715728752538099; /* sqrt(8) - 3. */
    for (int pass = 0; pass < 2; pass++) {
        double carried = line[pass ? (count - 1) * stride : 0].ground;
        for (size_t i = 0; i < count; i++) {
            float *ground = &line[(pass ? count - 1 - i : i) * stride].ground;
            carried = *ground + pole * (carried - *ground);
            *ground = lwi_tidy(carried);
        }
    }
}

static void sharpen(lwi_sheet *sheet)
{
    size_t columns = sheet->place.size[0], rows = sheet->place.size[1];
    for (size_t row = 0; row < rows; row++)
        sharpen_line(sheet->texels + row * columns, columns, 1);
    for (size_t column = 0; column < columns; column++)
        sharpen_line(sheet->texels + column, rows, columns);
}

/* The deepest that a texel under the sea may lie, for the sake of the land beside it. */
static float shelf_at(const lwi_sheet *sheet, size_t column, size_t row)
{
    size_t columns = sheet->place.size[0], rows = sheet->place.size[1];
    float highest = 0;
    for (size_t j = row > 0 ? row - 1 : 0; j < LWI_MIN(row + 2, rows); j++)
        for (size_t i = column > 0 ? column - 1 : 0; i < LWI_MIN(column + 2, columns); i++)
            highest = LWI_MAX(highest, sheet->texels[j * columns + i].ground);
    double shelf = LWI_MIN(SHELF_SLOPE * sheet->place.cell, SHELF_DEPTH);
    return highest > 0 ? lwi_tidy(-SHELF_SHARE * highest - shelf) : -LW_PLANET_MAX_HEIGHT;
}

/* A spline through a drop into deep water rings, and would pit a low coast with a grid of ponds.
 * So the sea's floor is left smooth, and starts with a shelf. False if memory is short. */
static bool sharpen_land(lw_context *context, lwi_sheet *sheet)
{
    size_t columns = sheet->place.size[0], count = columns * sheet->place.size[1];
    float *floors = lwi_alloc(context, count, sizeof *floors);
    if (!floors)
        return false;
    for (size_t i = 0; i < count; i++) {
        float ground = sheet->texels[i].ground;
        float shelf = ground < 0 ? shelf_at(sheet, i % columns, i / columns) : 0;
        floors[i] = lwi_clampf(ground, shelf, 0);
        sheet->texels[i].ground = LWI_MAX(ground, 0);
    }
    sharpen(sheet);
    for (size_t i = 0; i < count; i++)
        sheet->texels[i].ground = lwi_tidy((double)sheet->texels[i].ground + floors[i]);
    lwi_free(floors);
    return true;
}

static size_t wrapped(size_t index, size_t size, bool wraps)
{
    size_t period = size - 2 * (size_t)LWI_APRON;
    return wraps ? LWI_APRON + (index + LWI_APRON * (period - 1)) % period : index;
}

/* Makes the two sides of a seam agree to the last bit. */
static void join_seams(lwi_sheet *sheet, uint32_t wrap)
{
    size_t columns = sheet->place.size[0], rows = sheet->place.size[1];
    for (size_t row = 0; wrap && row < rows; row++) {
        const lwi_texel *from = sheet->texels + wrapped(row, rows, wrap & LW_WRAP_Z) * columns;
        for (size_t column = 0; column < columns; column++)
            sheet->texels[row * columns + column] =
                from[wrapped(column, columns, wrap & LW_WRAP_X)];
    }
}

/* Valleys branch between ridges, down to the size at which the types take over. Inland it only
 * adds, so that the planet's rivers keep their fall; by the sea it also cuts bays. */
static lw_status add_relief(const lw_terrain *terrain, lwi_sheet *sheet, lw_error *error)
{
    static const lw_terrain_part_desc parts[] = {
        {.kind = LW_TERRAIN_PART_LET, .name = "coarse", .formula = "smoothstep(1200, 2400, cell)"},
        {.kind = LW_TERRAIN_PART_LET,
         .name = "rise",
         .formula = "coarse * room * (0.05 + ruggedness) * 8.5 * sqrt(cell)"},
        {.kind = LW_TERRAIN_PART_LET,
         .name = "ranges",
         .formula = "billow(scale = 0.55 * cell, finest = 700)"},
        {.kind = LW_TERRAIN_PART_LET,
         .name = "spurs",
         .formula = "billow(scale = 0.21 * cell, finest = 700)"},
        {.kind = LW_TERRAIN_PART_LET,
         .name = "massif",
         .formula = "min(ranges, 0.35 * ranges + 0.6 * spurs)"},
        {.kind = LW_TERRAIN_PART_LET, .name = "upland", .formula = "smoothstep(-0.1, 0.5, massif)"},
        {.kind = LW_TERRAIN_PART_LET,
         .name = "hills",
         .formula = "0.8 * massif + 0.45 * upland * billow(scale = 0.09 * cell, octaves = 9, "
                    "lacunarity = 2.2, gain = 0.45, finest = 1600)"},
        {.kind = LW_TERRAIN_PART_OCCURS, .formula = "1 - 0.6 * coarse * (1 - upland)"},
        {.kind = LW_TERRAIN_PART_HEIGHT,
         .formula = "min(rise, 0.1 * rise + 1.2 * abs(ground)) * "
                    "(hills - 0.4 * smoothstep(0.3, 0, ground / max(rise, 1)))"}};
    lw_terrain_type_desc desc = {.part_count = LWI_COUNT(parts), .name = "relief", .parts = parts};
    lwi_setting setting = lwi_terrain_setting(terrain, &terrain->content, error);
    setting.cell = sheet->place.cell;
    return lwi_type_create(&setting, &desc, &sheet->relief);
}

static lw_status add_sheet(lw_terrain *terrain, lwi_sheet_place place, const lw_surface *surface,
                           const lwi_texel *cells, lw_error *error)
{
    lwi_sheet *sheet = &terrain->sheets[terrain->sheet_count++];
    sheet->place = place;
    sheet->texels = lwi_alloc(terrain->context, place.size[0], place.size[1] * sizeof(lwi_texel));
    if (!sheet->texels)
        return lwi_fail_memory(error);
    if (surface) {
        fill f = {sheet, surface, cells};
        lwi_parallel(terrain->context, place.size[1], ROW_GRAIN, fill_rows, &f);
        /* Hexagons are sampled twice as finely instead, and left smooth. */
        bool sharp = surface->kind == LW_SURFACE_SPHERE || surface->kind == LW_SURFACE_GRID;
        if (sharp && terrain->detail == 0)
            sharpen(sheet);
        else if (sharp && !sharpen_land(terrain->context, sheet))
            return lwi_fail_memory(error);
        join_seams(sheet, surface->wrap);
    } else {
        for (uint32_t i = 0; i < place.size[0] * place.size[1]; i++)
            sheet->texels[i] = lwi_plain_texel();
    }
    return add_relief(terrain, sheet, error);
}

/* A face has full weight to just beyond its edge, so some face has that everywhere. */
static lwi_sheet_place place_face(const lw_surface *sphere, int face)
{
    static const lwi_vec3 axes[3] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    const double fade = 1.5, beyond = 1.75;
    double side = LWI_MAX(ceil(2 * FACE_DETAIL * sphere->radius / sphere->spacing), LEAST_FACE);
    double extent = 1 + 2 * beyond / side;
    return (lwi_sheet_place){
        .centre = lwi_scale(axes[face / 2], face % 2 ? -1 : 1),
        .axes = {axes[(face / 2 + 1) % 3], axes[(face / 2 + 2) % 3]},
        .scale = {side / 2, side / 2},
        .horizon = 1 / sqrt(1 + 2 * extent * extent) - 1e-6,
        .margin = LWI_APRON - 0.5 - beyond,
        .fade = fade,
        .cell = sphere->spacing,
        .size = {(uint32_t)side + 2 * LWI_APRON, (uint32_t)side + 2 * LWI_APRON}};
}

static lwi_sheet_place place_flat(const lw_surface *grid)
{
    uint32_t split = grid->kind == LW_SURFACE_GRID ? 1 : 2;
    return (lwi_sheet_place){
        .centre = {grid->width / 2, 0, grid->depth / 2},
        .scale = {split / grid->pitch_x, split / grid->pitch_z},
        .cell = grid->spacing,
        .size = {split * grid->columns + 2 * LWI_APRON, split * grid->rows + 2 * LWI_APRON}};
}

static lwi_sheet_place place_region(const lw_planet *planet, double parent_cell)
{
    const lwi_region *region = planet->region;
    const lw_surface *grid = planet->surface;
    lwi_sheet_place place = place_flat(grid);
    place.centre = region->centre;
    place.margin = LWI_APRON;
    place.fade = lwi_clamp(REGION_FADE * LWI_MIN(grid->columns, grid->rows), 2, MOST_FADE);
    place.calm = LWI_MAX(CALM * parent_cell / grid->spacing, 1);
    if (region->radius == 0)
        return place;
    double x = region->half_width + place.calm / place.scale[0];
    double z = region->half_depth + place.calm / place.scale[1];
    double spread = (x * x + z * z) / (4 * region->radius * region->radius);
    place.centre = region->up;
    place.axes[0] = region->east;
    place.axes[1] = region->south;
    place.bias = 1;
    place.scale[0] *= 2 * region->radius;
    place.scale[1] *= 2 * region->radius;
    place.horizon = (1 - spread) / (1 + spread) - 1e-9;
    return place;
}

/* `region` is NULL for the surface under all others. */
static lw_status add_surface(lw_terrain *terrain, const lw_surface *surface,
                             const lw_planet *region, lw_error *error)
{
    lwi_texel *cells;
    LWI_TRY(lwi_survey(terrain->context, surface, &cells, error));
    lw_status status = LW_OK;
    if (surface->kind != LW_SURFACE_SPHERE)
        status = add_sheet(terrain,
                           region ? place_region(region, terrain->sheets->place.cell)
                                  : place_flat(surface),
                           surface, cells, error);
    for (int face = 0; surface->kind == LW_SURFACE_SPHERE && face < 6 && status == LW_OK; face++)
        status = add_sheet(terrain, place_face(surface, face), surface, cells, error);
    lwi_free(cells);
    return status;
}

lw_status lwi_sheets_create(lw_terrain *terrain, const lw_planet *planet, const lw_surface *surface,
                            lw_error *error)
{
    uint32_t regions = planet ? planet->region_count : 0;
    terrain->sheets = lwi_alloc_zero(terrain->context, 6 + regions, sizeof *terrain->sheets);
    if (!terrain->sheets)
        return lwi_fail_memory(error);
    if (!surface)
        return add_sheet(terrain, (lwi_sheet_place){.cell = PLAIN_CELL, .size = {3, 3}}, NULL, NULL,
                         error);
    terrain->radius = surface->radius;
    terrain->extent[0] = surface->width;
    terrain->extent[1] = surface->depth;
    terrain->wrap = surface->wrap;
    LWI_TRY(add_surface(terrain, surface, NULL, error));
    for (uint32_t i = 0; i < regions; i++)
        LWI_TRY(add_surface(terrain, planet->regions[i]->surface, planet->regions[i], error));
    return LW_OK;
}
