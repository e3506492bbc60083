/* One step of erosion: uplift, creep and rivers, with the drainage found anew. */
#include "planet/erosion.h"

/* Raises the land, among which are now the deltas that the last step built. */
static void raise_land(lwi_erosion *erosion)
{
    uint8_t *outlet = erosion->drainage.outlet;
    double raised = 0;
    for (uint32_t cell = 0; cell < erosion->surface->count; cell++) {
        float old = erosion->height[cell];
        if (outlet[cell] == LWI_OUTLET_SEA && old >= 0)
            outlet[cell] = LWI_OUTLET_NONE;
        if (outlet[cell])
            continue;
        erosion->height[cell] = lwi_tidy_height(old + erosion->uplift[cell] * erosion->share);
        raised += (erosion->height[cell] - old) * lwi_surface_area(erosion->surface, cell);
    }
    erosion->moved.uplifted += raised;
}

bool lwi_erosion_step(lwi_erosion *erosion, uint64_t key)
{
    lwi_drainage *drainage = &erosion->drainage;
    erosion->key = key;
    drainage->wander = (uint32_t)key | 1;
    raise_land(erosion);
    /* Deltas can silt up the last of a small sea. */
    if (!memchr(drainage->outlet, LWI_OUTLET_SEA, erosion->surface->count))
        lwi_drainage_find_outlets(drainage, erosion->height);
    lwi_creep(erosion);
    if (!lwi_drainage_route(drainage, erosion->height))
        return false;
    lwi_erode_rivers(erosion);
    return true;
}
