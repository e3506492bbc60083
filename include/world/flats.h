/* Flats: the distant view as pictures, which the host paints a few at a time and shows for minutes.
 *
 *     lw_flats_move(flats, position, velocity, time, &error);
 *     if (lw_flats_next(flats, &flat, sizeof flat) == LW_OK)
 *         ... paint it into the texture flat.slot, and call lw_flats_painted() ...
 *     lw_flats_around(flats, shown, sizeof *shown, LW_FLATS_SHOWN, &count);
 *
 * The ground is cut into hexagonal cells, in metacells of seven. Each cell has six inner flats and
 * each metacell six outer ones. Draw the outer, then the inner, then what is near for real. */
#ifndef LW_FLATS_H
#define LW_FLATS_H

#include "core.h"

#ifdef __cplusplus
extern "C" {
#endif

/** The flats of one viewer. Like a stream it is no part of the world, and is not saved. */
typedef struct lw_flats lw_flats;

#define LW_FLATS_SHOWN 12

typedef struct lw_flats_desc {
    uint32_t size;
    /** Flats that the host has room for, recent ones included: from 96 to 4096; default 120. */
    uint32_t slots;
    double cell_size; /**< Metres between neighbours' centres: from 1 to 100,000; default 100. */
    /** Metres that outer flats reach: from 6 cells to 10^10; default 20,000. */
    double distance;
    /** Of a planet about the origin, at least 50 cells; the default, 0, is flat ground. */
    double radius;
    /** Microseconds after which a flat is painted again, from 1; default five minutes. */
    int64_t lifetime;
} lw_flats_desc;

/** A picture of a sixth of the horizon. Its camera is level, and 60 degrees wide. */
typedef struct lw_flats_flat {
    /** Its cell's centre, at the height that the viewer had when it was asked for. A host with
     * hills may move it up or down to suit the ground. */
    double eye[3];
    double forward[3], up[3]; /**< Of length 1. */
    double nearest, farthest; /**< It shows all between so many metres from the eye. */
    int64_t painted;          /**< The time at which it last was, if `is_painted`. */
    uint64_t id;              /**< Never 0, and never used for another flat. */
    uint32_t slot;            /**< Below the descriptor's `slots`: where the host keeps it. */
    uint32_t outer;           /**< 1 for a metacell's. */
    uint32_t is_painted;
    uint32_t urgency; /**< An LW_FLATS_ value, from lw_flats_next(). */
} lw_flats_flat;

/** Why a flat is to be painted, in the order in which they are. */
enum {
    LW_FLATS_HERE = 0,   /**< It is missing from the viewer's own view. */
    LW_FLATS_AHEAD = 1,  /**< The viewer is heading for its cell. */
    LW_FLATS_BESIDE = 2, /**< The viewer might turn into its cell. */
    LW_FLATS_OLD = 3     /**< It has outlived its lifetime. */
};

LW_API void lw_flats_desc_init(lw_flats_desc *desc, size_t size);

LW_API lw_status lw_flats_create(lw_context *context, const lw_flats_desc *desc, lw_flats **flats,
                                 lw_error *error);

LW_API void lw_flats_destroy(lw_flats *flats);

/** Says where the viewer is, within 10^12 m.
 *
 * @param velocity  In m/s, or NULL for none.
 * @param time      Microseconds on any clock of the host's, within LW_MAX_TIME.
 */
LW_API lw_status lw_flats_move(lw_flats *flats, const double *position, const double *velocity,
                               int64_t time, lw_error *error);

/** Fills `flat`, which is `size` bytes long, with the one to paint now; LW_ERROR_NOT_FOUND if there
 * is none. Unless it is only old, it takes the slot of the flat that was last near longest ago. */
LW_API lw_status lw_flats_next(lw_flats *flats, lw_flats_flat *flat, size_t size);

/** Says that it is painted. LW_ERROR_NOT_FOUND if its slot has since gone to another. */
LW_API lw_status lw_flats_painted(lw_flats *flats, uint64_t id);

/** Makes every flat old, as after a jump of the clock or a great change to the ground. */
LW_API lw_status lw_flats_expire(lw_flats *flats);

/** Copies out the painted flats of the viewer's metacell and then of its cell, as records of `size`
 * bytes each. With all LW_FLATS_SHOWN of them, the host need draw only what is within the inner
 * ones' `nearest` of their eye. */
LW_API lw_status lw_flats_around(const lw_flats *flats, lw_flats_flat *shown, size_t size,
                                 size_t capacity, size_t *count);

#ifdef __cplusplus
}
#endif

#endif
