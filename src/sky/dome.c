/* The sky under one source of light, as a table of altitude and of bearing from that source.
 * Rows crowd toward the horizon and columns toward the source, where the colour changes fastest. */
#include "sky/air.h"

#define DUST_FORWARDNESS 0.72 /* The mean cosine of the angle by which dust turns light. */
#define SUM_RINGS 8
#define SUM_BEARINGS 12

static double level_part(lwi_vec3 v)
{
    return sqrt(v.x * v.x + v.z * v.z);
}

void lwi_sky_dome_fill(const lwi_air *air, double height, lwi_vec3 source, lwi_dome *dome)
{
    double top = (LWI_AIR_GROUND + LWI_AIR_DEPTH) / (LWI_AIR_GROUND + height);
    dome->source = source;
    dome->lowest = lwi_sky_air_horizon(height);
    dome->highest = top < 1 ? -sqrt(1 - top * top) : 1;
    for (int row = 0; row < LWI_DOME_ROWS; row++) {
        double u = row / (LWI_DOME_ROWS - 1.0), rise = lwi_lerp(dome->lowest, dome->highest, u * u);
        double level = sqrt(LWI_MAX(1 - rise * rise, 0)) * level_part(source);
        lwi_ray ray;
        lwi_sky_air_cast(air, height, rise, &ray);
        for (int column = 0; column < LWI_DOME_COLUMNS; column++) {
            double half_sine = column / (LWI_DOME_COLUMNS - 1.0);
            double bearing = 1 - 2 * half_sine * half_sine; /* Its cosine. */
            dome->at[row][column] =
                lwi_sky_air_gather(air, &ray, source.y, rise * source.y + level * bearing);
        }
    }
}

/* `bearing` is the cosine of the angle round the horizon from the source. */
static lwi_rgb read_at(const lwi_dome *dome, double rise, double bearing)
{
    rise = LWI_MAX(rise, dome->lowest);
    double cosine = rise * dome->source.y +
                    sqrt(LWI_MAX(1 - rise * rise, 0)) * level_part(dome->source) * bearing;
    /* Rayleigh's phase function, and Henyey and Greenstein's. */
    const double g = DUST_FORWARDNESS;
    double gas = 3 / (16 * LWI_PI) * (1 + cosine * cosine), spread = 1 + g * g - 2 * g * cosine;
    double dust = (1 - g * g) / (4 * LWI_PI) / (spread * sqrt(spread));

    double u = lwi_clamp((rise - dome->lowest) / (dome->highest - dome->lowest), 0, 1);
    double row = sqrt(u) * (LWI_DOME_ROWS - 1);
    double column = sqrt(lwi_clamp((1 - bearing) / 2, 0, 1)) * (LWI_DOME_COLUMNS - 1);
    int r = LWI_MIN((int)row, LWI_DOME_ROWS - 2), k = LWI_MIN((int)column, LWI_DOME_COLUMNS - 2);
    double sum[3] = {0};
    for (int corner = 0; corner < 4; corner++) {
        const lwi_scattered *at = &dome->at[r + corner / 2][k + corner % 2];
        double weight =
            (corner / 2 ? row - r : 1 - (row - r)) * (corner % 2 ? column - k : 1 - (column - k));
        for (int c = 0; c < 3; c++)
            sum[c] += weight * (gas * at->gas.c[c] + dust * at->dust.c[c] + at->again.c[c]);
    }
    return (lwi_rgb){{lwi_tidy(sum[0]), lwi_tidy(sum[1]), lwi_tidy(sum[2])}};
}

lwi_rgb lwi_sky_dome_read(const lwi_dome *dome, lwi_vec3 direction)
{
    double levels = level_part(direction) * level_part(dome->source);
    double along = direction.x * dome->source.x + direction.z * dome->source.z;
    return read_at(dome, direction.y, levels > 1e-12 ? along / levels : 0);
}

static void add_ring(const lwi_dome *dome, double rise, double weight, lwi_rgb *sum)
{
    for (int i = 0; i < SUM_BEARINGS; i++) {
        lwi_rgb light = read_at(dome, rise, lwi_cos(LWI_PI * (i + 0.5) / SUM_BEARINGS));
        for (int c = 0; c < 3; c++)
            sum->c[c] += (float)(light.c[c] * weight / SUM_BEARINGS);
    }
}

lwi_rgb lwi_sky_dome_ambient(const lwi_dome *dome)
{
    lwi_rgb sum = {0};
    for (int ring = 0; ring < SUM_RINGS; ring++) {
        double rise = (ring + 0.5) / SUM_RINGS;
        add_ring(dome, rise, LWI_TURN * rise / SUM_RINGS, &sum);
    }
    return sum;
}

lwi_rgb lwi_sky_dome_horizon(const lwi_dome *dome)
{
    lwi_rgb sum = {0};
    add_ring(dome, dome->lowest, 1, &sum);
    return sum;
}
