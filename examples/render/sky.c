/* The air. It thins with height and scatters blue the most, so one rule gives a deep zenith, a pale
 * horizon, the rim of a planet and the black beyond it. */
#include "frame.h"

#define EARTH_RADIUS 6371000.0
#define SCALE_HEIGHT 8000.0 /* metres in which the air thins by e */
#define CLOUD_HEIGHT 1.1    /* above the eye, in widths of a cloud */

static const vec zenith_depth = {0.026, 0.058, 0.150}; /* optical depths, straight up */
static const vec haze_rate = {2.2e-5, 3.0e-5, 4.4e-5}; /* for each metre at the sea's level */
static const vec air_light = {0.92, 1.08, 1.38};       /* of air too thick to see through */
static const vec glow_light = {0.55, 0.42, 0.24};      /* what it adds toward the sun */
static const vec sun_above_air = {2.75, 2.65, 2.6};

static double air_radius(const frame *f)
{
    return f->world->radius > 0 ? f->world->radius : EARTH_RADIUS;
}

/* A small planet's air is shallow, or it would be a speck in a fog. */
static double scale_height(const frame *f)
{
    return lesser(SCALE_HEIGHT, air_radius(f) / 4);
}

/* The air along a ray to space, as a multiple of that above the sea: Chapman's function as
 * Schueler (2012) approximates it. */
static double air_mass(const frame *f, double rise)
{
    double height = scale_height(f), sea = air_radius(f) / height;
    double own = greater(f->altitude, 0) / height, level = sqrt(HALF_TURN / 2 * (sea + own));
    double upward = expf((float)-own) * level / ((level - 1) * fabs(rise) + 1);
    if (rise >= 0)
        return upward;
    double lowest = greater((sea + own) * sqrt(greater(1 - rise * rise, 0)) - sea, 0);
    return 2 * exp(-lowest) * sqrt(HALF_TURN / 2 * (sea + lowest)) - upward;
}

static vec thick_air(const frame *f, vec ray)
{
    double toward = greater(vec_dot(ray, f->camera->sun), 0), square = toward * toward;
    return vec_step(air_light, glow_light, square * square * square);
}

static vec through_air(const frame *f, vec ray, vec colour, vec kept)
{
    vec air = thick_air(f, ray);
    return vec_add(air, vec_mul(vec_sub(colour, air), kept));
}

vec sky_sunlight(const frame *f)
{
    double rise = f->altitude > scale_height(f) ? 1 : vec_dot(f->camera->sun, f->zenith);
    return vec_mul(sun_above_air, vec_fade(zenith_depth, 1.1 / greater(rise, 0.04)));
}

static vec with_clouds(const frame *f, vec ray, double rise, vec clear)
{
    double shown = smooth_step(0.01, 0.2, rise) *
                   smooth_step(scale_height(f), scale_height(f) / 2, f->altitude);
    if (shown == 0)
        return clear;
    vec at = vec_scale(ray, CLOUD_HEIGHT / (rise + 0.12)), slope = {0, 0, 0};
    double cover = 0, weight = 1;
    for (int octave = 0; octave < 5 && cover + 2 * weight > 0.2; octave++) {
        vec gradient;
        cover += weight * grain(at, &gradient);
        slope = vec_step(slope, gradient, weight);
        at = vec_scale(at, 2.6);
        weight *= 0.48;
    }
    double lit = within(0.9 - 0.2 * vec_dot(slope, f->camera->sun) - 0.3 * cover, 0, 1);
    vec cloud = vec_step(vec_scale(air_light, 0.55), f->sunlight, 0.8 * lit);
    return vec_mix(clear, cloud, 0.9 * shown * smooth_step(0.2, 0.95, cover));
}

static vec sky_before(const frame *f, vec ray, vec space)
{
    double mass = air_mass(f, vec_dot(ray, f->zenith));
    return through_air(f, ray, space, vec_fade(zenith_depth, 1.7 * mass));
}

vec sky_clear(const frame *f, vec ray)
{
    return sky_before(f, ray, (vec){0, 0, 0});
}

vec sky_colour(const frame *f, vec ray)
{
    vec disc =
        vec_scale(f->sunlight, 8 * smooth_step(0.9998, 0.99996, vec_dot(ray, f->camera->sun)));
    return with_clouds(f, ray, vec_dot(ray, f->zenith), sky_before(f, ray, disc));
}

vec sky_haze(const frame *f, const hit *h, vec colour)
{
    double height = scale_height(f), from = greater(f->altitude, 0) / height;
    vec place = vec_add(f->camera->eye, h->position);
    double to = greater(altitude_of(f->world->radius, place), 0) / height;
    double density = fabs(from - to) < 0.3 ? expf((float)(-(from + to) / 2))
                                           : (exp(-to) - exp(-from)) / (from - to);
    /* Haze lies low, so a view from above has less of it than the air's depth would give. */
    double amount = h->distance * density * (1 - 0.7 * smooth_step(0.5, 2, from));
    colour = through_air(f, h->ray, colour, vec_fade(haze_rate, amount));
    double lost = smooth_step(0.7 * f->camera->reach, f->camera->reach, h->distance);
    return lost > 0 ? vec_mix(colour, sky_colour(f, h->ray), lost) : colour;
}
