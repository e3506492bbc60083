/* From amounts in cells to a field. */
#include "voxel/fluids/sheet.h"

#include "core/bits.h"

/* A point's flags hold, from this bit up, the ways in which its solid cell faces the air. */
#define FACING 8

/* The value of dry air beside fluid; and of running fluid, from its thinnest to a full cell. */
#define DRY 0.35f
#define THINNEST (-0.1f)
#define THICKEST (-0.6f)
#define DEEPEST (-2.0f)

void lwi_sheet_clear(const lw_voxel *voxel, lwi_sheet *sheet)
{
    memset(sheet->points, 0, lwi_sheet_size(sheet) * sizeof *sheet->points);
    sheet->base = lwi_cell_height(voxel, sheet->first);
}

/* Marks the points about each that is wet, or raises their surfaces to its level. From a point in
 * the ground that goes no deeper, lest it come out behind a thin wall. */
static void dilate(const lwi_sheet *sheet, bool raises)
{
    static const uint32_t WAYS[3] = {1, 0, 2}; /* As bits, for a step of -1, 0 or 1 along x. */
    ptrdiff_t row = lwi_sheet_stride(sheet, 1), layer = lwi_sheet_stride(sheet, 2);
    const lwi_sheet_point *end = sheet->points + lwi_sheet_size(sheet);
    for (lwi_sheet_point *point = sheet->points; point < end; point++) {
        if (!point->amount)
            continue;
        int32_t level = point->level;
        uint32_t to_air = (uint32_t)point->flags >> FACING;
        uint32_t from_air = (to_air & 0x15) << 1 | (to_air >> 1 & 0x15);
        for (int i = 0; i < 9; i++) {
            lwi_sheet_point *near = point + (i / 3 - 1) * layer + (i % 3 - 1) * row - 1;
            for (int x = 0; x < 3; x++) {
                uint32_t ways = WAYS[x] | WAYS[i % 3] << 2 | WAYS[i / 3] << 4;
                if (!raises)
                    near[x].flags = LWI_SHEET_NEAR;
                else if (!to_air ||
                         lwi_count_bits(ways & from_air) <= lwi_count_bits(ways & to_air))
                    near[x].surface = LWI_MAX(near[x].surface, level);
            }
        }
    }
}

static void read_cell(const lwi_sheet *sheet, const lwi_bed *bed, uint32_t index,
                      lwi_sheet_point *point)
{
    int32_t base = (int32_t)(bed->base - sheet->base), top = base + bed->top[index];
    point->height = top - LWI_FULL / 2;
    point->floor = top - bed->capacity[index];
    point->surface = INT32_MIN;
    point->flags |= bed->traits[index] & LWI_SOLID ? LWI_SHEET_SOLID : 0;
    point->flags |= (uint16_t)((bed->traits[index] & (LWI_SOLID - 1)) << FACING);
    if (point->amount && sheet->level == 0) {
        point->level = LWI_MIN(point->floor + point->amount, top);
    } else if (!point->amount && bed->traits[index] & LWI_RESERVOIR) {
        point->flags |= LWI_SHEET_RESERVOIR;
        point->level = base + bed->water_level[index];
    }
}

static lw_status read_brick(const lwi_sheet *sheet, lwi_brick_key key, lwi_bed_fn *bed_at,
                            void *user)
{
    const lwi_bed *bed = NULL;
    int64_t corner[3];
    int32_t from[3], to[3], offset[3];
    lwi_cell_place(key, 0, corner);
    for (int axis = 0; axis < 3; axis++) {
        offset[axis] = (int32_t)(corner[axis] - sheet->first[axis]);
        from[axis] = LWI_MAX(-offset[axis], 0);
        to[axis] = LWI_MIN(sheet->count[axis] - offset[axis], LWI_BRICK_SIDE);
    }
    for (int32_t z = from[2]; z < to[2]; z++) {
        for (int32_t y = from[1]; y < to[1]; y++) {
            int32_t row = ((z + offset[2]) * sheet->count[1] + y + offset[1]) * sheet->count[0];
            for (int32_t x = from[0]; x < to[0]; x++) {
                lwi_sheet_point *point = &sheet->points[row + x + offset[0]];
                if (point->flags && !bed)
                    LWI_TRY(bed_at(user, key, &bed));
                if (point->flags)
                    read_cell(sheet, bed, (uint32_t)(x | y << 3 | z << 6), point);
            }
        }
    }
    return LW_OK;
}

/* Whether some air lies beside the point, well below it, that its fluid has not filled. */
static bool is_falling(const lwi_sheet *sheet, const lwi_sheet_point *point)
{
    for (int way = 0; way < LWI_WAYS; way++) {
        int32_t stride = lwi_sheet_stride(sheet, way >> 1);
        const lwi_sheet_point *next = point + (way & 1 ? stride : -stride);
        if (!(next->flags & (LWI_SHEET_SOLID | LWI_SHEET_RESERVOIR)) &&
            next->height < point->height - LWI_FULL / 2 &&
            next->floor + next->amount < LWI_MIN(point->floor, next->height) - LWI_RIPPLE)
            return true;
    }
    return false;
}

static void set_value(const lwi_sheet *sheet, lwi_sheet_point *point, bool joins_reservoirs)
{
    int32_t surface = point->surface;
    bool joined = joins_reservoirs && point->flags & LWI_SHEET_RESERVOIR;
    point->value = (float)((int64_t)point->height - (joined ? point->level : surface)) / LWI_FULL;
    point->value = LWI_MAX(point->value, DEEPEST);
    if (joined || point->flags & LWI_SHEET_SOLID)
        return;
    if (!point->amount) {
        if (surface > point->height && surface > point->floor + LWI_RIPPLE) {
            point->value = DRY;
            point->flags |= LWI_SHEET_UNSETTLED;
        }
    } else if (sheet->level == 0 && point->level < point->height + LWI_FULL / 2 - LWI_RIPPLE &&
               (surface > point->height + LWI_FULL || is_falling(sheet, point))) {
        float fill = sqrtf((float)point->amount / LWI_FULL);
        point->value = THINNEST + (THICKEST - THINNEST) * fill;
        point->flags |= LWI_SHEET_UNSETTLED;
    }
}

lw_status lwi_sheet_shape(lwi_sheet *sheet, bool joins_reservoirs, lwi_bed_fn *bed_at, void *user)
{
    dilate(sheet, false);
    int64_t last[3];
    for (int axis = 0; axis < 3; axis++)
        last[axis] = sheet->first[axis] + sheet->count[axis] - 1;
    lwi_brick_key least = lwi_key_of(sheet->first), most = lwi_key_of(last);
    for (int32_t z = least.at[2]; z <= most.at[2]; z++) {
        for (int32_t y = least.at[1]; y <= most.at[1]; y++) {
            for (int32_t x = least.at[0]; x <= most.at[0]; x++)
                LWI_TRY(read_brick(sheet, (lwi_brick_key){{x, y, z}}, bed_at, user));
        }
    }
    dilate(sheet, true);
    for (size_t i = 0, size = lwi_sheet_size(sheet); i < size; i++) {
        if (sheet->points[i].flags)
            set_value(sheet, &sheet->points[i], joins_reservoirs);
    }
    for (size_t i = 0, size = lwi_sheet_size(sheet); i < size; i++) {
        if (sheet->points[i].surface == INT32_MIN)
            sheet->points[i].flags = 0;
    }
    return LW_OK;
}
