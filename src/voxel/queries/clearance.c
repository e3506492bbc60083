/* What each kind of source can promise about the space between its samples. */
#include "voxel/edits/edits.h"
#include "voxel/queries/queries.h"

/* A terrain's density is a height, so this is how steep a ridge between two samples may be. */
#define TERRAIN_SLOPE 2.5

/* Baked and sampled shapes are a little steeper than true distances. */
#define EDIT_SLOPE 1.5

/* An array is scanned only in boxes of up to so many samples. */
#define MOST_SCANNED 4096

/* Finite differences span this share of a form. A terrain's floats are rough below a few
 * millimetres. */
#define DIFFERENCE_SHARE (1.0 / 256)
#define LEAST_TERRAIN_DIFFERENCE 0.003

static bool samples_are_air(const lw_voxel *voxel, const lw_box *box)
{
    const lw_voxel_desc *desc = &voxel->desc;
    size_t first[3], last[3];
    double count = 1;
    for (int axis = 0; axis < 3; axis++) {
        first[axis] =
            lwi_volume_index(desc, axis, (int64_t)floor(box->least[axis] / desc->voxel_size));
        last[axis] =
            lwi_volume_index(desc, axis, (int64_t)ceil(box->most[axis] / desc->voxel_size));
        count *= (double)(last[axis] - first[axis] + 1);
    }
    bool air = count <= MOST_SCANNED;
    for (size_t z = first[2]; air && z <= last[2]; z++) {
        for (size_t y = first[1]; air && y <= last[1]; y++) {
            const float *row =
                desc->samples + (z * desc->sample_count[1] + y) * desc->sample_count[0];
            for (size_t x = first[0]; x <= last[0]; x++)
                air &= !lwi_is_solid(row[x]);
        }
    }
    return air;
}

bool lwi_box_is_air(const lw_voxel *voxel, const lw_box *box)
{
    const lw_voxel_desc *desc = &voxel->desc;
    if (desc->density || (lwi_edits_in(voxel, box) & LWI_ADDS))
        return false;
    if (desc->samples)
        return samples_are_air(voxel, box);
    float low = -1, high;
    if (desc->terrain)
        lw_terrain_bounds(desc->terrain, box, desc->voxel_size, &low, &high);
    else
        lw_formula_bounds(desc->formula, box->least, box->most, &low, &high);
    return !lwi_is_solid(low);
}

lwi_gauge lwi_gauge_in(const lw_voxel *voxel, const lw_box *box)
{
    const lw_voxel_desc *desc = &voxel->desc;
    uint32_t edits = lwi_edits_in(voxel, box) & (LWI_ADDS | LWI_REMOVES);
    double slope = desc->terrain ? TERRAIN_SLOPE : desc->density ? desc->max_slope : 0;
    if (edits && slope > 0)
        slope = LWI_MAX(slope, EDIT_SLOPE);
    return (lwi_gauge){.metres_per_unit = slope > 0 ? 1 / LWI_MAX(slope, 1e-30) : 0,
                       .most =
                           edits & LWI_ADDS ? LWI_BAND * desc->voxel_size / EDIT_SLOPE : LWI_FAR,
                       .edited = edits != 0};
}

double lwi_difference_step(const lw_voxel *voxel, double size)
{
    double least = voxel->desc.terrain ? LWI_MIN(LEAST_TERRAIN_DIFFERENCE, size / 16) : 0;
    return LWI_MAX(DIFFERENCE_SHARE * size, least);
}
