/* One solid that is added, removed or painted. It never changes once it is made, and is shared by
 * counting. How a shape gives its distances is part of the save format. */
#ifndef LWI_SHAPE_H
#define LWI_SHAPE_H

#include "core/dispatch.h"
#include "core/serial.h"
#include "core/thread.h"
#include "voxel/edits/edits.h"

/* The most positions in one call. */
#define LWI_STRIP_POINTS 128

/* With what `size` holds. */
typedef enum lwi_shape_kind {
    LWI_SPHERE,  /* The radius. */
    LWI_BOX,     /* Half of each side. */
    LWI_FRUSTUM, /* Along y: the lower radius, half the height, and the upper radius. */
    LWI_CAPSULE, /* The radius, and half the length along y. */
    LWI_FORMULA, /* Half of each side of the box that it is cut to. */
    LWI_STAMP    /* The same; its samples fill that box. */
} lwi_shape_kind;

/* What a shape is saved as, before its text or samples. */
typedef struct lwi_figure {
    uint8_t kind;
    uint8_t action; /* LWI_ADDS, LWI_REMOVES or LWI_PAINTS. */
    uint16_t material;
    uint8_t counts[3];     /* A stamp's samples. */
    uint8_t has_materials; /* A stamp has one for each sample, in place of `material`. */
    double centre[3];
    double size[3];
    double axes[3][3]; /* Its own, in the world. */
    double unit[3];    /* Metres to a formula's 1 along each axis. */
    double gain;       /* Metres to a formula's or a stamp's value of 1. */
} lwi_figure;

typedef struct lwi_shape {
    lwi_atomic users;
    lwi_figure figure;
    uint64_t hash;
    uint64_t revision; /* At which it was made. */
    double band;       /* Metres. */
    lw_box box;        /* With the band. */
    lw_formula *formula;
    /* A formula's text with its terminator; or a stamp's values and then its materials, x fastest.
     * A stamp that removes does so where its values are positive. */
    size_t data_size;
    _Alignas(8) unsigned char data[];
} lwi_shape;

/* A stamp that is yet to be placed. */
struct lw_clip {
    lwi_figure figure;
    uint16_t *data;
};

typedef struct lwi_strip {
    double at[3][LWI_STRIP_POINTS];
    size_t count;
} lwi_strip;

/* Kernels work on whole blocks, so a strip is filled up to one, and arrays beside it are as long.
 */
#define LWI_STRIP_BLOCK 8

static inline size_t lwi_padded(size_t count)
{
    return (count + LWI_STRIP_BLOCK - 1) / LWI_STRIP_BLOCK * LWI_STRIP_BLOCK;
}

static inline void lwi_pad_strip(lwi_strip *strip)
{
    for (size_t i = strip->count; i < lwi_padded(strip->count); i++) {
        for (int axis = 0; axis < 3; axis++)
            strip->at[axis][i] = strip->at[axis][0];
    }
}

/* A shape's distances at a strip; and what it makes of two densities there, which may be one. */
typedef struct lwi_shape_table {
    void (*distances)(const lwi_shape *shape, const lwi_strip *strip, float *out);
    void (*apply)(const lwi_shape *shape, const lwi_strip *strip, float *lower, float *upper);
} lwi_shape_table;

LWI_DECLARE_KERNELS(lwi_shape_table, lwi_shapes);

static inline const lwi_shape_table *lwi_shape_kernels(const lw_voxel *voxel)
{
    return LWI_PICK_KERNELS(lwi_shapes, voxel->simd);
}

static inline size_t lwi_stamp_samples(const lwi_figure *figure)
{
    return (size_t)figure->counts[0] * figure->counts[1] * figure->counts[2];
}

/* Sets a figure's centre and axes from a position and a rotation as an edit has them. */
void lwi_place_figure(const lw_voxel *voxel, const double position[3], const double rotation[4],
                      lwi_figure *figure);

/* Checks the figure, and copies the data. */
lw_status lwi_shape_create(const lw_voxel *voxel, const lwi_figure *figure, const void *data,
                           size_t data_size, uint64_t revision, lwi_shape **shape, lw_error *error);
lwi_shape *lwi_shape_share(lwi_shape *shape);
void lwi_shape_release(lwi_shape *shape);

/* How a shape stands to a box. */
typedef enum lwi_reach {
    LWI_MISSES, /* It changes nothing there. */
    LWI_TOUCHES,
    LWI_COVERS /* The whole box is well inside it. */
} lwi_reach;

lwi_reach lwi_shape_reach(const lw_voxel *voxel, const lwi_shape *shape, const lw_box *box);

/* How much of its material a shape gives at a distance from it, from 0 to 1. `blur` is in metres.
 * Paint fades across its surface. What is added has its whole material on its surface, and what is
 * removed loses its own only well inside. */
static inline float lwi_shape_cover(const lwi_shape *shape, float distance, float blur)
{
    uint8_t action = shape->figure.action;
    float at_surface = action == LWI_ADDS ? 2 : action == LWI_PAINTS ? 0.5f : -1;
    return distance < (float)shape->band ? lwi_clampf(at_surface - distance / blur, 0, 1) : 0;
}

uint16_t lwi_shape_material(const lwi_shape *shape, const lwi_strip *strip, size_t index);

/* Shapes in order, each with a share in it. */
typedef struct lwi_shapes {
    lwi_shape **at;
    size_t count, capacity;
} lwi_shapes;

/* Takes over the caller's share, even when it fails. */
lw_status lwi_shapes_add(lw_context *context, lwi_shapes *list, lwi_shape *shape, lw_error *error);
void lwi_shapes_free(lwi_shapes *list);

/* A position in a figure's own axes. */
static inline double lwi_own_place(const lwi_figure *figure, int axis, double x, double y, double z)
{
    const double *along = figure->axes[axis];
    return (x - figure->centre[0]) * along[0] + (y - figure->centre[1]) * along[1] +
           (z - figure->centre[2]) * along[2];
}

#endif
