/* A fluid as a field on a box of cells, negative inside, for its mesh and for lava's rock.
 *
 * Each point within one cell of the fluid takes the highest level among its neighbours, and its
 * value is its height above that. So at rest the surface is exactly level, and runs on into the
 * ground. Air that is below that level but still dry is outside. */
#ifndef LWI_FLUID_SHEET_H
#define LWI_FLUID_SHEET_H

#include "voxel/fluids/bricks.h"

/* Levels that differ by less count as one. */
#define LWI_RIPPLE (LWI_FULL / 8)

enum {
    LWI_SHEET_NEAR = 1, /* Within a cell of the fluid. No other point has a value. */
    LWI_SHEET_SOLID = 2,
    LWI_SHEET_RESERVOIR = 4,
    LWI_SHEET_UNSETTLED = 8 /* Its value is not its height above a level. */
};

typedef struct lwi_sheet_point {
    int32_t height, floor; /* From the sheet's base. */
    int32_t level;         /* Of its own fluid, or its reservoir. */
    int32_t surface;
    float value; /* Cells. */
    uint16_t amount;
    uint16_t flags;
} lwi_sheet_point;

/* Fluid may be put in any point but the outermost. */
typedef struct lwi_sheet {
    int64_t first[3];
    int32_t count[3];
    uint32_t level;
    int64_t base;
    lwi_sheet_point *points; /* x runs fastest. */
} lwi_sheet;

/* Gives a bed that lasts until the next call. */
typedef lw_status lwi_bed_fn(void *user, lwi_brick_key key, const lwi_bed **bed);

/* Empties the points and sets the base. */
void lwi_sheet_clear(const lw_voxel *voxel, lwi_sheet *sheet);

/* Finds the values from the amounts. Above level 0 the caller has given the levels too. */
lw_status lwi_sheet_shape(lwi_sheet *sheet, bool joins_reservoirs, lwi_bed_fn *bed_at, void *user);

static inline size_t lwi_sheet_size(const lwi_sheet *sheet)
{
    return (size_t)sheet->count[0] * (size_t)sheet->count[1] * (size_t)sheet->count[2];
}

static inline int32_t lwi_sheet_stride(const lwi_sheet *sheet, int axis)
{
    return axis == 0 ? 1 : axis == 1 ? sheet->count[0] : sheet->count[0] * sheet->count[1];
}

/* NULL unless the cell is `margin` or more from the sheet's outermost. */
static inline lwi_sheet_point *lwi_sheet_at(const lwi_sheet *sheet, const int64_t cell[3],
                                            int margin)
{
    int64_t place = 0;
    for (int axis = 2; axis >= 0; axis--) {
        int64_t along = cell[axis] - sheet->first[axis];
        if (along < margin || along >= sheet->count[axis] - margin)
            return NULL;
        place = place * sheet->count[axis] + along;
    }
    return sheet->points + place;
}

#endif
