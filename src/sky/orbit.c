/* An invented planet's heavens: fixed Keplerian ellipses. */
#include "sky/sky.h"

#include "core/random.h"
#include "core/seasons.h"

#define KEPLER_ROUNDS 12

static double eccentric_anomaly(double mean, double eccentricity)
{
    mean -= LWI_TURN * floor(mean / LWI_TURN + 0.5);
    /* From Danby's start, Newton's method converges for every ellipse. */
    double anomaly = mean + (mean < 0 ? -0.85 : 0.85) * eccentricity;
    for (int round = 0; round < KEPLER_ROUNDS; round++) {
        double step = (anomaly - eccentricity * lwi_sin(anomaly) - mean) /
                      (1 - eccentricity * lwi_cos(anomaly));
        anomaly -= step;
        if (fabs(step) < 1e-9)
            break;
    }
    return anomaly;
}

lwi_vec3 lwi_sky_orbit_position(const lwi_elements *elements)
{
    double e = elements->eccentricity;
    double anomaly = eccentric_anomaly(elements->longitude - elements->periapsis, e);
    lwi_vec3 in_plane = {sqrt(1 - e * e) * lwi_sin(anomaly), 0, lwi_cos(anomaly) - e};
    /* The part toward the ascending node, and the part a quarter turn on, which is inclined. */
    double turn = elements->periapsis - elements->node, sine = lwi_sin(turn),
           cosine = lwi_cos(turn);
    double toward = in_plane.z * cosine - in_plane.x * sine;
    double onward = in_plane.z * sine + in_plane.x * cosine;
    lwi_axes node = lwi_axes_at(0, elements->node);
    lwi_vec3 at_node = {onward * lwi_cos(elements->inclination), toward,
                        -onward * lwi_sin(elements->inclination)};
    return lwi_scale(lwi_out_of(&node, at_node), elements->axis);
}

static double mean_sun(const lw_sky_desc *desc, int64_t time)
{
    return LWI_TURN * (lwi_share_of(time, desc->year_length) - LWI_EQUINOX);
}

lwi_attitude lwi_sky_invented_attitude(const lw_sky *sky, int64_t time)
{
    const lw_sky_desc *desc = &sky->desc;
    /* A planet that turns backward is one seen upside down, so its north leans the other way. */
    double tilt = desc->tilt * desc->spin;
    double hour_angle = LWI_TURN * (lwi_share_of(time, desc->day_length) - 0.5);
    return (lwi_attitude){tilt, mean_sun(desc, time) + hour_angle, 0, tilt};
}

void lwi_sky_invented_positions(const lw_sky *sky, int64_t time, uint32_t count,
                                lwi_vec3 *positions)
{
    const lw_sky_desc *desc = &sky->desc;
    lwi_elements sun = {.axis = LWI_AU / sqrt(desc->sunlight),
                        .eccentricity = desc->eccentricity,
                        .longitude = mean_sun(desc, time),
                        .periapsis = LWI_TURN * (desc->perihelion - LWI_EQUINOX)};
    positions[0] = lwi_sky_orbit_position(&sun);
    for (uint32_t i = 1; i < count; i++) {
        const lw_sky_orbit_desc *orbit = &sky->orbits[i - 1];
        bool moon = orbit->kind == LW_SKY_MOON;
        double years = (double)orbit->period / (double)desc->year_length;
        lwi_elements elements = {moon ? orbit->distance : sun.axis * lwi_pow(years, 2.0 / 3),
                                 orbit->eccentricity,
                                 orbit->inclination,
                                 orbit->longitude + LWI_TURN * lwi_share_of(time, orbit->period),
                                 orbit->periapsis,
                                 orbit->node};
        positions[i] = lwi_sky_orbit_position(&elements);
        if (!moon)
            positions[i] = lwi_add(positions[i], positions[0]);
    }
}

static double within(uint64_t key, uint64_t index, double least, double most)
{
    return lwi_lerp(least, most, lwi_uniform(key, index));
}

static lw_sky_orbit_desc *add_orbit(lw_sky *sky, uint32_t kind, uint64_t key, double period)
{
    lw_sky_orbit_desc *orbit = &sky->orbits[sky->orbit_count++];
    lw_sky_orbit_desc_init(orbit, sizeof *orbit);
    orbit->kind = kind;
    orbit->period = (int64_t)lwi_clamp(period, LWI_SECOND, LW_MAX_TIME);
    orbit->eccentricity = within(key, 0, 0, 0.1);
    orbit->inclination = within(key, 1, 0.02, 0.1);
    orbit->node = within(key, 2, 0, LWI_TURN);
    orbit->periapsis = within(key, 3, 0, LWI_TURN);
    orbit->longitude = within(key, 4, 0, LWI_TURN);
    double warmth = within(key, 5, -0.1, 0.3);
    orbit->colour[0] = (float)(1 + warmth);
    orbit->colour[1] = (float)(1 - 0.15 * warmth);
    orbit->colour[2] = (float)(1 - 1.4 * warmth);
    return orbit;
}

/* The first is much like the Moon, and the rest are nearer and smaller, by Kepler's third law. */
static void invent_moon(lw_sky *sky, uint64_t key, uint32_t index)
{
    double nearness = within(key, 6, 0.9, 1.1) / (1 + 0.7 * index);
    double days = 27.3 * nearness * sqrt(nearness);
    lw_sky_orbit_desc *moon = add_orbit(sky, LW_SKY_MOON, key, days * (double)sky->desc.day_length);
    moon->distance *= nearness * LWI_MAX(sky->desc.radius / LWI_EARTH_RADIUS, 1);
    moon->radius = moon->distance * within(key, 7, 0.004, 0.007) / (1 + index);
    moon->albedo = (float)within(key, 8, 0.1, 0.19);
}

/* By turns inside and outside the home orbit, each about twice as slow as the one within it. */
static void invent_planet(lw_sky *sky, uint64_t key, uint32_t index)
{
    uint32_t rank = index / 2 + 1;
    double years = lwi_pow(2.2, (index % 2 ? -1.0 : 1.0) * (rank + within(key, 6, -0.2, 0.2)));
    lw_sky_orbit_desc *planet =
        add_orbit(sky, LW_SKY_PLANET, key, years * (double)sky->desc.year_length);
    bool giant = years > 4;
    planet->radius = giant ? within(key, 7, 2.5e7, 7e7) : within(key, 7, 2.5e6, 7e6);
    planet->albedo = (float)within(key, 8, giant ? 0.4 : 0.12, 0.65);
}

void lwi_sky_invent_orbits(lw_sky *sky)
{
    uint64_t key = lwi_key(sky->desc.seed, LWI_SKY_ORBITS);
    for (uint32_t i = 0; i < sky->desc.moons; i++)
        invent_moon(sky, lwi_draw(key, i), i);
    for (uint32_t i = 0; i < sky->desc.planets; i++)
        invent_planet(sky, lwi_draw(key, LW_SKY_MAX_ORBITS + i), i);
}
