/* A layout's octree, and which finer chunks touch a chunk. */
#include "voxel/layout.h"

#include "core/desc.h"
#include "core/memory.h"
#include "core/random.h"

#include <string.h>

enum {
    FREE = 0,
    LEAF,
    SPLIT
};

#define CHUNK_FORMAT "chunk %d, %d, %d of level %d"
#define CHUNK_VALUES(chunk) (chunk)->index[0], (chunk)->index[1], (chunk)->index[2], (chunk)->level

static uint64_t hash_place(const int32_t index[3], uint32_t level)
{
    uint64_t flat = (uint64_t)(uint32_t)index[0] << 32 | (uint32_t)index[1];
    return lwi_draw(lwi_mix(flat), (uint64_t)(uint32_t)index[2] << 8 | level);
}

/* The node, or the free place where it belongs. */
static lw_chunk *find(const lw_chunk_layout *layout, const lw_chunk *chunk)
{
    for (size_t at = (size_t)hash_place(chunk->index, chunk->level);; at++) {
        lw_chunk *node = &layout->nodes[at & (layout->node_places - 1)];
        if (node->content == FREE ||
            (node->level == chunk->level && !memcmp(node->index, chunk->index, sizeof node->index)))
            return node;
    }
}

/* Makes room for a leaf and all its ancestors. */
static bool make_room(lw_chunk_layout *layout)
{
    if (2 * (layout->node_count + LW_CHUNK_MAX_LEVEL + 1) <= layout->node_places)
        return true;
    lw_chunk_layout wider = {.node_places = layout->node_places ? 4 * layout->node_places : 256};
    wider.nodes = lwi_alloc_zero(layout->context, wider.node_places, sizeof *wider.nodes);
    if (!wider.nodes)
        return false;
    for (size_t i = 0; i < layout->node_places; i++) {
        if (layout->nodes[i].content != FREE)
            *find(&wider, &layout->nodes[i]) = layout->nodes[i];
    }
    lwi_free(layout->nodes);
    layout->nodes = wider.nodes;
    layout->node_places = wider.node_places;
    return true;
}

static lw_status insert(lw_chunk_layout *layout, const lw_chunk *chunk, lw_error *error)
{
    if (!make_room(layout))
        return lwi_fail_memory(error);
    lw_chunk node = *chunk;
    for (node.content = LEAF; node.level <= LW_CHUNK_MAX_LEVEL;
         node.content = SPLIT, node.level++) {
        lw_chunk *place = find(layout, &node);
        if (place->content == SPLIT && node.content == SPLIT)
            break;
        if (place->content != FREE)
            return lwi_fail(error, LW_ERROR_ARGUMENT, CHUNK_FORMAT " overlaps another",
                            CHUNK_VALUES(chunk));
        *place = node;
        layout->node_count++;
        for (int axis = 0; axis < 3; axis++)
            node.index[axis] = (node.index[axis] - (node.index[axis] & 1)) / 2;
    }
    return LW_OK;
}

typedef struct search {
    const lw_chunk_layout *layout;
    const lw_chunk *chunk;
    lwi_contact_fn visit;
    void *data;
} search;

static bool descend(const search *job, const lw_chunk *node)
{
    uint32_t depth = job->chunk->level - node->level;
    int32_t offset[3], side = (int32_t)1 << depth;
    for (int axis = 0; axis < 3; axis++) {
        offset[axis] = node->index[axis] - job->chunk->index[axis] * side;
        if (offset[axis] < -1 || offset[axis] > side)
            return true;
    }
    if (find(job->layout, node)->content != SPLIT)
        return depth == 0 || job->visit(job->data, offset, depth);
    for (int which = 0; which < 8; which++) {
        lw_chunk child = lwi_chunk_child(node, which);
        if (!descend(job, &child))
            return false;
    }
    return true;
}

bool lwi_layout_contacts(const lw_chunk_layout *layout, const lw_chunk *chunk, lwi_contact_fn visit,
                         void *data)
{
    search job = {layout, chunk, visit, data};
    for (int k = 0; k < 27 && chunk->level > 0; k++) {
        lw_chunk beside = {
            {chunk->index[0] + k % 3 - 1, chunk->index[1] + k / 3 % 3 - 1,
             chunk->index[2] + k / 9 - 1},
            chunk->level,
            0,
        };
        if (!descend(&job, &beside))
            return false;
    }
    return true;
}

static bool is_near_in_level(void *data, const int32_t offset[3], uint32_t depth)
{
    (void)data;
    (void)offset;
    return depth <= LW_CHUNK_MAX_LEVEL_STEP;
}

lw_status lwi_check_chunk(const lw_chunk_layout *layout, const lw_chunk *chunk, lw_error *error)
{
    LWI_TRY(lwi_check_range("a chunk's level", chunk->level, 0, LW_CHUNK_MAX_LEVEL, error));
    int32_t limit = LW_CHUNK_MAX_INDEX >> chunk->level;
    for (int axis = 0; axis < 3; axis++)
        LWI_TRY(lwi_check_range("a chunk's index", chunk->index[axis], -limit, limit - 1, error));
    if (layout && find(layout, chunk)->content != LEAF)
        return lwi_fail(error, LW_ERROR_NOT_FOUND, CHUNK_FORMAT " is not in the layout",
                        CHUNK_VALUES(chunk));
    if (layout && !lwi_layout_contacts(layout, chunk, is_near_in_level, NULL))
        return lwi_fail(error, LW_ERROR_ARGUMENT,
                        CHUNK_FORMAT " touches one that is more than %d levels finer",
                        CHUNK_VALUES(chunk), LW_CHUNK_MAX_LEVEL_STEP);
    return LW_OK;
}

static lw_status fill(lw_chunk_layout *layout, const lw_chunk *chunks, size_t count,
                      lw_error *error)
{
    layout->chunks = lwi_alloc(layout->context, count, sizeof *chunks);
    if (!layout->chunks || !make_room(layout))
        return lwi_fail_memory(error);
    for (size_t i = 0; i < count; i++) {
        LWI_TRY(lwi_check_chunk(NULL, &chunks[i], error));
        LWI_TRY(lwi_check_range("a chunk's content", chunks[i].content, 0, LW_CHUNK_SOLID, error));
        LWI_TRY(insert(layout, &chunks[i], error));
        layout->chunks[layout->count++] = chunks[i];
    }
    for (size_t i = 0; i < count; i++) {
        if (chunks[i].content == LW_CHUNK_SURFACE)
            LWI_TRY(lwi_check_chunk(layout, &chunks[i], error));
    }
    return LW_OK;
}

lw_status lw_chunk_layout_create(lw_context *context, const lw_chunk *chunks, size_t count,
                                 lw_chunk_layout **layout, lw_error *error)
{
    LWI_REQUIRE_OUT(layout, error);
    LWI_TRY(lwi_check_range("count", (double)count, 0, LW_CHUNK_MAX_COUNT, error));
    if (count)
        LWI_REQUIRE(chunks, error);
    lw_chunk_layout *made = lwi_alloc_zero(context, 1, sizeof *made);
    if (!made)
        return lwi_fail_memory(error);
    made->context = context;
    lw_status status = fill(made, chunks, count, error);
    if (status == LW_OK)
        *layout = made;
    else
        lw_chunk_layout_destroy(made);
    return status;
}

void lw_chunk_layout_destroy(lw_chunk_layout *layout)
{
    if (!layout)
        return;
    lwi_free(layout->chunks);
    lwi_free(layout->nodes);
    lwi_free(layout);
}

lw_status lw_chunk_layout_list_chunks(const lw_chunk_layout *layout, lw_chunk *chunks,
                                      size_t capacity, size_t *count)
{
    LWI_REQUIRE(layout, NULL);
    return lwi_list_write(chunks, sizeof *chunks, capacity, count, layout->chunks, sizeof *chunks,
                          layout->count);
}

static bool fold_contact(void *data, const int32_t offset[3], uint32_t depth)
{
    uint64_t *hash = data;
    *hash = lwi_draw(*hash, hash_place(offset, depth));
    return true;
}

uint64_t lw_chunk_layout_seams(const lw_chunk_layout *layout, const lw_chunk *chunk)
{
    uint64_t hash = 0;
    if (layout && chunk && lwi_check_chunk(NULL, chunk, NULL) == LW_OK &&
        find(layout, chunk)->content == LEAF)
        lwi_layout_contacts(layout, chunk, fold_contact, &hash);
    return hash;
}
