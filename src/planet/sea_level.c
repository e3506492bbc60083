/* The level at which a field is cut to leave the ocean its share: a quantile by area. */
#include "planet/land.h"

#include "core/random.h"
#include "core/sort.h"

/* Cells that are sampled, which gives the share to about 0.002. */
#define SEA_SAMPLES 65536

/* Just beyond the field's lowest value for a `side` of -1, or its highest for 1. */
static float beyond(const float *field, uint32_t count, float side)
{
    float most = side * field[0];
    for (uint32_t cell = 1; cell < count; cell++)
        most = LWI_MAX(most, side * field[cell]);
    return side * (most + 0.5f);
}

lw_status lwi_find_sea_level(lwi_stage *stage, const float *field, float *level)
{
    const lw_surface *surface = stage->surface;
    double fraction = stage->desc->ocean_fraction, total = 0;
    if (fraction == 0 || fraction == 1) {
        *level = beyond(field, surface->count, fraction == 0 ? -1.0f : 1.0f);
        return LW_OK;
    }
    uint32_t count = LWI_MIN(surface->count, SEA_SAMPLES);
    uint64_t *samples = lwi_scratch_alloc(&stage->scratch, 2 * count, sizeof *samples);
    if (!samples)
        return lwi_fail_memory(stage->error);
    for (uint32_t i = 0; i < count; i++) {
        uint32_t cell =
            count == surface->count ? i : lwi_below(LWI_PURPOSE_LAND, i, surface->count);
        samples[i] = lwi_sort_item(field[cell], cell);
        total += lwi_surface_area(surface, cell);
    }
    lwi_sort(samples, samples + count, count);
    double left = fraction * total;
    uint32_t at = 0;
    while (at + 1 < count && (left -= lwi_surface_area(surface, (uint32_t)samples[at])) > 0)
        at++;
    *level = field[(uint32_t)samples[at]];
    return LW_OK;
}
