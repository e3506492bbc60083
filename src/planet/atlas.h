/* The coarse latitude-longitude grid on which the climate is solved.
 *
 * Whatever the world's size, the atlas is as large as Earth: lengths are radians of arc, heights
 * are the kilometres that would be as cold on Earth, and times are days. A node holds its twelve
 * months side by side, so every loop over months is a vector operation. */
#ifndef LWI_ATLAS_H
#define LWI_ATLAS_H

#include "core/maths.h"
#include "planet/stage.h"

#define LWI_MAX_ATLAS_ROWS 72

/* Turns m/s into radians a day. */
#define LWI_ARC_A_DAY ((float)(86400 / LWI_EARTH_RADIUS))

/* NOLINTNEXTLINE(bugprone-macro-parentheses): the argument is a name to declare. */
#define LWI_EACH_MONTH(m) for (int m = 0; m < LW_MONTHS; m++)

typedef struct lwi_year {
    float in[LW_MONTHS];
} lwi_year;

/* Weights that make something follow a yearly cycle with a delay. */
typedef struct lwi_lag {
    float kept, of_last, of_this, closure;
} lwi_lag;

/* What a row's nodes share. */
typedef struct lwi_zone {
    float latitude;     /* Degrees. */
    float sine, cosine; /* Of the latitude. */
    float coriolis;     /* The sine, negated if the planet spins backwards. */
    float width;        /* Of a node, but never so small that the solver stalls at the poles. */
    float temperature;  /* deg C: the year's mean in balance with the sun. */
    float absorbed;     /* W/m^2: the year's mean that gives that temperature. */
    lwi_year sun;       /* W/m^2 at the top of the air. */
    lwi_year summer;    /* The sun's excess over its mean, lagged; about 1 in Earth's July. */
    lwi_year sea;       /* deg C, of a still ocean. */
} lwi_zone;

/* What the cells need of a node's whole year, side by side so that it is interpolated at once. */
enum {
    LWI_MEAN_AIR,
    LWI_MEAN_RAIN,
    LWI_MEAN_EAST,
    LWI_MEAN_NORTH,
    LWI_CURRENT_EAST,
    LWI_CURRENT_NORTH,
    LWI_FROZEN,     /* The share of the year. */
    LWI_RAINY_EAST, /* The wind's mean, weighted by the rain. */
    LWI_RAINY_NORTH
};

/* A node's value as a sum of its neighbours'. */
typedef struct lwi_balance {
    lwi_year west, east, north, south, constant;
} lwi_balance;

typedef struct lwi_atlas {
    lw_context *context;
    const lw_planet_desc *desc;
    uint32_t rows, columns; /* The first row is the northernmost, and the columns wrap. */
    float row_step, column_step;
    lwi_zone *zones;

    float *land;   /* The share of the node. */
    float *water;  /* The share that gives vapour as the sea does. */
    float *height; /* The node's mean, with the sea as 0. */

    lwi_year *air;          /* deg C, at sea level. */
    lwi_year *sea;          /* deg C; below freezing it measures how hard the sea is frozen. */
    lwi_year *pressure;     /* hPa, without the belts. */
    lwi_year *east, *north; /* The wind, in m/s. */
    lwi_year *ascent;       /* The logarithm of how much the air's rising favours showers. */
    lwi_year *storms;       /* About 1 in the storm track. */
    lwi_year *gyre;         /* The currents' stream function. */
    lwi_year *vapour;       /* mm of water in the air. */
    lwi_year *rain;         /* mm a day. */
    lwi_year *summary;      /* Indexed by LWI_MEAN_AIR and the rest, not by month. */
    float *current_east, *current_north; /* m/s. */

    lwi_lag land_lag, soil_lag;
    lwi_year *thermal_equator; /* Degrees, for each column, and then their mean. */
    lwi_balance *balances;     /* Working room for lwi_atlas_carry(). */
} lwi_atlas;

/* A node and its neighbours. At a pole the missing one is the node itself. */
typedef struct lwi_node {
    uint32_t at, west, east, north, south, column;
    const lwi_zone *zone;
} lwi_node;

/* Lays out an atlas whose columns span `girth` radians. A failure shows in `scratch`. */
void lwi_atlas_init(lwi_atlas *atlas, const lwi_stage *stage, uint32_t rows, uint32_t columns,
                    double girth, lwi_scratch *scratch);

lwi_node lwi_atlas_node(const lwi_atlas *atlas, uint32_t row, uint32_t column);

/* Rows in a piece of a parallel loop. */
size_t lwi_atlas_grain(const lwi_atlas *atlas);

/* Visits every node, in parallel. */
typedef void lwi_node_fn(const lwi_atlas *atlas, const lwi_node *node);
void lwi_atlas_visit(const lwi_atlas *atlas, lwi_node_fn *visit);

/* A bell-shaped blur whose standard deviations are in degrees of arc. */
void lwi_atlas_blur(const lwi_atlas *atlas, lwi_year *field, float east_west, float north_south);

/* The terms of  velocity . grad x = spread * laplacian x + gain - loss * x.  Loss is positive. */
typedef struct lwi_transport {
    lwi_year east, north, spread, gain, loss;
} lwi_transport;

/* Brings `field` towards the steady state, starting from the values that it has. A sweep
 * carries news two rows north or south, so what travels far needs one for every few rows. */
typedef void lwi_transport_fn(const lwi_atlas *atlas, const lwi_node *node, lwi_transport *terms);
void lwi_atlas_carry(const lwi_atlas *atlas, lwi_year *field, lwi_transport_fn *describe,
                     uint32_t rows_a_sweep);

lwi_lag lwi_lag_of(const lwi_atlas *atlas, double days);
lwi_year lwi_lagged(const lwi_lag *lag, const lwi_year *cycle);

static inline float lwi_year_mean(const lwi_year *year)
{
    float sum = 0;
    LWI_EACH_MONTH(m)
        sum += year->in[m];
    return sum / LW_MONTHS;
}

/* Close to e^x, in a form that vectorises. It is level beyond 12 either way, so that products of
 * a few stay far from overflow and from denormals. */
static inline float lwi_growth(float x)
{
    float y = lwi_clampf(x, -12, 12) * (1.0f / 32);
    y = 1 + y * (1 + 0.5f * y);
    y *= y;
    y *= y;
    y *= y;
    y *= y;
    return y * y;
}

static inline float lwi_bell(float x, float centre, float width)
{
    float distance = (x - centre) * (1 / width);
    return lwi_growth(-distance * distance);
}

/* Rises smoothly from 0 to 1 as x passes 0, mostly between -1 and 1. */
static inline float lwi_onset(float x)
{
    return 0.5f + 0.5f * x / sqrtf(1 + x * x);
}

#endif
