/* A stream: the scene, and what passes between it and the host. */
#ifndef LWI_STREAM_H
#define LWI_STREAM_H

#include "core/thread.h"
#include "stream/scene.h"
#include "voxel/edits/edits.h"

typedef enum lwi_phase {
    LWI_RESTING,  /* There is no step. */
    LWI_RESERVED, /* One thread has the scene to itself. */
    LWI_MESHING   /* The step's jobs are being handed out. */
} lwi_phase;

struct lw_stream {
    lw_context *context;
    const lw_voxel *voxel;
    lw_voxel limits; /* Its description alone, which never changes. */
    lwi_thread *threads;
    uint32_t thread_count; /* With the one that only flushes, so that a slow disk stalls no mesh. */
    bool has_flusher;

    /* The host's alone. */
    lwi_viewers viewers;
    bool viewers_changed;
    uint64_t last_viewer, cursor, flora_cursor;
    double flushed_at;
    lwi_batch *lent; /* The last that it polled. */

    /* Guards what follows, up to the scene. Nothing slow is done under it. */
    lwi_mutex lock;
    lwi_condition stirred, flush_due;

    /* From the last update, for the next step. */
    lwi_viewers posted_viewers;
    bool viewers_posted;
    bool step_in_doubt; /* They have changed since the step's wishes were last held against them. */
    lw_voxel posted_field;
    lwi_box_list posted_changes, posted_regrowth;
    lwi_fluid_message posted_fluids;
    bool fluids_astray; /* The next message must hold them whole. */
    lwi_checkpoint *checkpoint;
    bool flushing;

    lwi_phase phase;
    size_t next_job;
    uint32_t running; /* Jobs. */
    bool abandoned, held, stopping;
    bool settled;     /* The scene's, for those who may not look there. */
    lw_error failure; /* No step starts until the host has heard of it. */
    lwi_workshop *workshops;
    lwi_batch *ready, *spent; /* The oldest first; and in any order, to be freed. */
    lw_stream_info info;

    lwi_scene scene;
};

/* ---- work.c. All but the threads' own functions are called with the lock. ---- */

void lwi_stream_serve(void *data);
void lwi_stream_serve_flushes(void *data);

/* Does one piece of work, for which it lets go of the lock; false if there is none for now. */
bool lwi_stream_turn(lw_stream *stream);
void lwi_stream_work_for(lw_stream *stream, double seconds);
bool lwi_stream_is_done(const lw_stream *stream);

/* ---- fluids.c, with the lock ---- */

lw_status lwi_post_fluids(lw_stream *stream, lw_error *error);
/* Moves the message to the scene, unless that has yet to show the last. */
void lwi_collect_fluids(lw_stream *stream);

/* ---- viewers.c ---- */

/* Copies a list in place of another; false if memory is short. */
bool lwi_copy_viewers(lw_context *context, lwi_viewers *to, const lwi_viewers *from);

#endif
