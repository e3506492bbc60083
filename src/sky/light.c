/* The light of a whole sky: each source's scattered glow, the night's own, and cloud over them. */
#include "sky/sky.h"

#define NIGHT_GLOW 1.9e-4 /* cd/m^2 overhead, from airglow, the zodiacal light and faint stars. */
#define NIGHT_RIM 0.8     /* How much more there is at the horizon, through more glowing air. */
#define DARKEST_DIP 0.45  /* Radians below the horizon at which a source lights no air in sight. */
#define NEGLIGIBLE 1e-4   /* Of the light that there is already. */
#define CLOUD_STOPPING                                                                             \
    0.11 /* 3/4 (1 - g) for droplets: the two-stream law's cost of unit depth.                     \
          */

static const double night_colour[3] = {0.86, 1.02, 1.22};

/* The light from a clear sky, as it is summed. */
typedef struct sums {
    double ambient[3], zenith[3], horizon[3];
    double beams[3]; /* On level ground. */
} sums;

/* Directions that a host wants coloured. */
typedef struct wanted {
    const float *directions;
    size_t count;
    float *colours;
} wanted;

static uint32_t sun_and_moons(const lw_sky *sky)
{
    uint32_t count = 1;
    while (count <= sky->orbit_count && sky->orbits[count - 1].kind == LW_SKY_MOON)
        count++;
    return count;
}

static double night_glow(double rise, int colour)
{
    double low = 1 - fabs(rise);
    return NIGHT_GLOW * night_colour[colour] * (1 + NIGHT_RIM * low * low);
}

static lwi_vec3 local_direction(const lwi_sky_view *view, const wanted *want, size_t index)
{
    return lwi_into(&view->in_output, lwi_sky_direction(want->directions, index));
}

static bool matters(const lwi_sky_view *view, const lwi_sky_source *source, const sums *so_far)
{
    return source->body.altitude > 2 * lwi_asin(view->horizon) - DARKEST_DIP &&
           lwi_luminance(source->lux) > NEGLIGIBLE * lwi_luminance(so_far->ambient);
}

static void add_source(const lw_sky *sky, const lwi_sky_view *view, const lwi_sky_source *source,
                       sums *sum, const wanted *want)
{
    lwi_dome dome;
    lwi_sky_dome_fill(&sky->air, view->height, source->local, &dome);
    lwi_rgb ambient = lwi_sky_dome_ambient(&dome), horizon = lwi_sky_dome_horizon(&dome);
    lwi_rgb zenith = lwi_sky_dome_read(&dome, (lwi_vec3){0, 1, 0});
    lwi_rgb beam = lwi_sky_air_beam(&sky->air, view->height, source->local.y);
    for (int c = 0; c < 3; c++) {
        sum->ambient[c] += source->lux[c] * ambient.c[c];
        sum->zenith[c] += source->lux[c] * zenith.c[c];
        sum->horizon[c] += source->lux[c] * horizon.c[c];
        sum->beams[c] += source->lux[c] * beam.c[c] * LWI_MAX(source->local.y, 0);
    }
    for (size_t i = 0; i < want->count; i++) {
        lwi_rgb glow = lwi_sky_dome_read(&dome, local_direction(view, want, i));
        for (int c = 0; c < 3; c++)
            want->colours[3 * i + c] += lwi_tidy(source->lux[c] * glow.c[c]);
    }
}

static sums clear_sky(const lw_sky *sky, const lwi_sky_view *view, const lwi_sky_source *sources,
                      uint32_t count, const wanted *want)
{
    sums sum = {0};
    for (int c = 0; c < 3; c++) {
        sum.zenith[c] = night_glow(1, c);
        sum.horizon[c] = night_glow(0, c);
        sum.ambient[c] = LWI_PI * sum.zenith[c] * (1 + NIGHT_RIM / 6);
    }
    for (uint32_t i = 0; i < count; i++)
        if (matters(view, &sources[i], &sum))
            add_source(sky, view, &sources[i], &sum, want);
    return sum;
}

/* Lux on the ground under unbroken cloud. */
static double through_cloud(const lwi_sky_view *view, const sums *clear, int colour)
{
    return (clear->ambient[colour] + clear->beams[colour]) /
           (1 + CLOUD_STOPPING * view->desc.cloud_depth);
}

/* An overcast is three times as bright overhead as at the horizon (Moon and Spencer 1942). */
static float clouded(const lwi_sky_view *view, double clear, double overcast_lux, double rise)
{
    double overcast = overcast_lux * 3 / (7 * LWI_PI) * (1 + 2 * LWI_MAX(rise, 0));
    return lwi_tidy(lwi_lerp(clear, overcast, view->veil));
}

/* Schaefer's limit for the eye, which at worst still finds Venus by day. */
static double faintest_seen(const lwi_sky_view *view, const lw_sky_light *light)
{
    /* The sky's mean stands in when the moon's own halo is overhead. */
    double rgb[3];
    for (int c = 0; c < 3; c++)
        rgb[c] = LWI_MIN(light->zenith[c], light->ambient[c] / LWI_PI);
    double dark_sky = 7.93 - 2 / LWI_MAGNITUDE * lwi_log(1 + 63 * sqrt(lwi_luminance(rgb)));
    return LWI_MAX(dark_sky, -4) + lwi_log(LWI_MAX(1 - view->veil, 1e-9)) / LWI_MAGNITUDE;
}

static void take_beam(const lw_sky_body *body, float *direction, float *light)
{
    lwi_store_floats(direction,
                     (lwi_vec3){body->direction[0], body->direction[1], body->direction[2]});
    memcpy(light, body->light, sizeof body->light);
}

lw_status lw_sky_get_light(const lw_sky *sky, const lw_sky_view_desc *view, lw_sky_light *light,
                           size_t size, lw_error *error)
{
    lwi_sky_view seen;
    LWI_TRY(lwi_sky_read_view(sky, view, &seen, error));
    LWI_TRY(lwi_sky_check_record(light, size, error));
    lwi_sky_source sources[LWI_MAX_BODIES];
    uint32_t count = sun_and_moons(sky);
    lwi_sky_sources(sky, &seen, count, sources);
    sums clear = clear_sky(sky, &seen, sources, count, &(wanted){0});

    lw_sky_light found = {0};
    take_beam(&sources[0].body, found.sun_direction, found.sun);
    for (uint32_t i = 1; i < count; i++)
        if (i == 1 || sources[i].body.light[1] > found.moon[1])
            take_beam(&sources[i].body, found.moon_direction, found.moon);
    for (int c = 0; c < 3; c++) {
        double overcast = through_cloud(&seen, &clear, c);
        found.ambient[c] = lwi_tidy(lwi_lerp(clear.ambient[c], overcast, seen.veil));
        found.zenith[c] = clouded(&seen, clear.zenith[c], overcast, 1);
        found.horizon[c] = clouded(&seen, clear.horizon[c], overcast, 0);
    }
    found.faintest = lwi_tidy(faintest_seen(&seen, &found));
    for (size_t axis = 0; axis < 3; axis++) {
        lwi_vec3 local = lwi_into(&seen.in_stars, (lwi_vec3){axis == 0, axis == 1, axis == 2});
        lwi_store_floats(found.star_matrix + 3 * axis, lwi_out_of(&seen.in_output, local));
    }
    return lwi_record_write(light, size, &found, sizeof found);
}

lw_status lw_sky_colours(const lw_sky *sky, const lw_sky_view_desc *view, const float *directions,
                         size_t count, float *colours, lw_error *error)
{
    lwi_sky_view seen;
    LWI_TRY(lwi_sky_read_view(sky, view, &seen, error));
    LWI_TRY(lwi_sky_check_directions(directions, count, colours, error));
    if (count == 0)
        return LW_OK;
    lwi_sky_source sources[LWI_MAX_BODIES];
    uint32_t lights = sun_and_moons(sky);
    lwi_sky_sources(sky, &seen, lights, sources);
    wanted want = {directions, count, colours};
    memset(colours, 0, 3 * count * sizeof *colours);
    sums clear = clear_sky(sky, &seen, sources, lights, &want);
    const double overcast[3] = {through_cloud(&seen, &clear, 0), through_cloud(&seen, &clear, 1),
                                through_cloud(&seen, &clear, 2)};
    for (size_t i = 0; i < count; i++) {
        double rise = local_direction(&seen, &want, i).y;
        rise = LWI_MAX(rise, seen.horizon);
        for (int c = 0; c < 3; c++)
            colours[3 * i + c] =
                clouded(&seen, colours[3 * i + c] + night_glow(rise, c), overcast[c], rise);
    }
    return LW_OK;
}
