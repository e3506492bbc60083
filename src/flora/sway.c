/* Sway: each part leans with the wind and circles that lean in an ellipse, about the root. */
#include "flora/search.h"

#define MOST_WIND 1000

/* Radians that a limp part leans in an endless gale, and m/s at which it leans half as far. */
#define MOST_LEAN 0.6
#define HALF_LEAN_WIND 12.0

/* The ellipse's half-axes along the wind and across it, as shares of the lean. */
#define SWING_ALONG 0.45
#define SWING_ACROSS 0.25

/* Hertz for a plant 1 m high. Like a pendulum's, it falls with the root of the height. */
#define FREQUENCY 1.1

/* Frequencies are whole cycles in so many microseconds, so that any time keeps its precision. */
#define PERIOD INT64_C(1024000000)

static void sway_plant(const lw_flora *flora, const lw_flora_plant *plant, lwi_vec3 wind,
                       double periods, float *rotations)
{
    const lw_flora_species_desc *desc = &flora->content->species[plant->species].desc;
    lwi_vec3 up = lwi_datum_up(&flora->datum, lwi_vec3_at(plant->position));
    lwi_vec3 level = lwi_sub(wind, lwi_scale(up, lwi_dot(wind, up)));
    double speed = lwi_length(level), lean = MOST_LEAN * speed / (speed + HALF_LEAN_WIND);
    double cycles = ceil(PERIOD / 1e6 * FREQUENCY / sqrt(desc->height * plant->scale));
    double angle = 2 * LWI_PI * (cycles * periods + plant->phase);
    lwi_vec3 downwind = lwi_unit(level);
    lwi_vec3 toward = lwi_add(lwi_scale(downwind, 1 + SWING_ALONG * lwi_sin(angle)),
                              lwi_scale(lwi_cross(up, downwind), SWING_ACROSS * lwi_cos(angle)));
    for (int part = 0; part < LW_FLORA_PARTS; part++, rotations += 4) {
        lwi_vec3 half = lwi_scale(lwi_cross(up, toward), lean * (1 - desc->stiffness[part]) / 2);
        double scale = 1 / sqrt(1 + lwi_dot(half, half));
        rotations[0] = lwi_tidy(half.x * scale);
        rotations[1] = lwi_tidy(half.y * scale);
        rotations[2] = lwi_tidy(half.z * scale);
        rotations[3] = (float)scale;
    }
}

lw_status lw_flora_sway(const lw_flora *flora, const lw_flora_plant *plants, size_t count,
                        const double *wind, int64_t time, float *rotations, lw_error *error)
{
    LWI_REQUIRE(flora, error);
    LWI_REQUIRE(wind, error);
    for (int axis = 0; axis < 3; axis++)
        LWI_TRY(lwi_check_range("wind", wind[axis], -MOST_WIND, MOST_WIND, error));
    if (count)
        LWI_REQUIRE(rotations, error);
    LWI_TRY(lwi_check_plants(flora, plants, count, error));
    double periods = (double)(time % PERIOD) / (double)PERIOD;
    for (size_t i = 0; i < count; i++)
        sway_plant(flora, &plants[i], lwi_vec3_at(wind), periods,
                   rotations + i * 4 * LW_FLORA_PARTS);
    return LW_OK;
}
