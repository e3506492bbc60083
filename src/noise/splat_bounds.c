/* Bounds on a field of splats over a box: the sums of their least and greatest heights there. */
#include "core/vec3.h"
#include "noise/splat_flat.h"
#include "noise/splat_law.h"
#include "noise/splat_sphere.h"

/* Shares of a radius, and of a full height; each well above a kernel's rounding error. */
#define RADIUS_SLACK 1e-5
#define HEIGHT_SLACK 1e-3

/* A box that touches this many more splats than a point does is not searched. */
#define MOST_EXTRA_SPLATS 16384

typedef struct range {
    double low, high;
} range;

typedef struct tally {
    const lw_splat *splat;
    range sum;
    double sides[2]; /* Flat: of the window. */
    lwi_vec3 centre; /* Sphere: of a ball about the box's directions. */
    double radius;
} tally;

static void include(range *r, double value)
{
    r->low = LWI_MIN(r->low, value);
    r->high = LWI_MAX(r->high, value);
}

/* The profile between two shares of the way to the rim. */
static range profile_range(const lw_splat *splat, double inner, double outer)
{
    inner = LWI_MAX(inner - RADIUS_SLACK, 0);
    outer += RADIUS_SLACK;
    if (inner >= 1)
        return (range){0, 0};
    double first = lwi_splat_profile(splat, inner);
    range r = {first, first};
    include(&r, lwi_splat_profile(splat, LWI_MIN(outer, 1)));
    if (splat->profile == LW_PROFILE_TABLE) {
        uint32_t last = splat->desc.table_count - 1;
        for (uint32_t i = (uint32_t)(inner * last) + 1; i <= last && i <= outer * last; i++)
            include(&r, splat->table[i]);
    }
    if (outer >= 1)
        include(&r, 0);
    if (splat->profile != LW_PROFILE_CYLINDER && splat->profile != LW_PROFILE_SQUARE)
        r = (range){r.low - HEIGHT_SLACK, r.high + HEIGHT_SLACK};
    return r;
}

static void add_range(tally *t, range r, double height)
{
    t->sum.low += floor((height < 0 ? r.high : r.low) * height);
    t->sum.high += ceil((height < 0 ? r.low : r.high) * height);
}

/* Turns the heights of a tile's fault over where the window lies behind it. */
static range across_fault(const tally *t, const lwi_patch *patch, range r)
{
    double normal[2], centre[2] = {patch->x, patch->y}, ahead = 0, reach = 0;
    lwi_patch_normal(patch, normal);
    for (int axis = 0; axis < 2; axis++) {
        ahead += normal[axis] * (t->sides[axis] / 2 - centre[axis]);
        reach += fabs(normal[axis]) * t->sides[axis] / 2 + RADIUS_SLACK * patch->radius;
    }
    return (range){ahead > reach ? r.low : -r.high, ahead < -reach ? -r.low : r.high};
}

static void take_patches(void *user, const lwi_patch *patches, uint32_t count)
{
    tally *t = user;
    for (const lwi_patch *p = patches; p < patches + count; p++) {
        double gap[2], span[2], centre[2] = {p->x, p->y};
        for (int axis = 0; axis < 2; axis++) {
            gap[axis] = fabs(centre[axis] - lwi_clamp(centre[axis], 0, t->sides[axis]));
            /* A cylinder's half width is rounded down by up to a quantum. */
            span[axis] = LWI_MAX(centre[axis], t->sides[axis] - centre[axis]) + 1;
        }
        bool square = t->splat->profile == LW_PROFILE_SQUARE;
        double inner = square ? 0 : sqrt(gap[0] * gap[0] + gap[1] * gap[1]);
        double outer =
            square ? LWI_MAX(span[0], span[1]) : sqrt(span[0] * span[0] + span[1] * span[1]);
        range r = profile_range(t->splat, inner / p->radius, outer / p->radius);
        if (t->splat->profile == LW_PROFILE_FAULT)
            r = across_fault(t, p, r);
        add_range(t, r, lwi_splat_height(p->traits));
    }
}

/* What the sum can be anywhere. The plane sets no limit to how many splats may meet. */
static range any_sum(const lw_splat *splat)
{
    bool endless = splat->desc.domain == LW_SPLAT_PLANE && !splat->flat.faults;
    double most = endless ? 0x1p32 : (splat->desc.count + 1.0) * LWI_SPLAT_HEIGHT;
    return (range){-most, most};
}

static range flat_sum(const lw_splat *splat, const double least[3], const double most[3])
{
    tally t = {.splat = splat};
    lwi_window window;
    for (int axis = 0; axis < 2; axis++) {
        window.least[axis] = lwi_splat_quantum(splat, least[axis]);
        window.most[axis] = lwi_splat_quantum(splat, most[axis]);
        /* One period of a tile shows all of it. */
        if (splat->desc.domain == LW_SPLAT_TILE)
            window.most[axis] = LWI_MIN(window.most[axis], window.least[axis] + LWI_SPLAT_QUANTA);
        t.sides[axis] = (double)lwi_window_side(&window, axis);
    }
    if (splat->flat.faults) {
        for (uint32_t i = 0; i < splat->desc.count; i++) {
            int side = lwi_fault_side(&splat->flat.faults[i], &window);
            add_range(&t, side ? (range){side, side} : (range){-1, 1}, LWI_SPLAT_HEIGHT);
        }
        return t.sum;
    }
    double extra =
        lwi_splat_search_cost(splat, t.sides[0], t.sides[1]) - lwi_splat_search_cost(splat, 0, 0);
    if (!lwi_window_fits(&window) || extra > MOST_EXTRA_SPLATS)
        return any_sum(splat);
    lwi_splat_search(splat, &window, take_patches, &t);
    return t.sum;
}

/* A square is the part of its disc that lies between its sides. */
static range between_sides(const tally *t, lwi_vec3 centre, double chord)
{
    lwi_vec3 east = lwi_unit((lwi_vec3){centre.z, 0, -centre.x}), north = lwi_cross(centre, east);
    if (lwi_length(east) == 0)
        return (range){0, 1};
    lwi_vec3 offset = lwi_sub(t->centre, centre);
    double away = LWI_MAX(fabs(lwi_dot(offset, east)), fabs(lwi_dot(offset, north)));
    double half = chord * sqrt(0.5 - chord * chord / 8);
    return profile_range(t->splat, (away - t->radius) / half, (away + t->radius) / half);
}

static void add_node(tally *t, uint32_t level, uint32_t index)
{
    const lw_splat *splat = t->splat;
    const lwi_splat_node *node = &splat->tree.levels[level][index];
    for (uint32_t i = 0; i < LWI_SPLAT_FAN; i++) {
        lwi_vec3 centre = {node->centre[0][i], node->centre[1][i], node->centre[2][i]};
        double distance = lwi_length(lwi_sub(centre, t->centre)), chord = node->radius[i];
        if (distance > chord + t->radius)
            continue;
        if (level > 0) {
            add_node(t, level - 1, index * LWI_SPLAT_FAN + i);
            continue;
        }
        range r =
            profile_range(splat, (distance - t->radius) / chord, (distance + t->radius) / chord);
        if (splat->profile == LW_PROFILE_SQUARE) {
            range sides = between_sides(t, centre, chord);
            r = (range){r.low * sides.low, r.high * sides.high};
        }
        add_range(t, r, splat->tree.leaves[index].height[i]);
    }
}

/* The chord from a vector's direction to that of any point within `share` of its length. */
static double chord_within(double share)
{
    return share < 1 ? share * sqrt(2 / (1 + sqrt(1 - share * share))) : 2;
}

/* A ball about the directions of a box. Its radius is 2 if some point may have no direction. */
static void enclose_box(tally *t, const double least[3], const double most[3])
{
    lwi_vec3 low = {least[0], least[1], least[2]}, high = {most[0], most[1], most[2]};
    lwi_vec3 middle = lwi_scale(lwi_add(low, high), 0.5);
    double square = lwi_dot(middle, middle);
    t->centre = (lwi_vec3){0, 1, 0};
    t->radius = 2;
    if (square > 1 / LWI_SAFE_SQUARE && square < LWI_SAFE_SQUARE) {
        t->centre = lwi_unit(middle);
        t->radius = chord_within(lwi_length(lwi_sub(high, low)) / 2 / sqrt(square) * (1 + 1e-9));
    }
}

static range sphere_sum(tally t)
{
    const lw_splat *splat = t.splat;
    t.radius += LWI_SPLAT_MARGIN;
    if (t.radius * (t.radius * splat->desc.count + 2 * splat->chord_sum) / 4 > MOST_EXTRA_SPLATS)
        return any_sum(splat);
    add_node(&t, splat->tree.top, 0);
    return t.sum;
}

static range values_of(const lw_splat *splat, range sum)
{
    /* A sum that passes either end wraps to the other. */
    if (sum.low < INT32_MIN || sum.high > INT32_MAX)
        sum = (range){INT32_MIN, INT32_MAX};
    return (range){lwi_splat_value(splat, (uint32_t)(int32_t)sum.low),
                   lwi_splat_value(splat, (uint32_t)(int32_t)sum.high)};
}

static range sphere_values(const lw_splat *splat, const double least[3], const double most[3])
{
    tally t = {.splat = splat};
    enclose_box(&t, least, most);
    if (splat->warps[0] && t.radius < 2) {
        double low[3], high[3], centre[3] = {t.centre.x, t.centre.y, t.centre.z};
        for (int axis = 0; axis < 3; axis++) {
            range shift = sphere_values(splat->warps[axis], least, most);
            low[axis] = centre[axis] - t.radius + splat->desc.warp * shift.low;
            high[axis] = centre[axis] + t.radius + splat->desc.warp * shift.high;
        }
        enclose_box(&t, low, high);
    }
    range values = values_of(splat, sphere_sum(t));
    if (t.radius >= 2)
        include(&values, 0);
    return values;
}

static range flat_values(const lw_splat *splat, const double least[3], const double most[3])
{
    double low[3] = {least[0], least[1], 0}, high[3] = {most[0], most[1], 0};
    for (int axis = 0; splat->warps[0] && axis < 2; axis++) {
        range shift = flat_values(splat->warps[axis], least, most);
        low[axis] += splat->desc.warp * shift.low;
        high[axis] += splat->desc.warp * shift.high;
    }
    /* NaN could stand for anything. */
    for (int axis = 0; axis < 2; axis++) {
        if (!(low[axis] <= high[axis])) {
            low[axis] = -INFINITY;
            high[axis] = INFINITY;
        }
    }
    range values = values_of(splat, flat_sum(splat, low, high));
    if (!(isfinite(low[0]) && isfinite(low[1]) && isfinite(high[0]) && isfinite(high[1])))
        include(&values, 0);
    return values;
}

void lwi_splat_bounds(const lw_splat *splat, const double least[3], const double most[3],
                      float *low, float *high)
{
    range values = splat->desc.domain == LW_SPLAT_SPHERE ? sphere_values(splat, least, most)
                                                         : flat_values(splat, least, most);
    *low = (float)values.low;
    *high = (float)values.high;
}

lw_status lw_splat_bounds(const lw_splat *splat, const double *least, const double *most,
                          float *low, float *high)
{
    if (!splat || !least || !most || !low || !high)
        return LW_ERROR_ARGUMENT;
    double corners[2][3] = {{0}};
    for (uint32_t axis = 0; axis < lwi_splat_dimensions(splat); axis++) {
        if (!(least[axis] <= most[axis]))
            return LW_ERROR_ARGUMENT;
        corners[0][axis] = least[axis];
        corners[1][axis] = most[axis];
    }
    lwi_splat_bounds(splat, corners[0], corners[1], low, high);
    return LW_OK;
}
