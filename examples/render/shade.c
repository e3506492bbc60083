/* The light that leaves ground, plants and water. */
#include "frame.h"

#define GRAIN_RATIO 3.0   /* between the sizes of two octaves */
#define FINEST_GRAIN 0.7  /* pixels, at which an octave has faded out */
#define GRAIN_TONE 0.15   /* by which an octave lightens and darkens rough ground */
#define GRAIN_SLOPE 0.075 /* by which it tilts it */
#define RAGGEDNESS 0.55   /* by which it moves the borders between materials */
#define LEAF_WRAP 0.35    /* how far round a crown the sun reaches, since leaves face every way */
#define LEAF_GLOW 0.12    /* the share of the sun that comes through leaves into their shadow */
#define WAVE_SLOPE 0.02
#define RIVER_MURK 25     /* times that of the sea, or a brook would look like a gravel path */
#define WATER_MIRROR 0.02 /* what water reflects from straight above */

enum {
    OCTAVES = 4
};

static const vec sky_light = {0.31, 0.40, 0.60};     /* on level ground */
static const vec bounced_light = {0.26, 0.22, 0.17}; /* on a ceiling */
static const vec water_rate = {0.50, 0.17, 0.14};    /* absorbed in each metre */
static const vec deep_river = {0.020, 0.075, 0.130};
static const vec deep_water = {0.005, 0.032, 0.050};

typedef struct texture {
    double octaves[OCTAVES], sum;
    vec slope;
} texture;

/* Octaves keep their place in the world and fade in and out with distance, so that ground has
 * grain at any range and none is finer than a pixel. */
static texture texture_at(const frame *f, const hit *h)
{
    double slant = sqrt(greater(fabs(vec_dot(h->ray, h->normal)), 0.05));
    double finest = greater(FINEST_GRAIN * h->distance / (f->focal_length * slant), 0.004);
    double rung = logf((float)finest) / log(GRAIN_RATIO), first = ceil(rung), fade = first - rung;
    vec at = vec_scale(vec_add(f->camera->eye, h->position), pow(GRAIN_RATIO, -first));
    texture t = {0};
    for (int i = 0; i < OCTAVES; i++) {
        double weight = i == 0 ? fade : i == OCTAVES - 1 ? 1 - fade : 1;
        vec gradient;
        double value = weight * grain(at, &gradient);
        t.octaves[(unsigned)((int)first + i) % OCTAVES] = value;
        t.sum += value;
        t.slope = vec_step(t.slope, gradient, weight);
        at = vec_scale(at, 1 / GRAIN_RATIO);
    }
    return t;
}

static vec tilted(vec normal, vec slope, double amount)
{
    vec along = vec_step(slope, normal, -vec_dot(slope, normal));
    return vec_unit(vec_step(normal, along, -amount));
}

/* Each material sums the octaves with signs of its own, so a mixture comes out as patches. */
static double prominence(const texture *t, uint8_t material, double weight)
{
    double sum = 0;
    unsigned signs = material * 7u + (material >> 4);
    for (int i = 0; i < OCTAVES; i++)
        sum += signs >> i & 1 ? t->octaves[i] : -t->octaves[i];
    double gain = greater(1 + RAGGEDNESS * sum, 0.3);
    return weight * weight * gain * gain * gain * gain;
}

typedef struct mixture {
    uint8_t materials[3 * 4];
    double weights[3 * 4];
    int count;
} mixture;

static mixture mixture_at(const hit *h)
{
    mixture m = {.count = 0};
    for (int i = 0; i < 3; i++) {
        const lw_vertex *v = h->corners[i];
        for (int k = 0; k < 4; k++) {
            if (v->weight[k] == 0)
                continue;
            int place = 0;
            while (place < m.count && m.materials[place] != v->material[k])
                place++;
            m.count += place == m.count;
            m.materials[place] = v->material[k];
            m.weights[place] += h->shares[i] * v->weight[k];
        }
    }
    return m;
}

static vec mix_materials(const scene *world, const hit *h, const texture *t, double *roughness)
{
    mixture m = mixture_at(h);
    vec colour = {0, 0, 0};
    double total = 1e-12, rough = 0;
    for (int i = 0; i < m.count; i++) {
        double weight = prominence(t, m.materials[i], m.weights[i]);
        colour = vec_step(colour, world->colours[m.materials[i]], weight);
        rough += world->roughness[m.materials[i]] * weight;
        total += weight;
    }
    *roughness = rough / total;
    return vec_scale(colour, 1 / total);
}

static vec up_at(const frame *f, const hit *h)
{
    return f->world->radius > 0 ? vec_unit(vec_add(f->camera->eye, h->position)) : f->zenith;
}

/* The night side of a planet gets little light from its sky. */
static double daylight(const frame *f, vec up)
{
    return 0.05 + 0.95 * smooth_step(-0.25, 0.15, vec_dot(up, f->camera->sun));
}

/* Blinn's highlight, with Schlick's stand-in for its power. */
static double highlight(const frame *f, const hit *h, vec normal, double sharpness)
{
    double facing = greater(vec_dot(normal, vec_unit(vec_sub(f->camera->sun, h->ray))), 0);
    double fall = facing / (sharpness / 2 * (1 - facing) + facing);
    return fall * fall * (sharpness + 8) / 8;
}

vec shade_ground(const frame *f, const hit *h, double openness)
{
    texture t = texture_at(f, h);
    double roughness;
    vec colour = mix_materials(f->world, h, &t, &roughness), up = up_at(f, h);
    double steepness = smooth_step(0.9, 0.5, vec_dot(h->normal, up));
    double bright = smooth_step(0.3, 0.8, colour.y); /* Sand and snow are even. */
    double coarseness =
        roughness * (h->part->kind == PART_BUILDING ? 0.7 : 1 + steepness) * (1 - 0.7 * bright);
    colour = vec_scale(colour, greater(1 + GRAIN_TONE * coarseness * t.sum, 0.3));
    vec normal = tilted(h->normal, t.slope, GRAIN_SLOPE * coarseness);

    double sun = greater(vec_dot(normal, f->camera->sun), 0);
    sun = sun > 0 ? sun * sun_share(f, h) * (0.6 + 0.4 * openness) : 0;
    vec ambient = vec_mix(bounced_light, sky_light, 0.5 + 0.5 * vec_dot(normal, up));
    vec light = vec_step(vec_scale(ambient, openness * daylight(f, up)), f->sunlight, sun);
    double gloss = 1 - roughness;
    double shine = 0.04 * gloss * sun * highlight(f, h, normal, 4 + 120 * gloss * gloss);
    return vec_step(vec_mul(colour, light), f->sunlight, shine);
}

vec shade_plant(const frame *f, const hit *h, double openness)
{
    vec colour = {0, 0, 0}, up = up_at(f, h);
    double leafy = 0;
    for (int i = 0; i < 3; i++) {
        const lw_vertex *v = h->corners[i];
        colour =
            vec_step(colour, h->part->colours[v->material[0]], h->shares[i] * v->weight[0] / 255);
        leafy += h->shares[i] * (v->material[0] == LW_TREE_CROWN);
    }
    double tint = leafy * scene_instance(f->world, h->thing - scene_part_count(f->world))->tint;
    colour = vec_mul(colour, (vec){1 + 0.35 * tint, 1 + 0.2 * tint, 1});
    if (leafy < 0.5)
        colour = vec_scale(colour, greater(1 + 1.5 * GRAIN_TONE * texture_at(f, h).sum, 0.3));

    double wrap = leafy * LEAF_WRAP, day = daylight(f, up);
    double sun = greater(vec_dot(h->normal, f->camera->sun) + wrap, 0) / (1 + wrap);
    sun = sun > 0 ? sun * sun_share(f, h) : 0;
    openness = 0.4 + 0.6 * openness; /* Its own shade is in its colours already. */
    vec ambient = vec_mix(bounced_light, sky_light, 0.5 + 0.5 * vec_dot(h->normal, up));
    return vec_mul(colour, vec_step(vec_scale(ambient, openness * day), f->sunlight,
                                    sun + leafy * LEAF_GLOW * openness * day));
}

vec shade_water(const frame *f, const hit *h, vec bed, double thickness)
{
    vec up = up_at(f, h), normal = tilted(h->normal, texture_at(f, h).slope, WAVE_SLOPE);
    double sun = sun_share(f, h), day = daylight(f, up);
    double facing = within(-vec_dot(h->ray, normal), 0, 1);
    vec light = vec_step(vec_scale(sky_light, day), f->sunlight,
                         (0.3 + 0.7 * sun) * greater(vec_dot(up, f->camera->sun), 0));
    /* Refraction steepens the ray, so light goes down and up about the depth, whatever the view. */
    double depth = thickness * greater(-vec_dot(h->ray, up), 0.02);
    bool river = h->corners[0]->material[0] == LW_WATER_RIVER;
    depth *= river ? RIVER_MURK : 1;
    vec body = vec_mul(river ? deep_river : deep_water, light);
    body = vec_add(body, vec_mul(vec_sub(bed, body), vec_fade(water_rate, 2 * depth)));

    /* At a low angle one sees the near sides of waves, which mirror a higher part of the sky. */
    vec mirrored = vec_unit(vec_step(vec_step(h->ray, normal, 2 * facing), up, 0.15));
    double away = 0.9 * (1 - facing);
    double mirror = WATER_MIRROR + (1 - WATER_MIRROR) * away * away * away * away * away;
    vec colour = vec_mix(body, vec_scale(sky_clear(f, mirrored), day), mirror);
    colour = vec_step(colour, f->sunlight, 0.4 * mirror * sun * highlight(f, h, normal, 400));
    return vec_mix(bed, colour, smooth_step(0, 0.06, depth));
}
