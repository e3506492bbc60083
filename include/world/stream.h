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

#define LW_MAX_VIEWERS 4096

/** Bits for a stream's `flags`. */
enum {
    LW_STREAM_WATER = 1, /**< Also the sea, lakes and rivers. The field must be a terrain's. */
    LW_STREAM_FLUIDS = 2 /**< Also the field's own water and lava, renewed as they move. */
};

/** What an item is of. */
enum {
    LW_PART_GROUND = 0,
    LW_PART_WATER = 1, /**< As lw_terrain_water_mesh() gives it. */
    LW_PART_FLUID = 2, /**< As lw_fluid_mesh() gives it. */
    /** The plants that are rooted in the chunk and can be seen from where it is shown. */
    LW_PART_PLANTS = 3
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
    /** Borrowed: it must outlive the stream. Only creating, updating, waiting and resuming read it,
     * each as a const call. */
    const lw_voxel *voxel;
    const lw_mesh_desc *mesh; /**< The form of every mesh, or NULL. It is copied. */
    /** NULL, or a flora of `voxel` whose plants come with the ground. It is borrowed likewise, and
     * the stream must be held while its species or soils are set. */
    const lw_flora *flora;
    void *reserved; /**< NULL. */
} lw_stream_desc;

LW_API void lw_stream_desc_init(lw_stream_desc *desc, size_t size);

LW_API lw_status lw_stream_create(lw_context *context, const lw_stream_desc *desc,
                                  lw_stream **stream, lw_error *error);

/** Stops the threads and frees every mesh. It does not flush. No thread may still be lent. */
LW_API void lw_stream_destroy(lw_stream *stream);

/* ---- Viewers. Changes to them take effect together, at the next update. ---- */

LW_API lw_status lw_stream_add_viewer(lw_stream *stream, const lw_view_desc *view, uint64_t *viewer,
                                      lw_error *error);

/** Gives a viewer another position, distance and detail. */
LW_API lw_status lw_stream_set_viewer(lw_stream *stream, uint64_t viewer, const lw_view_desc *view,
                                      lw_error *error);

/** @param velocity  In m/s, or NULL for none. It orders the work and does not change the result. */
LW_API lw_status lw_stream_move_viewer(lw_stream *stream, uint64_t viewer, const double *position,
                                       const double *velocity, lw_error *error);

LW_API lw_status lw_stream_remove_viewer(lw_stream *stream, uint64_t viewer, lw_error *error);

/* ---- Each frame ---- */

/** Passes on the viewers and the changes to the field and the flora. If work has failed since the
 * last update it gives that error, and the work is tried again. */
LW_API lw_status lw_stream_update(lw_stream *stream, lw_error *error);

/** A mesh that has triangles, or some plants. This record is final. */
typedef struct lw_stream_item {
    uint64_t id; /**< Never 0, and never used again. */
    lw_chunk chunk;
    uint32_t part; /**< An LW_PART_. One item at most is shown for a part of a chunk. */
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
    uint64_t made;      /**< Meshes so far, counting those that came out empty. */
    uint64_t reused;    /**< Meshes so far that came from the stock. */
    uint64_t cancelled; /**< Meshes so far that were planned and then not made. */
    uint32_t threads;   /**< The stream's own that make meshes. */
    uint32_t batches;   /**< Ready to be taken. */
    uint32_t backlog;   /**< Chunks that were waiting to be split or merged, at the last look. */
    uint32_t idle;      /**< 1 if all that the last update asked for is made and taken. */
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

#ifdef __cplusplus
}
#endif

#endif
