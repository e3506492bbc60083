/* A run of points on its way through the terrain. For kernels alone.
 *
 * Work is skipped only where it would add exactly 0 at every point of the run, so a point's result
 * never depends on its company. */
#ifndef LWI_TERRAIN_RUN_H
#define LWI_TERRAIN_RUN_H

#include "core/simd_doubles.h"
#include "terrain/terrain.h"

/* Enough to hide the cost of an operation, and few enough for a small stack. */
#define LWI_RUN 32

/* A value for each point. */
typedef union lwi_row {
    vd v[LWI_RUN / LWI_DOUBLE_LANES];
    double at[LWI_RUN];
} lwi_row;

/* The texels round one, kept since the next points are likely to want them too. */
typedef struct lwi_patch {
    const lwi_texel *middle;
    double values[9][LWI_SMOOTH_CHANNELS];
} lwi_patch;

typedef struct lwi_terrain_run {
    lwi_row registers[LWI_REGISTERS];
    lwi_row datum[3], up[3];
    lwi_row strengths[LW_TERRAIN_MAX_TYPES], strongest;
    lwi_row per_claim; /* 1 over the sum of the types' claims. */
    const lw_terrain *terrain;
    double resolution;
    uint32_t count;   /* Of points. The last is repeated to fill a vector of floats. */
    uint32_t vectors; /* Of doubles. */
    uint32_t present_count;
    uint8_t present[LW_TERRAIN_MAX_TYPES]; /* The types with a share in any point. */
    const lwi_type *type;                  /* Whose lets are in the registers. */
    uint32_t known_lets;
    bool pulled;
    lwi_pull pulls[LWI_RUN];
    lwi_vec3 points[LWI_RUN]; /* The datum again, as the features take it. */
    lwi_patch patch;
} lwi_terrain_run;

/* NOLINTNEXTLINE(bugprone-macro-parentheses): `i` is declared here. */
#define LWI_EACH(run, i) for (uint32_t i = 0, i##_end = (run)->vectors; i < i##_end; i++)

LWI_INLINE void lwi_row_fill(const lwi_terrain_run *run, lwi_row *row, double value)
{
    LWI_EACH(run, i)
        row->v[i] = vd_set(value);
}

LWI_INLINE bool lwi_row_any_positive(const lwi_terrain_run *run, const lwi_row *row)
{
    vd most = vd_set(0);
    LWI_EACH(run, i)
        most = vd_max(most, row->v[i]);
    return vd_any_positive(most);
}

/* What a type claims, which is its share before the shares are made to sum to 1. */
LWI_INLINE vd lwi_claim(const lwi_terrain_run *run, uint32_t type, uint32_t i)
{
    vd lead = vd_max(run->strengths[type].v[i] - LWI_RIVAL * run->strongest.v[i], vd_set(0));
    return lead * lead;
}

LWI_INLINE vd lwi_share(const lwi_terrain_run *run, uint32_t type, uint32_t i)
{
    return lwi_claim(run, type, i) * run->per_claim.v[i];
}

/* The altitude of ground that would be at `height` but for the features. */
LWI_INLINE double lwi_pulled_height(const lwi_terrain_run *run, uint32_t point, double height)
{
    if (!run->pulled)
        return height;
    const lwi_pull *pull = &run->pulls[point];
    height = lwi_lerp(height, pull->altitude, pull->weight);
    return LWI_MAX(height, pull->floor);
}

#define lwi_run_begin LWI_KERNEL(lwi_run_begin)
#define lwi_run_load LWI_KERNEL(lwi_run_load)
#define lwi_run_pull LWI_KERNEL(lwi_run_pull)
#define lwi_run_sheets LWI_KERNEL(lwi_run_sheets)
#define lwi_run_formula LWI_KERNEL(lwi_run_formula)
#define lwi_run_noise LWI_KERNEL(lwi_run_noise)
#define lwi_run_type_height LWI_KERNEL(lwi_run_type_height)
#define lwi_run_height LWI_KERNEL(lwi_run_height)
#define lwi_run_find_top LWI_KERNEL(lwi_run_find_top)
#define lwi_run_mixes LWI_KERNEL(lwi_run_mixes)

void lwi_run_begin(lwi_terrain_run *run, const lw_terrain *terrain, double resolution);

/* Takes up to LWI_RUN of `count` positions, and finds so many channels and the types' shares. */
void lwi_run_load(lwi_terrain_run *run, const double *positions, size_t count, int channels);
void lwi_run_sheets(lwi_terrain_run *run, int channels);
void lwi_run_pull(lwi_terrain_run *run);

/* The result lasts until the next formula is run. */
lwi_row *lwi_run_formula(lwi_terrain_run *run, const lwi_type *type, const lwi_code *code);
void lwi_run_noise(lwi_terrain_run *run, const lwi_operation *operation);

/* Metres that one type adds to the ground, and that all do by their shares. */
const lwi_row *lwi_run_type_height(lwi_terrain_run *run, const lwi_type *type);
void lwi_run_height(lwi_terrain_run *run, lwi_row *height);

/* Moves each point's altitude to that of the uppermost ground, shapes included. */
void lwi_run_find_top(lwi_terrain_run *run);

void lwi_run_mixes(const lw_terrain *terrain, const double *positions, const float *normals,
                   size_t count, double resolution, lw_material_mix *mixes);

#endif
