/* A tile of 4^3 voxels whose shapes have been baked into samples.
 *
 * Any run of adding and removing comes to one clamp: the density is the source's, held between a
 * floor and a ceiling. The floor is what the shapes make of solid without end, and the ceiling of
 * air. Only those two are baked, so the source stays exact and can change beneath them. Each voxel
 * has samples of each as finely as its surface needs. */
#ifndef LWI_BAKED_H
#define LWI_BAKED_H

#include "voxel/edits/shape.h"

#define LWI_TILE_SCALE 2
#define LWI_TILE_SIDE (1 << LWI_TILE_SCALE)
#define LWI_TILE_VOXELS (LWI_TILE_SIDE * LWI_TILE_SIDE * LWI_TILE_SIDE)

/* Samples are this many to a voxel of density. LWI_UNBOUND, of either sign, clamps nothing. */
#define LWI_BAKED_UNIT 8192
#define LWI_UNBOUND ((float)LWI_BAND * LWI_BAKED_UNIT)

#define LWI_FINEST_CUTS 8

/* Materials are kept for cubes of half a voxel. */
#define LWI_PAINT_SIDE (2 * LWI_TILE_SIDE)
#define LWI_PAINT_CELLS (LWI_PAINT_SIDE * LWI_PAINT_SIDE * LWI_PAINT_SIDE)

/* The part that is saved. */
typedef struct lwi_baked_form {
    /* For the floor and the ceiling: the parts into which each voxel's side is cut, 1, 2, 4 or 8. A
     * ceiling of 0 is the same as its floor, and has no samples. */
    uint8_t cuts[2][LWI_TILE_VOXELS];
    uint16_t materials[LWI_PAINT_CELLS];
} lwi_baked_form;

typedef struct lwi_baked {
    lwi_atomic users;
    uint64_t hash;
    uint32_t first[2][LWI_TILE_VOXELS]; /* Of each voxel's samples. */
    uint32_t sample_count;
    lwi_baked_form form;
    int16_t samples[]; /* By voxel, then floor and ceiling, and x fastest. */
} lwi_baked;

static inline size_t lwi_samples_for(uint32_t cuts)
{
    return (size_t)(cuts + 1) * (cuts + 1) * (cuts + 1);
}

static inline uint32_t lwi_baked_cuts(const lwi_baked_form *form, int bound, int which)
{
    uint32_t own = form->cuts[bound][which];
    return own ? own : LWI_MAX(form->cuts[0][which], 1u);
}

/* The samples that a form needs; 0 if it is malformed. */
size_t lwi_baked_sample_count(const lwi_baked_form *form);

/* These two give NULL if memory is short. `before` may be NULL. */
lwi_baked *lwi_baked_create(lw_context *context, const lwi_baked_form *form, const void *samples);
lwi_baked *lwi_bake(const lw_voxel *voxel, const int64_t corner[3], const lwi_baked *before,
                    lwi_shape *const *shapes, size_t count);
void lwi_baked_release(lwi_baked *baked);

/* Clamps two densities at each position, which may be one. */
void lwi_baked_densities(const lw_voxel *voxel, const lwi_baked *baked, const int64_t corner[3],
                         const lwi_strip *strip, float *lower, float *upper);
/* As lwi_edit_gradients(), for one position. */
void lwi_baked_gradient(const lw_voxel *voxel, const lwi_baked *baked, const int64_t corner[3],
                        const lwi_strip *strip, size_t index, float density, double length,
                        float gradient[3]);
uint16_t lwi_baked_material(const lw_voxel *voxel, const lwi_baked *baked, const int64_t corner[3],
                            const lwi_strip *strip, size_t index);

#endif
