/* Hillslope diffusion: soil crosses each border between two land cells in proportion to the slope,
 * so what one loses the other gains. */
#include "planet/erosion.h"

#include "core/jobs.h"

/* Diffusivity times the whole span at strength 1, in m^2. It rounds off about 45 m of a ridge. */
#define CREEP 2000.0

/* Limits that keep an explicit step stable on the most uneven cells: the share of a cell's area
 * that may diffuse in one step, and a border's length over the distance across it. */
#define MOST_A_STEP 0.08
#define MOST_CONDUCTANCE 1.5f

/* Below this share, as on cells of many kilometres, creep would not change a float. */
#define LEAST_A_STEP 1e-5

typedef struct creep {
    lwi_erosion *erosion;
    float spread; /* m^2 */
} creep;

static void find_changes(void *data, size_t begin, size_t end)
{
    const creep *job = data;
    const lw_surface *surface = job->erosion->surface;
    const uint8_t *outlet = job->erosion->drainage.outlet;
    const float *height = job->erosion->height;
    for (uint32_t cell = (uint32_t)begin; cell < end; cell++) {
        float inflow = 0;
        lwi_ring ring = lwi_surface_ring(surface, cell);
        for (uint32_t k = 0; k < ring.count && !outlet[cell]; k++) {
            uint32_t next = cell + (uint32_t)ring.step[k];
            float conductance = LWI_MIN(ring.border[k] * ring.reach[k], MOST_CONDUCTANCE);
            inflow += outlet[next] ? 0 : conductance * (height[next] - height[cell]);
        }
        job->erosion->change[cell] = inflow * job->spread / (float)lwi_surface_area(surface, cell);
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
    double cell_area = surface->spacing * surface->spacing;
    double spread = LWI_MIN(CREEP * erosion->share, MOST_A_STEP * cell_area);
    if (spread < LEAST_A_STEP * cell_area)
        return;
    creep job = {erosion, (float)spread};
    lwi_parallel(surface->context, surface->count, LWI_CELL_GRAIN, find_changes, &job);
    lwi_parallel(surface->context, surface->count, LWI_CELL_GRAIN, apply_changes, &job);
}
