/* What the parts of the land stage share.
 *
 * Everything is a function of position, so that a coarse surface previews a fine one. Positions are
 * in a space in which the world's area is 4 pi: the unit sphere, or a rectangle in y = 0. Lengths
 * there are called radians, and heights are metres on a world of Earth's size. */
#ifndef LWI_LAND_H
#define LWI_LAND_H

#include "core/dispatch.h"
#include "core/maths.h"
#include "planet/stage.h"

#include <world/noise.h>

/* Places that are sampled together. */
#define LWI_LAND_BATCH 128

typedef struct lwi_land_layers {
    float *relief, *uplift, *hardness, *rock_age, *volcanism;
    uint32_t *plate;
} lwi_land_layers;

/* The share of Earth's heights that suits a radius in m: less if small, but not in proportion. */
static inline double lwi_smallness(double radius)
{
    return radius / (radius + 90000);
}

/* Finds the value of `field` below which the ocean's share of the cells' area lies. */
lw_status lwi_find_sea_level(lwi_stage *stage, const float *field, float *level);

lw_status lwi_make_island(lwi_stage *stage, const lwi_land_layers *layers);

/* ---- The space ---- */

typedef struct lwi_land_space {
    bool round;
    uint32_t wrap;
    double radius;       /* Metres to a radian. */
    double width, depth; /* Of a flat world. */
} lwi_land_space;

/* The place at two shares from 0 to 1. Even shares give places that are even by area. */
lwi_vec3 lwi_land_place(const lwi_land_space *space, double east, double south);

static inline lwi_vec3 lwi_land_up(const lwi_land_space *space, lwi_vec3 place)
{
    return space->round ? place : (lwi_vec3){0, 1, 0};
}

/* The place that a step leads to, on the ground. */
static inline lwi_vec3 lwi_land_step(const lwi_land_space *space, lwi_vec3 from, lwi_vec3 step)
{
    lwi_vec3 to = lwi_add(from, step);
    return space->round ? lwi_unit(to) : (lwi_vec3){to.x, 0, to.z};
}

/* The shortest vector between two places. */
lwi_vec3 lwi_land_offset(const lwi_land_space *space, lwi_vec3 from, lwi_vec3 to);

/* A level unit vector in a random direction. */
lwi_vec3 lwi_land_heading(const lwi_land_space *space, lwi_vec3 place, uint64_t key);

/* The radius of a ball about `places[count / 2]` that holds them all. */
double lwi_land_spread(const lwi_vec3 *places, uint32_t count);

/* 1 at an `x` of 0, falling smoothly to 0 at `reach` either way. This and the next multiply by a
 * reciprocal, which costs nothing when their limits are constants. */
static inline double lwi_bell(double x, double reach)
{
    double rest = 1 - x * x * (1 / (reach * reach));
    return rest > 0 ? rest * rest : 0;
}

static inline double lwi_ease(double from, double to, double x)
{
    return lwi_smoothstep(0, 1, (x - from) * (1 / (to - from)));
}

/* ---- Random fields ---- */

enum {
    LWI_FIELD_WARP_X,
    LWI_FIELD_WARP_Y,
    LWI_FIELD_WARP_Z,
    LWI_FIELD_COAST,   /* Peninsulas, gulfs and islands. */
    LWI_FIELD_RAGGED,  /* The fine detail of coasts. */
    LWI_FIELD_MARGIN,  /* Where coasts are ragged and shelves are wide. */
    LWI_FIELD_SWELL,   /* Tablelands and basins. */
    LWI_FIELD_VIGOUR,  /* How a range's height varies along it. */
    LWI_FIELD_SCALLOP, /* The cusps of arcs. */
    LWI_FIELD_HILLS,
    LWI_FIELD_PEAKS,   /* The volcanoes of arcs, and seamounts. */
    LWI_FIELD_SUTURE,  /* Is 0 along the borders of plates that are gone. */
    LWI_FIELD_OROGENY, /* Which of those still stand as ranges. */
    LWI_FIELD_RIDGES,
    LWI_FIELD_ROCK,
    LWI_FIELD_COUNT
};

typedef struct lwi_land_fields {
    const lwi_land_space *space;
    lw_noise *noise[LWI_FIELD_COUNT];
    lw_splat *splats;
    lw_surface *guide_cells; /* Coarse, which blurs the guide; NULL without one. */
    float *guide;
} lwi_land_fields;

/* What the plates do at a place. The belts, from LWI_RANGE on, are 0 far off and about 1 on top. */
enum {
    LWI_CRUST,     /* Added to the field whose level is the coast. */
    LWI_FLOOR_AGE, /* Millions of years, were this ocean floor. */
    LWI_RANGE,
    LWI_PLATEAU,
    LWI_FORELAND,
    LWI_TRENCH,
    LWI_ARC,
    LWI_RIFT,
    LWI_SHOULDER,
    LWI_EFFECTS
};

typedef struct lwi_land_batch {
    uint32_t count;
    lwi_vec3 place[LWI_LAND_BATCH];
    lwi_vec3 warped[LWI_LAND_BATCH];  /* Where the plates are looked up. */
    lwi_vec3 texture[LWI_LAND_BATCH]; /* Where the fields are. */
    float continent[LWI_LAND_BATCH];  /* The splats, whose deviation is 1, and any guide. */
    float field[LWI_FIELD_COUNT][LWI_LAND_BATCH];
    uint32_t image[LWI_LAND_BATCH]; /* Of the plate that a place is on. */
    float effect[LWI_EFFECTS][LWI_LAND_BATCH];
} lwi_land_batch;

/* `fields` starts zeroed, and must be freed even if this fails. */
lw_status lwi_land_fields_init(lwi_land_fields *fields, lwi_stage *stage,
                               const lwi_land_space *space, const float *guide);
void lwi_land_fields_free(lwi_land_fields *fields);

/* From a batch's count and places, fills in its fields up to LWI_FIELD_PEAKS. */
void lwi_land_sample(const lwi_land_fields *fields, lwi_land_batch *batch);

/* Fills in the rest, which only continents need, where `crust` is `least` or more; elsewhere 0. */
void lwi_land_sample_continents(const lwi_land_fields *fields, lwi_land_batch *batch,
                                const double *crust, double least);

/* ---- Plates ---- */

#define LWI_PLATE_LOBES 3

typedef struct lwi_plate {
    uint32_t index;
    lwi_vec3 lobes[LWI_PLATE_LOBES]; /* The first is its centre. */
    double power;                    /* Taken off the squared distance to it, to make it larger. */
    lwi_vec3 drift, spin;            /* At its centre; a speed of 1 is about 5 cm a year. */
    double buoyancy;                 /* From -1, all ocean floor, to 1, all continent. */
} lwi_plate;

typedef struct lwi_plates {
    const struct lwi_plate_kernels *kernels;
    const lwi_land_space *space;
    uint64_t key;
    uint32_t count;
    uint32_t images; /* The plates, and then their copies beyond each edge that wraps. */
    lwi_plate *plate;
    double spacing; /* The root of a plate's mean area. */
    double breadth; /* Of belts, beside Earth's. */
} lwi_plates;

lw_status lwi_lay_plates(lwi_plates *plates, lwi_stage *stage, const lwi_land_fields *fields,
                         uint32_t count);

static inline lwi_vec3 lwi_plate_velocity(const lwi_plate *plate, lwi_vec3 place)
{
    return lwi_add(plate->drift, lwi_cross(plate->spin, lwi_sub(place, plate->lobes[0])));
}

typedef struct lwi_plate_kernels {
    /* Fills in the images and effects of a sampled batch. */
    void (*find_tectonics)(const lwi_plates *plates, lwi_land_batch *batch);
} lwi_plate_kernels;

LWI_DECLARE_KERNELS(lwi_plate_kernels, lwi_plate_kernels);

/* Millions of years after which ocean floor has sunk again. */
#define LWI_OLDEST_FLOOR 170.0f

/* ---- Hotspots ---- */

#define LWI_HOTSPOTS 22
#define LWI_CHAIN_LENGTH 10

typedef struct lwi_hotspot {
    lwi_vec3 middle; /* With `reach`, bounds the chain. */
    double reach;
    struct lwi_volcano {
        lwi_vec3 place;
        double radius, height; /* The height is 1 for the tallest that there can be. */
    } chain[LWI_CHAIN_LENGTH]; /* The youngest first. */
} lwi_hotspot;

void lwi_lay_hotspots(const lwi_plates *plates, const lwi_land_fields *fields,
                      lwi_hotspot hotspots[LWI_HOTSPOTS]);

/* Each is from 0 to 1. */
typedef struct lwi_plume {
    double height, heat;
} lwi_plume;

/* Fills `out` for each place of a batch. */
void lwi_find_plumes(const lwi_land_space *space, const lwi_hotspot hotspots[LWI_HOTSPOTS],
                     const lwi_land_batch *batch, lwi_plume *out);

/* ---- Relief ---- */

/* All that shapes one place. */
typedef struct lwi_setting {
    uint32_t image;
    float effect[LWI_EFFECTS];
    lwi_plume plume;
    double crust; /* The field whose level is the coast. */
    double margin, swell, hills, peaks, rock;
    double ridge;     /* From 0 in a valley to 1 on a crest. */
    double old_range; /* From 0 to 1. */
} lwi_setting;

/* What the survey settles for the whole world. */
typedef struct lwi_land_levels {
    double coast;      /* Of the crust. */
    double tableland;  /* Of the swell. */
    double old_ranges; /* Multiplies their height. */
} lwi_land_levels;

typedef struct lwi_ground {
    double height, hardness, rock_age, volcanism;
    double rising; /* The uplift, over what would just hold the height against erosion. */
} lwi_ground;

/* No continent reaches crust that is this far below the coast's level. */
#define LWI_OPEN_OCEAN 0.53

/* Of each place of a batch whose effects have been found. */
void lwi_find_crust(const lwi_land_batch *batch, double *crust);

/* Fills in all but the crust and the plume, from place `i` of a batch. */
void lwi_read_setting(const lwi_land_batch *batch, uint32_t i, lwi_setting *at);

/* For a place whose crust is at the coast's level or above. */
double lwi_land_height(const lwi_setting *at, const lwi_land_levels *levels);

lwi_ground lwi_ground_at(const lwi_setting *at, const lwi_land_levels *levels);

#endif
