/* The heavens' fields. Positions are metres from the home planet's centre, in the ecliptic frame:
 * +Y is the pole of its orbit and +Z the equinox. */
#ifndef LWI_SKY_H
#define LWI_SKY_H

#include "sky/air.h"
#include "sky/field.h"

#define LWI_AU 149597870700.0
#define LWI_SUN_RADIUS 695700000.0
#define LWI_MAX_BODIES (1 + LW_SKY_MAX_ORBITS)
#define LWI_MAGNITUDE_0_LUX 2.54e-6

/* What a seed is drawn for. */
enum {
    LWI_SKY_ORBITS = 0x6000,
    LWI_SKY_STARS,
    LWI_SKY_GALAXY
};

/* A star as it is saved. */
typedef struct lwi_star {
    float direction[3], magnitude, colour_index;
    uint32_t index;
} lwi_star;

struct lw_sky {
    lw_context *context;
    lw_sky_desc desc; /* With no `orbits`. */
    uint32_t orbit_count;
    lw_sky_orbit_desc orbits[LW_SKY_MAX_ORBITS]; /* Moons first. Earth's give only their looks. */
    lwi_star *stars;                             /* Brightest first. */
    uint32_t star_count;

    lwi_axes galaxy; /* In the stars' frame: +Y is its pole and +Z its centre. */
    lwi_normal normal;
    lwi_air air;
};

/* An ellipse, and a place on it. Angles are longitudes. */
typedef struct lwi_elements {
    double axis, eccentricity, inclination, longitude, periapsis, node;
} lwi_elements;

lwi_vec3 lwi_sky_orbit_position(const lwi_elements *elements);

/* How the planet stands at a time. */
typedef struct lwi_attitude {
    double tilt;
    double sidereal;   /* The right ascension over longitude 0. */
    double precession; /* Of the equinox, since the stars' frame was fixed. */
    double star_tilt;  /* The tilt then. */
} lwi_attitude;

/* Positions are of the sun and then of each orbit's body. */
void lwi_sky_earth_describe(lw_sky *sky);
lwi_attitude lwi_sky_earth_attitude(const lw_sky *sky, int64_t time);
void lwi_sky_earth_positions(const lw_sky *sky, int64_t time, uint32_t count, lwi_vec3 *positions);

void lwi_sky_invent_orbits(lw_sky *sky);
lwi_attitude lwi_sky_invented_attitude(const lw_sky *sky, int64_t time);
void lwi_sky_invented_positions(const lw_sky *sky, int64_t time, uint32_t count,
                                lwi_vec3 *positions);

/* A view, worked out. Its local frame is x east, y up and z south. */
typedef struct lwi_sky_view {
    lw_sky_view_desc desc;
    lwi_axes in_ecliptic, in_stars, in_output; /* The local axes in each frame. */
    double height;                             /* km. */
    double horizon;                            /* Its rise. */
    double veil;                               /* The share of any beam that cloud stops. */
} lwi_sky_view;

lw_status lwi_sky_read_view(const lw_sky *sky, const lw_sky_view_desc *given, lwi_sky_view *view,
                            lw_error *error);
void lwi_sky_move_view(const lw_sky *sky, lwi_sky_view *view, int64_t time);

/* The share of a distant beam that passes air and cloud; 0 below the horizon. */
lwi_rgb lwi_sky_passing(const lw_sky *sky, const lwi_sky_view *view, double rise);

/* Checks the arguments of a call that colours directions. */
lw_status lwi_sky_check_directions(const float *directions, size_t count, const float *colours,
                                   lw_error *error);

static inline lwi_vec3 lwi_sky_direction(const float *directions, size_t index)
{
    const float *at = directions + 3 * index;
    return lwi_unit((lwi_vec3){at[0], at[1], at[2]});
}

/* A body, with what the air needs to scatter its light. */
typedef struct lwi_sky_source {
    lw_sky_body body;
    lwi_vec3 local;
    double lux[3]; /* Above the air. */
} lwi_sky_source;

/* The first `count` bodies. */
void lwi_sky_sources(const lw_sky *sky, const lwi_sky_view *view, uint32_t count,
                     lwi_sky_source *sources);

void lwi_sky_place_galaxy(lw_sky *sky);
lw_status lwi_sky_invent_stars(lw_sky *sky, lw_error *error);
lw_status lwi_sky_check_stars(const lw_sky *sky, lw_error *error);

static inline double lwi_luminance(const double *rgb)
{
    return 0.2126 * rgb[0] + 0.7152 * rgb[1] + 0.0722 * rgb[2];
}

/* The natural logarithm of the ratio of two brightnesses that are a magnitude apart. */
#define LWI_MAGNITUDE 0.9210340371976184

#endif
