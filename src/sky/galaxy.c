/* The Milky Way: a disc and a bulge, mottled by star clouds and split by dust. Its plane and its
 * centre are the real ones on Earth; its details are invented. */
#include "sky/sky.h"

#include "core/random.h"

/* In J2000, as declination and right ascension in degrees. */
#define POLE 27.12825 * LWI_DEGREE, 192.85948 * LWI_DEGREE
#define CENTRE -28.93617 * LWI_DEGREE, 266.40499 * LWI_DEGREE

#define RIM_GLOW 1.6e-4   /* cd/m^2 in the plane, away from the centre. */
#define INNER_GLOW 4.5e-4 /* More toward it. */
#define BULGE_GLOW 9e-4
#define DISC_WIDTH 0.13 /* Radians from the plane over which each fades. */
#define BULGE_WIDTH 0.15
#define DUST_WIDTH 0.045
#define BAND_REACH 0.7 /* Of the sine of galactic latitude, beyond which there is no glow. */

static const double disc_colour[3] = {0.95, 1.0, 1.12}, bulge_colour[3] = {1.25, 0.97, 0.68};
static const double reddening[3] = {0.85, 1.0, 1.25};

void lwi_sky_place_galaxy(lw_sky *sky)
{
    lwi_vec3 pole = lwi_axes_at(POLE).y, centre = lwi_axes_at(CENTRE).y;
    if (!sky->desc.earth) {
        uint64_t key = lwi_key(sky->desc.seed, LWI_SKY_GALAXY);
        lwi_axes axes =
            lwi_axes_at(lwi_asin(2 * lwi_uniform(key, 0) - 1), LWI_TURN * lwi_uniform(key, 1));
        double turn = LWI_TURN * lwi_uniform(key, 2);
        pole = axes.y;
        centre = lwi_out_of(&axes, (lwi_vec3){lwi_sin(turn), 0, lwi_cos(turn)});
    }
    sky->galaxy = (lwi_axes){lwi_cross(pole, centre), pole, centre};
}

static double bell(double x, double width)
{
    return lwi_exp(-x * x / (width * width));
}

/* `at` is a direction in the galaxy's frame. */
static void glow_toward(const lw_sky *sky, uint64_t key, lwi_vec3 at, double *glow)
{
    glow[0] = glow[1] = glow[2] = 0;
    double fade = lwi_smoothstep(BAND_REACH, BAND_REACH / 3, fabs(at.y));
    if (fade == 0)
        return;
    /* Both are drawn out along the plane. */
    lwi_vec3 point = {7 * at.x, 12 * at.y, 7 * at.z};
    double clouds = lwi_sky_fractal_field(&sky->normal, lwi_draw(key, 3), point, 5, 0.65);
    double dust = lwi_sky_fractal_field(&sky->normal, lwi_draw(key, 4), point, 6, 0.68);

    double inward = (1 + at.z) / 2, from_plane = at.y / DISC_WIDTH;
    inward *= inward;
    double disc = (RIM_GLOW + INNER_GLOW * inward) * lwi_exp(0.22 * clouds) /
                  (1 + from_plane * from_plane * (1 + 0.15 * from_plane * from_plane));
    double bulge = BULGE_GLOW * bell(at.y, BULGE_WIDTH) * lwi_exp((at.z - 1) * 22);
    double lanes = bell(at.y - 0.02 * at.x, DUST_WIDTH) + 0.25 * bell(at.y, 4 * DUST_WIDTH);
    double depth = (0.15 + 0.65 * inward) * lanes * lwi_exp(0.75 * dust);
    for (int c = 0; c < 3; c++)
        glow[c] = (disc * disc_colour[c] + bulge * bulge_colour[c]) * fade *
                  lwi_exp(-depth * reddening[c]);
}

lw_status lw_sky_milky_way(const lw_sky *sky, const lw_sky_view_desc *view, const float *directions,
                           size_t count, float *colours, lw_error *error)
{
    lwi_sky_view seen;
    LWI_TRY(lwi_sky_read_view(sky, view, &seen, error));
    LWI_TRY(lwi_sky_check_directions(directions, count, colours, error));
    uint64_t key = lwi_key(sky->desc.earth ? 0 : sky->desc.seed, LWI_SKY_GALAXY);
    for (size_t i = 0; i < count; i++) {
        lwi_vec3 direction = lwi_sky_direction(directions, i);
        lwi_rgb passing = {{1, 1, 1}};
        if (view) {
            lwi_vec3 local = lwi_into(&seen.in_output, direction);
            passing = lwi_sky_passing(sky, &seen, local.y);
            direction = lwi_out_of(&seen.in_stars, local);
        }
        double glow[3] = {0};
        if (passing.c[0] > 0)
            glow_toward(sky, key, lwi_into(&sky->galaxy, direction), glow);
        for (int c = 0; c < 3; c++)
            colours[3 * i + c] = lwi_tidy(glow[c] * passing.c[c]);
    }
    return LW_OK;
}
