/* The fields of a flock. */
#ifndef LWI_TRAFFIC_FLOCK_H
#define LWI_TRAFFIC_FLOCK_H

#include "core/dispatch.h"
#include "core/ids.h"
#include "core/maths.h"
#include "core/memory.h"
#include "core/vec3.h"
#include "traffic/ticks.h"

#include <world/ai.h>

#define LWI_FLOCK_FARTHEST 1e9 /* Metres along an axis. */
#define LWI_FLOCK_FASTEST 1000 /* Metres a second. */
#define LWI_NO_GROUND (-1e30)

/* Neighbours are summed in whole numbers, whose order does not matter. So the grid and the width of
 * the vectors change nothing. A cell of the grid is one sight across, and this many units. */
#define LWI_SIGHT_BITS 11
#define LWI_SIGHT (1 << LWI_SIGHT_BITS)
#define LWI_PUSH_UNITS 1024.0f /* In the push of one neighbour at half the spacing. */
#define LWI_MOST_LANES 16

/* It is where it will be at the next tick, and came there at this velocity. */
typedef struct lwi_bird {
    lwi_vec3 position, velocity;
    double ground; /* The height that it keeps clear of. */
} lwi_bird;

/* What a bird's neighbours add up to. */
typedef struct lwi_company {
    double lure[3]; /* Their lures, less its own. */
    double push[3];
    double count; /* With itself. */
} lwi_company;

/* The birds in the order of their cells. The grid wraps, so that it covers all of space. */
typedef struct lwi_flock_grid {
    uint32_t bits[3]; /* Of a cell's number along each axis; at least 2. */
    uint32_t count;
    uint32_t *starts; /* For each cell and one more. */
    uint32_t *birds, *cells;
    /* Modulo 2^32, and padded by a vector. A lure is a bird's position and velocity, weighed by
     * cohesion and alignment, so that one sum serves both. */
    uint32_t *positions[3], *lures[3];
    float spacing; /* In units. */
    lwi_company *company;
} lwi_flock_grid;

typedef struct lwi_flock_kernels {
    /* Fills `company` for the birds from `begin` up to `end` in the grid's order. */
    void (*gather)(const lwi_flock_grid *grid, uint32_t begin, uint32_t end);
} lwi_flock_kernels;

LWI_DECLARE_KERNELS(lwi_flock_kernels, lwi_flock_sums);

typedef struct lwi_flock_goal {
    lwi_vec3 position;
    double radius, pull;
} lwi_flock_goal;

struct lw_flock {
    lw_context *context;
    const lwi_flock_kernels *kernels;
    lw_flock_desc desc;
    int64_t time;
    lwi_flock_goal goal;
    lwi_ids ids;
    lwi_bird *birds;
    size_t capacity;

    /* A step's working room, for so many birds. */
    lwi_scratch room;
    size_t room_for;
    lwi_flock_grid grid;
    uint32_t *unsorted; /* Three for each bird. */
    double *probes, *heights;
};

/* The most cells for so many birds. */
static inline size_t lwi_flock_most_cells(size_t birds)
{
    return 64 + 4 * birds;
}

/* Metres a second squared in a unit of lure. A neighbour's differs by less than 2^21, and a unit
 * of position is worth a whole number of them. */
static inline double lwi_lure_unit(const lw_flock_desc *desc)
{
    double most = 2 * desc->cohesion * desc->sight + 4 * desc->alignment * desc->max_speed;
    double finest = LWI_MAX(most, 1e-3) * 0x1p-22, worth = desc->cohesion * desc->sight / LWI_SIGHT;
    return worth >= finest ? worth / floor(worth / finest) : finest;
}

/* flock_grid.c */
void lwi_flock_sort(lw_flock *flock);

/* flock_step.c */
lw_status lwi_flock_step(lw_flock *flock, int64_t tick, lw_flock_ground_fn ground, void *user,
                         lw_error *error);

#endif
