/* The shapes of clouds. A layer is cloud wherever its field's rank is within its cover, so the
 * share of a map that is cloudy is that cover, and clouds grow from their cores as it rises. */
#include "sky/weather.h"

#include "core/random.h"

#define COVER_POINTS 9 /* Along a map's side, between which the cover is interpolated. */
#define JET_STREAM 8.0 /* m/s toward the sunrise, at the height of cirrus. */

static const struct layer {
    double size;    /* Metres, of the largest shapes. */
    double streaks; /* How much narrower they are from north to south. */
    int octaves;
    double gain;
    double softness; /* The range of rank over which an edge thickens. */
    int64_t period;
    double pace, veer; /* Its speed over the ground wind's, and the part across that wind. */
} layers[3] = {
    [LW_SKY_HIGH] = {9000, 3.5, 6, 0.62, 0.9, 1800 * LWI_SECOND, 2.2, 0.9},
    [LW_SKY_LOW] = {2200, 1, 6, 0.56, 0.35, 720 * LWI_SECOND, 1.5, 0.3},
    [LW_SKY_MIST] = {70, 1, 4, 0.5, 0.8, 90 * LWI_SECOND, 0.35, 0},
};

void lwi_sky_layer_drift(const lwi_site *site, const lwi_moment *moment, uint32_t layer,
                         double *drift)
{
    const lw_sky_weather_desc *desc = &site->weather->desc;
    /* With height the wind turns right in the north, which a flat map is taken to be in. */
    double north = desc->round ? lwi_clamp(4 * site->axes.y.y, -1, 1) : 1;
    double pace = layers[layer].pace, veer = layers[layer].veer * north * desc->spin;
    double jet = layer == LW_SKY_HIGH ? JET_STREAM * desc->spin * site->calm : 0;
    drift[0] = pace * moment->wind_east + veer * moment->wind_north + jet;
    drift[1] = pace * moment->wind_north - veer * moment->wind_east;
}

typedef struct pattern {
    const struct layer *layer;
    int octaves;
    uint64_t keys[2];
    double weights[2];
    lwi_vec3 travelled[2];
} pattern;

/* Each generation keeps the drift that it was born with, so no later forcing can move it. */
static pattern pattern_at(const lwi_site *site, int64_t time, uint32_t layer, double spacing)
{
    pattern made = {.layer = &layers[layer], .octaves = 1};
    int64_t period = made.layer->period;
    /* Detail finer than the samples would only flicker. */
    double finest = made.layer->size / made.layer->streaks;
    while (made.octaves < made.layer->octaves && finest / (1 << made.octaves) >= spacing / 2)
        made.octaves++;
    lwi_generations alive = lwi_generations_at(time, 0, period);
    for (int i = 0; i < 2; i++) {
        lwi_moment born = lwi_sky_moment_at(site, (alive.elder + i - 1) * period);
        double drift[2], seconds = (alive.age - i) * (double)period / LWI_SECOND;
        lwi_sky_layer_drift(site, &born, layer, drift);
        made.travelled[i] =
            lwi_scale(lwi_out_of(&site->axes, (lwi_vec3){drift[0], 0, -drift[1]}), seconds);
        made.keys[i] =
            lwi_draw(site->weather->keys[LWI_CLOUDS + layer], (uint64_t)(alive.elder + i));
        made.weights[i] = alive.weights[i];
    }
    return made;
}

static double density(const lwi_normal *normal, const pattern *shapes, lwi_vec3 point, double cover)
{
    const struct layer *layer = shapes->layer;
    double value = 0;
    for (int i = 0; i < 2; i++) {
        lwi_vec3 at = lwi_scale(lwi_sub(point, shapes->travelled[i]), 1 / layer->size);
        at.y *= layer->streaks;
        value += shapes->weights[i] *
                 lwi_sky_fractal_field(normal, shapes->keys[i], at, shapes->octaves, layer->gain);
    }
    /* It thickens without ever levelling off, so an overcast still has its texture. */
    double depth = LWI_MAX(lwi_sky_normal_rank(normal, value) - (1 - cover), 0) / sqrt(cover);
    double thickness = depth * (1 + layer->softness) / (depth + layer->softness);
    double closed = 0.5 * lwi_smoothstep(0.9, 1, cover);
    return closed + (1 - closed) * thickness;
}

static double cover_between(const double *covers, double across, double down)
{
    double x = across * (COVER_POINTS - 1), y = down * (COVER_POINTS - 1);
    const double *at = covers + (int)y * COVER_POINTS + (int)x;
    x -= floor(x);
    return lwi_lerp(lwi_lerp(at[0], at[1], x), lwi_lerp(at[COVER_POINTS], at[COVER_POINTS + 1], x),
                    y - floor(y));
}

lw_status lw_sky_weather_cloud_map(const lw_sky_weather *weather,
                                   const lw_sky_climate_desc *climate, int64_t time, uint32_t layer,
                                   double width, uint32_t side, float *map, lw_error *error)
{
    LWI_TRY(lwi_sky_check_places(weather, climate, 1, error));
    LWI_TRY(lwi_sky_check_time("time", time, error));
    LWI_TRY(lwi_check_range("layer", layer, LW_SKY_HIGH, LW_SKY_MIST, error));
    LWI_TRY(lwi_check_range("width", width, 1, 1e7, error));
    LWI_TRY(lwi_check_range("side", side, 1, LW_SKY_MAX_MAP_SIDE, error));
    LWI_REQUIRE(map, error);
    lwi_site site, shifted;
    lwi_sky_read_site(weather, climate, 0, &site);
    double covers[COVER_POINTS * COVER_POINTS], step = width / (COVER_POINTS - 1);
    for (int row = 0; row < COVER_POINTS; row++) {
        for (int column = 0; column < COVER_POINTS; column++) {
            lwi_sky_shift_site(&site, column * step - width / 2, row * step - width / 2, &shifted);
            covers[row * COVER_POINTS + column] = lwi_sky_moment_at(&shifted, time).cover[layer];
        }
    }
    pattern shapes = pattern_at(&site, time, layer, width / side);
    for (size_t row = 0; row < side; row++) {
        for (size_t column = 0; column < side; column++) {
            double across = ((double)column + 0.5) / side, down = ((double)row + 0.5) / side;
            double cover = cover_between(covers, across, down);
            lwi_vec3 offset = {(across - 0.5) * width, 0, (down - 0.5) * width};
            lwi_vec3 point = lwi_add(site.point, lwi_out_of(&site.axes, offset));
            map[row * side + column] =
                cover > 0 ? lwi_tidy(density(&weather->normal, &shapes, point, cover)) : 0;
        }
    }
    return LW_OK;
}
