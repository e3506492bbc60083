/* The Delaunay triangulation of evenly spread points on the sphere, one star at a time.
 *
 * Each tile is projected stereographically, which keeps circles, and a kernel wraps its cells'
 * stars in floats. The few that the kernel cannot vouch for are wrapped again exactly. So every
 * star is the true one, and the stars agree with each other without ever being compared. */
#include "surface/sphere.h"

#include "core/jobs.h"

/* The limits of evenness, in mean spacings. Generated points stay far inside both. */
#define WIDEST_CIRCLE 4.0
#define CLOSEST_PAIR 1e-4

#define USUAL_CIRCLE 2.1 /* Tried first: it nearly always does, with a quarter of the points. */
#define MAX_NEARBY 256   /* Five times what WIDEST_CIRCLE holds on average. */
#define TILE_GRAIN 16
#define RUN (2 * LWI_SURFACE_PAD) /* Cells handed to a kernel at once. */

/* A tile's rings wait in a slot of their own until all lengths are known. They average 6. */
#define SLOT_PER_CELL 8
#define SLOT_PER_TILE (2 * LWI_MAX_RING)

/* The neighbour of `cell` that follows `current`, or LW_NO_CELL if there is no single one. */
static uint32_t exact_next(const lwi_sphere *sphere, const uint32_t *nearby, uint32_t count,
                           uint32_t cell, uint32_t current, double widest)
{
    const lwi_vec3 *points = sphere->directions;
    lwi_vec3 a = points[cell], b = points[current];
    lwi_vec3 left = lwi_cross(a, lwi_sub(b, a));
    uint32_t best = LW_NO_CELL;
    bool tied = false;
    for (uint32_t i = 0; i < count; i++) {
        lwi_vec3 point = points[nearby[i]];
        if (nearby[i] == current || lwi_dot(left, lwi_sub(point, a)) <= 0)
            continue;
        int inside = best == LW_NO_CELL ? 1 : lwi_orient(a, b, points[best], point);
        if (inside > 0)
            best = nearby[i];
        if (inside >= 0)
            tied = inside == 0;
    }
    if (tied || best == LW_NO_CELL)
        return LW_NO_CELL;

    /* The circle is empty only if all of it lies among the nearby points. */
    lwi_vec3 c = points[best], normal = lwi_cross(lwi_sub(b, a), lwi_sub(c, a));
    double sides = lwi_squared_chord(a, b) * lwi_squared_chord(b, c) * lwi_squared_chord(c, a);
    return sides < widest * widest * lwi_dot(normal, normal) ? best : LW_NO_CELL;
}

/* Fails if a circumcircle is more than so many spacings wide. */
static bool exact_star(const lwi_sphere *sphere, uint32_t cell, double spacings, lwi_star *star)
{
    double widest = spacings * sphere->spacing;
    lwi_vec3 centre = sphere->directions[cell];
    uint32_t nearby[MAX_NEARBY], nearest = LW_NO_CELL;
    uint32_t count = lwi_bins_gather(sphere->bins, sphere->directions, centre, 1.01 * widest,
                                     nearby, MAX_NEARBY);
    double least = 4, closest = CLOSEST_PAIR * sphere->spacing;
    for (uint32_t i = 0; i < count; i++) {
        double square = lwi_squared_chord(sphere->directions[nearby[i]], centre);
        if (nearby[i] != cell && square < least) {
            least = square;
            nearest = nearby[i];
        }
    }
    if (least < closest * closest)
        return false;

    uint32_t current = nearest;
    star->count = star->lowest = 0;
    while (current != LW_NO_CELL && star->count < LWI_MAX_RING) {
        star->cell[star->count] = current;
        if (current < star->cell[star->lowest])
            star->lowest = star->count;
        star->count++;
        current = exact_next(sphere, nearby, count, cell, current, widest);
        if (current == nearest)
            return true;
    }
    return false;
}

static lwi_projection projection_at(lwi_vec3 centre, double spacing)
{
    lwi_vec3 other = fabs(centre.y) < 0.5 ? (lwi_vec3){0, 1, 0} : (lwi_vec3){1, 0, 0};
    lwi_vec3 x_axis = lwi_scale(lwi_unit(lwi_cross(other, centre)), 2 / spacing);
    return (lwi_projection){centre, x_axis, lwi_cross(centre, x_axis)};
}

/* Projects all that the stars of a tile's cells can reach. An overfull patch is left empty. */
static lwi_projection make_patch(const lwi_sphere *sphere, uint32_t begin, uint32_t end,
                                 lwi_patch *patch)
{
    const lwi_vec3 *points = sphere->directions;
    lwi_vec3 sum = {0, 0, 0};
    for (uint32_t cell = begin; cell < end; cell++)
        sum = lwi_add(sum, points[cell]);
    lwi_projection plane = projection_at(lwi_unit(sum), sphere->spacing);
    double farthest = 0;
    for (uint32_t cell = begin; cell < end; cell++) {
        double square = lwi_squared_chord(points[cell], plane.centre);
        farthest = LWI_MAX(farthest, square);
    }
    double chord = sqrt(farthest) + LWI_STAR_RANGE * sphere->spacing;
    uint32_t count =
        lwi_bins_gather(sphere->bins, points, plane.centre, chord, patch->cell, LWI_PATCH_POINTS);
    for (uint32_t at = 0; at < count; at += RUN) {
        lwi_vec3 run[RUN];
        uint32_t length = LWI_MIN(count - at, RUN);
        for (uint32_t i = 0; i < length; i++)
            run[i] = points[patch->cell[at + i]];
        sphere->delaunay->project(&plane, run, length, patch->x + at, patch->y + at);
    }
    for (uint32_t i = count; i % 32; i++)
        patch->x[i] = patch->y[i] = 1e6f;
    patch->count = count;
    return plane;
}

static uint32_t tile_start(const lwi_sphere *sphere, size_t tile)
{
    return sphere->bins->start[tile * LWI_TILE_BINS];
}

static int32_t *tile_slot(const lwi_sphere *sphere, size_t tile)
{
    return (int32_t *)sphere->workspace + (size_t)tile_start(sphere, tile) * SLOT_PER_CELL +
           tile * SLOT_PER_TILE;
}

/* Finds the stars of up to RUN cells, each written out twice in a row. */
static bool find_stars(const lwi_sphere *sphere, const lwi_projection *plane,
                       const lwi_patch *patch, uint32_t first, uint32_t count, lwi_star *stars)
{
    float x[RUN], y[RUN];
    sphere->delaunay->project(plane, sphere->directions + first, count, x, y);
    for (uint32_t i = count; i < RUN; i++) {
        x[i] = x[count - 1];
        y[i] = y[count - 1];
    }
    sphere->delaunay->stars(patch, x, y, first, count, stars);
    for (uint32_t i = 0; i < count; i++) {
        if (!stars[i].count && !exact_star(sphere, first + i, USUAL_CIRCLE, &stars[i]) &&
            !exact_star(sphere, first + i, WIDEST_CIRCLE, &stars[i]))
            return false;
        uint32_t once[LWI_MAX_RING];
        memcpy(once, stars[i].cell, sizeof once);
        memcpy(stars[i].cell + stars[i].count, once, sizeof once);
    }
    return true;
}

/* Leaves each ring's length in first[cell + 1]. A failure leaves a length of 0. */
static void triangulate_tile(const lwi_sphere *sphere, size_t tile, lwi_star *stars)
{
    uint32_t begin = tile_start(sphere, tile), end = tile_start(sphere, tile + 1);
    if (begin == end)
        return;
    lwi_patch patch;
    lwi_projection plane = make_patch(sphere, begin, end, &patch);
    int32_t *steps = tile_slot(sphere, tile), *limit = tile_slot(sphere, tile + 1);
    memset(sphere->first + begin + 1, 0, (end - begin) * sizeof *sphere->first);

    for (uint32_t first = begin; first < end; first += RUN) {
        uint32_t count = LWI_MIN(end - first, RUN);
        if (!find_stars(sphere, &plane, &patch, first, count, stars))
            return;
        for (uint32_t i = 0; i < count && limit - steps >= LWI_MAX_RING; i++) {
            /* A ring starts at its lowest cell, however its star was found. Writing too much
             * spares a loop of the ring's own length, which would be mispredicted. */
            uint32_t ring[LWI_MAX_RING];
            memcpy(ring, stars[i].cell + stars[i].lowest, sizeof ring);
            for (size_t k = 0; k < LWI_MAX_RING; k++)
                steps[k] = (int32_t)ring[k] - (int32_t)(first + i);
            steps += stars[i].count;
            sphere->first[first + i + 1] = stars[i].count;
        }
    }
}

static void triangulate_tiles(void *data, size_t begin, size_t end)
{
    lwi_star stars[RUN] = {{0}};
    for (size_t tile = begin; tile < end; tile++)
        triangulate_tile(data, tile, stars);
}

static void pack_tiles(void *data, size_t begin, size_t end)
{
    const lwi_sphere *sphere = data;
    for (size_t tile = begin; tile < end; tile++) {
        uint32_t from = sphere->first[tile_start(sphere, tile)];
        uint32_t to = sphere->first[tile_start(sphere, tile + 1)];
        memcpy(sphere->step + from, tile_slot(sphere, tile), (to - from) * sizeof *sphere->step);
    }
}

size_t lwi_sphere_triangulate_bytes(uint32_t count, const lwi_bins *bins)
{
    size_t tiles = bins->count / LWI_TILE_BINS;
    return ((size_t)count * SLOT_PER_CELL + tiles * SLOT_PER_TILE) * sizeof(int32_t);
}

bool lwi_sphere_triangulate(lwi_sphere *sphere)
{
    size_t tiles = sphere->bins->count / LWI_TILE_BINS;
    lwi_parallel(sphere->context, tiles, TILE_GRAIN, triangulate_tiles, sphere);

    uint32_t total = sphere->first[0] = 0;
    for (uint32_t cell = 1; cell <= sphere->count; cell++) {
        if (sphere->first[cell] < 3)
            return false;
        total += sphere->first[cell];
        sphere->first[cell] = total;
    }
    if (total != 6 * sphere->count - 12)
        return false;
    lwi_parallel(sphere->context, tiles, 4 * TILE_GRAIN, pack_tiles, sphere);
    return true;
}
