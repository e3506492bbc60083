/* A host that keeps what the batches tell it to, on a small round world. */
#ifndef HOST_H
#define HOST_H

#include "soup.h"

#include <world/stream.h>

#define HOST_VIEWERS 3
#define HOST_MESHES 8192

typedef struct host {
    lw_voxel *voxel;
    lw_stream *stream;
    lw_voxel_view_desc views[HOST_VIEWERS];
    uint64_t viewers[HOST_VIEWERS];
    size_t viewer_count;
    lw_stream_item *shown;
    size_t count;
    bool welds; /* After every batch. */
    size_t batches, largest_batch;
    uint64_t revision;
} host;

/* A ball about `centre`. Its callback counts its calls down, and fails at 0. */
typedef struct ball {
    double centre[3], radius;
    int calls_left; /* Below 0 for no end. */
} ball;

lw_voxel_desc ball_desc(ball *world, uint32_t flags);
lw_stream_desc host_desc(const lw_voxel *voxel, int32_t threads);
host host_start(lw_context *context, lw_voxel *voxel, const lw_stream_desc *desc);
/* On a ball, with the descriptor's field filled in. */
host host_on_ball(ball *world, lw_stream_desc desc);
/* Destroys the field too. */
void host_end(host *game);

void host_add_viewer(host *game, double x, double y, double z, double distance);
void host_move(host *game, size_t viewer, double x, double y, double z);
void host_edit(host *game, uint32_t action, double x, double y, double z, double radius);

/* Takes a batch if there is one. Fails the test if it removes what is not shown, or leaves chunks
 * that overlap or, where the host welds, an open edge. */
bool host_take(host *game);
void host_finish(host *game);
lw_stream_info host_info(const host *game);

/* The ground that is shown is that of lw_chunk_layout_choose() and lw_voxel_mesh_layout(). */
void host_expect_fresh(const host *game);

#endif
