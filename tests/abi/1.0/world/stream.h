/* libworld stream: the meshes and plants near some viewers, made in the background.
 *
 *     lw_stream_move_viewer(stream, viewer, position, velocity, &error);
 *     lw_stream_update(stream, &error);
 *     while (lw_stream_poll(stream, &batch, sizeof batch) == LW_OK)
 *         ... remove batch.removed, and add batch.added ...
 *
 * What the host shows is closed after every batch. It may edit and query the field at any time.
 * Calls here need the stream to themselves, but for lw_stream_work() and lw_stream_get_info(). */
#ifndef LW_STREAM_H
#define LW_STREAM_H

#include "flora.h"
#include "voxel.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct lw_stream lw_stream;

#define LW_STREAM_MAX_VIEWERS 4096

/** Bits for a stream's `flags`. */
enum {
    LW_STREAM_WATER = 1, /**< Also the sea, lakes and rivers. The field must be a terrain's. */
    LW_STREAM_FLUIDS = 2 /**< Also the field's own water and lava, renewed as they move. */
};

/** What an item is of. */
enum {
    LW_STREAM_PART_GROUND = 0,
    LW_STREAM_PART_WATER = 1, /**< As lw_terrain_water_mesh() gives it. */
    LW_STREAM_PART_FLUID = 2, /**< As lw_fluid_mesh() gives it. */
    /** The plants that are rooted in the chunk and can be seen from where it is shown. */
    LW_STREAM_PART_PLANTS = 3
};

typedef struct lw_stream_desc {
    uint32_t size;
    uint32_t flags; /**< LW_STREAM_ bits; default 0. */
    /** The stream's own, up to LW_MAX_THREADS. The default, -1, is one fewer than the context has.
     * A field whose callbacks are not thread-safe gets none. */
    int32_t threads;
    /** About how many meshes make a batch, from 1 to 256; the default, 0, is 12 and 4 a thread. */
    uint32_t batch_meshes;
    /** Bytes of meshes, shown and in stock, beyond which detail gives way; default 512 MiB. */
    uint64_t memory;
    uint64_t stock; /**< Bytes of recent meshes that are kept for a return; default 16 MiB. */
    /** With no threads, an update works until this many seconds have passed; default 0.002. Set 0
     * if the host lends threads. */
    double update_seconds;
    /** Between flushes of a field that has a store; default 5. Infinity for none. */
    double flush_seconds;
    double max_error; /**< As for lw_voxel_mesh(); default 0. */
    /** Required. It is borrowed: it must outlive the stream. Only creating, updating, waiting and
     * resuming read it, each as a const call. */
    const lw_voxel *voxel;
    const lw_mesh_desc *mesh; /**< The form of every mesh; the default, NULL, is the default one. */
    /** NULL, or a flora of `voxel` whose plants come with the ground. It is borrowed likewise, and
     * the stream must be held while its species or soils are set. */
    const lw_flora *flora;
    const void *reserved_pointer; /**< NULL. */
} lw_stream_desc;

LW_API void lw_stream_desc_init(lw_stream_desc *desc, size_t size);

LW_API lw_status lw_stream_create(lw_context *context, const lw_stream_desc *desc,
                                  lw_stream **stream, lw_error *error);

/** Stops the threads and frees every mesh. It does not flush. No thread may still be lent. */
LW_API void lw_stream_destroy(lw_stream *stream);

/* ---- Viewers. Changes to them take effect together, at the next update. ---- */

/** `viewer` gets its id. */
LW_API lw_status lw_stream_add_viewer(lw_stream *stream, const lw_voxel_view_desc *view,
                                      uint64_t *viewer, lw_error *error);

/** Gives a viewer another position, distance and detail. */
LW_API lw_status lw_stream_set_viewer(lw_stream *stream, uint64_t viewer,
                                      const lw_voxel_view_desc *view, lw_error *error);

/** @param velocity  In m/s, or NULL for none. It orders the work and does not change the result. */
LW_API lw_status lw_stream_move_viewer(lw_stream *stream, uint64_t viewer, const double *position,
                                       const double *velocity, lw_error *error);

/** What it alone needed is removed in later batches. */
LW_API lw_status lw_stream_remove_viewer(lw_stream *stream, uint64_t viewer, lw_error *error);

/* ---- Each frame ---- */

/** Passes on the viewers and the changes to the field and the flora. If work has failed since the
 * last update it gives that error, and the work is tried again. */
LW_API lw_status lw_stream_update(lw_stream *stream, lw_error *error);

/** A mesh that has triangles, or some plants. This record is final. */
typedef struct lw_stream_item {
    uint64_t id; /**< Never 0, and never used again. */
    lw_chunk chunk;
    uint32_t part; /**< An LW_STREAM_PART_. One item at most is shown for a part of a chunk. */
    uint32_t plant_count;
    /** One of these is NULL. The other is the stream's own, and lasts as long as the batch that
     * removes it. Plants are in the order of their species. */
    const lw_mesh *mesh;
    const lw_flora_plant *plants;
} lw_stream_item;

/** Changes to show in one frame. The arrays last until the next poll. */
typedef struct lw_stream_batch {
    uint64_t revision; /**< The ground now shows every edit up to this revision of the field. */
    uint32_t removed_count;
    uint32_t added_count;
    const lw_stream_item *removed;
    const lw_stream_item *added;
} lw_stream_batch;

/** Fills `batch`, which is `size` bytes long, with the next; LW_ERROR_NOT_FOUND if none is ready.
 * Work pauses while a few are left untaken. */
LW_API lw_status lw_stream_poll(lw_stream *stream, lw_stream_batch *batch, size_t size);

/** Updates, and then helps with the work until a batch is ready or none is left to make. */
LW_API lw_status lw_stream_wait(lw_stream *stream, lw_error *error);

typedef struct lw_stream_info {
    uint64_t shown_bytes; /**< Of the meshes that are shown once every batch is taken. */
    uint64_t stock_bytes;
    uint64_t made;         /**< Meshes so far, counting those that came out empty. */
    uint64_t reused;       /**< Meshes so far that came from the stock. */
    uint64_t cancelled;    /**< Meshes so far that were planned and then not made. */
    uint32_t thread_count; /**< The stream's own that make meshes. */
    uint32_t batch_count;  /**< Ready to be taken. */
    uint32_t backlog;      /**< Chunks that were waiting to be split or merged, at the last look. */
    uint32_t idle;         /**< 1 if all that the last update asked for is made and taken. */
    uint32_t short_of_memory; /**< 1 while `memory` holds back some detail. */
    uint32_t reserved;
} lw_stream_info;

/** Fills `info`, which is `size` bytes long. */
LW_API lw_status lw_stream_get_info(const lw_stream *stream, lw_stream_info *info, size_t size);

/* ---- Threads ---- */

/** Lends the calling thread until `seconds` have passed or there is nothing for it to do. It
 * finishes the mesh in hand. Any number of threads may call it, during any call but destroying.
 * LW_ERROR_UNSUPPORTED if the field's callbacks are not thread-safe. */
LW_API lw_status lw_stream_work(lw_stream *stream, double seconds, lw_error *error);

/** Returns once no thread is reading the field's source, and keeps it so. The host can then change
 * the source, as by a terrain's overlays, and call lw_voxel_source_changed(); or set species. */
LW_API lw_status lw_stream_hold(lw_stream *stream);

/** Takes in the field's changes and ends a hold. If it fails, the hold stays. */
LW_API lw_status lw_stream_resume(lw_stream *stream, lw_error *error);

/* ==== Flats ====
 *
 * The distant view as pictures, which the host paints a few at a time and shows for minutes.
 *
 *     lw_flats_move(flats, position, velocity, time, &error);
 *     if (lw_flats_next(flats, &flat, sizeof flat) == LW_OK)
 *         ... paint it into the texture flat.slot, and call lw_flats_painted() ...
 *     lw_flats_list_shown(flats, shown, sizeof *shown, LW_FLATS_SHOWN, &count);
 *
 * The ground is cut into hexagonal cells, in metacells of seven. Each cell has six inner flats and
 * each metacell six outer ones. Draw the outer, then the inner, then what is near for real. */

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
typedef struct lw_flat {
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
} lw_flat;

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
LW_API lw_status lw_flats_next(lw_flats *flats, lw_flat *flat, size_t size);

/** Says that it is painted. LW_ERROR_NOT_FOUND if its slot has since gone to another. */
LW_API lw_status lw_flats_painted(lw_flats *flats, uint64_t id);

/** Makes every flat old, as after a jump of the clock or a great change to the ground. */
LW_API lw_status lw_flats_expire(lw_flats *flats);

/** Copies out the painted flats of the viewer's metacell and then of its cell, as records of `size`
 * bytes each. With all LW_FLATS_SHOWN of them, the host need draw only what is within the inner
 * ones' `nearest` of their eye. */
LW_API lw_status lw_flats_list_shown(const lw_flats *flats, lw_flat *shown, size_t size,
                                     size_t capacity, size_t *count);

#ifdef __cplusplus
}
#endif

#endif
