/* Insertion and edge flips (Lawson 1977). The points are small integers, so every test is exact. */
#include "voxel/tiles/tin.h"

#include "core/mesh.h"

/* An edge round the hole that a new point fills. */
typedef struct rim {
    uint32_t from, to, twin;
} rim;

static rim rim_of(const lwi_tin *tin, uint32_t edge)
{
    return (rim){tin->corners[edge], tin->corners[lwi_corner_after(edge)], tin->twins[edge]};
}

static void join(lwi_tin *tin, uint32_t edge, uint32_t twin)
{
    tin->twins[edge] = twin;
    if (twin == LWI_NO_EDGE)
        tin->hull[tin->corners[edge]] = edge;
    else
        tin->twins[twin] = edge;
}

/* Makes a triangle whose edge 0 is `base`. The caller joins the other two. */
static void put(lwi_tin *tin, uint32_t triangle, rim base, uint32_t apex)
{
    uint32_t edge = 3 * triangle;
    tin->corners[edge] = base.from;
    tin->corners[edge + 1] = base.to;
    tin->corners[edge + 2] = apex;
    join(tin, edge, base.twin);
    if (!tin->waiting[triangle]) {
        tin->waiting[triangle] = true;
        tin->changed[(tin->first_changed + tin->changed_count++) % tin->triangle_room] = triangle;
    }
}

static uint32_t new_triangle(lwi_tin *tin)
{
    tin->waiting[tin->triangle_count] = false;
    return tin->triangle_count++;
}

static bool in_circle(const lwi_tin *tin, uint32_t triangle, uint32_t point)
{
    lwi_tin_point p = tin->points[point];
    int64_t sum = 0;
    for (uint32_t edge = 3 * triangle; edge < 3 * triangle + 3; edge++) {
        rim opposite = rim_of(tin, lwi_corner_after(edge));
        lwi_tin_point a = tin->points[tin->corners[edge]];
        int64_t square = (a.u - p.u) * (a.u - p.u) + (a.v - p.v) * (a.v - p.v);
        sum += square * lwi_tin_area(p, tin->points[opposite.from], tin->points[opposite.to]);
    }
    return sum > 0;
}

/* Each unsettled triangle has the new point as its apex, and a base that may need flipping. */
static void settle(lwi_tin *tin, uint32_t count, uint32_t point)
{
    while (count > 0) {
        uint32_t own = tin->unsettled[--count], edge = 3 * own, twin = tin->twins[edge];
        if (twin == LWI_NO_EDGE || !in_circle(tin, twin / 3, point))
            continue;
        uint32_t other = twin / 3, onward = tin->twins[edge + 1];
        rim first = rim_of(tin, lwi_corner_after(twin));
        rim second = rim_of(tin, lwi_corner_after(lwi_corner_after(twin)));
        put(tin, own, first, point);
        put(tin, other, second, point);
        join(tin, edge + 1, 3 * other + 2);
        join(tin, 3 * other + 1, onward);
        tin->unsettled[count++] = own;
        tin->unsettled[count++] = other;
    }
}

void lwi_tin_start(lwi_tin *tin, const uint32_t square[4])
{
    tin->triangle_count = tin->first_changed = tin->changed_count = 0;
    put(tin, new_triangle(tin), (rim){square[0], square[1], LWI_NO_EDGE}, square[2]);
    put(tin, new_triangle(tin), (rim){square[2], square[3], LWI_NO_EDGE}, square[0]);
    join(tin, 1, LWI_NO_EDGE);
    join(tin, 4, LWI_NO_EDGE);
    join(tin, 2, 5);
}

void lwi_tin_insert(lwi_tin *tin, uint32_t triangle, uint32_t point)
{
    uint32_t under = LWI_NO_EDGE;
    for (uint32_t edge = 3 * triangle; edge < 3 * triangle + 3; edge++) {
        rim r = rim_of(tin, edge);
        if (lwi_tin_area(tin->points[r.from], tin->points[r.to], tin->points[point]) == 0)
            under = edge;
    }
    uint32_t first = under == LWI_NO_EDGE ? 3 * triangle : lwi_corner_after(under);
    uint32_t second = lwi_corner_after(first), count = 2, reused = 1, *fan = tin->unsettled;
    rim rims[4] = {rim_of(tin, first), rim_of(tin, second)};
    fan[0] = triangle;
    if (under == LWI_NO_EDGE) {
        rims[count++] = rim_of(tin, lwi_corner_after(second));
    } else if (tin->twins[under] != LWI_NO_EDGE) {
        uint32_t third = lwi_corner_after(tin->twins[under]);
        rims[count++] = rim_of(tin, third);
        rims[count++] = rim_of(tin, lwi_corner_after(third));
        fan[reused++] = third / 3;
    }
    for (uint32_t i = 0; i < count; i++) {
        fan[i] = i < reused ? fan[i] : new_triangle(tin);
        put(tin, fan[i], rims[i], point);
    }
    for (uint32_t i = 1; i < count; i++)
        join(tin, 3 * fan[i - 1] + 1, 3 * fan[i] + 2);
    if (count > 2) {
        join(tin, 3 * fan[count - 1] + 1, 3 * fan[0] + 2);
    } else {
        join(tin, 3 * fan[1] + 1, LWI_NO_EDGE);
        join(tin, 3 * fan[0] + 2, LWI_NO_EDGE);
    }
    settle(tin, count, point);
}

bool lwi_tin_take_changed(lwi_tin *tin, uint32_t *triangle)
{
    if (tin->changed_count == 0)
        return false;
    *triangle = tin->changed[tin->first_changed];
    tin->waiting[*triangle] = false;
    tin->first_changed = (tin->first_changed + 1) % tin->triangle_room;
    tin->changed_count--;
    return true;
}
