/* The pattern of farmland, which covers all ground whether or not it is farmed.
 *
 * The land is cut into furlongs, the Voronoi cells of a jittered lattice. Each is ploughed in a
 * direction of its own, in strips that are cut across into parcels. An open field has narrow strips
 * and a hedge only round it; an enclosed one has wide strips and a hedge round each parcel. */
#include "core/random.h"
#include "terrain/features/internal.h"

#define FURLONG 367.0 /* Metres between the lattice's nodes. */
#define JITTER 0.8    /* Of that, within which nine cells nearly always hold the nearest site. */
#define OPEN_SHARE 0.3
#define HEDGED_SHARE 0.8 /* Of borders that could have one. */
#define UNEVEN 0.6       /* Of a strip's width, over which its border is placed. */

/* From -1 to 1 and back in each unit: two parabolas. */
static double wave(double x)
{
    x = 2 * (x - floor(x)) - 1;
    return 4 * x * (1 - fabs(x));
}

/* Borders bend by some metres over some hundreds. */
static lwi_chart_point bend(lwi_chart_point p)
{
    return (lwi_chart_point){
        p.u + 22 * wave(p.v / 930 + p.u / 2100) + 3.5 * wave(p.v / 263 - p.u / 590),
        p.v + 22 * wave(p.u / 1070 - p.v / 1900) + 3.5 * wave(p.u / 241 + p.v / 670)};
}

static double within_period(double x, double period)
{
    return period > 0 ? x - period * floor(x / period) : x;
}

/* Gives the face. `axes` gets the ways in which u and v grow. */
static uint32_t chart(const lwi_datum *datum, lwi_vec3 at, lwi_chart_point *out, lwi_vec3 axes[2])
{
    static const lwi_vec3 units[] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    double x = fabs(at.x), y = fabs(at.y), z = fabs(at.z);
    uint32_t axis = datum->radius == 0 || (y >= x && y >= z) ? 1 : x >= z ? 0 : 2;
    axes[0] = units[(axis + 2) % 3];
    axes[1] = units[(axis + 1) % 3];
    if (datum->radius == 0) {
        *out = (lwi_chart_point){within_period(at.x, datum->period_x),
                                 within_period(at.z, datum->period_z)};
        return 0;
    }
    double depth = lwi_dot(at, units[axis]), scale = datum->radius / LWI_MAX(fabs(depth), 1e-30);
    *out = (lwi_chart_point){lwi_dot(at, axes[0]) * scale, lwi_dot(at, axes[1]) * scale};
    return 2 * axis + (depth < 0);
}

static lwi_vec3 from_chart(const lwi_datum *datum, uint32_t face, const lwi_vec3 axes[2],
                           lwi_chart_point p)
{
    lwi_vec3 out = lwi_scale(lwi_cross(axes[1], axes[0]), face % 2 ? -1 : 1);
    lwi_vec3 level = lwi_add(lwi_scale(axes[0], p.u), lwi_scale(axes[1], p.v));
    return lwi_datum_foot(datum, lwi_add(level, lwi_scale(out, datum->radius)));
}

static uint64_t key_at(uint64_t key, double index)
{
    return lwi_draw(key, (uint64_t)(int64_t)lwi_clamp(index, -0x1p60, 0x1p60));
}

static void find_sites(lwi_farm_cursor *cursor, uint32_t face, lwi_chart_point p)
{
    uint64_t key = lwi_draw(cursor->features->farms.key, face);
    double column = floor(p.u / FURLONG), row = floor(p.v / FURLONG);
    uint64_t cell = key_at(key_at(key, column), row) | 1;
    for (int i = 0; i < 9 && cell != cursor->cell; i++) {
        int across = i % 3 - 1, down = i / 3 - 1;
        uint64_t own = cursor->site_keys[i] = key_at(key_at(key, column + across), row + down);
        cursor->sites[i] = (lwi_chart_point){
            FURLONG * (column + across + 0.5 + JITTER * (lwi_uniform(own, 0) - 0.5)),
            FURLONG * (row + down + 0.5 + JITTER * (lwi_uniform(own, 1) - 0.5))};
    }
    cursor->cell = cell;
}

static void add_border(lwi_parcel *parcel, double distance, bool hedged)
{
    parcel->to_border = LWI_MIN(parcel->to_border, distance);
    if (hedged)
        parcel->to_hedge = LWI_MIN(parcel->to_hedge, distance);
}

static bool has_hedge(uint64_t border)
{
    return lwi_uniform(border, 7) < HEDGED_SHARE;
}

static int find_furlong(const lwi_farm_cursor *cursor, lwi_chart_point p, lwi_parcel *parcel)
{
    double squares[9];
    int own = 0;
    for (int i = 0; i < 9; i++) {
        double u = cursor->sites[i].u - p.u, v = cursor->sites[i].v - p.v;
        squares[i] = u * u + v * v;
        own = squares[i] < squares[own] ? i : own;
    }
    for (int i = 0; i < 9; i++) {
        /* No border that is farther than this matters. */
        if (i == own || squares[i] - squares[own] > FURLONG * FURLONG / 4)
            continue;
        double u = cursor->sites[i].u - cursor->sites[own].u;
        double v = cursor->sites[i].v - cursor->sites[own].v;
        add_border(parcel, (squares[i] - squares[own]) / (2 * sqrt(u * u + v * v) + 1e-9),
                   has_hedge(cursor->site_keys[i] + cursor->site_keys[own]));
    }
    return own;
}

/* Cuts a line into uneven pieces. Gives the middle of the one that holds `x`, whose key replaces
 * the parcel's. */
static double cut(lwi_parcel *parcel, double x, double size, bool enclosed)
{
    double index = floor(x / size + 0.5);
    uint64_t near = key_at(parcel->key, index);
    double border = size * (index + UNEVEN * (lwi_uniform(near, 0) - 0.5));
    index += x < border ? -1 : 1;
    uint64_t far = key_at(parcel->key, index);
    double other = size * (index + UNEVEN * (lwi_uniform(far, 0) - 0.5));
    add_border(parcel, fabs(x - border), enclosed && has_hedge(near));
    add_border(parcel, fabs(x - other), enclosed && has_hedge(far));
    parcel->key = x < border ? far : near;
    return (border + other) / 2;
}

lwi_parcel lwi_parcel_at(lwi_farm_cursor *cursor, lwi_vec3 point)
{
    const lwi_datum *datum = &cursor->features->datum;
    lwi_chart_point p;
    lwi_vec3 axes[2];
    uint32_t face = chart(datum, point, &p, axes);
    p = bend(p);
    find_sites(cursor, face, p);
    lwi_parcel parcel = {.to_hedge = FURLONG, .to_border = FURLONG};
    int own = find_furlong(cursor, p, &parcel);
    lwi_chart_point site = cursor->sites[own];
    uint64_t key = parcel.key = cursor->site_keys[own];

    /* A direction, from the tangent of half its angle. */
    double t = 2 * lwi_uniform(key, 2) - 1, c = (1 - t * t) / (1 + t * t), s = 2 * t / (1 + t * t);
    bool enclosed = lwi_uniform(key, 3) > OPEN_SHARE;
    double width = (enclosed ? 70 : 20) * (1 + 0.7 * lwi_uniform(key, 4));
    double length = (enclosed ? 110 : 200) * (1 + 0.7 * lwi_uniform(key, 5));
    double across = cut(&parcel, c * (p.u - site.u) + s * (p.v - site.v), width, enclosed);
    double along = cut(&parcel, c * (p.v - site.v) - s * (p.u - site.u), length, enclosed);
    parcel.middle = from_chart(
        datum, face, axes,
        (lwi_chart_point){site.u + c * across - s * along, site.v + s * across + c * along});
    return parcel;
}
