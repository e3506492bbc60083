/* The sun, moons and planets as an observer sees them. */
#include "sky/sky.h"

#define SUN_LUX 128000.0  /* At one astronomical unit, above the air. */
#define ROUGH_ALBEDO 0.2f /* A darker body is bare rock, which shades itself; others are cloud. */
#define CORONA 1e-6       /* Of the sun's light, what a total eclipse leaves. */
#define DAYLIGHT_STEPS                                                                             \
    48 /* In a day, between which the sun is taken to cross the horizon once.                      \
        */

/* Of a moon's light, what the air bends into the planet's shadow. */
static const double umbra[3] = {3e-4, 6e-5, 1e-5};

static void find_positions(const lw_sky *sky, int64_t time, uint32_t count, lwi_vec3 *positions)
{
    if (sky->desc.earth)
        lwi_sky_earth_positions(sky, time, count, positions);
    else
        lwi_sky_invented_positions(sky, time, count, positions);
}

static double angle_between(lwi_vec3 a, lwi_vec3 b)
{
    return lwi_atan2(lwi_length(lwi_cross(a, b)), lwi_dot(a, b));
}

static double angular_radius(double radius, lwi_vec3 away)
{
    return lwi_asin(radius / LWI_MAX(lwi_length(away), radius));
}

/* The share of the sun's disc that a sphere leaves in sight. */
static double unhidden(lwi_vec3 to_sun, lwi_vec3 to_sphere, double radius)
{
    double sun = angular_radius(LWI_SUN_RADIUS, to_sun), disc = angular_radius(radius, to_sphere);
    double most = LWI_MIN(disc * disc / (sun * sun), 1);
    return 1 -
           most * lwi_smoothstep(sun + disc, fabs(sun - disc), angle_between(to_sun, to_sphere));
}

static double sunlight_at(lwi_vec3 to_sun)
{
    return SUN_LUX * LWI_AU * LWI_AU /
           LWI_MAX(lwi_dot(to_sun, to_sun), LWI_SUN_RADIUS * LWI_SUN_RADIUS);
}

/* Brightness beside that when full: Allen's law for the Moon, or a matt sphere's. */
static double phase_law(double angle, float albedo)
{
    double degrees = angle / LWI_DEGREE, square = degrees * degrees;
    if (albedo < ROUGH_ALBEDO)
        return lwi_exp(-LWI_MAGNITUDE * (0.026 * degrees + 4e-9 * square * square));
    return LWI_MAX(lwi_sin(angle) + (LWI_PI - angle) * lwi_cos(angle), 0) / LWI_PI;
}

/* Saemundsson's formula, thinned with the air. */
static double refraction(const lw_sky *sky, const lwi_sky_view *view, double altitude)
{
    double degrees = LWI_MAX(altitude / LWI_DEGREE, -1);
    double angle = (degrees + 10.3 / (degrees + 5.11)) * LWI_DEGREE;
    double minutes = 1.02 * LWI_MAX(lwi_cos(angle) / lwi_sin(angle), 0);
    return minutes / 60 * LWI_DEGREE * sky->desc.air * lwi_exp(-view->height / 8);
}

static double turn_of(double angle)
{
    double turned = angle < 0 ? angle + LWI_TURN : angle;
    return turned < LWI_TURN ? turned : 0;
}

static lwi_vec3 eye_of(const lw_sky *sky, const lwi_sky_view *view)
{
    return lwi_scale(view->in_ecliptic.y, sky->desc.radius + view->desc.height);
}

static void place(const lw_sky *sky, const lwi_sky_view *view, lwi_vec3 away, double radius,
                  lwi_sky_source *source)
{
    lwi_vec3 local = lwi_into(&view->in_ecliptic, lwi_unit(away));
    lwi_vec3 direction = lwi_out_of(&view->in_output, local);
    double altitude = lwi_asin(local.y);
    *source = (lwi_sky_source){.local = local,
                               .body = {.direction = {direction.x, direction.y, direction.z},
                                        .altitude = altitude,
                                        .azimuth = turn_of(lwi_atan2(local.x, -local.z)),
                                        .distance = lwi_length(away),
                                        .refraction = lwi_tidy(refraction(sky, view, altitude)),
                                        .angular_radius = lwi_tidy(angular_radius(radius, away)),
                                        .lit_fraction = 1}};
}

static void reflect(const lw_sky *sky, const lwi_sky_view *view, const lw_sky_orbit_desc *orbit,
                    lwi_vec3 position, lwi_vec3 sun, lwi_sky_source *source)
{
    lw_sky_body *body = &source->body;
    lwi_vec3 to_sun = lwi_sub(sun, position), to_eye = lwi_sub(eye_of(sky, view), position);
    double angle = angle_between(to_sun, to_eye), size = lwi_sin(body->angular_radius);
    double lead = lwi_atan2(position.x, position.z) - lwi_atan2(sun.x, sun.z);
    body->kind = orbit->kind;
    body->lit_fraction = lwi_tidy((1 + lwi_cos(angle)) / 2);
    body->phase = lwi_tidy(turn_of(lead) / LWI_TURN);
    lwi_store_floats(body->sunward,
                     lwi_out_of(&view->in_output, lwi_into(&view->in_ecliptic, lwi_unit(to_sun))));
    double lux =
        sunlight_at(to_sun) * orbit->albedo * size * size * phase_law(angle, orbit->albedo);
    double lit = orbit->kind == LW_SKY_MOON
                     ? unhidden(to_sun, lwi_scale(position, -1), sky->desc.radius)
                     : 1;
    for (int c = 0; c < 3; c++)
        source->lux[c] = lux * orbit->colour[c] * lwi_lerp(umbra[c], 1, lit);
}

/* Radians by which the top of a disc is seen above the horizon. */
static double clearance(const lwi_sky_view *view, const lw_sky_body *body)
{
    return body->altitude + body->refraction + body->angular_radius - lwi_asin(view->horizon);
}

static void pass_the_air(const lw_sky *sky, const lwi_sky_view *view, lwi_sky_source *source)
{
    lw_sky_body *body = &source->body;
    double risen = lwi_smoothstep(0, 2 * body->angular_radius + 1e-9, clearance(view, body));
    double rise = lwi_sin(body->altitude + body->refraction);
    lwi_rgb passing = lwi_sky_passing(sky, view, LWI_MAX(rise, view->horizon));
    for (int c = 0; c < 3; c++)
        body->light[c] = lwi_tidy(source->lux[c] * passing.c[c] * risen);
    double lux = LWI_MAX(lwi_luminance(source->lux), 1e-30);
    body->magnitude = lwi_tidy(-lwi_log(lux / LWI_MAGNITUDE_0_LUX) / LWI_MAGNITUDE);
}

void lwi_sky_sources(const lw_sky *sky, const lwi_sky_view *view, uint32_t count,
                     lwi_sky_source *sources)
{
    lwi_vec3 positions[LWI_MAX_BODIES], eye = eye_of(sky, view);
    find_positions(sky, view->desc.time, count, positions);
    lwi_vec3 to_sun = lwi_sub(positions[0], eye);
    place(sky, view, to_sun, LWI_SUN_RADIUS, &sources[0]);
    double showing = 1;
    for (uint32_t i = 1; i < count; i++) {
        const lw_sky_orbit_desc *orbit = &sky->orbits[i - 1];
        lwi_vec3 away = lwi_sub(positions[i], eye);
        place(sky, view, away, orbit->radius, &sources[i]);
        reflect(sky, view, orbit, positions[i], positions[0], &sources[i]);
        pass_the_air(sky, view, &sources[i]);
        if (orbit->kind == LW_SKY_MOON)
            showing *= unhidden(to_sun, away, orbit->radius);
    }
    for (int c = 0; c < 3; c++)
        sources[0].lux[c] = sunlight_at(to_sun) * LWI_MAX(showing, CORONA);
    pass_the_air(sky, view, &sources[0]);
}

static bool sun_is_up(const lw_sky *sky, lwi_sky_view *view, int64_t time)
{
    lwi_sky_source sun;
    lwi_sky_move_view(sky, view, time);
    lwi_sky_sources(sky, view, 1, &sun);
    return clearance(view, &sun.body) > 0;
}

/* The first time, to a tenth of a second, at which the sun is no longer as it was. */
static int64_t crossing(const lw_sky *sky, lwi_sky_view *view, int64_t from, int64_t to,
                        bool was_up)
{
    while (to - from > LWI_SECOND / 10) {
        int64_t middle = from + (to - from) / 2;
        *(sun_is_up(sky, view, middle) == was_up ? &from : &to) = middle;
    }
    return to;
}

lw_status lw_sky_list_bodies(const lw_sky *sky, const lw_sky_view_desc *view, lw_sky_body *bodies,
                             size_t size, size_t capacity, size_t *count, lw_error *error)
{
    lwi_sky_view seen;
    LWI_TRY(lwi_sky_read_view(sky, view, &seen, error));
    uint32_t needed = 1 + sky->orbit_count;
    LWI_TRY(lwi_sky_check_list(bodies, size, capacity, count, needed, error));
    if (!bodies)
        return LW_OK;
    lwi_sky_source sources[LWI_MAX_BODIES];
    lwi_sky_sources(sky, &seen, needed, sources);
    for (size_t i = 0; i < needed; i++)
        lwi_record_write((char *)bodies + i * size, size, &sources[i].body, sizeof *bodies);
    return LW_OK;
}

lw_status lw_sky_get_daylight(const lw_sky *sky, const lw_sky_view_desc *view,
                              lw_sky_daylight *daylight, size_t size, lw_error *error)
{
    lwi_sky_view seen;
    LWI_TRY(lwi_sky_read_view(sky, view, &seen, error));
    LWI_TRY(lwi_sky_check_record(daylight, size, error));
    int64_t day = sky->desc.day_length;
    double ahead = sky->desc.spin * seen.desc.longitude / LWI_TURN;
    if (sky->desc.earth)
        ahead += sky->desc.julian_day + 0.5;
    int64_t local = seen.desc.time + (int64_t)((ahead - floor(ahead)) * (double)day);
    int64_t midnight = seen.desc.time - lwi_time_into(local, day), from = midnight;

    lw_sky_daylight found = {LW_SKY_NEVER, LW_SKY_NEVER, 0};
    bool up = sun_is_up(sky, &seen, from);
    for (int step = 1; step <= DAYLIGHT_STEPS; step++) {
        int64_t to = midnight + day * step / DAYLIGHT_STEPS;
        if (sun_is_up(sky, &seen, to) == up) {
            found.length += up ? to - from : 0;
        } else {
            int64_t at = crossing(sky, &seen, from, to, up);
            found.length += up ? at - from : to - at;
            *(up ? &found.sunset : &found.sunrise) = at;
            up = !up;
        }
        from = to;
    }
    return lwi_record_write(daylight, size, &found, sizeof found);
}
