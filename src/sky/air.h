/* Light in an atmosphere of Earth's size. Lengths are kilometres, a `rise` is the sine of an
 * altitude, and light is for a source of strength 1. */
#ifndef LWI_SKY_AIR_H
#define LWI_SKY_AIR_H

#include "sky/common.h"

#define LWI_AIR_GROUND 6371.0
#define LWI_AIR_DEPTH 100.0
#define LWI_BEAM_ROWS 32
#define LWI_BEAM_COLUMNS 40
#define LWI_GLOW_ROWS 12
#define LWI_GLOW_COLUMNS 48
#define LWI_RAY_STEPS 20
#define LWI_DOME_ROWS 20
#define LWI_DOME_COLUMNS 14

typedef struct lwi_rgb {
    float c[3];
} lwi_rgb;

typedef struct lwi_air {
    double amount, haze;
    /* By height and the source's rise: the share of its beam that arrives, and the mean radiance
     * of the light that has been scattered already. */
    lwi_rgb beam[LWI_BEAM_ROWS][LWI_BEAM_COLUMNS];
    lwi_rgb glow[LWI_GLOW_ROWS][LWI_GLOW_COLUMNS];
} lwi_air;

/* Fills the tables from `amount` and `haze`. */
void lwi_sky_air_prepare(lwi_air *air);

/* The rise of the horizon, which is below 0 from any height. */
double lwi_sky_air_horizon(double height);

/* The share of a beam that arrives. Below the horizon it is the horizon's. */
lwi_rgb lwi_sky_air_beam(const lwi_air *air, double height, double rise);

/* A line of sight, with all that does not depend on where the source is. */
typedef struct lwi_ray {
    struct lwi_ray_step {
        float start, along; /* The source's rise here is start x its rise + along x its cosine. */
        float horizon, beam_row, glow_row;
        lwi_rgb gas, dust; /* The shares that each scatters here and that reach the eye. */
    } steps[LWI_RAY_STEPS];
    lwi_rgb through; /* The share that comes from its far end. */
    double length;
} lwi_ray;

void lwi_sky_air_cast(const lwi_air *air, double height, double rise, lwi_ray *ray);

/* Light along a ray: scattered once by gas and by dust, before their phase functions, and more
 * than once. */
typedef struct lwi_scattered {
    lwi_rgb gas, dust, again;
} lwi_scattered;

/* `cosine` is that of the angle between the ray and the source. */
lwi_scattered lwi_sky_air_gather(const lwi_air *air, const lwi_ray *ray, double source_rise,
                                 double cosine);

/* The whole sky under one source, coarsely; the sharp phase functions are applied on reading. */
typedef struct lwi_dome {
    lwi_vec3 source;
    double lowest, highest; /* The rises between which there is air to see. */
    lwi_scattered at[LWI_DOME_ROWS][LWI_DOME_COLUMNS];
} lwi_dome;

/* Directions are of length 1, with y up. */
void lwi_sky_dome_fill(const lwi_air *air, double height, lwi_vec3 source, lwi_dome *dome);
lwi_rgb lwi_sky_dome_read(const lwi_dome *dome, lwi_vec3 direction);

/* What falls on level ground, and the mean round the horizon. */
lwi_rgb lwi_sky_dome_ambient(const lwi_dome *dome);
lwi_rgb lwi_sky_dome_horizon(const lwi_dome *dome);

#endif
