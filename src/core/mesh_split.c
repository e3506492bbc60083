/* Repeating a vertex for triangles that need it with another normal or another list of materials.
 */
#include "core/mesh.h"

#include "core/maths.h"
#include "core/sets.h"

/* A vertex with more triangles than this keeps its one normal. */
#define MOST_FACES 64

static bool repeat_vertex(lwi_draft *draft, uint32_t vertex, uint32_t *copy)
{
    if (!lwi_draft_reserve(draft, 1, 0))
        return false;
    *copy = draft->vertex_count++;
    draft->vertices[*copy] = draft->vertices[vertex];
    if (draft->flows)
        memcpy(draft->flow + 3 * (size_t)*copy, draft->flow + 3 * (size_t)vertex, sizeof(float[3]));
    return true;
}

typedef struct face {
    uint32_t corner, ahead, behind; /* The last two are vertices, as they were before any split. */
    lwi_vec3 normal;                /* As long as twice the area. */
} face;

/* Faces that share an edge and bend less than the limit are one side. Gives the count of sides. */
static uint32_t find_sides(const face *faces, uint32_t count, double least_cosine, uint32_t *side)
{
    uint32_t sides = count;
    for (uint32_t i = 0; i < count; i++)
        side[i] = i;
    for (uint32_t i = 0; i < count; i++) {
        for (uint32_t j = 0; j < count; j++) {
            if (faces[i].ahead != faces[j].behind ||
                lwi_dot(faces[i].normal, faces[j].normal) <
                    least_cosine * lwi_length(faces[i].normal) * lwi_length(faces[j].normal))
                continue;
            uint32_t a = lwi_set_root(side, i), b = lwi_set_root(side, j);
            side[LWI_MAX(a, b)] = LWI_MIN(a, b);
            sides -= a != b;
        }
    }
    return sides;
}

static bool split_vertex(lwi_draft *draft, uint32_t vertex, face *faces, uint32_t count,
                         uint32_t *side)
{
    uint32_t copies[MOST_FACES];
    for (uint32_t i = 0; i < count; i++) {
        side[i] = lwi_set_root(side, i);
        if (side[i] != i)
            faces[side[i]].normal = lwi_add(faces[side[i]].normal, faces[i].normal);
    }
    for (uint32_t i = 0; i < count; i++) {
        copies[i] = side[i] == i ? vertex : copies[side[i]];
        if (side[i] == i && i > 0 && !repeat_vertex(draft, vertex, &copies[i]))
            return false;
        draft->indices[faces[i].corner] = copies[i];
        if (side[i] != i || lwi_length(faces[i].normal) < 1e-100)
            continue;
        lwi_vec3 normal = lwi_unit(faces[i].normal);
        float *out = draft->vertices[copies[i]].normal;
        out[0] = lwi_tidy(normal.x);
        out[1] = lwi_tidy(normal.y);
        out[2] = lwi_tidy(normal.z);
    }
    return true;
}

bool lwi_split_creases(lw_mesh *mesh)
{
    lwi_draft *draft = &mesh->draft;
    uint32_t vertices = draft->vertex_count;
    uint32_t *first = lwi_mesh_room(mesh, (vertices + 2 * (size_t)draft->index_count) * 4);
    if (!first)
        return false;
    uint32_t *next = first + vertices, *before = next + draft->index_count;
    lwi_link_corners(draft, first, next);
    memcpy(before, draft->indices, draft->index_count * sizeof *before);
    double least_cosine = lwi_cos(mesh->desc.crease_angle);
    for (uint32_t vertex = 0; vertex < vertices; vertex++) {
        face faces[MOST_FACES];
        uint32_t side[MOST_FACES], count = 0, corner = first[vertex];
        lwi_vec3 here = lwi_vertex_position(draft, vertex);
        for (; corner != LWI_NO_CORNER && count < MOST_FACES; corner = next[corner]) {
            uint32_t second = lwi_corner_after(corner);
            uint32_t ahead = before[second], behind = before[lwi_corner_after(second)];
            faces[count++] = (face){corner, ahead, behind,
                                    lwi_cross(lwi_sub(lwi_vertex_position(draft, ahead), here),
                                              lwi_sub(lwi_vertex_position(draft, behind), here))};
        }
        if (corner == LWI_NO_CORNER && find_sides(faces, count, least_cosine, side) > 1 &&
            !split_vertex(draft, vertex, faces, count, side))
            return false;
    }
    return true;
}

/* A triangle's heaviest four materials in rising order, with the last repeated to fill the list. */
static void choose_materials(const lw_vertex *mixes, const uint32_t *corners, uint8_t chosen[4])
{
    uint8_t ids[12];
    float weights[12];
    uint32_t count = 0;
    for (int i = 0; i < 12; i++) {
        const lw_vertex *vertex = &mixes[corners[i / 4]];
        uint32_t at = 0;
        while (at < count && ids[at] != vertex->material[i % 4])
            at++;
        /* Each vertex's own first material outweighs the rest, so that none is left bare. */
        float weight = (float)(vertex->weight[i % 4] + (i % 4 ? 0 : 1000));
        weights[at] = at < count ? weights[at] + weight : weight;
        ids[at] = vertex->material[i % 4];
        count += at == count;
    }
    for (uint32_t kept = count; kept > 4; kept--) {
        uint32_t lightest = 0;
        for (uint32_t i = 1; i < kept; i++)
            lightest = weights[i] <= weights[lightest] ? i : lightest;
        ids[lightest] = ids[kept - 1];
        weights[lightest] = weights[kept - 1];
    }
    for (int place = 0, last = -1; place < 4; place++) {
        int least = 256;
        for (uint32_t i = 0; i < LWI_MIN(count, 4); i++)
            least = ids[i] > last && ids[i] < least ? ids[i] : least;
        last = least < 256 ? least : last;
        chosen[place] = (uint8_t)last;
    }
}

static void weigh(const lw_vertex *mix, const uint8_t chosen[4], lw_vertex *out)
{
    memcpy(out->material, chosen, 4);
    memset(out->weight, 0, 4);
    for (int i = 0; i < 4; i++) {
        const uint8_t *place = memchr(chosen, mix->material[i], 4);
        place = place ? place : memchr(chosen, mix->material[0], 4);
        out->weight[place - chosen] += mix->weight[i];
    }
}

bool lwi_share_materials(lw_mesh *mesh)
{
    lwi_draft *draft = &mesh->draft;
    size_t vertices = draft->vertex_count, all = vertices + draft->index_count;
    lw_vertex *mixes = lwi_mesh_room(mesh, vertices * (sizeof *mixes + 1) + all * 4);
    if (!mixes)
        return false;
    /* Each vertex heads a chain of its copies. */
    uint32_t *next = (uint32_t *)(mixes + vertices);
    uint8_t *used = memset(next + all, 0, vertices);
    memcpy(mixes, draft->vertices, vertices * sizeof *mixes);
    memset(next, 0xff, all * sizeof *next);
    for (uint32_t i = 0; i < draft->index_count; i += 3) {
        uint8_t chosen[4];
        choose_materials(mixes, draft->indices + i, chosen);
        for (uint32_t corner = i; corner < i + 3; corner++) {
            uint32_t vertex = draft->indices[corner], copy = vertex;
            while (used[vertex] && memcmp(draft->vertices[copy].material, chosen, 4) != 0) {
                bool fresh = next[copy] == LWI_NO_CORNER;
                if (fresh && !repeat_vertex(draft, vertex, &next[copy]))
                    return false;
                copy = next[copy];
                if (fresh)
                    break;
            }
            used[vertex] = 1;
            weigh(&mixes[vertex], chosen, &draft->vertices[copy]);
            draft->indices[corner] = copy;
        }
    }
    return true;
}
