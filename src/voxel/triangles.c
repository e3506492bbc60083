/* Joining the patches round each crossing. */
#include "voxel/mesher.h"

/* A triangle whose shadow along its edge is this many square snaps, twice over, is no sliver. */
#define AMPLE_AREA 2048

/* Twice its area is less than a snap times its shortest side. */
bool lwi_is_sliver(const lwi_mesher *mesher, const uint32_t corners[3])
{
    lwi_vec3 a = lwi_vertex_position(mesher->draft, corners[0]);
    lwi_vec3 ab = lwi_sub(lwi_vertex_position(mesher->draft, corners[1]), a);
    lwi_vec3 ac = lwi_sub(lwi_vertex_position(mesher->draft, corners[2]), a);
    lwi_vec3 bc = lwi_sub(ac, ab), area = lwi_cross(ab, ac);
    double shortest = LWI_MIN(lwi_dot(ab, ab), lwi_dot(ac, ac));
    return lwi_dot(area, area) <=
           LWI_MIN(shortest, lwi_dot(bc, bc)) * (mesher->snap * mesher->snap / 4);
}

void lwi_add_triangle(lwi_mesher *mesher, uint32_t a, uint32_t b, uint32_t c)
{
    uint32_t *corners = mesher->draft->indices + mesher->draft->index_count;
    mesher->draft->index_count += 3;
    corners[0] = a;
    corners[1] = b;
    corners[2] = c;
    mesher->has_sliver |= lwi_is_sliver(mesher, corners);
}

/* Cuts a quad along the diagonal that leaves its smaller triangle the larger, as seen along the
 * crossing's edge; so a hollow quad is not folded. Gives twice that area. */
static inline float cut_quad(const lw_vertex *vertices, const uint32_t quad[4], int axis,
                             bool rises, uint32_t *out)
{
    static const int axes[5] = {0, 1, 2, 0, 1};
    float u[4], v[4];
    for (int k = 0; k < 4; k++) {
        u[k] = vertices[quad[k]].position[axes[axis + 1]];
        v[k] = vertices[quad[k]].position[axes[axis + 2]];
    }
    float du[4], dv[4], at[4];
    for (int k = 0; k < 4; k++) {
        du[k] = u[(k + 1) % 4] - u[k];
        dv[k] = v[(k + 1) % 4] - v[k];
    }
    for (int k = 0; k < 4; k++)
        at[k] = du[(k + 3) % 4] * dv[k] - dv[(k + 3) % 4] * du[k];
    float even = LWI_MIN(at[1], at[3]), odd = LWI_MIN(at[0], at[2]);
    uint32_t start = odd > even, turn = 3 - 2 * (uint32_t)rises;
    out[0] = out[3] = quad[start];
    out[2] = out[4] = quad[start + 2];
    out[1] = quad[(start + turn) % 4];
    out[5] = quad[(start + turn + 2) % 4];
    return LWI_MAX(even, odd);
}

static void check_quad(lwi_mesher *mesher, const uint32_t *corners)
{
    mesher->has_sliver |= lwi_is_sliver(mesher, corners) || lwi_is_sliver(mesher, corners + 3);
}

static void add_fan_triangle(lwi_mesher *mesher, uint32_t crossing, uint32_t from, uint32_t to)
{
    bool rises = mesher->crossings.ends[0][crossing] < 0;
    lwi_add_triangle(mesher, lwi_crossing_vertex(mesher, crossing), rises ? from : to,
                     rises ? to : from);
}

/* A crossing on the chunk's boundary, or beside a rough cell. */
static void draw_ring(lwi_mesher *mesher, uint32_t crossing)
{
    const lwi_crossings *all = &mesher->crossings;
    lwi_ring_of_four ring;
    if (all->ring[crossing] == LWI_NONE)
        memset(&ring, 0xff, sizeof ring);
    else
        ring = mesher->rings.at[all->ring[crossing]];
    uint32_t simple[4] = {0};
    if (crossing < all->own)
        lwi_cells_round(mesher, crossing, simple);
    bool is_quad = true;
    for (int k = 0; k < 4; k++) {
        ring.patch[k] = simple[k] ? simple[k] - 1 : ring.patch[k];
        is_quad &= ring.patch[k] != LWI_NONE && ring.split[k] == LWI_NONE;
    }
    if (is_quad) {
        uint32_t *out = mesher->draft->indices + mesher->draft->index_count;
        mesher->draft->index_count += 6;
        cut_quad(mesher->draft->vertices, ring.patch, all->axis[crossing],
                 all->ends[0][crossing] < 0, out);
        check_quad(mesher, out);
        return;
    }
    for (int k = 0; k < 4; k++) {
        uint32_t from = ring.patch[k], to = ring.patch[(k + 1) % 4];
        if (from == LWI_NONE || to == LWI_NONE)
            continue;
        if (ring.split[k] != LWI_NONE) {
            uint32_t middle = (uint32_t)mesher->cells.count + ring.split[k];
            add_fan_triangle(mesher, crossing, from, middle);
            from = middle;
        }
        add_fan_triangle(mesher, crossing, from, to);
    }
}

void lwi_mean_normal(const lwi_mesher *mesher, const lwi_segment *segment, float normal[3])
{
    float a[3], b[3];
    lwi_crossing_normal(mesher, segment->from, a);
    lwi_crossing_normal(mesher, segment->to, b);
    lwi_vec3 mean = lwi_unit((lwi_vec3){a[0] + b[0], a[1] + b[1], a[2] + b[2]});
    normal[0] = (float)mean.x;
    normal[1] = lwi_dot(mean, mean) > 0 ? (float)mean.y : 1;
    normal[2] = (float)mean.z;
}

static void add_middle(lwi_mesher *mesher, const lwi_segment *segment)
{
    const int32_t *corner = mesher->squares.at[segment->square].corner;
    float from[3], to[3], normal[3];
    lwi_crossing_offset(mesher, segment->from, corner, from);
    lwi_crossing_offset(mesher, segment->to, corner, to);
    lwi_mean_normal(mesher, segment, normal);
    double middle[3] = {(from[0] + to[0]) / 2, (from[1] + to[1]) / 2, (from[2] + to[2]) / 2};
    lwi_make_unique(mesher, lwi_add_shared_vertex(mesher, corner, middle, 0, normal));
}

void lwi_draw_quads(lwi_mesher *mesher)
{
    const lwi_crossings *all = &mesher->crossings;
    lwi_draft *draft = mesher->draft;
    for (size_t i = 0; i < mesher->splits.count; i++)
        add_middle(mesher, &mesher->splits.at[i]);

    float ample = (float)(AMPLE_AREA * mesher->snap * mesher->snap);
    uint32_t *out = draft->indices, *others = all->leaving, other_count = 0;
    for (uint32_t i = 0, own = all->own; i < own; i++) {
        uint32_t quad[4];
        lwi_cells_round(mesher, i, quad);
        for (int k = 0; k < 4; k++)
            quad[k]--;
        if ((quad[0] | quad[1] | quad[2] | quad[3]) == LWI_NONE) {
            others[other_count++] = i;
            continue;
        }
        if (cut_quad(draft->vertices, quad, all->axis[i], all->ends[0][i] < 0, out) < ample)
            check_quad(mesher, out);
        out += 6;
    }
    draft->index_count = (uint32_t)(out - draft->indices);
    for (uint32_t i = 0; i < other_count; i++)
        draw_ring(mesher, others[i]);
    for (uint32_t i = all->own; i < all->count; i++)
        draw_ring(mesher, i);
}
