/* The random fields from which continents are made, and the host's guide among them. */
#include "planet/land.h"

#include "core/random.h"

/* Radians by which noise of 1 moves the plates, and the share of that which moves the rest. More
 * of the latter would smear the coasts into swirls. */
#define PLATE_WARP 0.48
#define TEXTURE_WARP 0.3

/* The guide is blurred over this many cells, so that a hard edge still gets a shelf and bays. */
#define GUIDE_CELLS 3000

/* Deviations of the splats that a guide of 1 is worth. */
#define GUIDE_STRENGTH 8.0f

/* Octaves are most of the cost, and these span the same scales with fewer than 2 would. */
#define LACUNARITY 2.4

static const struct {
    double scale, gain; /* The scale is in radians. */
    uint32_t octaves;
} recipes[LWI_FIELD_COUNT] = {
    [LWI_FIELD_WARP_X] = {0.7, 0.45, 4},  [LWI_FIELD_WARP_Y] = {0.7, 0.45, 4},
    [LWI_FIELD_WARP_Z] = {0.7, 0.45, 4},  [LWI_FIELD_COAST] = {0.44, 0.52, 3},
    [LWI_FIELD_RAGGED] = {0.07, 0.54, 5}, [LWI_FIELD_MARGIN] = {0.5, 0.45, 2},
    [LWI_FIELD_SWELL] = {0.4, 0.45, 3},   [LWI_FIELD_VIGOUR] = {0.23, 0.55, 2},
    [LWI_FIELD_SCALLOP] = {0.3, 0.5, 1},  [LWI_FIELD_HILLS] = {0.1, 0.57, 5},
    [LWI_FIELD_PEAKS] = {0.028, 0.45, 2}, [LWI_FIELD_SUTURE] = {0.75, 0.28, 3},
    [LWI_FIELD_OROGENY] = {0.45, 0.4, 1}, [LWI_FIELD_RIDGES] = {0.075, 0.5, 4},
    [LWI_FIELD_ROCK] = {0.1, 0.76, 4},
};

static lw_status make_noise(lwi_land_fields *fields, const lwi_stage *stage, uint64_t key)
{
    const lwi_land_space *space = fields->space;
    for (int field = 0; field < LWI_FIELD_COUNT; field++) {
        lw_noise_desc desc;
        lw_noise_desc_init(&desc, sizeof desc);
        desc.seed = lwi_draw(key, (uint64_t)field);
        desc.scale = recipes[field].scale;
        desc.lacunarity = LACUNARITY;
        desc.gain = recipes[field].gain;
        desc.octaves = recipes[field].octaves;
        desc.fractal = field == LWI_FIELD_RIDGES ? LW_FRACTAL_RIDGED : LW_FRACTAL_FBM;
        desc.period[0] = space->wrap & LW_WRAP_X ? space->width : 0;
        desc.period[2] = space->wrap & LW_WRAP_Z ? space->depth : 0;
        LWI_TRY(
            lw_noise_create(stage->surface->context, &desc, &fields->noise[field], stage->error));
    }
    return LW_OK;
}

static lw_status make_splats(lwi_land_fields *fields, const lwi_stage *stage, uint64_t key)
{
    const lwi_land_space *space = fields->space;
    lw_splat_desc desc;
    lw_splat_desc_init(&desc, sizeof desc);
    desc.seed = key;
    desc.profile = LW_PROFILE_SMOOTH;
    desc.count = 220;
    desc.min_radius = 0.25;
    desc.max_radius = 0.7;
    if (!space->round) {
        /* A long thin map has larger splats rather than more. */
        desc.domain = LW_SPLAT_TILE;
        desc.extent = LWI_MAX(space->width, space->depth);
        double stretch = LWI_MAX(desc.extent / 20, 1), side = desc.extent / stretch;
        desc.count = (uint32_t)(desc.count * side * side / (4 * LWI_PI));
        desc.min_radius *= stretch;
        desc.max_radius *= stretch;
    }
    return lw_splat_create(stage->surface->context, &desc, &fields->splats, stage->error);
}

static lw_status blur_guide(lwi_land_fields *fields, lwi_stage *stage, const float *guide)
{
    const lwi_land_space *space = fields->space;
    lw_surface_desc desc;
    lw_surface_desc_init(&desc, sizeof desc);
    desc.cells = LWI_MAX(LWI_MIN(stage->surface->count, GUIDE_CELLS), LW_SURFACE_MIN_SPHERE_CELLS);
    if (!space->round) {
        double side = sqrt(4 * LWI_PI / desc.cells);
        desc.kind = LW_SURFACE_GRID;
        desc.wrap = space->wrap;
        desc.columns = (uint32_t)lwi_clamp(space->width / side, 3, GUIDE_CELLS);
        desc.rows = (uint32_t)lwi_clamp(space->depth / side, 3, GUIDE_CELLS);
    }
    LWI_TRY(lw_surface_create(stage->surface->context, &desc, &fields->guide_cells, stage->error));
    fields->guide = lwi_scratch_alloc(&stage->scratch, fields->guide_cells->count, sizeof(float));
    if (!fields->guide)
        return lwi_fail_memory(stage->error);
    lwi_surface_resample(stage->surface, guide, fields->guide_cells, fields->guide,
                         LW_RESAMPLE_MEAN);
    return LW_OK;
}

lw_status lwi_land_fields_init(lwi_land_fields *fields, lwi_stage *stage,
                               const lwi_land_space *space, const float *guide)
{
    uint64_t key = lwi_key(stage->desc->seed, LWI_PURPOSE_LAND);
    fields->space = space;
    LWI_TRY(make_noise(fields, stage, key));
    LWI_TRY(make_splats(fields, stage, lwi_draw(key, LWI_FIELD_COUNT)));
    return guide ? blur_guide(fields, stage, guide) : LW_OK;
}

void lwi_land_fields_free(lwi_land_fields *fields)
{
    for (int field = 0; field < LWI_FIELD_COUNT; field++)
        lw_noise_destroy(fields->noise[field]);
    lw_splat_destroy(fields->splats);
    lw_surface_destroy(fields->guide_cells);
}

static void sample_tile(const lwi_land_fields *fields, const lwi_vec3 *places, uint32_t count,
                        double back_x, double back_z, float *out)
{
    double flat[2 * LWI_LAND_BATCH];
    for (uint32_t i = 0; i < count; i++) {
        flat[2 * i] = places[i].x - back_x;
        flat[2 * i + 1] = places[i].z - back_z;
    }
    lw_splat_points(fields->splats, flat, count, out);
}

/* The tile is square, so it wraps with a map's longer side. If the shorter side wraps, its end
 * fades into what lies before its start, in a way that keeps the deviation. */
static void sample_flat_splats(const lwi_land_fields *fields, const lwi_vec3 *places,
                               lwi_land_batch *batch)
{
    const lwi_land_space *space = fields->space;
    bool wide = space->width >= space->depth;
    sample_tile(fields, places, batch->count, 0, 0, batch->continent);
    if (!(space->wrap & (wide ? LW_WRAP_Z : LW_WRAP_X)))
        return;
    float before[LWI_LAND_BATCH];
    sample_tile(fields, places, batch->count, wide ? 0 : space->width, wide ? space->depth : 0,
                before);
    for (uint32_t i = 0; i < batch->count; i++) {
        double along = wide ? batch->place[i].z / space->depth : batch->place[i].x / space->width;
        double fade = lwi_smoothstep(0.6, 1, along);
        batch->continent[i] = (float)(lwi_lerp(batch->continent[i], before[i], fade) /
                                      sqrt(1 - 2 * fade * (1 - fade)));
    }
}

static void add_guide(const lwi_land_fields *fields, const lwi_vec3 *places, lwi_land_batch *batch)
{
    const lw_surface *cells = fields->guide_cells;
    uint32_t hint = LW_NO_CELL;
    for (uint32_t i = 0; i < batch->count; i++) {
        lwi_vec3 at = places[i];
        if (!fields->space->round) {
            at.x *= cells->width / fields->space->width;
            at.z *= cells->depth / fields->space->depth;
        }
        lwi_stencil stencil;
        lwi_surface_stencil(cells, at, &hint, &stencil);
        batch->continent[i] += GUIDE_STRENGTH * lwi_stencil_apply(&stencil, fields->guide);
    }
}

void lwi_land_sample(const lwi_land_fields *fields, lwi_land_batch *batch)
{
    /* Noise is 0 on its lattice, so a flat world is lifted off the lattice's planes. */
    const lwi_vec3 lift = {0, fields->space->round ? 0 : 0.2371, 0};
    lwi_vec3 *places = batch->texture;
    for (uint32_t i = 0; i < batch->count; i++)
        places[i] = lwi_add(batch->place[i], lift);
    for (int field = 0; field <= LWI_FIELD_WARP_Z; field++)
        lw_noise_points(fields->noise[field], (const double *)places, batch->count,
                        batch->field[field]);
    for (uint32_t i = 0; i < batch->count; i++) {
        lwi_vec3 warp = {batch->field[LWI_FIELD_WARP_X][i], batch->field[LWI_FIELD_WARP_Y][i],
                         batch->field[LWI_FIELD_WARP_Z][i]};
        warp = lwi_scale(warp, PLATE_WARP);
        batch->warped[i] = lwi_land_step(fields->space, batch->place[i], warp);
        places[i] = lwi_add(places[i], lwi_scale(warp, TEXTURE_WARP));
    }
    for (int field = LWI_FIELD_COAST; field <= LWI_FIELD_PEAKS; field++)
        lw_noise_points(fields->noise[field], (const double *)places, batch->count,
                        batch->field[field]);
    if (fields->space->round)
        lw_splat_points(fields->splats, (const double *)batch->warped, batch->count,
                        batch->continent);
    else
        sample_flat_splats(fields, batch->warped, batch);
    if (fields->guide)
        add_guide(fields, places, batch);
}

void lwi_land_sample_continents(const lwi_land_fields *fields, lwi_land_batch *batch,
                                const double *crust, double least)
{
    lwi_vec3 places[LWI_LAND_BATCH];
    uint32_t wanted[LWI_LAND_BATCH], count = 0;
    for (uint32_t i = 0; i < batch->count; i++) {
        if (crust[i] >= least) {
            places[count] = batch->texture[i];
            wanted[count++] = i;
        }
    }
    for (int field = LWI_FIELD_PEAKS + 1; field < LWI_FIELD_COUNT; field++) {
        float values[LWI_LAND_BATCH];
        memset(batch->field[field], 0, sizeof batch->field[field]);
        if (count > 0)
            lw_noise_points(fields->noise[field], (const double *)places, count, values);
        for (uint32_t i = 0; i < count; i++)
            batch->field[field][wanted[i]] = values[i];
    }
}
