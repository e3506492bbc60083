/* The field that is meshed: one face over a terrain, a formula, a callback or an array. */
#ifndef LWI_VOXEL_FIELD_H
#define LWI_VOXEL_FIELD_H

#include "core/error.h"
#include "core/maths.h"
#include "core/mesh.h"
#include "voxel/boxes.h"

#include <stdbool.h>
#include <world/voxel.h>

/* Samples along a chunk's side, and in all of it. */
#define LWI_CORNERS (LW_CHUNK_SIDE + 1)
#define LWI_LATTICE (LWI_CORNERS * LWI_CORNERS * LWI_CORNERS)

/* A density nearer to 0 than this is 0, and so air, with or without flush-to-zero. */
#define LWI_FAINTEST 1e-30f
#define LWI_DENSEST 1e18f

/* The most positions that are sampled in one call. */
#define LWI_PROBES 2048

struct lw_voxel {
    lw_context *context;
    lw_voxel_desc desc;
    uint32_t simd;
    bool thread_safe;
    /* A sample is skipped if those about it are farther from 0 than this times their distance; 0 to
     * skip none. */
    double skipping_slope;
    bool round;      /* Things fall toward the origin. */
    bool has_waters; /* Its terrain has a map, and so seas, lakes and rivers. */
    double sea_radius;
    bool depositing; /* The change at hand is not the host's. */

    uint64_t revision;
    struct lwi_node *edits;    /* With the predictions; NULL while there are none. */
    struct lwi_ledger *ledger; /* NULL in a snapshot, as `fluids` is. */
    struct lwi_fluids *fluids; /* NULL until there is need of it. */
};

/* The ground as it now is, for every const call on the ground, from any thread, while the field
 * goes on changing. It costs a few nanoseconds, and must be released before the field is destroyed.
 */
lw_voxel lwi_voxel_snapshot(const lw_voxel *voxel);
void lwi_voxel_release(lw_voxel *snapshot);

/* Against gravity; of length 1. */
lwi_vec3 lwi_voxel_up(const lw_voxel *voxel, lwi_vec3 at);

/* Refuses a position that is NaN or beyond the chunks' reach. */
lw_status lwi_check_position(const lw_voxel *voxel, const char *name, const double position[3],
                             lw_error *error);

/* Room for one call's positions and results. */
typedef struct lwi_probes {
    double positions[3 * LWI_PROBES];
    float values[LWI_PROBES];
    uint32_t owners[LWI_PROBES];
} lwi_probes;

/* Voxel corners of one level: a chunk's, or those of one of its faces, edges or corners. */
typedef struct lwi_lattice {
    int64_t first[3];
    uint32_t count[3]; /* 1 or LWI_CORNERS. */
    uint32_t level;
} lwi_lattice;

static inline double lwi_voxel_size(const lw_voxel *voxel, uint32_t level)
{
    return voxel->desc.voxel_size * (double)((uint32_t)1 << level);
}

/* With a margin of so many of its own voxels. */
static inline lw_box lwi_chunk_box(const lw_voxel *voxel, const lw_chunk *chunk, double margin)
{
    lw_box box;
    for (int axis = 0; axis < 3; axis++) {
        double first = (double)chunk->index[axis] * LW_CHUNK_SIDE;
        box.least[axis] = (first - margin) * lwi_voxel_size(voxel, chunk->level);
        box.most[axis] = (first + LW_CHUNK_SIDE + margin) * lwi_voxel_size(voxel, chunk->level);
    }
    return box;
}

static inline bool lwi_is_solid(float density)
{
    return density < -LWI_FAINTEST;
}

/* Finite and not denormal; NaN becomes air. */
static inline float lwi_sound_density(float density)
{
    float bounded = density < LWI_DENSEST ? LWI_MAX(density, -LWI_DENSEST) : LWI_DENSEST;
    return fabsf(bounded) > LWI_FAINTEST ? bounded : 0;
}

/* Sound densities, as they are seen at a level: without the edits, and with them. An array is read
 * trilinearly. Positions are finite. */
lw_status lwi_source_densities(const lw_voxel *voxel, const double *positions, size_t count,
                               uint32_t level, float *out, lw_error *error);
lw_status lwi_voxel_densities(const lw_voxel *voxel, const double *positions, size_t count,
                              uint32_t level, float *out, lw_error *error);

static inline bool lwi_voxel_has_materials(const lw_voxel *voxel)
{
    return voxel->desc.mixes || voxel->desc.terrain || voxel->desc.sample_materials || voxel->edits;
}

static inline lw_material_mix lwi_heaviest_mix(const uint8_t *materials, const float *weights,
                                               uint32_t count)
{
    lw_vertex vertex;
    lw_material_mix mix;
    lwi_vertex_mix(&vertex, materials, weights, count);
    memcpy(mix.material, vertex.material, sizeof mix.material);
    memcpy(mix.weight, vertex.weight, sizeof mix.weight);
    return mix;
}

/* Likewise. `normals` may be NULL. */
lw_status lwi_source_mixes(const lw_voxel *voxel, const double *positions, const float *normals,
                           size_t count, uint32_t level, lw_material_mix *out, lw_error *error);
lw_status lwi_voxel_mixes(const lw_voxel *voxel, const double *positions, const float *normals,
                          size_t count, uint32_t level, lw_material_mix *out, lw_error *error);

/* The chunk's LW_CHUNK_ kind, at its level and all finer ones. */
lw_status lwi_voxel_content(const lw_voxel *voxel, const lw_chunk *chunk, uint16_t *content,
                            lw_error *error);
/* The same, given what the source alone would have. */
uint16_t lwi_edited_content(const lw_voxel *voxel, const lw_chunk *chunk, uint16_t content);

/* Fills `out`, x fastest. A value depends on its level and position alone. Far from the surface it
 * may be only an estimate. */
lw_status lwi_sample_lattice(const lw_voxel *voxel, const lwi_lattice *lattice, lwi_probes *probes,
                             float *out, lw_error *error);

/* ---- Arrays of samples ---- */

/* The index along an axis of the sample nearest to a corner of level 0. */
static inline size_t lwi_volume_index(const lw_voxel_desc *desc, int axis, int64_t corner)
{
    int64_t index = corner - desc->sample_origin[axis], last = desc->sample_count[axis] - 1;
    return (size_t)LWI_MAX(LWI_MIN(index, last), 0);
}

/* The place in the array of the sample nearest to a corner of level 0. */
static inline size_t lwi_volume_place(const lw_voxel_desc *desc, const int64_t corner[3])
{
    size_t place = 0;
    for (int axis = 2; axis >= 0; axis--)
        place = place * desc->sample_count[axis] + lwi_volume_index(desc, axis, corner[axis]);
    return place;
}

/* The lattice's first sample, if the array holds it all as it is; otherwise NULL. */
const float *lwi_volume_window(const lw_voxel_desc *desc, const lwi_lattice *lattice);
void lwi_volume_copy(const lw_voxel_desc *desc, const lwi_lattice *lattice, float *out);
float lwi_volume_density(const lw_voxel *voxel, const double position[3], uint32_t level);
uint16_t lwi_volume_content(const lw_voxel_desc *desc, const lw_chunk *chunk);
lw_material_mix lwi_volume_mix(const lw_voxel *voxel, const double position[3], uint32_t level);

#endif
