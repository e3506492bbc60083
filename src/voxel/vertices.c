/* Placing vertices so that those of two chunks are equal when they should be, and at no other time.
 *
 * Every position is a whole number of snaps. A crossing lies on a lattice line and a patch's vertex
 * within its cell, so these cannot meet. Any other vertex carries its own number in the bits below
 * a snap. */
#include "core/random.h"
#include "voxel/mesher.h"

/* A sharp corner may lie this many voxels from the cell whose planes find it. The field must put
 * the surface within ON_SURFACE voxels of that point. */
#define FARTHEST_STRAY 2.0f
#define ON_SURFACE 0.04f

#define TAG_BITS 9

/* Snaps by which a sliver's vertex is moved, at most. */
#define NUDGE 8
#define MOST_NUDGES 64

static double snapped(const lwi_mesher *mesher, double metres)
{
    return floor(metres / mesher->snap + 0.5) * mesher->snap;
}

void lwi_make_unique(const lwi_mesher *mesher, uint32_t vertex)
{
    const int32_t *index = mesher->chunk.index;
    uint32_t tag = 1u |
                   (uint32_t)((index[0] & 1) << 1 | (index[1] & 1) << 2 | (index[2] & 1) << 3) |
                   vertex << 4;
    float *position = mesher->draft->vertices[vertex].position;
    for (int axis = 0; axis < 3; axis++, tag >>= TAG_BITS)
        position[axis] = (float)(snapped(mesher, position[axis]) +
                                 (tag % (1 << TAG_BITS)) * mesher->snap / (1 << TAG_BITS));
}

uint32_t lwi_add_shared_vertex(lwi_mesher *mesher, const int32_t place[3], const double beyond[3],
                               uint32_t depth, const float normal[3])
{
    uint32_t index = mesher->draft->vertex_count++;
    lw_vertex *vertex = &mesher->draft->vertices[index];
    *vertex = (lw_vertex){.normal = {normal[0], normal[1], normal[2]}, .weight = {255}};
    double snap = mesher->snap / (1 << depth), snaps = 1 / snap;
    for (int axis = 0; axis < 3; axis++) {
        /* Adding 2^52 and more rounds to a whole number. */
        double world = lwi_world_place(mesher, axis, place[axis], beyond[axis]) * snaps;
        vertex->position[axis] =
            (float)(((world + 0x1.8p52) - 0x1.8p52) * snap - mesher->origin[axis]);
    }
    mesher->depths.at[index] = (uint8_t)depth;
    return index;
}

uint32_t lwi_crossing_vertex(lwi_mesher *mesher, uint32_t crossing)
{
    const lwi_crossings *all = &mesher->crossings;
    if (all->vertex[crossing] == LWI_NONE) {
        uint32_t depth = lwi_crossing_depth(mesher, crossing);
        int32_t corner[3];
        double beyond[3];
        float normal[3], along = all->share[crossing] * (float)(LWI_STEPS >> depth);
        for (int axis = 0; axis < 3; axis++) {
            corner[axis] = all->corner[axis][crossing];
            beyond[axis] = axis == all->axis[crossing] ? along : 0;
        }
        lwi_crossing_normal(mesher, crossing, normal);
        all->vertex[crossing] = lwi_add_shared_vertex(mesher, corner, beyond, depth, normal);
    }
    return all->vertex[crossing];
}

/* The density that ON_SURFACE allows in a cell; below 0 if the stray has gone too far. */
static float allowance(const lwi_mesher *mesher, const lwi_stray *stray)
{
    uint32_t cell = mesher->cells.at[stray->patch];
    float least = LWI_DENSEST, most = -LWI_DENSEST;
    for (uint32_t k = 0; k < 8; k++) {
        float density = lwi_own_sample(mesher, (cell & 255) + (k & 1),
                                       (cell >> 8 & 255) + (k >> 1 & 1), (cell >> 16) + (k >> 2));
        least = LWI_MIN(least, density);
        most = LWI_MAX(most, density);
    }
    for (int axis = 0; axis < 3; axis++) {
        float middle = (float)(cell >> 8 * axis & 255) - (LW_CHUNK_SIDE - 1) * 0.5f;
        if (!(fabsf(stray->place[axis] - middle) <= FARTHEST_STRAY + 0.5f))
            return -1;
    }
    /* On one side the corners may lie beyond an edit's band, where the density jumps. */
    float nearer = LWI_MAX(LWI_MIN(most, -least), (float)mesher->size);
    return ON_SURFACE * LWI_MIN(most - least, 2 * nearer);
}

static lw_status release_strays(lwi_mesher *mesher, const lwi_stray *strays, size_t count)
{
    lwi_probes *probes = &mesher->probes;
    for (size_t i = 0; i < count; i++) {
        for (int axis = 0; axis < 3; axis++)
            probes->positions[3 * i + (size_t)axis] =
                snapped(mesher, lwi_world_place(mesher, axis, LWI_SPAN / 2,
                                                strays[i].place[axis] * LWI_STEPS));
    }
    LWI_TRY(lwi_voxel_densities(mesher->voxel, probes->positions, count, mesher->chunk.level,
                                probes->values, mesher->error));
    for (size_t i = 0; i < count; i++) {
        if (fabsf(probes->values[i]) > allowance(mesher, &strays[i]))
            continue;
        for (size_t axis = 0; axis < 3; axis++)
            mesher->draft->vertices[strays[i].patch].position[axis] =
                (float)(probes->positions[3 * i + axis] - mesher->origin[axis]);
        lwi_make_unique(mesher, strays[i].patch);
    }
    return LW_OK;
}

lw_status lwi_settle_vertices(lwi_mesher *mesher)
{
    for (size_t first = 0; first < mesher->strays.count; first += LWI_PROBES)
        LWI_TRY(release_strays(mesher, mesher->strays.at + first,
                               LWI_MIN(mesher->strays.count - first, LWI_PROBES)));
    for (uint32_t patch = mesher->simple_count + 1; patch < mesher->cells.count; patch++) {
        if (mesher->cells.at[patch] == mesher->cells.at[patch - 1])
            lwi_make_unique(mesher, patch);
    }
    return LW_OK;
}

static void nudge(const lwi_mesher *mesher, uint32_t vertex, uint64_t key)
{
    for (uint32_t axis = 0; axis < 3; axis++)
        mesher->draft->vertices[vertex].position[axis] +=
            (float)(((double)lwi_below(key, axis, 2 * NUDGE + 1) - NUDGE) * mesher->snap);
    lwi_make_unique(mesher, vertex);
}

/* Every triangle has a patch's vertex, which no other chunk knows of. */
void lwi_mend_slivers(lwi_mesher *mesher)
{
    const lwi_draft *draft = mesher->draft;
    for (uint32_t round = 0; mesher->has_sliver && round < MOST_NUDGES; round++) {
        mesher->has_sliver = false;
        for (uint32_t first = 0; first < draft->index_count; first += 3) {
            const uint32_t *corners = draft->indices + first;
            if (!lwi_is_sliver(mesher, corners))
                continue;
            uint32_t k = round;
            while (corners[k % 3] >= mesher->cells.count)
                k++;
            nudge(mesher, corners[k % 3], lwi_draw(round, first));
            mesher->has_sliver = true;
        }
    }
}
