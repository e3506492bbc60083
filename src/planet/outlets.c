/* Telling the sea from hollows that merely lie below its level. */
#include "planet/outlets.h"

#include "core/maths.h"

/* On Earth the Baltic, Black and Red Seas, which coarse cells cut off from the ocean, each cover
 * about 0.08% of the globe, and the largest dry hollow covers less than 0.01%. */
#define SEA_SHARE 0.0005

/* On a map with a border, a hollow can be much of the map and still be no sea. */
#define SEA_AREA_IN_A_MAP 2.5e11 /* m^2 */

/* A mark for cells below 0 that have been seen and are no sea. */
#define HOLLOW 0xff

static bool touches_sea(const lw_surface *surface, const uint8_t *outlet, uint32_t cell)
{
    lwi_ring ring = lwi_surface_ring(surface, cell);
    for (uint32_t k = 0; k < ring.count; k++) {
        if (outlet[cell + (uint32_t)ring.step[k]] == LWI_OUTLET_SEA)
            return true;
    }
    return false;
}

/* Floods only until the body is known to be sea. The rest of it then finds a neighbour that is, in
 * a sweep that is many times as fast as a flood. */
static void mark_body(const lw_surface *surface, const float *height, uint32_t start,
                      uint8_t *outlet, uint32_t *queue)
{
    double area = 0, least = surface->open_edges ? SEA_AREA_IN_A_MAP : SEA_SHARE * surface->area;
    uint32_t end = 0;
    bool sea = false;
    outlet[start] = HOLLOW;
    queue[end++] = start;
    for (uint32_t at = 0; at < end && !sea; at++) {
        uint32_t cell = queue[at];
        area += lwi_surface_area(surface, cell);
        sea = area >= least || lwi_surface_on_border(surface, cell);
        lwi_ring ring = lwi_surface_ring(surface, cell);
        for (uint32_t k = 0; k < ring.count; k++) {
            uint32_t next = cell + (uint32_t)ring.step[k];
            sea |= outlet[next] == LWI_OUTLET_SEA;
            if (!outlet[next] && height[next] < 0) {
                outlet[next] = HOLLOW;
                queue[end++] = next;
            }
        }
    }
    for (uint32_t at = 0; sea && at < end; at++)
        outlet[queue[at]] = LWI_OUTLET_SEA;
}

static void mark_border(const lw_surface *surface, uint8_t *outlet)
{
    for (uint32_t row = 0; row < surface->rows; row++) {
        bool whole_row = row == 0 || row + 1 == surface->rows || surface->columns == 1;
        uint32_t stride = whole_row ? 1 : surface->columns - 1;
        for (uint32_t column = 0; column < surface->columns; column += stride) {
            uint32_t cell = row * surface->columns + column;
            if (!outlet[cell] && lwi_surface_on_border(surface, cell))
                outlet[cell] = LWI_OUTLET_BORDER;
        }
    }
}

bool lwi_find_outlets_around(const lw_surface *surface, const float *height,
                             const uint8_t *landlocked, uint8_t *outlet, uint32_t *queue)
{
    uint32_t count = surface->count;
    for (uint32_t cell = 0; cell < count; cell++)
        outlet[cell] = landlocked && landlocked[cell] ? HOLLOW : LWI_OUTLET_NONE;
    for (uint32_t cell = 0; cell < count; cell++) {
        if (height[cell] >= 0 || outlet[cell])
            continue;
        if (touches_sea(surface, outlet, cell))
            outlet[cell] = LWI_OUTLET_SEA;
        else
            mark_body(surface, height, cell, outlet, queue);
    }
    for (uint32_t cell = 0; cell < count; cell++)
        outlet[cell] = outlet[cell] == HOLLOW ? LWI_OUTLET_NONE : outlet[cell];
    mark_border(surface, outlet);
    return surface->open_edges || memchr(outlet, LWI_OUTLET_SEA, count);
}

bool lwi_find_outlets(const lw_surface *surface, const float *height, uint8_t *outlet,
                      uint32_t *queue)
{
    const uint8_t *landlocked = lwi_surface_layer(surface, "landlocked", LW_LAYER_U8);
    return lwi_find_outlets_around(surface, height, landlocked, outlet, queue);
}

uint32_t lwi_lowest_cell(const float *height, uint32_t count)
{
    uint32_t lowest = 0;
    for (uint32_t cell = 1; cell < count; cell++) {
        if (height[cell] < height[lowest])
            lowest = cell;
    }
    return lowest;
}
