/* Earth's heavens: the planets from Standish's mean elements for 1800 to 2050, and the moon from
 * the largest terms of ELP-2000 as Meeus lists them. Angles in the tables are degrees. */
#include "sky/sky.h"

#define J2000 2451545.0
#define CENTURY 36525.0 /* Days. */
/* Centuries from 2000 beyond which an orbit's shape is held, since a straight line would in the
 * end take it beyond all sense. */
#define SHAPE_REACH 50.0
#define PRECESSION 1.396971 /* Degrees a century. */
#define TILT_2000 23.439291
#define TILT_CHANGE (-0.013004)
#define ABERRATION 0.00569 /* Degrees by which the Earth's motion sets the sun back. */

/* In 2000, and the change in a century. The axis is in astronomical units. */
typedef struct mean_orbit {
    lwi_elements start, rate;
} mean_orbit;

/* The plane of its own orbit is the one that all else is measured from. */
static const mean_orbit home = {{1.00000261, 0.01671123, 0, 100.46457166, 102.93768193, 0},
                                {0.00000562, -0.00004392, 0, 35999.37244981, 0.32327364, 0}};

static const mean_orbit planets[] = {
    {{0.38709927, 0.20563593, 7.00497902, 252.25032350, 77.45779628, 48.33076593},
     {0.00000037, 0.00001906, -0.00594749, 149472.67411175, 0.16047689, -0.12534081}},
    {{0.72333566, 0.00677672, 3.39467605, 181.97909950, 131.60246718, 76.67984255},
     {0.00000390, -0.00004107, -0.00078890, 58517.81538729, 0.00268329, -0.27769418}},
    {{1.52371034, 0.09339410, 1.84969142, -4.55343205, -23.94362959, 49.55953891},
     {0.00001847, 0.00007882, -0.00813131, 19140.30268499, 0.44441088, -0.29257343}},
    {{5.20288700, 0.04838624, 1.30439695, 34.39644051, 14.72847983, 100.47390909},
     {-0.00011607, -0.00013253, -0.00183714, 3034.74612775, 0.21252668, 0.20469106}},
    {{9.53667594, 0.05386179, 2.48599187, 49.95424423, 92.59887831, 113.66242448},
     {-0.00125060, -0.00050991, 0.00193609, 1222.49362201, -0.41897216, -0.28867794}},
};

/* Saturn's albedo includes its rings at their mean tilt. */
static const struct {
    double radius;
    float albedo, colour[3];
} looks[] = {
    {2439700, 0.142f, {1.10f, 0.98f, 0.88f}},  {6051800, 0.689f, {1.02f, 1.00f, 0.92f}},
    {3389500, 0.170f, {1.45f, 0.92f, 0.52f}},  {69911000, 0.538f, {1.05f, 1.00f, 0.86f}},
    {58232000, 0.800f, {1.12f, 0.99f, 0.72f}},
};

/* Multiples of the moon's elongation, the sun's anomaly, the moon's anomaly, and its angle from
 * its node; then the term's size in degrees and in kilometres. */
typedef struct lunar_term {
    int8_t times[4];
    float degrees, kilometres;
} lunar_term;

static const lunar_term along_orbit[] = {
    {{0, 0, 1, 0}, 6.288774f, -20905.355f}, {{2, 0, -1, 0}, 1.274027f, -3699.111f},
    {{2, 0, 0, 0}, 0.658314f, -2955.968f},  {{0, 0, 2, 0}, 0.213618f, -569.925f},
    {{0, 1, 0, 0}, -0.185116f, 48.888f},    {{0, 0, 0, 2}, -0.114332f, -3.149f},
    {{2, 0, -2, 0}, 0.058793f, 246.158f},   {{2, -1, -1, 0}, 0.057066f, -152.138f},
    {{2, 0, 1, 0}, 0.053322f, -170.733f},   {{2, -1, 0, 0}, 0.045758f, -204.586f},
    {{0, 1, -1, 0}, -0.040923f, -129.620f}, {{1, 0, 0, 0}, -0.034720f, 108.743f},
    {{0, 1, 1, 0}, -0.030383f, 104.755f},   {{2, 0, 0, -2}, 0.015327f, 10.321f},
    {{0, 0, 1, 2}, -0.012528f, 0},          {{0, 0, 1, -2}, 0.010980f, 79.661f},
    {{4, 0, -1, 0}, 0.010675f, -34.782f},   {{0, 0, 3, 0}, 0.010034f, -23.210f},
};

static const lunar_term across_orbit[] = {
    {{0, 0, 0, 1}, 5.128122f, 0},  {{0, 0, 1, 1}, 0.280602f, 0},  {{0, 0, 1, -1}, 0.277693f, 0},
    {{2, 0, 0, -1}, 0.173237f, 0}, {{2, 0, -1, 1}, 0.055413f, 0}, {{2, 0, -1, -1}, 0.046271f, 0},
    {{2, 0, 0, 1}, 0.032573f, 0},  {{0, 0, 2, 1}, 0.017198f, 0},  {{2, 0, 1, -1}, 0.009266f, 0},
    {{0, 0, 2, -1}, 0.008822f, 0},
};

static double days_since_2000(const lw_sky *sky, int64_t time)
{
    return sky->desc.julian_day - J2000 + (double)time / (double)LWI_EARTH_DAY;
}

static double held(double centuries)
{
    return lwi_clamp(centuries, -SHAPE_REACH, SHAPE_REACH);
}

/* Orbits keep even time, while the tides slow the Earth (Morrison and Stephenson's parabola). */
static double even_centuries(double days)
{
    double since_1820 = held(days / CENTURY) + 1.8;
    return (days + (32 * since_1820 * since_1820 - 20) / 86400) / CENTURY;
}

static lwi_vec3 from_the_sun(const mean_orbit *orbit, double centuries, double lag)
{
    const lwi_elements *start = &orbit->start, *rate = &orbit->rate;
    double shaped = held(centuries), turn = PRECESSION * centuries - lag;
    lwi_elements now = {(start->axis + rate->axis * shaped) * LWI_AU,
                        start->eccentricity + rate->eccentricity * shaped,
                        (start->inclination + rate->inclination * shaped) * LWI_DEGREE,
                        (start->longitude + rate->longitude * centuries + turn) * LWI_DEGREE,
                        (start->periapsis + rate->periapsis * centuries + turn) * LWI_DEGREE,
                        (start->node + rate->node * centuries + turn) * LWI_DEGREE};
    return lwi_sky_orbit_position(&now);
}

static double angle_of(const lunar_term *term, const double *arguments)
{
    double degrees = 0;
    for (int i = 0; i < 4; i++)
        degrees += term->times[i] * arguments[i];
    return degrees * LWI_DEGREE;
}

static lwi_vec3 moon_position(double centuries)
{
    const double arguments[4] = {
        297.8501921 + 445267.1114034 * centuries, 357.5291092 + 35999.0502909 * centuries,
        134.9633964 + 477198.8675055 * centuries, 93.2720950 + 483202.0175233 * centuries};
    double longitude = 218.3164477 + 481267.88123421 * centuries, latitude = 0;
    double kilometres = 385000.56;
    for (size_t i = 0; i < LWI_COUNT(along_orbit); i++) {
        double angle = angle_of(&along_orbit[i], arguments);
        longitude += along_orbit[i].degrees * lwi_sin(angle);
        kilometres += along_orbit[i].kilometres * lwi_cos(angle);
    }
    for (size_t i = 0; i < LWI_COUNT(across_orbit); i++)
        latitude += across_orbit[i].degrees * lwi_sin(angle_of(&across_orbit[i], arguments));
    return lwi_scale(lwi_axes_at(latitude * LWI_DEGREE, longitude * LWI_DEGREE).y,
                     kilometres * 1000);
}

void lwi_sky_earth_describe(lw_sky *sky)
{
    sky->orbit_count = 1 + LWI_COUNT(planets);
    lw_sky_orbit_desc_init(&sky->orbits[0], sizeof sky->orbits[0]);
    for (size_t i = 0; i < LWI_COUNT(planets); i++) {
        lw_sky_orbit_desc *planet = &sky->orbits[1 + i];
        *planet = sky->orbits[0];
        planet->kind = LW_SKY_PLANET;
        planet->radius = looks[i].radius;
        planet->albedo = looks[i].albedo;
        memcpy(planet->colour, looks[i].colour, sizeof planet->colour);
    }
}

lwi_attitude lwi_sky_earth_attitude(const lw_sky *sky, int64_t time)
{
    double days = days_since_2000(sky, time), centuries = days / CENTURY;
    double sidereal = 280.46061837 + 360 * (days - floor(days)) + 0.98564736629 * days;
    return (lwi_attitude){(TILT_2000 + TILT_CHANGE * held(centuries)) * LWI_DEGREE,
                          sidereal * LWI_DEGREE, PRECESSION * centuries * LWI_DEGREE,
                          TILT_2000 * LWI_DEGREE};
}

void lwi_sky_earth_positions(const lw_sky *sky, int64_t time, uint32_t count, lwi_vec3 *positions)
{
    double centuries = even_centuries(days_since_2000(sky, time));
    positions[0] = lwi_scale(from_the_sun(&home, centuries, ABERRATION), -1);
    if (count > 1)
        positions[1] = moon_position(centuries);
    for (uint32_t i = 2; i < count; i++)
        positions[i] = lwi_add(positions[0], from_the_sun(&planets[i - 2], centuries, 0));
}
