/* Hillslope diffusion: soil crosses each border between two land cells in proportion to the slope,
 * so what one loses the other gains. */
#include "planet/erosion.h"

#include "core/jobs.h"

/* Diffusivity times the whole span at strength 1, in m^2. Against the rivers' cutting it makes
 * hillsides about 40 m long. */
#define CREEP 9000.0

/* Limits that keep an explicit pass stable: the share of a cell's area that may diffuse in it,
 * among equal cells and among a sphere's, and a border's length over the distance across it. */
#define MOST_ON_A_GRID 0.125
#define MOST_ON_A_SPHERE 0.06
#define MOST_CONDUCTANCE 1.5f

/* Cells much finer than the hillsides get no more passes than this in a step, and so less creep. */
#define MOST_PASSES 4

/* Below this share, as on cells of many kilometres, creep would hardly change a float. */
#define LEAST_A_STEP 1e-5

typedef struct creep {
    lwi_erosion *erosion;
    float spread;      /* m^2 in one pass. */
    const float *land; /* 1, or 0 at an outlet. */
} creep;

static float conductance_of(lwi_ring ring, uint32_t k)
{
    return LWI_MIN(ring.border[k] * ring.reach[k], MOST_CONDUCTANCE);
}

static void diffuse_cells(void *data, size_t begin, size_t end)
{
    const creep *job = data;
    const lw_surface *surface = job->erosion->surface;
    const float *height = job->erosion->height;
    for (uint32_t cell = (uint32_t)begin; cell < end; cell++) {
        float inflow = 0;
        lwi_ring ring = lwi_surface_ring(surface, cell);
        for (uint32_t k = 0; k < ring.count && job->land[cell] > 0; k++) {
            uint32_t next = cell + (uint32_t)ring.step[k];
            inflow += conductance_of(ring, k) * job->land[next] * (height[next] - height[cell]);
        }
        job->erosion->change[cell] =
            inflow * (job->spread / (float)lwi_surface_area(surface, cell));
    }
}

static void diffuse_rows(void *data, size_t begin, size_t end)
{
    const creep *job = data;
    const lwi_erosion *erosion = job->erosion;
    const lw_surface *surface = erosion->surface;
    for (uint32_t row = (uint32_t)begin; row < end; row++) {
        uint32_t first = row * surface->columns, last = first + surface->columns - 1;
        if (!lwi_row_has_run(surface, row)) {
            diffuse_cells(data, first, last + 1);
            continue;
        }
        lwi_ring ring = lwi_surface_ring(surface, first + 1);
        float conductance[LWI_MAX_RING],
            rate = job->spread / (float)lwi_surface_area(surface, first);
        for (uint32_t k = 0; k < ring.count; k++)
            conductance[k] = conductance_of(ring, k);
        diffuse_cells(data, first, first + 1);
        erosion->drainage.kernels->diffuse(ring, conductance, erosion->height, job->land, rate,
                                           first + 1, last, erosion->change);
        diffuse_cells(data, last, last + 1);
    }
}

static void apply_changes(void *data, size_t begin, size_t end)
{
    const creep *job = data;
    float *restrict height = job->erosion->height, *restrict sediment = job->erosion->sediment;
    const float *restrict change = job->erosion->change;
    for (size_t cell = begin; cell < end; cell++) {
        float moved = lwi_tidy_height(change[cell]);
        height[cell] = lwi_tidy_height(height[cell] + moved);
        sediment[cell] = LWI_MAX(sediment[cell] + moved, 0);
    }
}

void lwi_creep(lwi_erosion *erosion)
{
    const lw_surface *surface = erosion->surface;
    double cell_area = surface->spacing * surface->spacing, spread = CREEP * erosion->share;
    if (spread < LEAST_A_STEP * cell_area)
        return;
    double most =
        cell_area * (surface->kind == LW_SURFACE_SPHERE ? MOST_ON_A_SPHERE : MOST_ON_A_GRID);
    int passes = (int)lwi_clamp(ceil(spread / most), 1, MOST_PASSES);
    float *land = erosion->plain;
    const uint8_t *outlet = erosion->drainage.outlet;
    for (uint32_t cell = 0, cells = surface->count; cell < cells; cell++)
        land[cell] = outlet[cell] ? 0.0f : 1.0f;

    creep job = {erosion, (float)LWI_MIN(spread / passes, most), land};
    for (int pass = 0; pass < passes; pass++) {
        if (surface->kind == LW_SURFACE_GRID)
            lwi_parallel(erosion->drainage.jobs, surface->rows, lwi_row_grain(surface),
                         diffuse_rows, &job);
        else
            lwi_parallel(erosion->drainage.jobs, surface->count, LWI_CELL_GRAIN, diffuse_cells,
                         &job);
        lwi_parallel(erosion->drainage.jobs, surface->count, 4 * LWI_CELL_GRAIN, apply_changes,
                     &job);
    }
}
