/* Scattering by gas and dust, and absorption by ozone.
 *
 * Light that is scattered more than once is taken to be the same in all directions, and kept in a
 * table (after Hillaire 2020). That table is then gathered once more through itself, which carries
 * twilight further into the planet's shadow. */
#include "sky/air.h"

/* Optical depths straight up, at 615, 545 and 460 nm. */
static const double gas_depth[3] = {0.062, 0.101, 0.200};
static const double dust_depth[3] = {0.072, 0.081, 0.096};
static const double ozone_depth[3] = {0.038, 0.025, 0.003}; /* 300 Dobson units. */

#define GAS_HEIGHT 8.0  /* km over which it thins by e. */
#define DUST_HEIGHT 1.5 /* Likewise. */
#define MESOSPHERE 50.0 /* km above which the cold thins it faster, to nothing at the top. */
#define OZONE_HEIGHT 25.0
#define OZONE_SPREAD 15.0 /* km either way to where there is none. */
#define DUST_ALBEDO 0.92
#define GROUND_ALBEDO 0.15
#define TOP (LWI_AIR_GROUND + LWI_AIR_DEPTH)

#define FAINTEST 1e-14     /* Less is 0, so that no product of two is denormal. */
#define SHADOW_BLUR 0.008f /* Of rise: the sun's disc and refraction soften the shadow's edge. */
#define BEAM_STEPS 24

/* The glow's columns are close through twilight, where it falls by e for each degree. */
#define DARKEST_RISE (-0.4f)
#define DUSK_RISE 0.14f
#define DUSK_COLUMNS 36

#define RAYS_UP 7
#define RAYS_DOWN 3
#define BEARINGS 3

typedef struct medium {
    double gas, dust, all; /* Scattering by each, and all extinction, in a km. */
} medium;

static float kept(double value)
{
    return value < FAINTEST ? 0 : (float)value;
}

static void medium_at(const lwi_air *air, double height, medium *by_colour)
{
    double gas = air->amount * lwi_exp(-height / GAS_HEIGHT) / GAS_HEIGHT *
                 lwi_smoothstep(LWI_AIR_DEPTH, MESOSPHERE, height);
    double dust = air->haze * lwi_exp(-height / DUST_HEIGHT) / DUST_HEIGHT;
    double ozone = air->amount * LWI_MAX(1 - fabs(height - OZONE_HEIGHT) / OZONE_SPREAD, 0);
    for (int c = 0; c < 3; c++)
        by_colour[c] = (medium){gas * gas_depth[c], dust * dust_depth[c] * DUST_ALBEDO,
                                gas * gas_depth[c] + dust * dust_depth[c] +
                                    ozone * ozone_depth[c] / OZONE_SPREAD};
}

/* Rows crowd toward the ground. */
static double row_of(double height, int rows)
{
    return sqrt(lwi_clamp(height / LWI_AIR_DEPTH, 0, 1)) * (rows - 1);
}

static double height_of(int row, int rows)
{
    return LWI_AIR_DEPTH * row * row / ((rows - 1) * (rows - 1));
}

static float glow_column(float rise)
{
    if (rise < DUSK_RISE)
        return (rise - DARKEST_RISE) * (DUSK_COLUMNS / (DUSK_RISE - DARKEST_RISE));
    return DUSK_COLUMNS +
           (rise - DUSK_RISE) * ((LWI_GLOW_COLUMNS - 1 - DUSK_COLUMNS) / (1 - DUSK_RISE));
}

static double glow_rise(int column)
{
    if (column < DUSK_COLUMNS)
        return lwi_lerp(DARKEST_RISE, DUSK_RISE, (double)column / DUSK_COLUMNS);
    return lwi_lerp(DUSK_RISE, 1,
                    (column - DUSK_COLUMNS) / (LWI_GLOW_COLUMNS - 1.0 - DUSK_COLUMNS));
}

static inline lwi_rgb look_up(const lwi_rgb *table, int rows, int columns, float row, float column)
{
    int r = LWI_MIN((int)row, rows - 2), k = LWI_MIN((int)column, columns - 2);
    float down = row - (float)r, across = LWI_MIN(column - (float)k, 1);
    const lwi_rgb *near = &table[r * columns + k], *far = near + columns;
    lwi_rgb value;
    for (int c = 0; c < 3; c++) {
        float a = near[0].c[c] + (near[1].c[c] - near[0].c[c]) * across;
        float b = far[0].c[c] + (far[1].c[c] - far[0].c[c]) * across;
        value.c[c] = a + (b - a) * down;
    }
    return value;
}

static inline lwi_rgb beam_at(const lwi_air *air, float row, float horizon, float rise)
{
    float column = sqrtf(lwi_clampf((rise - horizon) / (1 - horizon), 0, 1));
    return look_up((const lwi_rgb *)air->beam, LWI_BEAM_ROWS, LWI_BEAM_COLUMNS, row,
                   column * (LWI_BEAM_COLUMNS - 1));
}

double lwi_sky_air_horizon(double height)
{
    return -sqrt(height * (2 * LWI_AIR_GROUND + height)) / (LWI_AIR_GROUND + height);
}

/* Half the chord that a line of sight cuts from a sphere; 0 if it misses. */
static double half_chord(double from, double rise, double radius)
{
    return sqrt(LWI_MAX(radius * radius - from * from * (1 - rise * rise), 0));
}

static double radius_along(double from, double rise, double distance)
{
    return sqrt(LWI_MAX(from * from + distance * (distance + 2 * from * rise),
                        LWI_AIR_GROUND * LWI_AIR_GROUND));
}

lwi_rgb lwi_sky_air_beam(const lwi_air *air, double height, double rise)
{
    if (height > LWI_AIR_DEPTH) {
        double chord = half_chord(LWI_AIR_GROUND + height, rise, TOP);
        if (rise >= 0 || chord == 0)
            return (lwi_rgb){{1, 1, 1}};
        height = LWI_AIR_DEPTH;
        rise = -chord / TOP;
    }
    return beam_at(air, (float)row_of(height, LWI_BEAM_ROWS), (float)lwi_sky_air_horizon(height),
                   (float)rise);
}

static lwi_rgb trace_beam(const lwi_air *air, double height, double rise)
{
    double from = LWI_AIR_GROUND + height, length = half_chord(from, rise, TOP) - from * rise;
    double lowest = LWI_MAX(-from * rise, 0), depth[3] = {0};
    /* Steps grow both ways from the beam's lowest point, where the air is thickest. */
    const double spans[2] = {length - lowest, -lowest};
    for (int side = 0; side < (lowest > 0 ? 2 : 1); side++) {
        for (int step = 0; step < BEAM_STEPS; step++) {
            double u = (step + 0.5) / BEAM_STEPS;
            medium here[3];
            medium_at(air, radius_along(from, rise, lowest + spans[side] * u * u) - LWI_AIR_GROUND,
                      here);
            for (int c = 0; c < 3; c++)
                depth[c] += here[c].all * fabs(spans[side]) * 2 * u / BEAM_STEPS;
        }
    }
    return (lwi_rgb){
        {kept(lwi_exp(-depth[0])), kept(lwi_exp(-depth[1])), kept(lwi_exp(-depth[2]))}};
}

void lwi_sky_air_cast(const lwi_air *air, double height, double rise, lwi_ray *ray)
{
    double from = LWI_AIR_GROUND + height, chord = half_chord(from, rise, TOP);
    double enter = LWI_MAX(-from * rise - chord, 0), leave = LWI_MAX(chord - from * rise, 0);
    if (rise < lwi_sky_air_horizon(height))
        leave = LWI_MAX(-from * rise - half_chord(from, rise, LWI_AIR_GROUND), enter);
    /* Steps are short near an eye in thick air, and even for one above it. */
    double evenness = lwi_smoothstep(0, 4 * GAS_HEIGHT, height), through[3] = {1, 1, 1};
    for (int i = 0; i < LWI_RAY_STEPS; i++) {
        double u = (i + 0.5) / LWI_RAY_STEPS;
        double distance = lwi_lerp(enter, leave, lwi_lerp(u * u, u, evenness));
        double length = (leave - enter) * lwi_lerp(2 * u, 1, evenness) / LWI_RAY_STEPS;
        double radius = radius_along(from, rise, distance), above = radius - LWI_AIR_GROUND;
        struct lwi_ray_step *step = &ray->steps[i];
        step->start = (float)(from / radius);
        step->along = lwi_tidy(distance / radius);
        step->horizon = lwi_tidy(lwi_sky_air_horizon(above));
        step->beam_row = lwi_tidy(row_of(above, LWI_BEAM_ROWS));
        step->glow_row = lwi_tidy(row_of(above, LWI_GLOW_ROWS));
        medium here[3];
        medium_at(air, LWI_MIN(above, LWI_AIR_DEPTH), here);
        for (int c = 0; c < 3; c++) {
            double passed = lwi_exp(-here[c].all * length);
            double stopped = passed < 1 ? through[c] * (1 - passed) / here[c].all : 0;
            step->gas.c[c] = kept(stopped * here[c].gas);
            step->dust.c[c] = kept(stopped * here[c].dust);
            through[c] = kept(through[c] * passed);
        }
    }
    ray->through = (lwi_rgb){{(float)through[0], (float)through[1], (float)through[2]}};
    ray->length = leave;
}

lwi_scattered lwi_sky_air_gather(const lwi_air *air, const lwi_ray *ray, double source_rise,
                                 double cosine)
{
    lwi_scattered sum = {0};
    for (int i = 0; i < LWI_RAY_STEPS; i++) {
        const struct lwi_ray_step *step = &ray->steps[i];
        float rise = (float)(step->start * source_rise + step->along * cosine);
        if (rise <= DARKEST_RISE)
            continue;
        lwi_rgb glow = look_up((const lwi_rgb *)air->glow, LWI_GLOW_ROWS, LWI_GLOW_COLUMNS,
                               step->glow_row, glow_column(rise));
        for (int c = 0; c < 3; c++)
            sum.again.c[c] += (step->gas.c[c] + step->dust.c[c]) * glow.c[c];
        float lit = LWI_MIN((rise - step->horizon) * (1 / SHADOW_BLUR) + 1, 1);
        if (lit <= 0)
            continue;
        lwi_rgb beam = beam_at(air, step->beam_row, step->horizon, rise);
        for (int c = 0; c < 3; c++) {
            sum.gas.c[c] += step->gas.c[c] * (beam.c[c] * lit);
            sum.dust.c[c] += step->dust.c[c] * (beam.c[c] * lit);
        }
    }
    return sum;
}

/* Adds what comes from a ring of directions, which is `share` of the sphere, to a row of glow. */
static void gather_ring(const lwi_air *air, const lwi_ray *ray, double height, double rise,
                        double share, double (*sums)[3])
{
    static const double bearings[BEARINGS] = {0.866, 0, -0.866}; /* Their cosines. */
    bool grounded = rise < lwi_sky_air_horizon(height);
    for (int column = 0; column < LWI_GLOW_COLUMNS; column++) {
        double source = glow_rise(column);
        double level = sqrt(LWI_MAX((1 - rise * rise) * (1 - source * source), 0));
        for (int b = 0; b < BEARINGS; b++) {
            double cosine = rise * source + level * bearings[b];
            lwi_scattered light = lwi_sky_air_gather(air, ray, source, cosine);
            double there =
                ((LWI_AIR_GROUND + height) * source + ray->length * cosine) / LWI_AIR_GROUND;
            double bounce = grounded ? GROUND_ALBEDO / LWI_PI * LWI_MAX(there, 0) : 0;
            lwi_rgb beam = beam_at(air, 0, 0, (float)there);
            for (int c = 0; c < 3; c++)
                sums[column][c] += share / BEARINGS *
                                   ((light.gas.c[c] + light.dust.c[c]) / (4 * LWI_PI) +
                                    light.again.c[c] + bounce * beam.c[c] * ray->through.c[c]);
        }
    }
}

/* On the first round the table is dark, and the later orders are summed as a geometric series. */
static void gather_row(const lwi_air *air, int row, bool first_round, lwi_rgb *glow)
{
    double height = height_of(row, LWI_GLOW_ROWS), horizon = lwi_sky_air_horizon(height);
    double sums[LWI_GLOW_COLUMNS][3] = {{0}}, returned[3] = {0};
    for (int i = -RAYS_DOWN; i < RAYS_UP; i++) {
        double count = i < 0 ? RAYS_DOWN : RAYS_UP, u = (i + 0.5) / count;
        double span = (i < 0 ? -1 : 1) - horizon;
        double rise = horizon + span * u * u, share = span * u / count;
        lwi_ray ray;
        lwi_sky_air_cast(air, height, rise, &ray);
        gather_ring(air, &ray, height, rise, share, sums);
        for (int step = 0; first_round && step < LWI_RAY_STEPS; step++)
            for (int c = 0; c < 3; c++)
                returned[c] += share * (ray.steps[step].gas.c[c] + ray.steps[step].dust.c[c]);
    }
    for (int column = 0; column < LWI_GLOW_COLUMNS; column++)
        for (int c = 0; c < 3; c++)
            glow[column].c[c] = column ? kept(sums[column][c] / (1 - returned[c])) : 0;
}

void lwi_sky_air_prepare(lwi_air *air)
{
    for (int row = 0; row < LWI_BEAM_ROWS; row++) {
        double height = height_of(row, LWI_BEAM_ROWS), horizon = lwi_sky_air_horizon(height);
        for (int column = 0; column < LWI_BEAM_COLUMNS; column++) {
            double u = column / (LWI_BEAM_COLUMNS - 1.0);
            air->beam[row][column] = trace_beam(air, height, lwi_lerp(horizon, 1, u * u));
        }
    }
    memset(air->glow, 0, sizeof air->glow);
    for (int round = 0; round < 2; round++) {
        lwi_rgb next[LWI_GLOW_ROWS][LWI_GLOW_COLUMNS];
        for (int row = 0; row < LWI_GLOW_ROWS; row++)
            gather_row(air, row, round == 0, next[row]);
        memcpy(air->glow, next, sizeof next);
    }
}
