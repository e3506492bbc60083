/* Sampling the ground and the terrain's waters for a brick. */
#include "voxel/fluids/bed.h"

#include "voxel/edits/ledger.h"

/* A cell with less room is closed: it would only pass pressure through cracks. */
#define LEAST_CAPACITY (LWI_FULL / 32.0)
#define DEEPEST 0x1p30

static const int STRIDES[3] = {1, LWI_HALO_SIDE, (LWI_HALO_SIDE * LWI_HALO_SIDE)};

static int halo_place(uint32_t index)
{
    return (int)((index & 7) + 1) + (int)((index >> 3 & 7) + 1) * STRIDES[1] +
           (int)((index >> 6) + 1) * STRIDES[2];
}

/* A bit for each way in which the surface lies before the next sample. */
static uint32_t crossings(const float *density)
{
    uint32_t solid = 0;
    for (int axis = 0; axis < 3; axis++)
        solid |= (uint32_t)(lwi_is_solid(density[-STRIDES[axis]]) |
                            lwi_is_solid(density[STRIDES[axis]]) << 1)
                 << 2 * axis;
    return lwi_is_solid(*density) ? solid ^ 63 : solid;
}

/* A density need not be a distance, so it is divided by its slope. */
static uint16_t capacity_at(const float *density, uint32_t crossed)
{
    bool solid = lwi_is_solid(*density);
    if (!crossed)
        return solid ? 0 : LWI_FULL;
    double squares = 0;
    for (int axis = 0; axis < 3; axis++) {
        uint32_t sides = crossed >> 2 * axis & 3;
        if (solid && sides == 3)
            return 0; /* A thin wall. */
        double before = (double)*density - density[-STRIDES[axis]];
        double after = (double)density[STRIDES[axis]] - *density;
        double slope = sides == 0   ? (before + after) / 2
                       : sides == 1 ? before
                       : sides == 2 ? after
                                    : LWI_MAX(fabs(before), fabs(after));
        squares += slope * slope;
    }
    double capacity = lwi_clamp(0.5 + *density / sqrt(squares), 0, 1) * LWI_FULL + 0.5;
    return capacity < LEAST_CAPACITY ? 0 : (uint16_t)capacity;
}

static void set_heights(const lw_voxel *voxel, lwi_brick_key key, lwi_bed *bed)
{
    int64_t cell[3];
    lwi_cell_place(key, 0444, cell);
    bed->base = lwi_cell_height(voxel, cell);
    lwi_vec3 up = lwi_voxel_up(
        voxel, (lwi_vec3){(double)cell[0] - 0.5, (double)cell[1] - 0.5, (double)cell[2] - 0.5});
    double sum = fabs(up.x) + fabs(up.y) + fabs(up.z);
    bed->down[0] = up.x < 0;
    bed->down[1] = (uint8_t)(2 + (up.y < 0));
    bed->down[2] = (uint8_t)(4 + (up.z < 0));
    bed->shares[0] = (uint32_t)lwi_clamp(fabs(up.x) / sum * 0x1p32, 0, UINT32_MAX);
    bed->shares[1] = (uint32_t)lwi_clamp((fabs(up.x) + fabs(up.y)) / sum * 0x1p32, 0, UINT32_MAX);
    for (uint32_t i = 0; i < LWI_BRICK_CELLS; i++) {
        lwi_cell_place(key, i, cell);
        bed->top[i] = (int16_t)(lwi_cell_height(voxel, cell) - bed->base + LWI_FULL / 2);
    }
}

static lw_status find_reservoirs(const lw_voxel *voxel, double size, lwi_bed_room *room,
                                 lwi_bed *bed, lw_error *error)
{
    if (lw_terrain_water(voxel->desc.terrain, room->positions, LWI_HALO_POINTS, size, room->waters))
        return lwi_fail(error, LW_ERROR_ARGUMENT, "the fluid lies beyond the terrain's reach");
    bool near = false;
    for (int i = 0; i < LWI_HALO_POINTS; i++)
        near |= room->waters[i].kind != LW_WATER_NONE;
    for (uint32_t i = 0; i < LWI_BRICK_CELLS; i++) {
        if (!bed->capacity[i])
            continue;
        const float *source = room->source + halo_place(i);
        const lw_water_sample *water = room->waters + halo_place(i);
        int32_t natural = capacity_at(source, crossings(source));
        double level = floor((voxel->sea_radius + water->level) / size * LWI_FULL + 0.5);
        bed->water_level[i] = (int32_t)lwi_clamp(level - (double)bed->base, -DEEPEST, DEEPEST);
        if (near && natural && water->kind && bed->water_level[i] > bed->top[i] - natural) {
            bed->traits[i] |= LWI_RESERVOIR;
        } else if (bed->capacity[i] > natural) {
            bed->traits[i] |= near ? LWI_DUG : 0;
            bed->dug = true;
        }
    }
    return LW_OK;
}

lw_status lwi_sample_bed(const lw_voxel *voxel, lwi_brick_key key, uint32_t level,
                         lwi_bed_room *room, lwi_bed *bed, lw_error *error)
{
    lw_voxel field = *voxel;
    field.edits = voxel->ledger ? voxel->ledger->confirmed : voxel->edits; /* Or a snapshot. */
    double size = lwi_voxel_size(voxel, level), *position = room->positions;
    int64_t first[3];
    lwi_cell_place(key, 0, first);
    for (int z = -1; z <= LWI_BRICK_SIDE; z++) {
        for (int y = -1; y <= LWI_BRICK_SIDE; y++) {
            for (int x = -1; x <= LWI_BRICK_SIDE; x++) {
                *position++ = (double)(first[0] + x) * size;
                *position++ = (double)(first[1] + y) * size;
                *position++ = (double)(first[2] + z) * size;
            }
        }
    }
    LWI_TRY(
        lwi_source_densities(&field, room->positions, LWI_HALO_POINTS, level, room->source, error));
    memcpy(room->densities, room->source, sizeof room->source);
    LWI_TRY(lwi_edit_densities(&field, room->positions, LWI_HALO_POINTS, room->densities, error));
    memset(bed, 0, sizeof *bed);
    set_heights(voxel, key, bed);
    for (uint32_t i = 0; i < LWI_BRICK_CELLS; i++) {
        const float *density = room->densities + halo_place(i);
        uint32_t crossed = crossings(density);
        bed->capacity[i] = capacity_at(density, crossed);
        bed->traits[i] = (uint16_t)(lwi_is_solid(*density) ? LWI_SOLID | crossed : 0);
    }
    return voxel->has_waters ? find_reservoirs(voxel, size, room, bed, error) : LW_OK;
}
