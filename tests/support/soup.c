#include "soup.h"

#include <stdlib.h>
#include <string.h>

static void add_corner(soup *all, const lw_mesh_data *data, uint32_t index)
{
    EXPECT(index < data->vertex_count);
    if (all->count == all->capacity) {
        all->capacity = 2 * all->capacity + 4096;
        lwi_vec3 *corners = realloc(all->corners, all->capacity * sizeof *corners);
        EXPECT(corners);
        all->corners = corners;
        lw_vertex *vertices = realloc(all->vertices, all->capacity * sizeof *vertices);
        EXPECT(vertices);
        all->vertices = vertices;
    }
    const lw_vertex *vertex = &data->vertices[index];
    double world[3], square = 0;
    for (int axis = 0; axis < 3; axis++) {
        world[axis] = data->origin[axis] + vertex->position[axis];
        EXPECT(world[axis] - data->origin[axis] == vertex->position[axis]);
        square += vertex->normal[axis] * vertex->normal[axis];
    }
    EXPECT(fabs(square - 1) < 1e-4, "a normal's square is %g", square);
    EXPECT(vertex->weight[0] + vertex->weight[1] + vertex->weight[2] + vertex->weight[3] == 255);
    all->vertices[all->count] = *vertex;
    all->corners[all->count++] = (lwi_vec3){world[0], world[1], world[2]};
}

void soup_add(soup *all, const lw_mesh *mesh)
{
    lw_mesh_data data;
    EXPECT_OK(lw_mesh_get_data(mesh, &data, sizeof data));
    EXPECT(data.index_count % 3 == 0);
    for (uint32_t i = 0; i < data.index_count; i++) {
        add_corner(all, &data,
                   data.index_size == 2 ? ((const uint16_t *)data.indices)[i]
                                        : ((const uint32_t *)data.indices)[i]);
        if (i % 3 < 2)
            continue;
        const lwi_vec3 *at = all->corners + all->count - 3;
        EXPECT(lwi_length(lwi_cross(lwi_sub(at[1], at[0]), lwi_sub(at[2], at[0]))) > 0,
               "no area at %g, %g, %g", at->x, at->y, at->z);
    }
}

static int32_t take(void *user, const lw_chunk *chunk, const lw_mesh *mesh)
{
    (void)chunk;
    soup_add(user, mesh);
    return 0;
}

soup soup_of_layout(const lw_voxel *voxel, const lw_chunk_layout *layout, const lw_mesh_desc *desc,
                    double max_error)
{
    soup all = {0};
    EXPECT_OK(lw_voxel_mesh_layout(voxel, layout, desc, max_error, take, &all, &test_error));
    return all;
}

/* Gives each corner the number of the first that has its position. */
static uint32_t *weld(const soup *all)
{
    size_t places = 1;
    while (places < all->count + 1)
        places *= 2;
    uint32_t *table = calloc(places, sizeof *table), *first = calloc(all->count + 1, sizeof *first);
    EXPECT(table && first);
    for (uint32_t i = 0; i < all->count; i++) {
        const lwi_vec3 *at = &all->corners[i];
        double parts[3] = {at->x + 0.0, at->y + 0.0, at->z + 0.0};
        uint64_t bits[3], slot = 0;
        memcpy(bits, parts, sizeof bits);
        for (int axis = 0; axis < 3; axis++)
            slot = (slot ^ slot >> 29 ^ bits[axis] ^ bits[axis] >> 31) * 0x9e3779b97f4a7c15u;
        for (slot >>= 32;; slot++) {
            uint32_t *entry = &table[slot & (places - 1)];
            *entry = *entry ? *entry : i + 1;
            first[i] = *entry - 1;
            const lwi_vec3 *known = &all->corners[first[i]];
            if (known->x == at->x && known->y == at->y && known->z == at->z)
                break;
        }
    }
    free(table);
    return first;
}

static size_t after(size_t corner)
{
    return corner % 3 == 2 ? corner - 2 : corner + 1;
}

size_t soup_bad_edges(const soup *all)
{
    /* Each position's corners are threaded into a list, which holds places plus 1. */
    uint32_t *point = weld(all), *head = calloc(2 * all->count + 1, sizeof *head);
    EXPECT(head);
    uint32_t *next = head + all->count;
    for (uint32_t i = 0; i < all->count; i++) {
        next[i] = head[point[i]];
        head[point[i]] = i + 1;
    }
    size_t bad = 0;
    for (size_t i = 0; i < all->count; i++) {
        uint32_t from = point[i], to = point[after(i)], forward = 0, backward = 0;
        for (uint32_t other = head[from]; other; other = next[other - 1]) {
            forward += point[after(other - 1)] == to;
            backward += point[after(after(other - 1))] == to;
        }
        bad += forward != 1 || backward != 1;
    }
    free(point);
    free(head);
    return bad;
}

double soup_volume(const soup *all)
{
    double volume = 0;
    for (size_t i = 0; i < all->count; i += 3) {
        const lwi_vec3 *at = all->corners + i, *from = all->corners;
        volume +=
            lwi_dot(lwi_sub(at[0], *from), lwi_cross(lwi_sub(at[1], *from), lwi_sub(at[2], *from)));
    }
    return volume / 6;
}

void soup_free(soup *all)
{
    free(all->corners);
    free(all->vertices);
    *all = (soup){0};
}
