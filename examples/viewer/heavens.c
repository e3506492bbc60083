/* The light of sun, moon and sky, the exposure that suits it, and the stars. */
#include "scenery.h"

#define DOME_WIDTH 64
#define DOME_HEIGHT 24
#define DOME_TEXELS (DOME_WIDTH * DOME_HEIGHT)
#define DOME_SECONDS 0.1 /* between paintings of it */
#define GALAXY_WIDTH 512
#define FAINTEST_STAR 6.5
#define NOON 90000.0      /* lux */
#define DARKEST 0.012     /* lux, below which the eye adapts no further */
#define ADAPTATION 0.84   /* 1 would make night as bright as day */
#define KEY 2.3           /* what white shows as at noon, before the tone curve */
#define AIR_HEIGHT 8000.0 /* metres in which Earth's air thins by e */
#define BODIES (LW_SKY_MAX_ORBITS + 1)

static const vec NIGHT_TINT = {0.55, 0.85, 1.6}; /* The eye's rods see blue best. */

struct heavens {
    GLuint dome;
    double painted;
    float directions[DOME_TEXELS][3], colours[DOME_TEXELS][3];
    model stars, planets;
    const program *program;
};

static double brightness(vec colour)
{
    return vec_dot(colour, (vec){0.2126, 0.7152, 0.0722});
}

/* A point's normal is its colour, whose length is 10 plus its magnitude. */
static void add_point(soup *s, vec direction, vec light, double magnitude)
{
    lw_vertex point = {0};
    vec_put_floats(point.position, direction);
    vec_put_floats(point.normal, vec_scale(vec_unit(light), 10 + magnitude));
    PUSH(*s) = point;
}

static model make_stars(const lw_sky *sky)
{
    size_t count = 0;
    MUST(lw_sky_list_stars(sky, NULL, FAINTEST_STAR, NULL, sizeof(lw_sky_star), 0, &count, &error));
    lw_sky_star *stars = zeros(count, sizeof *stars);
    MUST(lw_sky_list_stars(sky, NULL, FAINTEST_STAR, stars, sizeof *stars, count, &count, &error));
    soup points = {0};
    for (size_t i = 0; i < count; i++)
        add_point(&points, vec_of(stars[i].direction), vec_of(stars[i].light), stars[i].magnitude);
    free(stars);
    return model_of_soup(&points, (vec){0, 0, 0});
}

static void make_galaxy(const lw_sky *sky)
{
    int width = GALAXY_WIDTH, height = width / 2;
    size_t count = (size_t)width * (size_t)height;
    float(*directions)[3] = zeros(count, sizeof *directions);
    float *colours = zeros(count, sizeof(float[3]));
    const compass stars = {{1, 0, 0}, {0, 0, 1}, {0, 1, 0}};
    for (int y = 0; y < height; y++)
        for (int x = 0; x < width; x++)
            vec_put_floats(directions[y * width + x],
                           compass_direction(stars, 2 * HALF_TURN * (x + 0.5) / width,
                                             HALF_TURN * ((y + 0.5) / height - 0.5)));
    MUST(lw_sky_milky_way(sky, NULL, directions[0], count, colours, &error));
    GLuint texture = 0;
    texture_fill(&texture, UNIT_GALAXY, GL_RGB32F, width, height, colours);
    texture_wrap();
    free(directions);
    free(colours);
}

heavens *heavens_create(const realm *r)
{
    heavens *h = zeros(1, sizeof *h);
    h->stars = make_stars(r->has.sky);
    h->program = program_load("star", false);
    make_galaxy(r->has.sky);
    return h;
}

void heavens_destroy(heavens *h)
{
    free(h);
}

/* Rows crowd toward the horizon, where the colour changes fastest. */
static void paint_dome(heavens *h, const moment *m, const lw_sky_view_desc *view)
{
    compass c = realm_compass(m->realm, m->eye);
    for (int y = 0; y < DOME_HEIGHT; y++) {
        double rise = (double)y / (DOME_HEIGHT - 1);
        for (int x = 0; x < DOME_WIDTH; x++)
            vec_put_floats(
                h->directions[y * DOME_WIDTH + x],
                compass_direction(c, 2 * HALF_TURN * (x + 0.5) / DOME_WIDTH, asin(rise * rise)));
    }
    MUST(lw_sky_colours(m->realm->has.sky, view, h->directions[0], DOME_TEXELS, h->colours[0],
                        &error));
    texture_fill(&h->dome, UNIT_DOME, GL_RGB32F, DOME_WIDTH, DOME_HEIGHT, h->colours);
    texture_wrap();
    h->painted = m->seconds;
}

static void place_bodies(heavens *h, const moment *m, const lw_sky_view_desc *view, frame *f)
{
    lw_sky_body bodies[BODIES] = {{0}};
    size_t count = 0;
    MUST(lw_sky_list_bodies(m->realm->has.sky, view, bodies, sizeof *bodies, BODIES, &count,
                            &error));
    f->sun_radius = bodies[0].angular_radius;
    f->moon_radius = 0;
    soup points = {0};
    for (const lw_sky_body *b = bodies; b < bodies + count; b++) {
        vec direction = vec_at(b->direction);
        if (b->kind == LW_SKY_MOON && b->angular_radius > f->moon_radius) {
            f->moon_radius = b->angular_radius;
            vec_put_floats(f->moon_direction, direction);
            memcpy(f->moon_sunward, b->sunward, sizeof f->moon_sunward);
        } else if (b->kind == LW_SKY_PLANET) {
            vec among_stars = {vec_dot(direction, vec_of(f->star_axes[0])),
                               vec_dot(direction, vec_of(f->star_axes[1])),
                               vec_dot(direction, vec_of(f->star_axes[2]))};
            add_point(&points, among_stars, (vec){1, 0.93, 0.8}, greater(b->magnitude, -4));
        }
    }
    model_free(&h->planets);
    h->planets = model_of_soup(&points, (vec){0, 0, 0});
}

static double on_level_ground(const float *light, const float *direction, vec up)
{
    return brightness(vec_of(light)) * (0.3 + 0.7 * greater(vec_dot(vec_of(direction), up), 0));
}

static void expose(frame *f, const lw_sky_light *light, vec up)
{
    double sun = on_level_ground(light->sun, light->sun_direction, up);
    double moon = on_level_ground(light->moon, light->moon_direction, up);
    double lux = sun + moon + brightness(vec_of(light->ambient)) +
                 HALF_TURN * brightness(vec_of(light->horizon)) + DARKEST;
    f->darkness = (float)smooth_step(log(2000), log(120), log(lux));
    lux = exp(log(lux) * (1 - f->space) + log(NOON) * f->space);
    double exposure = KEY / NOON * pow(NOON / lux, ADAPTATION);
    vec tint = vec_scale(
        vec_mix((vec){1, 1, 1}, NIGHT_TINT, smooth_step(log(10), log(0.5), log(lux))), exposure);
    f->exposure = (float)exposure;
    vec_put_floats(
        f->light_direction,
        vec_of(sun >= moon || f->space > 0.5f ? light->sun_direction : light->moon_direction));
    vec_put_floats(f->light, vec_mul(vec_of(sun >= moon ? light->sun : light->moon), tint));
    vec_put_floats(f->ambient, vec_mul(vec_of(light->ambient), tint));
    vec_put_floats(f->sky_tint, vec_scale(tint, HALF_TURN));
    vec_put_floats(f->sunlight,
                   vec_scale((vec){1, 1, 1}, lesser(1.3 * NOON * exposure, 1.5 * KEY)));
}

void heavens_update(heavens *h, const moment *m, frame *f)
{
    const realm *r = m->realm;
    lw_sky_view_desc view = {0};
    lw_sky_light light = {0};
    MUST(lw_realm_get_sky_view(r->handle, XYZ(m->eye), &view, sizeof view, &error));
    /* A small planet has thin air, or it would drown in it. */
    double air_height = r->info.radius > 0 ? lesser(AIR_HEIGHT, r->info.radius / 40) : AIR_HEIGHT;
    double low = greater(air_height / 2, 800);
    f->air_height = (float)air_height;
    f->space = r->info.radius > 0 ? (float)smooth_step(low, 4 * low, m->height) : 0;
    /* Scattered clouds cast their own shadows. Only a whole cover greys the light. */
    f->overcast = view.cloud =
        (float)(smooth_step(0.75, 1, view.cloud) * smooth_step(3000, 1500, m->height));
    view.height = lesser(view.height, AIR_HEIGHT / 2);
    MUST(lw_sky_get_light(r->has.sky, &view, &light, sizeof light, &error));
    expose(f, &light, realm_compass(r, m->eye).up);
    memcpy(f->sun_direction, light.sun_direction, sizeof f->sun_direction);
    for (int axis = 0; axis < 3; axis++)
        memcpy(f->star_axes[axis], light.star_matrix + 3 * axis, sizeof(float[3]));
    f->faintest = light.faintest * (1 - f->space) + 5 * f->space;
    place_bodies(h, m, &view, f);
    if (!h->dome || m->thorough || m->seconds > h->painted + DOME_SECONDS)
        paint_dome(h, m, &view);
}

void heavens_draw_stars(const heavens *h)
{
    instance once = {0};
    const instances copies = {&once, 1, 1};
    program_use(h->program, false);
    model_draw_copies(&h->stars, GL_POINTS, &copies);
    model_draw_copies(&h->planets, GL_POINTS, &copies);
}
