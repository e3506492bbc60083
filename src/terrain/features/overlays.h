/* The host's lines and areas, which level and paint the ground. */
#ifndef LWI_OVERLAYS_H
#define LWI_OVERLAYS_H

#include "terrain/features/box_tree.h"
#include "terrain/features/features.h"
#include "terrain/features/span.h"

#include <world/terrain.h>

/* Overlays that one point feels, and pieces of one line. */
#define LWI_MOST_OVERLAYS_NEAR 64
#define LWI_MOST_PIECES_NEAR 96

typedef struct lwi_knot {
    lwi_vec3 at; /* On the datum. */
    double altitude;
} lwi_knot;

/* What is saved of an overlay besides its name and knots. Lengths are in metres. */
typedef struct lwi_overlay_style {
    uint32_t shape, flags, material;
    int32_t priority;
    double half_width, shoulder;
} lwi_overlay_style;

typedef struct lwi_overlay {
    char name[LW_MAX_NAME + 1];
    lwi_overlay_style style;
    uint32_t slot, count;

    /* Derived from the rest. */
    lwi_extent box;
    lwi_span altitudes;
    double size;                  /* The resolution at which it starts to fade. */
    lwi_box_tree pieces;          /* Of a long line. */
    lwi_vec3 centre, east, south; /* An area's plane, */
    double altitude, slope[2];    /* its altitude at the centre, and its rise along those axes. */

    lwi_knot knots[];
} lwi_overlay;

/* New overlays take new slots, and old ones leave theirs empty, so a change indexes only the
 * recent slots again. When those grow many, all are packed and indexed as settled. */
typedef struct lwi_overlays {
    lwi_overlay **slots;
    lwi_overlay **by_name;
    uint32_t slot_count, settled_count, count;
    size_t slot_capacity, name_capacity;
    lwi_box_tree settled, recent;
    lwi_span altitudes; /* Holds those of all that level. */
    bool hidden;        /* While the ground under them is measured. */
} lwi_overlays;

/* Makes an overlay with room for its knots, or gives NULL. */
lwi_overlay *lwi_overlay_alloc(lw_context *context, uint32_t knots);
/* Works out the derived fields. False if memory is short. */
bool lwi_overlay_derive(lw_context *context, const lwi_datum *datum, lwi_overlay *overlay);
void lwi_overlay_free(lwi_overlay *overlay);

/* The place in `by_name` at which a name is, or would be. */
uint32_t lwi_overlays_place(const lwi_overlays *overlays, const char *name, bool *found);

/* Takes over `added`, whose names differ and are in order, and frees those that they replace and
 * `removed`, which are overlays of the set, likewise in order. False, with no change, if memory is
 * short. */
bool lwi_overlays_change(lw_context *context, lwi_overlays *overlays, lwi_overlay *const *added,
                         uint32_t added_count, lwi_overlay *const *removed, uint32_t removed_count);
/* Takes out the overlay of that name, if there is one. It cannot fail. */
void lwi_overlays_drop(lwi_overlays *overlays, const char *name);
void lwi_overlays_free(lwi_overlays *overlays);

typedef struct lwi_near_overlay {
    const lwi_overlay *overlay;
    lwi_hit hit;
} lwi_near_overlay;

/* Lists those near a box that have a flag, the lowest first. Gives their count, or more than
 * LWI_MOST_OVERLAYS_NEAR if some are left out; `listed` is how many are in the list. */
uint32_t lwi_overlays_find(const lwi_overlays *overlays, const lwi_datum *datum,
                           const lwi_extent *box, double resolution, uint32_t flag,
                           lwi_near_overlay *near, uint32_t *listed);

/* Lays an overlay over the pulls or the paints of some points, which lie within `box`. One of the
 * two is NULL. Gives whether it reached any. */
bool lwi_overlay_apply(const lwi_near_overlay *near, const lwi_datum *datum, const lwi_extent *box,
                       const lwi_vec3 *points, size_t count, double resolution, lwi_pull *pulls,
                       lwi_paint *paints);

/* Metres from each point to the nearest overlay's edge: negative within, and infinite beyond every
 * shoulder. */
void lwi_overlays_gaps(const lwi_overlays *overlays, const lwi_datum *datum, const lwi_vec3 *points,
                       size_t count, double *gaps);

lwi_pull_span lwi_overlays_bounds(const lwi_overlays *overlays, const lwi_datum *datum,
                                  lwi_vec3 point, double radius, double resolution);

void lwi_overlays_write(lwi_writer *writer, const lwi_overlays *overlays);
lw_status lwi_overlays_read(lwi_features *features, lwi_reader *reader, lw_error *error);

#endif
