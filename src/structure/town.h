/* A town's plan in the making. It is drawn on a level sheet about the square, in metres east and
 * north, and then laid on the ground. After a failure, which `status` keeps, nothing is added. */
#ifndef LWI_STRUCTURE_TOWN_H
#define LWI_STRUCTURE_TOWN_H

#include "structure/structure.h"

#define LWI_TOWN_CELL 32 /* Metres; of the grid that finds what is near. */

struct lw_structure_plan {
    lw_structure_plan_info info;
    uint64_t seed;
    double age;
    lw_structure_street *streets;
    lw_structure_plot *plots;
    size_t street_count, plot_count;
};

typedef struct lwi_flat {
    double x, y;
} lwi_flat;

typedef struct lwi_corner {
    lwi_flat at;
    double altitude;
    uint32_t next; /* One more than the next in its cell, or 0; likewise below. */
} lwi_corner;

typedef struct lwi_lot {
    lwi_flat at, front; /* `front` is of length 1. */
    uint32_t next;
    lw_structure_plot plot; /* Its position, door and heading come last. */
} lwi_lot;

typedef struct lwi_street {
    uint32_t corners[2], road, next;
    double width;
    lwi_lot paving; /* Its front is along it. */
} lwi_street;

typedef struct lwi_town_cell {
    uint32_t corner, street, lot, patch;
} lwi_town_cell;

/* The ground of one cell. The terrain is far quicker asked for many points at once. */
#define LWI_PATCH_SIDE 7

typedef struct lwi_town_patch {
    float altitudes[LWI_PATCH_SIDE * LWI_PATCH_SIDE]; /* NaN where it is wet. */
} lwi_town_patch;

/* A street that may yet be laid. */
typedef struct lwi_shoot {
    double remoteness, angle;
    uint32_t corner, road;
} lwi_shoot;

typedef struct lwi_planner {
    lw_context *context;
    lw_structure_plan_desc desc;
    lw_status status;
    uint64_t key;
    double planet_radius;
    lwi_vec3 origin;
    lwi_compass compass;
    double road_angles[LW_STRUCTURE_MAX_ROADS];
    double urbanity; /* From 0, a hamlet, to 1, a city. */
    double radius;   /* Metres that it would reach if it were round. */
    double extent;   /* Metres beyond which nothing is built. */
    double wall;     /* The radius of its wall, or 0. */
    uint32_t housed;

    lwi_town_cell *cells;
    int32_t side;
    lwi_corner *corners;
    lwi_street *streets;
    lwi_lot *lots;
    lwi_shoot *shoots; /* A heap, with the least remote first. */
    lwi_town_patch *patches;
    size_t patch_count, patch_capacity;
    size_t corner_count, street_count, lot_count, shoot_count;
    size_t corner_capacity, street_capacity, lot_capacity, shoot_capacity;
} lwi_planner;

static inline lwi_flat lwi_flat_step(lwi_flat from, lwi_flat way, double times)
{
    return (lwi_flat){from.x + way.x * times, from.y + way.y * times};
}

static inline double lwi_flat_dot(lwi_flat a, lwi_flat b)
{
    return a.x * b.x + a.y * b.y;
}

static inline double lwi_flat_length(lwi_flat a)
{
    return sqrt(lwi_flat_dot(a, a));
}

static inline lwi_flat lwi_flat_way(double angle)
{
    return (lwi_flat){lwi_cos(angle), lwi_sin(angle)};
}

static inline lwi_flat lwi_flat_left(lwi_flat way)
{
    return (lwi_flat){-way.y, way.x};
}

/* ---- town_sheet.c ---- */

#define LWI_SURVEY_POINTS 8

/* The terrain's altitudes at as many points as a patch has, or fewer; with `mark_wet`, NaN under
 * water. */
void lwi_town_sound(const lwi_planner *plan, const lwi_flat *points, size_t count, bool mark_wet,
                    double *altitudes);

/* The same from the patches. False if any point is near water or beyond the extent. */
bool lwi_town_survey(lwi_planner *plan, const lwi_flat *points, size_t count, double *altitudes);

lwi_vec3 lwi_town_position(const lwi_planner *plan, lwi_flat at, double altitude);

lwi_town_cell *lwi_town_cell_at(const lwi_planner *plan, lwi_flat at);

/* Goes through the cells within `reach` of a point. Start it with those two alone. */
typedef struct lwi_town_scan {
    lwi_flat at;
    double reach;
    int32_t count;
} lwi_town_scan;

const lwi_town_cell *lwi_town_next_cell(const lwi_planner *plan, lwi_town_scan *scan);

/* The least distance between two segments. */
double lwi_segment_gap(lwi_flat a, lwi_flat b, lwi_flat c, lwi_flat d);

/* Makes room for one more, or sets `status`. */
bool lwi_town_room(lwi_planner *plan, void *array, size_t *capacity, size_t count, size_t size);

/* ---- town_streets.c ---- */

#define LWI_LONGEST_STREET 64 /* Metres. */

void lwi_town_start_streets(lwi_planner *plan, double altitude);

/* Lays streets until there are so many, or none can be laid. */
void lwi_town_grow_streets(lwi_planner *plan, size_t count);

/* ---- town_lots.c ---- */

/* Forgets any buildings and places them anew. Gives how many of the first streets they need. */
size_t lwi_town_place_buildings(lwi_planner *plan);

void lwi_town_place_walls(lwi_planner *plan);
void lwi_town_place_lamps(lwi_planner *plan);

#endif
