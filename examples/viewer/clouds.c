/* The weather: maps of the clouds nearby and round the planet, and the wind, rain and lightning. */
#include "scenery.h"

#define MAP_SIDE 192
#define MAP_AGE 20e6     /* game microseconds for which a map only drifts */
#define MAP_SECONDS 0.25 /* at least, between maps */
#define WORLD_WIDTH 256
#define WORLD_HEIGHT 128
#define WORLD_ROWS 2          /* that are brought up to date in a frame */
#define HIGHEST_CLOUD 0.05    /* of a planet's radius */
#define DROPS 9000            /* in a downpour */
#define BILLOW_PERIOD 32768.0 /* metres; as in vapour.glsl */
#define RAIN_PERIOD 24.0      /* metres; as in rain.glsl */
#define FLASH_MICROSECONDS 180000

/* Metres across, by LW_SKY_HIGH and LW_SKY_LOW. */
static const double WIDTHS[2] = {240000, 48000};

struct clouds {
    lw_sky_weather_sample weather;
    GLuint maps[2], world_map;
    vec centre; /* Of the maps. */
    compass compass;
    double widths[2];
    vec drifts[2]; /* Metres by which they have moved since. */
    int64_t mapped, time;
    double mapped_seconds, seconds, ground;
    vec shift, fallen; /* Metres by which the clouds' grain has moved, and the rain. */
    float map[MAP_SIDE * MAP_SIDE], world[WORLD_HEIGHT][WORLD_WIDTH];
    int next_row;
    float rain;
    const program *program;
};

clouds *clouds_create(void)
{
    clouds *c = zeros(1, sizeof *c);
    c->program = program_load("rain", false);
    texture_fill(&c->world_map, UNIT_WORLD_CLOUD, GL_R8, WORLD_WIDTH, WORLD_HEIGHT, c->world);
    return c;
}

void clouds_destroy(clouds *c)
{
    free(c);
}

static void map_nearby(clouds *c, const moment *m, const lw_sky_climate_desc *place)
{
    const realm *r = m->realm;
    c->centre = realm_lift(r, m->eye, 0);
    c->compass = realm_compass(r, m->eye);
    c->mapped = r->info.time;
    c->mapped_seconds = m->seconds;
    for (uint32_t layer = LW_SKY_HIGH; layer <= LW_SKY_LOW; layer++) {
        c->widths[layer] =
            r->info.radius > 0 ? lesser(WIDTHS[layer], 1.5 * r->info.radius) : WIDTHS[layer];
        MUST(lw_sky_weather_cloud_map(r->has.weather, place, c->mapped, layer, c->widths[layer],
                                      MAP_SIDE, c->map, &error));
        texture_fill(&c->maps[layer], layer == LW_SKY_LOW ? UNIT_LOW_CLOUD : UNIT_HIGH_CLOUD, GL_R8,
                     MAP_SIDE, MAP_SIDE, c->map);
    }
}

static void map_row(clouds *c, const realm *r, int row)
{
    const compass globe = {{1, 0, 0}, {0, 0, 1}, {0, 1, 0}};
    for (int x = 0; x < WORLD_WIDTH; x++) {
        vec direction = compass_direction(globe, 2 * HALF_TURN * (x + 0.5) / WORLD_WIDTH,
                                          HALF_TURN * ((row + 0.5) / WORLD_HEIGHT - 0.5));
        vec position = vec_scale(direction, r->info.radius);
        lw_sky_climate_desc place;
        lw_sky_weather_sample sample = {0};
        MUST(lw_realm_get_climate(r->handle, XYZ(position), &place, sizeof place, &error));
        MUST(lw_sky_weather_samples(r->has.weather, &place, 1, r->info.time, &sample, sizeof sample,
                                    &error));
        c->world[row][x] = sample.cover[LW_SKY_LOW];
    }
}

static void map_world(clouds *c, const moment *m)
{
    bool all = m->thorough || c->next_row == 0;
    for (int i = 0; i < (all ? WORLD_HEIGHT : WORLD_ROWS); i++)
        map_row(c, m->realm, c->next_row++ % WORLD_HEIGHT);
    c->next_row = WORLD_HEIGHT + c->next_row % WORLD_HEIGHT;
    texture_fill(&c->world_map, UNIT_WORLD_CLOUD, GL_R8, WORLD_WIDTH, WORLD_HEIGHT, c->world);
    texture_wrap();
}

static vec wrapped(vec v, double period)
{
    return (vec){fmod(v.x, period), fmod(v.y, period), fmod(v.z, period)};
}

static void drift(clouds *c, const moment *m)
{
    int64_t time = m->realm->info.time;
    for (int layer = LW_SKY_HIGH; layer <= LW_SKY_LOW; layer++)
        c->drifts[layer] = vec_scale(vec_of(c->weather.drift + 3 * layer),
                                     (double)(time - c->mapped) / MICROSECONDS);
    c->shift = wrapped(vec_step(c->shift, vec_of(c->weather.drift + 3 * LW_SKY_LOW),
                                (double)(c->time - time) / MICROSECONDS),
                       BILLOW_PERIOD);
    c->fallen =
        wrapped(vec_step(c->fallen, vec_of(c->weather.fall), m->seconds - c->seconds), RAIN_PERIOD);
    c->time = time;
    c->seconds = m->seconds;
}

static bool lightning(const clouds *c, const realm *r, const lw_sky_climate_desc *place)
{
    size_t count = 0;
    if (c->weather.thunder > 0)
        MUST(lw_sky_weather_list_strikes(r->has.weather, place, r->info.time - FLASH_MICROSECONDS,
                                         r->info.time, NULL, 0, &count, &error));
    return count > 0;
}

void clouds_update(clouds *c, const moment *m, frame *f)
{
    const realm *r = m->realm;
    const lw_sky_weather_sample *w = &c->weather;
    lw_sky_climate_desc place;
    MUST(lw_realm_get_climate(r->handle, XYZ(m->eye), &place, sizeof place, &error));
    MUST(lw_sky_weather_samples(r->has.weather, &place, 1, r->info.time, &c->weather, sizeof *w,
                                &error));
    bool stale = (double)(r->info.time - c->mapped) > MAP_AGE ||
                 vec_distance(realm_lift(r, m->eye, 0), c->centre) > c->widths[LW_SKY_LOW] / 16;
    if (m->thorough || !c->maps[0] || (stale && m->seconds > c->mapped_seconds + MAP_SECONDS))
        map_nearby(c, m, &place);
    if (r->info.radius > 0 && m->height > lesser(1000, r->info.radius / 20))
        map_world(c, m);
    /* The clouds follow the lie of the land, and not each hill that the eye passes. */
    double ground = realm_altitude(r, m->eye) - m->height;
    double share = m->thorough ? 1 : lesser((m->seconds - c->seconds) / 20, 1);
    c->ground += (ground - c->ground) * share;
    drift(c, m);

    double scale = r->info.radius > 0 ? lesser(HIGHEST_CLOUD * r->info.radius / 1500, 1) : 1;
    f->cloud_base = (float)(c->ground + scale * greater(w->height[LW_SKY_LOW], 700));
    f->cloud_top = f->cloud_base + (float)(scale * (800 + 60 * lesser(w->rain, 10)));
    f->cirrus_altitude = (float)(c->ground + scale * w->height[LW_SKY_HIGH]);
    f->cloud_width = (float)c->widths[LW_SKY_LOW];
    f->visibility = w->visibility;
    f->wetness = (float)smooth_step(0, 1.5, w->rain * (1 - w->snow));
    f->flash = lightning(c, r, &place);
    memcpy(f->wind, w->wind, sizeof f->wind);
    c->rain = realm_altitude(r, m->eye) < f->cloud_base ? w->rain : 0;
}

void clouds_place(const clouds *c, const sight *s, frame *f)
{
    for (int layer = LW_SKY_HIGH; layer <= LW_SKY_LOW; layer++) {
        vec centre = vec_add(c->centre, c->drifts[layer]);
        double scale = 1 / c->widths[layer];
        frame_ruler(f->cloud_east[layer], s, centre, vec_scale(c->compass.east, scale));
        frame_ruler(f->cloud_north[layer], s, centre, vec_scale(c->compass.north, scale));
    }
    vec_put_floats(f->cloud_shift, wrapped(vec_add(s->eye, c->shift), BILLOW_PERIOD));
}

void clouds_draw_rain(const clouds *c, const sight *s)
{
    int drops = (int)(DROPS * sqrt(lesser(c->rain / 10, 1)));
    if (drops < 1)
        return;
    float object[2][4] = {{0, 0, 0, c->weather.snow}};
    vec_put_floats(object[0], wrapped(vec_sub(c->fallen, s->eye), RAIN_PERIOD));
    memcpy(object[1], c->weather.fall, sizeof c->weather.fall);
    program_use(c->program, false);
    program_set(c->program, false, object[0], 2);
    gl_draw_bare(GL_TRIANGLES, 3 * drops);
}

const lw_sky_weather_sample *clouds_weather(const clouds *c)
{
    return &c->weather;
}
