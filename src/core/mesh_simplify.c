/* Simplification by sliding vertices onto their neighbours, with a bound on the error that holds
 * both ways (after Cohen, Manocha and Olano 1997).
 *
 * Seen along its mean normal, the fan round a vertex and the fan that replaces it cover the same
 * polygon. They are farthest apart at that vertex or where their edges cross, and each triangle
 * carries the sum of all such steps beneath it. Vertices on an open edge stay, so that the mesh
 * still joins its neighbours, and so do those where the main material changes. */
#include "core/mesh.h"

#include "core/maths.h"

#define MOST_NEIGHBOURS 16

/* The least of twice a new triangle's area over the square of its longest side. */
#define THINNEST 0.02

/* Each pass allows twice the error of the one before, so that the cheap steps come first. */
#define PASSES 4
#define MOST_REPEATS 16

enum {
    OPEN = 1,  /* On the mesh's border. */
    MOVED = 2, /* Its fan changed in this sweep. */
    STUCK = 4  /* It has been tried since its fan last changed. */
};

typedef struct simplifier {
    lwi_draft *draft;
    uint32_t *first, *next; /* A dead triangle's indices are LWI_NO_CORNER. */
    float *error;           /* m, for each triangle. */
    uint8_t *marks;
} simplifier;

/* Neighbours counter-clockwise. `corner[i]` is the centre's in the triangle from i to i + 1. */
typedef struct fan {
    uint32_t count, vertex[MOST_NEIGHBOURS], corner[MOST_NEIGHBOURS];
    lwi_vec3 at[MOST_NEIGHBOURS]; /* From the centre, with z along the mean normal. */
    double error;
} fan;

static uint32_t ahead_of(const simplifier *job, uint32_t corner)
{
    return job->draft->indices[lwi_corner_after(corner)];
}

static uint32_t behind(const simplifier *job, uint32_t corner)
{
    return ahead_of(job, lwi_corner_after(corner));
}

/* The vertex's corner in the triangle whose next vertex is `ahead`, or LWI_NO_CORNER. */
static uint32_t corner_toward(const simplifier *job, uint32_t vertex, uint32_t ahead)
{
    uint32_t corner = job->first[vertex];
    while (corner != LWI_NO_CORNER && ahead_of(job, corner) != ahead)
        corner = job->next[corner];
    return corner;
}

static uint32_t valence(const simplifier *job, uint32_t vertex)
{
    uint32_t count = 0;
    for (uint32_t corner = job->first[vertex]; corner != LWI_NO_CORNER; corner = job->next[corner])
        count++;
    return count;
}

static double turn(lwi_vec3 a, lwi_vec3 b, lwi_vec3 c)
{
    return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}

static bool lay_flat(fan *ring)
{
    lwi_vec3 normal = {0, 0, 0};
    for (uint32_t i = 0; i < ring->count; i++)
        normal = lwi_add(normal, lwi_cross(ring->at[i], ring->at[(i + 1) % ring->count]));
    lwi_vec3 across = lwi_cross(normal, ring->at[0]);
    if (lwi_length(across) < 1e-100)
        return false;
    lwi_vec3 z = lwi_unit(normal), y = lwi_unit(across), x = lwi_cross(y, z);
    for (uint32_t i = 0; i < ring->count; i++) {
        lwi_vec3 at = ring->at[i];
        ring->at[i] = (lwi_vec3){lwi_dot(at, x), lwi_dot(at, y), lwi_dot(at, z)};
    }
    for (uint32_t i = 0; i < ring->count; i++) {
        if (turn((lwi_vec3){0, 0, 0}, ring->at[i], ring->at[(i + 1) % ring->count]) <= 0)
            return false;
    }
    return true;
}

/* False unless the vertex has one closed fan, of one material, that does not fold over. */
static bool gather(const simplifier *job, uint32_t centre, fan *ring)
{
    const lwi_draft *draft = job->draft;
    ring->count = valence(job, centre);
    ring->error = 0;
    if (ring->count < 3 || ring->count > MOST_NEIGHBOURS)
        return false;
    uint32_t corner = job->first[centre];
    for (uint32_t i = 0; i < ring->count; i++) {
        if (corner == LWI_NO_CORNER || (i > 0 && corner == ring->corner[0]))
            return false;
        uint32_t vertex = ahead_of(job, corner);
        if (draft->vertices[vertex].material[0] != draft->vertices[centre].material[0])
            return false;
        ring->corner[i] = corner;
        ring->vertex[i] = vertex;
        ring->at[i] =
            lwi_sub(lwi_vertex_position(draft, vertex), lwi_vertex_position(draft, centre));
        ring->error = LWI_MAX(ring->error, job->error[corner / 3]);
        corner = corner_toward(job, centre, behind(job, corner));
    }
    return corner == ring->corner[0] && lay_flat(ring);
}

static double square_distance(lwi_vec3 a, lwi_vec3 b)
{
    return lwi_dot(lwi_sub(a, b), lwi_sub(a, b));
}

/* The greatest gap between the old spokes and the new edge from `a` to `b`. */
static double gap_along(const fan *ring, lwi_vec3 a, lwi_vec3 b)
{
    const lwi_vec3 centre = {0, 0, 0};
    double gap = 0, from = turn(a, b, centre);
    for (uint32_t i = 0; i < ring->count; i++) {
        lwi_vec3 end = ring->at[i];
        double to = turn(a, b, end), left = turn(centre, end, a), right = turn(centre, end, b);
        if (from * to <= 0 && from != to && left * right < 0)
            gap = LWI_MAX(gap, fabs(end.z * (from / (from - to)) -
                                    lwi_lerp(a.z, b.z, left / (left - right))));
    }
    return gap;
}

/* How far the surface would move if the centre slid to neighbour `to`; infinity if it may not, or
 * if that is beyond `most`. */
static double cost_of(const fan *ring, uint32_t to, double most)
{
    const lwi_vec3 centre = {0, 0, 0}, a = ring->at[to];
    double gap = 0;
    for (uint32_t k = 1; k + 1 < ring->count && gap <= most; k++) {
        lwi_vec3 b = ring->at[(to + k) % ring->count], c = ring->at[(to + k + 1) % ring->count];
        double area = turn(a, b, c),
               longest = LWI_MAX(square_distance(a, b), square_distance(a, c));
        if (area <= THINNEST * LWI_MAX(longest, square_distance(b, c)))
            return INFINITY;
        double at_a = turn(centre, b, c), at_b = turn(a, centre, c), at_c = turn(a, b, centre);
        if (LWI_MIN(at_b, at_c) >= -1e-9 * area)
            gap = LWI_MAX(gap, fabs(at_a * a.z + at_b * b.z + at_c * c.z) / area);
        if (k > 1)
            gap = LWI_MAX(gap, gap_along(ring, a, b));
    }
    return gap <= most ? gap : INFINITY;
}

/* No new edge may exist already: in this mesh or, between two open vertices, in a neighbour. */
static bool stays_manifold(const simplifier *job, const fan *ring, uint32_t to)
{
    uint32_t target = ring->vertex[to];
    if (ring->count == 3 && valence(job, target) <= 3)
        return false;
    for (uint32_t k = 2; k + 1 < ring->count; k++) {
        uint32_t other = ring->vertex[(to + k) % ring->count];
        if ((job->marks[target] & job->marks[other] & OPEN) ||
            corner_toward(job, target, other) != LWI_NO_CORNER ||
            corner_toward(job, other, target) != LWI_NO_CORNER)
            return false;
    }
    return true;
}

static void remove_triangle(simplifier *job, uint32_t triangle)
{
    for (uint32_t corner = 3 * triangle; corner < 3 * triangle + 3; corner++) {
        uint32_t *link = &job->first[job->draft->indices[corner]];
        while (*link != corner)
            link = &job->next[*link];
        *link = job->next[corner];
        job->draft->indices[corner] = LWI_NO_CORNER;
    }
}

static void slide(simplifier *job, uint32_t centre, const fan *ring, uint32_t to, double error)
{
    uint32_t target = ring->vertex[to];
    remove_triangle(job, ring->corner[to] / 3);
    remove_triangle(job, ring->corner[(to + ring->count - 1) % ring->count] / 3);
    for (uint32_t k = 1; k + 1 < ring->count; k++) {
        uint32_t corner = ring->corner[(to + k) % ring->count];
        job->draft->indices[corner] = target;
        job->next[corner] = job->first[target];
        job->first[target] = corner;
        job->error[corner / 3] = lwi_tidy(error);
    }
    job->first[centre] = LWI_NO_CORNER;
    for (uint32_t k = 0; k < ring->count; k++)
        job->marks[ring->vertex[k]] = (job->marks[ring->vertex[k]] & OPEN) | MOVED;
}

/* Removes vertices that are not neighbours, which keeps the triangles well shaped. */
static bool sweep(simplifier *job, double allowed)
{
    bool any = false;
    for (uint32_t centre = 0; centre < job->draft->vertex_count; centre++) {
        fan ring;
        if (job->marks[centre])
            continue;
        job->marks[centre] = STUCK;
        if (!gather(job, centre, &ring))
            continue;
        double least = allowed - ring.error;
        uint32_t best = LWI_NO_CORNER;
        for (uint32_t to = 0; to < ring.count; to++) {
            double cost = cost_of(&ring, to, least);
            if (cost < least && stays_manifold(job, &ring, to)) {
                least = cost;
                best = to;
            }
        }
        if (best != LWI_NO_CORNER)
            slide(job, centre, &ring, best, ring.error + least);
        any |= best != LWI_NO_CORNER;
    }
    return any;
}

static void clear_marks(simplifier *job, uint8_t marks)
{
    for (uint32_t vertex = 0; vertex < job->draft->vertex_count; vertex++)
        job->marks[vertex] &= (uint8_t)~marks;
}

static void compact(simplifier *job)
{
    lwi_draft *draft = job->draft;
    uint32_t vertices = 0, indices = 0, *number = job->first;
    for (size_t vertex = 0; vertex < draft->vertex_count; vertex++) {
        if (job->first[vertex] == LWI_NO_CORNER)
            continue;
        draft->vertices[vertices] = draft->vertices[vertex];
        if (draft->flows)
            memmove(draft->flow + 3 * (size_t)vertices, draft->flow + 3 * vertex, sizeof(float[3]));
        number[vertex] = vertices++;
    }
    for (uint32_t i = 0; i < draft->index_count; i++) {
        if (draft->indices[i] != LWI_NO_CORNER)
            draft->indices[indices++] = number[draft->indices[i]];
    }
    draft->vertex_count = vertices;
    draft->index_count = indices;
}

bool lwi_simplify(lw_mesh *mesh, double max_error)
{
    lwi_draft *draft = &mesh->draft;
    size_t vertices = draft->vertex_count, corners = draft->index_count;
    simplifier job = {draft, lwi_mesh_room(mesh, 5 * vertices + 4 * (corners + corners / 3)), NULL,
                      NULL, NULL};
    if (!job.first)
        return false;
    job.next = job.first + vertices;
    job.error = memset(job.next + corners, 0, corners / 3 * sizeof *job.error);
    job.marks = memset(job.error + corners / 3, 0, vertices);
    lwi_link_corners(draft, job.first, job.next);
    for (uint32_t corner = 0; corner < corners; corner++) {
        uint32_t from = draft->indices[corner], to = ahead_of(&job, corner);
        if (corner_toward(&job, to, from) == LWI_NO_CORNER)
            job.marks[from] = job.marks[to] = OPEN;
    }
    for (int pass = PASSES - 1; pass >= 0; pass--) {
        clear_marks(&job, MOVED | STUCK);
        for (int i = 0; i < MOST_REPEATS && sweep(&job, max_error / (1 << pass)); i++)
            clear_marks(&job, MOVED);
    }
    compact(&job);
    return true;
}
