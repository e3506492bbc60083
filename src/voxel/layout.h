/* A layout: its chunks, and the octree above them as a hash table.
 *
 * A node that has a chunk below it is split into all eight children. Those that the layout lacks
 * still count as leaves, so that whatever touches a cube's face at one point covers all of it. */
#ifndef LWI_LAYOUT_H
#define LWI_LAYOUT_H

#include "core/error.h"

#include <stdbool.h>
#include <world/voxel.h>

struct lw_chunk_layout {
    lw_context *context;
    lw_chunk *chunks;
    size_t count;
    lw_chunk *nodes; /* Their `content` says whether a place is free, a leaf or split. */
    size_t node_count, node_places;
};

/* A finer leaf that touches a chunk, with its place in chunks of its own level, counted from that
 * chunk's lowest corner. Return false to stop. */
typedef bool (*lwi_contact_fn)(void *data, const int32_t offset[3], uint32_t depth);

/* Visits them in a fixed order. False if it was stopped. */
bool lwi_layout_contacts(const lw_chunk_layout *layout, const lw_chunk *chunk, lwi_contact_fn visit,
                         void *data);

/* Refuses a chunk beyond the limits, and one that `layout`, which may be NULL, cannot mesh. */
lw_status lwi_check_chunk(const lw_chunk_layout *layout, const lw_chunk *chunk, lw_error *error);

/* What views ask of a chunk. */
typedef struct lwi_demand {
    double nearest; /* Metres. */
    bool seen, split;
    bool vast; /* Wider than any view, so that its bounds are not worth asking for. */
} lwi_demand;

/* Metres from a position to a chunk whose side is so many metres. */
double lwi_chunk_distance(const lw_chunk *chunk, double side, const double position[3]);
lwi_demand lwi_view_demand(const lw_voxel_view_desc *view, const lw_chunk *chunk, double side);

/* Reads and checks a caller's view. */
lw_status lwi_read_view(const lw_voxel *voxel, const void *given, lw_voxel_view_desc *view,
                        lw_error *error);

/* One of the eight of LW_CHUNK_MAX_LEVEL that hold the world. */
static inline lw_chunk lwi_root_chunk(int which)
{
    return (lw_chunk){
        {(which & 1) - 1, (which >> 1 & 1) - 1, (which >> 2) - 1}, LW_CHUNK_MAX_LEVEL, 0};
}

static inline lw_chunk lwi_chunk_child(const lw_chunk *chunk, int which)
{
    lw_chunk child = {.level = (uint16_t)(chunk->level - 1)};
    for (int axis = 0; axis < 3; axis++)
        child.index[axis] = 2 * chunk->index[axis] + (which >> axis & 1);
    return child;
}

#endif
